#pragma once

#include <optional>
#include <string_view>

namespace wits::debugger {

/// Returns the contents of a file of tools/viewer/page, which is embedded in the library, or nothing if there is no
/// such file.
std::optional<std::string_view> pageFile(std::string_view path);

} // namespace wits::debugger
