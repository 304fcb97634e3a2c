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
    world.lights.onMoved(slot);
    world.sim.report(EventType::respawned, slot, {.position = world.sim.entities.position(slot)});
    world.sim.systems.respawn(slot);
}

/// Allies notice an injury only if the victim was unhurt for this long, which bounds the work in a battle.
constexpr Duration minHarmInterval = Duration::seconds(2);

/// Shows an injury or a death to the victim's allies, unless its cause is a hazard or the victim itself.
void showHarm(WorldState& world, Slot victim, Entity by) {
    const Slot attacker = world.sim.entities.find(by);
    if (attacker != victim && !world.combat.hazards.has(attacker)) world.senses.showHarm(victim, by);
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
        case Kind::hurt:
            systems.hurt(slot, outcome.by);
            world.senses.recordDamage(slot, outcome.by, outcome.fraction);
            if (outcome.sincePrevious >= minHarmInterval) showHarm(world, slot, outcome.by);
            break;
        case Kind::died:
            showHarm(world, slot, outcome.by);
            systems.kill(slot);
            world.newlyDead.push_back(outcome.entity);
            break;
        case Kind::respawned: respawn(world, slot); break;
        case Kind::removed: despawn(world, slot); break;
        }
        systems.rebuildDirty();
    }
    world.senses.witnessDeaths(world.newlyDead);
    world.motion.closeRanks(world.newlyDead);
    world.newlyDead.clear();
    flushPending(world);
    world.combat.outcomes.clear();
}

} // namespace wits::world
