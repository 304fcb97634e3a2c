#pragma once

#include "scene/links.hpp"

namespace wits {

/// Whether a command sets something walking, or makes something that will.
bool needsGround(const Command& command, Links& links);

} // namespace wits
