// Finds costs that grow faster than their job, by stepping each scene at two sizes.
#include "measure.hpp"
#include "world/growth_scenes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::bench {
namespace {

/// Returns the mean CPU time of a step. `rejected` counts the commands that fail, which would leave a scene too easy.
double timeSteps(GrowingScene& scene, int steps, std::ptrdiff_t& rejected) {
    double seconds = 0;
    for (int step = 0; step < steps; ++step) {
        if (scene.play) scene.play(scene.world);
        seconds += cpuSeconds([&] { scene.world.step(Duration::hz(30)); });
        rejected += std::ranges::count(scene.world.events(), EventType::rejected, &Event::type);
    }
    return seconds / steps;
}

void compareSizes(const Dimension& dimension) {
    constexpr int settlingSteps = 60;
    constexpr int rounds = 7;
    constexpr int stepsARound = 18;
    GrowingScene small = dimension.make(dimension.small);
    GrowingScene large = dimension.make(dimension.large);
    std::ptrdiff_t rejected = 0;
    timeSteps(small, settlingSteps, rejected);
    timeSteps(large, settlingSteps, rejected);
    Comparison comparison;
    for (int round = 0; round < rounds; ++round) {
        const double ours = timeSteps(large, stepsARound, rejected);
        comparison.add(ours, timeSteps(small, stepsARound, rejected));
    }
    const double ratio = comparison.ratio.median();
    const std::string figure = fmt::format("{:.2f} to {:.2f} ms, {:.2f}x", 1e3 * comparison.baseline.median(),
                                           1e3 * comparison.ours.median(), ratio);
    printTarget(fmt::format("{}: {} to {}", dimension.name, dimension.small, dimension.large),
                rejected == 0 ? figure : "A COMMAND WAS REJECTED", fmt::format("{}x", dimension.limit),
                rejected == 0 && ratio <= dimension.limit);
}

void benchGrowth(const std::string& /*data*/) {
    printHeading("Growth: a step as a floor of 300 m gets more crowded");
    std::ranges::for_each(crowdedFloors(), compareSizes);
    printHeading("Growth: a step of 1,000 NPCs, with ten times the things that are distant or unused");
    std::ranges::for_each(distantThings(), compareSizes);
    printHeading("Growth: a step with ten times the districts, in each of which NPCs use a feature");
    std::ranges::for_each(districts(), compareSizes);
}

const BenchRow growthRow("growth", benchGrowth);

} // namespace
} // namespace wits::bench
