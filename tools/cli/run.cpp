#include "attachment.hpp"
#include "clashes.hpp"
#include "interrupts.hpp"
#include "run_outputs.hpp"
#include "scene/files.hpp"
#include "session.hpp"
#include "wits/threads.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

namespace wits::cli {
namespace {

/// Hands a file's commands to the world as they fall due. They are not part of its state, so a snapshot can be
/// resumed with other commands.
class CommandFeed {
public:
    explicit CommandFeed(std::vector<TimedCommand> commands)
        : commands_(std::move(commands)), order_(commands_.size()) {
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return commands_[index].at; });
    }

    /// Those up to `time` that have not been taken, in file order.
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

bool resume(World& world, const RunCall& call) {
    const Result<std::string> file = scene::readFile(call.load, std::size_t{1} << 32U);
    if (!file) return report(file.diagnostics());
    const std::span<const std::byte> bytes = std::as_bytes(std::span(*file));
    return report((call.adapt ? world.adapt(bytes) : world.restore(bytes)).diagnostics().placed(call.load, {}));
}

class Attachments {
public:
    bool add(Attached made) {
        if (!report(made.diagnostics())) return false;
        all_.push_back(std::move(*made));
        return true;
    }

    /// Calls every one, and answers whether none gave an error.
    bool each(Diagnostics (Attachment::*moment)()) {
        bool fine = true;
        for (const auto& attachment : all_) fine = report((*attachment.*moment)()) && fine;
        return fine;
    }

private:
    std::vector<std::unique_ptr<Attachment>> all_;
};

/// A save may replace the one that was loaded.
std::string clashOfFiles(const RunCall& call, const scene::ReadLog& inputs) {
    const NamedFile trace{"--trace", call.trace};
    const NamedFile picture{"--picture", call.picture};
    const NamedFile stats{"--stats", call.stats};
    const NamedFile record{"--record", call.record};
    const NamedFile save{"--save", call.save};
    std::string clash = clashIn({trace, picture, stats, record, save}, inputs);
    if (clash.empty()) clash = clashIn({trace, picture, stats, record}, {{"--load", call.load}});
    if (!clash.empty()) return clash;
    return clashIn({trace, picture, stats, record, save},
                   {{"--memory", call.shared.memory}, {"--key-file", call.shared.keyFile}});
}

std::shared_ptr<const Host> hostWith([[maybe_unused]] unsigned threadCount) {
#ifdef WITS_WITH_THREADS
    if (threadCount > 1) return std::make_shared<const Host>(Host{.jobs = threads(threadCount)});
#endif
    return nullptr;
}

/// Answers whether no attachment gave an error.
bool simulate(const RunCall& call, World& world, CommandFeed feed, Attachments& attachments, RunOutputs& outputs) {
    if (world.steps() > 0) feed.take(world.now() - world.stats().dt);
    const std::uint64_t steps =
        call.steps.value_or(static_cast<std::uint64_t>(std::ceil(call.seconds * call.hz - 1e-6)));
    const auto began = std::chrono::steady_clock::now();
    for (std::uint64_t step = 1; step <= steps && !interrupted(); ++step) {
        if (call.realtime || call.shared.withOthers()) {
            static_cast<void>(std::fflush(nullptr)); // Somebody may be following the story or the trace.
            std::this_thread::sleep_until(began + std::chrono::duration<double>(static_cast<double>(step) / call.hz));
        }
        feed.feed(world);
        if (!attachments.each(&Attachment::beforeStep)) return false;
        const bool stepped = world.step(Duration::hz(call.hz));
        if (world.damaged()) throw std::bad_alloc(); // main reports it.
        if (!stepped) break;
        if (!attachments.each(&Attachment::afterStep)) return false;
        if (!outputs.afterStep(static_cast<double>(step) / static_cast<double>(steps))) break;
    }
    return true;
}

int runScene(const RunCall& call) {
    const Result<Registry> registry = programRegistry(call.shared.memory);
    if (!report(registry.diagnostics())) return badInput;
    const scene::ReadLog inputs;
    Result<Scene> scene = readScene(call.scene, *registry);
    if (!report(scene.diagnostics())) return badInput;
    Result<std::vector<TimedCommand>> commands =
        call.commands.empty() ? std::vector<TimedCommand>() : readCommands(call.commands, *scene, *registry);
    if (!report(commands.diagnostics())) return badInput;
    if (const std::string clash = clashOfFiles(call, inputs); !clash.empty()) return misuse(clash);
    Result<World> world = makeWorld(*scene, {.seed = call.seed, .registry = *registry, .host = hostWith(call.threads)});
    if (!report(world.diagnostics()) || (!call.load.empty() && !resume(*world, call))) return badInput;

    Attachments attachments;
    if (call.watch && !attachments.add(watch(*scene, *registry, *world))) return badInput;
    if (call.shared.withOthers() && !attachments.add(share(call.shared, *scene, *world))) return badInput;
    if (!call.record.empty() && !attachments.add(record(call.record, *scene, *world))) return badInput;
    RunOutputs outputs(call, scene->name.empty() ? call.scene : scene->name, *world);
    if (!outputs.open()) return badInput;

    catchInterrupts();
    const bool ran = simulate(call, *world, CommandFeed(std::move(*commands)), attachments, outputs);
    const bool closed = attachments.each(&Attachment::finish);
    return flushed(outputs.finish() && ran && closed ? done : badInput);
}

} // namespace

int run(const RunCall& call) {
    // The durable memory is closed and the room is left when `runScene` returns, so a signal is raised only afterwards.
    const int status = withMemoryStatus(runScene(call));
    if (status == done) passOnInterrupt();
    return status;
}

} // namespace wits::cli
