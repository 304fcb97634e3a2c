// External changes to a brain: a new preset or script, attacks, death, respawning, and results from the host.
#include "brain/brain_system.hpp"
#include "brain/smart_objects/smart_object_system.hpp"
#include "logic/runner_access.hpp"

namespace wits::brain {

void BrainSystem::setPreset(Slot slot, std::shared_ptr<const ResolvedPreset> resolved) {
    Brain& brain = *brains.find(slot);
    MindImpl impl = contextOf(brain, Controller::brain);
    brain.runner.abort(impl.tick);
    if (!brain.ownTeam) services_.sim.entities.identity(slot).team = resolved->preset.team;
    retired_.push_back(std::exchange(brain.resolved, std::move(resolved)));
    restart(brain);
}

void BrainSystem::setScript(Slot slot, Symbol script) {
    Brain& brain = *brains.find(slot);
    if (std::exchange(brain.ownScript, script) == script) return;
    MindImpl impl = contextOf(brain, Controller::brain);
    brain.runner.abort(impl.tick);
    impl.character.home = impl.mind.position();
    impl.character.homeYaw = impl.mind.yaw();
    restart(brain);
}

void BrainSystem::setHome(Slot slot) {
    if (Character* own = characters.find(slot)) own->home = services_.sim.entities.position(slot);
    const senses::Sensor* sensor = services_.senses.sensors.find(slot);
    if (sensor != nullptr && sensor->territory.leash != nullptr) services_.sim.systems.markDirty(slot);
}

void BrainSystem::setLeader(Brain& brain, Entity leader) {
    brain.leader.set(leader);
    mayHaveFollowers_ = true;
}

void BrainSystem::learnOfAttack(Slot slot, Entity by, Symbol source) {
    const SimContext& sim = services_.sim;
    const Slot attacker = sim.entities.find(by);
    if (attacker == noSlot || attacker == slot || services_.combat.hazards.has(attacker)) return;
    services_.senses.addStimulus(slot, attacker,
                                 {.position = sim.entities.position(attacker),
                                  .source = source,
                                  .time = sim.now(),
                                  .seenAt = sim.now(),
                                  .strength = 1,
                                  .attacker = true});
}

void BrainSystem::alertFollowers(std::span<const combat::CombatSystem::Outcome> outcomes) {
    if (!mayHaveFollowers_) return;
    const Entities& entities = services_.sim.entities;
    for (const Brain& brain : brains.live()) {
        const Slot leader = brain.leader.get() ? entities.resolve(brain.leader.get()) : noSlot;
        if (leader == noSlot ||
            length(entities.position(leader) - entities.position(brain.slot)) > brain.resolved->preset.memory.share)
            continue;
        for (const combat::CombatSystem::Outcome& outcome : outcomes) {
            if (outcome.entity != entities.id(leader) || outcome.kind != combat::CombatSystem::Outcome::Kind::hurt)
                continue;
            const Slot attacker = entities.find(outcome.by);
            if (attacker != noSlot && services_.sim.relation(brain.slot, attacker) != Relation::friendly)
                learnOfAttack(brain.slot, outcome.by, "told");
        }
    }
}

void BrainSystem::restart(Brain& brain) {
    services_.objects->interrupt(brain.slot, requestOwnerOf(Controller::brain));
    services_.sim.systems.markDirty(brain.slot);
    Character& own = character(brain.slot);
    brain.runner = Runner(brain.behavior(), own.blackboard);
    brain.namedState = {};
    own.phase = 0;
    if (!isDead(brain.slot) && (brain.runner.state() || brain.script())) changeState(brain, brain.runner.state());
}

void BrainSystem::suspend(Slot slot, Duration until) {
    for (const Controller controller : controllers) {
        BehaviorSlot* found = findBehavior(slot, controller);
        if (found == nullptr) continue;
        found->nextTick = std::max(found->nextTick, until);
        MindImpl impl = contextOf(*found, controller);
        RunnerAccess::pause(found->runner, impl.tick);
        releaseRequests(slot, controller);
    }
}

void BrainSystem::reset(Slot slot) {
    for (const Controller controller : controllers) {
        BehaviorSlot* found = findBehavior(slot, controller);
        if (found == nullptr) continue;
        MindImpl impl = contextOf(*found, controller);
        found->runner.abort(impl.tick);
    }
    onRespawn(slot);
}

void BrainSystem::onActivity(Slot slot, Activity activity) {
    if (activity.asleep || activity.remote || !brains.isDormant(slot)) return;
    // The time that the entity was dormant for is not part of its next tick.
    for (const Controller controller : controllers) {
        if (BehaviorSlot* found = findBehavior(slot, controller)) found->lastTick = services_.sim.now();
    }
}

void BrainSystem::onDespawn(Slot slot) {
    for (const Controller controller : controllers) remove(slot, controller);
}

void BrainSystem::onDeath(Slot slot) {
    for (const Controller controller : controllers) {
        BehaviorSlot* found = findBehavior(slot, controller);
        if (found == nullptr) continue;
        MindImpl impl = contextOf(*found, controller);
        found->runner.abort(impl.tick);
        impl.cancelAction(requestOwnerOf(Controller::link));
    }
    if (Brain* brain = brains.find(slot)) changeState(*brain, "dead");
}

void BrainSystem::onRespawn(Slot slot) {
    Brain* brain = brains.find(slot);
    services_.senses.setActive(slot, brain == nullptr || brain->active);
    services_.senses.forget(slot, {});
    Character& own = character(slot);
    own = {.slot = slot, .clockLead = own.clockLead, .shots = own.shots, .home = own.home, .homeYaw = own.homeYaw};
    applyInitialValues(slot);
    for (const Controller controller : controllers) {
        BehaviorSlot* found = findBehavior(slot, controller);
        if (found == nullptr) continue;
        found->runner = Runner(Behavior(found->runner.behavior()), character(slot).blackboard);
        found->lastTick = services_.sim.now();
    }
    if (brain == nullptr) return;
    brain->namedState = {};
    changeState(*brain, brain->runner.state());
}

bool BrainSystem::finishAction(std::uint64_t ticket, bool succeeded) {
    for (Brain& brain : brains) {
        std::vector<HostAction>* actions = brain.actions.find();
        if (actions == nullptr) continue;
        const auto found = std::ranges::find(*actions, ticket, &HostAction::ticket);
        if (found == actions->end() || found->result != Status::running) continue;
        found->result = succeeded ? Status::success : Status::failure;
        return true;
    }
    return false;
}

/// Asks the host to take the agent across an off-mesh link. The crossing completes even if the host fails or never
/// replies, because an agent cannot be left halfway.
void BrainSystem::crossLinks(Brain& brain) {
    const motion::NavAgent* agent = services_.motion.agents.find(brain.slot);
    MindImpl impl = contextOf(brain, Controller::link);
    if (agent == nullptr || !agent->onLink) {
        impl.cancelAction(impl.requestOwner());
        return;
    }
    const motion::LinkUse* use = services_.motion.linkUses.find(brain.slot);
    if (impl.mind.request(use != nullptr ? use->tag : "link") != Status::running)
        services_.motion.finishLink(brain.slot);
}

} // namespace wits::brain
