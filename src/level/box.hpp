#pragma once

#include "core/affine_transform.hpp"
#include "core/archive.hpp"

#include <optional>

namespace wits::level {

/// A box along the world's axes.
struct Aabb {
    Vec3 low{1e30F, 1e30F, 1e30F};
    Vec3 high{-1e30F, -1e30F, -1e30F};

    void include(Vec3 point) { *this = {componentMin(low, point), componentMax(high, point)}; }
    void include(const Aabb& other) { *this = {componentMin(low, other.low), componentMax(high, other.high)}; }
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vec3 size() const { return high - low; }
    [[nodiscard]] Vec3 centre() const { return (low + high) * 0.5F; }
    [[nodiscard]] Aabb grown(Vec3 by) const { return {low - by, high + by}; }
    [[nodiscard]] bool overlaps(const Aabb& other) const {
        return low.x <= other.high.x && high.x >= other.low.x && low.y <= other.high.y && high.y >= other.low.y &&
               low.z <= other.high.z && high.z >= other.low.z;
    }
};

/// A box at any angle.
struct Obb {
    Vec3 centre;
    Vec3 half;
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    friend bool operator==(const Obb&, const Obb&) = default;

    /// The box that `halfExtents` spans in a node's frame.
    static Obb in(const AffineTransform& frame, Vec3 halfExtents);

    [[nodiscard]] Aabb bounds() const;
    /// Whether they share more than a face. May say so of a tilted box that passes close by an edge.
    [[nodiscard]] bool overlaps(const Aabb& other) const;
    /// The share of the way from `from` to `to` at which that line first meets the box.
    [[nodiscard]] std::optional<float> hit(Vec3 from, Vec3 to) const;
    /// Its outline from above, corner by corner.
    [[nodiscard]] std::array<Vec3, 4> footprint() const;
};

void serialize(Columns<Obb>& columns);

} // namespace wits::level
