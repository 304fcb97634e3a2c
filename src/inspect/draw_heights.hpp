// Ground that is not level, shaded by its height.
#pragma once

#include "inspect/svg.hpp"
#include "world/world_inspector.hpp"

namespace wits::inspect {

/// The open cells of a grid with hills. Those that are too steep are left out.
void drawHills(Svg& svg, const MapView& view, const level::LevelGeometry& ground);

/// The mesh's outline, the surface that can be walked with higher storeys over lower ones, and the links. Surface that
/// cannot be reached from any of `anchors` lies grey beneath the rest, so that roofs do not hide the rooms.
void drawMesh(Svg& svg, const MapView& view, const level::Mesh& mesh, const world::WorldInspector& inspector,
              std::span<const Vec3> anchors);

} // namespace wits::inspect
