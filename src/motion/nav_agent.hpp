#pragma once

#include "core/fixed_vector.hpp"
#include "core/rare.hpp"
#include "core/small_vector.hpp"
#include "core/vec2.hpp"
#include "level/box.hpp"
#include "model/sim_context.hpp"
#include "nav/agent_profile.hpp"
#include "wits/gait.hpp"

namespace wits::motion {

/// Identifies who made a move or facing request, so that only the same owner can release it.
using RequestOwner = std::uint32_t;
inline constexpr RequestOwner noOwner = 0;
/// The owner of moves that the `walk` command requests.
inline constexpr RequestOwner walkCommand = 1;
/// The owner of the move with which an idle agent returns after it was pushed aside.
inline constexpr RequestOwner returnToAnchor = 2;
/// The owner of a reflex, such as stepping out of a fire. Until that move ends, only the `walk` command replaces it.
inline constexpr RequestOwner reflex = 3;

/// An agent's movement parameters, which are derived from its components and its preset. Its preset or its row in
/// `DetourSystem` owns its `costs`.
struct AgentParams : nav::AgentProfile {
    float speed = 1.8F;
    float turnRate = 2 * pi; ///< In radians per second.
    Agency movedBy = Agency::wits;
    bool player = false;
    bool dead = false;
    /// Whether the agent waits at an off-mesh link until the host has taken it across.
    bool linksByHost = false;
    /// Whether its acceleration or its turn radius is limited. `MotionSystem` then has its `Inertia`.
    bool hasInertia = false;
    /// The percentage of its speed that the agent has lost for now. At 100 it cannot be pushed either.
    std::uint8_t slowdown = 0;
    /// The turn rate for a facing request, in radians per second.
    float faceRate = 2 * pi;
    /// A hash of the entity's id, to break ties.
    std::uint32_t hash = 0;

    /// Returns whether the agent cannot be pushed, so that others must go around it.
    [[nodiscard]] bool fixed() const { return player || movedBy == Agency::host || speed <= 0; }
};

/// An agent's right of way: the higher priority wins. An idle agent's is all zeros. `Int` is one integer, or one for
/// each agent of a batch.
template <class Int>
struct PriorityOf {
    /// It is higher for an older move request.
    Int seniority;
    /// It decides between requests of the same step: by their direction, and then at random.
    Int tieBreak;
};
using Priority = PriorityOf<std::int32_t>;

/// Returns a number that sorts in the order of priority.
constexpr std::int64_t rankOf(Priority priority) {
    return (std::int64_t{priority.seniority} << 32U) | static_cast<std::uint32_t>(priority.tieBreak);
}

/// The priority with which an agent leaves a deep overlap. It outranks all others, and the idle agents that it
/// displaces do not return.
inline constexpr Priority depenetrationPriority{INT32_MAX, 1 << 30};

inline constexpr int maxChatter = 15;
/// What one reversal adds to `AvoidanceState::setbacks`, the level above which the agent waits, and the highest level.
inline constexpr int setbackMillis = 800;
inline constexpr int maxPatience = 1'950;
inline constexpr int maxSetbacks = 3'000;

/// What local avoidance remembers about an agent between steps. See avoidance.hpp.
struct AvoidanceState {
    /// The priority of the agent's own move request.
    Priority ownPriority{};
    /// `ownPriority`, or the priority of the agent's queue for as long as it travels in `queueDirection`.
    Priority priority{};
    Vec2 queueDirection{};
    /// The last push that the agent received: its priority, its direction, and the length of its chain of agents.
    Priority push{};
    Vec2 pushDirection{};
    std::uint8_t pushDepth = 0;
    /// How much the agent has been reversing from step to step lately, up to `maxChatter`. It damps the agent's steps.
    std::uint8_t chatter = 0;
    /// The direction of the agent's last full step in a crowd, in 127ths.
    std::int8_t headingX = 0;
    std::int8_t headingZ = 0;
    /// It rises each time that the crowd turns the agent back, and falls by one each millisecond. Above `maxPatience`,
    /// the agent waits for the crowd to pass.
    std::uint16_t setbacks = 0;
    Duration pushedAt = distantPast;
    /// When the agent, or one that it waits for, last made progress.
    Duration lastProgressAt;
    /// When the agent last moved or waited behind another. It counts as jammed soon after that.
    Duration lastFreeAt;

    /// Returns whether the last push came from a deep overlap, as in a pile.
    [[nodiscard]] bool wasInPile() const { return rankOf(push) == rankOf(depenetrationPriority); }
};

/// An entity that can walk, with its move request and its path.
struct NavAgent {
    /// Roughly how many bytes, from the start of the struct, the move phase reads on every step.
    static constexpr std::size_t hotBytes = 272;

    Slot slot = noSlot;
    Progress progress = Progress::idle;
    /// Whether the agent waits for a path. Meanwhile it follows its old one.
    bool queued = false;
    /// Whether `corners` reaches the goal. Otherwise the agent searches again as the corners run out.
    bool pathComplete = false;
    /// Whether the agent has been pushed off its path, so that the line to its next corner may be blocked.
    bool offPath = false;
    /// Whether the agent is crossing an off-mesh link to `anchor`. Stopping the move does not interrupt that.
    bool onLink = false;
    /// Whether the agent was pushed aside while idle, and will return to `anchor`.
    bool displaced = false;
    /// Whether `goal` is a velocity to keep, in which case there is no path.
    bool steering = false;
    bool reportedStuck = false;
    /// While the next corner is the start of a link: how far short of it the agent waits, in decimetres, or `mayEnter`.
    /// `LinkSystem` sets it before each move, so it is not saved.
    static constexpr std::uint8_t mayEnter = UINT8_MAX;
    std::uint8_t linkWait = 0;
    /// One bit for each of `corners`, which is set if that corner is reached over an off-mesh link.
    std::uint16_t linkMask = 0;
    /// How far the end of the path lies from the goal, in centimetres. It is not 0 if the agent does not fit there.
    std::uint16_t goalOffset = 0;
    RequestOwner moveOwner = noOwner;
    RequestOwner faceOwner = noOwner;
    float facing = 0;
    AgentParams params;
    AvoidanceState avoidance;
    Gait gait;
    Vec3 goal;
    /// The shortest remaining path length so far, in metres. Stuck detection measures progress by it.
    float minRemaining = 0;
    /// The remaining corners of the path in reverse order, so `back()` is the next one.
    SmallVector<Vec3, 3, 12> corners;
    /// When the game last set the pose, and the interval between its last two poses.
    Duration posedAt = distantPast;
    Duration poseWindow;
    /// When `minRemaining` last decreased. It is `distantPast` until the agent's first move.
    Duration advancedAt = distantPast;

    // The move phase seldom reads the members below.

    /// The goal and the time of the last path search.
    Vec3 searchedGoal;
    Duration searchedAt;
    /// The end of the link while `onLink` is set, or the point to return to while `displaced` is set.
    Vec3 anchor;
    /// The velocity and yaw that the host should apply to an agent that it moves.
    Vec3 wantedVelocity;
    float wantedYaw = 0;
    /// The goals that were recently reported as unreachable, so that a repeated request is not reported again.
    Rare<FixedVector<Vec3, 2>> reportedGoals;

    /// Returns whether two goals need different paths.
    static bool areApart(Vec3 a, Vec3 b) { return lengthSquared(a - b) > squared(0.05F); }
    [[nodiscard]] bool goalHasMoved() const { return areApart(goal, searchedGoal); }
    /// Returns the corner that is `count` after the next one, or the last if there are fewer. With no corners at all,
    /// the result is meaningless.
    [[nodiscard]] const Vec3& cornerAhead(std::size_t count) const {
        return corners[std::max(corners.size(), count + 1) - (count + 1)];
    }
    [[nodiscard]] bool onLastLeg() const { return allOf(pathComplete, !queued, corners.size() == 1); }
    /// Returns how far short of the end of its path the agent stops, in metres.
    [[nodiscard]] float stopDistance() const {
        return std::max(0.F, gait.arriveRadius - 0.01F * static_cast<float>(goalOffset));
    }
    [[nodiscard]] bool inReflex() const { return moveOwner == reflex && progress == Progress::walking; }
    [[nodiscard]] bool isLinkEnd(std::size_t corner) const { return ((linkMask >> corner) & 1U) != 0; }
    [[nodiscard]] bool approachesLink() const {
        return linkMask != 0 && corners.size() > 1 && isLinkEnd(corners.size() - 2);
    }
    [[nodiscard]] bool waitsForLink() const { return approachesLink() && linkWait != mayEnter; }
    [[nodiscard]] float waitDistance() const { return 0.1F * static_cast<float>(linkWait); }
    [[nodiscard]] bool followsPath() const { return progress == Progress::walking && !steering; }

    /// Returns whether the path from `from` may touch a region, as seen from above.
    [[nodiscard]] bool pathMayEnter(Vec3 from, const level::Aabb& region) const;
    /// Returns the horizontal length of the path from `from` through the remaining corners, in metres.
    [[nodiscard]] float remainingLength(Vec3 from) const;
};

void serialize(Columns<Priority>& columns);
void serialize(Columns<AvoidanceState>& columns);
void serialize(Columns<NavAgent>& columns);

} // namespace wits::motion

namespace wits {

void serialize(Columns<Vec2>& columns);
void serialize(Columns<Gait>& columns);

} // namespace wits
