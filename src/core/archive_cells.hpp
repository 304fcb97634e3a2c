// What the cells of a stored column are, and what they may hold.
#pragma once

#include "core/clock.hpp"

#include <bit>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace wits {

static_assert(std::endian::native == std::endian::little, "Archives are little-endian");

using Bytes = std::vector<std::byte>;

/// Stored as its bytes. Only types that have no padding belong here.
template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3> ||
                std::is_same_v<T, Duration> || std::is_same_v<T, Entity>;

/// The byte that heads a column. The numbers are saved.
enum class Stored : std::uint8_t {
    u8 = 0,
    u16 = 1,
    u32 = 2,
    u64 = 3,
    i8 = 4,
    i16 = 5,
    i32 = 6,
    i64 = 7,
    f32 = 8,
    f64 = 9,
    boolean = 10,
    vector = 11,
    duration = 12,
    entity = 13,
    text = 14,
    bytes = 15,
    value = 16,
    json = 17,
};

template <Plain T>
constexpr Stored storedAs() {
    if constexpr (std::is_enum_v<T>) {
        return storedAs<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Stored::boolean;
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<Stored>(std::countr_zero(sizeof(T)) + (std::is_signed_v<T> ? 4 : 0));
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == sizeof(float) ? Stored::f32 : Stored::f64;
    } else {
        return std::is_same_v<T, Vec3> ? Stored::vector
                                       : (std::is_same_v<T, Duration> ? Stored::duration : Stored::entity);
    }
}

/// The values that a column can have in a world, and that a step can work with. NaN is never one.
struct Sane {
    double least = 0;
    double most = 0;

    [[nodiscard]] constexpr bool holds(double number) const { return number >= least && number <= most; }
    [[nodiscard]] constexpr bool holds(Vec3 v) const { return holds(v.x) && holds(v.y) && holds(v.z); }
    [[nodiscard]] constexpr bool holds(Duration time) const { return holds(static_cast<double>(time.flicks)); }
};

namespace sane {

/// For a float or a vector, unless its column says otherwise: far past the world's edge, and yet a count of the
/// smallest cells fits an `int`.
inline constexpr Sane number{-4e6, 4e6};
/// The same for a `Duration`: a century either way.
inline constexpr Sane span{static_cast<double>(longAgo.flicks), -static_cast<double>(longAgo.flicks)};
inline constexpr Sane moment{span.least, static_cast<double>(never.flicks)};
inline constexpr Sane distance{0, number.most};
inline constexpr Sane share{0, 1};
/// With room for rounding.
inline constexpr Sane direction{-2, 2};
/// A pose can imply that a body has crossed the world in a millisecond.
inline constexpr Sane velocity{-1e8, 1e8};
/// Of health, harm or light.
inline constexpr Sane amount{-1e30, 1e30};
inline constexpr Sane anyNumber{-HUGE_VAL, HUGE_VAL};

/// For an enumeration.
template <class E>
constexpr Sane upTo(E last) {
    return {0, static_cast<double>(last)};
}

/// For a column that does not say.
constexpr Sane usualFor(Stored type) {
    if (type == Stored::f32 || type == Stored::vector) return number;
    if (type == Stored::boolean) return share;
    return type == Stored::duration ? span : anyNumber;
}

} // namespace sane

/// Of one cell of a plain column; 0 for any other.
std::size_t sizeOf(Stored type);

bool areSane(Stored type, std::span<const std::byte> cells, Sane range);

/// Holds floats, vectors and times within the range, since those can drift out of any. A NaN becomes 0.
void makeSane(Stored type, std::span<std::byte> cells, Sane range);

/// The same numbers as cells of another type, for a column that has been widened or narrowed since it was saved.
/// Answers false unless both types are numbers, and each fits.
bool convert(Stored from, std::span<const std::byte> cells, Stored to, Bytes& converted);

} // namespace wits
