#pragma once

#include "wits/json.hpp"

namespace wits::inline core {

/// Returns every top-level value that could be parsed from a JSON Lines file. A duplicate key is reported and its value
/// dropped, so that the caller can go on to list the document's other problems.
std::vector<Json> parseJsonLines(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// Like `parseJsonLines`, for a file that must hold exactly one value.
std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// Gives a value, and every key and value in it, one source location. It is for JSON that stands for part of a file in
/// another format.
void setPlace(Json& json, Place place);

} // namespace wits::inline core
