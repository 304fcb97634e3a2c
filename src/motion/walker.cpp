#include "motion/walker.hpp"

namespace wits {

float Walker::lengthLeft(Vec3 from) const {
    float left = 0;
    for (std::size_t corner = corners.size(); corner-- > 0;)
        left += groundDistance(std::exchange(from, corners[corner]), corners[corner]);
    return left;
}

void serialize(Columns<Vec2>& columns) {
    columns.add("x", &Vec2::x, valid::direction);
    columns.add("z", &Vec2::z, valid::direction);
}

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

void serialize(Columns<Gait>& columns) {
    columns.add("speed", &Gait::speed, valid::distance);
    columns.add("arriveRadius", &Gait::arriveRadius, ValidRange{0, HUGE_VAL});
    columns.add("waypointRadius", &Gait::waypointRadius, ValidRange{0, HUGE_VAL});
    columns.add("repathInterval", &Gait::repathInterval);
    columns.add("reportsArrival", &Gait::reportsArrival);
}

void serialize(Columns<Walker>& columns) {
    columns.add("progress", &Walker::progress, valid::upTo(Progress::stuck));
    columns.add("queued", &Walker::queued);
    columns.add("routeWhole", &Walker::routeWhole);
    columns.add("refused", &Walker::refused);
    columns.add("strayed", &Walker::strayed);
    columns.add("leaping", &Walker::leaping);
    columns.add("displaced", &Walker::displaced);
    columns.add("steering", &Walker::steering);
    columns.add("reportedStuck", &Walker::reportedStuck);
    columns.add("leaps", &Walker::leaps);
    columns.add("standing", &Walker::standing);
    columns.add("leastLeft", &Walker::leastLeft, valid::anyNumber);
    columns.add("post", &Walker::post);
    columns.add("wantedVelocity", &Walker::wantedVelocity, valid::velocity);
    columns.add("wantedYaw", &Walker::wantedYaw);
    columns.addTimestamp("advancedAt", &Walker::advancedAt);
    columns.add("mover", &Walker::mover);
    columns.add("facer", &Walker::facer);
    columns.add("facing", &Walker::facing);
    columns.add("gait", &Walker::gait);
    columns.add("goal", &Walker::goal);
    columns.add("routedGoal", &Walker::routedGoal);
    columns.addTimestamp("routedAt", &Walker::routedAt);
    columns.addTimestamp("posedAt", &Walker::posedAt);
    columns.add("poseWindow", &Walker::poseWindow);
    columns.add("corners", &Walker::corners);
}

} // namespace wits
