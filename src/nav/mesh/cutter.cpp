#include "nav/mesh/cutter.hpp"

namespace wits::nav {
namespace {

/// Returns the corners of the part of a box that lies between two heights.
std::vector<Vec3> cornersBetween(const level::Obb& box, float low, float high) {
    const auto cornerAt = [&](unsigned index) {
        const auto side = [&](unsigned axis, float half) {
            return box.axes[axis] * ((index >> axis & 1U) != 0 ? half : -half);
        };
        return box.centre + side(0, box.half.x) + side(1, box.half.y) + side(2, box.half.z);
    };
    std::vector<Vec3> corners;
    for (unsigned index = 0; index < 8; ++index) {
        const Vec3 from = cornerAt(index);
        if (from.y >= low && from.y <= high) corners.push_back(from);
        for (const unsigned axisBit : {1U, 2U, 4U}) {
            const Vec3 to = cornerAt(index | axisBit);
            for (const float height : {low, high}) {
                if ((from.y < height) != (to.y < height))
                    corners.push_back(lerp(from, to, (height - from.y) / (to.y - from.y)));
            }
        }
    }
    return corners;
}

/// Returns a polygon of `sides` sides that holds `points` with a margin. One side faces along `first`.
std::vector<HalfSpace> outlineAround(std::span<const Vec3> points, float margin, Vec3 first, int sides) {
    std::vector<HalfSpace> outline;
    for (int side = 0; side < sides && !points.empty(); ++side) {
        const Vec3 turn = forward(2 * pi * static_cast<float>(side) / static_cast<float>(sides));
        const Vec3 normal = first * turn.z + Vec3{first.z, 0, -first.x} * turn.x;
        float furthest = -INFINITY;
        for (const Vec3 point : points) furthest = std::max(furthest, dot(point, normal));
        outline.push_back({normal, furthest + margin});
    }
    return outline;
}

} // namespace

std::vector<HalfSpace> Cutter::outlineFor(const Tiling& tiling, float low, float high) const {
    const Vec3 levelAxis = std::ranges::min(box.axes, {}, [](Vec3 axis) { return std::abs(axis.y); });
    const Vec3 first = normalized(flat(levelAxis));
    if (kind == Kind::box) {
        // A navmesh floats up to 0.1 m above its floor. An agent on foot steps over what is lower than 0.2 m.
        const float bottom = low + (tiling.fly > 0 ? -0.05F : 0.15F);
        return outlineAround(cornersBetween(box, bottom, high + tiling.height - 0.1F), tiling.radius, first, 8);
    }
    const float reach = box.half.y + level::areaVerticalReach;
    if (low > box.centre.y + reach || high < box.centre.y - reach) return {};
    if (kind == Kind::roundArea) return outlineAround({&box.centre, 1}, box.half.x + tiling.radius, {0, 0, 1}, 12);
    return outlineAround(box.footprint(), tiling.radius, first, 4);
}

std::vector<ClipCorner> clipped(std::vector<ClipCorner> polygon, std::span<const HalfSpace> outline, float tolerance) {
    std::vector<ClipCorner> kept;
    for (const HalfSpace& side : outline) {
        const auto beyond = [&](const ClipCorner& corner) {
            const float distance = dot(corner.point, side.normal) - side.limit;
            return std::abs(distance) <= tolerance ? 0 : distance;
        };
        if (std::ranges::none_of(polygon, [&](const ClipCorner& corner) { return beyond(corner) < 0; })) return {};
        kept.clear();
        for (std::size_t at = 0; at < polygon.size(); ++at) {
            const ClipCorner& from = polygon[at];
            const ClipCorner& to = polygon[(at + 1) % polygon.size()];
            const float here = beyond(from);
            const float there = beyond(to);
            if (here <= 0) kept.push_back(from);
            if (here == 0 && there > 0) kept.back().nextEdge = ClipCorner::none;
            if (here * there >= 0) continue;
            kept.push_back({lerp(from.point, to.point, here / (here - there)), ClipCorner::none, from.nextEdge,
                            here > 0 ? from.nextEdge : ClipCorner::none});
        }
        std::swap(polygon, kept);
    }
    return polygon.size() >= 3 ? polygon : std::vector<ClipCorner>();
}

} // namespace wits::nav
