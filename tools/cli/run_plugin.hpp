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
    /// Runs once after the last step, even if an error or an interrupt ended the run.
    virtual Diagnostics finish() { return {}; }

    // Only the multiplayer plugin overrides these.

    /// Returns the player that this peer controls, if any.
    [[nodiscard]] virtual Entity player() const { return {}; }
    /// Returns the messages about who joined, left or became host in the last step.
    [[nodiscard]] virtual std::span<const std::string> news() const { return {}; }
    /// Reports whether the debug view is open. Other peers send their perception records only while it is.
    virtual void setDebugView(bool /*open*/) {}
};

using PluginResult = Result<std::unique_ptr<RunPlugin>>;

/// Creates the plugin for `--watch`, which reloads files when they are saved.
PluginResult makeHotReloadPlugin(const Scene& scene, const Registry& registry, World& world);
/// Creates the plugin for `--record`, which writes a recording to `path` when the run finishes.
PluginResult makeRecordingPlugin(const std::string& path, const Scene& scene, World& world);
/// Creates the plugin for `--host` and `--join`. It returns once the session has been joined. If the
/// flags name no player and `spawnPlayerAt` is given, it spawns one there.
PluginResult makeMultiplayerPlugin(const CommonFlags& flags, const Scene& scene, World& world,
                                   std::optional<Vec3> spawnPlayerAt = {});

} // namespace wits::cli
