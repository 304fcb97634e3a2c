#pragma once

#include "motion/quartet.hpp"
#include "motion/throng.hpp"

namespace wits::motion {

/// One other for each body of a quartet. A body that has none is given itself.
struct Others {
    Quartet members;
    Mask present;
};

/// Those whom each body of a quartet minds, nearest first.
struct Neighbours {
    static constexpr std::size_t most = 6;

    std::array<Others, most> nearest;
    /// The most that any of the four has.
    std::size_t count = 0;
};

/// Finds those that each is nearer to than `reach`, in metres beyond their radii. That is at most `lookAhead`.
void findNeighbours(const Throng& throng, const Quartet& quartet, const Member4& self, Float4 reach, Neighbours& found);

inline constexpr float lookAhead = 1.2F;

} // namespace wits::motion
