#include "brain/simple_behaviors.hpp"

namespace wits::brain {
namespace {

template <class Settings>
Gait gaitFrom(const Settings& settings, bool reportsArrival) {
    return {settings.speed, settings.waypointRadius, settings.waypointRadius, reportsArrival, settings.repathInterval};
}

} // namespace

void SimpleBehaviors::attach(const Attachment& attachment) {
    const Slot slot = attachment.slot;
    detach(slot, attachment.component);
    if (const auto* patrol = attachment.as<component::Patrol>())
        patrollers.ensure(slot) = {slot, PatrolState({patrol->stops}, patrol->style), patrol->dwellSeconds,
                                   gaitFrom(*patrol, true)};
    if (const auto* chasing = attachment.as<component::Chase>())
        chasers.ensure(slot) = {slot, chasing->target, gaitFrom(*chasing, false)};
    if (const auto* fleeing = attachment.as<component::Flee>()) {
        fleers.ensure(slot) = {slot,
                               fleeing->threat,
                               fleeing->panicRadius,
                               fleeing->safeRadius,
                               fleeing->fleeDistance,
                               gaitFrom(*fleeing, false)};
    }
}

bool SimpleBehaviors::detach(Slot slot, const Component& type) {
    const auto removeFrom = [&](auto& pool, Controller controller) {
        services_.motion.release(slot, requestOwnerOf(controller));
        return pool.remove(slot);
    };
    if (isA<component::Patrol>(type)) return removeFrom(patrollers, Controller::patrol);
    if (isA<component::Chase>(type)) return removeFrom(chasers, Controller::chase);
    return isA<component::Flee>(type) && removeFrom(fleers, Controller::flee);
}

void SimpleBehaviors::apply(CommandCall& call) {
    call.dispatch([&](const SetTarget& command) {
        if (Rejection rejection = call.requireExists(command.target)) return rejection;
        Chaser* chaser = chasers.find(call.slot);
        Fleer* fleer = fleers.find(call.slot);
        if (chaser != nullptr) chaser->target = call.entityOf(command.target);
        if (fleer != nullptr && chaser == nullptr) fleer->threat = call.entityOf(command.target);
        return rejectUnless(chaser != nullptr || fleer != nullptr, "it has no chase or flee component");
    });
}

void SimpleBehaviors::run(Phase phase) {
    if (phase != Phase::think) return;
    for (Fleer& fleer : fleers.live()) flee(fleer);
    for (Chaser& chaser : chasers.live()) {
        if (!isFleeing(chaser.slot)) chase(chaser);
    }
    for (Patroller& each : patrollers.live()) {
        const Chaser* chaser = chasers.find(each.slot);
        if (isFleeing(each.slot) || (chaser != nullptr && services_.sim.entities.resolve(chaser->target) != noSlot))
            continue;
        each.patrol.walk(services_.motion, each.slot, services_.sim.now(), each.dwell, each.gait,
                         requestOwnerOf(Controller::patrol));
    }
}

void SimpleBehaviors::chase(Chaser& chaser) {
    motion::MotionSystem& motion = services_.motion;
    const Slot target = services_.sim.entities.resolve(chaser.target);
    if (target == noSlot || target == chaser.slot) {
        motion.release(chaser.slot, requestOwnerOf(Controller::chase));
        return;
    }
    Gait gait = chaser.gait;
    if (motion.agents.has(target)) gait.arriveRadius = motion.contactDistance(chaser.slot, target) + 0.05F;
    motion.moveTo(chaser.slot, services_.sim.entities.position(target), gait, requestOwnerOf(Controller::chase));
}

void SimpleBehaviors::flee(Fleer& fleer) {
    const SimContext& sim = services_.sim;
    const Slot threat = sim.entities.resolve(fleer.threat);
    const Vec3 position = sim.entities.position(fleer.slot);
    const bool isThreatened = threat != noSlot && threat != fleer.slot &&
                              !services_.combat.level().isOnOtherStorey(position, sim.entities.position(threat));
    const float distance = isThreatened ? groundDistance(position, sim.entities.position(threat)) : INFINITY;
    fleer.fleeing = fleer.fleeing ? distance < fleer.safeRadius : distance <= fleer.panicRadius;
    if (!fleer.fleeing) {
        services_.motion.release(fleer.slot, requestOwnerOf(Controller::flee));
        fleer.replanAt = {};
        return;
    }
    if (sim.now() >= fleer.replanAt) {
        Character temporary{fleer.slot};
        const MindImpl impl(services_, temporary, nullptr, Controller::flee, 0);
        fleer.refuge = impl.mind.fleePoint(sim.entities.position(threat), fleer.distance, 180).value_or(position);
        fleer.replanAt = sim.now() + fleer.gait.repathInterval;
    }
    services_.motion.moveTo(fleer.slot, fleer.refuge, fleer.gait, requestOwnerOf(Controller::flee));
}

void SimpleBehaviors::listPatrollerColumns(Columns<Patroller>& columns) {
    columns.add("round", &Patroller::patrol);
    columns.add("dwell", &Patroller::dwell);
    columns.add("gait", &Patroller::gait);
}

void SimpleBehaviors::listChaserColumns(Columns<Chaser>& columns) {
    columns.add("target", &Chaser::target);
    columns.add("gait", &Chaser::gait);
}

void SimpleBehaviors::listFleerColumns(Columns<Fleer>& columns) {
    columns.add("threat", &Fleer::threat);
    columns.add("panicRadius", &Fleer::panicRadius);
    columns.add("safeRadius", &Fleer::safeRadius);
    columns.add("distance", &Fleer::distance, valid::distance);
    columns.add("gait", &Fleer::gait);
    columns.add("fleeing", &Fleer::fleeing);
    columns.add("refuge", &Fleer::refuge, valid::position);
    columns.addTimestamp("rethinkAt", &Fleer::replanAt);
}

} // namespace wits::brain
