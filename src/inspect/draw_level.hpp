// Draws a level from above as SVG.
#pragma once

#include "inspect/svg.hpp"
#include "wits/inspect.hpp"

namespace wits::inspect {

/// Returns the bounds of the level's geometry or, if it has none, of its obstacles.
level::Aabb levelBounds(const World& world);

/// Returns the projection that fits `bounds` into the map area of a picture.
MapProjection fitProjection(level::Aabb bounds);

/// Draws the ground, the walls, the obstacles and a scale bar. On a mesh, the surface that can be walked to from a
/// point in `reachableFrom`, or from a character, is drawn on top.
void drawLevel(Svg& svg, const MapProjection& projection, const World& world, std::vector<Vec3> reachableFrom = {});

/// Returns an SVG document of the level with one path on it.
std::string drawPath(const World& world, const Path& path, Vec3 from, Vec3 to);

} // namespace wits::inspect
