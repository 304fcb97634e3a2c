// The SSE2 implementation of `Float4` and `Int4`. Include core/float4.hpp instead of this file.
#pragma once

#include <emmintrin.h>
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

#include <array>
#include <bit>
#include <cstdint>

namespace wits::inline core {

struct Int4 {
    __m128i lanes;

    Int4() = default;
    Int4(__m128i raw) : lanes(raw) {}
    Int4(std::int32_t scalar) : lanes(_mm_set1_epi32(scalar)) {}
    Int4(const std::array<std::int32_t, 4>& four) : lanes(_mm_setr_epi32(four[0], four[1], four[2], four[3])) {}

    [[nodiscard]] std::array<std::int32_t, 4> values() const {
        return std::bit_cast<std::array<std::int32_t, 4>>(lanes);
    }

    friend Int4 operator+(Int4 a, Int4 b) { return _mm_add_epi32(a.lanes, b.lanes); }
    friend Int4 operator&(Int4 a, Int4 b) { return _mm_and_si128(a.lanes, b.lanes); }
    friend Int4 operator|(Int4 a, Int4 b) { return _mm_or_si128(a.lanes, b.lanes); }
    friend Int4 operator^(Int4 a, Int4 b) { return _mm_xor_si128(a.lanes, b.lanes); }
    friend Int4 operator<<(Int4 a, int places) { return _mm_slli_epi32(a.lanes, places); }
    friend Int4 operator==(Int4 a, Int4 b) { return _mm_cmpeq_epi32(a.lanes, b.lanes); }
    friend Int4 operator<(Int4 a, Int4 b) { return _mm_cmplt_epi32(a.lanes, b.lanes); }
    friend unsigned bitsOf(Int4 mask) { return static_cast<unsigned>(_mm_movemask_ps(_mm_castsi128_ps(mask.lanes))); }
};

struct Float4 {
    __m128 lanes;

    Float4() = default;
    Float4(__m128 raw) : lanes(raw) {}
    Float4(float scalar) : lanes(_mm_set1_ps(scalar)) {}
    Float4(const std::array<float, 4>& four) : lanes(_mm_loadu_ps(four.data())) {}

    [[nodiscard]] std::array<float, 4> values() const { return std::bit_cast<std::array<float, 4>>(lanes); }

    friend Float4 operator+(Float4 a, Float4 b) { return _mm_add_ps(a.lanes, b.lanes); }
    friend Float4 operator-(Float4 a, Float4 b) { return _mm_sub_ps(a.lanes, b.lanes); }
    friend Float4 operator*(Float4 a, Float4 b) { return _mm_mul_ps(a.lanes, b.lanes); }
    friend Float4 operator/(Float4 a, Float4 b) { return _mm_div_ps(a.lanes, b.lanes); }
    friend Int4 operator==(Float4 a, Float4 b) { return _mm_castps_si128(_mm_cmpeq_ps(a.lanes, b.lanes)); }
    friend Int4 operator<(Float4 a, Float4 b) { return _mm_castps_si128(_mm_cmplt_ps(a.lanes, b.lanes)); }
    friend Int4 operator<=(Float4 a, Float4 b) { return _mm_castps_si128(_mm_cmple_ps(a.lanes, b.lanes)); }
    friend Float4 squareRoot(Float4 a) { return _mm_sqrt_ps(a.lanes); }
#ifdef __wasm_simd128__ // Emscripten's translations of these three are several times slower.
    friend Float4 minOf(Float4 a, Float4 b) { return __m128(wasm_f32x4_pmin(v128_t(b.lanes), v128_t(a.lanes))); }
    friend Float4 maxOf(Float4 a, Float4 b) { return __m128(wasm_f32x4_pmax(v128_t(b.lanes), v128_t(a.lanes))); }
    friend Int4 truncated(Float4 a) { return __m128i(wasm_i32x4_trunc_sat_f32x4(v128_t(a.lanes))); }
#else
    friend Float4 minOf(Float4 a, Float4 b) { return _mm_min_ps(a.lanes, b.lanes); }
    friend Float4 maxOf(Float4 a, Float4 b) { return _mm_max_ps(a.lanes, b.lanes); }
    friend Int4 truncated(Float4 a) { return _mm_cvttps_epi32(a.lanes); }
#endif
    friend void transpose(Float4& a, Float4& b, Float4& c, Float4& d) {
        _MM_TRANSPOSE4_PS(a.lanes, b.lanes, c.lanes, d.lanes);
    }
};

inline Int4 asBits(Float4 a) {
    return _mm_castps_si128(a.lanes);
}
inline Float4 fromBits(Int4 a) {
    return _mm_castsi128_ps(a.lanes);
}

} // namespace wits::inline core
