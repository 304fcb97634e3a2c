// The think phase, which ticks the brains that are due and then every standalone state machine and tree.
#include "brain/brain_system.hpp"
#include "brain/target_selection.hpp"
#include "core/prefetch.hpp"
#include "logic/runner_access.hpp"

#include <numeric>

namespace wits::brain {

void BrainSystem::scheduleTick(Brain& brain) const {
    const SimContext& sim = services_.sim;
    brain.nextTick =
        sim.clock.nextStaggeredTick(sim.lodInterval(Duration::hz(sim.settings.thinkRate), brain.slot), brain.seed);
}

void BrainSystem::run(Phase phase) {
    if (phase != Phase::think) return;
    SimContext& sim = services_.sim;
    for (const Slot slot : services_.senses.changedPerceivers()) {
        writePerceptionKeys(*services_.senses.sensors.find(slot), sim.entities.position(slot), sim.now(),
                            character(slot).blackboard);
    }
    retired_.clear();
    services_.combat.invalidateIndex();

    PerJob<std::size_t> counts{};
    serialBrains_.clear();
    sim.jobs.forEach(brains.live().size(), 256, [&](std::size_t first, std::size_t end) {
        counts[JobScheduler::current()] = tickDueBrains(first, end);
    });
    std::size_t ticks = std::reduce(counts.begin(), counts.end());
    for (Brain* brain : serialBrains_) ticks += tickBrain(*brain) ? 1 : 0;

    for (const Controller controller : {Controller::machine, Controller::tree}) {
        for (BehaviorSlot& each : poolOf(controller).live()) {
            if (!each.active || isDead(each.slot) || each.nextTick > sim.now()) continue;
            tick(each, controller);
            ++ticks;
        }
    }
    sim.counts.aiTicks += ticks;
}

std::size_t BrainSystem::tickDueBrains(std::size_t first, std::size_t end) {
    const Duration now = services_.sim.now();
    const Registry& registry = services_.registry;
    const bool scorerIsSafe = !registry.targetScorer || registry.threadSafe.contains("targetScorer");
    std::size_t ticks = 0;
    const auto isDue = [&](const Brain& brain) { return allOf(brain.nextTick <= now, brain.active); };
    forEachDue(
        brains.live().subspan(first, end - first), isDue, [&](const Brain& brain) { prefetchRows(brain.slot); },
        [&](const Brain& brain) { prefetchHeapData(brain); },
        [&](Brain& brain) {
            if (isDead(brain.slot)) return;
            const Program* program = brain.runner.behavior().get();
            const bool canRunInJob = scorerIsSafe && (program == nullptr || program->threadSafe) &&
                                     brain.actedBy == Agency::wits &&
                                     !characters.has(services_.squads.settingsEntityOf(brain.slot));
            if (canRunInJob) {
                ticks += tickBrain(brain) ? 1 : 0;
            } else {
                serialOutput_.push(&brain);
            }
        });
    return ticks;
}

void BrainSystem::prefetchRows(Slot slot) const {
    prefetch(characters.find(slot));
    prefetch(services_.senses.sensors.find(slot), senses::Sensor::hotBytes + sizeof(Spot));
    prefetch(services_.motion.agents.find(slot), motion::NavAgent::hotBytes + 24);
    prefetch(services_.combat.healthStates.find(slot), combat::HealthState::hotBytes);
    prefetch(&services_.sim.entities.pose(slot));
}

void BrainSystem::prefetchHeapData(const Brain& brain) const {
    const std::vector<std::byte>& memory = brain.runner.*RunnerAccess::memory;
    prefetch(memory.data(), std::min<std::size_t>(memory.size(), 256));
    prefetch(brain.patrol.waypoints.data() + (brain.patrol.waypoints.empty() ? 0 : brain.patrol.next));
    if (const senses::Sensor* sensor = services_.senses.sensors.find(brain.slot)) sensor->spots.prefetchSpilled();
}

bool BrainSystem::tickBrain(Brain& brain) {
    if (brain.actedBy == Agency::host) crossLinks(brain);
    const logic::NodeIndex machine = RunnerAccess::nestedMachine(brain.runner);
    tick(brain, Controller::brain);
    publishState(brain, machine != logic::noNode && machine == RunnerAccess::nestedMachine(brain.runner));
    scheduleTick(brain);
    return brain.runner.behavior() != nullptr;
}

void BrainSystem::attachSquadBlackboard(Character& to) {
    const Slot squadEntity = services_.squads.settingsEntityOf(to.slot);
    if (squadEntity != to.slot && characters.has(squadEntity))
        to.blackboard.setParent(&character(squadEntity).blackboard);
}

Status BrainSystem::tick(BehaviorSlot& instance, Controller controller) {
    MindImpl impl = contextOf(instance, controller);
    impl.tick.dt = services_.sim.now() - std::exchange(instance.lastTick, services_.sim.now());
    attachSquadBlackboard(impl.character);
    selectTarget(impl);
    const Status status = instance.runner.tick(impl.tick);
    impl.character.blackboard.setParent(nullptr);
    return status;
}

} // namespace wits::brain
