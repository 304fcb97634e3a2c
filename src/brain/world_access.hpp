#pragma once

#include "logic/world_access.hpp"

namespace wits::brain {

/// Returns the object through which utility and plan nodes reach the world of `Tick::mind`. It has no state.
const logic::WorldAccess& worldAccess();

} // namespace wits::brain
