// Chooses the displacement that is nearest to the one that an agent desires, among those that its neighbours and the
// walls allow.
#include "motion/avoidance/solver.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {
namespace {

/// Agents with a smaller gap than this always count as touching, in metres. `solve` widens it for fast agents.
constexpr float touchingGap = 0.25F;

/// Improves `best` for two agents that are pushed against a wall, which may be the same one. Each tries the push's
/// direction and both perpendiculars, and takes the one with the lowest violation, if that is below its
/// `violationToBeat`. The violation is the total distance by which a displacement exceeds the soft limits.
void findEscapes(const MoveConstraints& all, LanePair pair, const Vec2x8& pushes, const Float8& violationToBeat,
                 Vec2x8& best) {
    const MoveConstraints constraints(all, pair);
    const Vec2x8 push = spread(pushes, pair);
    const Int8 choice = laneIndices() & 3;
    const Vec2x8 candidates =
        constraints.constrain((choice < 3) & (laneIndices() < (pair[0] == pair[1] ? 4 : 8)),
                              select(choice == 0, push, select(choice == 1, push.right(), -push.right())));
    const Float8 violation = constraints.violationOf(candidates);
    for (std::size_t half = 0; half < (pair[0] == pair[1] ? 1U : 2U); ++half) {
        float lowest = laneOf(violationToBeat, pair[half]);
        for (std::size_t lane = 4 * half; lane < 4 * half + 3; ++lane) {
            if (laneOf(violation, lane) >= lowest - 1e-4F) continue;
            setLane(best, pair[half], laneOf(candidates, lane));
            lowest = laneOf(violation, lane);
        }
    }
}

} // namespace

AvoidanceResult AvoidanceSolver::solve() {
    considerNeighbours();
    if (any(obstructed_)) chooseDisplacement();

    AvoidanceResult result; // NOLINT(*-member-init): every member is written below.
    dampChatter(result.history);
    countSetbacks(result.history);
    result.obstructed = bitsOf(obstructed_);
    result.goalTaken = bitsOf(goalTaken_);
    result.unjammed = bitsOf(unjammed_);
    result.pushed = bitsOf(pushed_);
    store(result.displacement, displacement_);
    store(result.priority, priority_);
    store(result.queueDirection, queueDirection_);
    store(result.progressAge, progressAge_);
    store(result.push, push_.priority);
    store(result.pushDepth, push_.pushDepth);
    store(result.pushDirection, pushDirection_);
    return result;
}

void AvoidanceSolver::considerNeighbours() {
    const Mask stationary = self_.desiredDisplacement.isZero();
    // Skip the padding lanes, and agents that neither want to move nor can be pushed.
    const Mask active =
        (laneIndices() < static_cast<std::int32_t>(query_.batch.count)) & ~(self_.is(AgentFlag::fixed) & stationary);
    if (!any(active)) return;
    // An agent that stands, or is being pushed, needs only the neighbours that may touch it.
    const Float8 touchingReach = minOf(maxOf(self_.maxDisplacement * 2, touchingGap), lookAheadMetres);
    const Float8 reach =
        select(stationary, Float8(touchingGap), select(self_.pushDepth > 0, touchingReach, lookAheadMetres));
    constexpr float noReach = -INFINITY; // No gap is smaller, so an inactive lane finds no neighbours.
    Neighbours neighbours;               // NOLINT(*-member-init): it is filled before it is read.
    findNeighbours(query_.crowd, batch_, self_, select(active, reach, noReach), neighbours);

    for (std::size_t index = 0; index < neighbours.count; ++index) {
        const Neighbour8& others = neighbours.nearest[index];
        const CrowdMember8 other = packLanes(others.members);
        const Float8 distance = length(other.position - self_.position);
        const Float8 gap = distance - (self_.radius + other.radius);
        predictCollision(other, others.present, gap);
        // Two agents also count as touching if they could close the gap within this step.
        const Mask touching =
            others.present & (gap < maxOf(maxOf(self_.maxDisplacement, other.maxDisplacement) * 2, touchingGap));
        if (any(touching)) resolveContact(index, other, {others.members, touching}, distance);
        obstructed_ = obstructed_ | touching;
    }
    obstructed_ = obstructed_ | (collision_.steps < INFINITY);
}

void AvoidanceSolver::chooseDisplacement() {
    const Mask willCollide = collision_.steps < INFINITY;
    pushDirection_ = normalized(pushDirection_);
    const Vec2x8 preferred =
        any(willCollide) ? select(willCollide, sidestep(), self_.desiredDisplacement) : self_.desiredDisplacement;
    displacement_ =
        bestDisplacement(select(pushed_, pushDirection_ * (self_.maxDisplacement * urgency_), withMomentum(preferred)));
    // An agent that has no errand, or is already going backward, gives way slowly. Others then walk around it, and do
    // not carry it along.
    const Mask lingers = pushed_ & ~leavesOverlap() &
                         ((self_.ownPriority.seniority < minErrandSeniority) |
                          (dot(self_.lastDisplacement, self_.direction) < -0.4F * self_.maxDisplacement));
    displacement_ = select(lingers, clampLength(displacement_, self_.maxDisplacement * 0.7F), displacement_);
    // The agent counts as moving above a twentieth of its full speed. Both sides are squared.
    constexpr float movingFractionSquared = 0.0025F;
    unjammed_ = unjammed_ |
                (lengthSquared(displacement_) > movingFractionSquared * self_.maxDisplacement * self_.maxDisplacement);
}

/// Records `other` as the predicted collision in the lanes where the agent would hit it sooner than any other so far.
void AvoidanceSolver::predictCollision(const CrowdMember8& other, Mask present, Float8 gap) {
    constexpr float predictionSeconds = 0.8F;
    const float predictionSteps = predictionSeconds / query_.seconds;
    const Vec2x8 toOther = other.position - self_.position;
    const Float8 radii = self_.radius + other.radius;
    // Players count as stationary, because an NPC that anticipated a player's motion would react to a player
    // that it may not have perceived.
    const Vec2x8 closing =
        self_.desiredDisplacement - select(other.is(AgentFlag::player), Vec2x8{}, other.lastDisplacement);
    const Float8 approach = dot(toOther, closing);
    const Float8 steps = approach / maxOf(lengthSquared(closing), 1e-20F);
    const Mask inFront = minOf(approach, dot(toOther, self_.desiredDisplacement)) > 0.F;
    // The left side is the squared distance at the closest approach.
    const Mask collides = lengthSquared(toOther) - approach * steps < radii * radii;
    // An agent that is close behind one that goes the same way follows it, and does not sidestep.
    const Mask following = (dot(self_.direction, other.direction) > 0.5F) & (gap < 0.6F);
    const Mask soon = (gap <= self_.distanceToCorner) & ((steps - predictionSteps) * self_.maxDisplacement <= radii);
    const Mask soonest = present & inFront & collides & ~following & soon & (steps < collision_.steps);
    collision_ = {select(soonest, steps, collision_.steps), select(soonest, toOther, collision_.toOther),
                  select(soonest, closing, collision_.closing), select(soonest, radii, collision_.radii),
                  select(soonest, other.is(AgentFlag::walking) & ~other.is(AgentFlag::player), collision_.reciprocal)};
}

/// Returns the desired displacement, turned so that the relative motion is tangent to the predicted obstacle. The agent
/// passes on the side that it already tends to, and on the right if it approaches head-on.
Vec2x8 AvoidanceSolver::sidestep() const {
    const Vec2x8 closing = collision_.closing;
    const Float8 inverseDistance = 1.F / maxOf(length(collision_.toOther), 1e-3F);
    const Vec2x8 toward = collision_.toOther * inverseDistance;
    const Mask keepsRight = dot(toward.right(), closing) > -0.2F * length(closing);
    const Float8 sine = minOf((collision_.radii + 0.02F) * inverseDistance, 0.95F);
    const Vec2x8 tangent = toward * squareRoot(1.F - sine * sine) + toward.right() * select(keepsRight, sine, -sine);
    const Float8 responsibility = select(collision_.reciprocal, Float8(0.8F), 1.F);
    return normalized(self_.desiredDisplacement + (tangent * dot(closing, tangent) - closing) * responsibility) *
           length(self_.desiredDisplacement);
}

/// Blends the last displacement into a step at full speed, which smooths the agent's course through a crowd. The result
/// may be longer than a step, so that an agent that slides along another keeps its speed.
Vec2x8 AvoidanceSolver::withMomentum(Vec2x8 preferred) const {
    const Mask atFullSpeed = lengthSquared(preferred) > 0.9F * self_.maxDisplacement * self_.maxDisplacement;
    // A crowd that aims straight at a corner piles up against it, so agents swing a little wide.
    const Vec2x8 outward = self_.desiredDisplacement - self_.direction * self_.maxDisplacement;
    const Float8 speed = minOf(length(self_.lastDisplacement) / maxOf(self_.maxDisplacement, 1e-6F), 1.F);
    const Vec2x8 blended = normalized(preferred + self_.lastDisplacement * 1.2F + outward * 0.35F);
    return select(atFullSpeed, blended * (self_.maxDisplacement * (0.9F + 0.6F * speed)), preferred);
}

/// Constrains the preferred displacement, and handles agents that are squeezed or cornered.
Vec2x8 AvoidanceSolver::bestDisplacement(Vec2x8 preferred) const {
    constexpr float significantViolation = 0.02F;
    Vec2x8 best = constraints_.constrain(obstructed_, preferred);
    const Float8 violation = constraints_.violationOf(best);
    // An idle agent that is squeezed from several sides stays still unless moving helps. Otherwise it would oscillate.
    best = select(preferred.isZero() & ~pushed_ & (violation > constraints_.violationOf({}) - 1e-4F), Vec2x8{}, best);
    // A pushed agent is cornered if it is left with under a quarter of its full speed. For an idle one it is a half, or
    // it would creep along the wall of a corridor in front of its pusher. Both sides are squared.
    const Float8 slowdown = select(self_.is(AgentFlag::walking), Float8(4.F * 4), 2.F * 2);
    const Mask cornered = pushed_ & (lengthSquared(best) * slowdown < self_.maxDisplacement * self_.maxDisplacement) &
                          (violation > significantViolation);
    // One that has found no escape on its last step is unlikely to find one now, and so tries less often.
    const Mask retries = self_.is(AgentFlag::due) | (lengthSquared(self_.lastDisplacement) >
                                                     0.01F * self_.maxDisplacement * self_.maxDisplacement);
    for (unsigned left = bitsOf(cornered & retries); left != 0;) {
        const LanePair pair{static_cast<std::size_t>(std::countr_zero(left)),
                            static_cast<std::size_t>(std::bit_width(left)) - 1};
        left &= ~((1U << pair[0]) | (1U << pair[1]));
        findEscapes(constraints_, pair, pushDirection_ * self_.maxDisplacement, violation, best);
    }
    return best;
}

WITS_FLATTEN AvoidanceResult avoid(const AvoidanceQuery& query) {
    return AvoidanceSolver(query).solve();
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
