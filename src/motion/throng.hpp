#pragma once

#include "level/spatial_grid.hpp"
#include "motion/member.hpp"

namespace wits::motion {

/// Every body's `CrowdMember`, in the order of a grid, which keeps each one's neighbours in the cache.
struct Throng {
    /// The item of each point is a walker's row, and they were added in that order.
    level::SpatialGrid places;
    /// One for each of `places.points()`.
    std::vector<CrowdMember> members;
    /// Bodies move four at a time, from one row of the grid. These are the places where each such quartet starts, and
    /// then the end of the last.
    std::vector<std::uint32_t> quartets;
    float widest = 0;
    /// How many steps ahead a collision is foreseen.
    float foresight = 0;
};

} // namespace wits::motion
