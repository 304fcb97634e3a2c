// Chooses the step that is nearest to an agent's desired step, among those that its neighbours and the walls allow.
#include "motion/avoidance_solver.hpp"

namespace wits::motion {
namespace {

/// Agents with a smaller gap than this count as touching, in metres.
constexpr float touchingGap = 0.25F;

/// Finds a step for an agent that is pushed against a wall. It tries the push's direction and both perpendiculars, one
/// in each lane, and returns the step with the lowest violation, if that is below `minViolation`.
std::optional<Vec2> findEscapeStep(const MoveConstraints& constraints, Vec2 push, float minViolation) {
    const Vec2x4 steps = constraints.constrain(~onlyLane(3), packLanes(push, push.right(), -push.right(), {}));
    const Float4 violation = constraints.violationOf(steps);
    std::optional<Vec2> best;
    for (std::size_t lane = 0; lane < 3; ++lane) {
        if (laneOf(violation, lane) >= minViolation - 1e-4F) continue;
        best = laneOf(steps, lane);
        minViolation = laneOf(violation, lane);
    }
    return best;
}

} // namespace

WITS_FOR_EACH_PROCESSOR void AvoidanceSolver::solve(const CrowdGrid& crowd, std::size_t count) {
    const Mask stationary = self_.desiredStep.isZero();
    // Skip the padding lanes, and agents that neither want to move nor can be pushed.
    const Mask active =
        (Int4({0, 1, 2, 3}) < static_cast<std::int32_t>(count)) & ~(self_.is(AgentFlag::fixed) & stationary);
    if (!any(active)) return;
    Neighbours neighbours; // NOLINT(*-member-init): it is filled before it is read.
    findNeighbours(crowd, batch_, self_, select(active, select(stationary, Float4(touchingGap), lookAhead), -INFINITY),
                   neighbours);

    for (std::size_t index = 0; index < neighbours.count; ++index) {
        const Neighbour4& others = neighbours.nearest[index];
        const CrowdMember4 other = packLanes(others.members);
        const Float4 distance = length(other.position - self_.position);
        const Float4 gap = distance - (self_.radius + other.radius);
        predictCollision(other, others.present, gap, crowd.foresight);
        const Mask touching = others.present & (gap < maxOf(maxOf(self_.maxStep, other.maxStep) * 2, touchingGap));
        if (any(touching)) resolveContact(other, {others.members, touching}, distance);
        obstructed_ = obstructed_ | touching;
    }
    const Mask willCollide = collision_.steps < INFINITY;
    obstructed_ = obstructed_ | willCollide;
    if (!any(obstructed_)) return;

    pushDirection_ = normalized(pushDirection_);
    const Vec2x4 preferred = any(willCollide) ? select(willCollide, sidestep(), self_.desiredStep) : self_.desiredStep;
    step_ = bestStep(select(pushed_, pushDirection_ * (self_.maxStep * urgency_), preferred));
    free_ = free_ | (lengthSquared(step_) > 0.01F * self_.maxStep * self_.maxStep);
}

/// Records `other` as the predicted collision in the lanes where the agent would hit it sooner than any other so far.
[[gnu::always_inline]] inline void AvoidanceSolver::predictCollision(const CrowdMember4& other, Mask present,
                                                                     Float4 gap, float foresight) {
    const Vec2x4 apart = other.position - self_.position;
    const Float4 radii = self_.radius + other.radius;
    // Players count as stationary, so that an unseen player affects an NPC only as an obstacle.
    const Vec2x4 closing = self_.desiredStep - select(other.is(AgentFlag::player), Vec2x4{}, other.lastStep);
    const Float4 approach = dot(apart, closing);
    const Float4 steps = approach / maxOf(lengthSquared(closing), 1e-20F);
    const Mask inFront = minOf(approach, dot(apart, self_.desiredStep)) > 0.F;
    // The left side is the squared distance at the closest approach.
    const Mask collides = lengthSquared(apart) - approach * steps < radii * radii;
    const Mask queued = (dot(self_.direction, other.direction) > 0.5F) & (gap < touchingGap);
    const Mask soon = (gap <= self_.distanceToCorner) & ((steps - foresight) * self_.maxStep <= radii);
    const Mask first = present & inFront & collides & ~queued & soon & (steps < collision_.steps);
    collision_ = {select(first, steps, collision_.steps), select(first, apart, collision_.apart),
                  select(first, closing, collision_.closing), select(first, radii, collision_.radii),
                  select(first, other.is(AgentFlag::walking) & ~other.is(AgentFlag::player), collision_.reciprocal)};
}

/// Returns the desired step, turned so that the relative motion is tangent to the predicted obstacle. The agent passes
/// on the side that it already tends to, and on the right if it approaches head-on.
Vec2x4 AvoidanceSolver::sidestep() const {
    const Vec2x4 closing = collision_.closing;
    const Float4 inverseDistance = 1.F / maxOf(length(collision_.apart), 1e-3F);
    const Vec2x4 toward = collision_.apart * inverseDistance;
    const Mask keepsRight = dot(toward.right(), closing) > -0.05F * length(closing);
    const Float4 sine = minOf((collision_.radii + 0.05F) * inverseDistance, 0.95F);
    const Vec2x4 tangent = toward * squareRoot(1.F - sine * sine) + toward.right() * select(keepsRight, sine, -sine);
    const Float4 responsibility = select(collision_.reciprocal, Float4(0.5F), 1.F);
    return normalized(self_.desiredStep + (tangent * dot(closing, tangent) - closing) * responsibility) *
           length(self_.desiredStep);
}

/// Constrains the preferred step, and handles agents that are squeezed or cornered.
Vec2x4 AvoidanceSolver::bestStep(Vec2x4 preferred) const {
    constexpr float significantViolation = 0.03F;
    Vec2x4 best = constraints_.constrain(obstructed_, preferred);
    const Float4 violation = constraints_.violationOf(best);
    // An idle agent that is squeezed from several sides stays still unless moving helps. Otherwise it would oscillate.
    best = select(preferred.isZero() & ~pushed_ & (violation > constraints_.violationOf({}) - 1e-4F), Vec2x4{}, best);
    const Mask cornered =
        pushed_ & (lengthSquared(best) * 16 < self_.maxStep * self_.maxStep) & (violation > significantViolation);
    forEachLane(cornered, [&](std::size_t lane) {
        const Vec2 push = laneOf(pushDirection_, lane) * batch_[lane]->maxStep;
        if (const auto step = findEscapeStep(constraints_.broadcastLane(lane), push, laneOf(violation, lane)))
            setLane(best, lane, *step);
    });
    return best;
}

} // namespace wits::motion
