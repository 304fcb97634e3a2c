// Four-lane SIMD types. Each lane is rounded like a scalar float, so every processor gives the same results.
// `truncated` requires values that fit in a 32-bit integer.
#pragma once

// Emscripten translates SSE2 to WebAssembly SIMD.
#if defined(__SSE2__) || defined(_M_X64)
#include "core/simd_sse2.hpp"
#else
#include "core/simd_scalar.hpp"
#endif

// Function multiversioning: compiles a hot function again for newer processors, which do the same arithmetic in fewer
// instructions. The dynamic loader picks a version before sanitizers are initialized, so sanitized builds omit it.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 &&                              \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define WITS_TARGET_CLONES [[gnu::flatten, gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#else
#define WITS_TARGET_CLONES
#endif

namespace wits::inline core {

/// The result of a comparison: all bits are set in the lanes where it is true, and none in the others.
using Mask = Int4;

inline Mask operator~(Mask a) {
    return a ^ -1;
}
inline Mask operator>(Int4 a, Int4 b) {
    return b < a;
}
inline Mask operator>(Float4 a, Float4 b) {
    return b < a;
}
inline Mask operator>=(Float4 a, Float4 b) {
    return b <= a;
}
inline Float4 operator-(Float4 a) {
    return fromBits(asBits(a) ^ INT32_MIN);
}
inline Float4 absOf(Float4 a) {
    return fromBits(asBits(a) & INT32_MAX);
}

inline bool any(Mask mask) {
    return bitsOf(mask) != 0;
}
/// Returns a bit mask with one bit for each lane where `a <= b`.
inline unsigned atMost(Float4 a, Float4 b) {
    return bitsOf(a <= b);
}

inline Int4 select(Mask condition, Int4 a, Int4 b) {
    return (condition & a) | (~condition & b);
}
inline Float4 select(Mask condition, Float4 a, Float4 b) {
    return fromBits(select(condition, asBits(a), asBits(b)));
}

/// Calls `visit(lane)` for each lane that is set in `mask`.
template <class Visit>
void forEachLane(Mask mask, Visit visit) {
    for (unsigned bits = bitsOf(mask); bits != 0; bits &= bits - 1)
        visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

} // namespace wits::inline core
