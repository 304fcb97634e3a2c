#include "nav/weighted_search.hpp"

namespace wits::nav {

SearchStatus WeightedSearch::run(std::int64_t budget) {
    while (work < budget) {
        const std::uint32_t index = frontier.closeBest();
        if (index == Frontier::none) return SearchStatus::failed;
        if (frontier[index].cell == goal) return SearchStatus::succeeded;
        expand(index);
    }
    return SearchStatus::suspended;
}

float WeightedSearch::costAt(level::Cell node) {
    const float cost = costs.at(grid.positionOf(node, layout));
    work += costs.takeWork();
    return trespassing ? std::min(cost, level::trespassCost) : cost;
}

void WeightedSearch::expand(std::uint32_t index) {
    const level::Cell node = frontier[index].cell;
    float multiplier = costAt(node);
    // The agent may stand on allowed ground while the centre of its node is forbidden.
    if (frontier[index].parent == Frontier::none) multiplier = std::min(multiplier, level::trespassCost);
    if (std::isinf(multiplier)) return;

    const CostQuadtree::Block block = quadtree.blockAt(node);
    if (block.size > 1) offerBlockAt(node, index, multiplier); // The goal may be in this block.
    const level::BitGrid& open = grid.open();
    const level::Cell low = block.origin;
    const level::Cell high = block.nodes().high;
    const auto offerIfOpen = [&](level::Cell neighbour) {
        return open.get(neighbour.x, neighbour.z) ? offerBlockAt(neighbour, index, multiplier) : 1;
    };
    // The last offer wins a tie, so this order decides which way an agent passes a symmetrical area.
    for (const int z : {high.z + 1, low.z - 1}) {
        for (int x = low.x; x <= high.x;) x += offerIfOpen({x, z});
    }
    for (const int x : {low.x - 1, high.x + 1}) {
        for (int z = low.z; z <= high.z;) z += offerIfOpen({x, z});
        for (const int z : {high.z + 1, low.z - 1}) {
            const bool cutsNoCorner =
                open.get(x, std::clamp(z, low.z, high.z)) && open.get(std::clamp(x, low.x, high.x), z);
            if (cutsNoCorner) offerIfOpen({x, z});
        }
    }
}

int WeightedSearch::offerBlockAt(level::Cell node, std::uint32_t parent, float multiplier) {
    work += 2;
    const CostQuadtree::Block block = quadtree.blockAt(node);
    const level::Cell to = block.nodes().contains(goal) ? goal : block.centre();
    const Frontier::Visit& from = frontier[parent];
    frontier.offer(to, from.cost + weightedCost(from.cell, to, multiplier), weightedCost(to, goal, lowestCost), parent,
                   0);
    return block.size;
}

} // namespace wits::nav
