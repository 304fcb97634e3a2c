#pragma once

#include "core/affine_transform.hpp"
#include "core/archive.hpp"
#include "core/float4.hpp"

#include <optional>

namespace wits::level {

/// An axis-aligned bounding box. It is empty by default.
struct Aabb {
    Vec3 low{1e30F, 1e30F, 1e30F};
    Vec3 high{-1e30F, -1e30F, -1e30F};

    void include(Vec3 point) { *this = {componentMin(low, point), componentMax(high, point)}; }
    void include(const Aabb& other) { *this = {componentMin(low, other.low), componentMax(high, other.high)}; }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vec3 size() const { return high - low; }
    [[nodiscard]] Vec3 centre() const { return (low + high) * 0.5F; }
    [[nodiscard]] Aabb grown(Vec3 by) const { return {low - by, high + by}; }
    [[nodiscard]] Aabb shifted(Vec3 by) const { return {low + by, high + by}; }
    /// Returns the box as seen from above, at height 0.
    [[nodiscard]] Aabb flattened() const { return {flat(low), flat(high)}; }
    [[nodiscard]] Vec3 nearestTo(Vec3 point) const { return componentMax(low, componentMin(high, point)); }
    [[nodiscard]] bool contains(Vec3 point) const { return nearestTo(point) == point; }
    [[nodiscard]] bool overlaps(const Aabb& other) const {
        return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y && high.y >= other.low.y &&
               low.z <= other.high.z && high.z >= other.low.z;
    }
};

/// An oriented bounding box: a centre, half extents in metres and three unit axes.
struct Obb {
    Vec3 centre;
    Vec3 half;
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    friend bool operator==(const Obb&, const Obb&) = default;

    /// Returns the world-space box that has `halfExtents` in the local space of `frame`.
    static Obb in(const AffineTransform& frame, Vec3 halfExtents);

    [[nodiscard]] Aabb bounds() const;
    [[nodiscard]] bool contains(Vec3 point) const {
        const Vec3 apart = point - centre;
        return std::abs(dot(apart, axes[0])) < half.x && std::abs(dot(apart, axes[1])) < half.y &&
               std::abs(dot(apart, axes[2])) < half.z;
    }
    /// Returns whether the boxes overlap by more than a face. This is the separating axis test without the edge-edge
    /// axes, so it may return true for a tilted box that passes close to an edge.
    [[nodiscard]] bool overlaps(const Aabb& other) const;
    /// Returns the fraction of the segment at which it enters the box (the slab test), or nothing if it misses.
    [[nodiscard]] std::optional<float> hit(Vec3 from, Vec3 to) const;
    /// Returns the corners of the box's outline as seen from above, in order.
    [[nodiscard]] std::array<Vec3, 4> footprint() const;
};

inline std::optional<float> Obb::hit(Vec3 from, Vec3 to) const {
    // Each lane tests one axis, and the fourth repeats the third.
    const auto lanesOf = [](float a, float b, float c) { return Float4(std::array{a, b, c, c}); };
    const Float4 x = lanesOf(axes[0].x, axes[1].x, axes[2].x);
    const Float4 y = lanesOf(axes[0].y, axes[1].y, axes[2].y);
    const Float4 z = lanesOf(axes[0].z, axes[1].z, axes[2].z);
    const auto toLocal = [&](Vec3 v) { return x * v.x + y * v.y + z * v.z; };
    const Float4 start = toLocal(from - centre);
    const Float4 travel = toLocal(to - from);
    const Float4 extent = absOf(lanesOf(half.x, half.y, half.z));
    const Mask isParallel = absOf(travel) <= 0.F;
    const Float4 side = select(travel < 0.F, -extent, extent);
    const Float4 divisor = select(isParallel, 1.F, travel);
    const std::array<float, 4> entries = select(isParallel, 0.F, maxOf((-side - start) / divisor, 0.F)).values();
    const std::array<float, 4> exits = select(isParallel, 1.F, minOf((side - start) / divisor, 1.F)).values();
    const float entry = std::max({entries[0], entries[1], entries[2]});
    const float exitAt = std::min({exits[0], exits[1], exits[2]});
    const bool passesBeside = any(isParallel & (absOf(start) >= extent));
    return !passesBeside && entry <= exitAt && entry < 1 && exitAt > 0 ? std::optional(entry) : std::nullopt;
}

void serialize(Columns<Obb>& columns);

} // namespace wits::level
