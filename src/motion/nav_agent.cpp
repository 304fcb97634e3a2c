#include "motion/nav_agent.hpp"

namespace wits::motion {

float NavAgent::remainingLength(Vec3 from) const {
    float left = 0;
    for (std::size_t corner = corners.size(); corner-- > 0;)
        left += groundDistance(std::exchange(from, corners[corner]), corners[corner]);
    return left;
}

bool NavAgent::pathMayEnter(Vec3 from, const level::Aabb& region) const {
    level::Aabb bounds{from, from};
    for (const Vec3 corner : corners) bounds.include(corner);
    return !pathComplete ||
           bounds.flattened().grown({2 * params.radius, 0, 2 * params.radius}).overlaps(region.flattened());
}

void serialize(Columns<Priority>& columns) {
    columns.add("seniority", &Priority::seniority);
    columns.add("lot", &Priority::tieBreak);
}

void serialize(Columns<AvoidanceState>& columns) {
    columns.add("own", &AvoidanceState::ownPriority);
    columns.add("claim", &AvoidanceState::priority);
    columns.add("claimWay", &AvoidanceState::queueDirection);
    columns.add("shove", &AvoidanceState::push);
    columns.add("shoveDepth", &AvoidanceState::pushDepth);
    columns.add("shoveWay", &AvoidanceState::pushDirection);
    columns.add("chatter", &AvoidanceState::chatter, ValidRange{0, maxChatter});
    columns.add("headingX", &AvoidanceState::headingX);
    columns.add("headingZ", &AvoidanceState::headingZ);
    columns.add("setbacks", &AvoidanceState::setbacks, ValidRange{0, maxSetbacks});
    columns.addTimestamp("shovedAt", &AvoidanceState::pushedAt);
    columns.addTimestamp("hopeAt", &AvoidanceState::lastProgressAt);
    columns.addTimestamp("freeAt", &AvoidanceState::lastFreeAt);
}

void serialize(Columns<NavAgent>& columns) {
    columns.add("progress", &NavAgent::progress, valid::upTo(Progress::stuck));
    columns.add("queued", &NavAgent::queued);
    columns.add("routeWhole", &NavAgent::pathComplete);
    addRare(columns, "refused", &NavAgent::reportedGoals);
    columns.add("strayed", &NavAgent::offPath);
    columns.add("leaping", &NavAgent::onLink);
    columns.add("displaced", &NavAgent::displaced);
    columns.add("steering", &NavAgent::steering);
    columns.add("reportedStuck", &NavAgent::reportedStuck);
    columns.add("leaps", &NavAgent::linkMask);
    columns.add("goalOffset", &NavAgent::goalOffset);
    columns.add("standing", &NavAgent::avoidance);
    columns.add("leastLeft", &NavAgent::minRemaining, valid::anyNumber);
    columns.add("post", &NavAgent::anchor, valid::position);
    columns.add("wantedVelocity", &NavAgent::wantedVelocity, valid::velocity);
    columns.add("wantedYaw", &NavAgent::wantedYaw);
    columns.addTimestamp("advancedAt", &NavAgent::advancedAt);
    columns.add("mover", &NavAgent::moveOwner);
    columns.add("facer", &NavAgent::faceOwner);
    columns.add("facing", &NavAgent::facing);
    columns.add("gait", &NavAgent::gait);
    columns.add("goal", &NavAgent::goal, valid::position);
    columns.add("routedGoal", &NavAgent::searchedGoal, valid::position);
    columns.addTimestamp("routedAt", &NavAgent::searchedAt);
    columns.addTimestamp("posedAt", &NavAgent::posedAt);
    columns.add("poseWindow", &NavAgent::poseWindow);
    columns.add("corners", &NavAgent::corners, valid::position);
    for (NavAgent* agent : columns.loaded()) {
        if (!agent->steering || columns.archive().relocation == nullptr) continue;
        Vec3 offset;
        (*columns.archive().relocation)(offset);
        agent->goal -= offset; // This goal is a velocity.
    }
}

} // namespace wits::motion

namespace wits {

void serialize(Columns<Vec2>& columns) {
    columns.add("x", &Vec2::x, valid::direction);
    columns.add("z", &Vec2::z, valid::direction);
}

void serialize(Columns<Gait>& columns) {
    columns.add("speed", &Gait::speed, valid::distance);
    columns.add("arriveRadius", &Gait::arriveRadius, ValidRange{0, HUGE_VAL});
    columns.add("waypointRadius", &Gait::waypointRadius, ValidRange{0, HUGE_VAL});
    columns.add("repathInterval", &Gait::repathInterval);
    columns.add("reportsArrival", &Gait::reportsArrival);
}

} // namespace wits
