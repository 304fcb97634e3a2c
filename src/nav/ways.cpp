#include "nav/ways.hpp"

#include "nav/grid_ways.hpp"

namespace wits {

std::optional<Vec3> Ways::somewhereNear(Vec3 from, Vec3 centre, float distance, float radius, Random& random) {
    constexpr int tries = 16;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::optional<Vec3> place = snap(centre + random.inDisc(distance), radius);
        if (place && groundDistance(*place, centre) <= distance && connected(from, *place, radius)) return place;
    }
    return std::nullopt;
}

std::unique_ptr<Ways> makeWays(const Level& level) {
    if (level.ground().hasGrid()) return std::make_unique<GridWays>(level);
    return nullptr;
}

} // namespace wits
