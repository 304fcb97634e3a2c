#pragma once

#include "nav/mesh/cutter.hpp"

namespace wits::nav {

/// Returns the positions of a tile's vertices, in the mesh's own coordinates.
std::vector<Vec3> verticesOf(const Tiling& tiling, int index, const level::BakedTile& tile);

/// Cuts holes and outlines into the polygons of a baked tile. This takes microseconds, where baking the tile again
/// would take milliseconds. `vertices` comes from `verticesOf`, and receives the new ones. The result's own `vertices`
/// are not set.
level::BakedTile carveTile(const Tiling& tiling, const level::BakedTile& tile, std::span<const Cutter> cutters,
                           std::vector<Vec3>& vertices);

} // namespace wits::nav
