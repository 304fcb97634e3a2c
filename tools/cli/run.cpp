// `wits run`.
#include "interrupts.hpp"
#include "path_conflicts.hpp"
#include "registry.hpp"
#include "run_outputs.hpp"
#include "run_plugin.hpp"
#include "scene/files.hpp"
#include "wits/threads.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

namespace wits::cli {
namespace {

/// Sends the commands of `--commands` to the world as they become due. They are not part of the world's state, so a
/// snapshot can be resumed with other commands.
class CommandFeed {
public:
    explicit CommandFeed(std::vector<TimedCommand> commands)
        : commands_(std::move(commands)), order_(commands_.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return commands_[index].at; });
    }

    /// Consumes the commands that are due by `time`, and returns their indices in file order.
    std::span<const std::size_t> take(Duration time) {
        const std::size_t first = next_;
        while (next_ < order_.size() && commands_[order_[next_]].at <= time) ++next_;
        const std::span<std::size_t> due = std::span(order_).subspan(first, next_ - first);
        std::ranges::sort(due);
        return due;
    }

    void feed(World& world) {
        for (const std::size_t index : take(world.now())) world.schedule(std::move(commands_[index]));
    }

private:
    std::vector<TimedCommand> commands_;
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
};

bool loadSnapshot(World& world, const RunArgs& args) {
    const Result<std::string> file = scene::readFile(args.load, scene::maxSavedFileBytes);
    if (!file) return report(file.diagnostics());
    const std::span<const std::byte> bytes = std::as_bytes(std::span(*file));
    return report((args.adapt ? world.adapt(bytes) : world.restore(bytes)).diagnostics().placed(args.load, {}));
}

class PluginList {
public:
    bool add(PluginResult created) {
        if (!report(created.diagnostics())) return false;
        plugins_.push_back(std::move(*created));
        return true;
    }

    /// Has other peers send what their NPCs think and perceive.
    void openDebugView() {
        for (const auto& plugin : plugins_) plugin->setDebugView(true);
    }

    /// Calls a hook of every plugin, and reports the diagnostics. Returns whether there was no error.
    bool callAll(Diagnostics (RunPlugin::*hook)()) {
        bool ok = true;
        for (const auto& plugin : plugins_) ok = report((*plugin.*hook)()) && ok;
        return ok;
    }

private:
    std::vector<std::unique_ptr<RunPlugin>> plugins_;
};

/// Returns an error message if the run would overwrite one of its own files. Only `--save` may replace `--load`.
std::string findOutputConflict(const RunArgs& args, const scene::ReadLog& inputs) {
    const FileArgument trace{"--trace", args.trace};
    const FileArgument picture{"--picture", args.picture};
    const FileArgument stats{"--stats", args.stats};
    const FileArgument record{"--record", args.record};
    const FileArgument save{"--save", args.save};
    std::string conflict = findPathConflict({trace, picture, stats, record, save}, inputs);
    if (conflict.empty()) conflict = findPathConflict({trace, picture, stats, record}, {{"--load", args.load}});
    if (!conflict.empty()) return conflict;
    return findPathConflict({trace, picture, stats, record, save},
                            {{"--memory", args.common.memory}, {"--key-file", args.common.keyFile}});
}

std::shared_ptr<const Host> hostWith([[maybe_unused]] unsigned threadCount) {
#ifdef WITS_WITH_THREADS
    if (threadCount > 1) return std::make_shared<const Host>(Host{.jobs = threads(threadCount)});
#endif
    return nullptr;
}

/// Runs the step loop. Returns false if a plugin failed.
bool simulate(const RunArgs& args, World& world, CommandFeed feed, PluginList& plugins, RunOutputs& outputs) {
    if (world.steps() > 0) feed.take(world.now() - world.stats().dt);
    const std::uint64_t steps =
        args.steps.value_or(static_cast<std::uint64_t>(std::ceil(args.seconds * args.hz - 1e-6)));
    const auto startTime = std::chrono::steady_clock::now();
    for (std::uint64_t step = 1; step <= steps && !interrupted(); ++step) {
        if (args.realtime || args.common.isMultiplayer()) {
            static_cast<void>(std::fflush(nullptr)); // Someone may be reading the log or the trace live.
            std::this_thread::sleep_until(startTime +
                                          std::chrono::duration<double>(static_cast<double>(step) / args.hz));
        }
        feed.feed(world);
        if (!plugins.callAll(&RunPlugin::beforeStep)) return false;
        const bool stepped = world.step(Duration::hz(args.hz));
        if (world.damaged()) throw std::bad_alloc(); // main reports it.
        if (!stepped) break;
        if (!plugins.callAll(&RunPlugin::afterStep)) return false;
        if (!outputs.afterStep(static_cast<double>(step) / static_cast<double>(steps))) break;
    }
    return true;
}

int runScene(const RunArgs& args) {
    const Result<Registry> registry = makeRegistry(args.common.memory);
    if (!report(registry.diagnostics())) return exitBadInput;
    const scene::ReadLog inputs;
    Result<Scene> scene = readScene(args.scene, *registry);
    if (!report(scene.diagnostics())) return exitBadInput;
    Result<std::vector<TimedCommand>> commands =
        args.commands.empty() ? std::vector<TimedCommand>() : readCommands(args.commands, *scene, *registry);
    if (!report(commands.diagnostics())) return exitBadInput;
    if (const std::string conflict = findOutputConflict(args, inputs); !conflict.empty()) return usageError(conflict);
    Result<World> world = makeWorld(*scene, {.seed = args.seed, .registry = *registry, .host = hostWith(args.threads)});
    if (!report(world.diagnostics()) || (!args.load.empty() && !loadSnapshot(*world, args))) return exitBadInput;

    PluginList plugins;
    if (args.watch && !plugins.add(makeHotReloadPlugin(*scene, *registry, *world))) return exitBadInput;
    if (args.common.isMultiplayer() && !plugins.add(makeMultiplayerPlugin(args.common, *scene, *world)))
        return exitBadInput;
    if (!args.record.empty()) plugins.openDebugView();
    if (!args.record.empty() && !plugins.add(makeRecordingPlugin(args.record, *scene, *world))) return exitBadInput;
    RunOutputs outputs(args, scene->name.empty() ? args.scene : scene->name, *world);
    if (!outputs.open()) return exitBadInput;

    catchInterrupts();
    const bool ran = simulate(args, *world, CommandFeed(std::move(*commands)), plugins, outputs);
    const bool closed = plugins.callAll(&RunPlugin::finish);
    return flushOutput(outputs.finish() && ran && closed ? exitSuccess : exitBadInput);
}

} // namespace

int run(const RunArgs& args) {
    // `runScene` closes the durable memory and leaves the network session, so the signal is raised only afterwards.
    const int status = withMemoryStatus(runScene(args));
    if (status == exitSuccess) reraiseInterrupt();
    return status;
}

} // namespace wits::cli
