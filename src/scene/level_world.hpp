#pragma once

#include "scene/compact_scene.hpp"

namespace wits::scene {

/// Calls `World::create`, and also rejects a mesh that has no walkable surface. `path` names the level in messages.
Result<World> makeWorldOn(const Navigation& navigation, const std::string& path, WorldOptions options = {});

/// Calls `readLevelFile` and then `makeWorldOn`, and returns the warnings of both.
Result<World> makeWorldOnFile(const std::string& path, const Json& settings = Json::object());

/// Applies a scene's setup commands in a new world on its level, spawns `nodes` and schedules the timeline. Returns the
/// errors.
Diagnostics setUp(World& world, const Scene& scene, std::span<const SceneNode> nodes = {});

} // namespace wits::scene
