#pragma once

#include "level/box_packet.hpp"

#include <span>
#include <vector>

namespace wits::level {

/// Finds the boxes along a segment that passes few of them, sooner than a descent from the root of a `Bvh`. The XZ
/// plane is cut into rows. Each row lists the boxes that reach into it from west to east, and each of its cells holds a
/// range of that list, so that a segment tests one run of neighbours in each row, four at a time.
class BoxGrid {
public:
    enum class Outcome : std::uint8_t {
        stopped,  ///< `visit` has returned true.
        finished, ///< Every box along the segment has been visited.
        gaveUp,   ///< The segment is too long, or the boxes around it too many.
    };

    /// Rebuilds the grid. An item is identified by its index in `items`.
    void build(std::span<const Aabb> items);

    /// Calls `visit(item)` once or more for each item that the segment may touch, until it returns true.
    template <class Visit>
    Outcome along(Vec3 from, Vec3 to, Visit visit) const {
        const auto [west, east, firstRow, lastRow] = cellsOver({componentMin(from, to), componentMax(from, to)});
        if (lastRow - firstRow >= maxRows) return Outcome::gaveUp;
        const SlabTest segment(from, to);
        for (int row = firstRow; row <= lastRow; ++row) {
            const std::uint32_t first = cells_[row * columns_ + west].first;
            const std::uint32_t end = cells_[row * columns_ + east].end;
            if (end > first + maxRun) return Outcome::gaveUp;
            for (std::uint32_t at = first / 4; 4 * at < end; ++at) {
                for (unsigned hits = segment.hits(packets_[at]); hits != 0; hits &= hits - 1) {
                    if (visit(packets_[at].indices[std::countr_zero(hits)])) return Outcome::stopped;
                }
            }
        }
        return Outcome::finished;
    }

private:
    static constexpr int maxRows = 12;
    static constexpr std::uint32_t maxRun = 24;

    /// The inclusive ranges of columns and of rows that a box covers.
    struct CellRange {
        int west;
        int east;
        int firstRow;
        int lastRow;
    };
    /// No box before `first` reaches as far east as the cell, and none from `end` on as far west.
    struct Run {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };

    /// The outermost cells reach to infinity.
    [[nodiscard]] CellRange cellsOver(const Aabb& box) const {
        const Float4 sides = std::array{box.low.x, box.high.x, box.low.z, box.high.z};
        return std::bit_cast<CellRange>(
            truncated(minOf(maxOf((sides - corner_) * cellsPerMetre_, 0.F), lastCell_)).values());
    }
    /// Chooses the size of the cells, and returns the number of rows.
    std::size_t layOut(std::span<const Aabb> items);
    /// Appends a row, whose items are in the order of their western sides.
    void addRow(std::span<const Aabb> items, std::span<const std::uint32_t> row);

    /// These three have the lanes of a `CellRange`.
    Float4 corner_{0.F};
    Float4 cellsPerMetre_{0.F};
    Float4 lastCell_{0.F};
    int columns_ = 1;
    std::vector<Run> cells_{Run{}};
    std::vector<BoxPacket> packets_;
};

} // namespace wits::level
