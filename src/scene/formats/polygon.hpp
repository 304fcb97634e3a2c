// Triangulation of polygonal faces. The triangles become part of a level's hash, so they must be the same on every
// platform.
#pragma once

#include "wits/navigation.hpp"

#include <span>

namespace wits::scene {

/// Returns triangles that cover `face` exactly and have its winding, or nothing if its edges cross. The face may be
/// concave, may lie in any plane, and may touch itself, as one does whose holes are joined to its outline by seams.
///
/// `proposed` is returned unchanged if it already covers the face. Otherwise the face is cut by ear clipping.
std::optional<std::vector<Triangle>> triangulate(std::span<const Vec3> face, std::span<const Triangle> proposed);

} // namespace wits::scene
