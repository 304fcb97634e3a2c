// The base library's only uses of `try` and `throw`, so that it also builds with exceptions disabled. In such a build
// nothing is caught, and running out of memory aborts.
#pragma once

#include <cstdlib>
#include <exception>
#include <new>
#include <string>

namespace wits::inline core { // NOLINT(modernize-concat-nested-namespaces): the inner one depends on a macro.

// The Lua module and the C API always use exceptions. The namespaces let them link with a base library that does not.
#ifdef __cpp_exceptions
inline namespace with_exceptions {

/// Returns `work()`, or `handler()` if that throws.
template <class Work, class Handler>
[[gnu::always_inline]] inline auto tryCatch(Work&& work, Handler&& handler) -> decltype(work()) {
    try {
        return work();
    } catch (...) {
        return handler();
    }
}

[[noreturn]] inline void throwOutOfMemory() {
    throw std::bad_alloc();
}

/// Returns whether the exception that is being handled is `std::bad_alloc`.
inline bool caughtOutOfMemory() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return true;
    } catch (...) {
        return false;
    }
}

/// Returns the message of the exception that is being handled.
inline std::string caughtMessage() {
    try {
        throw;
    } catch (const std::exception& thrown) {
        return thrown.what();
    } catch (...) {
        return "something that is not a std::exception";
    }
}

[[noreturn]] inline void rethrow() {
    throw;
}

} // namespace with_exceptions
#else
inline namespace without_exceptions {

template <class Work, class Handler>
auto tryCatch(Work&& work, Handler&& /*handler*/) -> decltype(work()) {
    return work();
}
[[noreturn]] inline void throwOutOfMemory() {
    std::abort();
}
inline bool caughtOutOfMemory() {
    return false;
}
inline std::string caughtMessage() {
    return {};
}
[[noreturn]] inline void rethrow() {
    std::abort();
}

} // namespace without_exceptions
#endif

} // namespace wits::inline core
