#include "world/state.hpp"

namespace wits {
namespace {

Build buildFrom(const component::Body* body, const Preset* preset) {
    Build build;
    if (preset != nullptr) {
        build = {preset->move.radius, preset->look.height, preset->move.walk, radians(preset->move.turnRate)};
        build.costs = preset->move.costs;
    }
    if (body == nullptr) return build;
    build.radius = body->radius.value_or(build.radius);
    build.height = body->height.value_or(build.height);
    if (preset == nullptr) build.speed = body->speed;
    if (body->turnRate) build.turnRate = radians(*body->turnRate);
    build.movedBy = body->movedBy;
    return build;
}

void outfitBody(WorldState& world, Slot slot, const Makeup& makeup, const Brain* brain) {
    const auto* body = makeup.find<component::Body>();
    const Brains& brains = world.brains;
    const auto runsAWalk = [&](const Thinker* thinker) {
        return thinker != nullptr && walks(*thinker->runner.behavior());
    };
    const bool needsOne = body != nullptr || brain != nullptr || makeup.find<component::Player>() != nullptr ||
                          brains.habits.has(slot) || runsAWalk(brains.trees.find(slot)) ||
                          runsAWalk(brains.machines.find(slot));
    // A game's own kind may have given it one by moving it.
    if (needsOne || (world.motion.walkers.has(slot) && brains.chiefThinker(slot) != nullptr)) {
        Build& build = world.motion.walkers.ensure(slot).build;
        build = buildFrom(body, brain != nullptr ? &brain->profile->preset : nullptr);
        build.player = makeup.find<component::Player>() != nullptr;
        build.hash = static_cast<std::uint32_t>(mix(world.stage.entities.id(slot).id, 0));
        if (world.stage.entities.identity(slot).remote) build.movedBy = Agency::host;
        build.linksByHost = brain != nullptr && brain->actedBy == Agency::host;
        const bool ownRate = body != nullptr && body->turnRate;
        build.faceRate =
            brain != nullptr && !ownRate ? radians(brain->profile->preset.character.viewTurnRate) : build.turnRate;
    } else {
        world.motion.remove(slot);
    }
}

void outfitSenses(WorldState& world, Slot slot, const Makeup& makeup, const Brain* brain) {
    if (!makeup.senses && brain == nullptr) {
        world.senses.sensors.remove(slot);
        return;
    }
    world.senses.equip(slot, makeup.senses ? makeup.senses : brain->profile->senses);
    Sensor& sensor = *world.senses.sensors.find(slot);
    sensor.group = brain != nullptr ? brain->group : Symbol();
    sensor.territory = {};
    if (brain == nullptr) return;
    if (const Leash& leash = brain->profile->preset.leash; leash.radius > 0 || !leash.polygon.empty()) {
        sensor.territory = {&leash,
                            brain->hasLeashCenter ? brain->leashCenter : world.brains.characters.find(slot)->home};
    }
}

void outfitHealth(WorldState& world, Slot slot, const Makeup& makeup, const Brain* brain) {
    static const Health ofAPlayer;
    const auto* health = makeup.find<Health>();
    if (health == nullptr && brain != nullptr && brain->addHealth) health = &brain->profile->preset.combat.health;
    if (health == nullptr && makeup.find<component::Player>() != nullptr) health = &ofAPlayer;
    if (health == nullptr) {
        world.combat.vitals.remove(slot);
        return;
    }
    const Build build = world.motion.buildOf(slot);
    world.combat.equip(slot, *health, build.radius, build.height);
}

void outfitSubject(WorldState& world, Slot slot, const Makeup& makeup, const Brain* brain) {
    const auto* player = makeup.find<component::Player>();
    const auto* given = makeup.find<component::Perceivable>();
    const auto* hazard = makeup.find<component::Hazard>();
    if (player == nullptr && given == nullptr && brain == nullptr && hazard == nullptr) {
        world.senses.subjects.remove(slot);
        return;
    }
    Subject& subject = world.senses.subjects.ensure(slot);
    subject = {.slot = slot, .player = player != nullptr, .nextFootstep = subject.nextFootstep};
    if (player != nullptr || brain != nullptr) subject.height = world.motion.buildOf(slot).height;
    subject.dead = world.combat.isDead(slot);
    subject.visible = !subject.dead;
    subject.hazard = hazard != nullptr && player == nullptr && brain == nullptr;
    if (hazard != nullptr) subject.tags = hazard->tags.empty() ? std::vector{hazard->damageType} : hazard->tags;
    if (player != nullptr) subject.tags = player->tags;
    if (brain != nullptr) {
        subject.tags = brain->profile->preset.bodyTags;
        subject.tags.insert(subject.tags.end(), brain->tags.begin(), brain->tags.end());
    }
    if (given == nullptr) return;
    subject.visible = given->visible && (!subject.dead || given->whenDead);
    subject.visibility = given->visibility;
    subject.height = given->height.value_or(subject.height);
    subject.samplePoints = given->samplePoints;
    if (given->tags) subject.tags = *given->tags;
}

} // namespace

void outfit(WorldState& world, Slot slot) {
    const Makeup& makeup = world.makeups.of(slot);
    const Brain* brain = world.brains.brains.find(slot);
    outfitBody(world, slot, makeup, brain);
    outfitHealth(world, slot, makeup, brain);
    if (Walker* walker = world.motion.walkers.find(slot)) walker->build.dead = world.combat.isDead(slot);
    outfitSenses(world, slot, makeup, brain);
    outfitSubject(world, slot, makeup, brain);
    if (brain == nullptr) world.squads.remove(slot);
    world.brains.sleep.allow(slot, brain != nullptr &&
                                       (brain->hasSleeps ? brain->sleeps : static_cast<bool>(brain->script())));
    restOrRun(world, slot);
    // A box on a character is its own shape, and blocks nothing.
    if (world.motion.walkers.has(slot) || world.senses.subjects.has(slot) || world.senses.sensors.has(slot))
        world.level.remove(slot);
}

} // namespace wits
