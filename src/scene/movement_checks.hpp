// Checks for mistakes in how a scene's entities are told to move.
#pragma once

#include "scene/reference_resolver.hpp"

namespace wits::scene {

/// Returns whether a command makes an entity walk, or adds something that will, and so needs a level to walk on.
bool needsNavigation(const Command& command, ReferenceResolver& resolver);
bool needsNavigation(const Node& node, ReferenceResolver& resolver);

/// Returns whether a node, or a descendant, has both a brain that walks and a `patrol`, `chase` or `flee` component.
bool hasMovementConflict(const Node& node, ReferenceResolver& resolver);

/// Returns whether a command adds a `level_chunk`.
bool addsChunk(const Command& command);
/// Returns whether a node, or a descendant, has a `level_chunk`.
bool hasChunk(const Node& node);

} // namespace wits::scene
