#include "core/random.hpp"
#include "measure.hpp"
#include "scene/files.hpp"
#include "scene/moving_ai.hpp"
#include "wits/logic.hpp"
#include "wits/world.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr int planStages = 6;
constexpr int waysPerStage = 5;
constexpr int planDomains = 100;

/// Returns 30 actions, five for each of six stages. Each needs the stage before it, and some need or use up one of four
/// tools. A plan therefore has six steps, and the cheapest way through a stage may spoil a later one.
Json craftingPlan(std::uint64_t seed) {
    Random random(seed);
    const auto tool = [&] { return fmt::format("tool{}", random.below(4)); };
    Json actions = Json::array();
    for (int index = 0; index < planStages * waysPerStage; ++index) {
        const int stage = index / waysPerStage;
        Json needs = Json::object();
        Json effects = Json::object({{fmt::format("stage{}", stage), true}});
        if (stage > 0) needs.set(fmt::format("stage{}", stage - 1), true);
        const bool isPlain = index % waysPerStage == 0;
        if (!isPlain) needs.set(tool(), random.below(3) != 0);
        if (!isPlain) effects.set(tool(), random.below(2) == 0);
        actions.push(
            Json::object({{"name", fmt::format("action{}", index)},
                          {"requires", needs},
                          {"effects", effects},
                          {"cost", isPlain ? 9 : 5 + random.below(4)},
                          {"tree", Json::object({{"kind", "ai.wait"}, {"params", Json::object({{"seconds", 1}})}})}}));
    }
    const Json goal = Json::object({{"wants", Json::object({{fmt::format("stage{}", planStages - 1), true}})}});
    return Json::object({{"goals", Json::array({goal})}, {"actions", actions}});
}

struct Planner {
    Blackboard blackboard;
    Runner runner;

    /// Finds a plan, starts its first step and drops it again.
    void plan() {
        Tick tick{.blackboard = blackboard};
        runner.tick(tick);
        runner.abort(tick);
    }

    /// Carries out a plan on copies, and returns the number of its steps.
    [[nodiscard]] int countSteps() const {
        Planner copy = *this;
        Tick tick{.blackboard = copy.blackboard};
        int steps = 0;
        for (Symbol last; copy.runner.tick(tick) == Status::running; tick.advance(Duration::hz(4)))
            steps += std::exchange(last, copy.runner.state()) != copy.runner.state() ? 1 : 0;
        return steps;
    }
};

void benchPlanner(const std::string& data) {
    printHeading("A plan of 6 steps from 30 actions, against findPath on den312d");
    const std::string map = data + "/movingai/den312d.map";
    if (!scene::isFile(map)) {
        printFigure("skipped", "there is no " + map);
        return;
    }
    const std::vector<std::string> cells = *scene::readMovingAiMap(map);
    const World world = *World::create({cells});
    const auto rows =
        *scene::readScenario(map + ".scen", static_cast<int>(cells[0].size()), static_cast<int>(cells.size()));
    const auto pointAt = [](int x, int z) { return Vec3{static_cast<float>(x), 0, static_cast<float>(z)}; };

    std::vector<Planner> planners(planDomains);
    Samples steps;
    for (std::size_t index = 0; index < planners.size(); ++index) {
        Planner& planner = planners[index];
        planner.blackboard.set("tool0", true);
        planner.blackboard.set("tool1", true);
        planner.runner = Runner(*compile(Tree{build::node("ai.plan", craftingPlan(index))}), planner.blackboard);
        steps.add(planner.countSteps());
    }
    Comparison comparison;
    std::size_t allocations = 0;
    for (int round = 0; round < 21; ++round) {
        const double paths = cpuSeconds([&] {
            for (const scene::ScenarioRow& row : rows)
                static_cast<void>(world.findPath(pointAt(row.startX, row.startZ), pointAt(row.goalX, row.goalZ)));
        });
        const std::size_t before = heapUse().allocations;
        const double plans = cpuSeconds([&] { std::ranges::for_each(planners, &Planner::plan); });
        allocations += heapUse().allocations - before;
        comparison.add(plans / planDomains, paths / static_cast<double>(rows.size()));
    }
    printFigure("steps in a plan", fmt::format("{:.0f} to {:.0f}", steps.quantile(0), steps.quantile(1)));
    printFigure("a plan", fmt::format("{:.1f} us against {:.1f} us a path", 1e6 * comparison.ours.median(),
                                      1e6 * comparison.baseline.median()));
    printTarget("paths a plan", comparison.ratio.spread(1), "20", comparison.ratio.median() <= 20);
    printTarget("allocations", std::to_string(allocations), "0", allocations == 0);
}

const BenchRow plannerRow("planner", benchPlanner);

} // namespace
} // namespace wits::bench
