#pragma once

#include "nav/frontier.hpp"

#include <cmath>

namespace wits {

/// A* over 8-way cells that differ in cost. `costOf(cell)` multiplies a step onto that cell, is infinite where it may
/// not go, and is never below `cheapest`. Fills `cells` from start to goal, or leaves it empty; answers with its work.
template <class CostOf>
std::int64_t weightedSearch(const BitGrid& open, Cell start, Cell goal, float cheapest, CostOf costOf,
                            Frontier& frontier, std::vector<Cell>& cells) {
    const auto scaled = [](std::uint64_t cost, float by) {
        return static_cast<std::uint64_t>(static_cast<double>(cost) * by);
    };
    std::int64_t work = 0;
    cells.clear();
    frontier.clear();
    frontier.offer(start, 0, 0, Frontier::none, 0);
    std::uint32_t index = frontier.take();
    for (; index != Frontier::none && frontier[index].cell != goal; index = frontier.take(), work += 8) {
        const Frontier::Visit from = frontier[index];
        for (const Cell step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
            const Cell to{from.cell.x + step.x, from.cell.z + step.z};
            if (!open.get(to.x, to.z) || !open.get(to.x, from.cell.z) || !open.get(from.cell.x, to.z)) continue;
            const float cost = costOf(to);
            if (std::isinf(cost)) continue;
            frontier.offer(to, from.cost + scaled(octileCost(from.cell, to), cost),
                           scaled(octileCost(to, goal), cheapest), index, 0);
        }
    }
    for (; index != Frontier::none; index = frontier[index].parent) cells.push_back(frontier[index].cell);
    std::ranges::reverse(cells);
    return work;
}

} // namespace wits
