#pragma once

#include "core/growth.hpp"
#include "core/jobs.hpp"
#include "core/prefetch.hpp"
#include "level/box.hpp"

#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace wits::level {

/// A uniform grid over points on the XZ plane, for range queries. It sizes itself to the points, and is rebuilt
/// whenever they move.
class SpatialGrid {
public:
    struct Point {
        Vec3 position;
        std::uint32_t item;
    };

    void clear() { added_.clear(); }
    void add(Vec3 position, std::uint32_t item) {
        reserveOneMore(added_);
        added_.push_back({position, item});
    }
    /// Replaces the points with one for each row, in parallel. `fillPoint(index, point)` sets the point of a row and
    /// returns a value, such as its radius. Returns the maximum of 0 and those values.
    template <class Row, class FillPoint>
    float fill(JobScheduler& jobs, std::span<Row> rows, FillPoint fillPoint) {
        if (rows.size() > added_.capacity()) added_.reserve(rows.size() + rows.size() / 64);
        added_.resize(rows.size());
        const std::span<Point> unsorted = added_;
        PerJob<float> maxima{};
        jobs.forEach(rows.size(), 1'024, [&](std::size_t first, std::size_t end) {
            float highest = 0;
            for (std::size_t index = first; index < end; ++index) {
                if (index + 4 * prefetchAhead < end) prefetch(&rows[index + 4 * prefetchAhead], 1);
                highest = std::max(highest, fillPoint(index, unsorted[index]));
            }
            maxima[JobScheduler::current()] = highest;
        });
        return std::ranges::max(maxima);
    }
    /// Sorts the points into cells of at least `cellSize` metres. Call it after adding points and before any query.
    void sort(float cellSize);

    [[nodiscard]] bool empty() const { return added_.empty(); }
    /// Returns the points in row-major cell order, which keeps neighbours together.
    [[nodiscard]] std::span<const Point> points() const { return sorted_; }
    /// Returns the index in `points` of the point that was added at position `addedIndex`.
    [[nodiscard]] std::size_t sortedIndexOf(std::size_t addedIndex) const { return sortedIndex_[addedIndex]; }

    /// Calls `visit(point, squaredDistance)` for each point within `radius` metres on the XZ plane.
    template <class Visit>
    void within(Vec3 centre, float radius, Visit visit) const {
        scan(centre, radius, [&](std::size_t index, float squaredDistance) {
            if (squaredDistance <= squared(radius)) visit(sorted_[index], squaredDistance);
        });
    }

    /// Calls `visit(index, squaredDistance)` for each of `points` in the cells around a circle, while `wanted()` is
    /// true. Some of them lie outside the circle. The caller tests the distance, which it can do without a branch.
    template <class Visit, class Wanted = std::true_type>
    void scan(Vec3 centre, float radius, Visit visit, Wanted wanted = {}) const {
        const Point* const sorted = sorted_.data();
        const Vec3 reach{radius, 0, radius};
        forEachSpan(centre - reach, centre + reach, [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end && wanted(); ++index)
                visit(index,
                      squared(sorted[index].position.x - centre.x) + squared(sorted[index].position.z - centre.z));
        });
    }

    /// Calls `visit(first, end)` for each range of `points` that may lie in a box. There is one for each grid row.
    template <class Visit>
    void forEachSpan(Vec3 low, Vec3 high, Visit visit) const {
        if (sorted_.empty()) return;
        const std::size_t first = columnOf(low.x);
        const std::size_t end = columnOf(high.x) + 1;
        const std::size_t lastRow = rowOf(high.z);
        for (std::size_t row = rowOf(low.z); row <= lastRow; ++row) {
            visit(std::size_t{cellStarts_[row * columns_ + first]}, std::size_t{cellStarts_[row * columns_ + end]});
        }
    }

private:
    [[nodiscard]] std::size_t cellAlong(float offset, std::size_t count) const {
        return static_cast<std::size_t>(
            static_cast<int>(std::min(std::max(0.F, offset * cellsPerMetre_), static_cast<float>(count - 1))));
    }
    [[nodiscard]] std::size_t columnOf(float x) const { return cellAlong(x - corner_.x, columns_); }
    [[nodiscard]] std::size_t rowOf(float z) const { return cellAlong(z - corner_.z, rows_); }

    std::vector<Point> added_;
    std::vector<Point> sorted_;
    /// The index in `sorted_` of each added point.
    std::vector<std::uint32_t> sortedIndex_;
    /// The index in `sorted_` of the first point of each cell.
    std::vector<std::uint32_t> cellStarts_;
    Vec3 corner_;
    float cellsPerMetre_ = 1;
    std::size_t columns_ = 1;
    std::size_t rows_ = 1;
};

} // namespace wits::level
