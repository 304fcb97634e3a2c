#pragma once

#include "core/function_ref.hpp"
#include "nav/jump_grid.hpp"

namespace wits::nav {

/// The direction in which a jump entered a node. The values are stored in saves.
enum class Heading : std::uint8_t { east, west, south, north, everywhere, southEast, northEast, southWest, northWest };

/// Returns where a jump between two nodes turns from its diagonal onto a straight line.
inline level::Cell turnBetween(level::Cell from, level::Cell to) {
    const int diagonals = std::min(std::abs(to.x - from.x), std::abs(to.z - from.z));
    return {from.x + (to.x > from.x ? diagonals : -diagonals), from.z + (to.z > from.z ? diagonals : -diagonals)};
}

/// Finds the successors of one node in jump point search. Each is reached by a diagonal and then a straight line,
/// either of which may be empty.
class JumpScan {
public:
    using Found = FunctionRef<void(level::Cell node, Heading heading)>;

    JumpScan(const JumpGrid& grid, level::Cell origin, Found found)
        : grid_(grid), origin_(origin), found_(found), reach_{origin, origin} {}

    /// Makes `goal` a successor if a jump meets it. A diagonal then also ends in a successor once the estimated cost of
    /// a path along it to the goal exceeds `bound`.
    void aimAt(level::Cell goal, std::uint64_t bound) {
        goal_ = goal;
        bound_ = bound;
    }
    void run(Heading heading);

    /// Returns one unit for each line that was scanned, and more for a very long one.
    [[nodiscard]] int work() const { return work_; }
    /// Returns the bounds of those lines. The result depends only on the nodes within them and next to them.
    [[nodiscard]] level::CellRect reach() const { return reach_; }

private:
    static constexpr int cellsPerUnit = 512;

    template <int X, int Z>
    void continueToward();
    template <int X, int Z>
    void straight(level::Cell from);
    template <int X, int Z>
    void diagonal();

    const JumpGrid& grid_;
    level::Cell origin_;
    Found found_;
    level::Cell goal_{-1, -1};
    std::uint64_t bound_ = UINT64_MAX;
    int work_ = 0;
    level::CellRect reach_;
};

} // namespace wits::nav
