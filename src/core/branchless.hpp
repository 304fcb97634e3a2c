// Branchless selection and logic. Tests on the agents of a crowd are unpredictable, and a mispredicted branch costs
// more than computing both sides.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

namespace wits::inline core {

/// Returns `condition ? a : b`.
template <std::integral T>
constexpr T select(bool condition, T a, T b) {
    return b ^ ((a ^ b) & -static_cast<T>(condition));
}

constexpr float select(bool condition, float a, float b) {
    const std::uint32_t mask = 0U - static_cast<std::uint32_t>(condition);
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(a) & mask) | (std::bit_cast<std::uint32_t>(b) & ~mask));
}

// `Float4` has overloads of these functions, so one template can serve both scalar and SIMD code.
constexpr float minOf(float a, float b) {
    return a < b ? a : b;
}
constexpr float maxOf(float a, float b) {
    return a > b ? a : b;
}
inline float squareRoot(float a) {
    return std::sqrt(a);
}
inline float absOf(float a) {
    return std::abs(a);
}

/// Logical AND without short-circuiting.
template <class... Tests>
constexpr bool allOf(Tests... tests) {
    return (static_cast<unsigned>(tests) & ...) != 0;
}

/// Logical OR without short-circuiting.
template <class... Tests>
constexpr bool anyOf(Tests... tests) {
    return (static_cast<unsigned>(tests) | ...) != 0;
}

} // namespace wits::inline core
