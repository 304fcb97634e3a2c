// Polygon operations for cutting a navmesh. All are as seen from above.
#pragma once

#include "core/geometry.hpp"

#include <span>
#include <vector>

namespace wits::nav {

/// A polygon, as indices of vertices, in Recast's winding order.
using Ring = std::vector<std::uint32_t>;

/// Returns twice the area of a triangle, which is positive in Recast's winding order.
inline double windingOf(Vec3 a, Vec3 b, Vec3 c) {
    return (double{b.z} - a.z) * (double{c.x} - a.x) - (double{b.x} - a.x) * (double{c.z} - a.z);
}

/// Splits a simple polygon into strictly convex parts of at most `maxCorners`, which use only its own vertices. It
/// clips ears, and then merges neighbouring parts while they stay convex (the Hertel-Mehlhorn algorithm).
std::vector<Ring> convexPartsOf(Ring polygon, std::span<const Vec3> vertices, std::size_t maxCorners);

} // namespace wits::nav
