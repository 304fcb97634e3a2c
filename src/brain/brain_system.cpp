#include "brain/brain_system.hpp"

#include "brain/smart_objects/smart_object_system.hpp"
#include "logic/program.hpp"
#include "logic/runner_access.hpp"

namespace wits::brain {

BrainSystem::BrainSystem(BrainServices& services, Definitions& definitions, SimpleBehaviors& simpleBehaviors)
    : System(services.sim, Subsystem::decisions), services_(services), definitions_(definitions),
      simpleBehaviors_(simpleBehaviors) {
    services.squads.memberInfoOf = [this](Slot slot) { return memberInfoOf(slot); };
}

Character& BrainSystem::character(Slot slot) {
    if (!characters.has(slot)) {
        const Pose& pose = services_.sim.entities.pose(slot);
        characters.ensure(slot) = {.slot = slot, .home = pose.position, .homeYaw = pose.yaw};
    }
    Character& found = *characters.find(slot);
    found.blackboard.setTime(services_.sim.now() + found.clockLead);
    return found;
}

BehaviorSlot* BrainSystem::findBehavior(Slot slot, Controller controller) {
    if (controller == Controller::brain) return brains.find(slot);
    return poolOf(controller).find(slot);
}

ComponentPool<BehaviorSlot>& BrainSystem::poolOf(Controller controller) {
    if (controller == Controller::object) return objectTrees_;
    if (controller == Controller::schedule) return scheduleTrees_;
    return controller == Controller::tree ? trees : machines;
}

bool BrainSystem::startSideTree(Slot slot, Controller controller, const std::string& name) {
    const Result<Behavior> behavior = definitions_.assets.behavior(name);
    const auto seed = static_cast<std::int64_t>(services_.sim.seedOf(slot) + services_.sim.clock.steps);
    if (behavior) add(slot, controller, {.seed = seed}, *behavior);
    return static_cast<bool>(behavior);
}

Status BrainSystem::tickSideTree(Slot slot, Controller controller) {
    BehaviorSlot* tree = findBehavior(slot, controller);
    return tree != nullptr ? tick(*tree, contextOf(*tree, controller)) : Status::failure;
}

const BehaviorSlot* BrainSystem::primaryBehavior(Slot slot) const {
    if (brains.has(slot)) return brains.find(slot);
    return machines.has(slot) ? machines.find(slot) : trees.find(slot);
}

squad::SquadSystem::MemberInfo BrainSystem::memberInfoOf(Slot slot) const {
    const Brain* brain = brains.find(slot);
    if (brain == nullptr) return {};
    const Preset& preset = brain->resolved->preset;
    return {brain->resolved->role,
            brain->state,
            preset.combat.reach,
            preset.combat.range,
            preset.combat.keepAway,
            preset.chase.giveUp,
            preset.move.run > 0 && brain->active && !brains.isDormant(slot) && !isDead(slot)};
}

MindImpl BrainSystem::contextOf(const BehaviorSlot& instance, Controller controller) {
    return {services_, *characters.find(instance.slot), brains.find(instance.slot), controller, instance.seed};
}

void BrainSystem::add(Slot slot, const component::Brain& settings, std::shared_ptr<const ResolvedPreset> resolved) {
    const Symbol before = brains.has(slot) ? brains.find(slot)->state : Symbol();
    remove(slot, Controller::brain);
    for (const auto& [key, value] : settings.blackboard) initialValues_.ensure(slot).values.set(key, value);
    applyInitialValues(slot);
    Blackboard& blackboard = character(slot).blackboard;
    Brain& brain = brains.ensure(slot);
    brain.active = settings.active;
    brain.lastTick = services_.sim.now();
    brain.seed = services_.sim.seedOf(slot, settings.seed);
    brain.resolved = std::move(resolved);
    brain.ownScript = settings.script;
    brain.overridesSleep = settings.sleeps.has_value();
    brain.sleeps = settings.sleeps.value_or(false);
    brain.runner = Runner(brain.behavior(), blackboard);
    brain.state = before;
    if (!before || (!isDead(slot) && (brain.runner.state() || brain.script())))
        changeState(brain, brain.runner.state());
    brain.patrol = PatrolState(settings.route);
    brain.tags.set(settings.tags);
    brain.group = settings.group;
    brain.leader.set(settings.leader);
    mayHaveFollowers_ |= static_cast<bool>(settings.leader);
    brain.addHealth = settings.addHealth;
    brain.ownTeam = static_cast<bool>(settings.team);
    brain.hasLeashCenter = settings.leashCenter.has_value();
    brain.leashCenter.set(settings.leashCenter.value_or(Vec3{}));
    brain.actedBy = settings.actedBy;
    scheduleTick(brain, tickInterval());
}

void BrainSystem::add(Slot slot, Controller controller, const component::Logic& settings, Behavior behavior) {
    remove(slot, controller);
    const Duration now = services_.sim.now();
    Runner runner(std::move(behavior), character(slot).blackboard);
    poolOf(controller).ensure(slot) = {
        slot, settings.enabled, now, now, services_.sim.seedOf(slot, settings.seed), std::move(runner)};
}

bool BrainSystem::remove(Slot slot, Controller controller) {
    BehaviorSlot* found = findBehavior(slot, controller);
    if (found == nullptr) return false;
    MindImpl impl = contextOf(*found, controller);
    found->runner.abort(impl.tick);
    services_.objects->interrupt(slot, requestOwnerOf(controller)); // A script has no node to abort.
    if (controller != Controller::brain) return poolOf(controller).remove(slot);
    initialValues_.remove(slot);
    return brains.remove(slot);
}

void BrainSystem::applyInitialValues(Slot slot) {
    const InitialValues* row = initialValues_.find(slot);
    if (row == nullptr) return;
    for (const Blackboard::Entry& entry : row->values.entries()) character(slot).blackboard.set(entry.key, entry.value);
}

void BrainSystem::describeEntity(EntitySpec& spec) const {
    const Slot slot = spec.slot;
    if (const Brain* brain = brains.find(slot)) {
        spec.brain = {.preset = &brain->resolved->preset,
                      .senses = &brain->resolved->senses,
                      .group = brain->group,
                      .tags = brain->tags.get(),
                      .leashCentre = brain->hasLeashCenter ? brain->leashCenter.get() : characters.find(slot)->home,
                      .addsHealth = brain->addHealth,
                      .actedBy = brain->actedBy};
    }
    // A game's own node type may have given the entity a body by moving it.
    for (const BehaviorSlot* each : {trees.find(slot), machines.find(slot)})
        spec.walks = spec.walks ||
                     (each != nullptr && (services_.motion.agents.has(slot) || needsGround(*each->runner.behavior())));
}

void BrainSystem::inspect(Slot slot, Bearing& bearing) const {
    if (const BehaviorSlot* primary = primaryBehavior(slot)) {
        bearing.state = primary->runner.state();
        bearing.label = primary->runner.label();
    }
    if (const Brain* brain = brains.find(slot)) {
        bearing.preset = brain->resolved->name;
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

bool BrainSystem::setActive(Slot slot, bool active) {
    services_.sim.systems.markDirty(slot);
    for (const Controller controller : controllers) {
        BehaviorSlot* found = findBehavior(slot, controller);
        if (found == nullptr || std::exchange(found->active, active) == active) continue;
        found->lastTick = services_.sim.now();
        MindImpl impl = contextOf(*found, controller);
        RunnerAccess::pause(found->runner, impl.tick);
        releaseRequests(slot, controller);
        if (controller == Controller::brain) publishState(*brains.find(slot));
    }
    return primaryBehavior(slot) != nullptr;
}

bool BrainSystem::setRoute(Slot slot, const Route& route) {
    Brain* brain = brains.find(slot);
    SimpleBehaviors::Patroller* patroller = simpleBehaviors_.patrollers.find(slot);
    if (brain != nullptr) brain->patrol = PatrolState(route);
    if (patroller != nullptr) patroller->patrol = PatrolState(route, patroller->patrol.style);
    services_.motion.release(slot, requestOwnerOf(Controller::patrol));
    return brain != nullptr || patroller != nullptr;
}

bool BrainSystem::force(Slot slot, Symbol state, Symbol reason) {
    return std::ranges::any_of(controllers, [&](Controller controller) {
        BehaviorSlot* found = findBehavior(slot, controller);
        if (found == nullptr || !found->active || isDead(slot)) return false;
        MindImpl impl = contextOf(*found, controller);
        if (!found->runner.force(impl.tick, state, reason)) return false;
        if (controller == Controller::brain) publishState(*brains.find(slot));
        return true;
    });
}

void BrainSystem::swapBehavior(BehaviorSlot& instance, Controller controller, const Behavior& behavior) {
    if (behavior == instance.runner.behavior()) return;
    MindImpl impl = contextOf(instance, controller);
    instance.runner.replace(impl.tick, behavior);
}

void BrainSystem::followPreset(Brain& brain) {
    swapBehavior(brain, Controller::brain, brain.behavior());
    publishState(brain);
}

void BrainSystem::onDefinitionsChanged() {
    definitions_.presets.clearCache();
    for (Brain& brain : brains) {
        if (const auto resolved = definitions_.presets.resolve(brain.resolved->name, brain.resolved->settings))
            retired_.push_back(std::exchange(brain.resolved, *resolved));
        followPreset(brain);
    }
    for (const Controller controller :
         {Controller::tree, Controller::machine, Controller::object, Controller::schedule}) {
        for (BehaviorSlot& each : poolOf(controller)) {
            if (const auto behavior = definitions_.assets.behavior(each.runner.behavior()->name))
                swapBehavior(each, controller, *behavior);
        }
    }
}

void BrainSystem::publishState(Brain& brain, bool inMachine) {
    const Symbol state = brain.namedState ? brain.namedState : brain.runner.state();
    if (!state || state == brain.state || isDead(brain.slot)) return;
    // A state machine has already reported its own transitions, with their reasons.
    if (!brain.namedState && (inMachine || brain.runner.behavior()->isMachine())) brain.state = state;
    changeState(brain, state);
}

void BrainSystem::changeState(Brain& brain, Symbol state) {
    const Symbol from = std::exchange(brain.state, state);
    if (from && state && from != state)
        services_.sim.report(EventType::stateChanged, brain.slot, {.from = from, .to = state});
}

} // namespace wits::brain
