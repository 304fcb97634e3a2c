// Conversion between a game engine's coordinate system and that of Wits. Wits uses the glTF convention: metres,
// right-handed, Y up, and a yaw of 0 faces +Z. Each engine's axes are mapped as its own glTF importer maps them, so a
// level that both load lines up.
#pragma once

#include "wits/types.hpp"

#include <numbers>

namespace wits {

/// An engine's coordinate system. Converts positions, velocities, directions and rotations about the up axis.
struct Axes {
    /// The engine's unit vectors along X, Y and Z, expressed in Wits space.
    Vec3 x;
    Vec3 y;
    Vec3 z;
    /// The Wits yaw, in radians, that corresponds to an engine angle of 0.
    float yawAtZero;
    /// Radians of Wits yaw per unit of engine angle.
    float yawPerUnit;

    /// Converts a vector from engine space to Wits space.
    [[nodiscard]] constexpr Vec3 toWits(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    /// Converts a vector from Wits space to engine space.
    [[nodiscard]] constexpr Vec3 fromWits(Vec3 v) const {
        return {dot(v, x) / dot(x, x), dot(v, y) / dot(y, y), dot(v, z) / dot(z, z)};
    }
    /// Converts an engine angle to a Wits yaw in radians. The result is not wrapped.
    [[nodiscard]] constexpr float yawToWits(float angle) const { return yawAtZero + angle * yawPerUnit; }
    /// Converts a Wits yaw in radians to an engine angle. The result is not wrapped.
    [[nodiscard]] constexpr float yawFromWits(float yaw) const { return (yaw - yawAtZero) / yawPerUnit; }
};

namespace axes {

/// 180 degrees, in radians.
inline constexpr float halfTurn = std::numbers::pi_v<float>;

/// Godot: right-handed, Y up, forward is -Z. The angle is `rotation.y`, in radians.
inline constexpr Axes godot{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, halfTurn, 1};
/// Unity: left-handed, Y up, forward is +Z. The angle is `eulerAngles.y`, in degrees.
inline constexpr Axes unity{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 0, -halfTurn / 180};
/// Unreal Engine: left-handed, Z up, forward is +X, in centimetres. The angle is a rotator's `Yaw`, in degrees.
inline constexpr Axes unreal{{0.01F, 0, 0}, {0, 0, 0.01F}, {0, 0.01F, 0}, halfTurn / 2, -halfTurn / 180};

} // namespace axes
} // namespace wits
