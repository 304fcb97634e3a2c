#include "nav/grid_search.hpp"

#include "nav/pull_straight.hpp"

namespace wits::nav {
namespace {

/// Smoothing cannot be suspended, so an agent's path is cut short after this many turns. The agent keeps only the first
/// few corners anyway, and searches again as it reaches them.
constexpr std::size_t maxSmoothedTurns = 128;

double eightWayLength(std::span<const level::Cell> turns) {
    int straights = 0;
    int diagonals = 0;
    for (std::size_t index = 1; index < turns.size(); ++index) {
        const int across = std::abs(turns[index].x - turns[index - 1].x);
        const int along = std::abs(turns[index].z - turns[index - 1].z);
        diagonals += std::min(across, along);
        straights += std::abs(across - along);
    }
    return straights + diagonals * std::numbers::sqrt2;
}

/// Lists the path to `goal` in `turns`. It leaves out each node that lies on a straight line between its neighbours,
/// unless the cost multiplier changes there.
void readWeightedPath(Frontier& frontier, level::Cell goal, std::vector<level::Cell>& turns) {
    turns.assign(1, goal);
    const Frontier::Visit* next = &frontier[frontier.find(goal)];
    std::uint64_t nextStepCost = 0;
    level::Cell nextStep;
    for (; next->parent != Frontier::none; next = &frontier[next->parent]) {
        const Frontier::Visit& visit = frontier[next->parent];
        const level::Cell step{next->cell.x - visit.cell.x, next->cell.z - visit.cell.z};
        const std::uint64_t stepCost = next->cost - visit.cost;
        if (step == nextStep && stepCost == nextStepCost) turns.pop_back();
        turns.push_back(visit.cell);
        nextStep = step;
        nextStepCost = stepCost;
    }
    std::ranges::reverse(turns);
}

void serializeLocation(Archive& archive, std::string_view tag, GridLayer::Location& location) {
    archive.section(tag, [&] {
        archive.value("point", location.point);
        archive.value("node", location.node);
    });
}

} // namespace

GridSearch::GridSearch(GridNav& nav, const level::Level& level) : nav_(nav), level_(level) {
    turns_.reserve(256);
    spare_.reserve(256);
}

bool GridSearch::advance(const PathQuery& query, std::int64_t budget, PathResult& route) {
    route.clear();
    Call call{query, nav_.layerFor(query.radius), {level_.areaMap(), query.radius, query.costs}, route};
    if (stage_ == Stage::idle) stage_ = begin(call);
    if (stage_ == Stage::shortest) stage_ = continueShortest(call, budget);
    if (stage_ == Stage::cheapest) stage_ = continueCheapest(call, budget);
    route.work += call.costs.takeWork();
    for (Vec3& point : route.points) point = nav_.projectToGround(point, query.radius);
    return stage_ == Stage::idle;
}

GridSearch::Stage GridSearch::begin(Call& call) {
    const PathQuery& query = call.query;
    call.route.work = 10;
    const auto start = call.layer.locate(query.from, query.radius);
    const auto goal = call.layer.locate(query.to, query.radius);
    if (!start || !goal || !call.layer.regions().joined(start->node, goal->node)) return Stage::idle;
    start_ = *start;
    goal_ = *goal;
    lowestCost_ = level_.areaMap().lowestCost(query.costs);
    trespassing_ = false;
    if (lowestCost_ < 1) return beginCheapest(call);

    if (!query.wholePath && nav_.canWalkStraight(start_.point, goal_.point, query.radius)) {
        turns_.clear();
        call.route.status = PathStatus::found;
        call.route.points.assign({start_.point, goal_.point});
        return crossesCostlyGround(call) ? beginCheapest(call) : Stage::idle;
    }
    JumpSearch::start(frontier_, start_.node, goal_.node);
    return Stage::shortest;
}

GridSearch::Stage GridSearch::continueShortest(Call& call, std::int64_t budget) {
    JumpSearch search(call.layer.grid(), frontier_, goal_.node);
    const SearchStatus status = search.run(budget - call.route.work);
    call.route.work += search.work();
    if (status != SearchStatus::succeeded) return status == SearchStatus::suspended ? Stage::shortest : Stage::idle;

    search.readPath(turns_);
    call.route.gridLength = eightWayLength(turns_) * level_.geometry().layout().cellSize;
    smoothShortest(call);
    // No ground is cheaper than plain ground here, so a shortest path that crosses nothing costly is also the cheapest.
    return crossesCostlyGround(call) ? beginCheapest(call) : Stage::idle;
}

GridSearch::Stage GridSearch::beginCheapest(Call& call) {
    const std::int64_t work = call.route.work;
    call.route.clear();
    call.route.work = work;
    if (std::isinf(call.costs.at(goal_.point))) return Stage::idle;
    trespassing_ = std::isinf(call.costs.at(start_.point));
    frontier_.clear();
    frontier_.offer(start_.node, 0, weightedCost(start_.node, goal_.node, lowestCost_), Frontier::none, 0);
    return Stage::cheapest;
}

GridSearch::Stage GridSearch::continueCheapest(Call& call, std::int64_t budget) {
    WeightedSearch search{call.layer.grid(),
                          level_.geometry().layout(),
                          call.layer.quadtree(),
                          call.costs,
                          frontier_,
                          goal_.node,
                          lowestCost_,
                          trespassing_};
    const SearchStatus status = search.run(budget - call.route.work);
    if (status == SearchStatus::succeeded) {
        readWeightedPath(frontier_, goal_.node, turns_);
        smoothCheapest(call, search);
    }
    call.route.work += search.work;
    return status == SearchStatus::suspended ? Stage::cheapest : Stage::idle;
}

std::size_t GridSearch::turnsToSmooth(const PathQuery& query) const {
    return query.wholePath ? turns_.size() : std::min(turns_.size(), maxSmoothedTurns);
}

void GridSearch::smoothShortest(Call& call) {
    PathResult& route = call.route;
    const std::size_t count = turnsToSmooth(call.query);
    route.status = count == turns_.size() ? PathStatus::found : PathStatus::partial;
    route.points.push_back(start_.point);
    for (const level::Cell turn : std::span(turns_).first(count)) route.points.push_back(call.layer.positionOf(turn));
    if (route.status == PathStatus::found) route.points.push_back(goal_.point);
    pullStraight(route.points, spare_, level_.geometry().layout().cellSize,
                 [&](Vec3 from, Vec3 to) { return canWalkStraight(call, from, to); });
}

/// Smooths each stretch over ground of one cost separately. Otherwise the path would leave its road.
void GridSearch::smoothCheapest(Call& call, WeightedSearch& search) {
    PathResult& route = call.route;
    const std::size_t count = turnsToSmooth(call.query);
    route.status = count == turns_.size() ? PathStatus::found : PathStatus::partial;
    stretch_.assign(1, start_.point);
    // The first and last nodes stand in for the start and the goal, which are known to be allowed.
    const auto costOfTurn = [&](std::size_t index) {
        const float cost = search.costAt(turns_[index]);
        return std::isinf(cost) ? 1 : cost;
    };
    float cost = costOfTurn(0);
    for (std::size_t index = 0; index < count; ++index) {
        const bool last = index + 1 == count;
        const float limit = std::exchange(cost, last ? cost : costOfTurn(index + 1));
        stretch_.push_back(call.layer.positionOf(turns_[index]));
        if (!last && cost == limit) continue;
        if (last && route.status == PathStatus::found) stretch_.push_back(goal_.point);
        pullStraight(stretch_, spare_, level_.geometry().layout().cellSize, [&](Vec3 from, Vec3 to) {
            return canWalkStraight(call, from, to) && costsAtMost(call, limit, from, to);
        });
        route.points.insert(route.points.end(), stretch_.begin(), stretch_.end() - (last ? 0 : 1));
        stretch_.erase(stretch_.begin(), stretch_.end() - 1);
    }
}

bool GridSearch::canWalkStraight(Call& call, Vec3 from, Vec3 to) const {
    const float cellSize = level_.geometry().layout().cellSize;
    call.route.work += 2 + static_cast<std::int64_t>(std::abs(from.z - to.z) / cellSize / 4);
    // The test is slightly wider than the agent, so that the line also passes when it is checked again from part-way.
    return nav_.canWalkStraight(from, to, call.query.radius + GridLayer::tolerance * cellSize / 2);
}

bool GridSearch::costsAtMost(Call& call, float limit, Vec3 from, Vec3 to) const {
    return call.costs.isAtMost(limit, from, to, level_.geometry().layout().cellSize / 2);
}

bool GridSearch::crossesCostlyGround(Call& call) const {
    if (!level_.areaMap().affects(call.query.costs)) return false;
    Vec3 from = start_.point;
    const auto crossesUpTo = [&](Vec3 to) {
        return call.costs.at(to) > 1 || !costsAtMost(call, 1, std::exchange(from, to), to);
    };
    return std::ranges::any_of(std::span(call.route.points).subspan(1), crossesUpTo) ||
           std::ranges::any_of(std::span(turns_).subspan(turnsToSmooth(call.query)),
                               [&](level::Cell turn) { return crossesUpTo(call.layer.positionOf(turn)); });
}

void GridSearch::serialize(Archive& archive) {
    archive.value("stage", stage_, valid::upTo(Stage::cheapest));
    if (stage_ == Stage::idle) return;
    serializeLocation(archive, "start", start_);
    serializeLocation(archive, "goal", goal_);
    archive.value("lowestCost", lowestCost_, valid::fraction);
    archive.value("trespassing", trespassing_);
    const level::GridLayout& layout = level_.geometry().layout();
    const level::CellRect nodes{{1, 1}, {layout.width, layout.height}};
    archive.require(nodes.contains(start_.node) && nodes.contains(goal_.node), "a search leaves the grid");
    frontier_.serialize(archive, nodes, [&](level::Cell node) { return weightedCost(node, goal_.node, lowestCost_); });
}

} // namespace wits::nav
