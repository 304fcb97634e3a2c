// Getting along a route.
#include "motion/motion_system.hpp"

namespace wits::motion {

/// Every leg of a route is clear, so following it exactly keeps a body out of walls however long the step is.
Vec3 MotionSystem::followExactly(NavAgent& agent, Vec3 start, float stride) {
    Vec3 position = start;
    while (!agent.corners.empty() && !agent.onLink) {
        const Vec3 corner = agent.corners.back();
        const float distance = groundDistance(position, corner);
        const float toGo = std::max(0.F, distance - (agent.onLastLeg() ? agent.gait.arriveRadius : 0));
        const float travel = std::min(stride, toGo);
        if (travel > 0) position = travel == distance ? corner : lerp(position, corner, travel / distance);
        stride -= travel;
        if (travel < toGo && !(distance - travel < agent.gait.waypointRadius && seesPastCorner(agent, position))) break;
        passCorner(agent, position);
    }
    if (agent.followsPath() && agent.corners.size() <= (agent.routeWhole ? 0U : 1U)) pathRequests.request(agent);
    // Over a long stride the route knows the storey; over a short one the last height does.
    const float height = lengthSquared(flat(position - start)) > 1 ? position.y : start.y;
    return position != start ? nav_->projectToGround({position.x, height, position.z}, agent.params.radius) : start;
}

bool MotionSystem::seesPastCorner(const NavAgent& agent, Vec3 position) const {
    const std::size_t count = agent.corners.size();
    return count > 1 && !agent.leapsTo(count - 2) &&
           nav_->canWalkStraight(position, agent.corners[count - 2], agent.params.radius);
}

void MotionSystem::passCorner(NavAgent& agent, Vec3 position) {
    const bool last = agent.onLastLeg();
    agent.corners.resize(agent.corners.size() - 1);
    if (last && (!agent.goalHasMoved() || groundDistance(position, agent.goal) <= agent.gait.arriveRadius + 1e-3F)) {
        arrive(agent, position);
    } else if (!agent.corners.empty() && agent.leapsTo(agent.corners.size() - 1)) {
        agent.onLink = true;
        agent.displaced = false;
        agent.anchor = agent.corners.back();
    }
}

Vec3 MotionSystem::leap(NavAgent& agent, Vec3 start, float stride) {
    if (agent.params.linksByHost) return start;
    const bool byHost = agent.params.movedBy == Agency::host;
    const Vec3 end =
        length(agent.anchor - start) <= stride ? agent.anchor : start + normalized(agent.anchor - start) * stride;
    if (length(agent.anchor - (byHost ? start : end)) > (byHost ? agent.gait.waypointRadius : 0)) return end;
    land(agent, end);
    return end;
}

void MotionSystem::land(NavAgent& agent, Vec3 position) {
    agent.onLink = false;
    agent.standing.hopeAt = sim_.now();
    if (agent.followsPath() && !agent.corners.empty() && agent.corners.back() == agent.anchor)
        passCorner(agent, position);
}

void MotionSystem::finishLink(Slot slot) {
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr || !agent->onLink) return;
    if (agent->params.movedBy == Agency::wits) sim_.entities.pose(slot).position = agent->anchor;
    land(*agent, agent->anchor);
}

/// For a body that the crowd or the host has put somewhere else than on its route.
void MotionSystem::keepToRoute(NavAgent& agent, Vec3 position, bool crowded) {
    if (agent.corners.empty()) {
        pathRequests.request(agent);
        return;
    }
    const float distance = groundDistance(position, agent.corners.back());
    const float slack = agent.params.movedBy == Agency::host ? 0.1F : 1e-3F;
    const bool reached = distance <= (agent.onLastLeg() ? agent.gait.arriveRadius + slack
                                                        : std::max(0.1F, agent.gait.waypointRadius / 2));
    // Not all can touch one corner, so each turns once it can. One that minds its ground keeps to the line.
    const float turnsWithin = agent.params.costs.empty() ? 4 : agent.gait.waypointRadius;
    if (reached || (distance < turnsWithin && seesPastCorner(agent, position))) {
        passCorner(agent, position);
        agent.strayed = true;
        return;
    }
    // Walls are felt through `slide`, so in a crowd the way ahead needs looking at only now and then.
    if (crowded && (sim_.clock.steps + agent.slot) % 8 != 0) {
        agent.strayed = true;
        return;
    }
    agent.strayed = !nav_->canWalkStraight(position, agent.corners.back(), agent.params.radius);
    if (agent.strayed && sim_.now() >= agent.routedAt + Duration::seconds(0.3)) pathRequests.request(agent);
}

void MotionSystem::watchForStuck(NavAgent& agent, Vec3 position, bool goalTaken) {
    Standing& standing = agent.standing;
    const float left = agent.lengthLeft(position);
    if (left < agent.leastLeft - 0.2F || agent.corners.empty()) {
        if (!agent.corners.empty()) agent.leastLeft = left;
        standing.hopeAt = sim_.now();
        agent.advancedAt = sim_.now();
    }
    if (goalTaken && sim_.now() >= agent.advancedAt + Duration::seconds(1)) {
        arrive(agent, position); // It is as near as it can get.
    } else if (sim_.now() >= standing.hopeAt + patience + patience && agent.moveOwner != goingBack) {
        agent.progress = Progress::stuck;
        agent.routedAt = sim_.now();
        agent.corners.clear();
        if (!std::exchange(agent.reportedStuck, true))
            sim_.report(EventType::stuck, agent.slot, {.position = position});
    } else if (sim_.now() >= standing.hopeAt + patience && sim_.now() - sim_.clock.dt < standing.hopeAt + patience) {
        standing.claim = standing.own = freshClaim(agent); // Perhaps the other cannot yield.
    }
}

Claim MotionSystem::freshClaim(const NavAgent& agent) const {
    if (agent.moveOwner == goingBack) return {};
    if (agent.params.fixed()) return {INT32_MAX, 0};
    // The count of steps wraps after two years at 30 Hz, which costs those who are then under way their precedence.
    const std::uint64_t steps = sim_.clock.steps;
    return {INT32_MAX - 1 - static_cast<std::int32_t>(steps % (INT32_MAX - 1)),
            static_cast<std::int32_t>(hashCombine(sim_.entities.id(agent.slot).id, steps) >> 44U)};
}

void MotionSystem::arrive(NavAgent& agent, Vec3 position) {
    agent.progress = Progress::arrived;
    agent.routedGoal = agent.goal;
    agent.corners.clear();
    agent.reportedStuck = false;
    if (agent.gait.reportsArrival) sim_.report(EventType::arrived, agent.slot, {.position = position});
}

} // namespace wits::motion
