// The solver of local avoidance. motion/avoidance.hpp explains its rules.
//
// One solver handles a batch of agents, one in each SIMD lane. A `Mask` holds a condition for each lane, and
// `select(mask, a, b)` takes the place of `if`. Read the code as if it were for one agent and one neighbour.
#pragma once

#include "motion/avoidance/move_constraints.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {

/// The priority of a push, and the number of agents that it has passed through. Between equal priorities, the push that
/// is nearer to its source wins.
struct PushPriority {
    Priority8 priority;
    Int8 pushDepth;

    [[nodiscard]] Mask beats(const PushPriority& other) const {
        return (priority > other.priority) | ((priority == other.priority) & (pushDepth < other.pushDepth));
    }
};

/// Computes the next displacement of each agent of a batch, given its neighbours and the walls.
class AvoidanceSolver {
public:
    explicit AvoidanceSolver(const AvoidanceQuery& query)
        : query_(query), batch_(query.batch.members), self_(packLanes(batch_)), constraints_(query, batch_, self_) {}

    AvoidanceResult solve();

private:
    /// One touching neighbour for each lane, and the constraint that it imposes.
    struct Contact;
    /// The neighbour that each agent would hit first.
    struct PredictedCollision {
        /// The number of steps until the closest approach. It is infinite if no collision is predicted.
        Float8 steps = INFINITY;
        /// The neighbour's position relative to the agent.
        Vec2x8 toOther{};
        /// The agent's displacement relative to the neighbour's.
        Vec2x8 closing{};
        Float8 radii = 0.F;
        /// Whether the neighbour is walking too, and so does part of the avoiding.
        Mask reciprocal = 0;
    };

    // Contacts and right of way: right_of_way.cpp
    void resolveContact(std::size_t rank, const CrowdMember8& other, const Neighbour8& touching, Float8 distance);
    [[nodiscard]] Contact contactWith(const CrowdMember8& other, const Neighbour8& touching, Float8 distance) const;
    void inheritPriority(const Contact& contact);
    void splitQueue(const Contact& contact, Mask inSameQueue);
    Mask resolveQueue(Contact& contact, Mask queued) const;
    Mask resolveConflict(Contact& contact, Mask rivals, Mask inSameQueue) const;
    void yieldTo(Contact& contact, Mask yields, const PushPriority& push, Vec2x8 outgoingPush);

    [[nodiscard]] Mask leavesOverlap() const {
        return push_.priority == Priority8{depenetrationPriority.seniority, depenetrationPriority.tieBreak};
    }

    // Reversals: reversals.cpp
    void dampChatter(ReversalHistory& history);
    void countSetbacks(ReversalHistory& history);

    // Prediction and the choice of a displacement: solver.cpp
    void considerNeighbours();
    void chooseDisplacement();
    void predictCollision(const CrowdMember8& other, Mask present, Float8 gap);
    [[nodiscard]] Vec2x8 sidestep() const;
    [[nodiscard]] Vec2x8 withMomentum(Vec2x8 preferred) const;
    [[nodiscard]] Vec2x8 bestDisplacement(Vec2x8 preferred) const;

    const AvoidanceQuery& query_;
    const AgentBatch& batch_;
    CrowdMember8 self_;
    MoveConstraints constraints_;
    PredictedCollision collision_;
    /// How many of its own queue the agent touches.
    Int8 queueContacts_ = 0;

    // These members are the `AvoidanceResult`.
    Mask obstructed_ = 0;
    Vec2x8 displacement_{};
    Mask goalTaken_ = 0;
    Priority8 priority_ = self_.priority;
    Vec2x8 queueDirection_ = self_.queueDirection;
    Mask unjammed_ = 0;
    Int8 progressAge_ = noProgress;
    Mask pushed_ = 0;
    PushPriority push_{};
    Vec2x8 pushDirection_{};

    /// The fraction of its maximum displacement with which a pushed agent tries to get out of the way.
    Float8 urgency_ = 0.F;
};

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
