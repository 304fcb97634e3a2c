#pragma once

#include "level/spatial_grid.hpp"
#include "motion/crowd_member.hpp"

namespace wits::motion {

/// Every agent's `CrowdMember`, sorted by grid cell so that neighbours are close in memory. It is rebuilt on each step.
struct CrowdGrid {
    /// Each point's item is the agent's row. The points are added in the order of the rows.
    level::SpatialGrid grid;
    /// One member for each of `grid.points()`, in the same order.
    std::vector<CrowdMember> members;
    /// The index in `members` at which each batch starts, followed by the end of the last batch. A batch has up to four
    /// agents from one row of the grid.
    std::vector<std::uint32_t> batchStarts;
    float maxRadius = 0;
    /// How many steps ahead collisions are predicted.
    float predictionSteps = 0;
};

} // namespace wits::motion
