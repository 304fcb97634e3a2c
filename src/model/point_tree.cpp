#include "model/point_tree.hpp"

#include "core/geometry.hpp"

#include <algorithm>

namespace wits::inline model {
namespace {

using Axis = float Vec3::*;

/// A range of at most this many points is a leaf, and is in no order.
constexpr std::size_t maxLeafPoints = 16;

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

void buildPointTree(std::span<Vec3> points) {
    buildBranch(points, &Vec3::x);
}

bool anyPointWithin(std::span<const Vec3> tree, Vec3 centre, float radius) {
    return RangeTest{centre, squared(radius)}.anyIn(tree, &Vec3::x, {});
}

} // namespace wits::inline model
