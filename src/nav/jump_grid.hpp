#pragma once

#include "level/grid_layout.hpp"
#include "level/thin_walls.hpp"

namespace wits::nav {

/// The rows or the columns of a grid, with a bit set wherever a straight jump must stop: at a wall, or just past a
/// corner beside the line (a forced neighbour). The border is all wall, so a jump always ends.
class JumpLines {
public:
    JumpLines() = default;
    JumpLines(int length, int count) : open(length, count), up_(length, count), down_(length, count) {}

    /// Recomputes the stop bits of a range of lines from `open`.
    void rebuildStops(int firstLine, int lastLine);

    /// Returns where a jump from `at` stops. `Step` is 1 or -1.
    template <int Step>
    [[nodiscard]] int jump(int at, int line) const {
        const auto from = static_cast<unsigned>(at + Step);
        if constexpr (Step > 0) {
            const level::BitGrid::Word* word = up_.row(line).data() + from / 64;
            if (const level::BitGrid::Word ahead = *word >> (from % 64); ahead != 0)
                return at + 1 + std::countr_zero(ahead);
            while (*++word == 0) {
            }
            return static_cast<int>(word - up_.row(line).data()) * 64 + std::countr_zero(*word);
        } else {
            const level::BitGrid::Word* word = down_.row(line).data() + from / 64;
            if (const level::BitGrid::Word ahead = *word << (63 - from % 64); ahead != 0)
                return at - 1 - std::countl_zero(ahead);
            while (*--word == 0) {
            }
            return static_cast<int>(word - down_.row(line).data()) * 64 + 63 - std::countl_zero(*word);
        }
    }

    level::BitGrid open;

private:
    level::BitGrid up_;
    level::BitGrid down_;
};

/// The walkable grid, eroded for an agent that covers `span` × `span` cells. The node (x, z) is the block whose first
/// cell is (x - 1, z - 1), which leaves a border of wall on every side.
class JumpGrid {
public:
    JumpGrid(const level::BitGrid& walkable, const level::ThinWalls& walls, int span);

    /// Applies a change to `cells` of the walkable grid.
    void update(const level::BitGrid& walkable, level::CellRect cells);

    [[nodiscard]] int span() const { return span_; }
    [[nodiscard]] const level::BitGrid& open() const { return rows_.open; }
    [[nodiscard]] const JumpLines& rows() const { return rows_; }
    [[nodiscard]] const JumpLines& columns() const { return columns_; }
    /// Returns where the centre of an agent at `node` is, at the height of the grid's floor.
    [[nodiscard]] Vec3 positionOf(level::Cell node, const level::GridLayout& layout) const {
        const float shift = static_cast<float>(span_) / 2 - 1;
        return layout.toWorld(static_cast<float>(node.x) + shift, static_cast<float>(node.z) + shift);
    }

private:
    void erodeRow(const level::BitGrid& walkable, int z);

    int span_;
    JumpLines rows_;
    JumpLines columns_;
    level::BitGrid commonCells_;
    level::BitGrid eroded_;
    /// The nodes whose block a thin wall runs through. It has no rows if there are no such walls.
    level::BitGrid straddling_;
};

} // namespace wits::nav
