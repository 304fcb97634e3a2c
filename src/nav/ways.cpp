#include "nav/ways.hpp"

#include "nav/grid_ways.hpp"

#if WITS_NAVMESH
#include "nav/mesh/mesh_ways.hpp"
#endif

namespace wits {

std::optional<Vec3> Ways::somewhereNear(Vec3 from, Vec3 centre, float distance, float radius, Random& random) {
    constexpr int tries = 16;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::optional<Vec3> place = snap(centre + random.inDisc(distance), radius);
        if (place && groundDistance(*place, centre) <= distance && connected(from, *place, radius)) return place;
    }
    return std::nullopt;
}

void Ways::find(const RouteQuery& query, FoundRoute& route, std::int64_t budget) {
    if (!immediateSearch_) immediateSearch_ = makeSearch();
    immediateSearch_->reset();
    immediateSearch_->advance(query, budget, route);
}

std::unique_ptr<Ways> makeWays(const level::Level& level) {
    if (level.geometry().hasGrid()) return std::make_unique<GridWays>(level);
#if WITS_NAVMESH
    if (level.geometry().mesh() != nullptr) return std::make_unique<MeshWays>(level);
#endif
    return nullptr;
}

} // namespace wits
