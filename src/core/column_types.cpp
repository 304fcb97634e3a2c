#include "core/column_types.hpp"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>

namespace wits::inline core {
namespace {

/// Calls `work` with a zero of the C++ type that the cells of a plain column are made of.
template <class Work>
auto withNumberOf(ColumnType type, Work work) {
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

template <class T>
T nearestTo(double bound) {
    using Limits = std::numeric_limits<T>;
    if (std::is_integral_v<T> && bound <= static_cast<double>(Limits::lowest())) return Limits::lowest();
    if (std::is_integral_v<T> && bound >= static_cast<double>(Limits::max())) return Limits::max();
    return static_cast<T>(bound);
}

template <class From, class To>
bool convertNumbers(std::span<const std::byte> cells, Bytes& converted) {
    converted.resize(cells.size() / sizeof(From) * sizeof(To));
    for (std::size_t index = 0; index < cells.size() / sizeof(From); ++index) {
        const auto given = numberAt<From>(cells, index);
        if constexpr (std::is_integral_v<To> && std::is_integral_v<From>) {
            if (!std::in_range<To>(given)) return false;
        } else if constexpr (std::is_integral_v<To>) {
            return false;
        }
        const auto number = static_cast<To>(+given);
        std::memcpy(converted.data() + index * sizeof number, &number, sizeof number);
    }
    return true;
}

} // namespace

std::size_t sizeOf(ColumnType type) {
    if (type > ColumnType::entity) return 0;
    return type == ColumnType::vector ? sizeof(Vec3) : withNumberOf(type, [](auto zero) { return sizeof zero; });
}

bool areSane(ColumnType type, std::span<const std::byte> cells, ValidRange range) {
    return withNumberOf(type, [&]<class T>(T /*zero*/) {
        if (std::is_integral_v<T> && range.min == -HUGE_VAL && range.max == HUGE_VAL) return true;
        const T least = nearestTo<T>(range.min);
        const T most = nearestTo<T>(range.max);
        unsigned within = 1; // With no branch, so that several are tested at once.
        for (std::size_t index = 0; index < cells.size() / sizeof(T); ++index) {
            const T number = numberAt<T>(cells, index);
            within &= static_cast<unsigned>(number >= least) & static_cast<unsigned>(number <= most);
        }
        return within != 0;
    });
}

void makeSane(ColumnType type, std::span<std::byte> cells, ValidRange range) {
    const bool drifts = type == ColumnType::f32 || type == ColumnType::f64 || type == ColumnType::vector ||
                        type == ColumnType::duration;
    if (!drifts || areSane(type, cells, range)) return;
    withNumberOf(type, [&]<class T>(T zero) {
        for (std::size_t index = 0; index < cells.size() / sizeof(T); ++index) {
            const T given = numberAt<T>(cells, index);
            const T held =
                std::clamp(std::isnan(given) ? zero : given, nearestTo<T>(range.min), nearestTo<T>(range.max));
            std::memcpy(cells.data() + index * sizeof held, &held, sizeof held);
        }
    });
}

bool convert(ColumnType from, std::span<const std::byte> cells, ColumnType to, Bytes& converted) {
    if (from > ColumnType::boolean || to > ColumnType::boolean) return false;
    return withNumberOf(from, [&]<class From>(From /*zero*/) {
        return withNumberOf(to, [&]<class To>(To /*zero*/) { return convertNumbers<From, To>(cells, converted); });
    });
}

} // namespace wits::inline core
