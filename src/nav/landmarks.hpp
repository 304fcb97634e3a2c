#pragma once

#include "level/bit_grid.hpp"

#include <array>

namespace wits::nav {

/// Lower bounds on the cost of paths over a grid, from the triangle inequality and each node's distance to a few
/// landmarks (Goldberg and Harrelson's ALT).
///
/// The distances are measured on every node that has been open since the first landmark was added. They therefore stay
/// valid when a door closes, and when it opens again.
class Landmarks {
public:
    static constexpr std::size_t maxCount = 16;
    /// A node's distance to each landmark, in twelfths of a cell. It is 0 for a landmark that has not been added.
    using Distances = std::array<std::int16_t, maxCount>;

    [[nodiscard]] bool isFull() const { return count_ == maxCount; }
    /// Adds the node that is furthest from the other landmarks. The first landmark is `first`, which must be open.
    void add(const level::BitGrid& open, level::Cell first);
    /// Applies a change to `nodes`. If one is open for the first time, this removes all landmarks and returns true.
    bool update(const level::BitGrid& open, level::CellRect nodes);

    [[nodiscard]] Distances at(level::Cell node) const {
        return count_ > 0 && everOpen_.get(node.x, node.z) ? distances_[rankOf(node)] : Distances{};
    }
    /// Returns a bound in the units of `straightCost`. A move changes it by less than the move costs.
    static std::uint32_t lowerBound(const Distances& from, const Distances& to) {
        constexpr std::uint32_t costOfUnit = 477;
        std::int16_t most = 0;
#pragma GCC unroll 1 // g++ vectorises the loop only if it is not unrolled first.
        for (std::size_t index = 0; index < maxCount; ++index) {
            most = std::max(
                most, static_cast<std::int16_t>(std::max(from[index], to[index]) - std::min(from[index], to[index])));
        }
        return costOfUnit * static_cast<std::uint32_t>(most);
    }

private:
    /// Returns how many nodes of `everOpen_` come before this one.
    [[nodiscard]] std::size_t rankOf(level::Cell node) const;
    void rankNodes();
    /// Returns the distance from `source` to every node, row by row. It is negative for a wall.
    [[nodiscard]] std::vector<std::int16_t> flood(level::Cell source) const;

    level::BitGrid everOpen_;
    /// The rank of the first node in each word of `everOpen_`.
    std::vector<std::uint32_t> ranks_;
    /// By rank.
    std::vector<Distances> distances_;
    std::size_t count_ = 0;
    level::Cell next_;
};

} // namespace wits::nav
