// The think phase, which ticks the brains that are due and then every standalone state machine and tree.
#include "brain/brain_system.hpp"
#include "brain/target_selection.hpp"
#include "core/prefetch.hpp"
#include "logic/runner_access.hpp"

#include <numeric>

namespace wits::brain {
namespace {

/// A tick outlasts a cache miss, and the rows of many more brains would evict each other from the L1 cache.
constexpr std::size_t brainsAhead = 2;

bool hasThreadSafeBehavior(const Brain& brain) {
    return !brain.runner.behavior() || brain.runner.behavior()->threadSafe;
}

} // namespace

void BrainSystem::scheduleTick(Brain& brain, Duration interval) const {
    const SimContext& sim = services_.sim;
    brain.nextTick = sim.clock.nextStaggeredTick(sim.lodInterval(interval, brain.slot), brain.seed);
}

void BrainSystem::run(Phase phase) {
    if (phase != Phase::think) return;
    SimContext& sim = services_.sim;
    for (const Slot slot : services_.senses.changedPerceivers()) {
        writePerceptionKeys(*services_.senses.sensors.find(slot), sim.entities.position(slot), sim.now(),
                            character(slot).blackboard);
    }
    retired_.clear();

    PerJob<std::size_t> counts{};
    serialBrains_.clear();
    services_.combat.runWithIndex([&] {
        sim.jobs.forEach(brains.live().size(), 256, [&](std::size_t first, std::size_t end) {
            counts[JobScheduler::current()] = tickDueBrains(first, end);
        });
    });
    std::size_t ticks = std::reduce(counts.begin(), counts.end()) + tickSerialBrains();

    for (const Controller controller : {Controller::machine, Controller::tree}) {
        for (BehaviorSlot& each : poolOf(controller).live()) {
            if (!each.active || isDead(each.slot) || each.nextTick > sim.now()) continue;
            tick(each, contextOf(each, controller));
            ++ticks;
        }
    }
    sim.counts.aiTicks += ticks;
}

std::size_t BrainSystem::tickDueBrains(std::size_t first, std::size_t end) {
    const Duration now = services_.sim.now();
    const Duration interval = tickInterval();
    const Registry& registry = services_.registry;
    const bool scorerIsSafe = !registry.targetScorer || registry.threadSafe.contains("targetScorer");
    std::size_t ticks = 0;
    const auto isDue = [&](const Brain& brain) { return allOf(brain.nextTick <= now, brain.active); };
    forEachDue<brainsAhead>(
        brains.live().subspan(first, end - first), isDue,
        [&](const Brain& brain) {
            if (hasThreadSafeBehavior(brain)) prefetchRows(brain.slot);
        },
        [&](const Brain& brain) {
            if (hasThreadSafeBehavior(brain)) prefetchHeapData(brain);
        },
        [&](Brain& brain) {
            if (isDead(brain.slot)) return;
            const bool canRunInJob = scorerIsSafe && hasThreadSafeBehavior(brain) && brain.actedBy == Agency::wits &&
                                     !characters.has(services_.squads.settingsEntityOf(brain.slot));
            if (canRunInJob) {
                ticks += tickBrain(brain, interval) ? 1 : 0;
            } else {
                serialOutput_.push(&brain);
            }
        });
    return ticks;
}

std::size_t BrainSystem::tickSerialBrains() {
    const Duration interval = tickInterval();
    std::size_t ticks = 0;
    forEachDue<brainsAhead>(
        std::span(serialBrains_), [](const Brain*) { return true; },
        [&](const Brain* brain) {
            prefetch(brain);
            prefetchRows(brain->slot);
        },
        [&](const Brain* brain) { prefetchHeapData(*brain); },
        [&](Brain* brain) { ticks += tickBrain(*brain, interval) ? 1 : 0; });
    return ticks;
}

void BrainSystem::prefetchRows(Slot slot) const {
    prefetch(characters.find(slot), Character::hotBytes);
    prefetch(services_.senses.sensors.find(slot), senses::Sensor::hotBytes + sizeof(Spot));
    prefetch(services_.motion.agents.find(slot), motion::NavAgent::hotBytes + 24);
    prefetch(services_.combat.healthStates.find(slot), combat::HealthState::hotBytes);
    prefetch(&services_.sim.entities.pose(slot));
}

void BrainSystem::prefetchHeapData(const Brain& brain) const {
    const std::vector<std::byte>& memory = brain.runner.*RunnerAccess::memory;
    prefetch(memory.data(), std::min<std::size_t>(memory.size(), 1024));
    prefetch(brain.patrol.waypoints.data() + (brain.patrol.waypoints.empty() ? 0 : brain.patrol.next));
    if (const senses::Sensor* sensor = services_.senses.sensors.find(brain.slot)) sensor->spots.prefetchSpilled();
}

bool BrainSystem::tickBrain(Brain& brain, Duration interval) {
    if (brain.actedBy == Agency::host) crossLinks(brain);
    const logic::NodeIndex machine = RunnerAccess::nestedMachine(brain.runner);
    tick(brain, {services_, *characters.find(brain.slot), &brain, Controller::brain, brain.seed});
    publishState(brain, machine != logic::noNode && machine == RunnerAccess::nestedMachine(brain.runner));
    scheduleTick(brain, interval);
    return brain.runner.behavior() != nullptr;
}

void BrainSystem::attachSquadBlackboard(Character& to) {
    const Slot squadEntity = services_.squads.settingsEntityOf(to.slot);
    if (squadEntity != to.slot && characters.has(squadEntity))
        to.blackboard.setParent(&character(squadEntity).blackboard);
}

Status BrainSystem::tick(BehaviorSlot& instance, MindImpl impl) {
    impl.tick.dt = services_.sim.now() - std::exchange(instance.lastTick, services_.sim.now());
    attachSquadBlackboard(impl.character);
    selectTarget(impl);
    const Status status = instance.runner.tick(impl.tick);
    impl.character.blackboard.setParent(nullptr);
    return status;
}

} // namespace wits::brain
