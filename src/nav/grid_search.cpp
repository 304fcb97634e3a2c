#include "nav/grid_search.hpp"

#include "nav/string_pull.hpp"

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

GridSearch::GridSearch() {
    turns_.reserve(256);
    scratch_.reserve(256);
}

bool GridSearch::advance(const PathQuery& query, std::int64_t budget, PathResult& path) {
    path.clear();
    const AgentProfile& agent = query.agent;
    Context context{query, nav_->layerFor(agent), {nav_->level.areaMap(), agent.radius, agent.costs, agent.fly}, path};
    if (stage_ == Stage::idle) stage_ = begin(context);
    if (stage_ == Stage::shortest) stage_ = continueShortest(context, budget);
    if (stage_ == Stage::cheapest) stage_ = continueCheapest(context, budget);
    path.work += context.costs.takeWork();
    for (Vec3& point : path.points) point = nav_->projectToGround(point, agent);
    return stage_ == Stage::idle;
}

GridSearch::Stage GridSearch::begin(Context& context) {
    const PathQuery& query = context.query;
    context.path.work = 10;
    const auto start = context.layer.locate(query.from, query.agent.radius);
    const auto goal = context.layer.locate(query.to, query.agent.radius);
    if (!start || !goal ||
        context.layer.islands().islandOf(start->node) != context.layer.islands().islandOf(goal->node))
        return Stage::idle;
    start_ = *start;
    goal_ = *goal;
    lowestCost_ = nav_->level.areaMap().lowestCost(query.agent.costs);
    trespassing_ = false;
    if (lowestCost_ < 1) return beginCheapest(context);

    if (!query.wholePath && nav_->canWalkStraight(start_.point, goal_.point, query.agent)) {
        turns_.clear();
        context.path.status = PathStatus::found;
        context.path.points.assign({start_.point, goal_.point});
        return crossesCostlyGround(context) ? beginCheapest(context) : Stage::idle;
    }
    if (query.unbudgeted && query.agent.costs.empty() && JumpGraph::suits(context.layer.grid()))
        return searchGraph(context);
    JumpSearch::start(frontier_, start_.node, goal_.node);
    return Stage::shortest;
}

GridSearch::Stage GridSearch::continueShortest(Context& context, std::int64_t budget) {
    JumpSearch search(context.layer.grid(), frontier_, goal_.node);
    const SearchStatus status = search.run(budget - context.path.work);
    context.path.work += search.work();
    if (status != SearchStatus::succeeded) return status == SearchStatus::suspended ? Stage::shortest : Stage::idle;

    search.readPath(turns_);
    context.path.gridLength = eightWayLength(turns_) * layout().cellSize;
    smoothShortest(context);
    // No ground is cheaper than plain ground here, so a shortest path that crosses nothing costly is also the cheapest.
    return crossesCostlyGround(context) ? beginCheapest(context) : Stage::idle;
}

GridSearch::Stage GridSearch::searchGraph(Context& context) {
    chargedTo(Subsystem::navigation, [&] { context.layer.graph().findPath(start_.node, goal_.node, turns_); });
    context.path.status = PathStatus::found;
    context.path.gridLength = eightWayLength(turns_) * layout().cellSize;
    funnel_.smooth(context.layer, turns_, {start_.point, goal_.point, context.query.agent}, context.path);
    return Stage::idle;
}

GridSearch::Stage GridSearch::beginCheapest(Context& context) {
    const std::int64_t work = context.path.work;
    context.path.clear();
    context.path.work = work;
    if (std::isinf(context.costs.at(goal_.point))) return Stage::idle;
    trespassing_ = std::isinf(context.costs.at(start_.point));
    frontier_.clear();
    frontier_.offer(start_.node, 0, weightedCost(start_.node, goal_.node, lowestCost_), Frontier::none, 0);
    return Stage::cheapest;
}

GridSearch::Stage GridSearch::continueCheapest(Context& context, std::int64_t budget) {
    WeightedSearch search{context.layer.grid(), layout(),    context.layer.quadtree(),
                          context.costs,        frontier_,   goal_.node,
                          lowestCost_,          trespassing_};
    const SearchStatus status = search.run(budget - context.path.work);
    if (status == SearchStatus::succeeded) {
        readWeightedPath(frontier_, goal_.node, turns_);
        smoothCheapest(context, search);
    }
    context.path.work += search.work;
    return status == SearchStatus::suspended ? Stage::cheapest : Stage::idle;
}

std::size_t GridSearch::turnsToSmooth(const PathQuery& query) const {
    return query.wholePath ? turns_.size() : std::min(turns_.size(), maxSmoothedTurns);
}

void GridSearch::smoothShortest(Context& context) {
    PathResult& path = context.path;
    const std::size_t count = turnsToSmooth(context.query);
    path.status = count == turns_.size() ? PathStatus::found : PathStatus::partial;
    path.points.push_back(start_.point);
    for (const level::Cell turn : std::span(turns_).first(count)) path.points.push_back(context.layer.positionOf(turn));
    if (path.status == PathStatus::found) path.points.push_back(goal_.point);
    stringPull(path.points, scratch_, layout().cellSize,
               [&](Vec3 from, Vec3 to) { return canWalkStraight(context, from, to); });
}

/// Smooths each stretch over ground of one cost separately. Otherwise the path would leave its road.
void GridSearch::smoothCheapest(Context& context, WeightedSearch& search) {
    PathResult& path = context.path;
    const std::size_t count = turnsToSmooth(context.query);
    path.status = count == turns_.size() ? PathStatus::found : PathStatus::partial;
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
        stretch_.push_back(context.layer.positionOf(turns_[index]));
        if (!last && cost == limit) continue;
        if (last && path.status == PathStatus::found) stretch_.push_back(goal_.point);
        stringPull(stretch_, scratch_, layout().cellSize, [&](Vec3 from, Vec3 to) {
            return canWalkStraight(context, from, to) && costsAtMost(context, limit, from, to);
        });
        path.points.insert(path.points.end(), stretch_.begin(), stretch_.end() - (last ? 0 : 1));
        stretch_.erase(stretch_.begin(), stretch_.end() - 1);
    }
}

bool GridSearch::canWalkStraight(Context& context, Vec3 from, Vec3 to) const {
    const float cellSize = layout().cellSize;
    context.path.work += 2 + static_cast<std::int64_t>(std::abs(from.z - to.z) / cellSize / 4);
    // The test is slightly wider than the agent, so that the line also passes when it is checked again from part-way.
    return context.layer.walkable().canWalkStraight(
        from, to, context.query.agent.radius + WalkableGrid::tolerance * cellSize / 2);
}

bool GridSearch::costsAtMost(Context& context, float limit, Vec3 from, Vec3 to) const {
    return context.costs.isAtMost(limit, from, to, layout().cellSize / 2);
}

bool GridSearch::crossesCostlyGround(Context& context) const {
    if (!nav_->level.areaMap().affects(context.query.agent.costs)) return false;
    Vec3 from = start_.point;
    const auto crossesUpTo = [&](Vec3 to) {
        return context.costs.at(to) > 1 || !costsAtMost(context, 1, std::exchange(from, to), to);
    };
    return std::ranges::any_of(std::span(context.path.points).subspan(1), crossesUpTo) ||
           std::ranges::any_of(std::span(turns_).subspan(turnsToSmooth(context.query)),
                               [&](level::Cell turn) { return crossesUpTo(context.layer.positionOf(turn)); });
}

void GridSearch::serialize(Archive& archive) {
    archive.value("stage", stage_, valid::upTo(Stage::cheapest));
    if (stage_ == Stage::idle) return;
    serializeLocation(archive, "start", start_);
    serializeLocation(archive, "goal", goal_);
    archive.value("lowestCost", lowestCost_, valid::fraction);
    archive.value("trespassing", trespassing_);
    const level::CellRect nodes{{1, 1}, {layout().width, layout().height}};
    archive.require(nodes.contains(start_.node) && nodes.contains(goal_.node), "a search leaves the grid");
    frontier_.serialize(archive, nodes, [&](level::Cell node) { return weightedCost(node, goal_.node, lowestCost_); });
}

} // namespace wits::nav
