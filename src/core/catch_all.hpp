#pragma once

#include <exception>
#include <new>
#include <optional>
#include <string>

namespace wits::inline core {

/// Runs a game's code, and answers with what it threw, if it did: the library lets no exception out.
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

/// The same for code that may change a world. `std::bad_alloc` may have left such a change half done, so it passes on
/// to the `World` call, which marks the world as damaged.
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
