// `Float4` and `Int4` in plain C++, for any processor. Include core/float4.hpp.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

namespace wits::inline core {

template <class T>
struct Four {
    std::array<T, 4> lanes;

    Four() = default;
    Four(T each) : lanes{each, each, each, each} {}
    Four(const std::array<T, 4>& four) : lanes(four) {}

    [[nodiscard]] std::array<T, 4> values() const { return lanes; }

    template <class Result = T, class Operation>
    static Four<Result> each(Four a, Four b, Operation operation) {
        Four<Result> result{};
        for (unsigned lane = 0; lane < 4; ++lane) result.lanes[lane] = operation(a.lanes[lane], b.lanes[lane]);
        return result;
    }
    template <class Test>
    static Four<std::int32_t> where(Four a, Four b, Test test) {
        return each<std::int32_t>(a, b, [&](T x, T y) { return test(x, y) ? -1 : 0; });
    }

    friend Four operator+(Four a, Four b) { return each(a, b, std::plus()); }
    friend Four operator-(Four a, Four b) { return each(a, b, std::minus()); }
    friend Four operator*(Four a, Four b) { return each(a, b, std::multiplies()); }
    friend Four operator/(Four a, Four b) { return each(a, b, std::divides()); }
    friend Four operator&(Four a, Four b) { return each(a, b, std::bit_and()); }
    friend Four operator|(Four a, Four b) { return each(a, b, std::bit_or()); }
    friend Four operator^(Four a, Four b) { return each(a, b, std::bit_xor()); }
    friend Four operator<<(Four a, int places) {
        return each(a, places, [](T x, T by) { return x << by; });
    }
    friend Four<std::int32_t> operator==(Four a, Four b) { return where(a, b, std::equal_to()); }
    friend Four<std::int32_t> operator<(Four a, Four b) { return where(a, b, std::less()); }
    friend Four<std::int32_t> operator<=(Four a, Four b) { return where(a, b, std::less_equal()); }
    friend Four minOf(Four a, Four b) {
        return each(a, b, [](T x, T y) { return x < y ? x : y; });
    }
    friend Four maxOf(Four a, Four b) {
        return each(a, b, [](T x, T y) { return x > y ? x : y; });
    }
    friend Four squareRoot(Four a) {
        return each(a, a, [](T x, T /*same*/) { return std::sqrt(x); });
    }
    friend Four<std::int32_t> truncated(Four a) {
        return each<std::int32_t>(a, a, [](T x, T /*same*/) { return static_cast<std::int32_t>(x); });
    }
    friend unsigned bitsOf(Four mask) {
        unsigned bits = 0;
        for (unsigned lane = 0; lane < 4; ++lane) bits |= static_cast<unsigned>(mask.lanes[lane] < 0) << lane;
        return bits;
    }
    friend void transpose(Four& a, Four& b, Four& c, Four& d) {
        const std::array<Four*, 4> rows{&a, &b, &c, &d};
        for (unsigned row = 0; row < 4; ++row) {
            for (unsigned lane = 0; lane < row; ++lane) std::swap(rows[row]->lanes[lane], rows[lane]->lanes[row]);
        }
    }
};

using Int4 = Four<std::int32_t>;
using Float4 = Four<float>;

inline Int4 asBits(Float4 a) {
    return std::bit_cast<Int4>(a);
}
inline Float4 fromBits(Int4 a) {
    return std::bit_cast<Float4>(a);
}

} // namespace wits::inline core
