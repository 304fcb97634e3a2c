#pragma once

#include "core/random.hpp"
#include "nav/mesh/navmesh.hpp"

namespace wits::nav {

/// A navmesh's polygons, numbered from 0, with what joins them: shared edges, and the level's links. Detour's own links
/// reach only into the next tile, and ours may be of any length.
class MeshGraph {
public:
    using Node = std::uint32_t;

    struct Portal {
        Node to;
        Vec3 left;
        Vec3 right;
    };
    /// One direction of a link.
    struct Leap {
        Node from;
        Node to;
        Vec3 start;
        Vec3 end;
    };

    void build(const Navmesh& navmesh, std::span<const MeshLink> links);

    [[nodiscard]] std::size_t size() const { return polygons_.size(); }
    [[nodiscard]] Node nodeOf(dtPolyRef polygon) const {
        return firstOfTile_[detour_->decodePolyIdTile(polygon)] + detour_->decodePolyIdPoly(polygon);
    }
    /// Like `nodeOf`, for a reference that may be stale because its tile has been rebuilt.
    [[nodiscard]] std::optional<Node> findNode(dtPolyRef polygon) const;
    /// Counts the calls of `build`, each of which may renumber the nodes.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] dtPolyRef polygonOf(Node node) const { return polygons_[node].reference; }
    [[nodiscard]] Vec3 centreOf(Node node) const { return polygons_[node].centre; }
    [[nodiscard]] std::span<const Portal> portalsOf(Node node) const {
        return std::span(portals_).subspan(polygons_[node].firstPortal, polygons_[node].portalCount);
    }
    [[nodiscard]] std::span<const Leap> leapsFrom(Node node) const {
        return std::ranges::equal_range(leaps_, node, {}, &Leap::from);
    }

    /// Whether there is a route, with each link taken only in a direction that it allows.
    [[nodiscard]] bool leads(Node from, Node to) const;
    /// Evenly over all the polygons, at a height that is only near the ground's.
    [[nodiscard]] std::optional<NavLocation> anywhere(Random& random) const;

private:
    struct Polygon {
        dtPolyRef reference = 0;
        Vec3 centre;
        std::uint32_t firstPortal = 0;
        std::uint32_t portalCount = 0;
        /// The first of all the polygons that can be walked to from this one.
        Node island = 0;
        /// Of this and all before it, in square metres.
        double areaSoFar = 0;
    };

    void addPolygon(dtPolyRef reference);
    void findIslands();
    void addLeaps(const Navmesh& navmesh, std::span<const MeshLink> links);

    const dtNavMesh* detour_ = nullptr;
    std::uint64_t version_ = 0;
    std::vector<Node> firstOfTile_;
    std::vector<Polygon> polygons_;
    std::vector<Portal> portals_;
    /// In the order of where they start.
    std::vector<Leap> leaps_;
    /// The islands that a link leads from and to, in order.
    std::vector<std::pair<Node, Node>> ferries_;
    mutable PerJob<std::vector<Node>> reached_;
};

} // namespace wits::nav
