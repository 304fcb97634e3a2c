#pragma once

#include "nav/cost_quadtree.hpp"
#include "nav/frontier.hpp"

namespace wits::nav {

/// A* over the blocks of a `CostQuadtree`, for agents with area costs. Beside walls and the edges of areas, a block is
/// one node, and the search is the usual 8-way one. On plain ground it moves between the centres of large blocks, so
/// its result is close to the cheapest path but not always equal to it.
///
/// The search's progress is all in the `Frontier`. This object only lives for one call.
struct WeightedSearch {
    const JumpGrid& grid;
    const level::GridLayout& layout;
    CostQuadtree& quadtree;
    level::CostSampler& costs;
    Frontier& frontier;
    level::Cell goal;
    /// The lowest cost multiplier in the level, which scales the heuristic.
    float lowestCost = 1;
    /// Whether the agent starts on forbidden ground, and so may cross it.
    bool trespassing = false;
    /// In the units of `routeBudget`.
    std::int64_t work = 0;

    /// Expands nodes until the search ends or `work` reaches `budget`.
    SearchStatus run(std::int64_t budget);
    /// Returns the cost multiplier of the moves from `node`, which is infinite if the agent may not stand there.
    float costAt(level::Cell node);

private:
    void expand(std::uint32_t index);
    /// Offers the block that holds `node`, and returns that block's size.
    int offerBlockAt(level::Cell node, std::uint32_t parent, float multiplier);
};

/// Returns the octile distance, scaled by a cost multiplier.
inline std::uint64_t weightedCost(level::Cell from, level::Cell to, float multiplier) {
    return static_cast<std::uint64_t>(static_cast<double>(octileCost(from, to)) * multiplier);
}

} // namespace wits::nav
