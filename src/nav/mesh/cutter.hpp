#pragma once

#include "nav/mesh/tiling.hpp"

namespace wits::nav {

/// The points that satisfy `dot(point, normal) <= limit`. The normal is a horizontal unit vector.
struct HalfSpace {
    Vec3 normal;
    float limit;
};

/// A box that cuts a hole in a navmesh, or an area whose outline must become edges of its polygons.
struct Cutter {
    enum class Kind : std::uint32_t { box, boxArea, roundArea }; // NOLINT(performance-enum-size): it leaves no padding.

    Kind kind;
    level::Obb box;

    /// Returns the outline, grown by the agent's radius, on a floor whose height is between `low` and `high`. It is
    /// empty if the agent passes over or under the cutter there.
    [[nodiscard]] std::vector<HalfSpace> outlineFor(const Tiling& tiling, float low, float high) const;
};

/// A corner of a polygon that is being clipped.
struct ClipCorner {
    static constexpr std::uint32_t none = UINT32_MAX;

    Vec3 point;
    /// The index of the vertex, if it is one of the original polygon.
    std::uint32_t vertex = none;
    /// The edge of the original polygon that the corner lies on, and the one that leads to the next corner.
    std::uint32_t onEdge = none;
    std::uint32_t nextEdge = none;
};

/// Returns the part of a convex polygon that is inside `outline`, by the Sutherland-Hodgman algorithm. A corner that is
/// within `tolerance` metres of a side counts as on it.
std::vector<ClipCorner> clipped(std::vector<ClipCorner> polygon, std::span<const HalfSpace> outline, float tolerance);

} // namespace wits::nav
