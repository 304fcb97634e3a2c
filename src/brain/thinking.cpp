// The think phase.
#include "brain/brains.hpp"
#include "core/prefetch.hpp"
#include "logic/runner_access.hpp"

#include <numeric>

namespace wits {

void Brains::scheduleThink(Brain& brain) const {
    const SimContext& sim = around_.sim;
    brain.nextThink = sim.clock.nextStaggeredTick(sim.lodInterval(Duration::hz(sim.settings.thinkRate), brain.slot), brain.seed);
}

void Brains::run(Phase phase) {
    if (phase != Phase::think) return;
    SimContext& sim = around_.sim;
    for (const Slot slot : around_.senses.changedPerceivers()) {
        writePerceptionKeys(*around_.senses.sensors.find(slot), sim.entities.position(slot), sim.now(),
                            character(slot).blackboard);
    }
    retired_.clear();
    around_.combat.invalidateIndex();

    PerJob<std::size_t> counts{};
    heldBack_.clear();
    sim.jobs.forEach(brains.live().size(), 256,
                       [&](std::size_t first, std::size_t end) { counts[JobScheduler::current()] = thinkAmong(first, end); });
    std::size_t thinks = std::reduce(counts.begin(), counts.end());
    for (Brain* brain : heldBack_) thinks += think(*brain) ? 1 : 0;

    for (const Channel channel : {Channel::machine, Channel::tree}) {
        for (Thinker& each : (channel == Channel::tree ? trees : machines).live()) {
            if (!each.active || isDead(each.slot)) continue;
            tick(each, channel);
            ++thinks;
        }
    }
    sim.counts.aiTicks += thinks;
}

std::size_t Brains::thinkAmong(std::size_t first, std::size_t end) {
    const Duration now = around_.sim.now();
    std::size_t thinks = 0;
    const auto isDue = [&](const Brain& brain) { return allOf(brain.nextThink <= now, brain.active); };
    forEachDue(
        brains.live().subspan(first, end - first), isDue, [&](const Brain& brain) { prefetchRows(brain.slot); },
        [&](const Brain& brain) { prefetchHeld(brain); },
        [&](Brain& brain) {
            if (isDead(brain.slot)) return;
            const Program* program = brain.runner.behavior().get();
            const bool keepsToItself = (program == nullptr || program->threadSafe) && brain.actedBy == Agency::wits &&
                                       !characters.has(around_.squads.settingsEntityOf(brain.slot));
            if (keepsToItself) {
                thinks += think(brain) ? 1 : 0;
            } else {
                holdBack_.push(&brain);
            }
        });
    return thinks;
}

void Brains::prefetchRows(Slot slot) const {
    prefetch(characters.find(slot));
    prefetch(around_.senses.sensors.find(slot), senses::Sensor::hotBytes + sizeof(Spot));
    prefetch(around_.motion.agents.find(slot), motion::NavAgent::hotBytes + 24);
    prefetch(around_.combat.healthStates.find(slot), 1);
    prefetch(&around_.sim.entities.pose(slot));
}

void Brains::prefetchHeld(const Brain& brain) const {
    const std::vector<std::byte>& memory = brain.runner.*RunnerAccess::memory;
    prefetch(memory.data(), std::min<std::size_t>(memory.size(), 256));
    prefetch(brain.round.stops.data() + (brain.round.stops.empty() ? 0 : brain.round.next));
    if (const senses::Sensor* sensor = around_.senses.sensors.find(brain.slot)) sensor->spots.prefetchSpilled();
}

bool Brains::think(Brain& brain) {
    if (brain.actedBy == Agency::host) crossLinks(brain);
    tick(brain, Channel::brain);
    showState(brain);
    scheduleThink(brain);
    return brain.runner.behavior() != nullptr;
}

void Brains::lendSquadBoard(Character& to) {
    const Slot node = around_.squads.settingsEntityOf(to.slot);
    if (node != to.slot && characters.has(node)) to.blackboard.setParent(&character(node).blackboard);
}

void Brains::tick(Thinker& thinker, Channel channel) {
    MindParts parts = mindOf(thinker, channel);
    parts.tick.dt = around_.sim.now() - std::exchange(thinker.lastThink, around_.sim.now());
    const Spot* target = parts.mind.target();
    const Entity who = target != nullptr ? target->who : Entity{};
    if (std::exchange(parts.character.target, who) != who) parts.character.targetAt = around_.sim.now();
    lendSquadBoard(parts.character);
    thinker.runner.tick(parts.tick);
    parts.character.blackboard.setParent(nullptr);
}

} // namespace wits
