#include "brain/patrol_state.hpp"

#include "nav/spline.hpp"

namespace wits::brain {

PatrolState::PatrolState(const Route& route, Style given) : style(given) {
    waypoints.reserve(route.stops.size());
    for (const Vec3 position : route.stops) waypoints.push_back({position});
    if (!route.spline) return;
    for (const nav::SplinePoint& point : nav::sampleSpline(*route.spline, route.spacing))
        waypoints.push_back({point.position, point.isControlPoint && route.pause});
    style = route.spline->closed ? Style::loop : Style::pingPong;
}

void PatrolState::walk(motion::MotionSystem& motion, Slot slot, Duration now, Duration dwell, const Gait& gait,
                       motion::RequestOwner owner) {
    // Each pass finishes one waypoint, until the agent is walking to another or waiting.
    for (int pass = 0; pass < 16 && !waypoints.empty() && !done; ++pass) {
        const bool pauses = waypoints[next].pause;
        if (leavesAt == never) {
            const Progress progress = approach(motion, slot, gait, owner);
            if (progress == Progress::walking || waypoints.size() == 1) return;
            if (progress == Progress::arrived && pauses) leavesAt = now + dwell;
        }
        if (leavesAt != never && now < leavesAt) return;
        advance();
        // End the old move, unless the agent is already at the next waypoint and would report its arrival repeatedly.
        if (!waypoints[next].unreachable && !motion.isAt(slot, waypoints[next].position, gait.arriveRadius))
            motion.stop(slot);
        if (pauses && pass > 0) return;
    }
}

Progress PatrolState::approach(motion::MotionSystem& motion, Slot slot, Gait gait, motion::RequestOwner owner) {
    Waypoint& stop = waypoints[next];
    if (stop.unreachable && !motion.canReach(slot, stop.position)) return Progress::unreachable;
    // A waypoint without a pause counts as reached a little early, so that the agent never stops there.
    if (!stop.pause && motion.isAt(slot, stop.position, 0.3F + 0.15F * gait.speed)) return Progress::arrived;
    gait.reportsArrival = stop.pause;
    if (!stop.pause) gait.arriveRadius = 0;
    const Progress progress = motion.moveTo(slot, stop.position, gait, owner);
    stop.unreachable = progress == Progress::unreachable;
    return progress;
}

void PatrolState::advance() {
    const auto last = static_cast<std::uint32_t>(waypoints.size() - 1);
    leavesAt = never;
    if (last == 0) return;
    if (style == Style::pingPong && next == (backward ? 0 : last)) backward = !backward;
    done = style == Style::once && next == last;
    if (!done) next = backward ? next - 1 : (next + 1) % (last + 1);
}

std::optional<Vec3> PatrolState::rejoin(const motion::MotionSystem& motion, Slot slot, Vec3 position) {
    std::optional<Vec3> nearest;
    for (std::uint32_t index = 0; index < waypoints.size(); ++index) {
        const Vec3 stop = waypoints[index].position;
        if (nearest && lengthSquared(stop - position) >= lengthSquared(*nearest - position)) continue;
        if (!motion.canReach(slot, stop)) continue;
        nearest = stop;
        next = index;
    }
    leavesAt = never;
    return nearest;
}

void serialize(Columns<PatrolState::Waypoint>& columns) {
    columns.add("position", &PatrolState::Waypoint::position, valid::position);
    columns.add("pause", &PatrolState::Waypoint::pause);
    columns.add("cutOff", &PatrolState::Waypoint::unreachable);
}

void serialize(Columns<PatrolState>& columns) {
    columns.add("stops", &PatrolState::waypoints);
    columns.add("style", &PatrolState::style, valid::upTo(PatrolState::Style::once));
    columns.add("next", &PatrolState::next);
    columns.add("backward", &PatrolState::backward);
    columns.add("done", &PatrolState::done);
    columns.addTimestamp("leavesAt", &PatrolState::leavesAt);
    for (const PatrolState* patrol : columns.loaded()) {
        const bool valid = patrol->next < std::max<std::size_t>(1, patrol->waypoints.size()) &&
                           (!patrol->backward || patrol->style == PatrolState::Style::pingPong);
        columns.archive().require(valid, "a route is past its last stop");
    }
}

} // namespace wits::brain
