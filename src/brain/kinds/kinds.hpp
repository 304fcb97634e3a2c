// The node kinds that are built on `Mind`.
#pragma once

#include "wits/logic.hpp"

namespace wits {

/// All of them.
const Registry& mindKinds();
/// Those that need ground to walk on.
const Registry& movementKinds();

void addMoveKinds(Registry& registry);
void addDutyKinds(Registry& registry);
void addTacticKinds(Registry& registry);
void addFightKinds(Registry& registry);
void addDeedKinds(Registry& registry);
void addFacingKinds(Registry& registry);
void addKnowingKinds(Registry& registry);

} // namespace wits
