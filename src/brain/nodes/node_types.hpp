// The built-in `ai.*` node types. They use only the public `Mind`, as a game's own node types do.
#pragma once

#include "wits/logic.hpp"

namespace wits::brain {

/// Returns all of these node types.
Registry mindNodeTypes();
/// Returns the node types that need ground to walk on.
Registry movementNodeTypes();

void addMoveNodes(Registry& registry);
void addGuardNodes(Registry& registry);
void addSearchNodes(Registry& registry);
void addObjectNodes(Registry& registry);
void addTacticNodes(Registry& registry);
void addCoverMoveNodes(Registry& registry);
void addCoverNodes(Registry& registry);
void addQueryNodes(Registry& registry);
void addDailyLifeMoveNodes(Registry& registry);
void addDailyLifeNodes(Registry& registry);
void addCombatNodes(Registry& registry);
void addActionNodes(Registry& registry);
void addFacingNodes(Registry& registry);
void addConditionNodes(Registry& registry);

} // namespace wits::brain
