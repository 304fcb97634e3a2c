#include "level/spatial_grid.hpp"

#include <numeric>

namespace wits::level {

void SpatialGrid::sort(float cellSize) {
    sorted_.reserve(added_.capacity());
    sorted_.resize(added_.size());
    if (added_.empty()) return;
    Aabb bounds;
    for (const Point& point : added_) bounds.include(point.position);

    // Aim for at most about two cells for each point, however the points are spread, to bound the size of the table.
    const float cells = 2 * static_cast<float>(added_.size());
    const Vec3 size = componentMin(bounds.size(), {1e6F, 1e6F, 1e6F});
    cellsPerMetre_ =
        1 / std::max({cellSize, std::sqrt(size.x * size.z / cells), 16 * size.x / cells, 16 * size.z / cells});
    corner_ = bounds.low;
    columns_ = static_cast<std::size_t>(std::max(0.F, size.x * cellsPerMetre_)) + 1;
    rows_ = static_cast<std::size_t>(std::max(0.F, size.z * cellsPerMetre_)) + 1;

    cellStarts_.reserve(added_.capacity() * 9 / 4 + 8);
    sortedIndex_.reserve(added_.capacity());
    cellStarts_.assign(columns_ * rows_ + 2, 0);
    sortedIndex_.resize(added_.size());
    for (std::size_t index = 0; index < added_.size(); ++index) { // A counting sort. Each entry first holds a cell.
        const Vec3 position = added_[index].position;
        sortedIndex_[index] = static_cast<std::uint32_t>(rowOf(position.z) * columns_ + columnOf(position.x));
    }
    for (const std::uint32_t cell : sortedIndex_) ++cellStarts_[cell + 2];
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    // Filling a cell advances its entry to the start of the next cell, which leaves every start at its final index.
    for (std::uint32_t& entry : sortedIndex_) entry = cellStarts_[entry + 1]++;
    for (std::size_t index = 0; index < added_.size(); ++index) sorted_[sortedIndex_[index]] = added_[index];
}

} // namespace wits::level
