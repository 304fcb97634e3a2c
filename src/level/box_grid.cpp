#include "level/box_grid.hpp"

#include "core/sort.hpp"

namespace wits::level {

std::size_t BoxGrid::layOut(std::span<const Aabb> items) {
    Aabb bounds;
    float depths = 0;
    for (const Aabb& item : items) {
        bounds.include(item);
        depths += item.size().z;
    }
    // There are at most about two cells for each box, and an average box lies in at most two rows.
    const auto count = static_cast<float>(items.size());
    const Vec3 size = bounds.size();
    const float width = std::max({std::sqrt(size.x * size.z / (2 * count)), size.x / count, size.z / count, 1.F});
    const float depth = std::max(width, depths / count);
    const auto lanes = [](float x, float z) { return std::array{x, x, z, z}; };
    corner_ = lanes(bounds.low.x, bounds.low.z);
    cellsPerMetre_ = lanes(1 / width, 1 / depth);
    lastCell_ = lanes(size.x / width, size.z / depth);
    const std::array<std::int32_t, 4> last = truncated(lastCell_).values();
    columns_ = last[0] + 1;
    return static_cast<std::size_t>(last[2]) + 1;
}

void BoxGrid::build(std::span<const Aabb> items) {
    *this = {};
    if (items.empty()) return;
    std::vector<std::uint32_t> westToEast(items.size());
    std::iota(westToEast.begin(), westToEast.end(), 0);
    sortBy(westToEast, [&](std::uint32_t item) { return items[item].low.x; });
    std::vector<std::vector<std::uint32_t>> rows(layOut(items));
    for (const std::uint32_t item : westToEast) {
        const CellRange cells = cellsOver(items[item]);
        for (int row = cells.firstRow; row <= cells.lastRow; ++row) rows[row].push_back(item);
    }
    cells_.clear();
    for (const std::vector<std::uint32_t>& row : rows) addRow(items, row);
}

void BoxGrid::addRow(std::span<const Aabb> items, std::span<const std::uint32_t> row) {
    const auto start = static_cast<std::uint32_t>(4 * packets_.size());
    for (std::size_t index = 0; index < (row.size() + 3) / 4 * 4; ++index) {
        if (index % 4 == 0) packets_.emplace_back();
        const bool isPadding = index >= row.size();
        packets_.back().set(index % 4, isPadding ? Aabb{} : items[row[index]], isPadding ? 0 : row[index]);
    }
    Run run;
    for (int column = 0; column < columns_; ++column) {
        while (run.first < row.size() && cellsOver(items[row[run.first]]).east < column) ++run.first;
        while (run.end < row.size() && cellsOver(items[row[run.end]]).west <= column) ++run.end;
        cells_.push_back({start + run.first, start + run.end});
    }
}

} // namespace wits::level
