#pragma once

#include "core/vec2.hpp"
#include "nav/mesh/mesh_graph.hpp"

namespace wits::nav {

/// A position or direction on the lattice of a navmesh's voxels, as seen from above.
using LatticePoint = Vec2Of<int>;

/// Returns a number that is positive if `b` is less than half a turn from `a`, in the direction in which rings run.
template <class Real>
constexpr Real turnOf(Vec2Of<Real> a, Vec2Of<Real> b) {
    return a.z * b.x - a.x * b.z;
}

/// The polygons of a navmesh that no obstacle has cut, in whole voxels, so that tests of collinearity are exact. An
/// edge on a tile's border is split wherever its neighbour changes, so every side is all wall or all portal.
class PolygonRings {
public:
    using Node = MeshGraph::Node;
    static constexpr Node wall = UINT32_MAX;

    struct Side {
        LatticePoint from;
        LatticePoint to;
        /// The polygon beyond it, or `wall`.
        Node neighbour;
        /// Of `from`, in metres.
        float height;
    };

    PolygonRings(const Navmesh& navmesh, const MeshGraph& graph);

    [[nodiscard]] std::size_t size() const { return firstSides_.size() - 1; }
    [[nodiscard]] std::span<const Side> sidesOf(Node node) const {
        return std::span(sides_).subspan(firstSides_[node], firstSides_[node + 1] - firstSides_[node]);
    }
    [[nodiscard]] Vec2 toLattice(Vec3 point) const { return Vec2::of(point - corner_) * (1 / cell_); }
    [[nodiscard]] Vec3 startOf(const Side& side) const {
        return raised(corner_ + toFloats(side.from).toVec3() * cell_, side.height);
    }
    static Vec2 toFloats(LatticePoint point) { return {static_cast<float>(point.x), static_cast<float>(point.z)}; }

    /// Returns a position on a polygon, moved toward its centre if it is so near a side that rounding could matter.
    [[nodiscard]] Vec2 clearOfSides(Node node, Vec3 point, Vec3 centre) const;
    /// Returns whether a straight line leads from a point inside one polygon to a point inside another.
    [[nodiscard]] bool isInView(Node first, Vec2 from, Node last, Vec2 to) const;

private:
    /// Adds the sides that make up one edge of a polygon. `edges` holds the edges of all polygons.
    void splitEdge(const Side& edge, std::span<const MeshGraph::Portal> portals, const PolygonRings& edges);

    Vec3 corner_;
    float cell_;
    std::vector<Side> sides_;
    std::vector<std::uint32_t> firstSides_{0};
};

} // namespace wits::nav
