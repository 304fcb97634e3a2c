#include "brain/habits.hpp"

namespace wits {
namespace {

template <class Settings>
Gait habitGait(const Settings& settings, bool reportsArrival) {
    return {settings.speed, settings.waypointRadius, settings.waypointRadius, reportsArrival, settings.repathInterval};
}

} // namespace

void Habits::add(Slot slot, const component::Patrol& patrol) {
    remove(slot, Channel::patrol);
    patrollers.ensure(slot) = {slot, Round({patrol.stops}, patrol.style), patrol.dwellSeconds, habitGait(patrol, true)};
}

void Habits::add(Slot slot, const component::Chase& chase) {
    remove(slot, Channel::chase);
    chasers.ensure(slot) = {slot, chase.target, habitGait(chase, false)};
}

void Habits::add(Slot slot, const component::Flee& flee) {
    remove(slot, Channel::flee);
    fleers.ensure(slot) = {
        slot, flee.threat, flee.panicRadius, flee.safeRadius, flee.fleeDistance, habitGait(flee, false)};
}

bool Habits::remove(Slot slot, Channel habit) {
    around_.motion.release(slot, giverOf(habit));
    if (habit == Channel::patrol) return patrollers.remove(slot);
    return habit == Channel::chase ? chasers.remove(slot) : fleers.remove(slot);
}

void Habits::think() {
    for (Fleer& fleer : fleers.live()) run(fleer);
    for (Chaser& chaser : chasers.live()) {
        if (!isFleeing(chaser.slot)) run(chaser);
    }
    for (Patroller& each : patrollers.live()) {
        const Chaser* chaser = chasers.find(each.slot);
        if (isFleeing(each.slot) || (chaser != nullptr && around_.stage.entities.resolve(chaser->target) != noSlot))
            continue;
        each.round.walk(around_.motion, each.slot, around_.stage.now(), each.dwell, each.gait,
                        giverOf(Channel::patrol));
    }
}

void Habits::run(Chaser& chaser) {
    Motion& motion = around_.motion;
    const Slot target = around_.stage.entities.resolve(chaser.target);
    if (target == noSlot || target == chaser.slot) {
        motion.release(chaser.slot, giverOf(Channel::chase));
        return;
    }
    Gait gait = chaser.gait;
    if (motion.walkers.has(target))
        gait.arriveRadius = motion.buildOf(chaser.slot).radius + motion.buildOf(target).radius + 0.05F;
    motion.moveTo(chaser.slot, around_.stage.entities.position(target), gait, giverOf(Channel::chase));
}

void Habits::run(Fleer& fleer) {
    const Stage& stage = around_.stage;
    const Slot threat = stage.entities.resolve(fleer.threat);
    const Vec3 position = stage.entities.position(fleer.slot);
    const float distance =
        threat != noSlot && threat != fleer.slot ? groundDistance(position, stage.entities.position(threat)) : INFINITY;
    fleer.fleeing = fleer.fleeing ? distance < fleer.safeRadius : distance <= fleer.panicRadius;
    if (!fleer.fleeing) {
        around_.motion.release(fleer.slot, giverOf(Channel::flee));
        fleer.rethinkAt = {};
        return;
    }
    if (stage.now() >= fleer.rethinkAt) {
        Character passing{fleer.slot};
        const MindParts parts(around_, passing, nullptr, Channel::flee, 0);
        fleer.refuge = parts.mind.fleePoint(stage.entities.position(threat), fleer.distance, 180).value_or(position);
        fleer.rethinkAt = stage.now() + fleer.gait.repathInterval;
    }
    around_.motion.moveTo(fleer.slot, fleer.refuge, fleer.gait, giverOf(Channel::flee));
}

void Habits::serialize(Archive& archive, Scope scope) {
    patrollers.archive(archive, "patrollers", scope, [](Columns<Patroller>& columns) {
        columns.add("round", &Patroller::round);
        columns.add("dwell", &Patroller::dwell);
        columns.add("gait", &Patroller::gait);
    });
    chasers.archive(archive, "chasers", scope, [](Columns<Chaser>& columns) {
        columns.add("target", &Chaser::target);
        columns.add("gait", &Chaser::gait);
    });
    fleers.archive(archive, "fleers", scope, [](Columns<Fleer>& columns) {
        columns.add("threat", &Fleer::threat);
        columns.add("panicRadius", &Fleer::panicRadius);
        columns.add("safeRadius", &Fleer::safeRadius);
        columns.add("distance", &Fleer::distance, sane::distance);
        columns.add("gait", &Fleer::gait);
        columns.add("fleeing", &Fleer::fleeing);
        columns.add("refuge", &Fleer::refuge);
        columns.addMoment("rethinkAt", &Fleer::rethinkAt);
    });
}

} // namespace wits
