#include "nav/mesh_check.hpp"

#include "core/geometry.hpp"

#if WITS_NAVMESH
#include "nav/mesh/tiling.hpp"
#endif

#include <fmt/format.h>

namespace wits::nav {
namespace {

std::string likelyCauseOfMissingFloor(const level::Mesh& mesh) {
    // The area of the triangles that would be walkable if `up` pointed up.
    const auto areaFacing = [&](Vec3 up) {
        double area = 0;
        for (const auto& [a, b, c] : mesh.triangles.all()) {
            const Vec3 normal = cross(b - a, c - a);
            if (mesh.isWalkable(dot(normal, up), length(normal))) area += length(normal);
        }
        return area;
    };
    const double upward = areaFacing({0, 1, 0});
    const double downward = areaFacing({0, -1, 0});
    const double alongZ = areaFacing({0, 0, 1});
    if (alongZ > 2 * std::max({upward, downward, areaFacing({0, 0, -1})}))
        return R"(its triangles mostly face along Z, so Z may be its up axis; give "up": "z", or turn it so that Y is up)";
    if (downward > 2 * upward)
        return "its level triangles face down, as their corners run clockwise seen from above; reverse their winding "
               "so that its floors face up";
    if (upward == 0)
        return fmt::format(R"(every triangle is steeper than the "maxSlope" of {} degrees; is its "up" right?)",
                           mesh.maxSlope);
    const Vec3 size = mesh.triangles.bounds().size();
    return fmt::format(
        R"(its floors are too narrow, or have less headroom than the "agentHeight" of {} m; it measures {:.4g} x {:.4g} x {:.4g} m, so is its "scale" right?)",
        mesh.agentHeight, size.x, size.y, size.z);
}

} // namespace

std::string explainMissingFloor(const level::Mesh& mesh) {
    return fmt::format("the mesh has no floor with room for a body of radius {} m: {}", mesh.radii.front(),
                       likelyCauseOfMissingFloor(mesh));
}

#if WITS_NAVMESH

Diagnostics checkMesh(const level::Mesh& mesh) {
    Diagnostics found;
    for (const float radius : mesh.radii) {
        const std::optional<level::Aabb> band = Tiling(mesh, listedSize(mesh, radius)).findTooTallBand();
        if (!band) continue;
        found.error(
            {}, {},
            fmt::format(
                R"(the mesh has walkable ground at every height from {:.0f} to {:.0f} m near x {:.0f}, z {:.0f}, which is past the limit of {} m for one navmesh tile; give a smaller "scale" or "cellSize", or split the level)",
                band->low.y, band->high.y, band->centre().x, band->centre().z, level::Mesh::maxBakeHeight));
        return found;
    }
    const Tiling narrowest(mesh, listedSize(mesh, mesh.radii.front()));
    for (int index = 0; index < narrowest.count(); ++index) {
        if (narrowest.tile(index).polygonCount() > 0) return found;
    }
    found.warning({}, {}, explainMissingFloor(mesh));
    return found;
}

#else

Diagnostics checkMesh(const level::Mesh& /*mesh*/) {
    return {}; // The field table rejects every mesh in such a build.
}

#endif

} // namespace wits::nav
