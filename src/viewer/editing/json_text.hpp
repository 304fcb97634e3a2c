// Writing JSON for people: with the least change to what they wrote.
#pragma once

#include "wits/json.hpp"

namespace wits::viewer {

/// Returns `text` changed so that it parses to `wanted`. Comments, key order, layout and the spelling of unchanged
/// values are kept, also in a value that moves. `old` must be what `text` parses to.
std::string rewriteJson(std::string_view text, const Json& old, const Json& wanted);

/// Returns the text of a new file.
std::string formatJson(const Json& json);

} // namespace wits::viewer
