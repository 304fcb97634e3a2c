#include "measure.hpp"
#include "nav/jump_search.hpp"
#include "scene/files.hpp"
#include "scene/moving_ai.hpp"
#include "support/plain_a_star.hpp"
#include "wits/scene.hpp"
#include "world/state.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int routeRounds = 7;

struct MapResult {
    Contest search;
    /// With snapping, pulling straight and the rest of what `findPath` does.
    Contest whole;
    std::size_t rows = 0;
    std::size_t optimal = 0;
};

MapResult runMap(const std::string& path) {
    const std::vector<std::string> cells = *readMovingAiMap(path);
    const World world = *World::create({cells});
    const GridLayout& layout = WorldState::of(world).level.ground().layout();
    const std::vector<ScenarioRow> rows = *readScenario(path + ".scen", layout.width, layout.height);
    const JumpGrid grid(WorldState::of(world).level.walkable(), 1);
    JumpSearch search;
    std::vector<Cell> turns;
    PlainAStar baseline(cells);

    MapResult result{.rows = rows.size()};
    std::vector<double> best(rows.size());
    for (int round = 0; round < routeRounds; ++round) {
        const double theirs = cpuSeconds([&] {
            std::ranges::transform(rows, best.begin(), [&](const ScenarioRow& row) {
                return baseline.find(row.startX, row.startZ, row.goalX, row.goalZ);
            });
        });
        const double ours = cpuSeconds([&] {
            for (const ScenarioRow& row : rows)
                search.find(grid, {row.startX + 1, row.startZ + 1}, {row.goalX + 1, row.goalZ + 1}, turns);
        });
        result.optimal = 0;
        const double whole = cpuSeconds([&] {
            for (std::size_t index = 0; index < rows.size(); ++index) {
                const ScenarioRow& row = rows[index];
                const Path found =
                    world.findPath(layout.centreOf({row.startX, row.startZ}), layout.centreOf({row.goalX, row.goalZ}));
                result.optimal += std::abs(found.gridLength.value_or(-1) - best[index]) < 1e-6 ? 1 : 0;
            }
        });
        result.search.add(ours, theirs);
        result.whole.add(whole, theirs);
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

void benchGridRoutes(const std::string& data) {
    printHeading("Grid routes: every row of five game maps, against binary-heap A*");
    if (!isFolder(data + "/movingai")) {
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
    const auto speedUp = [&](Contest MapResult::* contest) {
        Samples means;
        for (const double share : {0.0, 0.5, 1.0}) {
            double logs = 0;
            for (const MapResult& result : results) logs -= std::log((result.*contest).ratio.quantile(share));
            means.add(std::exp(logs / static_cast<double>(results.size())));
        }
        return means;
    };
    printTarget("speed-up, geometric mean", speedUp(&MapResult::search).spread(1), "20x",
                speedUp(&MapResult::search).median() >= 20);
    printFigure("with pulling straight as well", speedUp(&MapResult::whole).spread(1));
    printTarget("optimal", fmt::format("{} of {}", optimal, rows), "all", optimal == rows);
    timeGettingReady(data + "/movingai/16room_000.map");
}

const BenchRow gridRoutesRow("routes", benchGridRoutes);

} // namespace
} // namespace wits::bench
