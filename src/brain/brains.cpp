#include "brain/brains.hpp"

#include "core/prefetch.hpp"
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

MindParts Brains::mindOf(const Thinker& thinker, Channel channel) {
    return {around_, *characters.find(thinker.slot), brains.find(thinker.slot), channel, thinker.seed};
}

void Brains::add(Slot slot, const component::Brain& settings, std::shared_ptr<const Profile> profile) {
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
    brain.state = brain.runner.state();
    brain.round = Round(settings.route);
    brain.tags = settings.tags;
    brain.group = settings.group;
    brain.leader = settings.leader;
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
        found->runner.abort(parts.tick);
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

void Brains::scheduleThink(Brain& brain) const {
    brain.nextThink = around_.stage.clock.nextBeat(Duration::hz(around_.stage.settings.thinkRate), brain.seed);
}

void Brains::pickThinkers() {
    due_.resize(brains.live().size());
    std::size_t count = 0;
    for (Brain& brain : brains.live()) {
        due_[count] = &brain; // With no branch, since staggering makes it a coin toss.
        count +=
            static_cast<std::size_t>(brain.nextThink <= around_.stage.now()) & static_cast<std::size_t>(brain.active);
    }
    due_.resize(count);
    std::erase_if(due_, [&](const Brain* brain) { return isDead(brain->slot); });
}

void Brains::prefetchFor(const Brain& brain) const {
    const std::vector<std::byte>& memory = brain.runner.*RunnerMemory::memory;
    prefetch(memory.data(), std::min<std::size_t>(memory.size(), 256));
    prefetch(brain.round.stops.data() + (brain.round.stops.empty() ? 0 : brain.round.next));
    prefetch(characters.find(brain.slot));
    prefetch(around_.senses.sensors.find(brain.slot), 256);
    prefetch(around_.motion.walkers.find(brain.slot));
}

std::size_t Brains::think() {
    const Stage& stage = around_.stage;
    for (const Slot slot : around_.senses.changedPerceivers()) {
        writePerceptionKeys(*around_.senses.sensors.find(slot), stage.entities.position(slot), stage.now(),
                            character(slot).blackboard);
    }
    retired_.clear();
    around_.combat.outdate();
    habits.think();

    pickThinkers();
    for (std::size_t next = 0; next < due_.size(); ++next) {
        if (next + prefetchAhead < due_.size()) prefetchFor(*due_[next + prefetchAhead]);
        if (next + 2 * prefetchAhead < due_.size()) prefetch(due_[next + 2 * prefetchAhead]);
        Brain& brain = *due_[next];
        if (brain.actedBy == Agency::host) crossLinks(brain);
        tick(brain, Channel::brain);
        showState(brain);
        scheduleThink(brain);
    }
    std::size_t thinks =
        std::ranges::count_if(due_, [](const Brain* brain) { return brain->runner.behavior() != nullptr; });
    for (const Channel channel : {Channel::machine, Channel::tree}) {
        for (Thinker& each : (channel == Channel::tree ? trees : machines).live()) {
            if (!each.active || isDead(each.slot)) continue;
            tick(each, channel);
            ++thinks;
        }
    }
    return thinks + (around_.scripts != nullptr ? around_.scripts->think() : 0);
}

void Brains::tick(Thinker& thinker, Channel channel) {
    MindParts parts = mindOf(thinker, channel);
    parts.tick.dt = around_.stage.now() - std::exchange(thinker.lastThink, around_.stage.now());
    const Spot* target = parts.mind.target();
    const Entity who = target != nullptr ? target->who : Entity{};
    if (std::exchange(parts.character.target, who) != who) parts.character.targetAt = around_.stage.now();
    // Rows move, so the squad's board is lent for this tick only.
    const Slot node = around_.squads.nodeOf(thinker.slot);
    if (node != thinker.slot && characters.has(node)) parts.character.blackboard.setParent(&character(node).blackboard);
    thinker.runner.tick(parts.tick);
    parts.character.blackboard.setParent(nullptr);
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
