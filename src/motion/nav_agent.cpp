#include "motion/nav_agent.hpp"

namespace wits::motion {

float NavAgent::lengthLeft(Vec3 from) const {
    float left = 0;
    for (std::size_t corner = corners.size(); corner-- > 0;)
        left += groundDistance(std::exchange(from, corners[corner]), corners[corner]);
    return left;
}

} // namespace wits::motion

namespace wits {

void serialize(Columns<Vec2>& columns) {
    columns.add("x", &Vec2::x, valid::direction);
    columns.add("z", &Vec2::z, valid::direction);
}

} // namespace wits

namespace wits::motion {

void serialize(Columns<Claim>& columns) {
    columns.add("seniority", &Claim::seniority);
    columns.add("lot", &Claim::lot);
}

void serialize(Columns<Standing>& columns) {
    columns.add("own", &Standing::own);
    columns.add("claim", &Standing::claim);
    columns.add("claimWay", &Standing::claimWay);
    columns.add("shove", &Standing::shove);
    columns.add("shoveDepth", &Standing::shoveDepth);
    columns.add("shoveWay", &Standing::shoveWay);
    columns.addTimestamp("shovedAt", &Standing::shovedAt);
    columns.addTimestamp("hopeAt", &Standing::hopeAt);
    columns.addTimestamp("freeAt", &Standing::freeAt);
}

} // namespace wits::motion

namespace wits {

void serialize(Columns<Gait>& columns) {
    columns.add("speed", &Gait::speed, valid::distance);
    columns.add("arriveRadius", &Gait::arriveRadius, ValidRange{0, HUGE_VAL});
    columns.add("waypointRadius", &Gait::waypointRadius, ValidRange{0, HUGE_VAL});
    columns.add("repathInterval", &Gait::repathInterval);
    columns.add("reportsArrival", &Gait::reportsArrival);
}

} // namespace wits

namespace wits::motion {

void serialize(Columns<NavAgent>& columns) {
    columns.add("progress", &NavAgent::progress, valid::upTo(Progress::stuck));
    columns.add("queued", &NavAgent::queued);
    columns.add("routeWhole", &NavAgent::routeWhole);
    columns.add("refused", &NavAgent::refused);
    columns.add("strayed", &NavAgent::strayed);
    columns.add("leaping", &NavAgent::onLink);
    columns.add("displaced", &NavAgent::displaced);
    columns.add("steering", &NavAgent::steering);
    columns.add("reportedStuck", &NavAgent::reportedStuck);
    columns.add("leaps", &NavAgent::leaps);
    columns.add("standing", &NavAgent::standing);
    columns.add("leastLeft", &NavAgent::leastLeft, valid::anyNumber);
    columns.add("post", &NavAgent::anchor);
    columns.add("wantedVelocity", &NavAgent::wantedVelocity, valid::velocity);
    columns.add("wantedYaw", &NavAgent::wantedYaw);
    columns.addTimestamp("advancedAt", &NavAgent::advancedAt);
    columns.add("mover", &NavAgent::moveOwner);
    columns.add("facer", &NavAgent::faceOwner);
    columns.add("facing", &NavAgent::facing);
    columns.add("gait", &NavAgent::gait);
    columns.add("goal", &NavAgent::goal);
    columns.add("routedGoal", &NavAgent::routedGoal);
    columns.addTimestamp("routedAt", &NavAgent::routedAt);
    columns.addTimestamp("posedAt", &NavAgent::posedAt);
    columns.add("poseWindow", &NavAgent::poseWindow);
    columns.add("corners", &NavAgent::corners);
}

} // namespace wits::motion
