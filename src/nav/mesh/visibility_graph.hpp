#pragma once

#include "nav/key_heap.hpp"
#include "nav/mesh/polygon_rings.hpp"

namespace wits::nav {

/// The shortest paths over a navmesh that no obstacle has cut, with no search. A shortest path turns only at the
/// corners that jut into the navmesh. Each polygon lists the corners that can be seen from it, and the distances
/// between corners are kept in a table, whose rows are filled on first use.
class VisibilityGraph {
public:
    /// `projectToFloor` gives the point that a path has at a vertex of the navmesh.
    VisibilityGraph(const Navmesh& navmesh, FunctionRef<Vec3(Vec3)> projectToFloor);

    /// Returns false if the navmesh has too many corners for a table.
    [[nodiscard]] bool isUsable() const { return !firstViews_.empty(); }
    /// Sets `points` to the shortest path, and returns whether there is one.
    bool findPath(const NavLocation& from, const NavLocation& to, std::vector<Vec3>& points);

private:
    using Node = MeshGraph::Node;

    struct Corner {
        Vec3 point;
        LatticePoint position;
        /// The directions of its two walls. The ground spans more than half a turn from the first to the second.
        LatticePoint firstWall;
        LatticePoint lastWall;
    };
    /// The part of a polygon that lies between two directions from a corner, and from which a path can bend around it.
    struct Wedge {
        Node polygon;
        std::uint32_t corner;
        LatticePoint low;
        LatticePoint high;
    };
    /// A wedge, with directions of length 1.
    struct View {
        Vec2 apex;
        Vec2 low;
        Vec2 high;
        std::uint32_t corner;
    };
    /// A corner, and a distance in metres.
    struct Hop {
        std::uint32_t corner;
        float distance;
    };

    /// Adds the start of a wall as a corner if it is one, with a wedge for each side of it in each polygon around it.
    void addCorner(Node node, const PolygonRings::Side& wall, std::vector<Wedge>& wedges);
    /// Adds the wedges into which one continues through its polygon's portals.
    void spread(Wedge wedge, std::vector<Wedge>& wedges) const;
    void indexViews(std::span<const Wedge> wedges);
    /// Appends the corners that are in view of a point in a polygon.
    void findInView(Node polygon, Vec2 position, Vec3 point, std::vector<Hop>& hops) const;
    /// `around` holds the wedges that `addCorner` added.
    void linkCorners(std::span<const Wedge> around);
    /// Returns, for each corner, the next corner on its way to `goal` and the length of that way.
    std::span<const Hop> waysTo(std::uint32_t goal);
    /// Appends the corners of the shortest way from any of `firstHops_` to any of `lastHops_`, if there is one.
    bool addShortestWay(std::vector<Vec3>& points);

    MeshGraph graph_;
    PolygonRings rings_;
    std::vector<Corner> corners_;
    /// Sorted by polygon, with the index of each polygon's first.
    std::vector<View> views_;
    std::vector<std::uint32_t> firstViews_;
    /// For each corner, the corners in view that a shortest path can go to next.
    std::vector<std::vector<Hop>> links_;
    std::vector<std::vector<Hop>> ways_;

    // Scratch space.
    std::vector<Hop> firstHops_;
    std::vector<Hop> lastHops_;
    KeyHeap open_;
};

} // namespace wits::nav
