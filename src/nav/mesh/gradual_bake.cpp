#include "nav/mesh/gradual_bake.hpp"

#include <map>

namespace wits::nav {

GradualBake::GradualBake(Navmesh& navmesh, Vec3 focus) : navmesh_(navmesh) {
    std::multimap<float, int> byDistance;
    for (int index = 0; index < navmesh.tiling().count(); ++index)
        byDistance.emplace(groundDistance(navmesh.tiling().extentOf(index).centre() + navmesh.origin(), focus), index);
    for (const auto& [distance, index] : byDistance) order_.push_back(index);
}

bool GradualBake::advance(const BakeProgress& progress, JobScheduler& jobs) {
    const Tiling& tiling = navmesh_.tiling();
    const auto countUpTo = [&](float tiles) {
        return static_cast<std::size_t>(std::clamp(ceilToInt(tiles), 0, static_cast<int>(order_.size())));
    };
    for (; started_ < countUpTo(progress.tiles); ++started_) {
        if (tiling.mesh.tiles.find(tiling.keyOf(order_[started_])) == nullptr)
            running_.push_back({started_, TileBake(tiling, order_[started_])});
    }
    jobs.forEach(running_.size(), 1, [&](std::size_t first, std::size_t end) {
        for (Running& each : std::span(running_).subspan(first, end - first)) each.bake.advance();
    });
    const std::size_t before = added_;
    for (; added_ < countUpTo(progress.finishedTiles); ++added_) {
        if (!running_.empty() && running_.front().position == added_) {
            tiling.mesh.tiles.add(running_.front().bake.finish());
            running_.erase(running_.begin());
        }
        navmesh_.addTile(order_[added_]);
    }
    return added_ > before;
}

} // namespace wits::nav
