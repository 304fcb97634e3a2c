#pragma once

#include "motion/walker.hpp"

namespace wits {

// A member begins with three groups of four floats, which are read for four members at a time.

struct MemberPlace {
    Flat position;
    /// The heights of its feet and of its head above them.
    float floor = 0;
    float height = 0;
};

struct MemberWay {
    /// Its last step.
    Flat moved;
    /// The way that its route leads, beyond the next corner too. Zero unless it is walking.
    Flat course;
};

struct MemberSize {
    float radius = 0;
    /// The most that it can move.
    float stride = 0;
    /// The share of `moved` that others allow for. A player's is 0: one that is out of sight must matter only as a
    /// body in the way.
    float heeded = 1;
    /// To its next corner.
    float ahead = 0;
};

/// One body as the crowd sees it, for one step. It fills two cache lines.
struct alignas(64) CrowdMember : MemberPlace, MemberWay, MemberSize {
    /// Where it would get to alone, less its position.
    Flat wanted;
    /// Which way it pushes those who yield to it.
    Flat pushing;

    // From its standing.
    Claim own = 0;
    Claim claim = 0;
    /// Its claim; or, while it is being shoved, that of the shove.
    Claim force = 0;
    Flat claimWay;
    Duration hopeAt;

    Vec3 goal;
    /// Of its id, to break ties.
    std::uint32_t hash = 0;
    /// Through how many bodies its shove has come; 0 with none.
    std::uint8_t depth = 0;
    bool walks = false;
    /// It has neither moved nor had anyone to wait for lately.
    bool wedged = false;
    bool hasGoal = false;
    bool arrived = false;
    bool fixed = false;
    bool player = false;
};

} // namespace wits
