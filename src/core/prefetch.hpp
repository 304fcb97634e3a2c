#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

namespace wits::inline core {

/// How many rows ahead a loop asks for what it will need.
inline constexpr std::size_t prefetchAhead = 6;

/// Asks for the first `bytes` at `row`, which may be null, to be brought into the cache. A crowd's rows do not fit
/// there, and staggering visits them in an order that the processor cannot guess.
template <class T>
void prefetch([[maybe_unused]] const T* row, [[maybe_unused]] std::size_t bytes = sizeof(T)) {
#if defined(__GNUC__)
    constexpr std::size_t cacheLine = 64;
    if (row == nullptr) return;
    const char* first = reinterpret_cast<const char*>(row);
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine) __builtin_prefetch(first + offset);
    if (bytes > alignof(T)) __builtin_prefetch(first + bytes - 1); // A row need not start where a line does.
    asm volatile(""); // Or g++ takes a function that only prefetches for one that does nothing, and drops its calls.
#endif
}

/// Calls `work` for each row that `isDue` picks. To ask for what that will need, `announce` is called well before, when
/// only the start of the row is at hand, and then `prepare`, when the rest of it and what was announced have come.
template <class Row, class IsDue, class Announce, class Prepare, class Work>
void forEachDue(std::span<Row> rows, IsDue isDue, Announce announce, Prepare prepare, Work work) {
    constexpr std::size_t batch = 256;
    std::array<Row*, batch> due; // NOLINT(*-member-init): it is filled before it is read.
    for (std::size_t first = 0; first < rows.size(); first += batch) {
        std::size_t count = 0;
        for (std::size_t row = first; row < std::min(rows.size(), first + batch); ++row) {
            if (row + 4 * prefetchAhead < rows.size()) prefetch(&rows[row + 4 * prefetchAhead], 1);
            due[count] = &rows[row]; // With no branch, since staggering makes it a coin toss.
            count += static_cast<std::size_t>(isDue(rows[row]));
        }
        for (std::size_t next = 0; next < count + 2 * prefetchAhead; ++next) {
            if (next < count) {
                prefetch(due[next]);
                announce(*due[next]);
            }
            if (next - prefetchAhead < count) prepare(*due[next - prefetchAhead]);
            if (next - 2 * prefetchAhead < count) work(*due[next - 2 * prefetchAhead]);
        }
    }
}

} // namespace wits::inline core
