#pragma once

#include "level/bit_grid.hpp"
#include "wits/types.hpp"

namespace wits {

/// What lies beyond a grid's edge: nobody can walk there, but it hides nothing.
enum class Outside : std::uint8_t { blocked, open };

/// Whether a circle that moves from `a` to `b` touches only set cells. All in grid units. Tests a row at a time.
bool sweepIsClear(const BitGrid& open, Vec3 a, Vec3 b, float radius, Outside outside);

/// Where a circle ends up if it is pushed from `from` toward `to` and glides along the cells that are not set. All in
/// grid units.
Vec3 slideCircle(const BitGrid& open, Vec3 from, Vec3 to, float radius);

} // namespace wits
