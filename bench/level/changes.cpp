// Levels that change: streamed chunks, moving boxes and a body of a new size.
#include "measure.hpp"
#include "support/streamed_world.hpp"

#include <fmt/format.h>

#include <numeric>

namespace wits::bench {
namespace {

/// Returns the seconds of each step. The run is deterministic, so the least of three timings of a step is its cost
/// without the machine's noise.
template <class Run>
std::vector<double> quietSteps(Run run) {
    std::vector<double> least = run();
    for (int again = 0; again < 2; ++again)
        std::ranges::transform(least, run(), least.begin(), [](double a, double b) { return std::min(a, b); });
    return least;
}

double meanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

void benchStreaming(const std::string& /*data*/) {
    printHeading("Streaming: a player walks 2 km through 5 x 5 baked chunks of 64 m, among 1,000 guards");
    std::array<double, 2> peakBytes{};
    std::vector<double> steps = quietSteps([&] {
        std::vector<double> seconds;
        seconds.reserve(20'000);
        const std::size_t before = heapUse().bytes;
        StreamedWorld streamed({});
        for (int step = 0; streamed.playerPosition().x < 2'000 && step < 20'000; ++step) {
            streamed.stream();
            seconds.push_back(cpuSeconds([&] { streamed.world.step(Duration::hz(30)); }));
            double& peak = peakBytes[streamed.playerPosition().x < 1'000 ? 0 : 1];
            peak = std::max(peak, static_cast<double>(heapUse().bytes - before));
        }
        return seconds;
    });
    // The first guards are all spawned at once, and so all ask for their first paths in one step.
    constexpr std::ptrdiff_t startSteps = 60;
    const double longestAtStart = *std::max_element(steps.begin(), steps.begin() + startSteps);
    steps.erase(steps.begin(), steps.begin() + startSteps);
    const double ratio = std::ranges::max(steps) / meanOf(steps);
    printFigure("steps", fmt::format("{}, with a mean of {:.2f} ms", steps.size(), 1e3 * meanOf(steps)));
    printTarget("longest step", fmt::format("{:.1f}x the mean", ratio), "3x", ratio <= 3);
    printFigure("longest in the 2 s after loading", fmt::format("{:.1f}x the mean", longestAtStart / meanOf(steps)));
    printTarget("peak memory in each kilometre",
                fmt::format("{:.1f} and {:.1f} MiB", peakBytes[0] / 0x1p20, peakBytes[1] / 0x1p20), "flat",
                peakBytes[1] <= 1.05 * peakBytes[0]);
}

/// Runs 200 guards on a mesh of 256 m for 20 s, and calls `beforeStep(world, step)` before each step.
template <class BeforeStep>
std::vector<double> timeTown(const Navigation& town, BeforeStep beforeStep) {
    return quietSteps([&] {
        World world = *World::create(town);
        world.send(Spawn{{"Guards", {}, {component::Spawner{200, {component::Brain{.preset = "guard"}}, {}, 4, 30}}}});
        for (int box = 0; box < 10; ++box)
            world.send(Spawn{{fmt::format("Box{}", box),
                              {{20, 0.5F, 16.F * static_cast<float>(box + 2)}},
                              {component::PhysicsBody{}}}});
        for (int step = 0; step < 60; ++step) world.step(Duration::hz(30));
        std::vector<double> seconds;
        for (int step = 0; step < 600; ++step) {
            beforeStep(world, step);
            seconds.push_back(cpuSeconds([&] { world.step(Duration::hz(30)); }));
        }
        return seconds;
    });
}

void benchChanges(const std::string& /*data*/) {
    printHeading("Changes to a mesh of 256 m with 200 guards");
    Navigation town = blockTown(256, 1);
    nav::bakeInPlace(town);
    const std::vector<double> still = timeTown(town, [](World&, int) {});
    printFigure("a step with no changes", fmt::format("{:.3f} ms", 1e3 * meanOf(still)));

    const std::vector<double> moving = timeTown(town, [](World& world, int step) {
        for (int box = 0; box < 10; ++box) {
            const Vec3 to{20 + 0.1F * static_cast<float>(step + 1), 0.5F, 16.F * static_cast<float>(box + 2)};
            world.send(SetPose{fmt::format("Box{}", box), to});
        }
    });
    const double ratio = meanOf(moving) / meanOf(still);
    printTarget("ten moving boxes", fmt::format("{:.2f}x", ratio), "2x", ratio <= 2);

    int startedAt = -1;
    const std::vector<double> baking = timeTown(town, [&](World& world, int step) {
        component::Brain boss{.preset = "boss", .team = "enemies"};
        boss.route.stops = {{160, 0, 128}, {128, 0, 128}};
        if (step == 0) world.send(Spawn{{"Boss", {{128, 0, 128}}, {boss}}});
        if (step > 0 && startedAt < 0 && world.body(world.find("Boss"))->position.x > 128.1F) startedAt = step;
    });
    double added = 0;
    for (std::size_t step = 0; step < still.size(); ++step) added = std::max(added, baking[step] - still[step]);
    printTarget("a boss of a new size adds at most", fmt::format("{:.2f} ms", 1e3 * added), "2 ms", added <= 2e-3);
    printFigure("it starts on its first 32 m after", fmt::format("{} steps", startedAt));
}

const BenchRow streamingRow("streaming", benchStreaming);
const BenchRow changesRow("changes", benchChanges);

} // namespace
} // namespace wits::bench
