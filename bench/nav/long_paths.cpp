// Many long paths at once: how soon a crowd in a maze sets off, and how evenly the work on a huge grid is spread.
#include "measure.hpp"
#include "support/maze_scenes.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

void timeMazeChase(int side, bool playerRuns) {
    constexpr int chasers = 5'000;
    World world = maze_scenes::chasersInMaze(side, chasers);
    if (playerRuns) world.send(Walk{"P", {}, 5});
    const Slot player = WorldState::of(world).sim.entities.find(world.find("P"));
    const auto shareWithPaths = [&] {
        const auto hasPath = [&](const motion::NavAgent& agent) {
            return agent.slot != player && (!agent.corners.empty() || agent.progress == Progress::arrived);
        };
        return static_cast<double>(std::ranges::count_if(WorldState::of(world).motion.agents, hasPath)) / chasers;
    };
    Samples seconds;
    for (int step = 0; step < 30; ++step) seconds.add(cpuSeconds([&] { world.step(Duration::hz(30)); }));
    const double share = shareWithPaths();
    printTarget(fmt::format("{0} x {0}, player {1}", side, playerRuns ? "runs" : "stands"),
                fmt::format("{:.1f}% after 1 s", 100 * share), "99%", share >= 0.99);
    for (int step = 30; step < 300; ++step) seconds.add(cpuSeconds([&] { world.step(Duration::hz(30)); }));
    printFigure("", fmt::format("{:.1f}% after 10 s; a step takes {:.1f} ms, and at most {:.1f} ms",
                                100 * shareWithPaths(), 1e3 * seconds.mean(), 1e3 * seconds.quantile(1)));
}

void benchMaze(const std::string& /*data*/) {
    printHeading("5,000 chasers in a maze of one-cell corridors: the share that has a path");
    for (const int side : {151, 301, 511}) {
        for (const bool playerRuns : {false, true}) timeMazeChase(side, playerRuns);
    }
}

constexpr int hugeSide = 4'096;

/// Returns a huge grid with `count` blocks of wall, each from 1 to `maxSize` cells wide. Its outermost cells are open.
std::vector<std::string> hugeGrid(int count, int maxSize) {
    Random random(1);
    const auto below = [&](int limit) { return static_cast<int>(random.below(static_cast<std::uint32_t>(limit))); };
    std::vector<std::string> rows(hugeSide, std::string(hugeSide, '.'));
    for (int block = 0; block < count; ++block) {
        const int x = 2 + below(hugeSide - maxSize - 4);
        const int z = 2 + below(hugeSide - maxSize - 4);
        const int width = 1 + below(maxSize);
        for (int row = z + below(maxSize); row >= z; --row) rows[row].replace(x, width, width, '#');
    }
    return rows;
}

/// Returns the seconds of each step from the first, while any of 200 guards waits for a path across the grid.
std::vector<double> timeLongPaths(const std::vector<std::string>& rows) {
    constexpr std::size_t maxSteps = 300;
    World world = *World::create({rows});
    for (int guard = 0; guard < 200; ++guard) {
        const auto z = static_cast<float>(20 * guard);
        const std::string goal = fmt::format("Goal{}", guard);
        world.send(Spawn{{goal, {{hugeSide - 1, 0, hugeSide - 1 - z}}}});
        world.send(Spawn{{"", {{0, 0, z}}, {component::Chase{goal.c_str()}}}});
    }
    world.step({});
    std::vector<double> seconds;
    do {
        seconds.push_back(cpuSeconds([&] { world.step(Duration::hz(30)); }));
    } while (seconds.size() < maxSteps && (seconds.size() < 5 || world.stats().routesWaiting > 0));
    return seconds;
}

void timeHugeGrid(std::string_view name, const std::vector<std::string>& rows) {
    // Every run does the same work in the same step, so the median of each step removes the machine's interruptions.
    std::vector<Samples> runs;
    for (int round = 0; round < 3; ++round) {
        const std::vector<double> seconds = timeLongPaths(rows);
        runs.resize(seconds.size());
        for (std::size_t step = 0; step < runs.size(); ++step) runs[step].add(seconds[step]);
    }
    Samples steps;
    for (const Samples& step : runs) steps.add(step.median());
    const double ratio = steps.quantile(1) / steps.mean();
    printTarget(name, fmt::format("{:.1f}x {:.2f} ms, {} steps", ratio, 1e3 * steps.mean(), runs.size()), "3x",
                ratio <= 3);
}

void benchLongPaths(const std::string& /*data*/) {
    printHeading("200 paths across a grid of 4,096 x 4,096 cells: the slowest step, against the mean while any waits");
    timeHugeGrid("300 buildings", hugeGrid(300, 120));
    timeHugeGrid("20,000 houses", hugeGrid(20'000, 20));
    timeHugeGrid("two million pillars", hugeGrid(2'000'000, 1));
}

const BenchRow mazeRow("maze", benchMaze);
const BenchRow longPathsRow("longroutes", benchLongPaths);

} // namespace
} // namespace wits::bench
