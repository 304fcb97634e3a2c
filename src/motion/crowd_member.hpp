#pragma once

#include "motion/nav_agent.hpp"

namespace wits::motion {

/// An agent belongs to a queue while the cosine of the angle between its direction and the queue's exceeds this.
inline constexpr float sameQueueCosine = 0.1F;
/// After this long without progress an agent gives up its priority, and after twice as long it is stuck.
inline constexpr Duration stallTimeout = Duration::seconds(2.5);

/// An agent whose own priority has less seniority than this is idle, or only returns to its place.
inline constexpr std::int32_t minErrandSeniority = 2;

/// The low bits of `CrowdMember::flags`.
enum class AgentFlag : std::uint16_t {
    walking = 1,
    /// The agent has lately neither moved nor waited behind another.
    jammed = 2,
    hasGoal = 4,
    arrived = 8,
    fixed = 16,
    player = 32,
    /// The agent has made progress within `stallTimeout`.
    progressing = 64,
    /// The agent stands on `NavProvider::flatGrid`.
    onFlatGrid = 128,
    /// The agent has not itself advanced within `stallTimeout`, whatever those that it waits for have done.
    held = 256,
    /// The checks that an agent in a crowd makes only about seven times a second are due on this step.
    due = 512,
};
inline constexpr unsigned flagBits = 10;

constexpr std::int32_t flagIf(bool holds, AgentFlag flag) {
    return static_cast<std::int32_t>(holds) * static_cast<std::int32_t>(flag);
}

/// A `progressAge` counts in units of 2 to the power of this many flicks, so it can hold 24 s.
inline constexpr int progressAgeShift = 3;
inline constexpr std::int32_t noProgress = INT32_MAX;

/// The snapshot of an agent that local avoidance reads during one step. With scalar types it holds one agent, and with
/// SIMD types a batch. Lengths are in metres.
///
/// Every field has 32 bits for each agent, so that `packLanes` can transpose them in groups of four. The solver reads
/// nothing of a neighbour's second and fourth groups, and so does not transpose those.
template <class Float, class Int>
struct CrowdMemberOf {
    Vec2Of<Float> position;
    Float radius;
    /// `AgentFlag` bits in the lowest `flagBits`. The bits above hold a hash of the entity's id, to break ties.
    Int flags;

    /// The Y coordinates of the agent's feet and of the top of its head.
    Float footHeight;
    Float headHeight;
    /// The agent's row in `MotionSystem::agents`.
    Int row;
    /// The distance to the next corner, less the arrival radius on the last leg.
    Float distanceToCorner;

    /// The displacement in the previous step.
    Vec2Of<Float> lastDisplacement;
    /// The unit direction of travel, which blends in the next leg near a corner. It is zero unless the agent walks.
    Vec2Of<Float> direction;

    /// The displacement that the agent would make if it were alone.
    Vec2Of<Float> desiredDisplacement;
    /// The speed of the agent's gait, in metres per second.
    Float speed;
    Int padding;

    Vec2Of<Float> goal;
    Float goalHeight;
    /// The longest displacement that the agent's speed allows.
    Float maxDisplacement;

    /// The direction in which the agent pushes those that yield to it.
    Vec2Of<Float> outgoingPush;
    // The members below come from the agent's `AvoidanceState`.
    Vec2Of<Float> queueDirection;

    PriorityOf<Int> ownPriority;
    PriorityOf<Int> priority;

    /// The priority of the push while the agent is being pushed, and otherwise `priority`.
    PriorityOf<Int> pushPriority;
    /// The length of the chain of pushes that ends at this agent: 1 for a direct push, and 0 for none.
    Int pushDepth;
    /// The time since the progress that the agent passes on to those that wait for it, or `noProgress`.
    Int progressAge;

    [[nodiscard]] auto is(AgentFlag flag) const { return (flags & flagIf(true, flag)) == flagIf(true, flag); }
};

/// One agent's snapshot. It fills two cache lines.
struct alignas(64) CrowdMember : CrowdMemberOf<float, std::int32_t> {};

} // namespace wits::motion
