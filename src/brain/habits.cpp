#include "brain/habits.hpp"

namespace wits {
namespace {

template <class Settings>
Gait habitGait(const Settings& settings, bool reportsArrival) {
    return {settings.speed, settings.waypointRadius, settings.waypointRadius, reportsArrival, settings.repathInterval};
}

} // namespace

void Habits::attach(const Attachment& attachment) {
    const Slot slot = attachment.slot;
    detach(slot, attachment.component);
    if (const auto* patrol = attachment.as<component::Patrol>())
        patrollers.ensure(slot) = {slot, Round({patrol->stops}, patrol->style), patrol->dwellSeconds,
                                   habitGait(*patrol, true)};
    if (const auto* chasing = attachment.as<component::Chase>())
        chasers.ensure(slot) = {slot, chasing->target, habitGait(*chasing, false)};
    if (const auto* fleeing = attachment.as<component::Flee>()) {
        fleers.ensure(slot) = {slot,
                               fleeing->threat,
                               fleeing->panicRadius,
                               fleeing->safeRadius,
                               fleeing->fleeDistance,
                               habitGait(*fleeing, false)};
    }
}

bool Habits::detach(Slot slot, const Component& type) {
    const auto removeFrom = [&](auto& pool, Channel channel) {
        around_.motion.release(slot, giverOf(channel));
        return pool.remove(slot);
    };
    if (isA<component::Patrol>(type)) return removeFrom(patrollers, Channel::patrol);
    if (isA<component::Chase>(type)) return removeFrom(chasers, Channel::chase);
    return isA<component::Flee>(type) && removeFrom(fleers, Channel::flee);
}

void Habits::apply(CommandCall& call) {
    call.dispatch([&](const SetTarget& command) {
        if (Rejection rejection = call.requireExists(command.target)) return rejection;
        Chaser* chaser = chasers.find(call.slot);
        Fleer* fleer = fleers.find(call.slot);
        if (chaser != nullptr) chaser->target = call.entityOf(command.target);
        if (fleer != nullptr && chaser == nullptr) fleer->threat = call.entityOf(command.target);
        return rejectUnless(chaser != nullptr || fleer != nullptr, "it has no chase or flee component");
    });
}

void Habits::run(Phase phase) {
    if (phase != Phase::think) return;
    for (Fleer& fleer : fleers.live()) flee(fleer);
    for (Chaser& chaser : chasers.live()) {
        if (!isFleeing(chaser.slot)) chase(chaser);
    }
    for (Patroller& each : patrollers.live()) {
        const Chaser* chaser = chasers.find(each.slot);
        if (isFleeing(each.slot) || (chaser != nullptr && around_.sim.entities.resolve(chaser->target) != noSlot))
            continue;
        each.round.walk(around_.motion, each.slot, around_.sim.now(), each.dwell, each.gait,
                        giverOf(Channel::patrol));
    }
}

void Habits::chase(Chaser& chaser) {
    motion::MotionSystem& motion = around_.motion;
    const Slot target = around_.sim.entities.resolve(chaser.target);
    if (target == noSlot || target == chaser.slot) {
        motion.release(chaser.slot, giverOf(Channel::chase));
        return;
    }
    Gait gait = chaser.gait;
    if (motion.agents.has(target)) gait.arriveRadius = motion.contactDistance(chaser.slot, target) + 0.05F;
    motion.moveTo(chaser.slot, around_.sim.entities.position(target), gait, giverOf(Channel::chase));
}

void Habits::flee(Fleer& fleer) {
    const SimContext& sim = around_.sim;
    const Slot threat = sim.entities.resolve(fleer.threat);
    const Vec3 position = sim.entities.position(fleer.slot);
    const float distance =
        threat != noSlot && threat != fleer.slot ? groundDistance(position, sim.entities.position(threat)) : INFINITY;
    fleer.fleeing = fleer.fleeing ? distance < fleer.safeRadius : distance <= fleer.panicRadius;
    if (!fleer.fleeing) {
        around_.motion.release(fleer.slot, giverOf(Channel::flee));
        fleer.rethinkAt = {};
        return;
    }
    if (sim.now() >= fleer.rethinkAt) {
        Character passing{fleer.slot};
        const MindParts parts(around_, passing, nullptr, Channel::flee, 0);
        fleer.refuge = parts.mind.fleePoint(sim.entities.position(threat), fleer.distance, 180).value_or(position);
        fleer.rethinkAt = sim.now() + fleer.gait.repathInterval;
    }
    around_.motion.moveTo(fleer.slot, fleer.refuge, fleer.gait, giverOf(Channel::flee));
}

void Habits::listPatrollerColumns(Columns<Patroller>& columns) {
    columns.add("round", &Patroller::round);
    columns.add("dwell", &Patroller::dwell);
    columns.add("gait", &Patroller::gait);
}

void Habits::listChaserColumns(Columns<Chaser>& columns) {
    columns.add("target", &Chaser::target);
    columns.add("gait", &Chaser::gait);
}

void Habits::listFleerColumns(Columns<Fleer>& columns) {
    columns.add("threat", &Fleer::threat);
    columns.add("panicRadius", &Fleer::panicRadius);
    columns.add("safeRadius", &Fleer::safeRadius);
    columns.add("distance", &Fleer::distance, valid::distance);
    columns.add("gait", &Fleer::gait);
    columns.add("fleeing", &Fleer::fleeing);
    columns.add("refuge", &Fleer::refuge);
    columns.addTimestamp("rethinkAt", &Fleer::rethinkAt);
}

} // namespace wits
