// The move phase.
#include "motion/motion.hpp"

namespace wits {

void Motion::move() {
    const float seconds = secondsOf(stage_.clock.dt);
    for (Walker& walker : walkers) {
        Pose& pose = stage_.entities.pose(walker.slot);
        float wanted = walker.facer != nobody ? walker.facing : pose.yaw;
        if (walker.progress == Progress::walking) {
            walk(walker, pose, seconds);
            if (walker.facer == nobody && pose.velocity != Vec3{}) wanted = yawOf(pose.velocity);
        } else if (stage_.now() > walker.posedAt + walker.poseWindow) {
            pose.velocity = {};
        }
        if (wanted != pose.yaw) pose.yaw = turnToward(pose.yaw, wanted, walker.build.turnRate * seconds);
    }
}

/// Every leg of a route is clear, so following it exactly keeps a body out of walls however long the step is.
void Motion::walk(Walker& walker, Pose& pose, float seconds) {
    const Vec3 start = pose.position;
    float stride = walker.gait.speed * seconds;
    while (!walker.corners.empty()) {
        const Vec3 corner = walker.corners.back();
        const float distance = groundDistance(pose.position, corner);
        const float toGo = std::max(0.F, distance - (walker.onLastLeg() ? walker.gait.arriveRadius : 0));
        const float travel = std::min(stride, toGo);
        if (travel > 0) pose.position = travel == distance ? corner : lerp(pose.position, corner, travel / distance);
        stride -= travel;
        if (travel == toGo && walker.onLastLeg()) {
            walker.corners.clear();
            if (!walker.goalHasMoved() || isAt(walker.slot, walker.goal, walker.gait.arriveRadius)) arrive(walker);
            break;
        }
        const std::size_t count = walker.corners.size();
        const bool turnsEarly = travel < toGo && count > 1 && distance - travel < walker.gait.waypointRadius &&
                                ways_->straight(pose.position, walker.corners[count - 2], walker.build.radius);
        if (travel < toGo && !turnsEarly) break;
        walker.corners.resize(count - 1);
    }
    if (pose.position != start)
        pose.position = ways_->underfoot(raised(flat(pose.position), start.y), walker.build.radius);
    pose.velocity = (pose.position - start) / seconds;
    if (walker.progress == Progress::walking && walker.corners.size() <= (walker.routeWhole ? 0U : 1U))
        routing.request(walker);
}

void Motion::arrive(Walker& walker) {
    walker.progress = Progress::arrived;
    walker.routedGoal = walker.goal;
    walker.corners.clear();
    if (!walker.gait.reportsArrival) return;
    stage_.report(EventType::arrived, walker.slot, {.position = stage_.entities.position(walker.slot)});
}

} // namespace wits
