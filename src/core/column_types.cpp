#include "core/column_types.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace wits::inline core {
namespace {

/// Calls `work` with a zero of the scalar type that makes up the cells of a plain column.
template <class Work>
auto withScalarType(ColumnType type, Work work) {
    switch (type) {
    case ColumnType::u16: return work(std::uint16_t{});
    case ColumnType::u32: return work(std::uint32_t{});
    case ColumnType::u64:
    case ColumnType::entity: return work(std::uint64_t{});
    case ColumnType::i8: return work(std::int8_t{});
    case ColumnType::i16: return work(std::int16_t{});
    case ColumnType::i32: return work(std::int32_t{});
    case ColumnType::i64:
    case ColumnType::duration: return work(std::int64_t{});
    case ColumnType::f32:
    case ColumnType::vector: return work(float{});
    case ColumnType::f64: return work(double{});
    default: return work(std::uint8_t{});
    }
}

template <class T>
T numberAt(std::span<const std::byte> cells, std::size_t index) {
    T number{};
    std::memcpy(&number, cells.data() + index * sizeof number, sizeof number);
    return number;
}

/// Converts a range bound to `T`, saturating if `T` is an integer.
template <class T>
T saturatingCast(double bound) {
    using Limits = std::numeric_limits<T>;
    if (std::is_integral_v<T> && bound <= static_cast<double>(Limits::lowest())) return Limits::lowest();
    if (std::is_integral_v<T> && bound >= static_cast<double>(Limits::max())) return Limits::max();
    return static_cast<T>(bound);
}

/// Holds a number of any column exactly, so that conversions need no code for each pair of types.
template <class T>
using Widest = std::conditional_t<std::is_integral_v<T>,
                                  std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>, double>;

/// Returns false if a column of `type` cannot hold the number.
template <class From>
bool storeNumber(From original, ColumnType type, std::byte* cell) {
    return withScalarType(type, [&]<class To>(To /*zero*/) {
        if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
            if (!std::in_range<To>(original)) return false;
        } else if constexpr (std::is_integral_v<To>) {
            return false;
        }
        const auto number = static_cast<To>(original);
        std::memcpy(cell, &number, sizeof number);
        return true;
    });
}

} // namespace

std::size_t cellSize(ColumnType type) {
    if (type > ColumnType::entity) return 0;
    return type == ColumnType::vector ? sizeof(Vec3) : withScalarType(type, [](auto zero) { return sizeof zero; });
}

bool allInRange(ColumnType type, std::span<const std::byte> cells, ValidRange range) {
    return withScalarType(type, [&]<class T>(T /*zero*/) {
        if (std::is_integral_v<T> && range.min == -HUGE_VAL && range.max == HUGE_VAL) return true;
        const T min = saturatingCast<T>(range.min);
        const T max = saturatingCast<T>(range.max);
        unsigned within = 1; // The loop is branchless so that it can be vectorized.
        for (std::size_t index = 0; index < cells.size() / sizeof(T); ++index) {
            const T number = numberAt<T>(cells, index);
            within &= static_cast<unsigned>(number >= min) & static_cast<unsigned>(number <= max);
        }
        return within != 0;
    });
}

void clampToRange(ColumnType type, std::span<std::byte> cells, ValidRange range) {
    const bool canDrift = type == ColumnType::f32 || type == ColumnType::f64 || type == ColumnType::vector ||
                          type == ColumnType::duration;
    if (!canDrift || allInRange(type, cells, range)) return;
    withScalarType(type, [&]<class T>(T zero) {
        for (std::size_t index = 0; index < cells.size() / sizeof(T); ++index) {
            const T original = numberAt<T>(cells, index);
            const T clamped = std::clamp(std::isnan(original) ? zero : original, saturatingCast<T>(range.min),
                                         saturatingCast<T>(range.max));
            std::memcpy(cells.data() + index * sizeof clamped, &clamped, sizeof clamped);
        }
    });
}

bool convertCells(ColumnType from, std::span<const std::byte> cells, ColumnType to, Bytes& converted) {
    if (from > ColumnType::boolean || to > ColumnType::boolean) return false;
    const std::size_t count = cells.size() / cellSize(from);
    converted.resize(count * cellSize(to));
    for (std::size_t index = 0; index < count; ++index) {
        const bool fits = withScalarType(from, [&]<class From>(From /*zero*/) {
            return storeNumber<Widest<From>>(numberAt<From>(cells, index), to, converted.data() + index * cellSize(to));
        });
        if (!fits) return false;
    }
    return true;
}

} // namespace wits::inline core
