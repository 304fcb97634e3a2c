// Eight-lane SIMD types, which work like `Float4` and `Int4`. They have two operations of their own:
// - `transpose` treats each half of its four arguments as a 4 x 4 matrix.
// - `order(low, high)` swaps the lanes where `low` is the greater. It requires the bits of positive, normal floats.
//
// This folder may be compiled twice, for any processor and for AVX2 (src/CMakeLists.txt). Each version has its own
// namespace. The AVX2 version must inline all that it uses from outside the folder, or the linker could give the rest
// of the library a copy that needs AVX2. tests/architecture checks that.
#pragma once

#include "core/float4.hpp"

#ifndef WITS_AVOIDANCE_VERSION
#define WITS_AVOIDANCE_VERSION portable
#endif

// The solver is fast only as one function, whose lanes stay in registers.
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define WITS_FLATTEN [[gnu::flatten]]
#define WITS_UNROLL _Pragma("GCC unroll 8")
#else
#define WITS_FLATTEN
#define WITS_UNROLL
#endif

#ifdef __AVX2__
#include "motion/avoidance/simd_avx2.hpp"
#else
#include "motion/avoidance/simd_pair.hpp"
#endif

namespace wits::motion::WITS_AVOIDANCE_VERSION {

using Mask = Int8;

inline Mask operator~(Mask a) {
    return a ^ -1;
}
inline Mask operator>(Int8 a, Int8 b) {
    return b < a;
}
inline Mask operator>(Float8 a, Float8 b) {
    return b < a;
}
inline Mask operator>=(Float8 a, Float8 b) {
    return b <= a;
}
inline Float8 operator-(Float8 a) {
    return fromBits(asBits(a) ^ INT32_MIN);
}
inline Float8 absOf(Float8 a) {
    return fromBits(asBits(a) & INT32_MAX);
}
/// Converts integers of magnitude below 2^22, by putting them in the low bits of a float's mantissa.
inline Float8 toFloat(Int8 a) {
    const Float8 bias = 0x1.8p23F;
    return fromBits(asBits(bias) + a) - bias;
}
inline bool any(Mask mask) {
    return bitsOf(mask) != 0;
}
inline Int8 select(Mask condition, Int8 a, Int8 b) {
    return asBits(select(condition, fromBits(a), fromBits(b)));
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
