#include "measure.hpp"
#include "support/horde.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int townSize = 10'000;
/// A day takes 480 s, so villagers spend a good part of it walking.
constexpr int stepsAnHour = 600;

void addObjects(World& world, int count, Symbol tag, component::SmartObject object) {
    object.tags = {tag};
    world.send(Spawn{{.components = {component::Spawner{.count = count, .components = {std::move(object)}}}}});
}

double secondsAStep(Horde& crowd, int steps) {
    return cpuSeconds([&] { crowd.step(steps); }) / steps;
}

void benchVillagers(const std::string& /*data*/) {
    printHeading("10,000 villagers for a day, against the horde in the same town");
    Horde horde(townSize);
    horde.step(600);
    const std::size_t bytesBefore = heapUse().bytes;
    Horde town(townSize, {}, {.preset = "villager"});
    addObjects(town.world, townSize / 2, "bed", {.slots = {.count = 2}});
    addObjects(town.world, townSize / 2, "workbench", {.slots = {.count = 2}});
    addObjects(town.world, townSize / 4, "table",
               {.slots = {.count = 4}, .seconds = Duration::seconds(10), .satisfies = {{"hunger", 0.6F}}});
    town.world.send(SetClock{7, Duration::seconds(24.0 * stepsAnHour / 30)});

    Comparison comparison;
    Samples walking;
    std::map<EventType, int> events;
    for (int hour = 0; hour < 24; ++hour) {
        double seconds = 0;
        for (int step = 0; step < stepsAnHour; ++step) {
            seconds += secondsAStep(town, 1) / stepsAnHour;
            for (const Event& event : town.world.events()) ++events[event.type];
        }
        comparison.add(seconds, secondsAStep(horde, 45));
        const auto walks = [](const Body& body) { return length(body.velocity) > 0.1F; };
        walking.add(100.0 * static_cast<double>(std::ranges::count_if(town.world.bodies(), walks)) / townSize);
    }
    const double mean = comparison.ours.mean() / comparison.baseline.mean();
    printFigure("a step", fmt::format("{:.2f} ms against {:.2f} ms", 1e3 * comparison.ours.mean(),
                                      1e3 * comparison.baseline.mean()));
    printTarget("ratio over the day", fmt::format("{:.2f}x", mean), "1x", mean <= 1);
    printFigure("ratio by the hour", comparison.ratio.spread(2));
    printFigure("walking", fmt::format("{:.0f}% on average, and up to {:.0f}%", walking.mean(), walking.quantile(1)));
    printFigure("in the day", fmt::format("{} uses, {} lines", events[EventType::useStarted], events[EventType::said]));
    printFigure("memory a villager",
                fmt::format("{} bytes, with its objects", (heapUse().bytes - bytesBefore) / townSize));
}

const BenchRow villagersRow("villagers", benchVillagers);

} // namespace
} // namespace wits::bench
