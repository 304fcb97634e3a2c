#pragma once

#include "core/jobs.hpp"
#include "nav/mesh/tiling.hpp"

#include <DetourNavMeshQuery.h>

namespace wits::nav {

/// A point on a navmesh, and its polygon.
struct NavLocation {
    dtPolyRef polygon = 0;
    Vec3 point;
};

/// The polygons on which a body of one radius can stand. They depend on the furniture, and not on how it came there.
class Navmesh {
public:
    Navmesh(const level::Mesh& mesh, float radius, const Furniture& furniture);

    [[nodiscard]] float radius() const { return tiling_.radius; }
    [[nodiscard]] const dtNavMesh& detour() const { return detour_; }

    /// Replaces the tiles that `changed` touches. Answers whether any came out differently.
    bool update(std::span<const level::Aabb> changed, const Furniture& furniture);

    /// The nearest point within `reach` along the ground, on whichever storey is nearest.
    [[nodiscard]] std::optional<NavLocation> nearest(Vec3 point, float reach) const;
    /// Whether the line stays on the navmesh and ends on the storey of `to`.
    [[nodiscard]] bool straight(Vec3 from, Vec3 to) const;
    [[nodiscard]] Vec3 slide(const NavLocation& from, Vec3 to) const;
    /// Adds the corners of the shortest line through a corridor of polygons, and its end.
    void pullThrough(std::span<const dtPolyRef> corridor, Vec3 from, Vec3 to, std::vector<Vec3>& points);
    /// Of the point of a polygon that is nearest.
    [[nodiscard]] float heightOn(dtPolyRef polygon, Vec3 point) const;

    [[nodiscard]] std::vector<Triangle> surface() const;

private:
    bool lay(int index, const Furniture& furniture);
    void orderLinks(int index);
    [[nodiscard]] std::optional<NavLocation> under(Vec3 point) const;
    [[nodiscard]] bool reaches(const NavLocation& from, Vec3 to) const;

    Tiling tiling_;
    /// How far from the navmesh a point may be in height, and still be on that storey.
    float storey_;
    /// Of each tile as it is laid.
    std::vector<std::uint64_t> keys_;
    dtNavMesh detour_;
    dtNavMeshQuery query_;
    /// Of all the queries used here, only a slide writes to its query object.
    mutable PerJob<std::optional<dtNavMeshQuery>> sliders_;
    dtQueryFilter anyPolygon_;
    std::vector<Vec3> corners_;
};

inline Vec3 cornerOf(const dtMeshTile& tile, const dtPoly& polygon, unsigned corner) {
    const float* parts = tile.verts + std::size_t{3} * polygon.verts[corner % polygon.vertCount];
    return {parts[0], parts[1], parts[2]};
}

} // namespace wits::nav
