// The cell types of archive columns, and the ranges of values that they may hold.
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

/// A type that is stored as its raw bytes. Only types without padding belong here.
template <class T>
concept PlainValue = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Vec3> ||
                     std::is_same_v<T, Duration> || std::is_same_v<T, Entity>;

/// The first byte of a column. The numbers are part of the stored format.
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

/// The inclusive range of values that a column may hold and the simulation can safely use. NaN is never valid.
struct ValidRange {
    double min = 0;
    double max = 0;
    /// Whether the column holds positions in the world, to which `Archive::relocation` applies.
    bool isPosition = false;

    [[nodiscard]] constexpr bool contains(double number) const { return number >= min && number <= max; }
    [[nodiscard]] constexpr bool contains(Vec3 v) const { return contains(v.x) && contains(v.y) && contains(v.z); }
    [[nodiscard]] constexpr bool contains(Duration time) const { return contains(static_cast<double>(time.flicks)); }
};

namespace valid {

/// The default for floats and vectors. It reaches far past the world's edge, yet a count of the smallest grid cells
/// still fits an `int`.
inline constexpr ValidRange number{-4e6, 4e6};
inline constexpr ValidRange position{number.min, number.max, true};
/// The default for a `Duration`: about a century in either direction.
inline constexpr ValidRange span{static_cast<double>(distantPast.flicks), -static_cast<double>(distantPast.flicks)};
inline constexpr ValidRange timestamp{span.min, static_cast<double>(never.flicks)};
inline constexpr ValidRange distance{0, number.max};
inline constexpr ValidRange fraction{0, 1};
/// For the components of a unit vector, with a margin for rounding.
inline constexpr ValidRange direction{-2, 2};
/// In m/s. A pose that the game sets can imply that an entity crossed the world in a millisecond.
inline constexpr ValidRange velocity{-1e8, 1e8};
/// For amounts of health, damage or light.
inline constexpr ValidRange amount{-1e30, 1e30};
inline constexpr ValidRange anyNumber{-HUGE_VAL, HUGE_VAL};

/// Returns the range of an enumeration whose last enumerator is `last`.
template <class E>
constexpr ValidRange upTo(E last) {
    return {0, static_cast<double>(last)};
}

/// Returns the range of a column that specifies none.
constexpr ValidRange defaultFor(ColumnType type) {
    if (type == ColumnType::f32 || type == ColumnType::vector) return number;
    if (type == ColumnType::boolean) return fraction;
    return type == ColumnType::duration ? span : anyNumber;
}

} // namespace valid

/// Returns the size in bytes of one cell of a plain column, or 0 for any other column.
std::size_t cellSize(ColumnType type);

bool allInRange(ColumnType type, std::span<const std::byte> cells, ValidRange range);

/// Clamps floats, vectors and times, which can drift out of any range. NaN becomes 0. Other types are left unchanged.
void clampToRange(ColumnType type, std::span<std::byte> cells, ValidRange range);

/// Converts cells to another numeric type, for a column that has been widened or narrowed since it was saved. Returns
/// false unless both types are numeric and every value fits.
bool convertCells(ColumnType from, std::span<const std::byte> cells, ColumnType to, Bytes& converted);

} // namespace wits::inline core
