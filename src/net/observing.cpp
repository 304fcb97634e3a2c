// Noticing how those that run here have changed.
#include "net/session.hpp"

namespace wits::net {
namespace {

/// A pose that implies more than this many metres a second is taken for a teleport.
constexpr float fastestReckoned = 60;
/// A smaller change of velocity is most likely a nudge in a crowd, and is evened out. In metres a second.
constexpr float hardestNudge = 2;
constexpr float weightOfANudge = 0.4F;

void observeCourse(Running& running, const Pose& pose, Duration now) {
    const bool leapt = length(pose.velocity) > fastestReckoned;
    running.leaps += leapt ? 1 : 0;
    Course course{pose.position, leapt ? Vec3{} : pose.velocity, pose.yaw, now};
    const Course& before = running.course;
    const bool nudged = course.velocity != Vec3{} && before.velocity != Vec3{} &&
                        length(course.velocity - before.velocity) < hardestNudge;
    if (nudged) course.velocity = lerp(before.velocity, course.velocity, weightOfANudge);
    if (!course.restsAs(before)) running.movedAt = now;
    running.course = course;
}

Running::Gist gistOf(const WorldState& world, Slot slot, const Bearing& bearing) {
    Running::Gist gist{.state = bearing.state, .asleep = bearing.asleep};
    if (const brain::Character* character = world.brains.characters.find(slot)) gist.target = character->target;
    if (const combat::HealthState* healthState = world.combat.healthStates.find(slot)) gist.health = healthState->value;
    return gist;
}

} // namespace

void observe(Session& session, Record& record) {
    const WorldState& world = session.world;
    const Slot slot = session.slotOf(record);
    if (!changesByItself(world, slot)) return;
    Running& running = *record.running;
    const Bearing bearing = session.facade.bearing(record.entity);
    running.look = {.state = bearing.state,
                    .label = running.look.label.text() == bearing.label ? running.look.label : Symbol(bearing.label),
                    .pose = bearing.pose,
                    .alert = static_cast<std::uint8_t>(std::lround(std::clamp(bearing.alert, 0.F, 1.F) * 100)),
                    .phase = bearing.phase,
                    .aimPoint = bearing.aimPoint,
                    .health = bearing.health.value_or(0)};
    observeCourse(running, world.sim.entities.pose(slot), session.now());

    // The first counts as a change: what it was when it came to run here may not be what the others have.
    const Running::Shape shape{bearing.preset,
                               bearing.team,
                               bearing.squad,
                               bearing.role,
                               bearing.script,
                               bearing.dead,
                               world.sim.systems.replicationKey(slot)};
    if (std::exchange(running.shape, shape) != shape) revise(session, record);
    const Running::Gist gist = gistOf(world, slot, bearing);
    const Running::Gist before = std::exchange(running.gist, gist);
    if (gist != before) checkpointSoon(session, record);
    if (gist.health != before.health) running.checkpointDue = {};
}

} // namespace wits::net
