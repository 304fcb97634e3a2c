#include "nav/mesh/mesh_search.hpp"

namespace wits::nav {

bool MeshSearch::advance(const PathQuery& query, std::int64_t budget, PathResult& route) {
    route.clear();
    if (!searching_) searching_ = begin(query, route);
    if (searching_) {
        // The navmesh outlines the areas for its own radius, which may be wider than the agent's.
        level::CostSampler costs(areas_, nav_.navmeshFor(query.radius).radius(), query.costs);
        const std::optional<PathStatus> status = search_.run(
            nav_.graphFor(query.radius), areas_.affects(query.costs) ? &costs : nullptr, budget, route.work);
        if (!status) return false;
        searching_ = false;
        route.status = *status;
        if (route.status != PathStatus::unreachable) followCorridor(query, route);
    }
    for (Vec3& point : route.points) point = nav_.onFloor(point);
    return true;
}

bool MeshSearch::begin(const PathQuery& query, PathResult& route) {
    route.work = 20;
    const MeshGraph& graph = nav_.graphFor(query.radius);
    const std::optional<NavLocation> start = nav_.footing(query.from, query.radius);
    const std::optional<NavLocation> goal = nav_.footing(query.to, query.radius);
    if (!start || !goal || !graph.leads(graph.nodeOf(start->polygon), graph.nodeOf(goal->polygon))) return false;
    if (!areas_.affects(query.costs) && nav_.canWalkStraight(start->point, goal->point, query.radius)) {
        route.status = PathStatus::found;
        route.points.assign({start->point, goal->point});
        return false;
    }
    search_.start(*start, *goal, areas_.lowestCost(query.costs));
    return true;
}

void MeshSearch::followCorridor(const PathQuery& query, PathResult& route) {
    // String pulling cannot be suspended, so an agent's path is cut short after this many polygons.
    constexpr std::size_t maxPulledPolygons = 512;
    std::span<const CorridorSearch::Step> corridor = search_.corridor();
    if (!query.wholePath && corridor.size() > maxPulledPolygons) {
        corridor = corridor.first(maxPulledPolygons);
        route.status = PathStatus::partial;
    }
    route.points.push_back(search_.startPoint());
    leg_.clear();
    for (const CorridorSearch::Step& step : corridor) {
        if (step.leap != nullptr) {
            addLeg(query, step.leap->start, route);
            route.linkEnds.push_back(route.points.size());
            route.points.push_back(step.leap->end);
        }
        leg_.push_back(step.polygon);
    }
    const MeshGraph& graph = nav_.graphFor(query.radius);
    const bool reachesGoal = route.status == PathStatus::found;
    addLeg(query, reachesGoal ? search_.goalPoint() : graph.centreOf(graph.nodeOf(corridor.back().polygon)), route);
}

void MeshSearch::addLeg(const PathQuery& query, Vec3 to, PathResult& route) {
    Navmesh& navmesh = nav_.navmeshFor(query.radius);
    std::vector<Vec3>& points = route.points;
    std::size_t kept = points.size();
    navmesh.pullThrough(leg_, points.back(), to, points);
    leg_.clear();
    if (areas_.affects(query.costs)) return;
    // A corridor can bend at a tile's corner in open ground. Such a corner is dropped.
    for (std::size_t corner = kept; corner + 1 < points.size(); ++corner) {
        route.work += 10;
        if (!navmesh.straight(points[kept - 1], points[corner + 1])) points[kept++] = points[corner];
    }
    points[kept] = to;
    points.resize(kept + 1);
}

void MeshSearch::serialize(Archive& archive) {
    archive.value("searching", searching_);
    if (searching_) search_.serialize(archive);
}

} // namespace wits::nav
