#pragma once

#include "inspect/svg.hpp"
#include "wits/inspect.hpp"

namespace wits {

/// The ground and its obstacles.
Extent levelExtent(const World& world);

/// Fits `shown` into the space that a picture has for its map.
MapView viewOf(Extent shown);

/// The ground, its walls and obstacles, and a scale.
void drawLevel(Svg& svg, const MapView& view, const World& world);

/// The level with one route on it.
std::string drawPath(const World& world, const Path& path, Vec3 from, Vec3 to);

} // namespace wits
