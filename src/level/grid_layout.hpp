#pragma once

#include "core/geometry.hpp"
#include "level/bit_grid.hpp"

namespace wits::level {

/// Converts between world and grid coordinates. In grid units, cell (x, z) covers x to x + 1 and z to z + 1.
struct GridLayout {
    /// The grid's minimum corner. Its Y is the height of the floor.
    Vec3 corner;
    float cellSize = 1;
    int width = 0;
    int height = 0;

    [[nodiscard]] Vec3 toGrid(Vec3 point) const {
        return {(point.x - corner.x) / cellSize, point.y, (point.z - corner.z) / cellSize};
    }
    [[nodiscard]] Vec3 toWorld(float x, float z) const {
        return {corner.x + x * cellSize, corner.y, corner.z + z * cellSize};
    }
    [[nodiscard]] Vec3 centreOf(Cell cell) const {
        return toWorld(static_cast<float>(cell.x) + 0.5F, static_cast<float>(cell.z) + 0.5F);
    }
    /// Returns the cell that contains `point`. It may lie outside the grid.
    [[nodiscard]] Cell cellAt(Vec3 point) const {
        const Vec3 at = toGrid(point);
        return {floorToInt(std::clamp(at.x, -1e8F, 1e8F)), floorToInt(std::clamp(at.z, -1e8F, 1e8F))};
    }
    /// Returns the cells that an axis-aligned box touches, clipped to the grid.
    [[nodiscard]] CellRect cellsOver(Vec3 low, Vec3 high) const {
        const Cell first = cellAt(low);
        const Cell last = cellAt(high);
        return {{std::max(first.x, 0), std::max(first.z, 0)},
                {std::min(last.x, width - 1), std::min(last.z, height - 1)}};
    }
};

} // namespace wits::level
