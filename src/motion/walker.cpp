#include "motion/walker.hpp"

namespace wits {

void visit(Columns<Gait>& columns) {
    columns.add("speed", &Gait::speed);
    columns.add("arriveRadius", &Gait::arriveRadius);
    columns.add("waypointRadius", &Gait::waypointRadius);
    columns.add("repathInterval", &Gait::repathInterval);
    columns.add("reportsArrival", &Gait::reportsArrival);
}

void visit(Columns<Walker>& columns) {
    columns.add("progress", &Walker::progress);
    columns.add("queued", &Walker::queued);
    columns.add("routeWhole", &Walker::routeWhole);
    columns.add("refused", &Walker::refused);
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
