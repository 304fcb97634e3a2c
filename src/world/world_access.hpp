// The few operations beyond `World`'s public API that the scene loader, the recorder and inspection need.
#pragma once

#include "core/function_ref.hpp"
#include "level/level_geometry.hpp"
#include "model/host_bridge.hpp"
#include "nav/nav_provider.hpp"
#include "wits/world.hpp"
#include "world/world_hooks.hpp"

namespace wits::world {

/// While it exists, queries between steps use the host's callbacks, as a step does. Their results are not recorded.
/// Inside a step, or inside another such scope, it changes nothing.
class HostQueryScope {
public:
    explicit HostQueryScope(const World& world);
    HostQueryScope(const HostQueryScope&) = delete;
    HostQueryScope& operator=(const HostQueryScope&) = delete;
    ~HostQueryScope();

private:
    HostBridge* opened_ = nullptr;
};

/// Returns the world's hooks. A restore moves them, so do not keep the reference across one.
WorldHooks& hooksOf(World& world);

/// Returns the options that the world was created with.
const WorldOptions& optionsOf(const World& world);

/// Returns an empty world with the same level and options, in which to look at snapshots. It writes nothing outside
/// itself.
World makeMirrorOf(const World& world);

/// Returns whether a call to `World::step` is in progress.
bool isStepping(const World& world);

/// Returns the world's pathfinding back end.
nav::NavProvider& navProviderOf(World& world);

const level::LevelGeometry& levelGeometryOf(const World& world);

/// Does what scheduling `count` commands and a step of length 0 would do, but holds only one command at a time.
/// `spawns` is the number of `Spawn`s among them. The world must have no commands queued, and no recorder.
void runSetupStep(World& world, std::size_t count, std::size_t spawns,
                  FunctionRef<TimedCommand(std::size_t)> commandAt);

/// Sets the settings for Lua scripts at once, without waiting for a `settings` component to be spawned.
void setScriptSettings(World& world, const component::Settings::Scripts& settings);

} // namespace wits::world
