#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace wits::inline core {

/// The number of rows that a loop prefetches ahead of the row that it is processing.
inline constexpr std::size_t prefetchAhead = 6;

/// Prefetches the first `bytes` of `row`, which may be null. The rows of a large crowd do not fit in the cache, and
/// staggered updates visit them in an order that the hardware prefetcher cannot predict.
template <class T>
void prefetch([[maybe_unused]] const T* row, [[maybe_unused]] std::size_t bytes = sizeof(T)) {
#if defined(__GNUC__) && !defined(__wasm__) // WebAssembly has no such instruction.
    constexpr std::size_t cacheLine = 64;
    if (row == nullptr) return;
    const char* first = reinterpret_cast<const char*>(row);
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine) __builtin_prefetch(first + offset);
    if (bytes > alignof(T)) __builtin_prefetch(first + bytes - 1); // A row need not be aligned to a cache line.
    // Without this, g++ treats a function that only prefetches as having no effect, and drops its calls.
    asm volatile("");
#endif
}

/// Calls `work` for each row that `isDue` selects, in a software pipeline that hides cache misses. `prefetchEarly` runs
/// well ahead of `work`, when only the start of the row is cached. `prefetchLate` runs between them, once the rest of
/// the row and the early prefetches have arrived. The stages are `Ahead` rows apart, and slow work needs fewer.
template <std::size_t Ahead = prefetchAhead, class Row, class IsDue, class PrefetchEarly, class PrefetchLate,
          class Work>
void forEachDue(std::span<Row> rows, IsDue isDue, PrefetchEarly prefetchEarly, PrefetchLate prefetchLate, Work work) {
    constexpr std::size_t batch = 512;
    std::array<Row*, batch> due; // NOLINT(*-member-init): it is filled before it is read.
    for (std::size_t first = 0; first < rows.size(); first += batch) {
        std::size_t count = 0;
        const std::size_t end = std::min(rows.size(), first + batch);
        // Staggering makes `isDue` unpredictable, so its results are collected as bits, without a branch.
        for (std::size_t group = first; group < end; group += 64) {
            std::uint64_t bits = 0;
            for (std::size_t row = group; row < std::min(end, group + 64); ++row) {
                if (row + 4 * prefetchAhead < rows.size()) prefetch(&rows[row + 4 * prefetchAhead], 1);
                bits |= static_cast<std::uint64_t>(isDue(rows[row])) << (row - group);
            }
            for (; bits != 0; bits &= bits - 1) due[count++] = &rows[group + std::countr_zero(bits)];
        }
        for (std::size_t next = 0; next < count + 2 * Ahead; ++next) {
            if (next < count) {
                prefetch(due[next]);
                prefetchEarly(*due[next]);
            }
            if (next - Ahead < count) prefetchLate(*due[next - Ahead]);
            if (next - 2 * Ahead < count) work(*due[next - 2 * Ahead]);
        }
    }
}

} // namespace wits::inline core
