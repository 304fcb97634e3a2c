#include "nav/nav_provider.hpp"

#include "nav/grid_nav.hpp"

#if WITS_NAVMESH
#include "nav/mesh/mesh_nav.hpp"
#endif

namespace wits::nav {

std::optional<Vec3> NavProvider::randomPointNear(Vec3 from, Vec3 centre, float distance, float radius, Random& random) {
    constexpr int tries = 16;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::optional<Vec3> place = snap(centre + random.inDisc(distance), radius);
        if (place && groundDistance(*place, centre) <= distance && isReachable(from, *place, radius)) return place;
    }
    return std::nullopt;
}

void NavProvider::findPath(const PathQuery& query, PathResult& path, std::int64_t budget) {
    if (!immediateSearch_) immediateSearch_ = makeSearch();
    immediateSearch_->reset();
    immediateSearch_->advance(query, budget, path);
}

std::unique_ptr<NavProvider> makeNavProvider(const level::Level& level) {
    const MemoryScope scope(Subsystem::navigation);
    if (level.geometry().hasGrid()) return std::make_unique<GridNav>(level);
#if WITS_NAVMESH
    if (level.geometry().mesh() != nullptr) return std::make_unique<MeshNav>(level);
#endif
    return nullptr;
}

} // namespace wits::nav
