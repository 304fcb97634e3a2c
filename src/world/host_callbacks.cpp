// Connects a step to the host engine's callbacks, threads and log.
#include "world/world_state.hpp"

namespace wits::world {
namespace {

void logEvents(const WorldState& world) {
    for (const Event& event : world.sim.events) {
        const bool reload = event.type == EventType::reloaded;
        if (!reload && event.type != EventType::rejected && event.type != EventType::scriptFailed) continue;
        world.sim.hostBridge.log({reload ? LogLine::Level::info : LogLine::Level::error, std::string(event.file()),
                                  static_cast<std::uint32_t>(event.line()),
                                  std::string(reload ? "reloaded" : event.message())});
    }
}

} // namespace

void allowHostThreads(WorldState& world, bool allowed) {
    const Host* host = world.options.host.get();
    world.sim.jobs.executor = allowed && host != nullptr && host->jobs ? &host->jobs : nullptr;
}

void openHost(WorldState& world) {
    WorldHooks& hooks = world.hooks;
    HostBridge& hostBridge = world.sim.hostBridge;
    hostBridge.open(world.options.host.get(),
                    hooks.recorder != nullptr || hooks.replaying ? &hooks.hostResults : nullptr, hooks.replaying);
    allowHostThreads(world,
                     !hostBridge.has(HostBridge::Callback::rays) && !hostBridge.has(HostBridge::Callback::light));
}

void closeHost(WorldState& world) {
    if (const std::optional<std::string> why = std::exchange(world.sim.jobs.executorError, {}))
        world.sim.hostBridge.log({.level = LogLine::Level::error, .text = "the host's jobs provider threw: " + *why});
    if (world.options.host && world.options.host->log) logEvents(world);
    world.sim.hostBridge.close();
    allowHostThreads(world, false);
}

} // namespace wits::world
