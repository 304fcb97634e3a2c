#include "level/spatial_grid.hpp"

#include <numeric>

namespace wits::level {

void SpatialGrid::clear() {
    if (const std::size_t smaller = added_.capacity() / 8; smaller > 512 + 2 * added_.size()) {
        *this = {};
        added_.reserve(smaller);
    }
    added_.clear();
}

void SpatialGrid::sort(float cellSize) {
    Aabb bounds;
    for (const Point& point : added_) bounds.include(point.position);
    layOutCells(bounds, cellSize);
    findCells(0, added_.size());
    countCells();
    placePoints(0, added_.size());
}

void SpatialGrid::follow(const Entities& entities, float cellSize, JobScheduler& jobs) {
    constexpr std::size_t minBatch = 1'024;
    PerJob<Aabb> boundsOfJobs;
    jobs.forEach(added_.size(), minBatch, [&](std::size_t first, std::size_t end) {
        Aabb bounds;
        for (Point& point : std::span(added_).subspan(first, end - first)) {
            const Vec3 position = entities.position(point.item);
            point.position = position;
            bounds.include(flat(position));
        }
        boundsOfJobs[JobScheduler::current()] = bounds;
    });
    Aabb bounds;
    for (const Aabb& each : boundsOfJobs) bounds.include(each);
    layOutCells(bounds, cellSize);
    jobs.forEach(added_.size(), minBatch, [&](std::size_t first, std::size_t end) { findCells(first, end); });
    countCells();
    jobs.forEach(added_.size(), minBatch, [&](std::size_t first, std::size_t end) { placePoints(first, end); });
}

void SpatialGrid::layOutCells(const Aabb& bounds, float cellSize) {
    places_.reserve(added_.capacity());
    places_.resize(added_.size());
    if (added_.empty()) return;
    sorted_.reserve(added_.capacity() + 3);
    sorted_.resize(added_.size() + 3);

    // Aim for at most about two cells for each point, however the points are spread, to bound the size of the table.
    const float cells = 2 * static_cast<float>(added_.size());
    const Vec3 size = componentMin(bounds.size(), {1e6F, 1e6F, 1e6F});
    cellsPerMetre_ =
        1 / std::max({cellSize, std::sqrt(size.x * size.z / cells), 16 * size.x / cells, 16 * size.z / cells});
    corner_ = bounds.low;
    columns_ = static_cast<std::size_t>(std::max(0.F, size.x * cellsPerMetre_)) + 1;
    rows_ = static_cast<std::size_t>(std::max(0.F, size.z * cellsPerMetre_)) + 1;
}

void SpatialGrid::findCells(std::size_t first, std::size_t end) {
    const auto findFour = [&](auto at) {
        const auto [x, z] = coordinatesOf(added_[at(0)], added_[at(1)], added_[at(2)], added_[at(3)]);
        const auto columns = cellsAlong(x - corner_.x, static_cast<float>(columns_));
        const auto rows = cellsAlong(z - corner_.z, static_cast<float>(rows_));
        for (std::size_t lane = 0; lane < 4; ++lane)
            places_[at(lane)].cell = static_cast<std::uint32_t>(rows[lane] * columns_ + columns[lane]);
    };
    for (; first + 4 <= end; first += 4) findFour([&](std::size_t lane) { return first + lane; });
    if (first < end) findFour([&](std::size_t lane) { return std::min(first + lane, end - 1); });
}

void SpatialGrid::countCells() {
    if (added_.empty()) return;
    cellStarts_.reserve(added_.capacity() * 9 / 4 + 8);
    cellStarts_.assign(columns_ * rows_ + 1, 0);
    for (Place& place : places_) place.rank = cellStarts_[place.cell + 1]++;
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
}

void SpatialGrid::placePoints(std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) places_[index].rank += cellStarts_[places_[index].cell];
    for (std::size_t index = first; index < end; ++index) sorted_[places_[index].rank] = added_[index];
}

} // namespace wits::level
