#pragma once

#include "wits/scene.hpp"

namespace wits::scene {

/// Calls `World::create`, and also rejects a mesh that has no walkable surface. `path` names the level in messages.
Result<World> makeWorldOn(const Navigation& navigation, const std::string& path, WorldOptions options = {});

/// Calls `readLevelFile` and then `makeWorldOn`, and returns the warnings of both.
Result<World> makeWorldOnFile(const std::string& path, const Json& settings = Json::object());

/// Spawns a scene's nodes in a new world on its level, and schedules its timeline. Returns the errors.
Diagnostics setUp(World& world, const Scene& scene);

} // namespace wits::scene
