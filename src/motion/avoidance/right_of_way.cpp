// Turns each contact between two agents into a velocity constraint, and decides which of them yields. See
// avoidance.hpp for the rules.
#include "core/random.hpp"
#include "motion/avoidance/solver.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {
namespace {

/// How far agents may overlap, in metres. This lets an agent with the right of way press into another and push it.
constexpr float maxOverlap = 0.055F;
/// The gap that an agent leaves for one that it yields to, in metres.
constexpr float pushClearance = 0.125F;
/// Within this gap, in metres, an agent waits right behind its neighbour.
constexpr float waitingGap = 0.1F;
/// The gap that an agent keeps to the one that it follows, in metres.
constexpr float followingGap = 0.008F;
/// A push passes through at most this many agents, and through fewer if one of their own queue is backing out.
constexpr int maxPushDepth = 10;
constexpr int maxBackOutDepth = 7;

/// Returns a direction that depends on the agent's id, to separate two agents that stand on the same point.
Vec2 separationDirection(const CrowdMember& member) {
    return Vec2::of(forward(2 * pi * hashToUnit(hashCombine(static_cast<std::uint32_t>(member.flags) >> flagBits, 0))));
}

Mask haveSameGoal(const CrowdMember8& a, const CrowdMember8& b) {
    const Float8 above = a.goalHeight - b.goalHeight;
    const Float8 radii = a.radius + b.radius;
    return a.is(AgentFlag::hasGoal) & b.is(AgentFlag::hasGoal) &
           (lengthSquared(a.goal - b.goal) + above * above < radii * radii);
}

/// Returns whether the directions from two agents to their goals differ by less than about 50 degrees.
Mask goalsLieTheSameWay(const CrowdMember8& a, const CrowdMember8& b) {
    const Vec2x8 first = a.goal - a.position;
    const Vec2x8 second = b.goal - b.position;
    const Float8 product = dot(first, second);
    return product * absOf(product) > 0.45F * lengthSquared(first) * lengthSquared(second);
}

/// Returns whether an agent that nobody pushes still makes a fifth of its speed toward its next corner.
Mask advances(const CrowdMember8& member) {
    return (member.pushDepth == 0) &
           (dot(member.lastDisplacement, member.outgoingPush) > member.maxDisplacement * 0.2F);
}

/// Returns the push that `other` passes on. Backing out concerns only its own queue, so for anyone else the push is
/// new.
PushPriority pushFrom(const CrowdMember8& other, const CrowdMember8& receiver) {
    const Mask isNew =
        (other.pushPriority.tieBreak == other.priority.tieBreak + 1) & ~(receiver.priority == other.priority);
    return {select(isNew, other.priority, other.pushPriority), select(isNew, Int8(1), other.pushDepth)};
}

} // namespace

struct AvoidanceSolver::Contact : HalfPlane {
    const CrowdMember8& other;
    Mask present;
    /// The distance between the two agents' edges, in metres. It is negative for an overlap.
    Float8 gap;
    /// The cosine of the angle between their directions of travel.
    Float8 alignment;
    Mask otherIsStatic;
};

/// Returns the contact with its hard limit and its default soft limit, which the rules below may replace.
AvoidanceSolver::Contact AvoidanceSolver::contactWith(const CrowdMember8& other, const Neighbour8& touching,
                                                      Float8 distance) const {
    const Vec2x8 toOther = other.position - self_.position;
    const Float8 gap = distance - (self_.radius + other.radius);
    Vec2x8 normal = toOther * (1.F / maxOf(distance, 1e-4F));
    forEachLaneIn(bitsOf(touching.present & (distance < 1e-4F)), [&](std::size_t lane) {
        setLane(normal, lane,
                normalized(separationDirection(*touching.members[lane]) - separationDirection(*batch_[lane])));
    });
    const Mask otherIsStatic = other.is(AgentFlag::fixed) & ~other.is(AgentFlag::walking);
    // The two agents' shares add up to 1, and the one that presses toward the other gets more.
    const Float8 pressure = maxOf(dot(self_.outgoingPush, normal), 0.F) + minOf(dot(other.outgoingPush, normal), 0.F);
    const Float8 share = select(otherIsStatic, Float8(1.F), 0.5F + 0.15F * pressure);
    const Float8 hardLimit = maxOf(gap + maxOverlap, 0.F) * share;
    // By default the agent comes no closer than touching, and undoes its half of any overlap.
    const Float8 otherRetreat = maxOf(dot(other.lastDisplacement, normal), 0.F);
    const Float8 softLimit =
        select((gap < 0.F) & ~otherIsStatic, minOf(gap + 0.02F, 0.F) * 0.5F, gap + otherRetreat * 0.2F);
    return {{normal, hardLimit, softLimit},        other,        touching.present, gap,
            dot(self_.direction, other.direction), otherIsStatic};
}

/// Adopts the higher priority of a neighbour that goes the same way, which spreads a priority along a queue. The goals
/// are compared too, or the priority would cross to the opposing queue through agents that walk along a wall.
void AvoidanceSolver::inheritPriority(const Contact& contact) {
    const CrowdMember8& other = contact.other;
    const Mask joins = contact.present & ~other.is(AgentFlag::fixed) & (other.priority > priority_) &
                       self_.is(AgentFlag::progressing) & (contact.alignment > 0.5F) &
                       (dot(self_.direction, other.queueDirection) > sameQueueCosine) &
                       goalsLieTheSameWay(self_, other);
    priority_ = select(joins, other.priority, priority_);
    queueDirection_ = select(joins, other.queueDirection, queueDirection_);
    queueContacts_ = queueContacts_ + (contact.present & (other.priority == priority_) & (priority_.seniority > 0) & 1);
}

/// A priority can still reach two queues that oppose each other, and neither would ever yield. Where they meet head-on,
/// one agent raises its priority, which then spreads along its own queue.
void AvoidanceSolver::splitQueue(const Contact& contact, Mask inSameQueue) {
    const CrowdMember8& other = contact.other;
    const Mask headOn =
        inSameQueue & (contact.alignment < -0.5F) & self_.is(AgentFlag::held) & other.is(AgentFlag::held);
    if (!any(headOn)) return;
    const Mask leads = headOn & (priority_ == other.priority) & (self_.ownPriority > other.ownPriority) &
                       (dot(self_.goal - self_.position, other.goal - other.position) < 0.F);
    priority_.tieBreak = priority_.tieBreak + (leads & 2); // An increase of 1 marks backing out.
    queueDirection_ = select(leads, self_.direction, queueDirection_);
}

/// Sets the soft limit between two agents that go the same way: the leader ignores the follower, which keeps pace with
/// it. Returns the lanes whose agent is the follower.
Mask AvoidanceSolver::resolveQueue(Contact& contact, Mask queued) const {
    const CrowdMember8& other = contact.other;
    // Of two that are side by side, the faster one leads, so that a moving lane is not interrupted.
    const Float8 slower =
        (dot(other.lastDisplacement, other.direction) - dot(self_.lastDisplacement, self_.direction)) /
        maxOf(self_.maxDisplacement + other.maxDisplacement, 1e-6F);
    const Float8 behind = dot(contact.normal, self_.direction + other.direction) + 1.2F * slower;
    const Mask leads = (behind < 0.F) | ((behind == 0.F) & (self_.flags < other.flags));
    const Float8 following = 0.9F * (contact.gap - followingGap + dot(other.lastDisplacement, contact.normal));
    contact.softLimit = select(queued, select(leads, contact.hardLimit, following), contact.softLimit);
    return queued & ~leads;
}

/// Compares the priorities of two agents that do not go the same way, and lifts the winner's soft limit. Members of one
/// queue share a priority, so they compare their own instead. Returns the lanes whose agent must yield.
Mask AvoidanceSolver::resolveConflict(Contact& contact, Mask rivals, Mask inSameQueue) const {
    const CrowdMember8& other = contact.other;
    const PushPriority mine{select(inSameQueue, self_.ownPriority, self_.pushPriority), self_.pushDepth};
    const PushPriority theirs{select(inSameQueue, other.ownPriority, other.pushPriority), other.pushDepth};
    contact.softLimit =
        select(rivals & mine.beats(theirs) & ~other.is(AgentFlag::fixed), contact.hardLimit, contact.softLimit);
    const Mask backsOut = other.pushPriority.tieBreak == self_.priority.tieBreak + 1;
    // A push reaches those in front. One that is jammed also pushes those that wedge it in from the side.
    const Float8 minCosine = select(other.is(AgentFlag::jammed) & (contact.gap < 0.F), Float8(-0.3F), 0.28F);
    const Mask feelsPush = (-dot(other.outgoingPush, contact.normal) >= minCosine) & (contact.gap <= 0.2F) &
                           (other.pushDepth < select(backsOut, Int8(maxBackOutDepth), maxPushDepth));
    // Two agents that both still advance are passing each other, and neither needs to yield.
    const Mask passing = advances(self_) & advances(other);
    return rivals & theirs.beats(mine) & ~self_.is(AgentFlag::fixed) & feelsPush & ~passing;
}

/// Makes the agents in `yields` keep clear of the neighbour, and records the strongest push that each has received.
void AvoidanceSolver::yieldTo(Contact& contact, Mask yields, const PushPriority& push, Vec2x8 outgoingPush) {
    const Float8 headOn = -dot(outgoingPush, contact.normal);
    contact.softLimit = select(yields, contact.gap - pushClearance * headOn, contact.softLimit);

    const PushPriority passedOn{push.priority, push.pushDepth + 1};
    const Mask strongest = yields & (~pushed_ | passedOn.beats(push_));
    // An agent that is pushed directly moves to the side as well as backward, to clear the pusher's path.
    const Float8 directPush = select(push.pushDepth > 0, Float8(0.F), 0.5F * headOn);
    const Float8 side = select(dot(outgoingPush.right(), contact.normal) < -0.02F, directPush, -directPush);
    push_ = {select(strongest, passedOn.priority, push_.priority),
             select(strongest, passedOn.pushDepth, push_.pushDepth)};
    pushDirection_ = select(strongest, outgoingPush.right() * (0.6F * side) - contact.normal, pushDirection_);
    urgency_ = select(strongest, directPush, urgency_);
    pushed_ = pushed_ | yields;
}

/// Applies all the rules to one neighbour in each lane, and adds the resulting constraint.
void AvoidanceSolver::resolveContact(std::size_t rank, const CrowdMember8& other, const Neighbour8& touching,
                                     Float8 distance) {
    Contact contact = contactWith(other, touching, distance);
    // A neighbour's progress counts as the agent's own, so that an agent in a moving queue is not reported as stuck.
    progressAge_ = select(contact.present & (other.progressAge < progressAge_), other.progressAge, progressAge_);
    inheritPriority(contact);

    // Agents that gather at one goal do not push each other away from it.
    const Mask gathering =
        contact.present & (self_.is(AgentFlag::arrived) | other.is(AgentFlag::arrived)) & haveSameGoal(self_, other);
    goalTaken_ = goalTaken_ | (gathering & other.is(AgentFlag::arrived) & (contact.gap < waitingGap));
    const Mask contested = contact.present & ~gathering & ~contact.otherIsStatic;
    const Mask neitherPushed = (self_.pushDepth | other.pushDepth) == 0;
    const Mask inSameQueue = neitherPushed & (self_.pushPriority == other.pushPriority);
    const Mask queued = contested & neitherPushed & self_.is(AgentFlag::walking) & other.is(AgentFlag::walking) &
                        (contact.alignment > select(inSameQueue, Float8(-0.5F), 0.1F));
    // Jammed agents that press into each other are deadlocked, like an arch across a doorway. That happens to a
    // follower, and to a pusher that pins its neighbour against a wall.
    splitQueue(contact, contested & inSameQueue);
    const Mask follows = resolveQueue(contact, queued);
    const Mask pins = contested & (self_.pushDepth == 0) & (other.pushDepth > 0) &
                      (self_.pushPriority == other.pushPriority) & ~advances(self_);
    const Mask deadlocked = (follows | pins) & (contact.gap < -0.3F * maxOverlap) & other.is(AgentFlag::jammed) &
                            ~self_.is(AgentFlag::fixed);
    unjammed_ = unjammed_ | (follows & ~deadlocked & (contact.gap < waitingGap));
    const Mask beaten = resolveConflict(contact, contested & ~queued, inSameQueue);

    // To back out of a deadlock, an agent pushes itself with a priority that outranks the rest of its queue.
    Priority8 aboveQueue = select(self_.priority > other.priority, self_.priority, other.priority);
    aboveQueue.tieBreak = aboveQueue.tieBreak + 1;
    // An agent also backs out of a deep overlap, as when many are spawned on one point.
    const Mask penetrating = contact.present & (contact.gap < -maxOverlap - 0.015F) & ~self_.is(AgentFlag::fixed) &
                             ~other.is(AgentFlag::fixed);
    const Mask backsOut = deadlocked | penetrating;
    const Priority8 backOutPriority =
        select(penetrating, Priority8{depenetrationPriority.seniority, depenetrationPriority.tieBreak}, aboveQueue);
    const PushPriority push = pushFrom(other, self_);
    yieldTo(contact, backsOut | beaten, {select(backsOut, backOutPriority, push.priority), ~backsOut & push.pushDepth},
            select(backsOut, -contact.normal, other.outgoingPush));
    // A lane with no neighbour gets an all-zero constraint, which every displacement satisfies.
    const auto ifTouching = [&](Float8 value) { return select(contact.present, value, 0.F); };
    constraints_.set(rank, {{ifTouching(contact.normal.x), ifTouching(contact.normal.z)},
                            ifTouching(contact.hardLimit),
                            ifTouching(contact.softLimit)});
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
