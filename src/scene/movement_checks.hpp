#pragma once

#include "scene/links.hpp"

namespace wits::scene {

/// Whether a command sets something walking, or makes something that will.
bool needsGround(const Command& command, Links& links);

/// Whether a node, or any that it holds, has both a brain that walks and a `patrol`, `chase` or `flee`.
bool isPulledTwoWays(const Node& node, Links& links);

} // namespace wits::scene
