#include "level/spatial_grid.hpp"

#include <numeric>

namespace wits::level {

void SpatialGrid::sort(float cellSize) {
    sorted_.reserve(added_.capacity());
    sorted_.resize(added_.size());
    if (added_.empty()) return;
    Aabb extent;
    for (const Point& point : added_) extent.include(point.position);

    // About two cells a point, however they are spread, so the table below is never much longer than that.
    const float cells = 2 * static_cast<float>(added_.size());
    const Vec3 size = componentMin(extent.size(), {1e6F, 1e6F, 1e6F});
    perMetre_ = 1 / std::max({cellSize, std::sqrt(size.x * size.z / cells), 16 * size.x / cells, 16 * size.z / cells});
    corner_ = extent.low;
    columns_ = static_cast<std::size_t>(std::max(0.F, size.x * perMetre_)) + 1;
    rows_ = static_cast<std::size_t>(std::max(0.F, size.z * perMetre_)) + 1;

    starts_.reserve(added_.capacity() * 9 / 4 + 8);
    places_.reserve(added_.capacity());
    starts_.assign(columns_ * rows_ + 2, 0);
    places_.resize(added_.size());
    for (std::size_t index = 0; index < added_.size(); ++index) { // For now, its cell.
        const Vec3 position = added_[index].position;
        places_[index] = static_cast<std::uint32_t>(rowOf(position.z) * columns_ + columnOf(position.x));
    }
    for (const std::uint32_t cell : places_) ++starts_[cell + 2];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    // Filling a cell moves its entry on to the start of the next, which leaves every start where it belongs.
    for (std::uint32_t& place : places_) place = starts_[place + 1]++;
    for (std::size_t index = 0; index < added_.size(); ++index) sorted_[places_[index]] = added_[index];
}

} // namespace wits::level
