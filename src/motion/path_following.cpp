// Path following: passing corners, crossing off-mesh links, arriving, and detecting that an agent is stuck.
#include "motion/motion_system.hpp"

namespace wits::motion {
namespace {

/// After this long without progress, an agent looks for the body that blocks it.
constexpr Duration stallDelay = Duration::seconds(1);
/// An agent that is off its path looks for a line past its next corner within this many metres of it.
constexpr float maxTurnDistance = 4;

} // namespace

/// Moves up to `maxDisplacement` metres along the path, and returns the new position. Every leg of a path is clear, so
/// this keeps the agent out of walls however long the step is.
Vec3 MotionSystem::followExactly(NavAgent& agent, Vec3 start, float maxDisplacement) {
    Vec3 position = start;
    while (!agent.corners.empty() && !agent.onLink) {
        const Vec3 corner = agent.corners.back();
        const float distance = groundDistance(position, corner);
        const bool waits = agent.waitsForLink();
        const float toGo =
            std::max(0.F, distance - (waits ? agent.waitDistance() : (agent.onLastLeg() ? agent.stopDistance() : 0)));
        const float travel = std::min(maxDisplacement, toGo);
        if (travel > 0) position = travel == distance ? corner : lerp(position, corner, travel / distance);
        maxDisplacement -= travel;
        if (waits ||
            (travel < toGo && !(distance - travel < agent.gait.waypointRadius && canSkipCorner(agent, position))))
            break;
        passCorner(agent, position);
    }
    if (agent.followsPath() && agent.corners.size() <= (agent.pathComplete ? 0U : 1U)) pathRequests.request(agent);
    // After a long step, the path's height identifies the storey. After a short one, the previous height does.
    const float height = lengthSquared(flat(position - start)) > 1 ? position.y : start.y;
    return position != start ? nav_.projectToGround({position.x, height, position.z}, agent.params) : start;
}

bool MotionSystem::canSkipCorner(const NavAgent& agent, Vec3 position) const {
    const std::size_t count = agent.corners.size();
    return count > 1 && !agent.isLinkEnd(count - 2) &&
           nav_.canWalkStraight(position, agent.corners[count - 2], agent.params);
}

/// Drops the next corner. The agent then arrives if that was the last one, or enters a link if one starts there.
void MotionSystem::passCorner(NavAgent& agent, Vec3 position) {
    if (agent.waitsForLink()) return;
    const bool last = agent.onLastLeg();
    agent.linkWait = 0;
    agent.corners.resize(agent.corners.size() - 1);
    const auto isNearMovedGoal = [&] {
        const float distance = groundDistance(position, agent.goal);
        return distance <= agent.gait.arriveRadius + 1e-3F &&
               (distance <= agent.params.radius || nav_.canWalkStraight(position, agent.goal, agent.params));
    };
    if (last && (!agent.goalHasMoved() || isNearMovedGoal())) {
        arrive(agent, position);
    } else if (!agent.corners.empty() && agent.isLinkEnd(agent.corners.size() - 1)) {
        agent.onLink = true;
        agent.displaced = false;
        agent.anchor = agent.corners.back();
    }
}

/// Returns the position after one step along the off-mesh link that the agent is on.
Vec3 MotionSystem::crossLink(NavAgent& agent, Vec3 start, float maxDisplacement, float seconds) {
    const LinkUse* use = linkUses.find(agent.slot);
    if (agent.params.linksByHost || (use != nullptr && use->teleports(agent))) return start;
    if (use != nullptr && use->seconds > 0) maxDisplacement = length(use->end - use->start) * seconds / use->seconds;
    const bool byHost = agent.params.movedBy == Agency::host;
    const Vec3 end = length(agent.anchor - start) <= maxDisplacement
                         ? agent.anchor
                         : start + normalized(agent.anchor - start) * maxDisplacement;
    if (length(agent.anchor - (byHost ? start : end)) > (byHost ? agent.gait.waypointRadius : 0)) return end;
    leaveLink(agent, end);
    return end;
}

void MotionSystem::leaveLink(NavAgent& agent, Vec3 position) {
    agent.onLink = false;
    agent.avoidance.lastProgressAt = sim_.now();
    if (agent.followsPath() && !agent.corners.empty() && agent.corners.back() == agent.anchor)
        passCorner(agent, position);
}

void MotionSystem::finishLink(Slot slot) {
    NavAgent* agent = agents.find(slot);
    if (agent == nullptr || !agent->onLink) return;
    if (agent->params.movedBy == Agency::wits) sim_.entities.pose(slot).position = agent->anchor;
    leaveLink(*agent, agent->anchor);
}

void MotionSystem::setQueuing(NavAgent& agent, bool queuing) {
    AvoidanceState& avoidance = agent.avoidance;
    if (queuing) {
        avoidance.priority = avoidance.ownPriority = {};
        avoidance.lastProgressAt = avoidance.lastFreeAt = agent.advancedAt = sim_.now();
        agent.minRemaining = INFINITY;
    } else if (rankOf(avoidance.ownPriority) == 0) {
        avoidance.priority = avoidance.ownPriority = newPriority(agent);
    }
}

bool MotionSystem::isStalled(const NavAgent& agent) const {
    return sim_.now() >= agent.avoidance.lastProgressAt + stallDelay;
}

/// An agent in a crowd tracks its path more often the nearer it is to a corner, and on every step once it has stalled.
bool MotionSystem::isTrackingDue(const NavAgent& agent, const CrowdMember& member) const {
    const float toCorner = select(member.is(AgentFlag::walking), member.distanceToCorner, INFINITY);
    const bool mayReach = toCorner < member.maxDisplacement + maxOf(0.1F, agent.gait.waypointRadius / 2);
    const bool mayTurn = allOf(toCorner < maxTurnDistance, member.is(AgentFlag::due));
    return allOf(agent.followsPath(), anyOf(mayReach, mayTurn, isStalled(agent), isDue(agent, 4)));
}

void MotionSystem::trackPath(NavAgent& agent, Vec3 position, bool crowded, bool goalTaken) {
    if (!agent.followsPath()) return;
    const bool byHost = agent.params.movedBy == Agency::host;
    if (byHost) position = sim_.entities.position(agent.slot);
    correctPath(agent, position, crowded && !byHost);
    if (agent.followsPath()) detectStuck(agent, position, goalTaken);
}

/// Advances or repairs the path of an agent that the crowd or the host has moved off it.
void MotionSystem::correctPath(NavAgent& agent, Vec3 position, bool crowded) {
    if (agent.corners.empty()) {
        pathRequests.request(agent);
        return;
    }
    const float distance = groundDistance(position, agent.corners.back());
    const float slack = agent.params.movedBy == Agency::host ? 0.1F : (agent.params.hasInertia ? 0.02F : 1e-3F);
    const bool reached =
        distance <= (agent.onLastLeg() ? agent.stopDistance() + slack : std::max(0.1F, agent.gait.waypointRadius / 2));
    // A crowd cannot all touch one corner, so each agent turns as soon as it has a clear line. An agent with area costs
    // stays close to its path instead.
    const float turnDistance = agent.params.costs.empty() ? maxTurnDistance : agent.gait.waypointRadius;
    // Nor does it press on to a corner that lies under its own body.
    const bool covers =
        crowded && distance < agent.params.radius && agent.corners.size() > 1 && !agent.approachesLink();
    if (reached || covers || (distance < turnDistance && canSkipCorner(agent, position))) {
        passCorner(agent, position);
        agent.offPath = true;
        return;
    }
    // Avoidance already slides agents along walls, so in a crowd the line ahead is tested less often.
    if (crowded && !isDue(agent, 4)) return;
    agent.offPath = !nav_.canWalkStraight(position, agent.corners.back(), agent.params);
    if (agent.offPath && sim_.now() >= agent.searchedAt + Duration::seconds(0.3)) pathRequests.request(agent);
}

/// Tracks progress along the path. Without it, the agent settles beside a taken goal, gives up its priority, or is
/// stuck.
void MotionSystem::detectStuck(NavAgent& agent, Vec3 position, bool goalTaken) {
    AvoidanceState& avoidance = agent.avoidance;
    const float remaining = agent.remainingLength(position);
    // An agent that has been pushed a long way back makes progress once it has regained this many metres.
    constexpr float maxToRegain = 2;
    if (!agent.corners.empty()) agent.minRemaining = std::max(agent.minRemaining, remaining - maxToRegain);
    const bool advances = anyOf(remaining < agent.minRemaining - 0.2F, agent.corners.empty());
    agent.minRemaining = select(allOf(advances, !agent.corners.empty()), remaining, agent.minRemaining);
    avoidance.lastProgressAt.flicks = select(advances, sim_.now().flicks, avoidance.lastProgressAt.flicks);
    agent.advancedAt.flicks = select(advances, sim_.now().flicks, agent.advancedAt.flicks);
    // An agent that returns to its place gains the right to push once it has been carried far enough from it.
    if (agent.moveOwner == returnToAnchor && rankOf(avoidance.ownPriority) == 0 && !agent.waitsForLink())
        avoidance.priority = avoidance.ownPriority = newPriority(agent);
    // An agent with inertia may have to brake and come about, which takes it away from its goal for a while.
    if (agent.params.hasInertia && sim_.now() < agent.advancedAt + Duration::seconds(15) &&
        length(sim_.entities.pose(agent.slot).velocity) > 0.3F)
        avoidance.lastProgressAt = sim_.now();
    const auto hasJustStalledFor = [&](Duration span) {
        return allOf(sim_.now() >= avoidance.lastProgressAt + span,
                     sim_.now() - sim_.clock.dt < avoidance.lastProgressAt + span);
    };
    if ((goalTaken && sim_.now() >= agent.advancedAt + Duration::seconds(1)) || isBesideOccupiedGoal(agent, position)) {
        arrive(agent, position); // The agent is as near as it can get.
    } else if (hasJustStalledFor(stallDelay)) {
        handleStall(agent, position);
    } else if (sim_.now() >= avoidance.lastProgressAt + stallTimeout + stallTimeout &&
               agent.moveOwner != returnToAnchor) {
        agent.progress = Progress::stuck;
        agent.searchedAt = sim_.now();
        agent.corners.clear();
        if (!std::exchange(agent.reportedStuck, true))
            sim_.report(EventType::stuck, agent.slot, {.position = position});
    } else if (hasJustStalledFor(stallTimeout)) {
        // Take the newest, and so the lowest, priority, in case the other agent cannot yield.
        avoidance.priority = avoidance.ownPriority = newPriority(agent);
    }
}

Priority MotionSystem::newPriority(const NavAgent& agent) const {
    const Vec3 toGoal = agent.steering ? agent.goal : agent.goal - sim_.entities.position(agent.slot);
    // An idle agent that returns to its place pushes others only if it was carried more than this many metres away.
    constexpr float shortReturn = 2;
    if (agent.moveOwner == returnToAnchor) return {lengthSquared(flat(toGoal)) > squared(shortReturn) ? 1 : 0, 0};
    if (agent.params.fixed()) return {INT32_MAX, 0};
    // Among agents that set off together, those that go one way rank alike, so two groups soon settle which goes first.
    const std::int32_t quadrant = (toGoal.x > 0 ? 2 : 0) + (toGoal.z > 0 ? 1 : 0);
    // The step count wraps after two years at 30 Hz. Agents that are moving at that moment lose their seniority.
    const std::uint64_t steps = sim_.clock.steps;
    return {INT32_MAX - 1 - static_cast<std::int32_t>(steps % (INT32_MAX - 1)),
            (quadrant << 18) + static_cast<std::int32_t>(hashCombine(sim_.entities.id(agent.slot).id, steps) >> 46U)};
}

void MotionSystem::arrive(NavAgent& agent, Vec3 position) {
    agent.progress = Progress::arrived;
    agent.searchedGoal = agent.goal;
    agent.corners.clear();
    agent.reportedStuck = false;
    if (agent.gait.reportsArrival) sim_.report(EventType::arrived, agent.slot, {.position = position});
}

} // namespace wits::motion
