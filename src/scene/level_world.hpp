#pragma once

#include "wits/world.hpp"

namespace wits::scene {

/// `World::create`, which also refuses a mesh on which nobody could stand. `path` names it.
Result<World> makeWorldOn(const Navigation& navigation, const std::string& path, WorldOptions options = {});

/// `readLevelFile` and then `worldOn`, with the warnings of both.
Result<World> makeWorldOnFile(const std::string& path, const Json& settings = Json::object());

} // namespace wits::scene
