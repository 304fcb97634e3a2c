// The AVX2 implementation of `Float8` and `Int8`. Include float8.hpp instead of this file.
#pragma once

#include <immintrin.h>

#include <array>
#include <cstdint>

namespace wits::motion::WITS_AVOIDANCE_VERSION {

struct Int8 {
    __m256i lanes;

    Int8() = default;
    Int8(__m256i raw) : lanes(raw) {}
    Int8(std::int32_t scalar) : lanes(_mm256_set1_epi32(scalar)) {}
    Int8(Int4 low, Int4 high) : lanes(_mm256_setr_m128i(low.lanes, high.lanes)) {}

    friend Int8 operator+(Int8 a, Int8 b) { return _mm256_add_epi32(a.lanes, b.lanes); }
    friend Int8 operator&(Int8 a, Int8 b) { return _mm256_and_si256(a.lanes, b.lanes); }
    friend Int8 operator|(Int8 a, Int8 b) { return _mm256_or_si256(a.lanes, b.lanes); }
    friend Int8 operator^(Int8 a, Int8 b) { return _mm256_xor_si256(a.lanes, b.lanes); }
    friend Int8 operator<<(Int8 a, int places) { return _mm256_slli_epi32(a.lanes, places); }
    friend Int8 operator==(Int8 a, Int8 b) { return _mm256_cmpeq_epi32(a.lanes, b.lanes); }
    friend Int8 operator<(Int8 a, Int8 b) { return _mm256_cmpgt_epi32(b.lanes, a.lanes); }
    friend unsigned bitsOf(Int8 mask) { return _mm256_movemask_ps(_mm256_castsi256_ps(mask.lanes)); }
};

struct Float8 {
    __m256 lanes;

    Float8() = default;
    Float8(__m256 raw) : lanes(raw) {}
    Float8(float scalar) : lanes(_mm256_set1_ps(scalar)) {}
    Float8(Float4 low, Float4 high) : lanes(_mm256_setr_m128(low.lanes, high.lanes)) {}

    friend Float8 operator+(Float8 a, Float8 b) { return _mm256_add_ps(a.lanes, b.lanes); }
    friend Float8 operator-(Float8 a, Float8 b) { return _mm256_sub_ps(a.lanes, b.lanes); }
    friend Float8 operator*(Float8 a, Float8 b) { return _mm256_mul_ps(a.lanes, b.lanes); }
    friend Float8 operator/(Float8 a, Float8 b) { return _mm256_div_ps(a.lanes, b.lanes); }
    friend Int8 operator==(Float8 a, Float8 b) { return compare<_CMP_EQ_OQ>(a, b); }
    friend Int8 operator<(Float8 a, Float8 b) { return compare<_CMP_LT_OQ>(a, b); }
    friend Int8 operator<=(Float8 a, Float8 b) { return compare<_CMP_LE_OQ>(a, b); }
    friend Float8 squareRoot(Float8 a) { return _mm256_sqrt_ps(a.lanes); }
    friend Float8 minOf(Float8 a, Float8 b) { return _mm256_min_ps(a.lanes, b.lanes); }
    friend Float8 maxOf(Float8 a, Float8 b) { return _mm256_max_ps(a.lanes, b.lanes); }
    friend Int8 truncated(Float8 a) { return _mm256_cvttps_epi32(a.lanes); }
    friend void transpose(Float8& a, Float8& b, Float8& c, Float8& d) {
        const __m256 lowOfFirst = _mm256_unpacklo_ps(a.lanes, b.lanes);
        const __m256 highOfFirst = _mm256_unpackhi_ps(a.lanes, b.lanes);
        const __m256 lowOfLast = _mm256_unpacklo_ps(c.lanes, d.lanes);
        const __m256 highOfLast = _mm256_unpackhi_ps(c.lanes, d.lanes);
        a = _mm256_shuffle_ps(lowOfFirst, lowOfLast, _MM_SHUFFLE(1, 0, 1, 0));
        b = _mm256_shuffle_ps(lowOfFirst, lowOfLast, _MM_SHUFFLE(3, 2, 3, 2));
        c = _mm256_shuffle_ps(highOfFirst, highOfLast, _MM_SHUFFLE(1, 0, 1, 0));
        d = _mm256_shuffle_ps(highOfFirst, highOfLast, _MM_SHUFFLE(3, 2, 3, 2));
    }

private:
    template <int Test>
    static Int8 compare(Float8 a, Float8 b) {
        return _mm256_castps_si256(_mm256_cmp_ps(a.lanes, b.lanes, Test));
    }
};

inline Int8 asBits(Float8 a) {
    return _mm256_castps_si256(a.lanes);
}
inline Float8 fromBits(Int8 a) {
    return _mm256_castsi256_ps(a.lanes);
}
inline Float8 select(Int8 condition, Float8 a, Float8 b) {
    return _mm256_blendv_ps(b.lanes, a.lanes, fromBits(condition).lanes);
}
inline void order(Int8& low, Int8& high) {
    const Int8 greater = _mm256_max_epi32(low.lanes, high.lanes);
    low = _mm256_min_epi32(low.lanes, high.lanes);
    high = greater;
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
