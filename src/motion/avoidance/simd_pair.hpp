// The portable implementation of `Float8` and `Int8`, as pairs of four-lane types. Include float8.hpp instead of this
// file.
#pragma once

namespace wits::motion::WITS_AVOIDANCE_VERSION {

template <class Half, class Scalar>
struct PairOf {
    using Mask = PairOf<Int4, std::int32_t>;

    Half low;
    Half high;

    PairOf() = default;
    PairOf(Scalar scalar) : low(scalar), high(scalar) {}
    PairOf(Half first, Half last) : low(first), high(last) {}

    friend PairOf operator+(PairOf a, PairOf b) { return {a.low + b.low, a.high + b.high}; }
    friend PairOf operator-(PairOf a, PairOf b) { return {a.low - b.low, a.high - b.high}; }
    friend PairOf operator*(PairOf a, PairOf b) { return {a.low * b.low, a.high * b.high}; }
    friend PairOf operator/(PairOf a, PairOf b) { return {a.low / b.low, a.high / b.high}; }
    friend PairOf operator&(PairOf a, PairOf b) { return {a.low & b.low, a.high & b.high}; }
    friend PairOf operator|(PairOf a, PairOf b) { return {a.low | b.low, a.high | b.high}; }
    friend PairOf operator^(PairOf a, PairOf b) { return {a.low ^ b.low, a.high ^ b.high}; }
    friend PairOf operator<<(PairOf a, int places) { return {a.low << places, a.high << places}; }
    friend Mask operator==(PairOf a, PairOf b) { return {a.low == b.low, a.high == b.high}; }
    friend Mask operator<(PairOf a, PairOf b) { return {a.low < b.low, a.high < b.high}; }
    friend Mask operator<=(PairOf a, PairOf b) { return {a.low <= b.low, a.high <= b.high}; }
    friend PairOf squareRoot(PairOf a) { return {squareRoot(a.low), squareRoot(a.high)}; }
    friend PairOf minOf(PairOf a, PairOf b) { return {minOf(a.low, b.low), minOf(a.high, b.high)}; }
    friend PairOf maxOf(PairOf a, PairOf b) { return {maxOf(a.low, b.low), maxOf(a.high, b.high)}; }
    friend Mask truncated(PairOf a) { return {truncated(a.low), truncated(a.high)}; }
    friend unsigned bitsOf(PairOf mask) { return bitsOf(mask.low) | (bitsOf(mask.high) << 4U); }
    friend void transpose(PairOf& a, PairOf& b, PairOf& c, PairOf& d) {
        transpose(a.low, b.low, c.low, d.low);
        transpose(a.high, b.high, c.high, d.high);
    }
};

using Int8 = PairOf<Int4, std::int32_t>;
using Float8 = PairOf<Float4, float>;

inline Int8 asBits(Float8 a) {
    return {core::asBits(a.low), core::asBits(a.high)};
}
inline Float8 fromBits(Int8 a) {
    return {core::fromBits(a.low), core::fromBits(a.high)};
}
inline Float8 select(Int8 condition, Float8 a, Float8 b) {
    return {core::select(condition.low, a.low, b.low), core::select(condition.high, a.high, b.high)};
}
inline void order(Int8& low, Int8& high) {
    const Float8 a = fromBits(low); // SSE2 has no minimum of 32-bit integers.
    const Float8 b = fromBits(high);
    low = asBits(minOf(a, b));
    high = asBits(maxOf(a, b));
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
