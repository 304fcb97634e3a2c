#pragma once

#include "core/branchless.hpp"
#include "core/geometry.hpp"

namespace wits::inline core {

/// A position or direction in the horizontal (XZ) plane. `Real` is `float` or `Float4`.
template <class Real>
struct Vec2Of {
    Real x;
    Real z;

    static constexpr Vec2Of of(Vec3 v) { return {v.x, v.z}; }
    [[nodiscard]] constexpr Vec3 toVec3() const { return {x, 0, z}; }
    /// Returns this vector rotated 90 degrees to the right.
    [[nodiscard]] constexpr Vec2Of right() const { return {-z, x}; }
    [[nodiscard]] constexpr auto isZero() const { return absOf(x) + absOf(z) == Real(0.F); }

    friend constexpr Vec2Of operator+(Vec2Of a, Vec2Of b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Vec2Of operator-(Vec2Of a, Vec2Of b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr Vec2Of operator-(Vec2Of a) { return {-a.x, -a.z}; }
    friend constexpr Vec2Of operator*(Vec2Of a, Real k) { return {a.x * k, a.z * k}; }
    friend constexpr Real dot(Vec2Of a, Vec2Of b) { return a.x * b.x + a.z * b.z; }
    friend constexpr Real lengthSquared(Vec2Of v) { return dot(v, v); }
    friend Real length(Vec2Of v) { return squareRoot(dot(v, v)); }
    /// Returns `v` scaled to length 1, unless it is too short to have a direction.
    friend Vec2Of normalized(Vec2Of v) { return v * (1.F / maxOf(length(v), 1e-6F)); }
    friend Vec2Of clampLength(Vec2Of v, Real maxLength) { return v * minOf(maxLength / maxOf(length(v), 1e-12F), 1.F); }
    template <class Condition>
    friend constexpr Vec2Of select(Condition condition, Vec2Of a, Vec2Of b) {
        return {select(condition, a.x, b.x), select(condition, a.z, b.z)};
    }
};

using Vec2 = Vec2Of<float>;

} // namespace wits::inline core
