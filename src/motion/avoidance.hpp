// Local avoidance: how agents keep apart, and which one yields. Start here to understand the crowd code.
//
// The move phase runs three passes. A displacement is a movement in metres on the XZ plane over one simulation step.
// 1. `CrowdGrid::rebuild` sorts the agents into cells.
// 2. `takeSnapshots` fills in a `CrowdMember` for each agent, with the displacement that it would make on its own.
//    An agent that stands still skips the next pass on most steps.
// 3. `moveBatch` has `avoid` adjust that displacement, and then moves the agent. `avoid` reads only the snapshots, so
//    the order of the agents does not matter and batches run in parallel.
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
#pragma once

#include "motion/crowd_grid.hpp"
#include "nav/walkable_grid.hpp"

namespace wits::motion {

/// Testing a flat grid directly only saves time, so the smallest build leaves it out.
#ifdef WITS_SMALL
inline constexpr bool usesFlatGrid = false;
#else
inline constexpr bool usesFlatGrid = true;
#endif

/// Calls `visit(lane)` for each bit that is set in `lanes`.
template <class Visit>
void forEachLaneIn(unsigned lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<std::size_t>(std::countr_zero(lanes)));
}

/// The fields of `AvoidanceState` that keep the agents of a batch from going back and forth.
struct ReversalHistory {
    Lanes<std::int32_t> chatter;
    Lanes<std::int32_t> setbacks;
    Vec2Of<Lanes<std::int32_t>> heading;
};

/// A batch of agents to solve for.
struct AvoidanceQuery {
    const CrowdGrid& crowd;
    const Batch& batch;
    float seconds;
    /// Returns where an agent ends up if it moves from one point toward another, and slides along the walls.
    FunctionRef<Vec2(const CrowdMember& member, Vec2 from, Vec2 to)> slide;
    /// `NavProvider::flatGrid`, which may be null. An agent that is far from its walls needs no call of `slide`.
    const nav::WalkableGrid* flatGrid;
    ReversalHistory history;
};

/// What avoidance has decided for the agents of a batch. The `unsigned` members have one bit for each lane.
struct AvoidanceResult {
    /// The agents that touch a neighbour or would soon hit one. Only these have a `displacement`.
    unsigned obstructed;
    /// The agents that touch one that has already arrived at the same goal.
    unsigned goalTaken;
    /// The agents that move, or wait behind another in a queue. The others may become jammed.
    unsigned unjammed;
    unsigned pushed;
    Vec2Of<Lanes<float>> displacement;

    // The agents' next `AvoidanceState`.
    PriorityOf<Lanes<std::int32_t>> priority;
    Vec2Of<Lanes<float>> queueDirection;
    /// The least `CrowdMember::progressAge` of the neighbours that each agent touches.
    Lanes<std::int32_t> progressAge;
    PriorityOf<Lanes<std::int32_t>> push;
    Lanes<std::int32_t> pushDepth;
    Vec2Of<Lanes<float>> pushDirection;
    ReversalHistory history;
};

// The versions of `avoid` give the same results.
namespace portable {
AvoidanceResult avoid(const AvoidanceQuery& query);
}
namespace avx2 {
AvoidanceResult avoid(const AvoidanceQuery& query);
}

} // namespace wits::motion
