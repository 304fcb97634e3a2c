// What being hurt, dying and respawning mean to the other rooms.
#include "world/state.hpp"

namespace wits {
namespace {

void feelBlow(WorldState& world, Slot slot, Entity by) {
    const Slot attacker = world.stage.entities.find(by);
    if (attacker == noSlot || attacker == slot || world.combat.hazards.has(attacker)) return;
    const Duration now = world.stage.now();
    world.senses.inform(slot, attacker,
                        {.position = world.stage.entities.position(attacker),
                         .source = "touch",
                         .time = now,
                         .seenAt = now,
                         .strength = 1,
                         .attacker = true});
}

void die(WorldState& world, Slot slot) {
    if (world.scripts) world.scripts->died(slot);
    world.brains.die(slot);
    world.motion.stop(slot);
    world.senses.setActive(slot, false);
    if (Sensor* sensor = world.senses.sensors.find(slot)) sensor->spots.clear();
    world.newlyDead.push_back(world.stage.entities.id(slot));
    outfit(world, slot);
}

void respawn(WorldState& world, Slot slot) {
    outfit(world, slot);
    const Character& character = world.brains.character(slot);
    world.motion.teleport(slot, character.home);
    world.motion.ground(slot);
    world.stage.entities.pose(slot).yaw = character.homeYaw;
    const Brain* brain = world.brains.brains.find(slot);
    world.senses.setActive(slot, brain == nullptr || brain->active);
    world.senses.forget(slot, {});
    world.stage.report(EventType::respawned, slot, {.position = world.stage.entities.position(slot)});
    world.brains.revive(slot);
}

} // namespace

void takeOutcomes(WorldState& world) {
    using Kind = Combat::Outcome::Kind;
    for (const Combat::Outcome& outcome : world.combat.outcomes) {
        const Slot slot = world.stage.entities.find(outcome.entity);
        if (slot == noSlot) continue;
        world.brains.sleep.rouse(slot);
        switch (outcome.kind) {
        case Kind::hurt: feelBlow(world, slot, outcome.by); break;
        case Kind::died: die(world, slot); break;
        case Kind::respawned: respawn(world, slot); break;
        case Kind::gone: despawn(world, slot); break;
        }
    }
    world.senses.witnessDeaths(world.newlyDead);
    world.newlyDead.clear();
    if (!world.combat.outcomes.empty()) settle(world);
    world.combat.outcomes.clear();
}

} // namespace wits
