#include "zones/border.hpp"

#include "core/file_header.hpp"

namespace wits::zones {
namespace {

/// A character leaves only once it is this many metres past the border, so that one which walks along it stays.
constexpr float hysteresis = 0.75F;
/// How wrong a neighbour's dead reckoning may be, in metres and in radians.
constexpr float maxPositionError = 0.08F;
constexpr float maxYawError = 0.3F;
constexpr std::uint64_t scansPerStatus = 3;
constexpr std::uint64_t scansPerReminder = 10;

} // namespace

void Border::scan() {
    const world::ZoneAccess& access = context_.access;
    const ZoneInfo& zone = context_.info();
    const float margin = context_.layout.margin();
    ++scans_;
    std::erase_if(revisions_, [&](const auto& each) { return !context_.isLocal(access.find(each.first)); });
    const std::vector<Slot> players = access.players();
    bool hasDoorways = false;
    const bool hasPortals = !context_.layout.settings().portals.empty();
    for (std::size_t index = 0; index < shown_.size(); ++index) {
        const Neighbour& neighbour = zone.neighbours[index];
        hasDoorways |= !neighbour.doorways.empty();
        shown_[index].clear();
        BorderMessage& message = context_.outgoing[neighbour.zone];
        message.listsStatuses = true;
        if (scans_ % scansPerReminder == 1 && neighbour.doorways.empty())
            std::ranges::copy(despawned_, std::back_inserter(message.despawned));
        message.hasPlayer = std::ranges::any_of(players, [&](Slot slot) {
            return context_.isLocal(slot) &&
                   context_.layout.distanceTo(neighbour, access.pose(slot).position) < 2 * margin;
        });
    }
    near_.clear();
    const std::map<Slot, Approach> approaches = std::exchange(approaches_, {});
    const level::Aabb interior = zone.region.grown({-margin, 0, -margin});
    for (Slot slot = 0; slot < access.slotCount(); ++slot) {
        const Vec3 position = access.pose(slot).position;
        const bool isDeepInside = interior.overlaps({position, position});
        if ((isDeepInside && !hasPortals && access.hasAgent(slot)) || !context_.isLocal(slot)) continue;
        if (hasDoorways) followAtPortals(slot, approaches);
        if (!isDeepInside || hasDoorways || !access.hasAgent(slot) || wayHomeOf(slot)) show(slot);
    }
}

void Border::followAtPortals(Slot slot, const std::map<Slot, Approach>& before) {
    const float margin = context_.layout.margin();
    Approach now{context_.access.idOf(slot), context_.access.pose(slot).position};
    const auto last = before.find(slot);
    const bool wasNear = last != before.end() && last->second.entity == now.entity &&
                         length(now.position - last->second.position) < margin;
    if (wasNear) now.passedInto = last->second.passedInto;
    bool isNear = false;
    for (const Neighbour& neighbour : context_.info().neighbours) {
        for (const Doorway& doorway : neighbour.doorways) {
            isNear |= doorway.distanceTo(now.position) < margin;
            if (doorway.depthOf(now.position) > hysteresis ||
                (wasNear && doorway.isPassedBy(last->second.position, now.position)))
                now.passedInto = neighbour.zone;
        }
    }
    if ((isNear || now.passedInto) && context_.access.hasAgent(slot)) approaches_[slot] = now;
}

std::optional<ZoneId> Border::wayHomeOf(Slot slot) const {
    const Layout& layout = context_.layout;
    const std::size_t home = layout.homeSceneOf(context_.access.idOf(slot));
    if (home == context_.info().scene || !context_.access.wasPutAtHome(slot)) return std::nullopt;
    const Doorway* doorway = layout.doorwayToward(context_.info().scene, home);
    return doorway != nullptr ? layout.neighbourThrough(context_.id, *doorway) : std::nullopt;
}

void Border::show(Slot slot) {
    const world::ZoneAccess& access = context_.access;
    const Entity entity = access.idOf(slot);
    const bool isSceneNode = context_.layout.isSceneNode(entity);
    const bool isScenery = !access.hasAgent(slot);
    // Scenery may be of any size, and paths depend on it, so a neighbour learns of every change to it.
    const bool isChangedScenery = isScenery && (!isSceneNode || revisions_.contains(entity));
    const EntityStatus* status = nullptr;
    for (std::size_t index = 0; index < shown_.size() && !access.isAsleep(slot); ++index) {
        const Neighbour& neighbour = context_.info().neighbours[index];
        const bool isNear =
            context_.layout.distanceTo(neighbour, access.pose(slot).position) <= context_.layout.margin();
        // Each scene has its own scenery on both sides of a portal.
        if (neighbour.doorways.empty() ? !isNear && !isChangedScenery : !isNear || (isScenery && isSceneNode)) continue;
        if (status == nullptr) status = &recentStatusOf(slot);
        context_.outgoing[neighbour.zone].statuses.push_back(*status);
        if (!isScenery) shown_[index].push_back({slot, status->entity});
    }
    if (status != nullptr || !isInside(slot) || approaches_.contains(slot) || wayHomeOf(slot)) near_.push_back(slot);
}

void Border::markDespawned(Slot slot) {
    const Entity entity = context_.access.idOf(slot);
    if (context_.layout.isSceneNode(entity) && !context_.access.hasAgent(slot)) despawned_.push_back(entity);
    for (const Neighbour& neighbour : context_.info().neighbours)
        context_.outgoing[neighbour.zone].despawned.push_back(entity);
}

void Border::serialize(Archive& archive) {
    std::vector<Entity> changed;
    changed.reserve(revisions_.size());
    for (const auto& [entity, revision] : revisions_) changed.push_back(entity);
    archive.value("changed", changed);
    archive.value("despawned", despawned_);
    for (const Entity entity : changed) revisions_.try_emplace(entity, 1);
}

void Border::markStale(Entity entity) {
    statuses_.remove(context_.access.find(entity));
}

const EntityStatus& Border::recentStatusOf(Slot slot) {
    const CachedStatus* cached = statuses_.find(slot);
    const bool isRecent = cached != nullptr && cached->status.entity == context_.access.idOf(slot) &&
                          scans_ < cached->scan + scansPerStatus && !context_.access.hasPlayerAgent(slot);
    return isRecent ? cached->status : refreshStatusOf(slot);
}

const EntityStatus& Border::refreshStatusOf(Slot slot) {
    const world::ZoneAccess& access = context_.access;
    const Entity entity = access.idOf(slot);
    const Bearing bearing = access.bearing(entity);
    const auto revision = revisions_.find(entity);
    std::uint64_t key = hashCombine(access.replicationKey(slot), revision != revisions_.end() ? revision->second : 0);
    for (const Symbol name : {bearing.preset, bearing.team, bearing.squad})
        key = hashCombine(key, hashBytes(std::as_bytes(std::span(name.text()))));
    if (!access.hasAgent(slot)) key = hashCombine(key, hashBytes(std::as_bytes(std::span(&access.pose(slot), 1))));
    key = hashCombine(key, 2 * tenure_ + (bearing.dead ? 1 : 0));
    CachedStatus& cached = statuses_.ensure(slot);
    cached = {slot, {entity, key | 1U, world::VisualState::of(bearing, cached.status.visual)}, scans_};
    return cached.status;
}

void Border::sendPoses(Duration dt) {
    for (std::size_t index = 0; index < shown_.size(); ++index) {
        if (shown_[index].empty()) continue;
        std::vector<EntityPose>& poses = context_.outgoing[context_.info().neighbours[index].zone].poses;
        for (auto& [slot, entity, reckoned] : shown_[index]) {
            const Pose& pose = context_.access.pose(slot);
            if (reckoned) reckoned->position += reckoned->velocity * toSeconds(dt);
            if (reckoned && lengthSquared(reckoned->position - pose.position) < squared(maxPositionError) &&
                std::abs(reckoned->yaw - pose.yaw) < maxYawError)
                continue;
            reckoned = pose;
            const Identity& identity = context_.access.identity(slot);
            if (identity.entity == entity && !identity.remote) poses.push_back({entity, pose});
        }
    }
}

void Border::answer(ZoneId to, std::span<const Entity> requests) {
    for (const Entity entity : requests) {
        const Slot slot = context_.access.find(entity);
        std::optional<EntityState> state;
        if (context_.isLocal(slot)) state = context_.save(slot, Archive::Purpose::wire);
        if (!state) continue;
        state->key = refreshStatusOf(slot).key;
        context_.outgoing[to].states.push_back(*std::move(state));
    }
}

bool Border::isInside(Slot slot) const {
    return context_.isLocal(slot) && context_.info().distanceTo(context_.access.pose(slot).position) <= hysteresis;
}

Border::Anchors Border::findAnchors() const {
    Anchors anchors;
    for (const Slot slot : near_) {
        if (!isInside(slot)) continue;
        const auto [target, leader, squad] = context_.access.tiesOf(slot);
        for (const Entity tied : {target, leader}) {
            const Slot other = tied ? context_.access.find(tied) : noSlot;
            if (context_.isLocal(other) && !isInside(other)) anchors.entities.insert(tied);
        }
        if (squad) anchors.squads.insert(squad.text());
    }
    return anchors;
}

/// A squad or a fight crosses together: a character waits for those that are still inside, as far as the slack allows.
bool Border::isHeld(Slot slot, const Anchors& anchors) const {
    const world::ZoneAccess& access = context_.access;
    if (context_.info().distanceTo(access.pose(slot).position) > context_.layout.slack()) return false;
    const auto [target, leader, squad] = access.tiesOf(slot);
    return anchors.entities.contains(access.idOf(slot)) || anchors.squads.contains(squad.text()) ||
           isInside(access.find(target)) || isInside(access.find(leader));
}

std::optional<ZoneId> Border::destinationOf(Slot slot, const Anchors& anchors) const {
    if (const std::optional<ZoneId> next = wayHomeOf(slot)) return next;
    if (const auto found = approaches_.find(slot); found != approaches_.end() && found->second.passedInto)
        return found->second.passedInto;
    if (isInside(slot) || isHeld(slot, anchors)) return std::nullopt;
    // A character that has been teleported far away goes there from neighbour to neighbour.
    return context_.layout.neighbourToward(context_.id, context_.access.pose(slot).position);
}

std::map<ZoneId, std::vector<Slot>> Border::findLeavers() const {
    const Anchors anchors = findAnchors();
    std::map<ZoneId, std::vector<Slot>> leavers;
    for (const Slot slot : near_) {
        if (const std::optional<ZoneId> zone = destinationOf(slot, anchors)) leavers[*zone].push_back(slot);
    }
    return leavers;
}

} // namespace wits::zones
