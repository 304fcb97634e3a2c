#pragma once

#include "motion/nav_agent.hpp"

namespace wits::motion {

/// An agent belongs to a queue while the cosine of the angle between its direction and the queue's exceeds this.
inline constexpr float sameQueueCosine = 0.1F;
/// After this long without progress an agent gives up its priority, and after twice as long it is stuck.
inline constexpr Duration stallTimeout = Duration::seconds(2.5);

/// The priority with which an agent leaves a deep overlap. It outranks all others, and the idle agents that it
/// displaces do not return.
inline constexpr Priority depenetrationPriority{INT32_MAX, 1 << 30};

/// The low bits of `CrowdMember::flags`.
enum class AgentFlag : std::uint8_t {
    walking = 1,
    /// The agent has lately neither moved nor waited behind another.
    jammed = 2,
    hasGoal = 4,
    arrived = 8,
    fixed = 16,
    player = 32,
    /// The agent has made progress within `stallTimeout`.
    progressing = 64,
};

constexpr std::int32_t flagIf(bool holds, AgentFlag flag) {
    return static_cast<std::int32_t>(holds) * static_cast<std::int32_t>(flag);
}

/// The snapshot of an agent that local avoidance reads during one step. With scalar types it holds one agent, and with
/// SIMD types four. Every field has 32 bits for each agent, so that `packLanes` can transpose it. Lengths are in
/// metres.
template <class Float, class Int>
struct CrowdMemberOf {
    Vec2Of<Float> position;
    /// The Y coordinate of the agent's feet, and the agent's height above them.
    Float footHeight;
    Float height;

    /// The displacement in the previous step.
    Vec2Of<Float> lastDisplacement;
    /// The unit direction of travel, which blends in the next leg near a corner. It is zero unless the agent walks.
    Vec2Of<Float> direction;

    Float radius;
    /// The longest displacement that the agent's speed allows.
    Float maxDisplacement;
    /// The distance to the next corner, less the arrival radius on the last leg.
    Float distanceToCorner;
    Float goalHeight;

    /// The displacement that the agent would make if it were alone.
    Vec2Of<Float> desiredDisplacement;
    Vec2Of<Float> goal;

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
    /// `AgentFlag` bits in the low byte. The bits above hold a hash of the entity's id, to break ties.
    Int flags;

    [[nodiscard]] auto is(AgentFlag flag) const { return (flags & flagIf(true, flag)) == flagIf(true, flag); }
};

/// One agent's snapshot. It fills two cache lines.
struct alignas(64) CrowdMember : CrowdMemberOf<float, std::int32_t> {
    /// The time of progress that the agent passes on to those that wait for it.
    Duration lastProgressAt;
    /// The agent's row in `MotionSystem::agents`.
    std::int32_t row = 0;
};

} // namespace wits::motion
