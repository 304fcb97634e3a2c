#include "nav/mesh/mesh_search.hpp"

namespace wits::nav {

bool MeshSearch::advance(const PathQuery& query, std::int64_t budget, PathResult& path) {
    path.clear();
    if (query.unbudgeted && nav_->lookUpPath(query, path.points)) {
        path.status = PathStatus::found;
        return true;
    }
    if (!searching_) searching_ = begin(query, path);
    if (searching_) {
        // The navmesh outlines the areas for its own radius, which may be wider than the agent's.
        level::CostSampler costs(areas(), nav_->navmeshFor(query.agent).radius(), query.agent.costs, query.agent.fly);
        const std::optional<PathStatus> status =
            search_.run(nav_->graphFor(query.agent), query.agent, areas().affects(query.agent.costs) ? &costs : nullptr,
                        budget, path.work);
        if (!status) return false;
        searching_ = false;
        path.status = *status;
        if (path.status != PathStatus::unreachable) followCorridor(query, path);
    }
    for (Vec3& point : path.points) point = nav_->projectToFloor(point, query.agent);
    return true;
}

bool MeshSearch::begin(const PathQuery& query, PathResult& path) {
    path.work = 120;
    const MeshGraph& graph = nav_->graphFor(query.agent);
    const std::optional<NavLocation> start = nav_->locate(query.from, query.agent);
    const std::optional<NavLocation> goal = nav_->locate(query.to, query.agent);
    const auto islandOf = [&](const NavLocation& at) { return graph.islandOf(graph.nodeOf(at.polygon)); };
    if (!start || !goal || !graph.leadsTo(islandOf(*start), islandOf(*goal), query.agent)) return false;
    if (!areas().affects(query.agent.costs) && nav_->canWalkStraight(start->point, goal->point, query.agent)) {
        path.status = PathStatus::found;
        path.points.assign({start->point, goal->point});
        return false;
    }
    search_.start(*start, *goal, areas().lowestCost(query.agent.costs));
    return true;
}

void MeshSearch::followCorridor(const PathQuery& query, PathResult& path) {
    // String pulling cannot be suspended, so an agent's path is cut short after this many polygons.
    constexpr std::size_t maxPulledPolygons = 512;
    std::span<const CorridorSearch::Step> corridor = search_.corridor();
    if (!query.wholePath && corridor.size() > maxPulledPolygons) {
        corridor = corridor.first(maxPulledPolygons);
        path.status = PathStatus::partial;
    }
    path.points.push_back(search_.startPoint());
    leg_.clear();
    for (const CorridorSearch::Step& step : corridor) {
        if (step.link != nullptr) {
            addLeg(query, step.link->start, path);
            path.linkEnds.push_back(path.points.size());
            path.points.push_back(step.link->end);
        }
        leg_.push_back(step.polygon);
    }
    const MeshGraph& graph = nav_->graphFor(query.agent);
    const bool reachesGoal = path.status == PathStatus::found;
    addLeg(query, reachesGoal ? search_.goalPoint() : graph.centreOf(graph.nodeOf(corridor.back().polygon)), path);
}

void MeshSearch::addLeg(const PathQuery& query, Vec3 to, PathResult& path) {
    Navmesh& navmesh = nav_->navmeshFor(query.agent);
    std::vector<Vec3>& points = path.points;
    std::size_t kept = points.size();
    navmesh.stringPull(leg_, to, points);
    leg_.clear();
    if (areas().affects(query.agent.costs)) return;
    // A corridor can bend at a tile's corner in open ground. Such a corner is dropped.
    for (std::size_t corner = kept; corner + 1 < points.size(); ++corner) {
        path.work += 40;
        if (!navmesh.canWalkStraight(points[kept - 1], points[corner + 1])) points[kept++] = points[corner];
    }
    points[kept] = to;
    points.resize(kept + 1);
}

void MeshSearch::serialize(Archive& archive) {
    archive.value("searching", searching_);
    if (searching_) search_.serialize(archive);
}

} // namespace wits::nav
