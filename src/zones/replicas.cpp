#include "zones/replicas.hpp"

namespace wits::zones {
namespace {

/// A replica is removed once its owner's lists have left it out for this long, or its owner has been silent for longer.
constexpr Duration maxUnlisted = Duration::seconds(0.5);
constexpr Duration maxSilence = Duration::seconds(2);
constexpr Duration maxReckoning = Duration::seconds(0.25);
/// An owner that is running sends a pose three times within this.
constexpr Duration maxPoseSilence = maxReckoning + maxReckoning + maxReckoning;
/// A higher speed, in metres per second, comes from a teleport.
constexpr float maxReckonedSpeed = 60;
/// It differs from every key that an owner sends, and from 0.
constexpr std::uint64_t unknownKey = 2;

} // namespace

void Replicas::add(Slot slot, ZoneId owner, bool hasJustLeft) {
    world::ZoneAccess& access = context_.access;
    access.setAuthority(slot, 0, true);
    // The new owner of a character that has just left may have to be loaded first.
    rows_.ensure(slot) = {slot,
                          access.idOf(slot),
                          owner,
                          hasJustLeft ? 0 : unknownKey,
                          context_.elapsed + (hasJustLeft ? maxSilence : Duration{}),
                          hasJustLeft ? context_.elapsed : distantPast};
    rows_.setDormant(slot, !access.hasAgent(slot));
}

Replicas::Row* Replicas::find(Entity entity) {
    Row* row = rows_.find(context_.access.find(entity));
    return row != nullptr && row->entity == entity ? row : nullptr;
}

std::optional<ZoneId> Replicas::ownerOf(Slot slot) const {
    const Row* row = rows_.find(slot);
    return row != nullptr && isCurrent(*row) ? std::optional(row->owner) : std::nullopt;
}

bool Replicas::hasSilentOwner(Slot slot) const {
    const Row* row = rows_.find(slot);
    return row != nullptr && !rows_.isDormant(slot) && row->posedAt > distantPast &&
           row->posedAt + maxPoseSilence < context_.elapsed;
}

bool Replicas::isInTransit(Slot slot) const {
    const Row* row = rows_.find(slot);
    return row != nullptr && row->key == 0 && context_.elapsed < row->posedAt + maxReckoning;
}

std::size_t Replicas::bodyCount() const {
    return static_cast<std::size_t>(
        std::ranges::count_if(rows_.live(), [&](const Row& row) { return isCurrent(row); }));
}

void Replicas::receive(ZoneId from, const BorderMessage& message) {
    for (const EntityState& state : message.states) receiveState(from, state);
    bool hasChanged = !message.states.empty();
    for (const Entity entity : message.despawned) {
        const Row* row = find(entity);
        if (row == nullptr) continue;
        context_.access.removeReplica(row->slot);
        rows_.remove(row->slot);
        hasChanged = true;
    }
    if (hasChanged) context_.access.flush();
    if (message.listsStatuses) {
        Source& source = sources_[from];
        if (source.heardAt + maxSilence < context_.elapsed) source.since = context_.elapsed;
        source.heardAt = context_.elapsed;
    }
    for (const EntityStatus& status : message.statuses) receiveStatus(from, status);
    for (const auto& [entity, pose] : message.poses) {
        Row* row = find(entity);
        if (row == nullptr || rows_.isDormant(row->slot)) continue;
        context_.access.setPose(row->slot, pose);
        row->posedAt = context_.elapsed;
    }
}

void Replicas::receiveState(ZoneId from, const EntityState& state) {
    if (context_.isLocal(context_.access.find(state.entity))) return;
    const Slot slot = context_.slotFor(state);
    if (!context_.load(slot, state, Archive::Purpose::wire, from)) return;
    add(slot, from, false);
    rows_.find(slot)->key = state.key;
}

void Replicas::receiveStatus(ZoneId from, const EntityStatus& status) {
    Row* row = find(status.entity);
    if (row != nullptr) {
        if (row->key == 0) row->key = status.key;
        row->owner = from;
        row->listedAt = context_.elapsed;
        if (!rows_.isDormant(row->slot)) context_.access.showVisualState(row->slot, status.visual);
    }
    if (row != nullptr ? row->key != status.key : context_.access.find(status.entity) == noSlot)
        context_.outgoing[from].requests.push_back(status.entity);
}

void Replicas::advance(Duration dt) {
    world::ZoneAccess& access = context_.access;
    for (const Row& row : rows_.live()) {
        if (!isCurrent(row)) continue;
        Pose pose = access.pose(row.slot);
        if (row.posedAt + dt + maxReckoning < context_.elapsed || length(pose.velocity) > maxReckonedSpeed)
            pose.velocity = {};
        pose.position += pose.velocity * toSeconds(dt);
        access.moveReplica(row.slot, pose, dt);
    }
}

bool Replicas::hasExpired(const Row& row) {
    const Source& source = sources_[row.owner];
    const Duration listedAt = std::max(row.listedAt, source.since);
    const bool isLeftOut = listedAt + maxUnlisted < source.heardAt;
    // Scenery is kept for pathfinding, unless its owner would list it if it still existed.
    if (rows_.isDormant(row.slot) && context_.layout.isSceneNode(row.entity))
        return isLeftOut &&
               context_.info().distanceTo(context_.access.pose(row.slot).position) < context_.layout.margin() - 1;
    return isLeftOut || (!rows_.isDormant(row.slot) && listedAt + maxSilence < context_.elapsed);
}

void Replicas::expire() {
    std::vector<Row> expired;
    std::ranges::copy_if(rows_, std::back_inserter(expired),
                         [&](const Row& row) { return !isCurrent(row) || hasExpired(row); });
    for (const Row& row : expired) {
        if (isCurrent(row)) context_.access.removeReplica(row.slot);
        rows_.remove(row.slot);
    }
    if (!expired.empty()) context_.access.flush();
}

void Replicas::serialize(Archive& archive) {
    std::vector<Entity> entities;
    std::vector<ZoneId> owners;
    for (const Row& row : rows_) {
        if (!isCurrent(row)) continue;
        entities.push_back(row.entity);
        owners.push_back(row.owner);
    }
    archive.value("replicas", entities);
    archive.value("owners", owners, ValidRange{0, context_.layout.size() - 1.0});
    archive.require(entities.size() == owners.size(), "its replicas and their owners do not pair up");
    for (std::size_t index = 0; archive.loading() && !archive.failed() && index < entities.size(); ++index) {
        const Slot slot = context_.access.find(entities[index]);
        archive.require(slot != noSlot, "a replica is not in its world");
        if (!archive.failed()) add(slot, owners[index], false);
    }
}

} // namespace wits::zones
