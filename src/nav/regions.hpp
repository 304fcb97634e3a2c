#pragma once

#include "core/random.hpp"
#include "level/bit_grid.hpp"

#include <optional>

namespace wits::nav {

/// Which open cells are joined. It labels runs of cells, so its cost follows a level's outline and not its area.
class Regions {
public:
    void build(const level::BitGrid& open);

    /// Both cells must be open.
    [[nodiscard]] bool joined(level::Cell a, level::Cell b) const { return regionOf(a) == regionOf(b); }
    [[nodiscard]] std::optional<level::Cell> randomCell(Random& random) const;

private:
    struct Run {
        int z;
        int first;
        int last;
        std::uint32_t region;
        std::uint32_t cellsBefore;
    };

    [[nodiscard]] std::uint32_t regionOf(level::Cell cell) const;
    std::uint32_t rootOf(std::uint32_t run);

    std::vector<Run> runs_;
    std::vector<std::uint32_t> rowStarts_;
    std::uint32_t cells_ = 0;
};

} // namespace wits::nav
