#pragma once

#include "wits/world.hpp"

namespace wits::scene {

/// Calls `World::create`, and also rejects a mesh that has no walkable surface. `path` names the level in messages.
Result<World> makeWorldOn(const Navigation& navigation, const std::string& path, WorldOptions options = {});

/// Calls `readLevelFile` and then `makeWorldOn`, and returns the warnings of both.
Result<World> makeWorldOnFile(const std::string& path, const Json& settings = Json::object());

} // namespace wits::scene
