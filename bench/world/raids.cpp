#include "measure.hpp"
#include "support/horde.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int raidCount = 100;
constexpr int raidSize = 26;

/// Loads the example as one raid of a square of lairs, and copies its cast to the others.
World makeRaids(Scene scene) {
    scene.navigation.size = Vec3{800, 0, 800};
    World world = *makeWorld(scene);
    const auto group = [](Symbol preset, int count, float radius, float z) {
        return Node{.transform = {{0, 0, z}},
                    .components = {component::Spawner{
                        .count = count, .components = {component::Brain{.preset = preset}}, .radius = radius}}};
    };
    for (int index = 0; index < raidCount; ++index) {
        const int row = index / 10;
        const Vec3 centre = Vec3{static_cast<float>(index % 10 - 5), 0, static_cast<float>(row - 5)} * 70;
        if (centre == Vec3{}) continue;
        world.send(Spawn{{.transform = {centre},
                          .children = {group("raid-boss", 1, 0.1F, -12), group("tank", 1, 0.1F, -3),
                                       group("rogue", 7, 3, 8), group("mage", 12, 6, 9), group("priest", 5, 4, 10)}}});
    }
    world.step({});
    return world;
}

void benchRaids(const std::string& /*data*/) {
    printHeading("Raids: 100 copies of the raid example in one world, against the horde, for each NPC");
    const Result<Scene> scene = readScene("examples/raid");
    if (!scene) {
        printFigure("skipped", "run it from the project's folder");
        return;
    }
    constexpr int rounds = 10;
    constexpr int raidSteps = 210;
    constexpr int hordeSteps = 30;
    Horde horde(10'000);
    horde.step(1'200);
    World raids = makeRaids(*scene);
    Comparison comparison;
    std::ptrdiff_t acts = 0;
    for (int round = 0; round < rounds; ++round) {
        double seconds = 0;
        for (int step = 0; step < raidSteps; ++step) {
            seconds += cpuSeconds([&] { raids.step(Duration::hz(30)); });
            acts += std::ranges::count(raids.events(), EventType::acted, &Event::type);
        }
        comparison.add(seconds / (raidSteps * raidCount * raidSize),
                       cpuSeconds([&] { horde.step(hordeSteps); }) / (hordeSteps * 10'000));
    }
    const auto inLastPhase = std::ranges::count_if(raids.entities(), [&](Entity each) {
        const Bearing bearing = raids.bearing(each);
        return bearing.preset == "raid-boss" && bearing.phase == 3;
    });
    printFigure("70 s of fighting", fmt::format("{} actions; {} bosses in their third phase", acts, inLastPhase));
    printFigure("an NPC's step", fmt::format("{:.2f} us against {:.2f} us", 1e6 * comparison.ours.median(),
                                             1e6 * comparison.baseline.median()));
    printTarget("ratio", comparison.ratio.spread(2), "1.5x", comparison.ratio.median() <= 1.5);
}

const BenchRow raidsRow("raids", benchRaids);

} // namespace
} // namespace wits::bench
