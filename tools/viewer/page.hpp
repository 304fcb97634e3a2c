#pragma once

#include <optional>
#include <string_view>

namespace wits::viewer {

/// A file of `page/`, which is compiled into the program.
std::optional<std::string_view> pageFile(std::string_view path);

} // namespace wits::viewer
