#include "nav/mesh/corridor_search.hpp"

namespace wits::nav {
namespace {

/// The work of expanding one polygon, in the units of `routeBudget`.
constexpr std::int64_t polygonWork = 6;

/// Returns a point on a portal that is near the shortest line between two points, as seen from above.
Vec3 crossingOf(const MeshGraph::Portal& portal, Vec3 from, Vec3 to) {
    const Vec3 edge = flat(portal.right - portal.left);
    if (lengthSquared(edge) < 1e-8F) return portal.left;
    const auto along = [&](Vec3 point) { return dot(point - portal.left, edge) / lengthSquared(edge); };
    const auto away = [&](Vec3 point) { return std::abs(cross(point - portal.left, edge).y) + 1e-6F; };
    const float fraction = along(from) + (along(to) - along(from)) * away(from) / (away(from) + away(to));
    // The rest of the path may not lead straight to the goal. Avoiding the portal's ends reduces the error if so.
    return lerp(portal.left, portal.right, 0.125F + 0.75F * std::clamp(fraction, 0.F, 1.F));
}

} // namespace

void CorridorSearch::start(const NavLocation& from, const NavLocation& goal, float lowestCost) {
    goal_ = goal;
    lowestCost_ = lowestCost;
    closedCount_ = 0;
    nearest_ = 0;
    nearestDistanceSquared_ = INFINITY;
    visits_.assign(1, {.polygon = from.polygon, .entry = from.point, .cost = 0, .total = 0});
    open_.clear();
    pushOpen(0);
    graph_ = nullptr;
}

void CorridorSearch::useGraph(const MeshGraph& graph) {
    if (graph_ == &graph && graphVersion_ == graph.version()) return;
    graph_ = &graph;
    graphVersion_ = graph.version();
    visitOfNode_.resize(graph.size());
    for (std::uint32_t index = 0; index < visits_.size(); ++index) {
        if (const std::optional<Node> node = graph.findNode(visits_[index].polygon)) visitOfNode_[*node] = index;
    }
}

std::optional<PathStatus> CorridorSearch::run(const MeshGraph& graph, const AgentProfile& agent,
                                              level::CostSampler* costs, std::int64_t budget, std::int64_t& work) {
    useGraph(graph);
    costs_ = costs;
    agent_ = &agent;
    while (closedCount_ < maxPolygons_) {
        if (work >= budget) return std::nullopt;
        const std::uint32_t index = closeBest();
        if (index == noVisit) return PathStatus::unreachable;
        if (visits_[index].polygon == goal_.polygon)
            return traceBack(index) ? PathStatus::found : PathStatus::unreachable;
        if (const std::optional<Node> node = graph.findNode(visits_[index].polygon)) expand(*node);
        work += polygonWork + (costs != nullptr ? costs->takeWork() : 0);
    }
    return traceBack(nearest_) && corridor_.size() > 1 ? PathStatus::partial : PathStatus::unreachable;
}

std::uint32_t CorridorSearch::closeBest() {
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater());
        const std::uint32_t index = open_.back().second;
        open_.pop_back();
        if (std::exchange(visits_[index].closed, true)) continue;
        ++closedCount_;
        return index;
    }
    return noVisit;
}

void CorridorSearch::pushOpen(std::uint32_t index) {
    open_.emplace_back(visits_[index].total, index);
    std::ranges::push_heap(open_, std::greater());
}

std::uint32_t CorridorSearch::visitOf(Node node) {
    std::uint32_t& index = visitOfNode_[node];
    if (index >= visits_.size() || visits_[index].polygon != graph_->polygonOf(node)) {
        index = static_cast<std::uint32_t>(visits_.size());
        visits_.push_back({.polygon = graph_->polygonOf(node)});
    }
    float& multiplier = visits_[index].multiplier;
    if (multiplier == 0) multiplier = costs_ != nullptr ? costs_->at(graph_->centreOf(node)) : 1;
    return index;
}

void CorridorSearch::expand(Node node) {
    const std::uint32_t from = visitOf(node);
    if (const float toGo = lengthSquared(graph_->centreOf(node) - goal_.point); toGo < nearestDistanceSquared_) {
        nearest_ = from;
        nearestDistanceSquared_ = toGo;
    }
    for (const MeshGraph::Portal& portal : graph_->portalsOf(node)) {
        if (const std::uint32_t to = visitOf(portal.to); !visits_[to].closed)
            offer(from, to, crossingOf(portal, visits_[from].entry, goal_.point), nullptr);
    }
    for (const MeshGraph::OffMeshLink& link : graph_->linksFrom(node)) {
        if (const std::uint32_t to = visitOf(link.to); !visits_[to].closed) offer(from, to, link.start, &link);
    }
}

void CorridorSearch::offer(std::uint32_t from, std::uint32_t to, Vec3 exit, const MeshGraph::OffMeshLink* link) {
    const Visit& here = visits_[from];
    Visit& there = visits_[to];
    if (std::isinf(there.multiplier) && !std::isinf(here.multiplier)) return;
    const auto multiplierOf = [](const Visit& visit) { return std::min(visit.multiplier, level::trespassCost); };
    const Vec3 entry = link != nullptr ? link->end : exit;
    const float linkCost = link != nullptr ? agent_->costOf(link->tag) : 1;
    if (std::isinf(linkCost)) return;
    const float cost = here.cost + length(exit - here.entry) * multiplierOf(here) + length(entry - exit) * linkCost;
    // Two paths into a polygon end at different points, so they are compared by their totals and not by their costs.
    const float total =
        cost + length(goal_.point - entry) * (there.polygon == goal_.polygon ? multiplierOf(there) : lowestCost_);
    if (total >= there.total) return;
    there = {there.polygon, from, entry, cost, total, there.multiplier, link != nullptr};
    pushOpen(to);
}

std::optional<CorridorSearch::Step> CorridorSearch::stepInto(const Visit& visit) const {
    const std::optional<Node> to = graph_->findNode(visit.polygon);
    if (!to) return std::nullopt;
    if (visit.parent == noVisit) return Step{visit.polygon, nullptr};
    const std::optional<Node> from = graph_->findNode(visits_[visit.parent].polygon);
    if (!from) return std::nullopt;
    if (!visit.byLink) {
        const bool adjacent = std::ranges::count(graph_->portalsOf(*from), *to, &MeshGraph::Portal::to) > 0;
        return adjacent ? std::optional(Step{visit.polygon, nullptr}) : std::nullopt;
    }
    const MeshGraph::OffMeshLink* best = nullptr;
    const auto lengthOver = [&](const MeshGraph::OffMeshLink& link) {
        return length(link.start - visits_[visit.parent].entry) + length(link.end - link.start);
    };
    for (const MeshGraph::OffMeshLink& link : graph_->linksFrom(*from)) {
        if (link.to == *to && link.end == visit.entry && !std::isinf(agent_->costOf(link.tag)) &&
            (best == nullptr || lengthOver(link) < lengthOver(*best)))
            best = &link;
    }
    return best != nullptr ? std::optional(Step{visit.polygon, best}) : std::nullopt;
}

bool CorridorSearch::traceBack(std::uint32_t last) {
    corridor_.clear();
    for (std::uint32_t index = last; index != noVisit; index = visits_[index].parent) {
        const std::optional<Step> step = stepInto(visits_[index]);
        if (!step || corridor_.size() == visits_.size()) return false; // A damaged save could hold a cycle.
        corridor_.push_back(*step);
    }
    std::ranges::reverse(corridor_);
    return true;
}

void serialize(Columns<CorridorSearch::Visit>& columns) {
    using Visit = CorridorSearch::Visit;
    constexpr ValidRange cost{0, HUGE_VAL};
    columns.add("polygon", &Visit::polygon);
    columns.add("parent", &Visit::parent);
    columns.add("entry", &Visit::entry);
    columns.add("cost", &Visit::cost, cost);
    columns.add("total", &Visit::total, cost);
    columns.add("multiplier", &Visit::multiplier, cost);
    columns.add("byLink", &Visit::byLink);
    columns.add("closed", &Visit::closed);
}

void CorridorSearch::serialize(Archive& archive) {
    archive.value("goalPolygon", goal_.polygon);
    archive.value("goalPoint", goal_.point);
    archive.value("lowestCost", lowestCost_, valid::fraction);
    archive.value("nearest", nearest_);
    archive.value("nearestDistanceSquared", nearestDistanceSquared_, valid::anyNumber);
    archive.value("visits", visits_);
    if (!archive.loading()) return;
    archive.require(nearest_ < visits_.size(), "a search is impossible");
    graph_ = nullptr;
    open_.clear();
    closedCount_ = std::ranges::count(visits_, true, &Visit::closed);
    for (std::uint32_t index = 0; index < visits_.size(); ++index) {
        const Visit& visit = visits_[index];
        archive.require(visit.parent == noVisit || visit.parent < visits_.size(), "a search is impossible");
        if (!visit.closed && !std::isinf(visit.total)) pushOpen(index);
    }
}

} // namespace wits::nav
