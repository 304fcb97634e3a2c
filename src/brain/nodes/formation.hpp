// Helpers with which the built-in nodes take a place around a target: the one that a squad assigns, or a free one.
#pragma once

#include "wits/mind.hpp"

namespace wits::brain {

/// Returns whether the NPC must not attack, because it has no attack token or is more than `slack` metres out of
/// position.
bool mustHoldAttack(const Mind& mind, float slack = 0);

/// Moves the NPC to its slot, around the outside of the ring, and faces the target. Returns false if it has no slot.
bool moveToSlot(Mind& mind, Gait gait);

/// Returns `speed`, or less if the NPC is pressed among allies near `target`. At a run it would bounce off them.
float speedInMob(const Mind& mind, const Spot& target, float speed);

/// Moves the NPC around the allies that keep it from striking `target`. Returns false if none do, or if there is no
/// room.
bool moveToOpening(Mind& mind, const Spot& target, Gait gait);

} // namespace wits::brain
