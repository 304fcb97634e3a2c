#include "model/point_index.hpp"

#include "core/geometry.hpp"

#include <algorithm>
#include <span>

namespace wits::inline model {
namespace {

using Axis = float Vec3::*;

constexpr std::uint32_t gridSide = 32;
/// A range of at most this many points is a leaf, and is in no order.
constexpr std::size_t maxLeafPoints = 32;

Axis nextAxis(Axis axis) {
    return axis == &Vec3::x ? &Vec3::z : &Vec3::x;
}

/// Moves the points for which `isLow` holds to the front, and returns their number. It has no branch to mispredict.
template <class IsLow>
std::size_t partition(std::span<Vec3> points, IsLow isLow) {
    std::size_t count = 0;
    for (Vec3& point : points) {
        const bool low = isLow(point);
        std::swap(point, points[count]);
        count += static_cast<std::size_t>(low);
    }
    return count;
}

/// Quickselect, which compiles to a fraction of the size of `std::nth_element`.
void selectMedian(std::span<Vec3> points, Axis axis) {
    for (std::size_t middle = points.size() / 2;;) {
        const float pivot = points[middle].*axis;
        std::size_t low = partition(points, [&](const Vec3& point) { return point.*axis < pivot; });
        if (low > middle) {
            points = points.first(low);
            continue;
        }
        if (low == 0) low = partition(points, [&](const Vec3& point) { return !(pivot < point.*axis); });
        if (low > middle) return;
        points = points.subspan(low);
        middle -= low;
    }
}

void buildBranch(std::span<Vec3> points, Axis axis) {
    if (points.size() <= maxLeafPoints) return;
    selectMedian(points, axis);
    buildBranch(points.first(points.size() / 2), nextAxis(axis));
    buildBranch(points.subspan(points.size() / 2 + 1), nextAxis(axis));
}

struct RangeTest {
    Vec3 centre;
    float squaredRadius;

    [[nodiscard]] bool holds(Vec3 point) const { return lengthSquared(point - centre) <= squaredRadius; }

    /// `gap` leads from the centre to the nearest point of the branch's cell.
    [[nodiscard]] bool anyIn(std::span<const Vec3> points, Axis axis, Vec3 gap) const {
        if (lengthSquared(gap) > squaredRadius) return false;
        if (points.size() <= maxLeafPoints) return std::ranges::any_of(points, [&](Vec3 each) { return holds(each); });
        const std::size_t middle = points.size() / 2;
        std::span<const Vec3> nearSide = points.first(middle);
        std::span<const Vec3> farSide = points.subspan(middle + 1);
        const float offset = points[middle].*axis - centre.*axis;
        if (offset < 0) std::swap(nearSide, farSide);
        if (holds(points[middle]) || anyIn(nearSide, nextAxis(axis), gap)) return true;
        gap.*axis = offset;
        return anyIn(farSide, nextAxis(axis), gap);
    }
};

} // namespace

void PointIndex::reset(float usualRadius) {
    cellsPerMetre_ = 1.5F / usualRadius; // A cell's diagonal is a little shorter than the radius.
    samples_.assign(std::size_t{gridSide} * gridSide, {INFINITY, 0, 0});
    tree_.clear();
    isBuilt_.invalidate();
}

void PointIndex::add(Vec3 point) {
    samples_[cellOf(point)] = point;
    tree_.push_back(point);
}

bool PointIndex::anyWithin(Vec3 centre, float radius) const {
    const RangeTest test{centre, squared(radius)};
    if (test.holds(samples_[cellOf(centre)])) return true;
    isBuilt_.ensure([&] { buildBranch(tree_, &Vec3::x); });
    return test.anyIn(tree_, &Vec3::x, {});
}

std::size_t PointIndex::cellOf(Vec3 point) const {
    // The addition rounds to an integer in the low bits of the mantissa, and is safe for any value.
    const auto along = [&](float metres) {
        return std::bit_cast<std::uint32_t>(metres * cellsPerMetre_ + 0x1.8p23F) % gridSide;
    };
    return along(point.z) * gridSide + along(point.x);
}

} // namespace wits::inline model
