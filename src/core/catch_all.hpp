#pragma once

#include <exception>
#include <new>
#include <optional>
#include <string>

namespace wits::inline core {

/// Runs a game's code, and returns the message of any exception that it throws. The library lets no exception escape.
template <class Code>
std::optional<std::string> catchAll(Code code) {
    try {
        code();
        return std::nullopt;
    } catch (const std::exception& thrown) {
        return thrown.what();
    } catch (...) {
        return "something that is not a std::exception";
    }
}

/// Like `catchAll`, for code that may change a world. `std::bad_alloc` may have left such a change half done, so it
/// propagates to the `World` call, which marks the world as damaged.
template <class Code>
std::optional<std::string> catchAllButOutOfMemory(Code code) {
    try {
        code();
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        return catchAll([] { throw; });
    }
}

} // namespace wits::inline core
