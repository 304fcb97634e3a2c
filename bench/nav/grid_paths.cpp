#include "measure.hpp"
#include "scene/files.hpp"
#include "scene/moving_ai.hpp"
#include "support/plain_a_star.hpp"
#include "wits/scene.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int routeRounds = 7;

struct MapResult {
    /// The public `findPath`, with snapping and string pulling.
    Comparison search;
    std::size_t rows = 0;
    std::size_t optimal = 0;
};

MapResult runMap(const std::string& path) {
    const std::vector<std::string> cells = *scene::readMovingAiMap(path);
    const World world = *World::create({cells});
    const level::GridLayout& layout = WorldState::of(world).level.geometry().layout();
    const std::vector<scene::ScenarioRow> rows = *scene::readScenario(path + ".scen", layout.width, layout.height);
    PlainAStar baseline(cells);

    MapResult result{.rows = rows.size()};
    std::vector<double> best(rows.size());
    for (int round = 0; round < routeRounds; ++round) {
        const double theirs = cpuSeconds([&] {
            std::ranges::transform(rows, best.begin(), [&](const scene::ScenarioRow& row) {
                return baseline.find(row.startX, row.startZ, row.goalX, row.goalZ);
            });
        });
        result.optimal = 0;
        const double ours = cpuSeconds([&] {
            for (std::size_t index = 0; index < rows.size(); ++index) {
                const scene::ScenarioRow& row = rows[index];
                const Path found =
                    world.findPath(layout.centreOf({row.startX, row.startZ}), layout.centreOf({row.goalX, row.goalZ}));
                result.optimal += std::abs(found.gridLength.value_or(-1) - best[index]) < 1e-6 ? 1 : 0;
            }
        });
        result.search.add(ours, theirs);
    }
    return result;
}

void timeGettingReady(const std::string& path) {
    Samples millis;
    for (int round = 0; round < routeRounds; ++round) {
        millis.add(1e3 * cpuSeconds([&] { static_cast<void>(loadLevel(path)->findPath({1, 0, 1}, {2, 0, 2})); }));
    }
    printTarget("512 x 512, file to first route", fmt::format("{:.1f} ms", millis.median()), "50 ms",
                millis.median() <= 50);
}

void benchGridPaths(const std::string& data) {
    printHeading("findPath: every row of five game maps, against binary-heap A*");
    if (!scene::isFolder(data + "/movingai")) {
        printFigure("skipped", "there is no " + data + "/movingai");
        return;
    }
    const std::array maps{"arena", "den312d", "den520d", "lak303d", "brc202d"};
    std::vector<MapResult> results;
    std::size_t rows = 0;
    std::size_t optimal = 0;
    for (const char* map : maps) {
        const MapResult& result = results.emplace_back(runMap(fmt::format("{}/movingai/{}.map", data, map)));
        const double perRow = 1e6 / static_cast<double>(result.rows);
        printFigure(map, fmt::format("{:6.2f} us against {:7.1f} us: {:5.1f}x", result.search.ours.median() * perRow,
                                     result.search.baseline.median() * perRow, 1 / result.search.ratio.median()));
        rows += result.rows;
        optimal += result.optimal;
    }
    Samples speedUp;
    for (const double share : {0.0, 0.5, 1.0}) {
        double logs = 0;
        for (const MapResult& result : results) logs -= std::log(result.search.ratio.quantile(share));
        speedUp.add(std::exp(logs / static_cast<double>(results.size())));
    }
    printTarget("speed-up, geometric mean", speedUp.spread(1), "20x", speedUp.median() >= 20);
    printTarget("optimal", fmt::format("{} of {}", optimal, rows), "all", optimal == rows);
    timeGettingReady(data + "/movingai/16room_000.map");
}

const BenchRow gridPathsRow("routes", benchGridPaths);

} // namespace
} // namespace wits::bench
