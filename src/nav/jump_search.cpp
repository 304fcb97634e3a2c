#include "nav/jump_search.hpp"

namespace wits::nav {

void JumpSearch::start(Frontier& frontier, level::Cell from, level::Cell goal) {
    frontier.clear();
    frontier.offer(from, 0, octileCost(from, goal), Frontier::none, everywhere);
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

template <int X, int Z>
inline void JumpSearch::straight(level::Cell from, std::uint64_t cost) {
    constexpr int step = X + Z;
    constexpr Heading heading = X != 0 ? (X > 0 ? east : west) : (Z > 0 ? south : north);
    const JumpLines& lines = X != 0 ? grid_.rows() : grid_.columns();
    const int at = X != 0 ? from.x : from.z;
    const int line = X != 0 ? from.z : from.x;
    const int stop = lines.jump<step>(at, line);
    int reach = (stop - at) * step;
    ++work_;

    const int toGoal = ((X != 0 ? goal_.x : goal_.z) - at) * step;
    if (line == (X != 0 ? goal_.z : goal_.x) && toGoal > 0 && toGoal <= reach) {
        reach = toGoal;
    } else if (!lines.open.get(stop, line)) {
        return;
    }
    const level::Cell to{from.x + X * reach, from.z + Z * reach};
    frontier_.offer(to, cost + static_cast<std::uint64_t>(reach) * straightCost, octileCost(to, goal_), parent_,
                    heading);
}

template <int X, int Z>
void JumpSearch::diagonal(level::Cell from, std::uint64_t cost) {
    const level::BitGrid& open = grid_.open();
    for (int steps = 1;
         open.get(from.x + X, from.z) && open.get(from.x, from.z + Z) && open.get(from.x + X, from.z + Z); ++steps) {
        from = {from.x + X, from.z + Z};
        cost += diagonalCost;
        if (from == goal_) {
            frontier_.offer(from, cost, 0, parent_, everywhere);
            return;
        }
        straight<X, 0>(from, cost);
        straight<0, Z>(from, cost);
        if (steps % 8 != 0) continue;
        if (const auto left = octileCost(from, goal_); cost + left > bound_) {
            constexpr Heading heading = X > 0 ? (Z > 0 ? southEast : northEast) : (Z > 0 ? southWest : northWest);
            frontier_.offer(from, cost, left, parent_, heading);
            return;
        }
    }
}

/// Jumps straight ahead, and around each corner that the jump to `from` has just passed.
template <int X, int Z>
void JumpSearch::expandToward(level::Cell from, std::uint64_t cost) {
    const level::BitGrid& open = grid_.open();
    straight<X, Z>(from, cost);
    if (open.get(from.x + Z, from.z + X) && !open.get(from.x + Z - X, from.z + X - Z)) {
        straight<Z, X>(from, cost);
        diagonal<X + Z, Z + X>(from, cost);
    }
    if (open.get(from.x - Z, from.z - X) && !open.get(from.x - Z - X, from.z - X - Z)) {
        straight<-Z, -X>(from, cost);
        diagonal<X - Z, Z - X>(from, cost);
    }
}

void JumpSearch::expand(std::uint32_t index) {
    const Frontier::Visit visit = frontier_[index];
    parent_ = index;
    const std::uint64_t estimate = visit.cost + octileCost(visit.cell, goal_);
    bound_ = estimate + estimate / 4;
    switch (visit.heading) {
    case east: expandToward<1, 0>(visit.cell, visit.cost); break;
    case west: expandToward<-1, 0>(visit.cell, visit.cost); break;
    case south: expandToward<0, 1>(visit.cell, visit.cost); break;
    case north: expandToward<0, -1>(visit.cell, visit.cost); break;
    case southEast: diagonal<1, 1>(visit.cell, visit.cost); break;
    case northEast: diagonal<1, -1>(visit.cell, visit.cost); break;
    case southWest: diagonal<-1, 1>(visit.cell, visit.cost); break;
    case northWest: diagonal<-1, -1>(visit.cell, visit.cost); break;
    default:
        straight<1, 0>(visit.cell, visit.cost);
        straight<-1, 0>(visit.cell, visit.cost);
        straight<0, 1>(visit.cell, visit.cost);
        straight<0, -1>(visit.cell, visit.cost);
        diagonal<1, 1>(visit.cell, visit.cost);
        diagonal<1, -1>(visit.cell, visit.cost);
        diagonal<-1, 1>(visit.cell, visit.cost);
        diagonal<-1, -1>(visit.cell, visit.cost);
    }
}

void JumpSearch::readPath(std::vector<level::Cell>& turns) const {
    std::uint32_t index = frontier_.find(goal_);
    turns.assign(1, frontier_[index].cell);
    while ((index = frontier_[index].parent) != Frontier::none) {
        const level::Cell from = frontier_[index].cell;
        const level::Cell to = turns.back();
        const int diagonals = std::min(std::abs(to.x - from.x), std::abs(to.z - from.z));
        const level::Cell turn{from.x + (to.x > from.x ? diagonals : -diagonals),
                               from.z + (to.z > from.z ? diagonals : -diagonals)};
        if (turn != from && turn != to) turns.push_back(turn);
        turns.push_back(from);
    }
    std::ranges::reverse(turns);
}

} // namespace wits::nav
