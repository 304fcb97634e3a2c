// Getting along a route.
#include "motion/motion.hpp"

namespace wits {

/// Every leg of a route is clear, so following it exactly keeps a body out of walls however long the step is.
Vec3 Motion::followExactly(Walker& walker, Vec3 start, float stride) {
    Vec3 position = start;
    while (!walker.corners.empty() && !walker.leaping) {
        const Vec3 corner = walker.corners.back();
        const float distance = groundDistance(position, corner);
        const float toGo = std::max(0.F, distance - (walker.onLastLeg() ? walker.gait.arriveRadius : 0));
        const float travel = std::min(stride, toGo);
        if (travel > 0) position = travel == distance ? corner : lerp(position, corner, travel / distance);
        stride -= travel;
        if (travel < toGo && !(distance - travel < walker.gait.waypointRadius && seesPastCorner(walker, position)))
            break;
        passCorner(walker, position);
    }
    if (walker.followsRoute() && walker.corners.size() <= (walker.routeWhole ? 0U : 1U)) routing.request(walker);
    // Over a long stride the route knows the storey; over a short one the last height does.
    const float height = lengthSquared(flat(position - start)) > 1 ? position.y : start.y;
    return position != start ? nav_->projectToGround({position.x, height, position.z}, walker.build.radius) : start;
}

bool Motion::seesPastCorner(const Walker& walker, Vec3 position) const {
    const std::size_t count = walker.corners.size();
    return count > 1 && !walker.leapsTo(count - 2) &&
           nav_->canWalkStraight(position, walker.corners[count - 2], walker.build.radius);
}

void Motion::passCorner(Walker& walker, Vec3 position) {
    const bool last = walker.onLastLeg();
    walker.corners.resize(walker.corners.size() - 1);
    if (last && (!walker.goalHasMoved() || groundDistance(position, walker.goal) <= walker.gait.arriveRadius + 1e-3F)) {
        arrive(walker, position);
    } else if (!walker.corners.empty() && walker.leapsTo(walker.corners.size() - 1)) {
        walker.leaping = true;
        walker.displaced = false;
        walker.post = walker.corners.back();
    }
}

Vec3 Motion::leap(Walker& walker, Vec3 start, float stride) {
    if (walker.build.linksByHost) return start;
    const bool byHost = walker.build.movedBy == Agency::host;
    const Vec3 end = length(walker.post - start) <= stride ? walker.post : start + normalized(walker.post - start) * stride;
    if (length(walker.post - (byHost ? start : end)) > (byHost ? walker.gait.waypointRadius : 0)) return end;
    land(walker, end);
    return end;
}

void Motion::land(Walker& walker, Vec3 position) {
    walker.leaping = false;
    walker.standing.hopeAt = sim_.now();
    if (walker.followsRoute() && !walker.corners.empty() && walker.corners.back() == walker.post)
        passCorner(walker, position);
}

void Motion::finishLeap(Slot slot) {
    Walker* walker = walkers.find(slot);
    if (walker == nullptr || !walker->leaping) return;
    if (walker->build.movedBy == Agency::wits) sim_.entities.pose(slot).position = walker->post;
    land(*walker, walker->post);
}

/// For a body that the crowd or the host has put somewhere else than on its route.
void Motion::keepToRoute(Walker& walker, Vec3 position, bool crowded) {
    if (walker.corners.empty()) {
        routing.request(walker);
        return;
    }
    const float distance = groundDistance(position, walker.corners.back());
    const float slack = walker.build.movedBy == Agency::host ? 0.1F : 1e-3F;
    const bool reached = distance <= (walker.onLastLeg() ? walker.gait.arriveRadius + slack
                                                         : std::max(0.1F, walker.gait.waypointRadius / 2));
    // Not all can touch one corner, so each turns once it can. One that minds its ground keeps to the line.
    const float turnsWithin = walker.build.costs.empty() ? 4 : walker.gait.waypointRadius;
    if (reached || (distance < turnsWithin && seesPastCorner(walker, position))) {
        passCorner(walker, position);
        walker.strayed = true;
        return;
    }
    // Walls are felt through `slide`, so in a crowd the way ahead needs looking at only now and then.
    if (crowded && (sim_.clock.steps + walker.slot) % 8 != 0) {
        walker.strayed = true;
        return;
    }
    walker.strayed = !nav_->canWalkStraight(position, walker.corners.back(), walker.build.radius);
    if (walker.strayed && sim_.now() >= walker.routedAt + Duration::seconds(0.3)) routing.request(walker);
}

void Motion::watchForStuck(Walker& walker, Vec3 position, bool goalTaken) {
    Standing& standing = walker.standing;
    const float left = walker.lengthLeft(position);
    if (left < walker.leastLeft - 0.2F || walker.corners.empty()) {
        if (!walker.corners.empty()) walker.leastLeft = left;
        standing.hopeAt = sim_.now();
        walker.advancedAt = sim_.now();
    }
    if (goalTaken && sim_.now() >= walker.advancedAt + Duration::seconds(1)) {
        arrive(walker, position); // It is as near as it can get.
    } else if (sim_.now() >= standing.hopeAt + patience + patience && walker.mover != goingBack) {
        walker.progress = Progress::stuck;
        walker.routedAt = sim_.now();
        walker.corners.clear();
        if (!std::exchange(walker.reportedStuck, true))
            sim_.report(EventType::stuck, walker.slot, {.position = position});
    } else if (sim_.now() >= standing.hopeAt + patience &&
               sim_.now() - sim_.clock.dt < standing.hopeAt + patience) {
        standing.claim = standing.own = freshClaim(walker); // Perhaps the other cannot yield.
    }
}

Claim Motion::freshClaim(const Walker& walker) const {
    if (walker.mover == goingBack) return {};
    if (walker.build.fixed()) return {INT32_MAX, 0};
    // The count of steps wraps after two years at 30 Hz, which costs those who are then under way their precedence.
    const std::uint64_t steps = sim_.clock.steps;
    return {INT32_MAX - 1 - static_cast<std::int32_t>(steps % (INT32_MAX - 1)),
            static_cast<std::int32_t>(hashCombine(sim_.entities.id(walker.slot).id, steps) >> 44U)};
}

void Motion::arrive(Walker& walker, Vec3 position) {
    walker.progress = Progress::arrived;
    walker.routedGoal = walker.goal;
    walker.corners.clear();
    walker.reportedStuck = false;
    if (walker.gait.reportsArrival) sim_.report(EventType::arrived, walker.slot, {.position = position});
}

} // namespace wits
