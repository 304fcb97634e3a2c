#include "brain/brains.hpp"

#include "logic/program.hpp"
#include "logic/runner_access.hpp"

namespace wits {

Brains::Brains(Surroundings& around, Definitions& definitions, Habits& habits)
    : System(around.sim), around_(around), definitions_(definitions), habits_(habits) {
    around.squads.memberInfoOf = [this](Slot slot) { return kitOf(slot); };
}

Character& Brains::character(Slot slot) {
    if (!characters.has(slot)) {
        const Pose& pose = around_.sim.entities.pose(slot);
        characters.ensure(slot) = {slot, pose.position, pose.yaw};
    }
    Character& found = *characters.find(slot);
    found.blackboard.setTime(around_.sim.now() + found.clockLead);
    return found;
}

Thinker* Brains::thinker(Slot slot, Channel channel) {
    if (channel == Channel::brain) return brains.find(slot);
    return (channel == Channel::tree ? trees : machines).find(slot);
}

const Thinker* Brains::chiefThinker(Slot slot) const {
    if (brains.has(slot)) return brains.find(slot);
    return machines.has(slot) ? machines.find(slot) : trees.find(slot);
}

squad::SquadSystem::MemberInfo Brains::kitOf(Slot slot) const {
    const Brain* brain = brains.find(slot);
    if (brain == nullptr) return {};
    const Preset& preset = brain->profile->preset;
    return {brain->profile->role,
            brain->state,
            preset.combat.reach,
            preset.combat.range,
            preset.combat.keepAway,
            preset.chase.giveUp,
            preset.move.run > 0 && brain->active && !brains.isDormant(slot) && !isDead(slot)};
}

MindParts Brains::mindOf(const Thinker& thinker, Channel channel) {
    return {around_, *characters.find(thinker.slot), brains.find(thinker.slot), channel, thinker.seed};
}

void Brains::add(Slot slot, const component::Brain& settings, std::shared_ptr<const Profile> profile) {
    const Symbol before = brains.has(slot) ? brains.find(slot)->state : Symbol();
    remove(slot, Channel::brain);
    Blackboard& blackboard = character(slot).blackboard;
    Brain& brain = brains.ensure(slot);
    brain.active = settings.active;
    brain.lastThink = around_.sim.now();
    brain.seed = around_.sim.seedOf(slot, settings.seed);
    brain.profile = std::move(profile);
    brain.ownScript = settings.script;
    brain.hasSleeps = settings.sleeps.has_value();
    brain.sleeps = settings.sleeps.value_or(false);
    brain.runner = Runner(brain.behavior(), blackboard);
    brain.state = before;
    if (!before || (!isDead(slot) && (brain.runner.state() || brain.script())))
        changeState(brain, brain.runner.state());
    brain.round = Round(settings.route);
    brain.tags = settings.tags;
    brain.group = settings.group;
    brain.leader = settings.leader;
    mayHaveFollowers_ |= static_cast<bool>(brain.leader);
    brain.addHealth = settings.addHealth;
    brain.ownTeam = static_cast<bool>(settings.team);
    brain.hasLeashCenter = settings.leashCenter.has_value();
    brain.leashCenter = settings.leashCenter.value_or(Vec3{});
    brain.actedBy = settings.actedBy;
    scheduleThink(brain);
}

void Brains::add(Slot slot, Channel channel, const component::Logic& settings, Behavior behavior) {
    remove(slot, channel);
    const Duration now = around_.sim.now();
    Runner runner(std::move(behavior), character(slot).blackboard);
    (channel == Channel::tree ? trees : machines).ensure(slot) = {
        slot, settings.enabled, now, now, around_.sim.seedOf(slot, settings.seed), std::move(runner)};
}

bool Brains::remove(Slot slot, Channel channel) {
    Thinker* found = thinker(slot, channel);
    if (found == nullptr) return false;
    MindParts parts = mindOf(*found, channel);
    found->runner.abort(parts.tick);
    if (channel == Channel::brain) return brains.remove(slot);
    return (channel == Channel::tree ? trees : machines).remove(slot);
}

void Brains::describeEntity(EntitySpec& spec) const {
    const Slot slot = spec.slot;
    if (const Brain* brain = brains.find(slot)) {
        spec.brain = {.preset = &brain->profile->preset,
                      .senses = &brain->profile->senses,
                      .group = brain->group,
                      .tags = brain->tags,
                      .leashCentre = brain->hasLeashCenter ? brain->leashCenter : characters.find(slot)->home,
                      .addsHealth = brain->addHealth,
                      .actedBy = brain->actedBy};
    }
    // A game's own node type may have given the entity a body by moving it.
    for (const Thinker* each : {trees.find(slot), machines.find(slot)})
        spec.walks =
            spec.walks || (each != nullptr && (around_.motion.agents.has(slot) || walks(*each->runner.behavior())));
}

void Brains::inspect(Slot slot, Bearing& bearing) const {
    if (const Thinker* chief = chiefThinker(slot)) {
        bearing.state = chief->runner.state();
        bearing.label = chief->runner.label();
    }
    if (const Brain* brain = brains.find(slot)) {
        bearing.preset = brain->profile->name;
        bearing.state = brain->state;
        bearing.script = brain->script();
        if (bearing.label.empty() || brain->namedState) bearing.label = brain->state.text();
    }
    if (bearing.dead) bearing.label = bearing.state.text();
    if (const Character* own = characters.find(slot)) {
        bearing.phase = own->phase;
        bearing.pose = own->pose;
        if (own->aiming) bearing.aimPoint = own->aimPoint;
    }
}

bool Brains::setActive(Slot slot, bool active) {
    around_.sim.systems.markDirty(slot);
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr || std::exchange(found->active, active) == active) continue;
        found->lastThink = around_.sim.now();
        MindParts parts = mindOf(*found, channel);
        RunnerAccess::pause(found->runner, parts.tick);
        dropOrders(slot, channel);
        if (channel == Channel::brain) showState(*brains.find(slot));
    }
    return chiefThinker(slot) != nullptr;
}

bool Brains::setRoute(Slot slot, const Route& route) {
    Brain* brain = brains.find(slot);
    Habits::Patroller* patroller = habits_.patrollers.find(slot);
    if (brain != nullptr) brain->round = Round(route);
    if (patroller != nullptr) patroller->round = Round(route, patroller->round.style);
    around_.motion.release(slot, giverOf(Channel::patrol));
    return brain != nullptr || patroller != nullptr;
}

bool Brains::force(Slot slot, Symbol state, Symbol reason) {
    return std::ranges::any_of(channels, [&](Channel channel) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr || !found->active || isDead(slot)) return false;
        MindParts parts = mindOf(*found, channel);
        if (!found->runner.force(parts.tick, state, reason)) return false;
        if (channel == Channel::brain) showState(*brains.find(slot));
        return true;
    });
}

void Brains::swapBehavior(Thinker& thinker, Channel channel, const Behavior& behavior) {
    if (behavior == thinker.runner.behavior()) return;
    MindParts parts = mindOf(thinker, channel);
    thinker.runner.replace(parts.tick, behavior);
}

void Brains::onDefinitionsChanged() {
    definitions_.presets.forgetProfiles();
    for (Brain& brain : brains) {
        if (const auto profile = definitions_.presets.profile(brain.profile->name, brain.profile->settings))
            retired_.push_back(std::exchange(brain.profile, *profile));
        swapBehavior(brain, Channel::brain, brain.behavior());
        showState(brain);
    }
    for (const Channel channel : {Channel::tree, Channel::machine}) {
        for (Thinker& each : channel == Channel::tree ? trees : machines) {
            if (const auto behavior = definitions_.library.behavior(each.runner.behavior()->name))
                swapBehavior(each, channel, *behavior);
        }
    }
}

void Brains::showState(Brain& brain) {
    const Symbol state = brain.namedState ? brain.namedState : brain.runner.state();
    if (!state || state == brain.state || isDead(brain.slot)) return;
    // A machine has announced its own changes, with their reasons.
    if (!brain.namedState && brain.runner.behavior()->isMachine()) brain.state = state;
    changeState(brain, state);
}

void Brains::changeState(Brain& brain, Symbol state) {
    const Symbol from = std::exchange(brain.state, state);
    if (from && state && from != state)
        around_.sim.report(EventType::stateChanged, brain.slot, {.from = from, .to = state});
}

} // namespace wits
