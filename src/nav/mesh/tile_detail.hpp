// The detail mesh of a baked tile: the triangles that give the height of the floor within each polygon.
#pragma once

#include "level/baked_tiles.hpp"

namespace wits::nav {

/// Moves a point of a polygon up or down onto that polygon's detail mesh.
Vec3 onDetail(const level::BakedTile& tile, std::size_t polygon, Vec3 point);

/// Appends the detail mesh of a polygon of `from` to `to`.
void addSameDetail(const level::BakedTile& from, std::size_t polygon, level::BakedTile& to);

/// Appends to `to` a detail mesh for a convex part of a polygon of `from`.
void addClippedDetail(const level::BakedTile& from, std::size_t polygon, std::span<const Vec3> part,
                      level::BakedTile& to);

} // namespace wits::nav
