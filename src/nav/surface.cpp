#include "nav/surface.hpp"

#include "core/memory_scope.hpp"
#include "model/chunk_data.hpp"

#if WITS_NAVMESH
#include "nav/mesh/mesh_nav.hpp"
#endif

namespace wits::nav {

#if WITS_NAVMESH

void bakeAll(const level::Mesh& mesh, const std::function<void(double)>& progress) {
    for (std::size_t bake = 0; bake < mesh.radii.size(); ++bake) {
        const Tiling tiling(mesh, listedSize(mesh, mesh.radii[bake]));
        for (int index = 0; index < tiling.count(); ++index) {
            tiling.tile(index);
            if (progress)
                progress((static_cast<double>(bake) + (index + 1.0) / tiling.count()) /
                         static_cast<double>(mesh.radii.size()));
        }
    }
}

void bakeInPlace(Navigation& navigation, const std::function<void(double)>& progress) {
    if (navigation.triangles.empty()) return;
    const level::Mesh mesh(navigation);
    bakeAll(mesh, progress);
    navigation.baked = mesh.history.appendedTo(mesh.tiles.bytes());
    if (const std::optional<AutoLinks> limits = std::exchange(navigation.autoLinks, {})) {
        for (const MeshLink& link : findLedgeLinks(mesh, *limits)) navigation.links.push_back(link);
    }
}

#else

void bakeAll(const level::Mesh& /*mesh*/, const std::function<void(double)>& /*progress*/) {}
void bakeInPlace(Navigation& /*navigation*/, const std::function<void(double)>& /*progress*/) {}

#endif

std::shared_ptr<const level::LevelGeometry> geometryOf(const Navigation& navigation) {
    const MemoryScope scope(Subsystem::level);
    if (!navigation.autoLinks) return std::make_shared<const level::LevelGeometry>(navigation);
    Navigation withLinks = navigation;
    bakeInPlace(withLinks);
    return std::make_shared<const level::LevelGeometry>(withLinks);
}

const std::shared_ptr<const level::LevelGeometry>& geometryOf(const component::LevelChunk& chunk) {
    chunk.data->hasGeometry.ensure([&] { chunk.data->geometry = geometryOf(chunk.data->navigation); });
    return chunk.data->geometry;
}

} // namespace wits::nav
