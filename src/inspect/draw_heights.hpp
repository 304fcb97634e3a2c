// Draws terrain and mesh levels as SVG, shaded by height.
#pragma once

#include "inspect/svg.hpp"
#include "world/world_inspector.hpp"

namespace wits::inspect {

/// Draws the walkable cells of a grid that has a heightfield. Cells that are too steep are left out.
void drawTerrain(Svg& svg, const MapProjection& view, const level::LevelGeometry& ground);

/// Draws the silhouettes of the level's meshes, and their walkable surface with upper storeys over lower ones. Surface
/// that no anchor can reach is drawn in grey beneath the rest, so that roofs do not hide interiors.
void drawMeshes(Svg& svg, const MapProjection& view, const world::WorldInspector& inspector,
                std::span<const Vec3> anchors);

} // namespace wits::inspect
