#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <functional>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace wits {

// Four floats at a time. Each lane is rounded as a plain float would be, so both forms give the same results.
// A comparison gives one bit a lane.

#if defined(__SSE2__) || defined(_M_X64)

struct Float4 {
    __m128 lanes;

    Float4(__m128 given) : lanes(given) {}
    Float4(float each) : lanes(_mm_set1_ps(each)) {}
    Float4(const std::array<float, 4>& four) : lanes(_mm_loadu_ps(four.data())) {}

    [[nodiscard]] std::array<float, 4> values() const {
        std::array<float, 4> four{};
        _mm_storeu_ps(four.data(), lanes);
        return four;
    }

    friend Float4 operator+(Float4 a, Float4 b) { return _mm_add_ps(a.lanes, b.lanes); }
    friend Float4 operator-(Float4 a, Float4 b) { return _mm_sub_ps(a.lanes, b.lanes); }
    friend Float4 operator*(Float4 a, Float4 b) { return _mm_mul_ps(a.lanes, b.lanes); }
    friend Float4 operator/(Float4 a, Float4 b) { return _mm_div_ps(a.lanes, b.lanes); }
    friend Float4 lesser(Float4 a, Float4 b) { return _mm_min_ps(a.lanes, b.lanes); }
    friend Float4 greater(Float4 a, Float4 b) { return _mm_max_ps(a.lanes, b.lanes); }
    friend Float4 root(Float4 a) { return _mm_sqrt_ps(a.lanes); }
    friend void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
        _MM_TRANSPOSE4_PS(a.lanes, b.lanes, c.lanes, d.lanes);
    }
    friend unsigned atMost(Float4 a, Float4 b) {
        return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(a.lanes, b.lanes)));
    }
};

#else

struct Float4 {
    std::array<float, 4> lanes;

    Float4(float each) : lanes{each, each, each, each} {}
    Float4(const std::array<float, 4>& four) : lanes(four) {}

    [[nodiscard]] std::array<float, 4> values() const { return lanes; }

    template <class Operation>
    static Float4 each(Float4 a, Float4 b, Operation operation) {
        for (unsigned lane = 0; lane < 4; ++lane) a.lanes[lane] = operation(a.lanes[lane], b.lanes[lane]);
        return a;
    }
    friend Float4 operator+(Float4 a, Float4 b) { return each(a, b, std::plus()); }
    friend Float4 operator-(Float4 a, Float4 b) { return each(a, b, std::minus()); }
    friend Float4 operator*(Float4 a, Float4 b) { return each(a, b, std::multiplies()); }
    friend Float4 operator/(Float4 a, Float4 b) { return each(a, b, std::divides()); }
    friend Float4 lesser(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x < y ? x : y; });
    }
    friend Float4 greater(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x > y ? x : y; });
    }
    friend Float4 root(Float4 a) {
        return each(a, a, [](float x, float /*same*/) { return std::sqrt(x); });
    }
    friend void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
        const std::array<Float4*, 4> rows{&a, &b, &c, &d};
        for (unsigned row = 0; row < 4; ++row) {
            for (unsigned lane = 0; lane < row; ++lane) std::swap(rows[row]->lanes[lane], rows[lane]->lanes[row]);
        }
    }
    friend unsigned atMost(Float4 a, Float4 b) {
        unsigned bits = 0;
        for (unsigned lane = 0; lane < 4; ++lane) bits |= static_cast<unsigned>(a.lanes[lane] <= b.lanes[lane]) << lane;
        return bits;
    }
};

#endif

/// Four things of four floats each, as one `Float4` for each of their fields.
template <class Thing>
std::array<Float4, 4> fieldsOf(const Thing& a, const Thing& b, const Thing& c, const Thing& d) {
    const auto row = [](const Thing& thing) { return Float4(std::bit_cast<std::array<float, 4>>(thing)); };
    std::array<Float4, 4> fields{row(a), row(b), row(c), row(d)};
    transpose(fields[0], fields[1], fields[2], fields[3]);
    return fields;
}

} // namespace wits
