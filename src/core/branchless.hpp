// In a crowd every test is a coin toss, and a wrong guess costs more than the sums on both sides of it. These make a
// choice without a branch.
#pragma once

#include <bit>
#include <cstdint>

namespace wits {

constexpr float choose(bool first, float a, float b) {
    const std::uint32_t mask = 0U - static_cast<std::uint32_t>(first);
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(a) & mask) | (std::bit_cast<std::uint32_t>(b) & ~mask));
}

template <class... Tests>
constexpr bool allOf(Tests... tests) {
    return (static_cast<unsigned>(tests) & ...) != 0;
}

template <class... Tests>
constexpr bool anyOf(Tests... tests) {
    return (static_cast<unsigned>(tests) | ...) != 0;
}

} // namespace wits
