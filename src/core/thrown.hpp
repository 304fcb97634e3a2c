#pragma once

#include <exception>
#include <optional>
#include <string>

namespace wits {

/// Runs a game's code, and answers with what it threw, if it did: the library lets no exception out.
template <class Code>
std::optional<std::string> thrownBy(Code code) {
    try {
        code();
        return std::nullopt;
    } catch (const std::exception& thrown) {
        return thrown.what();
    } catch (...) {
        return "something that is not a std::exception";
    }
}

} // namespace wits
