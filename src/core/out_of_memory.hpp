#pragma once

#include "core/exceptions.hpp"
#include "core/text.hpp"

namespace wits::inline core {

inline Diagnostics outOfMemory(const std::string& file) {
    return makeError("there is not enough memory to load this", file);
}

/// The number of `orElse` calls that are active on this thread.
inline thread_local int exceptionBoundaries = 0;

/// Returns `load()`, or an error if it throws `std::bad_alloc`. `load` must have no side effects until it succeeds.
/// Inside `orElse` the exception propagates instead, so that the code in between cannot mistake it for bad input.
template <class Load>
auto catchOutOfMemory(const std::string& file, Load load) -> decltype(load()) {
    return tryCatch(load, [&] {
        if (exceptionBoundaries > 0 || !caughtOutOfMemory()) rethrow();
        return outOfMemory(file);
    });
}

/// Returns `work()`. If that throws anything, returns `fallback()`, which must not throw.
template <class Work, class Fallback>
auto orElse(Work work, Fallback fallback) noexcept -> decltype(work()) {
    struct Boundary {
        Boundary() { ++exceptionBoundaries; }
        ~Boundary() { --exceptionBoundaries; }
    } const boundary;
    return tryCatch(work, fallback);
}

/// Returns `work()`, or an empty value if that throws.
template <class Work>
auto orEmpty(Work work) noexcept {
    return orElse(work, [] { return decltype(work()){}; });
}

/// Returns the error for a failed allocation, or empty diagnostics if there is no memory for that either.
inline Diagnostics outOfMemoryIfPossible() noexcept {
    return orEmpty([] { return outOfMemory({}); });
}

} // namespace wits::inline core
