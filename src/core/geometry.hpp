// Angles and vectors. The trigonometry is our own because the C library's differs between platforms in the last bit.
#pragma once

#include "core/branchless.hpp"
#include "wits/types.hpp"

#include <algorithm>
#include <numbers>

namespace wits::inline core {

inline constexpr float pi = std::numbers::pi_v<float>;

/// Floats keep millimetres this far from the origin, in metres.
inline constexpr float worldExtent = 16'384;

constexpr float radians(float degrees) {
    return degrees * (pi / 180);
}

float sine(float angle);
float cosine(float angle);

/// The same direction, within [-π, π].
inline float wrapAngle(float angle) {
    if (std::abs(angle) <= pi) return angle;
    if (std::abs(angle) <= 3 * pi) return angle - std::copysign(2 * pi, angle);
    return std::remainder(angle, 2 * pi); // Exact by definition, so the same everywhere.
}

/// `from`, turned the short way toward `to` by at most `most` radians.
inline float turnToward(float from, float to, float most) {
    const float turn = wrapAngle(to - from);
    return wrapAngle(select(std::abs(turn) <= most, to, from + std::copysign(most, turn)));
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

constexpr Vec3 lerp(Vec3 a, Vec3 b, float share) {
    return a + (b - a) * share;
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

/// `v` with length 1, or zero if it has no direction.
inline Vec3 normalized(Vec3 v) {
    const float size = length(v);
    return size > 1e-6F ? v / size : Vec3{};
}

inline Vec3 clampLength(Vec3 v, float most) {
    const float size = length(v);
    return size > most ? v * (most / size) : v;
}

/// `std::floor` as an integer, without the library call that baseline x86-64 needs for it.
constexpr int floorToInt(float value) {
    const int whole = static_cast<int>(value);
    return whole - static_cast<int>(value < static_cast<float>(whole));
}

constexpr int ceilToInt(float value) {
    return -floorToInt(-value);
}

/// A time span as the float that speeds are multiplied by.
constexpr float toSeconds(Duration span) {
    return static_cast<float>(span.inSeconds());
}

} // namespace wits::inline core
