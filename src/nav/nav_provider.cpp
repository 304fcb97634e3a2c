#include "nav/nav_provider.hpp"

namespace wits::nav {

std::optional<Vec3> NavProvider::randomPointNear(Vec3 from, Vec3 centre, float distance, const AgentProfile& agent,
                                                 Random& random) {
    constexpr int tries = 16;
    for (int attempt = 0; attempt < tries; ++attempt) {
        const std::optional<Vec3> place = snap(centre + random.inDisc(distance), agent);
        if (place && groundDistance(*place, centre) <= distance && isReachable(from, *place, agent)) return place;
    }
    return std::nullopt;
}

void NavProvider::findPath(const PathQuery& query, PathResult& path, std::int64_t budget) {
    if (!immediateSearch_) immediateSearch_ = makeSearch();
    immediateSearch_->reset();
    immediateSearch_->advance(query, budget, path);
}

} // namespace wits::nav
