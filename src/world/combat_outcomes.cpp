// Takes entities through the life-cycle changes that combat has decided: damage, death, respawn and removal.
#include "world/world_state.hpp"

namespace wits::world {
namespace {

void respawn(WorldState& world, Slot slot) {
    world.sim.systems.markDirty(slot);
    world.sim.systems.rebuildDirty();
    const brain::Character& character = world.brains.character(slot);
    world.motion.teleport(slot, character.home);
    world.motion.snapToGround(slot);
    world.sim.entities.pose(slot).yaw = character.homeYaw;
    world.sim.report(EventType::respawned, slot, {.position = world.sim.entities.position(slot)});
    world.sim.systems.respawn(slot);
}

} // namespace

void applyCombatOutcomes(WorldState& world) {
    using Kind = combat::CombatSystem::Outcome::Kind;
    if (world.combat.outcomes.empty()) return;
    SystemList& systems = world.sim.systems;
    world.brains.alertFollowers(world.combat.outcomes);
    for (const combat::CombatSystem::Outcome& outcome : world.combat.outcomes) {
        const Slot slot = world.sim.entities.find(outcome.entity);
        if (slot == noSlot) continue;
        world.dormancy.wake(slot);
        switch (outcome.kind) {
        case Kind::hurt: systems.hurt(slot, outcome.by); break;
        case Kind::died:
            systems.kill(slot);
            world.newlyDead.push_back(outcome.entity);
            break;
        case Kind::respawned: respawn(world, slot); break;
        case Kind::removed: despawn(world, slot); break;
        }
        systems.rebuildDirty();
    }
    world.senses.witnessDeaths(world.newlyDead);
    world.newlyDead.clear();
    flushPending(world);
    world.combat.outcomes.clear();
}

} // namespace wits::world
