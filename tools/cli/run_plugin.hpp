// Optional features that command-line flags add to a run.
#pragma once

#include "subcommands.hpp"
#include "wits/scene.hpp"

namespace wits::cli {

/// Hooks into the step loop. A plugin refers to its world, which must outlive it.
class RunPlugin {
public:
    RunPlugin() = default;
    RunPlugin(const RunPlugin&) = delete;
    RunPlugin& operator=(const RunPlugin&) = delete;
    virtual ~RunPlugin() = default;

    // An error from any of these hooks ends the run.

    virtual Diagnostics beforeStep() { return {}; }
    virtual Diagnostics afterStep() { return {}; }
    virtual Diagnostics finish() { return {}; }

    // Only the multiplayer plugin overrides these.

    [[nodiscard]] virtual Entity player() const { return {}; }
    virtual void setDebugView(bool /*open*/) {}
};

using PluginResult = Result<std::unique_ptr<RunPlugin>>;

/// Creates the plugin for `--watch`: hot_reload.cpp
PluginResult makeHotReloadPlugin(const Scene& scene, const Registry& registry, World& world);
/// Creates the plugin for `--record`: recording.cpp
PluginResult makeRecordingPlugin(const std::string& path, const Scene& scene, World& world);
/// Creates the plugin for `--host` and `--join`: multiplayer.cpp. It returns once the session has been joined. If the
/// flags name no player and `spawnPlayerAt` is given, it spawns one there.
PluginResult makeMultiplayerPlugin(const CommonFlags& flags, const Scene& scene, World& world,
                                   std::optional<Vec3> spawnPlayerAt = {});

} // namespace wits::cli
