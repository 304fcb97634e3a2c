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
    std::unique_ptr<PathSearch> search = takeIdleSearch();
    search->reset();
    search->advance(query, budget, path);
    const std::scoped_lock lock(idleMutex_);
    idleSearches_.push_back(std::move(search));
}

std::unique_ptr<PathSearch> NavProvider::takeIdleSearch() {
    const std::scoped_lock lock(idleMutex_);
    if (idleSearches_.empty()) return makeSearch();
    std::unique_ptr<PathSearch> search = std::move(idleSearches_.back());
    idleSearches_.pop_back();
    return search;
}

} // namespace wits::nav
