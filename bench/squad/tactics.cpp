#include "measure.hpp"
#include "support/horde.hpp"
#include "support/skirmish.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr float coverRadius = 8;

/// Tests each point of the query's lattice with the public ray and path calls, and returns the hidden one with the
/// shortest path. With `filtersFirst`, it finds no path to a point that is not hidden.
Vec3 testEveryPoint(const World& world, std::span<const QueryPoint> points, Vec3 from, Vec3 eye, bool filtersFirst) {
    std::pair<double, Vec3> best{INFINITY, {}};
    for (const QueryPoint& point : points) {
        const bool isHidden = !world.clear(eye, raised(point.position, 0.95F * 0.99F)) &&
                              !world.clear(eye, raised(point.position, 0.65F * 0.99F));
        if (filtersFirst && !isHidden) continue;
        const Path path = world.findPath(from, point.position);
        if (isHidden && path.status == Path::Status::found && path.length < best.first)
            best = {path.length, point.position};
    }
    return best.second;
}

void benchQueries(const std::string& /*data*/) {
    printHeading("Queries: the hidden point with the shortest path, of 200, against testing every point");
    constexpr int levels = 50;
    constexpr int repeats = 20;
    const PositionQuery query =
        *PositionQuery::parse(fmt::format(R"({{"points": {{"shape": "grid", "radius": {}}}, "tests": [
        {{"test": "visibleFrom", "of": {{"point": [1, 0, 17]}}, "crouched": true, "require": false}},
        {{"test": "pathLength", "weight": -1}}]}})",
                                          coverRadius));
    std::array<Comparison, 2> comparisons;
    Samples pointCounts;
    int same = 0;
    for (int seed = 1; seed <= levels; ++seed) {
        World world = *World::create({.size = Vec3{44, 0, 44}});
        addScatteredCover(world, {}, static_cast<std::uint64_t>(seed));
        const Entity npc =
            world.send(Spawn{{.transform = {{2.9F, 0, -3.2F}}, .components = {component::Brain{}}}}).entity;
        world.step({});
        const Vec3 from = world.body(npc).value_or(Body{}).position;
        const std::vector<QueryPoint> points = world.runQuery(npc, query, true);
        pointCounts.add(static_cast<double>(points.size()));
        Vec3 ours;
        Vec3 theirs;
        for (const bool filtersFirst : {false, true}) {
            const double lazy = cpuSeconds([&] {
                for (int round = 0; round < repeats; ++round) ours = world.runQuery(npc, query).at(0).position;
            });
            const double eager = cpuSeconds([&] {
                for (int round = 0; round < repeats; ++round)
                    theirs = testEveryPoint(world, points, from, {1, 0.89F * 1.8F, 17}, filtersFirst);
            });
            comparisons[filtersFirst ? 1 : 0].add(eager / repeats, lazy / repeats);
        }
        same += ours == theirs ? 1 : 0;
    }
    printFigure("a query", fmt::format("{:.1f} us for {:.0f} points", 1e6 * comparisons[0].baseline.median(),
                                       pointCounts.median()));
    printTarget("against all tests on all points", comparisons[0].ratio.spread(1), "5x",
                comparisons[0].ratio.median() >= 5);
    printTarget("against paths to hidden points", comparisons[1].ratio.spread(1), "5x",
                comparisons[1].ratio.median() >= 5);
    printTarget("the same point", fmt::format("{} of {} levels", same, levels), "all", same == levels);
}

/// 125 fields of cover, on each of which two fireteams fight. The dead return after 3 s, so the fights never end.
World makeBattles() {
    World world = *World::create({.size = Vec3{740, 0, 740}});
    const Json respawns = *Json::parse(R"({"combat": {"health": {"death": "respawn", "respawnAfter": 3}}})");
    for (int field = 0; field < 125; ++field) {
        const int row = field / 12;
        const Vec3 centre = Vec3{static_cast<float>(field % 12) - 5.5F, 0, static_cast<float>(row) - 5.5F} * 60;
        addScatteredCover(world, centre, static_cast<std::uint64_t>(field));
        addFireteam(world, fmt::format("Red{}", field), {.preset = "soldier", .settings = respawns, .team = "red"},
                    centre, 1);
        addFireteam(world, fmt::format("Blue{}", field), {.preset = "soldier", .settings = respawns, .team = "blue"},
                    centre, -1);
    }
    world.send(SetRelation{"red", "blue", Relation::hostile});
    world.step({});
    return world;
}

void benchSoldiers(const std::string& /*data*/) {
    printHeading("Soldiers: 1,000 in fights of four against four, against the horde, for each NPC");
    constexpr std::size_t steps = 900;
    constexpr int hordeSteps = 60;
    Horde horde(10'000);
    horde.step(1'200);
    Comparison comparison;
    // The same fight runs in each round, so a step's least time leaves out the machine's own pauses.
    std::vector<double> stepSeconds(steps, INFINITY);
    std::ptrdiff_t acts = 0;
    for (int round = 0; round < 5; ++round) {
        World world = makeBattles();
        double seconds = 0;
        acts = 0;
        for (double& least : stepSeconds) {
            const double taken = cpuSeconds([&] { world.step(Duration::hz(30)); });
            seconds += taken;
            least = std::min(least, taken);
            acts += std::ranges::count(world.events(), EventType::acted, &Event::type);
        }
        comparison.add(seconds / (steps * 1'000), cpuSeconds([&] { horde.step(hordeSteps); }) / (hordeSteps * 10'000));
    }
    Samples all;
    for (const double each : stepSeconds) all.add(each);
    printFigure("30 s of fighting", fmt::format("{} actions", acts));
    printFigure("an NPC's step", fmt::format("{:.2f} us against {:.2f} us", 1e6 * comparison.ours.median(),
                                             1e6 * comparison.baseline.median()));
    printTarget("ratio", comparison.ratio.spread(2), "3x", comparison.ratio.median() <= 3);
    const double worst = all.quantile(1) / all.mean();
    printTarget(
        "the slowest step, against the mean",
        fmt::format("{:.2f}x, in step {}", worst, std::ranges::max_element(stepSeconds) - stepSeconds.begin() + 1),
        "2x", worst <= 2);
}

const BenchRow queriesRow("queries", benchQueries);
const BenchRow soldiersRow("soldiers", benchSoldiers);

} // namespace
} // namespace wits::bench
