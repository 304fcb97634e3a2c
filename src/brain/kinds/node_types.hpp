// The node kinds that are built on `Mind`.
#pragma once

#include "wits/logic.hpp"

namespace wits::brain {

/// All of them.
const Registry& mindNodeTypes();
/// Those that need ground to walk on.
const Registry& movementKinds();

void addMoveKinds(Registry& registry);
void addDutyKinds(Registry& registry);
void addTacticKinds(Registry& registry);
void addFightKinds(Registry& registry);
void addDeedKinds(Registry& registry);
void addFacingKinds(Registry& registry);
void addKnowingKinds(Registry& registry);

} // namespace wits::brain
