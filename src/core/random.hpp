#pragma once

#include "core/geometry.hpp"

#include <cstdint>

namespace wits::inline core {

/// Hashes two numbers into one, with the finaliser of SplitMix64.
constexpr std::uint64_t hashCombine(std::uint64_t a, std::uint64_t b) {
    const auto scramble = [](std::uint64_t x) {
        x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
        x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
        return x ^ (x >> 31U);
    };
    return scramble(scramble(a + 0x9e3779b97f4a7c15U) + b);
}

/// Maps the top 24 bits of a hash to a number in [0, 1).
constexpr float hashToUnit(std::uint64_t hash) {
    return static_cast<float>(hash >> 40U) / 16'777'216.F;
}

/// A counter-based random number generator. Each draw is a hash of the seed and a counter, so one NPC's draws never
/// depend on another's.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed) : seed_(seed) {}

    constexpr std::uint64_t bits() { return hashCombine(seed_, counter_++); }
    /// Returns a number in [0, 1).
    constexpr float unit() { return hashToUnit(bits()); }
    constexpr float between(float min, float max) { return min + (max - min) * unit(); }
    /// Returns an integer in [0, count).
    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
    }
    /// Returns a uniformly distributed point in a horizontal disc centred on the origin.
    Vec3 inDisc(float radius) {
        const float distance = radius * std::sqrt(unit());
        return forward(between(-pi, pi)) * distance;
    }

private:
    std::uint64_t seed_;
    std::uint64_t counter_ = 0;
};

} // namespace wits::inline core
