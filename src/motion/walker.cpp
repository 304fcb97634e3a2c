#include "motion/walker.hpp"

namespace wits {

float Walker::lengthLeft(Vec3 from) const {
    float left = 0;
    for (std::size_t corner = corners.size(); corner-- > 0;)
        left += groundDistance(std::exchange(from, corners[corner]), corners[corner]);
    return left;
}

void serialize(Columns<Flat>& columns) {
    columns.add("x", &Flat::x, sane::direction);
    columns.add("z", &Flat::z, sane::direction);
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
    columns.addMoment("shovedAt", &Standing::shovedAt);
    columns.addMoment("hopeAt", &Standing::hopeAt);
    columns.addMoment("freeAt", &Standing::freeAt);
}

void serialize(Columns<Gait>& columns) {
    columns.add("speed", &Gait::speed, sane::distance);
    columns.add("arriveRadius", &Gait::arriveRadius, Sane{0, HUGE_VAL});
    columns.add("waypointRadius", &Gait::waypointRadius, Sane{0, HUGE_VAL});
    columns.add("repathInterval", &Gait::repathInterval);
    columns.add("reportsArrival", &Gait::reportsArrival);
}

void serialize(Columns<Walker>& columns) {
    columns.add("progress", &Walker::progress, sane::upTo(Progress::stuck));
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
    columns.add("leastLeft", &Walker::leastLeft, sane::anyNumber);
    columns.add("post", &Walker::post);
    columns.add("wantedVelocity", &Walker::wantedVelocity, sane::velocity);
    columns.add("wantedYaw", &Walker::wantedYaw);
    columns.addMoment("advancedAt", &Walker::advancedAt);
    columns.add("mover", &Walker::mover);
    columns.add("facer", &Walker::facer);
    columns.add("facing", &Walker::facing);
    columns.add("gait", &Walker::gait);
    columns.add("goal", &Walker::goal);
    columns.add("routedGoal", &Walker::routedGoal);
    columns.addMoment("routedAt", &Walker::routedAt);
    columns.addMoment("posedAt", &Walker::posedAt);
    columns.add("poseWindow", &Walker::poseWindow);
    columns.add("corners", &Walker::corners);
}

} // namespace wits
