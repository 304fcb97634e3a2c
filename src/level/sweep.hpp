#pragma once

#include "level/bit_grid.hpp"
#include "wits/types.hpp"

namespace wits {

/// What lies beyond a grid's edge: nobody can walk there, but it hides nothing.
enum class Outside : std::uint8_t { blocked, open };

/// Whether a circle that moves from `a` to `b` touches only set cells. All in grid units. Tests a row at a time.
bool sweepIsClear(const BitGrid& open, Vec3 a, Vec3 b, float radius, Outside outside);

} // namespace wits
