#pragma once

#include "core/random.hpp"
#include "nav/mesh/navmesh.hpp"

#include <map>

namespace wits::nav {

/// The adjacency graph of a navmesh. Its nodes are the polygons, numbered from 0, and its edges are portals and
/// off-mesh links. Detour's own links reach only into the next tile, whereas these may have any length.
class MeshGraph {
public:
    using Node = std::uint32_t;

    /// The edge that a polygon shares with its neighbour `to`.
    struct Portal {
        Node to;
        Vec3 left;
        Vec3 right;
    };
    /// One direction of an off-mesh link.
    struct OffMeshLink {
        Node from;
        Node to;
        Vec3 start;
        Vec3 end;
        Symbol tag;
    };

    void build(const Navmesh& navmesh, std::span<const MeshLink> links);

    [[nodiscard]] std::size_t size() const { return polygons_.size(); }
    [[nodiscard]] Node nodeOf(dtPolyRef polygon) const {
        return firstOfTile_[detour_->decodePolyIdTile(polygon)] + detour_->decodePolyIdPoly(polygon);
    }
    /// Like `nodeOf`, for a reference that may be stale because its tile has been rebuilt.
    [[nodiscard]] std::optional<Node> findNode(dtPolyRef polygon) const;
    /// Returns the number of calls of `build`, each of which may renumber the nodes.
    [[nodiscard]] std::uint64_t version() const { return version_; }
    [[nodiscard]] dtPolyRef polygonOf(Node node) const { return polygons_[node].reference; }
    [[nodiscard]] Vec3 centreOf(Node node) const { return polygons_[node].centre; }
    [[nodiscard]] std::span<const Portal> portalsOf(Node node) const {
        return std::span(portals_).subspan(polygons_[node].firstPortal, polygons_[node].portalCount);
    }
    [[nodiscard]] std::span<const OffMeshLink> links() const { return links_; }
    [[nodiscard]] std::span<const OffMeshLink> linksFrom(Node node) const {
        return std::ranges::equal_range(links_, node, {}, &OffMeshLink::from);
    }

    /// Returns the lowest node that can be reached from `node` without a link.
    [[nodiscard]] Node islandOf(Node node) const { return islands_[node]; }
    /// Returns whether a path leads from one island to another. A one-way link counts only in its own direction.
    [[nodiscard]] bool leadsTo(Node from, Node to, const AgentProfile& agent) const;
    /// Returns a point that is uniformly distributed over the polygons. Its height is only approximate.
    [[nodiscard]] std::optional<NavLocation> randomLocation(Random& random) const;

private:
    struct Polygon {
        dtPolyRef reference = 0;
        Vec3 centre;
        std::uint32_t firstPortal = 0;
        std::uint32_t portalCount = 0;
        /// The total area of this polygon and all earlier ones, in square metres.
        double areaSoFar = 0;
    };

    void addPolygon(dtPolyRef reference);
    void findIslands();
    void addLinks(const Navmesh& navmesh, std::span<const MeshLink> links);

    const dtNavMesh* detour_ = nullptr;
    std::uint64_t version_ = 0;
    std::vector<Node> firstOfTile_;
    std::vector<Polygon> polygons_;
    std::vector<Portal> portals_;
    /// Sorted by `from`.
    std::vector<OffMeshLink> links_;
    std::vector<Node> islands_;
    /// For each island that links leave, the islands that they lead to and their tags.
    std::map<Node, std::vector<std::pair<Node, Symbol>>> islandLinks_;
    mutable PerJob<std::vector<Node>> reached_;
};

} // namespace wits::nav
