#include "nav/mesh/mesh_search.hpp"

namespace wits {
namespace {

/// What a metre of forbidden ground costs a body that is already on it, so that it leaves by the shortest way.
constexpr float trespassRate = 1'000;

/// The point of a portal that is near the shortest way from one point to another, as seen from above.
Vec3 crossingOf(const MeshGraph::Portal& portal, Vec3 from, Vec3 to) {
    const Vec3 edge = flat(portal.right - portal.left);
    if (lengthSquared(edge) < 1e-8F) return portal.left;
    const auto along = [&](Vec3 point) { return dot(point - portal.left, edge) / lengthSquared(edge); };
    const auto away = [&](Vec3 point) { return std::abs(cross(point - portal.left, edge).y) + 1e-6F; };
    const float share = along(from) + (along(to) - along(from)) * away(from) / (away(from) + away(to));
    // The way on may not lead straight to the goal. Staying off the portal's ends makes that mistake cost less.
    return lerp(portal.left, portal.right, 0.125F + 0.75F * std::clamp(share, 0.F, 1.F));
}

} // namespace

RouteStatus MeshSearch::find(const MeshGraph& graph, const Level& level, const RouteQuery& query, const Footing& start,
                             const Footing& goal) {
    graph_ = &graph;
    level_ = &level;
    query_ = {start.point, goal.point, query.radius, false, query.costs};
    goal_ = graph.nodeOf(goal.polygon);
    leastRate_ = 1;
    for (const AreaCost& cost : query.costs) leastRate_ = std::min(leastRate_, cost.multiplier);
    ++search_;
    visits_.resize(graph.size());

    Node nearest = graph.nodeOf(start.polygon);
    Visit& first = visitOf(nearest);
    first.parent = nearest;
    first.entry = start.point;
    first.cost = 0;
    open_.assign(1, {0.F, nearest});
    const auto toGo = [&](Node node) { return lengthSquared(graph.centreOf(node) - goal.point); };
    for (work_ = 0; !open_.empty() && work_ < mostPolygons_;) {
        std::ranges::pop_heap(open_, std::greater());
        const Node node = open_.back().second;
        open_.pop_back();
        if (std::exchange(visits_[node].closed, true)) continue;
        ++work_;
        if (node == goal_) {
            traceBack(node);
            return RouteStatus::found;
        }
        if (toGo(node) < toGo(nearest)) nearest = node;
        expand(node);
    }
    traceBack(nearest);
    return open_.empty() || steps_.size() == 1 ? RouteStatus::unreachable : RouteStatus::partial;
}

MeshSearch::Visit& MeshSearch::visitOf(Node node) {
    Visit& visit = visits_[node];
    if (visit.search == search_) return visit;
    visit = {.search = search_};
    if (!query_.costs.empty()) visit.rate = level_->costAt(graph_->centreOf(node), query_.radius, query_.costs);
    return visit;
}

void MeshSearch::expand(Node node) {
    for (const MeshGraph::Portal& portal : graph_->portalsOf(node)) {
        if (!visitOf(portal.to).closed)
            offer(node, portal.to, crossingOf(portal, visits_[node].entry, query_.to), nullptr);
    }
    for (const MeshGraph::Leap& leap : graph_->leapsFrom(node)) {
        if (!visitOf(leap.to).closed) offer(node, leap.to, leap.start, &leap);
    }
}

void MeshSearch::offer(Node from, Node to, Vec3 exit, const MeshGraph::Leap* leap) {
    const Visit& here = visits_[from];
    Visit& there = visits_[to];
    if (std::isinf(there.rate) && !std::isinf(here.rate)) return;
    const auto rateOf = [](const Visit& visit) { return std::isinf(visit.rate) ? trespassRate : visit.rate; };
    const Vec3 entry = leap != nullptr ? leap->end : exit;
    const float cost = here.cost + length(exit - here.entry) * rateOf(here) + length(entry - exit);
    const auto total = [&](float soFar, Vec3 at) {
        return soFar + length(query_.to - at) * (to == goal_ ? rateOf(there) : leastRate_);
    };
    // Two ways in end at different points, so they are compared by where they would lead.
    if (total(cost, entry) >= total(there.cost, there.entry)) return;
    there = {search_, from, leap, entry, cost, there.rate};
    open_.emplace_back(total(cost, entry), to);
    std::ranges::push_heap(open_, std::greater());
}

void MeshSearch::traceBack(Node last) {
    steps_.assign(1, {last, visits_[last].leap});
    while (visits_[last].parent != last) {
        last = visits_[last].parent;
        steps_.push_back({last, visits_[last].leap});
    }
    std::ranges::reverse(steps_);
}

} // namespace wits
