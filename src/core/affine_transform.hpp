#pragma once

#include "core/geometry.hpp"

#include <array>

namespace wits::inline core {

/// A scene node's transform: an origin, and three basis vectors that carry its rotation and scale.
struct AffineTransform {
    Vec3 origin;
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    /// Returns the transform that scales, rotates about X, Y and Z in that order (in radians), and then translates.
    static AffineTransform of(Vec3 position, Vec3 rotation, Vec3 scale);

    [[nodiscard]] Vec3 direction(Vec3 local) const { return axes[0] * local.x + axes[1] * local.y + axes[2] * local.z; }
    [[nodiscard]] Vec3 point(Vec3 local) const { return origin + direction(local); }
    [[nodiscard]] float yaw() const { return yawOf(axes[2]); }

    /// Returns the composition with `child`, which is given in this transform's local space.
    [[nodiscard]] AffineTransform then(const AffineTransform& child) const {
        return {point(child.origin), {direction(child.axes[0]), direction(child.axes[1]), direction(child.axes[2])}};
    }
};

} // namespace wits::inline core
