// How the built-in kinds follow a squad's advice.
#pragma once

#include "wits/mind.hpp"

namespace wits::brain {

/// Whether it should leave off attacking, since it is not its turn or it is more than `slack` metres out of place.
bool isHeldBack(const Mind& mind, float slack = 0);

/// Goes to its place, round the outside of the ring, and faces the target from there. Answers false if it has none.
bool keepPlace(Mind& mind, Gait gait);

} // namespace wits::brain
