#pragma once

#include "level/bit_grid.hpp"
#include "level/thin_walls.hpp"
#include "wits/types.hpp"

namespace wits::level {

// Collision queries against a grid whose set cells are open. All positions and radii are in grid units.

/// Returns whether a circle that is swept along a segment touches only open cells. Cells outside the grid are blocked.
bool sweepIsClear(const BitGrid& open, const Vec3& from, const Vec3& to, float radius);

/// Returns whether a segment touches only open cells. Cells outside the grid do not block it.
bool lineIsClear(const BitGrid& open, Vec3 from, Vec3 to);

/// Moves a circle from `from` toward `to`, sliding it along blocked cells and `walls`, and returns where it stops.
Vec3 slideCircle(const BitGrid& open, const ThinWalls& walls, Vec3 from, Vec3 to, float radius);

} // namespace wits::level
