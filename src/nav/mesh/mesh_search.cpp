#include "nav/mesh/mesh_search.hpp"

namespace wits::nav {

bool MeshSearch::advance(const PathQuery& query, std::int64_t budget, PathResult& path) {
    path.clear();
    if (!searching_) searching_ = begin(query, path);
    if (searching_) {
        // The navmesh outlines the areas for its own radius, which may be wider than the agent's.
        level::CostSampler costs(areas_, nav_.navmeshFor(query.radius).radius(), query.costs);
        const std::optional<PathStatus> status =
            search_.run(nav_.graphFor(query.radius), areas_.affects(query.costs) ? &costs : nullptr, budget, path.work);
        if (!status) return false;
        searching_ = false;
        path.status = *status;
        if (path.status != PathStatus::unreachable) followCorridor(query, path);
    }
    for (Vec3& point : path.points) point = nav_.projectToFloor(point);
    return true;
}

bool MeshSearch::begin(const PathQuery& query, PathResult& path) {
    path.work = 20;
    const MeshGraph& graph = nav_.graphFor(query.radius);
    const std::optional<NavLocation> start = nav_.locate(query.from, query.radius);
    const std::optional<NavLocation> goal = nav_.locate(query.to, query.radius);
    if (!start || !goal || !graph.isReachable(graph.nodeOf(start->polygon), graph.nodeOf(goal->polygon))) return false;
    if (!areas_.affects(query.costs) && nav_.canWalkStraight(start->point, goal->point, query.radius)) {
        path.status = PathStatus::found;
        path.points.assign({start->point, goal->point});
        return false;
    }
    search_.start(*start, *goal, areas_.lowestCost(query.costs));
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
    const MeshGraph& graph = nav_.graphFor(query.radius);
    const bool reachesGoal = path.status == PathStatus::found;
    addLeg(query, reachesGoal ? search_.goalPoint() : graph.centreOf(graph.nodeOf(corridor.back().polygon)), path);
}

void MeshSearch::addLeg(const PathQuery& query, Vec3 to, PathResult& path) {
    Navmesh& navmesh = nav_.navmeshFor(query.radius);
    std::vector<Vec3>& points = path.points;
    std::size_t kept = points.size();
    navmesh.stringPull(leg_, points.back(), to, points);
    leg_.clear();
    if (areas_.affects(query.costs)) return;
    // A corridor can bend at a tile's corner in open ground. Such a corner is dropped.
    for (std::size_t corner = kept; corner + 1 < points.size(); ++corner) {
        path.work += 10;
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
