#pragma once

#include "nav/mesh/tiling.hpp"

namespace wits::nav {

/// Runs Recast over one tile. Boxes cut holes in it, and the outlines of areas become edges of its polygons.
level::BakedTile bakeTile(const Tiling& tiling, int index, const Furniture& furniture);

} // namespace wits::nav
