#include "brain/brains.hpp"

#include "logic/program.hpp"
#include "logic/runner_memory.hpp"

namespace wits {

Character& Brains::character(Slot slot) {
    if (!characters.has(slot)) {
        const Pose& pose = around_.stage.entities.pose(slot);
        characters.ensure(slot) = {slot, pose.position, pose.yaw};
    }
    Character& found = *characters.find(slot);
    found.blackboard.setTime(around_.stage.now() + found.clockLead);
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

Squads::Kit Brains::kitOf(Slot slot) const {
    const Brain* brain = brains.find(slot);
    if (brain == nullptr) return {};
    const Preset& preset = brain->profile->preset;
    return {brain->profile->role,
            brain->state,
            preset.combat.reach,
            preset.combat.range,
            preset.combat.keepAway,
            preset.chase.giveUp,
            preset.move.run > 0 && brain->active && !brains.rests(slot) && !isDead(slot)};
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
    brain.lastThink = around_.stage.now();
    brain.seed = around_.stage.seedOf(slot, settings.seed);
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
    mayHaveFollowers |= static_cast<bool>(brain.leader);
    brain.addHealth = settings.addHealth;
    brain.ownTeam = static_cast<bool>(settings.team);
    brain.hasLeashCenter = settings.leashCenter.has_value();
    brain.leashCenter = settings.leashCenter.value_or(Vec3{});
    brain.actedBy = settings.actedBy;
    scheduleThink(brain);
}

void Brains::add(Slot slot, Channel channel, const component::Logic& settings, Behavior behavior) {
    remove(slot, channel);
    const Duration now = around_.stage.now();
    Runner runner(std::move(behavior), character(slot).blackboard);
    (channel == Channel::tree ? trees : machines).ensure(slot) = {
        slot, settings.enabled, now, now, around_.stage.seedOf(slot, settings.seed), std::move(runner)};
}

bool Brains::remove(Slot slot, Channel channel) {
    Thinker* found = thinker(slot, channel);
    if (found == nullptr) return false;
    MindParts parts = mindOf(*found, channel);
    found->runner.abort(parts.tick);
    if (channel == Channel::brain) return brains.remove(slot);
    return (channel == Channel::tree ? trees : machines).remove(slot);
}

void Brains::removeAll(Slot slot) {
    for (const Channel channel : channels) remove(slot, channel);
    for (const Channel habit : {Channel::patrol, Channel::chase, Channel::flee}) habits.remove(slot, habit);
    characters.remove(slot);
}

bool Brains::setActive(Slot slot, bool active) {
    for (const Channel channel : channels) {
        Thinker* found = thinker(slot, channel);
        if (found == nullptr || std::exchange(found->active, active) == active) continue;
        found->lastThink = around_.stage.now();
        MindParts parts = mindOf(*found, channel);
        RunnerMemory::pause(found->runner, parts.tick);
        dropOrders(slot, channel);
        if (channel == Channel::brain) showState(*brains.find(slot));
    }
    return chiefThinker(slot) != nullptr;
}

bool Brains::setRoute(Slot slot, const Route& route) {
    Brain* brain = brains.find(slot);
    Habits::Patroller* patroller = habits.patrollers.find(slot);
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

void Brains::refresh() {
    presets.forgetProfiles();
    for (Brain& brain : brains) {
        if (const auto profile = presets.profile(brain.profile->name, brain.profile->settings))
            retired_.push_back(std::exchange(brain.profile, *profile));
        swapBehavior(brain, Channel::brain, brain.behavior());
        showState(brain);
    }
    for (const Channel channel : {Channel::tree, Channel::machine}) {
        for (Thinker& each : channel == Channel::tree ? trees : machines) {
            if (const auto behavior = library.behavior(each.runner.behavior()->name))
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
        around_.stage.report(EventType::stateChanged, brain.slot, {.from = from, .to = state});
}

} // namespace wits
