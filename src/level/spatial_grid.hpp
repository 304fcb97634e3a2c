#pragma once

#include "core/growth.hpp"
#include "level/box.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace wits::level {

/// Who is near whom: points sorted into a grid that is sized to them, and rebuilt whenever they move.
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
    /// In place of those two, for jobs to fill in.
    std::span<Point> resize(std::size_t count) {
        if (count > added_.capacity()) added_.reserve(count + count / 64);
        added_.resize(count);
        return added_;
    }
    /// Call after adding and before asking. Cells are never smaller than `cellSize`.
    void sort(float cellSize);

    [[nodiscard]] bool empty() const { return added_.empty(); }
    /// In an order that keeps neighbours together.
    [[nodiscard]] std::span<const Point> points() const { return sorted_; }
    /// Where in `points` the one is that was added after `earlier` others.
    [[nodiscard]] std::size_t placeOf(std::size_t earlier) const { return places_[earlier]; }

    /// Calls `visit(point, squaredDistance)` for each point within `radius` along the ground.
    template <class Visit>
    void within(Vec3 centre, float radius, Visit visit) const {
        const Vec3 reach{radius, 0, radius};
        forEachSpan(centre - reach, centre + reach, [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; index < end; ++index) {
                const Point& point = sorted_[index];
                const float apart = squared(point.position.x - centre.x) + squared(point.position.z - centre.z);
                if (apart <= squared(radius)) visit(point, apart);
            }
        });
    }

    /// Calls `visit(first, end)` for the stretches of `points` that may lie in a box, one for each row of the grid.
    template <class Visit>
    void forEachSpan(Vec3 low, Vec3 high, Visit visit) const {
        if (sorted_.empty()) return;
        const std::size_t first = columnOf(low.x);
        const std::size_t end = columnOf(high.x) + 1;
        const std::size_t lastRow = rowOf(high.z);
        for (std::size_t row = rowOf(low.z); row <= lastRow; ++row) {
            visit(std::size_t{starts_[row * columns_ + first]}, std::size_t{starts_[row * columns_ + end]});
        }
    }

private:
    [[nodiscard]] std::size_t lineOf(float offset, std::size_t count) const {
        return static_cast<std::size_t>(
            static_cast<int>(std::min(std::max(0.F, offset * perMetre_), static_cast<float>(count - 1))));
    }
    [[nodiscard]] std::size_t columnOf(float x) const { return lineOf(x - corner_.x, columns_); }
    [[nodiscard]] std::size_t rowOf(float z) const { return lineOf(z - corner_.z, rows_); }

    std::vector<Point> added_;
    std::vector<Point> sorted_;
    std::vector<std::uint32_t> places_;
    std::vector<std::uint32_t> starts_;
    Vec3 corner_;
    float perMetre_ = 1;
    std::size_t columns_ = 1;
    std::size_t rows_ = 1;
};

} // namespace wits::level
