#pragma once

#include <cstddef>

namespace wits {

/// How many rows ahead a loop asks for what it will need.
inline constexpr std::size_t prefetchAhead = 6;

/// Asks for the first `bytes` at `row`, which may be null, to be brought into the cache. A crowd's rows do not fit
/// there, and staggering visits them in an order that the processor cannot guess.
template <class T>
void prefetch([[maybe_unused]] const T* row, [[maybe_unused]] std::size_t bytes = sizeof(T)) {
#if defined(__GNUC__)
    constexpr std::size_t cacheLine = 64;
    if (row == nullptr) return;
    for (std::size_t offset = 0; offset < bytes; offset += cacheLine)
        __builtin_prefetch(reinterpret_cast<const char*>(row) + offset);
#endif
}

} // namespace wits
