// Converting to and from an engine's space. Wits has glTF's: metres, right-handed, Y up, and a yaw of 0 faces +Z. Each
// engine's axes are turned as its own glTF importer turns them, so a level that both load lines up.
#pragma once

#include "wits/types.hpp"

#include <numbers>

namespace wits {

/// For positions, velocities and directions alike, and for the turn about the up axis.
struct Axes {
    /// Where one of the engine's units along each of its axes leads, in Wits's space.
    Vec3 x;
    Vec3 y;
    Vec3 z;
    /// Wits's yaw where the engine's is 0, and how much it gains for each of the engine's units of angle.
    float yawAtZero;
    float yawPerUnit;

    [[nodiscard]] constexpr Vec3 toWits(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] constexpr Vec3 fromWits(Vec3 v) const {
        return {dot(v, x) / dot(x, x), dot(v, y) / dot(y, y), dot(v, z) / dot(z, z)};
    }
    [[nodiscard]] constexpr float yawToWits(float angle) const { return yawAtZero + angle * yawPerUnit; }
    [[nodiscard]] constexpr float yawFromWits(float yaw) const { return (yaw - yawAtZero) / yawPerUnit; }
};

namespace axes {

inline constexpr float halfTurn = std::numbers::pi_v<float>;

/// Right-handed, Y up, facing -Z. The angle is `rotation.y`, in radians.
inline constexpr Axes godot{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, halfTurn, 1};
/// Left-handed, Y up, facing +Z. The angle is `eulerAngles.y`, in degrees.
inline constexpr Axes unity{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0, -halfTurn / 180};
/// Left-handed, Z up, facing +X, in centimetres. The angle is a rotator's `Yaw`, in degrees.
inline constexpr Axes unreal{{0.01F, 0, 0}, {0, 0, 0.01F}, {0, 0.01F, 0}, halfTurn / 2, -halfTurn / 180};

} // namespace axes
} // namespace wits
