// Draws terrain and mesh levels as SVG, shaded by height.
#pragma once

#include "inspect/svg.hpp"
#include "world/world_inspector.hpp"

namespace wits::inspect {

/// Draws the walkable cells of a grid that has a heightfield. Cells that are too steep are left out.
void drawTerrain(Svg& svg, const MapProjection& view, const level::LevelGeometry& ground);

/// Draws the mesh's silhouette, its walkable surface with upper storeys over lower ones, and its off-mesh links.
/// Surface that no anchor can reach is drawn in grey beneath the rest, so that roofs do not hide interiors.
void drawMesh(Svg& svg, const MapProjection& view, const level::Mesh& mesh, const world::WorldInspector& inspector,
              std::span<const Vec3> anchors);

} // namespace wits::inspect
