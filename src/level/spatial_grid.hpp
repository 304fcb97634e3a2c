#pragma once

#include "core/float4.hpp"
#include "core/growth.hpp"
#include "core/jobs.hpp"
#include "core/prefetch.hpp"
#include "level/box.hpp"
#include "model/entities.hpp"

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

    /// Removes the points. If they took only a small part of the memory, as after a peak, most of that is freed.
    void clear();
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
    /// For points whose items are slots: moves each to its entity's position, and sorts them in parallel. This spares
    /// a caller the visit to each entity's row, for as long as the list of entities stays the same.
    void follow(const Entities& entities, float cellSize, JobScheduler& jobs);

    [[nodiscard]] bool empty() const { return added_.empty(); }
    /// Returns the points in row-major cell order, which keeps neighbours together.
    [[nodiscard]] std::span<const Point> points() const { return std::span(sorted_).first(places_.size()); }
    /// Returns the index in `points` of the point that was added at position `addedIndex`.
    [[nodiscard]] std::size_t sortedIndexOf(std::size_t addedIndex) const { return places_[addedIndex].rank; }

    /// Calls `visit(point, squaredDistance)` for each point within `radius` metres on the XZ plane.
    template <class Visit>
    void within(Vec3 centre, float radius, Visit visit) const {
        scan(centre, radius, [&](std::size_t index) {
            const Point& point = sorted_[index];
            visit(point, squared(point.position.x - centre.x) + squared(point.position.z - centre.z));
        });
    }

    /// Calls `visit(index)` for each of `points` within `radius` metres on the XZ plane, in order, while `wanted()` is
    /// true. The points before the index `from` are left out.
    template <class Visit, class Wanted = std::true_type>
    void scan(Vec3 centre, float radius, Visit visit, Wanted wanted = {}, std::size_t from = 0) const {
        if (places_.empty()) return;
        const auto [firstColumn, firstRow, lastColumn, lastRow] = cellsAround(centre, radius);
        for (int row = firstRow; row <= lastRow; ++row) {
            const std::size_t end = cellStarts_[row * columns_ + lastColumn + 1];
            std::size_t first = std::max<std::size_t>(from, cellStarts_[row * columns_ + firstColumn]);
            for (; first < end && wanted(); first += testBatch) {
                std::uint64_t inside = testDistances(first, std::min(testBatch, end - first), centre, radius);
                for (; inside != 0 && wanted(); inside &= inside - 1) visit(first + std::countr_zero(inside));
            }
        }
    }

private:
    static constexpr std::size_t testBatch = 32;

    /// The cell of an added point, and its rank: at first within that cell, and after `placePoints` among all points.
    struct Place {
        std::uint32_t cell;
        std::uint32_t rank;
    };

    // The stages of a counting sort. Those that take a range of added points may run in parallel.
    void layOutCells(const Aabb& bounds, float cellSize);
    void findCells(std::size_t first, std::size_t end);
    void countCells();
    void placePoints(std::size_t first, std::size_t end);

    /// Returns the cells of four coordinates, which are measured from `corner_`, on an axis that has `count` cells.
    [[nodiscard]] std::array<std::int32_t, 4> cellsAlong(Float4 offsets, Float4 count) const {
        return truncated(minOf(maxOf(offsets * cellsPerMetre_, 0.F), count - 1.F)).values();
    }
    /// Returns the first column and row of the cells around a circle, and then the last.
    [[nodiscard]] std::array<std::int32_t, 4> cellsAround(Vec3 centre, float radius) const {
        if (columns_ * rows_ == 1) return {};
        const Mask isX({-1, 0, -1, 0});
        const Float4 box = select(isX, Float4(centre.x), centre.z) + Float4({-1, -1, 1, 1}) * radius;
        return cellsAlong(box - select(isX, Float4(corner_.x), corner_.z),
                          select(isX, Float4(static_cast<float>(columns_)), static_cast<float>(rows_)));
    }

    /// Returns the X and the Z coordinates of four points.
    static std::pair<Float4, Float4> coordinatesOf(const Point& a, const Point& b, const Point& c, const Point& d) {
        std::array lanes{std::bit_cast<Float4>(a), std::bit_cast<Float4>(b), std::bit_cast<Float4>(c),
                         std::bit_cast<Float4>(d)};
        transpose(lanes[0], lanes[1], lanes[2], lanes[3]);
        return {lanes[0], lanes[2]};
    }
    /// Returns a bit for each of `count` sorted points, which is set if that point lies in the circle.
    [[nodiscard]] std::uint64_t testDistances(std::size_t first, std::size_t count, Vec3 centre, float radius) const {
        std::uint64_t inside = 0;
        for (std::size_t done = 0; done < count; done += 4) {
            const Point* four = &sorted_[first + done];
            const auto [x, z] = coordinatesOf(four[0], four[1], four[2], four[3]);
            const Float4 across = x - centre.x;
            const Float4 along = z - centre.z;
            inside |= std::uint64_t{atMost(across * across + along * along, squared(radius))} << done;
        }
        return inside & ((std::uint64_t{1} << count) - 1);
    }

    std::vector<Point> added_;
    /// Three spare points follow the last, so that four can be read from any index.
    std::vector<Point> sorted_;
    std::vector<Place> places_;
    /// The index in `sorted_` of the first point of each cell.
    std::vector<std::uint32_t> cellStarts_;
    Vec3 corner_;
    float cellsPerMetre_ = 1;
    std::size_t columns_ = 1;
    std::size_t rows_ = 1;
};

} // namespace wits::level
