#pragma once

#include "core/fixed_vector.hpp"
#include "core/small_vector.hpp"
#include "core/vec2.hpp"
#include "model/sim_context.hpp"
#include "wits/gait.hpp"

namespace wits::motion {

/// Who gave an order, so that only it can end it.
using RequestOwner = std::uint32_t;
inline constexpr RequestOwner noOwner = 0;
/// The `walk` command.
inline constexpr RequestOwner walkCommand = 1;
/// Nobody: it stepped aside while idle, and is going back.
inline constexpr RequestOwner goingBack = 2;

/// Derived from a body's components and preset.
struct AgentParams {
    float radius = 0.4F;
    float height = 1.8F;
    float speed = 1.8F;
    float turnRate = 2 * pi; ///< Radians a second.
    Agency movedBy = Agency::wits;
    bool player = false;
    bool dead = false;
    /// It waits at a link until the host has taken it across.
    bool linksByHost = false;
    /// Radians a second, when it is told to face something.
    float faceRate = 2 * pi;
    /// Of its id, to break ties.
    std::uint32_t hash = 0;
    /// Its preset's, which outlives this.
    std::span<const AreaCost> costs{};

    /// Others go round it, since it cannot be made to step aside.
    [[nodiscard]] bool fixed() const { return player || movedBy == Agency::host || speed <= 0; }
};

/// Who has the right of way: the higher. An idle body has none, which is all zeros. `Whole` is one integer, or four.
template <class Whole>
struct ClaimOf {
    /// The higher, the longer ago its order was given.
    Whole seniority;
    /// Drawn by lot.
    Whole lot;
};
using Claim = ClaimOf<std::int32_t>;

/// A number that orders them.
constexpr std::int64_t rankOf(Claim claim) {
    return (std::int64_t{claim.seniority} << 32U) | static_cast<std::uint32_t>(claim.lot);
}

/// A body's standing among those that it touches: see motion/crowd.hpp.
struct Standing {
    Claim own{};
    /// Its own, or that of the file that it walks in, which holds for as long as it goes the file's way.
    Claim claim{};
    Vec2 claimWay{};
    /// While it is being shoved: with whose claim, which way, and through how many others.
    Claim shove{};
    Vec2 shoveWay{};
    std::uint8_t shoveDepth = 0;
    Duration shovedAt = distantPast;
    /// When it, or anyone that it waits for, last got further.
    Duration hopeAt;
    /// When it last moved, or had someone ahead to wait for. Since then it has been wedged.
    Duration freeAt;
};

/// A body, and where it is going.
struct NavAgent {
    /// About how much of it, from its start, the move phase reads on every step.
    static constexpr std::size_t hotBytes = 272;

    Slot slot = noSlot;
    Progress progress = Progress::idle;
    /// Waiting for a route, and meanwhile following its old one.
    bool queued = false;
    /// Whether `corners` reaches the goal. A longer route is searched again as they run out.
    bool routeWhole = false;
    /// It has been pushed off its route, so the way to its next corner may not be clear.
    bool strayed = false;
    /// It is crossing a link to `post`, and nothing stops that.
    bool onLink = false;
    /// It was idle and stepped aside, and will go back to `post`.
    bool displaced = false;
    /// `goal` is a velocity to keep, and there is no route.
    bool steering = false;
    bool reportedStuck = false;
    /// A bit for each of `corners` that is reached over a link.
    std::uint16_t leaps = 0;
    RequestOwner moveOwner = noOwner;
    RequestOwner faceOwner = noOwner;
    float facing = 0;
    AgentParams params;
    Standing standing;
    Gait gait;
    Vec3 goal;
    /// The least that has been left of its route.
    float leastLeft = 0;
    /// The next is last.
    SmallVector<Vec3, 3, 12> corners;
    /// When the game last gave its pose, and how long before that the pose before it.
    Duration posedAt = distantPast;
    Duration poseWindow;
    /// When `leastLeft` last went down.
    Duration advancedAt;

    // The move phase seldom needs what follows.

    /// The goal as of the last search, and when that was.
    Vec3 routedGoal;
    Duration routedAt;
    Vec3 anchor;
    /// What the host is asked to make of a body that it moves.
    Vec3 wantedVelocity;
    float wantedYaw = 0;
    /// The goals that it has lately reported as unreachable, so that asking again does not report them again.
    FixedVector<Vec3, 2> refused;

    [[nodiscard]] bool goalHasMoved() const { return lengthSquared(goal - routedGoal) > squared(0.05F); }
    [[nodiscard]] bool onLastLeg() const { return allOf(routeWhole, !queued, corners.size() == 1); }
    [[nodiscard]] bool leapsTo(std::size_t corner) const { return ((leaps >> corner) & 1U) != 0; }
    [[nodiscard]] bool followsPath() const { return progress == Progress::walking && !steering; }

    /// Along its corners.
    [[nodiscard]] float lengthLeft(Vec3 from) const;
};

} // namespace wits::motion

namespace wits {

void serialize(Columns<Vec2>& columns);

} // namespace wits

namespace wits::motion {
void serialize(Columns<Claim>& columns);

} // namespace wits::motion

namespace wits {
void serialize(Columns<Gait>& columns);

} // namespace wits

namespace wits::motion {
void serialize(Columns<Standing>& columns);
void serialize(Columns<NavAgent>& columns);

} // namespace wits::motion
