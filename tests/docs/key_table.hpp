// The schema of a field table, as a table in Markdown.
#pragma once

#include "wits/json.hpp"

namespace wits::manual {

/// A row for each key, and for each key under those. Empty if there are none. `definitions` are those of its file.
std::string keyTable(const Json& schema, const Json& definitions);

} // namespace wits::manual
