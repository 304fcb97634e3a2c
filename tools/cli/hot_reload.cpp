// `--watch`: reloads files when they change.
#include "run_plugin.hpp"

namespace wits::cli {
namespace {

class HotReloadPlugin final : public RunPlugin {
public:
    HotReloadPlugin(const Scene& scene, const Registry& registry, World& world)
        : watcher_(scene, registry), world_(world) {}

    Diagnostics beforeStep() override {
        for (TimedCommand& command : watcher_.poll()) world_.schedule(std::move(command));
        return {};
    }

private:
    Watcher watcher_;
    World& world_;
};

} // namespace

PluginResult makeHotReloadPlugin(const Scene& scene, const Registry& registry, World& world) {
    return std::unique_ptr<RunPlugin>(std::make_unique<HotReloadPlugin>(scene, registry, world));
}

} // namespace wits::cli
