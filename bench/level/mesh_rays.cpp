#include "measure.hpp"
#include "scene/files.hpp"
#include "support/embree_rays.hpp"
#include "wits/scene.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr std::size_t rayCount = 500'000;
constexpr int rayRounds = 9;

using SightLines = std::vector<std::pair<Vec3, Vec3>>;

/// Returns rays between eye positions at random places on the level, at most `range` metres apart.
SightLines sightLines(nav::NavProvider& nav, float range) {
    Random random(1);
    std::vector<Vec3> eyes(20'000);
    for (Vec3& eye : eyes) eye = raised(*nav.randomPoint(random, 0.4F), 1.6F);
    const auto anyEye = [&] { return eyes[random.below(static_cast<std::uint32_t>(eyes.size()))]; };
    SightLines lines;
    while (lines.size() < rayCount) {
        const Vec3 from = anyEye();
        const Vec3 to = anyEye();
        if (from != to && length(to - from) <= range) lines.emplace_back(from, to);
    }
    return lines;
}

void raceRays(std::string_view what, const level::Level& level, const SightLines& lines) {
    EmbreeRays embree(level.geometry().mesh()->triangles.all());
    std::vector<char> ours(lines.size());
    std::vector<char> theirs(lines.size());
    Comparison comparison;
    for (int round = 0; round < rayRounds; ++round) {
        const auto time = [&](std::vector<char>& results, auto clear) {
            return cpuSeconds([&] {
                std::ranges::transform(lines, results.begin(), [&](const auto& line) {
                    return static_cast<char>(clear(line.first, line.second));
                });
            });
        };
        const double baseline = time(theirs, [&](Vec3 a, Vec3 b) { return embree.clear(a, b); });
        comparison.add(time(ours, [&](Vec3 a, Vec3 b) { return level.isClear(a, b, Passage::sight); }), baseline);
    }
    const std::size_t same =
        std::transform_reduce(ours.begin(), ours.end(), theirs.begin(), std::size_t{0}, std::plus(), std::equal_to());
    const auto millions = [](const Samples& seconds) { return rayCount / seconds.median() / 1e6; };
    printFigure(what, fmt::format("{:.1f} million a second, Embree {:.1f}; {:.0f}% are clear",
                                  millions(comparison.ours), millions(comparison.baseline),
                                  100.0 * static_cast<double>(std::ranges::count(ours, 1)) / rayCount));
    printTarget("  time, to Embree's", comparison.ratio.spread(2), "at most 2", comparison.ratio.median() <= 2);
    printTarget("  same answers", fmt::format("{} of {}", same, lines.size()), "all", same == lines.size());
}

void benchMeshRays(const std::string& data) {
    printHeading("Mesh rays between eye-height points in dungeon.obj, against Embree's rtcOccluded1");
    const Result<World> world = loadLevel(scene::joinPath(data, "meshes/dungeon.obj"));
    if (!world) {
        printFigure("skipped", world.diagnostics().begin()->message);
        return;
    }
    const WorldState& state = WorldState::of(*world);
    raceRays("any two points", state.level, sightLines(state.nav, INFINITY));
    raceRays("within 20 m", state.level, sightLines(state.nav, 20));
}

const BenchRow meshRaysRow("rays", benchMeshRays);

} // namespace
} // namespace wits::bench
