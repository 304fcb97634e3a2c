// Generates the JSON Schema of each file type, for editors.
#pragma once

#include "core/schema.hpp"

namespace wits::scene {

/// Returns the schemas by file type, such as `tree` for `*.tree.json`.
std::map<std::string, Json> fileSchemas();

// These are defined beside their readers, whose field tables are private.
Json sceneSchema(SchemaWriter& writer);
Json projectSchema(SchemaWriter& writer);

} // namespace wits::scene
