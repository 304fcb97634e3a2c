#include "nav/jump_search.hpp"

namespace wits::nav {

void JumpSearch::start(Frontier& frontier, level::Cell from, level::Cell goal) {
    frontier.clear();
    frontier.offer(from, 0, octileCost(from, goal), Frontier::none, static_cast<std::uint8_t>(Heading::everywhere));
}

SearchStatus JumpSearch::run(std::int64_t budget) {
    while (work_ < budget) {
        const std::uint32_t index = frontier_.closeBest();
        if (index == Frontier::none) return SearchStatus::failed;
        if (frontier_[index].cell == goal_) return SearchStatus::succeeded;
        expand(index);
    }
    return SearchStatus::suspended;
}

void JumpSearch::expand(std::uint32_t index) {
    const Frontier::Visit visit = frontier_[index];
    const auto offer = [&](level::Cell to, Heading heading) {
        frontier_.offer(to, visit.cost + octileCost(visit.cell, to), octileCost(to, goal_), index,
                        static_cast<std::uint8_t>(heading));
    };
    const std::uint64_t left = octileCost(visit.cell, goal_);
    JumpScan scan(grid_, visit.cell, offer);
    scan.aimAt(goal_, left + (visit.cost + left) / 4);
    scan.run(static_cast<Heading>(visit.heading));
    work_ += scan.work();
}

void JumpSearch::readPath(std::vector<level::Cell>& turns) const {
    std::uint32_t index = frontier_.find(goal_);
    turns.assign(1, frontier_[index].cell);
    while ((index = frontier_[index].parent) != Frontier::none) {
        const level::Cell from = frontier_[index].cell;
        const level::Cell turn = turnBetween(from, turns.back());
        if (turn != from && turn != turns.back()) turns.push_back(turn);
        turns.push_back(from);
    }
    std::ranges::reverse(turns);
}

} // namespace wits::nav
