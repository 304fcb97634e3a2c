#pragma once

#include "wits/json.hpp"

namespace wits::inline core {

/// Returns every top-level value that could be parsed from a JSON Lines file. A duplicate key is reported and its value
/// dropped, so that the caller can go on to list the document's other problems.
std::vector<Json> parseJsonLines(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// Like `parseJsonLines`, for a file that must hold exactly one value.
std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

} // namespace wits::inline core
