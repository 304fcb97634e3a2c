#pragma once

#include "core/exceptions.hpp"

#include <optional>

namespace wits::inline core {

/// Runs a game's code, and returns the message of any exception that it throws. The library lets no exception escape.
template <class Code>
std::optional<std::string> catchAll(Code code) {
    std::optional<std::string> message;
    tryCatch([&] { code(); }, [&] { message = caughtMessage(); });
    return message;
}

/// Like `catchAll`, for code that may change a world. `std::bad_alloc` may have left such a change half done, so it
/// propagates to the `World` call, which marks the world as damaged.
template <class Code>
std::optional<std::string> catchAllButOutOfMemory(Code code) {
    std::optional<std::string> message;
    tryCatch([&] { code(); },
             [&] {
                 if (caughtOutOfMemory()) rethrow();
                 message = caughtMessage();
             });
    return message;
}

} // namespace wits::inline core
