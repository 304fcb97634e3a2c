#pragma once

#include "nav/grid_layer.hpp"
#include "nav/path_search.hpp"

namespace wits::nav {

/// Pulls an 8-way path taut with the funnel algorithm. Its portals are the runs of open nodes in the rows that the path
/// crosses, so it takes time in proportion to those rows and needs no collision tests between nodes.
class Funnel {
public:
    /// Appends a path from `ends.from` to `ends.to`, from which an agent can walk straight to the first and the last of
    /// `turns`. Each turn is joined to the next by an open straight line or diagonal, or is the same node.
    void smooth(const GridLayer& layer, std::span<const level::Cell> turns, const PathQuery& ends, PathResult& path);

private:
    /// A run of nodes in a row. Both ends are inclusive.
    struct Run {
        int low;
        int high;
    };

    /// Returns the run around `x` that is open in both rows.
    static Run runAround(int x, std::span<const level::BitGrid::Word> row, std::span<const level::BitGrid::Word> next);
    /// Fills `corners_`, and returns how many rows the path crosses.
    int findCorners(const level::BitGrid& open, std::span<const level::Cell> turns);
    /// Adds the corners of the shortest line from the last corner through `portals_` to `end`, and removes the portals.
    void pullTo(level::Cell end);

    /// One for each row after that of the last corner.
    std::vector<Run> portals_;
    std::vector<level::Cell> corners_;
};

} // namespace wits::nav
