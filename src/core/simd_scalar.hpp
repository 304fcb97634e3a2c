// The portable implementation of `Float4` and `Int4`. Include core/float4.hpp instead of this file.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <utility>

namespace wits::inline core {

template <class T>
struct Simd4 {
    std::array<T, 4> lanes;

    Simd4() = default;
    Simd4(T scalar) : lanes{scalar, scalar, scalar, scalar} {}
    Simd4(const std::array<T, 4>& four) : lanes(four) {}

    [[nodiscard]] std::array<T, 4> values() const { return lanes; }

    template <class Result = T, class Operation>
    static Simd4<Result> lanewise(Simd4 a, Simd4 b, Operation operation) {
        Simd4<Result> result{};
        for (unsigned lane = 0; lane < 4; ++lane) result.lanes[lane] = operation(a.lanes[lane], b.lanes[lane]);
        return result;
    }
    template <class Test>
    static Simd4<std::int32_t> compare(Simd4 a, Simd4 b, Test test) {
        return lanewise<std::int32_t>(a, b, [&](T x, T y) { return test(x, y) ? -1 : 0; });
    }

    friend Simd4 operator+(Simd4 a, Simd4 b) { return lanewise(a, b, std::plus()); }
    friend Simd4 operator-(Simd4 a, Simd4 b) { return lanewise(a, b, std::minus()); }
    friend Simd4 operator*(Simd4 a, Simd4 b) { return lanewise(a, b, std::multiplies()); }
    friend Simd4 operator/(Simd4 a, Simd4 b) { return lanewise(a, b, std::divides()); }
    friend Simd4 operator&(Simd4 a, Simd4 b) { return lanewise(a, b, std::bit_and()); }
    friend Simd4 operator|(Simd4 a, Simd4 b) { return lanewise(a, b, std::bit_or()); }
    friend Simd4 operator^(Simd4 a, Simd4 b) { return lanewise(a, b, std::bit_xor()); }
    friend Simd4 operator<<(Simd4 a, int places) {
        return lanewise(a, places, [](T x, T by) { return x << by; });
    }
    friend Simd4<std::int32_t> operator==(Simd4 a, Simd4 b) { return compare(a, b, std::equal_to()); }
    friend Simd4<std::int32_t> operator<(Simd4 a, Simd4 b) { return compare(a, b, std::less()); }
    friend Simd4<std::int32_t> operator<=(Simd4 a, Simd4 b) { return compare(a, b, std::less_equal()); }
    friend Simd4 minOf(Simd4 a, Simd4 b) {
        return lanewise(a, b, [](T x, T y) { return x < y ? x : y; });
    }
    friend Simd4 maxOf(Simd4 a, Simd4 b) {
        return lanewise(a, b, [](T x, T y) { return x > y ? x : y; });
    }
    friend Simd4 squareRoot(Simd4 a) {
        return lanewise(a, a, [](T x, T /*same*/) { return std::sqrt(x); });
    }
    friend Simd4<std::int32_t> truncated(Simd4 a) {
        return lanewise<std::int32_t>(a, a, [](T x, T /*same*/) { return static_cast<std::int32_t>(x); });
    }
    friend unsigned bitsOf(Simd4 mask) {
        unsigned bits = 0;
        for (unsigned lane = 0; lane < 4; ++lane) bits |= static_cast<unsigned>(mask.lanes[lane] < 0) << lane;
        return bits;
    }
    friend void transpose(Simd4& a, Simd4& b, Simd4& c, Simd4& d) {
        const std::array<Simd4*, 4> rows{&a, &b, &c, &d};
        for (unsigned row = 0; row < 4; ++row) {
            for (unsigned lane = 0; lane < row; ++lane) std::swap(rows[row]->lanes[lane], rows[lane]->lanes[row]);
        }
    }
};

using Int4 = Simd4<std::int32_t>;
using Float4 = Simd4<float>;

inline Int4 asBits(Float4 a) {
    return std::bit_cast<Int4>(a);
}
inline Float4 fromBits(Int4 a) {
    return std::bit_cast<Float4>(a);
}

} // namespace wits::inline core
