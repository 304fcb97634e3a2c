// In a crowd every test is a coin toss, and a wrong guess costs more than the sums on both sides of it. These make a
// choice without a branch.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

namespace wits::inline core {

template <std::integral T>
constexpr T select(bool first, T a, T b) {
    return b ^ ((a ^ b) & -static_cast<T>(first));
}

constexpr float select(bool first, float a, float b) {
    const std::uint32_t mask = 0U - static_cast<std::uint32_t>(first);
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(a) & mask) | (std::bit_cast<std::uint32_t>(b) & ~mask));
}

// These have twins for four floats at a time, so that one template can serve both.
constexpr float minOf(float a, float b) {
    return a < b ? a : b;
}
constexpr float maxOf(float a, float b) {
    return a > b ? a : b;
}
inline float squareRoot(float a) {
    return std::sqrt(a);
}
inline float magnitude(float a) {
    return std::abs(a);
}

template <class... Tests>
constexpr bool allOf(Tests... tests) {
    return (static_cast<unsigned>(tests) & ...) != 0;
}

template <class... Tests>
constexpr bool anyOf(Tests... tests) {
    return (static_cast<unsigned>(tests) | ...) != 0;
}

} // namespace wits::inline core
