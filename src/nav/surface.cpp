#include "nav/surface.hpp"

#if WITS_NAVMESH
#include "nav/mesh/mesh_ways.hpp"
#endif

namespace wits {

#if WITS_NAVMESH

void bakeAll(const level::Mesh& mesh, const std::function<void(double)>& progress) {
    for (std::size_t bake = 0; bake < mesh.radii.size(); ++bake) {
        const Tiling tiling(mesh, mesh.radii[bake]);
        for (int index = 0; index < tiling.count(); ++index) {
            tiling.tile(index, {});
            if (progress)
                progress((static_cast<double>(bake) + (index + 1.0) / tiling.count()) /
                         static_cast<double>(mesh.radii.size()));
        }
    }
}

std::vector<Triangle> walkableSurface(Ways& ways) {
    auto* overMesh = dynamic_cast<MeshWays*>(&ways);
    return overMesh != nullptr ? overMesh->navmeshFor(0).surface() : std::vector<Triangle>();
}

#else

void bakeAll(const Mesh& /*mesh*/, const std::function<void(double)>& /*progress*/) {}

std::vector<Triangle> walkableSurface(Ways& /*ways*/) {
    return {};
}

#endif

} // namespace wits
