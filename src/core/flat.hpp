#pragma once

#include "core/branchless.hpp"
#include "core/geometry.hpp"

namespace wits {

/// A position or direction on the ground, for sums that never need a height.
struct Flat {
    float x = 0;
    float z = 0;

    static constexpr Flat of(Vec3 v) { return {v.x, v.z}; }
    [[nodiscard]] constexpr Vec3 level() const { return {x, 0, z}; }
    /// Turned a quarter to the right.
    [[nodiscard]] constexpr Flat right() const { return {-z, x}; }
    [[nodiscard]] constexpr bool zero() const { return (static_cast<int>(x == 0) & static_cast<int>(z == 0)) != 0; }

    friend constexpr bool operator==(Flat, Flat) = default;
    friend constexpr Flat operator+(Flat a, Flat b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Flat operator-(Flat a, Flat b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr Flat operator-(Flat a) { return {-a.x, -a.z}; }
    friend constexpr Flat operator*(Flat a, float k) { return {a.x * k, a.z * k}; }
    friend constexpr float dot(Flat a, Flat b) { return a.x * b.x + a.z * b.z; }
    friend constexpr float lengthSquared(Flat v) { return dot(v, v); }
    friend float length(Flat v) { return std::sqrt(dot(v, v)); }
    /// With length 1, unless it is too short to have a direction.
    friend Flat unit(Flat v) { return v * (1 / std::max(length(v), 1e-6F)); }
    friend Flat clampLength(Flat v, float most) { return v * std::min(1.F, most / std::max(length(v), 1e-12F)); }
};

constexpr Flat choose(bool first, Flat a, Flat b) {
    return {choose(first, a.x, b.x), choose(first, a.z, b.z)};
}

} // namespace wits
