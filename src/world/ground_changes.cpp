// Passes the level's changes on to navigation and to the agents, and strands those whose ground has gone.
#include "core/memory_scope.hpp"
#include "world/world_state.hpp"

namespace wits::world {
namespace {

/// Players stay awake, and a replica follows its authority.
bool canBeStranded(const WorldState& world, const motion::NavAgent& agent) {
    return !agent.params.player && !world.sim.entities.identity(agent.slot).remote;
}

bool hasGround(const WorldState& world, const motion::NavAgent& agent) {
    // A body on a link may be over a gap, but it is put at the link's end if it falls asleep.
    const Vec3 position = agent.onLink ? agent.anchor : world.sim.entities.position(agent.slot);
    return world.level.grounds().supports(raised(position, -agent.params.fly));
}

/// Returns whether a stranded agent is over or inside a chunk. It may have been placed without knowing the height
/// there.
bool isWithin(const level::Aabb& chunk, Vec3 feet) {
    return chunk.flattened().contains(flat(feet)) && feet.y <= chunk.high.y + 2;
}

void updateStranded(WorldState& world, bool isFirstChunk) {
    // A new agent is judged once it has been put on the ground.
    std::vector<bool> unplaced(world.sim.entities.slots());
    for (const Slot slot : world.unplacedAgents) unplaced[slot] = true;
    std::vector<std::pair<Slot, bool>> changes;
    for (const motion::NavAgent& agent : world.motion.agents) {
        const Vec3 feet = raised(world.sim.entities.position(agent.slot), -agent.params.fly);
        const auto holdsAgent = [&](const level::Aabb& chunk) { return isWithin(chunk, feet); };
        if (!(isFirstChunk || std::ranges::any_of(world.level.changedChunks(), holdsAgent)) ||
            !canBeStranded(world, agent))
            continue;
        if (unplaced[agent.slot]) continue;
        if (world.dormancy.isStranded(agent.slot)) {
            const level::Aabb& under = world.level.grounds().under(feet).bounds;
            const auto isThat = [&](const level::Aabb& chunk) {
                return chunk.low == under.low && chunk.high == under.high;
            };
            if (isWithin(under, feet) && std::ranges::any_of(world.level.changedChunks(), isThat))
                changes.emplace_back(agent.slot, false);
        } else if (!hasGround(world, agent)) {
            changes.emplace_back(agent.slot, true);
        }
    }
    for (const auto& [slot, stranded] : changes) {
        world.dormancy.setStranded(slot, stranded);
        if (!stranded) world.motion.snapToGround(slot);
    }
}

} // namespace

std::span<const level::Aabb> updateNavigation(WorldState& world) {
    const std::span<const level::Aabb> changed = world.level.applyChanges();
    const MemoryScope scope(Subsystem::navigation);
    world.nav.update(changed);
    if (world.bakes.onLevelChanged()) world.motion.requireNavmeshes();
    return changed;
}

void applyLevelChanges(WorldState& world) {
    const bool hadChunks = world.levelNav && !world.levelNav->pieces().empty() && world.levelNav->pieces().back().id();
    const std::span<const level::Aabb> changed = updateNavigation(world);
    if (!world.level.changedChunks().empty() && !world.onHostGround) updateStranded(world, !hadChunks);
    if (!changed.empty()) world.motion.onLevelChanged(changed);
}

void checkStranded(WorldState& world, Slot slot) {
    const motion::NavAgent* agent = world.motion.agents.find(slot);
    const bool isStreamed = world.level.grounds().hasChunks() || world.dormancy.isStranded(slot);
    if (agent != nullptr && isStreamed && !world.onHostGround && canBeStranded(world, *agent))
        world.dormancy.setStranded(slot, !hasGround(world, *agent));
}

} // namespace wits::world
