#pragma once

#include "wits/world.hpp"

namespace wits {

/// `World::create`, which also refuses a mesh on which nobody could stand. `path` names it.
Result<World> worldOn(const Navigation& navigation, const std::string& path, WorldOptions options = {});

} // namespace wits
