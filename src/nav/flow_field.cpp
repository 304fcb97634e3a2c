#include "nav/flow_field.hpp"

namespace wits::nav {
namespace {

/// Returns whether a move to a neighbour ends on an open node and cuts no corner.
bool canStep(const level::BitGrid& open, level::Cell from, level::Cell to) {
    return open.get(to.x, to.z) && open.get(from.x, to.z) && open.get(to.x, from.z);
}

} // namespace

void FlowField::start(level::Cell goal) {
    frontier_.clear();
    frontier_.offer(goal, 0, 0, Frontier::none, 0);
}

std::uint32_t FlowField::settled(level::Cell node) {
    const std::uint32_t index = frontier_.find(node);
    return index != Frontier::none && frontier_[index].closed ? index : Frontier::none;
}

SearchStatus FlowField::spreadTo(level::Cell node, const level::BitGrid& open, std::int64_t budget,
                                 std::int64_t& work) {
    // This bounds the memory, and the size of a snapshot.
    constexpr std::size_t maxVisits = 250'000;
    if (settled(node) != Frontier::none) return SearchStatus::succeeded;
    do {
        const std::uint32_t index = frontier_.size() < maxVisits ? frontier_.closeBest() : Frontier::none;
        if (index == Frontier::none) return SearchStatus::failed;
        const level::Cell from = frontier_[index].cell;
        ++work;
        if (!open.contains(from.x, from.z) || !open.get(from.x, from.z)) continue;
        for (int around = 0; around < 9; ++around) {
            const level::Cell to{from.x + around % 3 - 1, from.z + around / 3 - 1};
            if (to == from || !canStep(open, from, to)) continue;
            frontier_.offer(to, frontier_[index].cost + octileCost(from, to), 0, index, 0);
            work += around % 2;
        }
        if (from == node) return SearchStatus::succeeded;
    } while (work < budget);
    return SearchStatus::suspended;
}

const Frontier::Visit* FlowField::follow(const Frontier::Visit* visit, const level::BitGrid& open, std::int64_t& work) {
    // An agent keeps only the first few corners, and asks again as it reaches them.
    constexpr std::size_t maxTurns = 24;
    turns_.assign(1, visit->cell);
    level::Cell heading;
    int steps = 0;
    for (; visit->parent != Frontier::none && turns_.size() < maxTurns; ++steps) {
        const level::Cell from = visit->cell;
        visit = &frontier_[visit->parent];
        const level::Cell step{visit->cell.x - from.x, visit->cell.z - from.z};
        if (octileCost({}, step) > diagonalCost || !canStep(open, from, visit->cell)) return nullptr;
        if (std::exchange(heading, step) == step) turns_.pop_back();
        turns_.push_back(visit->cell);
    }
    work += steps / 3;
    return visit;
}

SearchStatus FlowField::findPath(const GridLayer& layer, const PathQuery& query, std::int64_t budget,
                                 PathResult& path) {
    path.clear();
    path.work = 6;
    const auto start = layer.locate(query.from, query.agent.radius);
    const auto goal = layer.locate(query.to, query.agent.radius);
    if (!start || !goal) return SearchStatus::failed;
    const SearchStatus status = spreadTo(start->node, layer.grid().open(), budget, path.work);
    if (status != SearchStatus::succeeded) return status;
    const std::uint32_t goalVisit = settled(goal->node);
    const Frontier::Visit* last = follow(&frontier_[settled(start->node)], layer.grid().open(), path.work);
    // The way to a slightly different goal starts in the same direction, if both are far away.
    if (goalVisit == Frontier::none || last == nullptr || last->cost < 4 * frontier_[goalVisit].cost)
        return SearchStatus::failed;
    const bool isComplete = last->cell == goal->node;
    path.status = isComplete ? PathStatus::found : PathStatus::partial;
    funnel_.smooth(layer, turns_, {start->point, isComplete ? goal->point : layer.positionOf(last->cell), query.agent},
                   path);
    return SearchStatus::succeeded;
}

void FlowField::serialize(Archive& archive) {
    frontier_.serialize(archive, {{1, 1}, {UINT16_MAX, UINT16_MAX}}, [](level::Cell) { return std::uint64_t{0}; });
}

} // namespace wits::nav
