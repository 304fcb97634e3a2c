#pragma once

#include "inspect/svg.hpp"
#include "wits/inspect.hpp"

namespace wits::inspect {

/// The ground and its obstacles.
level::Aabb levelExtent(const World& world);

/// Fits `shown` into the space that a picture has for its map.
MapView viewOf(level::Aabb shown);

/// The ground, its walls and obstacles, and a scale. Of a mesh, what can be reached from `anchors` or by a body is on
/// top.
void drawLevel(Svg& svg, const MapView& view, const World& world, std::vector<Vec3> anchors = {});

/// The level with one route on it.
std::string drawPath(const World& world, const Path& path, Vec3 from, Vec3 to);

} // namespace wits::inspect
