#pragma once

#include "core/text.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

namespace wits::scene {

/// Returns the error that the action `what`, such as "read", failed on a file.
inline Diagnostics fileError(std::string_view what, const std::string& path, const std::string& why) {
    return makeError(fmt::format("cannot {} \"{}\": {}", what, path, why));
}

/// Returns the text of `errno`.
inline std::string lastError() {
    return errno != 0 ? std::generic_category().message(errno) : "an input or output error";
}

} // namespace wits::scene
