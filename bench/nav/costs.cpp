// Pathfinding with area costs: the slowest step of one hard search, and how the cost grows with the number of areas.
#include "measure.hpp"
#include "support/cost_scenes.hpp"
#include "support/horde.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int costRounds = 5;

Samples timeSteps(World& world, int count) {
    Samples seconds;
    for (int step = 0; step < count; ++step) seconds.add(cpuSeconds([&] { world.step(Duration::hz(30)); }));
    return seconds;
}

void timeSlowestStep(std::string_view name, Horde& horde, World (*make)(int side), int side) {
    Comparison comparison;
    for (int round = 0; round < costRounds; ++round) {
        World world = make(side);
        comparison.add(timeSteps(world, 300).quantile(1), cpuSeconds([&] { horde.step(100); }) / 100);
    }
    printTarget(name, fmt::format("{}, {:.2f} ms", comparison.ratio.spread(2), 1e3 * comparison.ours.median()), "5x",
                comparison.ratio.median() <= 5);
}

void benchCosts(const std::string& /*data*/) {
    printHeading("Area costs: the slowest step, against the mean step of a horde of 1,000");
    Horde horde(1'000);
    horde.step(900);
    timeSlowestStep("a distant road, 512 m floor", horde, cost_scenes::distantRoad, 512);
    timeSlowestStep("a goal inside forbidden ground", horde, cost_scenes::fencedGoal, 512);

    Comparison comparison;
    for (int round = 0; round < costRounds; ++round) {
        World many = cost_scenes::puddles(1'000);
        World few = cost_scenes::puddles(100);
        comparison.add(timeSteps(many, 900).mean(), timeSteps(few, 900).mean());
    }
    printTarget("1,000 areas against 100", comparison.ratio.spread(2), "2x", comparison.ratio.median() <= 2);
    World many = cost_scenes::puddles(1'000);
    const double setOff = cost_scenes::fractionThatMoved(many, 60);
    printTarget("guards with a path within 2 s", fmt::format("{:.1f}%", 100 * setOff), "99%", setOff >= 0.99);
}

const BenchRow costsRow("costs", benchCosts);

} // namespace
} // namespace wits::bench
