#include "nav/surface.hpp"

#if WITS_NAVMESH
#include "nav/mesh/mesh_nav.hpp"
#endif

namespace wits::nav {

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

#else

void bakeAll(const level::Mesh& /*mesh*/, const std::function<void(double)>& /*progress*/) {}

#endif

} // namespace wits::nav
