// The JSON Schema of each kind of file, for editors.
#pragma once

#include "core/schema.hpp"

namespace wits::scene {

/// By the kind that a file's name gives, such as `tree` for `*.tree.json`.
std::map<std::string, Json> fileSchemas();

// Those whose tables are their readers' own.
Json sceneSchema(SchemaWriter& writer);
Json projectSchema(SchemaWriter& writer);

} // namespace wits::scene
