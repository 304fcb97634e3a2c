// What being hurt, dying and respawning mean to the other rooms.
#include "world/state.hpp"

namespace wits {
namespace {

/// `source` is how it knows.
void learnOfBlow(WorldState& world, Slot slot, Entity by, Symbol source) {
    const Slot attacker = world.stage.entities.find(by);
    if (attacker == noSlot || attacker == slot || world.combat.hazards.has(attacker)) return;
    const Duration now = world.stage.now();
    world.senses.inform(slot, attacker,
                        {.position = world.stage.entities.position(attacker),
                         .source = source,
                         .time = now,
                         .seenAt = now,
                         .strength = 1,
                         .attacker = true});
}

/// A follower that is near enough to be told takes a blow to its leader as one to itself.
void rallyFollowers(WorldState& world) {
    const Entities& entities = world.stage.entities;
    for (const Brain& brain : world.brains.brains.live()) {
        const Slot leader = brain.leader ? entities.resolve(brain.leader) : noSlot;
        if (leader == noSlot ||
            length(entities.position(leader) - entities.position(brain.slot)) > brain.profile->preset.memory.share)
            continue;
        for (const Combat::Outcome& outcome : world.combat.outcomes) {
            if (outcome.entity != entities.id(leader) || outcome.kind != Combat::Outcome::Kind::hurt) continue;
            const Slot attacker = entities.find(outcome.by);
            if (attacker != noSlot && world.stage.relation(brain.slot, attacker) != Relation::friendly)
                learnOfBlow(world, brain.slot, outcome.by, "told");
        }
    }
}

void die(WorldState& world, Slot slot) {
    if (world.scripts) world.scripts->died(slot);
    world.brains.die(slot);
    world.motion.stop(slot);
    world.motion.finishLeap(slot);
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
    if (world.brains.mayHaveFollowers && !world.combat.outcomes.empty()) rallyFollowers(world);
    for (const Combat::Outcome& outcome : world.combat.outcomes) {
        const Slot slot = world.stage.entities.find(outcome.entity);
        if (slot == noSlot) continue;
        world.brains.sleep.rouse(slot);
        switch (outcome.kind) {
        case Kind::hurt: learnOfBlow(world, slot, outcome.by, "touch"); break;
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
