#pragma once

#include <optional>
#include <string_view>

namespace wits::viewer {

/// Returns the contents of a file of `page/`, which is embedded in the executable, or nothing if there is no such file.
std::optional<std::string_view> pageFile(std::string_view path);

} // namespace wits::viewer
