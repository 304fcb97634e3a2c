#pragma once

#include "motion/nav_agent.hpp"

namespace wits::motion {

/// A body goes the way of a file while the cosine of the angle between them is more than this.
inline constexpr float sameFile = 0.3F;
/// After this long with no hope a body gives up its claim, and after twice as long it is stuck.
inline constexpr Duration patience = Duration::seconds(2.5);

/// The shove of one that is buried in another. It outranks all, and those that it moves do not go back.
inline constexpr Claim makingRoom{INT32_MAX, 1 << 30};

/// The low bits of a member's `marks`.
enum class Mark : std::uint8_t {
    walks = 1,
    /// It has neither moved nor had anyone to wait for lately.
    wedged = 2,
    hasGoal = 4,
    arrived = 8,
    fixed = 16,
    player = 32,
    /// Its patience has not run out.
    hopeful = 64,
};

constexpr std::int32_t markIf(bool holds, Mark mark) {
    return static_cast<std::int32_t>(holds) * static_cast<std::int32_t>(mark);
}

/// What the crowd sees of one body for one step, or of four side by side. Every field is of 32 bits a body.
template <class Real, class Whole>
struct MemberOf {
    Vec2Of<Real> position;
    /// The heights of its feet and of its head above them.
    Real floor;
    Real height;

    /// Its last step.
    Vec2Of<Real> moved;
    /// The way that its route leads, beyond the next corner too. Zero unless it is walking.
    Vec2Of<Real> course;

    Real radius;
    /// The most that it can move.
    Real stride;
    /// To its next corner.
    Real ahead;
    Real goalHeight;

    /// Where it would get to alone, less its position.
    Vec2Of<Real> wanted;
    Vec2Of<Real> goal;

    /// Which way it pushes those who yield to it.
    Vec2Of<Real> pushing;
    // From its standing.
    Vec2Of<Real> claimWay;
    ClaimOf<Whole> own;
    ClaimOf<Whole> claim;
    /// Its claim; or, while it is being shoved, that of the shove.
    ClaimOf<Whole> force;
    /// Through how many bodies its shove has come; 0 with none.
    Whole depth;
    /// Above its marks lies a hash of its id, to break ties.
    Whole marks;

    [[nodiscard]] auto is(Mark mark) const { return (marks & markIf(true, mark)) == markIf(true, mark); }
};

/// It fills two cache lines.
struct alignas(64) CrowdMember : MemberOf<float, std::int32_t> {
    /// The hope that it passes on to those who wait for it.
    Duration hopeAt;
    /// Its walker's.
    std::int32_t row = 0;
};

} // namespace wits::motion
