#pragma once

#include "core/text.hpp"

#include <new>

namespace wits::inline core {

inline Diagnostics outOfMemory(const std::string& file) {
    return makeError("there is not enough memory to load this", file);
}

/// How many calls of `orElse` this thread is inside.
inline thread_local int exceptionBoundaries = 0;

/// Answers as `load` does, or with an error in place of `std::bad_alloc`. It must change nothing until it is done.
/// Inside `orElse` the exception passes on, so that the code in between cannot mistake it for bad input.
template <class Load>
auto catchOutOfMemory(const std::string& file, Load load) -> decltype(load()) {
    try {
        return load();
    } catch (const std::bad_alloc&) {
        if (exceptionBoundaries > 0) throw;
        return outOfMemory(file);
    }
}

/// Returns `work()`. If that throws anything, returns `fallback()`, which must not throw.
template <class Work, class Fallback>
auto orElse(Work work, Fallback fallback) noexcept -> decltype(work()) {
    struct Boundary {
        Boundary() { ++exceptionBoundaries; }
        ~Boundary() { --exceptionBoundaries; }
    } const boundary;
    try {
        return work();
    } catch (...) {
        return fallback();
    }
}

/// Returns `work()`, or an empty value if that throws.
template <class Work>
auto orEmpty(Work work) noexcept {
    return orElse(work, [] { return decltype(work()){}; });
}

/// The error for a failed allocation. It has no message if there is no memory for that either.
inline Diagnostics outOfMemoryIfPossible() noexcept {
    return orEmpty([] { return outOfMemory({}); });
}

} // namespace wits::inline core
