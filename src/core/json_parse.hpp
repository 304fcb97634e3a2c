#pragma once

#include "wits/json.hpp"

namespace wits::inline core {

/// Every outermost value of a file that could be read. A duplicate key is reported and its value dropped, so that a
/// caller can go on to list the document's other problems.
std::vector<Json> parseJsonLines(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

/// The same for a file that must hold exactly one value.
std::optional<Json> parseJson(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

} // namespace wits::inline core
