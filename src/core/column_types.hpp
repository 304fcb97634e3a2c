// What the cells of a stored column are, and what they may hold.
#pragma once

#include "core/clock.hpp"

#include <bit>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace wits::inline core {

static_assert(std::endian::native == std::endian::little, "Archives are little-endian");

using Bytes = std::vector<std::byte>;

/// Stored as its bytes. Only types that have no padding belong here.
template <class T>
concept PlainValue = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3> ||
                     std::is_same_v<T, Duration> || std::is_same_v<T, Entity>;

/// The byte that heads a column. The numbers are saved.
enum class ColumnType : std::uint8_t {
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

template <PlainValue T>
constexpr ColumnType columnTypeOf() {
    if constexpr (std::is_enum_v<T>) {
        return columnTypeOf<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return ColumnType::boolean;
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<ColumnType>(std::countr_zero(sizeof(T)) + (std::is_signed_v<T> ? 4 : 0));
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == sizeof(float) ? ColumnType::f32 : ColumnType::f64;
    } else {
        return std::is_same_v<T, Vec3> ? ColumnType::vector
                                       : (std::is_same_v<T, Duration> ? ColumnType::duration : ColumnType::entity);
    }
}

/// The values that a column can have in a world, and that a step can work with. NaN is never one.
struct ValidRange {
    double min = 0;
    double max = 0;

    [[nodiscard]] constexpr bool contains(double number) const { return number >= min && number <= max; }
    [[nodiscard]] constexpr bool contains(Vec3 v) const { return contains(v.x) && contains(v.y) && contains(v.z); }
    [[nodiscard]] constexpr bool contains(Duration time) const { return contains(static_cast<double>(time.flicks)); }
};

namespace valid {

/// For a float or a vector, unless its column says otherwise: far past the world's edge, and yet a count of the
/// smallest cells fits an `int`.
inline constexpr ValidRange number{-4e6, 4e6};
/// The same for a `Duration`: a century either way.
inline constexpr ValidRange span{static_cast<double>(distantPast.flicks), -static_cast<double>(distantPast.flicks)};
inline constexpr ValidRange timestamp{span.min, static_cast<double>(never.flicks)};
inline constexpr ValidRange distance{0, number.max};
inline constexpr ValidRange fraction{0, 1};
/// With room for rounding.
inline constexpr ValidRange direction{-2, 2};
/// A pose can imply that a body has crossed the world in a millisecond.
inline constexpr ValidRange velocity{-1e8, 1e8};
/// Of health, harm or light.
inline constexpr ValidRange amount{-1e30, 1e30};
inline constexpr ValidRange anyNumber{-HUGE_VAL, HUGE_VAL};

/// For an enumeration.
template <class E>
constexpr ValidRange upTo(E last) {
    return {0, static_cast<double>(last)};
}

/// For a column that does not say.
constexpr ValidRange usualFor(ColumnType type) {
    if (type == ColumnType::f32 || type == ColumnType::vector) return number;
    if (type == ColumnType::boolean) return fraction;
    return type == ColumnType::duration ? span : anyNumber;
}

} // namespace valid

/// Of one cell of a plain column; 0 for any other.
std::size_t sizeOf(ColumnType type);

bool areSane(ColumnType type, std::span<const std::byte> cells, ValidRange range);

/// Holds floats, vectors and times within the range, since those can drift out of any. A NaN becomes 0.
void makeSane(ColumnType type, std::span<std::byte> cells, ValidRange range);

/// The same numbers as cells of another type, for a column that has been widened or narrowed since it was saved.
/// Answers false unless both types are numbers, and each fits.
bool convert(ColumnType from, std::span<const std::byte> cells, ColumnType to, Bytes& converted);

} // namespace wits::inline core
