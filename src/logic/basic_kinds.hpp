#pragma once

#include "wits/logic.hpp"

namespace wits {

/// The leaves that need no world.
const Registry& basicKinds();

} // namespace wits
