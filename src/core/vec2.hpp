#pragma once

#include "core/branchless.hpp"
#include "core/geometry.hpp"

namespace wits::inline core {

/// A position or direction on the ground, for sums that never need a height. `Real` is one float, or four.
template <class Real>
struct Vec2Of {
    Real x;
    Real z;

    static constexpr Vec2Of of(Vec3 v) { return {v.x, v.z}; }
    [[nodiscard]] constexpr Vec3 toVec3() const { return {x, 0, z}; }
    /// Turned a quarter to the right.
    [[nodiscard]] constexpr Vec2Of right() const { return {-z, x}; }
    [[nodiscard]] constexpr auto isZero() const { return magnitude(x) + magnitude(z) == Real(0.F); }

    friend constexpr Vec2Of operator+(Vec2Of a, Vec2Of b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Vec2Of operator-(Vec2Of a, Vec2Of b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr Vec2Of operator-(Vec2Of a) { return {-a.x, -a.z}; }
    friend constexpr Vec2Of operator*(Vec2Of a, Real k) { return {a.x * k, a.z * k}; }
    friend constexpr Real dot(Vec2Of a, Vec2Of b) { return a.x * b.x + a.z * b.z; }
    friend constexpr Real lengthSquared(Vec2Of v) { return dot(v, v); }
    friend Real length(Vec2Of v) { return squareRoot(dot(v, v)); }
    /// With length 1, unless it is too short to have a direction.
    friend Vec2Of normalized(Vec2Of v) { return v * (1.F / maxOf(length(v), 1e-6F)); }
    friend Vec2Of clampLength(Vec2Of v, Real most) { return v * minOf(most / maxOf(length(v), 1e-12F), 1.F); }
    template <class Test>
    friend constexpr Vec2Of select(Test first, Vec2Of a, Vec2Of b) {
        return {select(first, a.x, b.x), select(first, a.z, b.z)};
    }
};

using Vec2 = Vec2Of<float>;

} // namespace wits::inline core
