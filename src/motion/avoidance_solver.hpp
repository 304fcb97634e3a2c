// Local avoidance: how agents keep apart, and which one yields. Start here to understand the crowd code.
//
// The move phase runs three passes. A displacement is a movement in metres on the XZ plane over one simulation step.
// 1. `CrowdGrid::rebuild` sorts the agents into cells.
// 2. `prepareBatch` takes a snapshot of each agent, a `CrowdMember`, with the displacement that it would make if it
// were alone.
// 3. `moveBatch` has an `AvoidanceSolver` adjust that displacement, and then moves the agent. The solver reads only the
//    snapshots, so the order of the agents does not matter and batches run in parallel.
//
// Prediction. An agent sidesteps the first neighbour that it would hit at the present velocities. As with reciprocal
// velocity obstacles, two walking agents share the correction.
//
// Velocity constraints. Each neighbour that an agent touches limits its displacement to a half-plane
// (`MoveConstraints`). The hard limits divide between the two the distance that is left before they
// overlap by `maxOverlap`, so they never overlap by more. The soft limit expresses right of way, and may be broken. The
// distance by which a displacement breaks the soft limits is its "violation".
//
// Right of way. Of two agents that go the same way, the one behind follows. Two that block each other compare their
// `Priority`. The lower one yields, and an older move request has the higher priority. Priority spreads along a queue
// of agents that go one way, so a whole queue clears a door before the opposing one starts. An agent that yields is
// "pushed": it moves out of the way, and passes the push on, with the pusher's priority, to the agents in its own way.
//
// SIMD. One solver handles four agents, one in each lane (agent_batch.hpp). A `Mask` holds a condition for each lane,
// and `select(mask, a, b)` takes the place of `if`. Read the code as if it were for one agent and one neighbour.
#pragma once

#include "motion/move_constraints.hpp"

namespace wits::motion {

/// The priority of a push, and the number of agents that it has passed through. Between equal priorities, the push that
/// is nearer to its source wins.
struct PushPriority {
    Priority4 priority;
    Int4 pushDepth;

    [[nodiscard]] Mask beats(const PushPriority& other) const {
        return (priority > other.priority) | ((priority == other.priority) & (pushDepth < other.pushDepth));
    }
};

/// Computes the next displacement of each agent of a batch, given its neighbours and the walls.
class AvoidanceSolver {
public:
    AvoidanceSolver(const AgentBatch& batch, WalkableGround ground)
        : batch_(batch), self_(packLanes(batch)), constraints_(batch, self_.position, self_.maxDisplacement, ground) {}

    /// Solves for the first `count` lanes.
    void solve(const CrowdGrid& crowd, std::size_t count);

    /// Returns whether the agent touches a neighbour or would soon hit one. The results below apply only if it does.
    [[nodiscard]] bool obstructed(std::size_t lane) const { return laneOf(obstructed_, lane) != 0; }
    [[nodiscard]] Vec2 displacement(std::size_t lane) const { return laneOf(displacement_, lane); }
    [[nodiscard]] bool pushed(std::size_t lane) const { return laneOf(pushed_, lane) != 0; }
    /// Returns whether the agent touches one that has already arrived at the same goal.
    [[nodiscard]] bool goalTaken(std::size_t lane) const { return laneOf(goalTaken_, lane) != 0; }
    /// Writes what the agent must remember for later steps to `avoidance`.
    void update(AvoidanceState& avoidance, std::size_t lane, Duration now) const;

private:
    /// One touching neighbour for each lane, and the constraint that it imposes.
    struct Contact;
    /// The neighbour that each agent would hit first.
    struct PredictedCollision {
        /// The number of steps until the closest approach. It is infinite if no collision is predicted.
        Float4 steps = INFINITY;
        /// The neighbour's position relative to the agent.
        Vec2x4 toOther{};
        /// The agent's displacement relative to the neighbour's.
        Vec2x4 closing{};
        Float4 radii = 0.F;
        /// Whether the neighbour is walking too, and so does part of the avoiding.
        Mask reciprocal = 0;
    };

    // Contacts and right of way: right_of_way.cpp
    void resolveContact(const CrowdMember4& other, const Neighbour4& touching, Float4 distance);
    [[nodiscard]] Contact contactWith(const CrowdMember4& other, const Neighbour4& touching, Float4 distance) const;
    void inheritPriority(const Contact& contact);
    Mask resolveQueue(Contact& contact, Mask queued) const;
    Mask resolveConflict(Contact& contact, Mask rivals, Mask inSameQueue) const;
    void yieldTo(Contact& contact, Mask yields, const PushPriority& push, Vec2x4 outgoingPush);

    // Prediction and the choice of a displacement: avoidance_solver.cpp
    void predictCollision(const CrowdMember4& other, Mask present, Float4 gap, float predictionSteps);
    [[nodiscard]] Vec2x4 sidestep() const;
    [[nodiscard]] Vec2x4 withMomentum(Vec2x4 preferred) const;
    [[nodiscard]] Vec2x4 bestDisplacement(Vec2x4 preferred) const;

    const AgentBatch& batch_;
    CrowdMember4 self_;
    MoveConstraints constraints_;
    PredictedCollision collision_;

    Mask obstructed_ = 0;
    Vec2x4 displacement_{};
    Mask goalTaken_ = 0;

    // The members below are the agents' next `AvoidanceState`.
    Priority4 priority_ = self_.priority;
    Vec2x4 queueDirection_ = self_.queueDirection;
    /// Whether the agent moves, or waits behind another in a queue. Otherwise it may become jammed.
    Mask unjammed_ = 0;
    std::array<Duration, 4> lastProgressAt_{distantPast, distantPast, distantPast, distantPast};
    Mask pushed_ = 0;
    PushPriority push_{};
    Vec2x4 pushDirection_{};
    /// The fraction of its maximum displacement with which a pushed agent tries to get out of the way.
    Float4 urgency_ = 0.F;
};

} // namespace wits::motion
