// Generates the JSON Schema of each file type, for editors.
#pragma once

#include "core/schema.hpp"
#include "wits/logic.hpp"

namespace wits::scene {

/// Returns the schemas by file type, such as `tree` for `*.tree.json`.
std::map<std::string, Json> fileSchemas();
/// Returns the `role` of each built-in node type and of each of the game's, and the schema of its `params`, by name.
Json nodeTypes(const Registry& game);

// These are defined beside their readers, whose field tables are private.
Json sceneSchema(SchemaWriter& writer);
Json projectSchema(SchemaWriter& writer);

} // namespace wits::scene
