// Angle and vector helpers. Angles are in radians. The trigonometry is implemented here for determinism: the C
// library's results differ between platforms in the last bit.
#pragma once

#include "core/branchless.hpp"
#include "wits/types.hpp"

#include <algorithm>
#include <numbers>

namespace wits::inline core {

inline constexpr float pi = std::numbers::pi_v<float>;

/// The maximum coordinate, in metres. Floats keep millimetre precision up to this distance from the origin.
inline constexpr float worldExtent = 16'384;

constexpr float radians(float degrees) {
    return degrees * (pi / 180);
}

float sine(float angle);
float cosine(float angle);

/// Returns the equivalent angle in [-π, π].
inline float wrapAngle(float angle) {
    if (std::abs(angle) <= pi) return angle;
    if (std::abs(angle) <= 3 * pi) return angle - std::copysign(2 * pi, angle);
    return std::remainder(angle, 2 * pi); // IEEE 754 defines it exactly, so it is deterministic.
}

/// Returns the angle `from`, turned the short way toward `to` by at most `maxTurn` radians.
inline float turnToward(float from, float to, float maxTurn) {
    const float turn = wrapAngle(to - from);
    return wrapAngle(select(std::abs(turn) <= maxTurn, to, from + std::copysign(maxTurn, turn)));
}

constexpr float squared(float value) {
    return value * value;
}

constexpr float lengthSquared(Vec3 v) {
    return dot(v, v);
}

constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

constexpr Vec3 lerp(Vec3 a, Vec3 b, float fraction) {
    return a + (b - a) * fraction;
}

constexpr Vec3 raised(Vec3 point, float height) {
    return {point.x, point.y + height, point.z};
}

constexpr Vec3 componentMin(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

constexpr Vec3 componentMax(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

/// Returns `v` scaled to length 1, or zero if it is too short to have a direction.
inline Vec3 normalized(Vec3 v) {
    const float size = length(v);
    return size > 1e-6F ? v / size : Vec3{};
}

inline Vec3 clampLength(Vec3 v, float maxLength) {
    const float size = length(v);
    return size > maxLength ? v * (maxLength / size) : v;
}

/// Returns `std::floor(value)` as an integer, without the library call that baseline x86-64 needs for it.
constexpr int floorToInt(float value) {
    const int whole = static_cast<int>(value);
    return whole - static_cast<int>(value < static_cast<float>(whole));
}

constexpr int ceilToInt(float value) {
    return -floorToInt(-value);
}

/// Returns a duration in seconds as a float, for multiplying with speeds.
constexpr float toSeconds(Duration span) {
    return static_cast<float>(span.inSeconds());
}

} // namespace wits::inline core
