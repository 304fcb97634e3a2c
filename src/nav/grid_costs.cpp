// Routes over a grid for those who mind what they walk on.
#include "nav/grid_ways.hpp"
#include "nav/pull_straight.hpp"
#include "nav/weighted_search.hpp"

namespace wits {

bool GridWays::costsTheSameAllAlong(Vec3 from, Vec3 to, const RouteQuery& query, float cost) const {
    const int samples = 1 + floorToInt(2 * groundDistance(from, to) / layout_.cellSize);
    for (int sample = 1; sample < samples; ++sample) {
        const Vec3 point = lerp(from, to, static_cast<float>(sample) / static_cast<float>(samples));
        if (level_.costAt(raised(flat(point), level_.ground().heightAt(point)), query.radius, query.costs) > cost)
            return false;
    }
    return true;
}

void GridWays::weigh(const Layer& layer, const Foothold& start, const Foothold& goal, const RouteQuery& query,
                     FoundRoute& route) {
    float cheapest = 1;
    bool matters = false;
    for (const Area& area : level_.areas()) {
        const std::optional<float> cost = area.costIn(query.costs);
        cheapest = std::min(cheapest, cost.value_or(1));
        matters |= cost.has_value();
    }
    const auto costAt = [&](Vec3 point) { return level_.costAt(underfoot(point, 0), query.radius, query.costs); };
    // The shortest route is also the cheapest, if nothing is cheaper than plain ground and it crosses nothing dearer.
    bool crosses = cheapest < 1;
    for (std::size_t leg = 1; matters && !crosses && leg < route.points.size(); ++leg) {
        crosses =
            costAt(route.points[leg]) > 1 || !costsTheSameAllAlong(route.points[leg - 1], route.points[leg], query, 1);
    }
    if (!crosses) return;

    // One that stands where it must never go may cross that ground to leave it.
    const float forbidden = std::isinf(costAt(start.point)) ? 1'000 : INFINITY;
    const auto costOf = [&](Cell node) { return std::min(costAt(pointOf(layer, node)), forbidden); };
    turns_.clear();
    if (!std::isinf(costAt(goal.point)))
        route.work += weightedSearch(layer.grid.open(), start.node, goal.node, cheapest, costOf, frontier_, turns_);
    route.gridLength.reset();
    route.points.clear();
    if (turns_.empty()) {
        route.status = RouteStatus::unreachable;
        return;
    }
    // Each stretch over ground of one cost is pulled straight by itself, or the route would leave its road.
    stretch_.assign(1, start.point);
    for (std::size_t index = 0; index < turns_.size(); ++index) {
        const bool last = index + 1 == turns_.size();
        const float cost = costOf(turns_[index]);
        stretch_.push_back(pointOf(layer, turns_[index]));
        if (!last && costOf(turns_[index + 1]) == cost) continue;
        if (last) stretch_.push_back(goal.point);
        pullStraight(stretch_, spare_, layout_.cellSize, [&](Vec3 a, Vec3 b) {
            route.work += 4;
            return straight(a, b, query.radius) && costsTheSameAllAlong(a, b, query, cost);
        });
        route.points.insert(route.points.end(), stretch_.begin(), stretch_.end() - (last ? 0 : 1));
        stretch_.erase(stretch_.begin(), stretch_.end() - 1);
    }
}

} // namespace wits
