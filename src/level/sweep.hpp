#pragma once

#include "level/bit_grid.hpp"
#include "wits/types.hpp"

namespace wits::level {

// All in grid units.

/// Whether a circle that moves between two places touches only set cells. Nobody can walk beyond the grid's edge.
bool sweepIsClear(const BitGrid& open, Vec3 from, Vec3 to, float radius);

/// Whether a line does. What lies beyond the edge hides nothing.
bool lineIsClear(const BitGrid& open, Vec3 from, Vec3 to);

/// Where a circle ends up if it is pushed from `from` toward `to` and glides along the cells that are not set.
Vec3 slideCircle(const BitGrid& open, Vec3 from, Vec3 to, float radius);

} // namespace wits::level
