// The few operations beyond `World`'s public API that the scene loader and the recorder need.
#pragma once

#include "level/level_geometry.hpp"
#include "nav/nav_provider.hpp"
#include "wits/world.hpp"
#include "world/world_hooks.hpp"

namespace wits::world {

/// Returns the world's hooks. A restore moves them, so do not keep the reference across one.
WorldHooks& hooksOf(World& world);

/// Returns whether a call to `World::step` is in progress.
bool isStepping(const World& world);

/// Returns the world's pathfinding back end, or null if its level has no ground.
nav::NavProvider* navProviderOf(World& world);

const level::LevelGeometry& levelGeometryOf(const World& world);

/// Sets the settings for Lua scripts at once, without waiting for a `settings` component to be spawned.
void setScriptSettings(World& world, const component::Settings::Scripts& settings);

} // namespace wits::world
