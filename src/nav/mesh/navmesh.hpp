#pragma once

#include "core/jobs.hpp"
#include "nav/ground_nav.hpp"
#include "nav/mesh/cutter.hpp"
#include "nav/mesh/tiling.hpp"

#include <DetourNavMeshQuery.h>

namespace wits::nav {

/// A point on a navmesh, and its polygon.
struct NavLocation {
    dtPolyRef polygon = 0;
    Vec3 point;
};

/// The polygons on which an agent of one size can stand, in world space. They depend only on the current obstacles, and
/// not on the order in which those were added or removed.
class Navmesh {
public:
    /// How far a cutter's outline reaches beyond its bounds, in agent radii.
    static constexpr float cutterReach = 1.6F;

    /// Starts with no tiles. `origin` is where the mesh is placed. `obstacles` may be null.
    Navmesh(const level::Mesh& mesh, const AgentProfile& size, Vec3 origin, const GroundNav* obstacles);

    [[nodiscard]] float radius() const { return tiling_.radius; }
    [[nodiscard]] const Tiling& tiling() const { return tiling_; }
    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] const dtNavMesh& detour() const { return detour_; }

    /// Adds a tile, which is baked unless it is cached.
    void addTile(int index);
    void addAllTiles();
    /// Returns whether the tile under `point` has been added, or `point` is over no tile.
    [[nodiscard]] bool hasTileAt(Vec3 point) const;
    /// Cuts the tiles that `changed` touches again. Returns whether any of them differs from before.
    bool update(std::span<const level::Aabb> changed);

    /// Returns the point under or over `point`, if that is on a polygon of its storey.
    [[nodiscard]] std::optional<NavLocation> findUnder(Vec3 point) const;
    /// Visits the polygon edges that have no neighbour and overlap `region`, as seen from above.
    void forEachBoundaryEdge(const level::Aabb& region, FunctionRef<void(const BoundaryEdge&)> visit) const;
    /// Returns the nearest point within a horizontal distance of `reach`, on the nearest storey.
    [[nodiscard]] std::optional<NavLocation> nearest(Vec3 point, float reach) const;
    /// Returns whether the line stays on the navmesh and ends on the storey of `to`.
    [[nodiscard]] bool canWalkStraight(Vec3 from, Vec3 to) const;
    /// Moves toward `to`, sliding along the navmesh's edges, and returns the end point.
    [[nodiscard]] Vec3 slide(const NavLocation& from, Vec3 to) const;
    /// Appends the corners of the shortest line through a corridor of polygons (the funnel algorithm), and then `to`.
    /// The line starts at the last of `points`.
    void stringPull(std::span<const dtPolyRef> corridor, Vec3 to, std::vector<Vec3>& points) const;
    /// Returns the height of the polygon's point that is nearest to `point`.
    [[nodiscard]] float heightOn(dtPolyRef polygon, Vec3 point) const;

    [[nodiscard]] std::vector<Triangle> surface() const;

private:
    void forEachTile(const level::Aabb& region, FunctionRef<void(int index)> visit) const;
    /// Returns the boxes and areas that may cut a tile, in the mesh's own coordinates and in a canonical order.
    [[nodiscard]] std::vector<Cutter> cuttersOf(int index) const;
    /// Installs the tile for the current obstacles. Returns false if that tile is already installed.
    bool installTile(int index);
    void orderLinks(int index);
    void orderLinksAround(int index);
    [[nodiscard]] bool raycastReaches(const NavLocation& from, Vec3 to) const;

    Tiling tiling_;
    Vec3 origin_;
    const GroundNav* obstacles_;
    /// How far above or below the navmesh a point may be and still count as on that storey, in metres.
    float storeyTolerance_;
    /// For each tile, a hash of what it was made from, or 0 if it has not been added.
    std::vector<std::uint64_t> keys_;
    dtNavMesh detour_;
    dtNavMeshQuery query_;
    /// One query object for each job, because `slide` is the only query here that writes to its object.
    mutable PerJob<std::optional<dtNavMeshQuery>> slideQueries_;
    dtQueryFilter anyPolygon_;
};

inline Vec3 cornerOf(const dtMeshTile& tile, const dtPoly& polygon, unsigned corner) {
    const float* parts = tile.verts + std::size_t{3} * polygon.verts[corner % polygon.vertCount];
    return {parts[0], parts[1], parts[2]};
}

} // namespace wits::nav
