// Target selection: which of its enemies an NPC fights. The choice is saved in `Character`.
//
// The candidates are the enemies that the NPC sees or touches, recent attackers, and a target that has only just gone
// out of view. A scorer rates each of them. An enemy that the NPC can engage beats any that it cannot, and otherwise
// the highest score wins. The current target gets a bonus, which is the hysteresis that stops an NPC from dithering.
#pragma once

#include "brain/mind_impl.hpp"

namespace wits::brain {

/// Sets the context's target from the last selection, or by distance if that is out of date. It changes no
/// state, and never picks an enemy that the game's scorer rejects.
void recallTarget(MindImpl& context);

/// Selects the NPC's target for an AI tick, and marks the records that the NPC attends to.
void selectTarget(MindImpl& context);

} // namespace wits::brain
