#pragma once

#include "core/random.hpp"
#include "level/bit_grid.hpp"

#include <optional>

namespace wits::nav {

/// The connected components of a grid's open cells. It applies union-find to runs of cells, so its cost grows with the
/// level's outline and not with its area.
class Islands {
public:
    void build(const level::BitGrid& open);

    /// Both cells must be open.
    [[nodiscard]] bool connected(level::Cell a, level::Cell b) const { return islandOf(a) == islandOf(b); }
    [[nodiscard]] std::optional<level::Cell> randomCell(Random& random) const;

private:
    /// The open cells from `first` to `last` in row `z`.
    struct Run {
        int z;
        int first;
        int last;
        std::uint32_t island;
        std::uint32_t cellsBefore;
    };

    [[nodiscard]] std::uint32_t islandOf(level::Cell cell) const;
    std::uint32_t rootOf(std::uint32_t run);

    std::vector<Run> runs_;
    std::vector<std::uint32_t> rowStarts_;
    std::uint32_t cells_ = 0;
};

} // namespace wits::nav
