#include "zones/transfers.hpp"

namespace wits::zones {
namespace {

std::int64_t countBodies(std::span<const EntityState> states) {
    return std::ranges::count_if(states, &EntityState::hasBody);
}

} // namespace

void Transfers::send(ZoneId to, std::span<const Slot> slots, std::vector<Parcel>& parcels) {
    std::vector<EntityState> characters;
    for (const Slot slot : slots) {
        std::optional<EntityState> state = context_.save(slot, Archive::Purpose::transfer);
        if (!state) continue;
        characters.push_back(*std::move(state));
        replicas_.add(slot, to, true);
    }
    balances_[to] += countBodies(characters);
    appendTransfers(std::move(characters), to, parcels);
    context_.access.flush();
}

void Transfers::repeatDeparture(ZoneId to, std::span<const EntityState> characters) {
    world::ZoneAccess& access = context_.access;
    std::set<Entity> gone;
    for (const EntityState& state : characters) {
        gone.insert(state.entity);
        if (const Slot slot = access.find(state.entity); slot != noSlot) replicas_.add(slot, to, false);
    }
    std::erase_if(waiting_, [&](const Waiting& each) { return gone.contains(each.state.entity); });
    // The timeline must not spawn one of them again.
    for (world::PendingCommand& pending : access.takeQueuedCommands()) {
        if (!gone.contains(pending.ticket.entity)) access.enqueue(std::move(pending));
    }
    balances_[to] += countBodies(characters);
    access.flush();
}

bool Transfers::receive(ZoneId from, std::vector<EntityState> characters) {
    balances_[from] -= countBodies(characters);
    bool hasPlayer = false;
    for (EntityState& state : characters) {
        const Entity entity = state.entity;
        admit({from, std::move(state)});
        hasPlayer |= context_.access.hasPlayerAgent(context_.access.find(entity));
    }
    context_.access.flush();
    return hasPlayer;
}

void Transfers::admit(Waiting character) {
    constexpr float maxLead = 1.5F;
    world::ZoneAccess& access = context_.access;
    const Slot slot = context_.slotFor(character.state);
    const Pose shown = access.pose(slot);
    const bool wasShown = access.hasAgent(slot);
    replicas_.release(slot);
    access.setAuthority(slot, 0, false);
    if (!context_.load(slot, character.state, Archive::Purpose::transfer, character.from)) {
        waiting_.push_back(std::move(character));
        return;
    }
    // An NPC continues from where its replica has got to meanwhile, so that it neither stops nor jumps back.
    Pose pose = access.pose(slot);
    if (wasShown && !access.hasPlayerAgent(slot) && length(shown.position - pose.position) < maxLead &&
        world_.clear(raised(pose.position, 1), raised(shown.position, 1), Passage::walk))
        pose.position = shown.position;
    access.setPose(slot, pose);
    access.resumeMovement(slot, pose, pose.position, false);
    arrivals_.push_back({character.state.entity, character.from});
}

void Transfers::retryWaiting() {
    if (waiting_.empty()) return;
    for (Waiting& character : std::exchange(waiting_, {})) admit(std::move(character));
    context_.access.flush();
}

void Transfers::leadVisitorsHome() {
    constexpr float pastThreshold = 2;
    if (context_.layout.settings().portals.empty()) return;
    world::ZoneAccess& access = context_.access;
    for (Slot slot = 0; slot < access.slotCount(); ++slot) {
        const std::size_t home = context_.layout.homeSceneOf(access.idOf(slot));
        if (home == context_.info().scene || !context_.isLocal(slot) || !access.isCutOffFromHome(slot)) continue;
        if (const Doorway* doorway = context_.layout.doorwayToward(context_.info().scene, home))
            access.forceWalk(slot, doorway->position + doorway->outward * pastThreshold);
    }
}

void Transfers::serialize(Archive& archive) {
    std::vector<ZoneId> zones;
    std::vector<std::int64_t> counts;
    for (const auto& [zone, count] : balances_) {
        zones.push_back(zone);
        counts.push_back(count);
    }
    archive.value("waiting", waiting_);
    archive.value("neighbours", zones, ValidRange{0, context_.layout.size() - 1.0});
    archive.value("balances", counts, ValidRange{-0x1p60, 0x1p60});
    const auto isKnown = [&](const Waiting& each) { return each.from < context_.layout.size(); };
    archive.require(zones.size() == counts.size() && std::ranges::all_of(waiting_, isKnown),
                    "it names an unknown zone");
    for (std::size_t index = 0; index < zones.size() && !archive.failed(); ++index)
        balances_[zones[index]] = counts[index];
}

} // namespace wits::zones
