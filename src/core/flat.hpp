#pragma once

#include "core/branchless.hpp"
#include "core/geometry.hpp"

namespace wits {

/// A position or direction on the ground, for sums that never need a height. `Real` is one float, or four.
template <class Real>
struct FlatOf {
    Real x;
    Real z;

    static constexpr FlatOf of(Vec3 v) { return {v.x, v.z}; }
    [[nodiscard]] constexpr Vec3 level() const { return {x, 0, z}; }
    /// Turned a quarter to the right.
    [[nodiscard]] constexpr FlatOf right() const { return {-z, x}; }
    [[nodiscard]] constexpr auto zero() const { return magnitude(x) + magnitude(z) == Real(0.F); }

    friend constexpr FlatOf operator+(FlatOf a, FlatOf b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr FlatOf operator-(FlatOf a, FlatOf b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr FlatOf operator-(FlatOf a) { return {-a.x, -a.z}; }
    friend constexpr FlatOf operator*(FlatOf a, Real k) { return {a.x * k, a.z * k}; }
    friend constexpr Real dot(FlatOf a, FlatOf b) { return a.x * b.x + a.z * b.z; }
    friend constexpr Real lengthSquared(FlatOf v) { return dot(v, v); }
    friend Real length(FlatOf v) { return root(dot(v, v)); }
    /// With length 1, unless it is too short to have a direction.
    friend FlatOf unit(FlatOf v) { return v * (1.F / greater(length(v), 1e-6F)); }
    friend FlatOf clampLength(FlatOf v, Real most) { return v * lesser(most / greater(length(v), 1e-12F), 1.F); }
    template <class Test>
    friend constexpr FlatOf choose(Test first, FlatOf a, FlatOf b) {
        return {choose(first, a.x, b.x), choose(first, a.z, b.z)};
    }
};

using Flat = FlatOf<float>;

} // namespace wits
