#include "brain/round.hpp"

#include "nav/spline.hpp"

namespace wits {

Round::Round(const Route& route, Style given) : style(given) {
    stops.reserve(route.stops.size());
    for (const Vec3 position : route.stops) stops.push_back({position});
    if (!route.spline) return;
    for (const nav::SplinePoint& point : nav::sampleSpline(*route.spline, route.spacing))
        stops.push_back({point.position, point.placed && route.pause});
    style = route.spline->closed ? Style::loop : Style::pingPong;
}

void Round::walk(motion::MotionSystem& motion, Slot slot, Duration now, Duration dwell, const Gait& gait, motion::RequestOwner owner) {
    // Each pass finishes with one stop, until it has set off for another.
    for (int pass = 0; pass < 16 && !stops.empty() && !done; ++pass) {
        const bool pauses = stops[next].pause;
        if (leavesAt == never) {
            const Progress progress = approach(motion, slot, gait, owner);
            if (progress == Progress::walking || stops.size() == 1) return;
            if (progress == Progress::arrived && pauses) leavesAt = now + dwell;
        }
        if (leavesAt != never && now < leavesAt) return;
        advance();
        // Where it already stands it would arrive again and again.
        if (!stops[next].cutOff && !motion.isAt(slot, stops[next].position, gait.arriveRadius)) motion.stop(slot);
        if (pauses && pass > 0) return;
    }
}

Progress Round::approach(motion::MotionSystem& motion, Slot slot, Gait gait, motion::RequestOwner owner) {
    Stop& stop = stops[next];
    if (stop.cutOff && !motion.canReach(slot, stop.position)) return Progress::unreachable;
    // A point that is only passed through is left behind a little early, so that the body never comes to rest.
    if (!stop.pause && motion.isAt(slot, stop.position, 0.3F + 0.15F * gait.speed)) return Progress::arrived;
    gait.reportsArrival = stop.pause;
    if (!stop.pause) gait.arriveRadius = 0;
    const Progress progress = motion.moveTo(slot, stop.position, gait, owner);
    stop.cutOff = progress == Progress::unreachable;
    return progress;
}

void Round::advance() {
    const auto last = static_cast<std::uint32_t>(stops.size() - 1);
    leavesAt = never;
    if (last == 0) return;
    if (style == Style::pingPong && next == (backward ? 0 : last)) backward = !backward;
    done = style == Style::once && next == last;
    if (!done) next = backward ? next - 1 : (next + 1) % (last + 1);
}

std::optional<Vec3> Round::rejoin(const motion::MotionSystem& motion, Slot slot, Vec3 position) {
    std::optional<Vec3> nearest;
    for (std::uint32_t index = 0; index < stops.size(); ++index) {
        const Vec3 stop = stops[index].position;
        if (nearest && lengthSquared(stop - position) >= lengthSquared(*nearest - position)) continue;
        if (!motion.canReach(slot, stop)) continue;
        nearest = stop;
        next = index;
    }
    leavesAt = never;
    return nearest;
}

void serialize(Columns<Round::Stop>& columns) {
    columns.add("position", &Round::Stop::position);
    columns.add("pause", &Round::Stop::pause);
    columns.add("cutOff", &Round::Stop::cutOff);
}

void serialize(Columns<Round>& columns) {
    columns.add("stops", &Round::stops);
    columns.add("style", &Round::style, valid::upTo(Round::Style::once));
    columns.add("next", &Round::next);
    columns.add("backward", &Round::backward);
    columns.add("done", &Round::done);
    columns.addTimestamp("leavesAt", &Round::leavesAt);
    for (const Round* round : columns.loaded()) {
        const bool valid = round->next < std::max<std::size_t>(1, round->stops.size()) &&
                           (!round->backward || round->style == Round::Style::pingPong);
        columns.archive().require(valid, "a route is past its last stop");
    }
}

} // namespace wits
