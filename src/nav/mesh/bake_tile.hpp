#pragma once

#include "nav/mesh/tiling.hpp"

namespace wits::nav {

/// Bakes one tile with Recast. Boxes cut holes in it, and the outlines of areas become edges of its polygons.
level::BakedTile bakeTile(const Tiling& tiling, int index, const NavObstacles& obstacles);

} // namespace wits::nav
