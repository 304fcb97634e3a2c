#include "run_outputs.hpp"
#include "scene/files.hpp"
#include "wits/scene.hpp"

#include <algorithm>
#include <numeric>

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

bool resume(World& world, const std::string& path) {
    const Result<std::string> bytes = readFile(path, std::size_t{1} << 32U);
    if (!bytes) return report(bytes.diagnostics());
    return report(world.restore(std::as_bytes(std::span(*bytes))).diagnostics().placed(path, {}));
}

} // namespace

int run(const RunCall& call) {
    Result<Scene> scene = readScene(call.scene);
    if (!report(scene.diagnostics())) return badInput;
    Result<std::vector<TimedCommand>> commands =
        call.commands.empty() ? std::vector<TimedCommand>() : readCommands(call.commands, *scene);
    if (!report(commands.diagnostics())) return badInput;
    Result<World> world = makeWorld(*scene, {.seed = call.seed});
    if (!report(world.diagnostics()) || (!call.load.empty() && !resume(*world, call.load))) return badInput;

    CommandFeed feed(std::move(*commands));
    if (world->steps() > 0) feed.take(world->now() - world->stats().dt);
    const Duration dt = Duration::hz(call.hz);
    const std::uint64_t steps =
        call.steps.value_or(static_cast<std::uint64_t>(std::ceil(call.seconds * call.hz - 1e-6)));
    RunOutputs outputs(call, scene->name.empty() ? call.scene : scene->name, *world);
    if (!outputs.open()) return badInput;
    for (std::uint64_t step = 1; step <= steps; ++step) {
        feed.feed(*world);
        if (!world->step(dt) || !outputs.afterStep(static_cast<double>(step) / static_cast<double>(steps))) break;
    }
    return flushed(outputs.finish() ? done : badInput);
}

} // namespace wits::cli
