// Formats the JSON Schema of a field table as a Markdown table.
#pragma once

#include "wits/json.hpp"

namespace wits::manual {

/// Returns a table with a row for each key, including nested keys, or an empty string if there are no keys.
/// `definitions` is the `definitions` object of the schema's file.
std::string keyTable(const Json& schema, const Json& definitions);

} // namespace wits::manual
