#include "core/random.hpp"
#include "support/logic_harness.hpp"

#include <fmt/ranges.h>

namespace wits {
namespace {

/// An action whose tree is a probe of the same name. `keys` is the rest of its JSON.
std::string planAction(const std::string& name, const std::string& keys, int ticks = 1, bool result = true) {
    return fmt::format(
        R"({{"name": "{0}", {1}, "tree": {{"kind": "probe", "params": {{"name": "{0}", "ticks": {2}, "result": {3}}}}}}})",
        name, keys, ticks, result);
}

TreeNode planNode(const std::string& goals, const Texts& actions, const std::string& keys = {}) {
    return kind("ai.plan",
                fmt::format(R"({{"goals": [{}], "actions": [{}], {}}})", goals, fmt::join(actions, ", "), keys));
}

Texts startedActions(LogicHarness& harness) {
    Texts names;
    for (const std::string& line : harness.takeLog()) {
        if (line.starts_with("start ")) names.push_back(line.substr(6));
    }
    return names;
}

constexpr const char* wantsSword = R"({"wants": {"sword": true}})";

Texts smithActions(int ticks = 2, bool hasOre = true) {
    return {planAction("forge", R"("requires": {"ore": true, "fire": true}, "effects": {"sword": true, "ore": false})",
                       ticks),
            planAction("buy", R"("effects": {"sword": true}, "cost": 20)", ticks),
            planAction("light", R"("requires": {"ore": true}, "effects": {"fire": true})", ticks),
            planAction("fetch", R"("effects": {"ore": true})", ticks, hasOre),
            planAction("dig", R"("effects": {"ore": true}, "cost": 4)", ticks)};
}

TEST(Plan, RunsTheCheapestPlanAndWritesEachEffectAsItsTreeSucceeds) {
    LogicHarness smith(planNode(wantsSword, smithActions()));
    EXPECT_EQ(smith.steps(1), "r");
    EXPECT_EQ(smith.runner.state(), "fetch");
    EXPECT_FALSE(smith.board.has("ore"));
    EXPECT_EQ(smith.steps(1), "r");
    EXPECT_EQ(smith.board.get("ore"), Value(true));
    EXPECT_EQ(smith.steps(3), "rss");
    EXPECT_THAT(startedActions(smith), ElementsAre("fetch", "light", "forge"));
    EXPECT_EQ(smith.board.get("ore"), Value(false));
}

TEST(Plan, PlansAgainWithoutAFailedActionHoweverLongTheOtherWayTakes) {
    LogicHarness smith(planNode(wantsSword, smithActions(12, false), R"("retryAfter": 1)"));
    smith.steps(20);
    smith.board.set("fire", true); // A new search, long after `fetch` could have been tried again.
    smith.steps(20);
    EXPECT_THAT(startedActions(smith), ElementsAre("fetch", "dig", "forge"));
    smith.board.remove("sword");
    smith.step();
    EXPECT_THAT(startedActions(smith), ElementsAre("fetch"));
}

TEST(Plan, FailsWithoutAPlanAndRetriesAFailedActionLater) {
    LogicHarness harness(planNode(wantsSword, {planAction("buy", R"("effects": {"sword": true})", 1, false)}));
    EXPECT_EQ(harness.steps(19), std::string(19, 'f'));
    EXPECT_EQ(startedActions(harness).size(), 1);
    harness.steps(6);
    EXPECT_EQ(startedActions(harness).size(), 1);
}

TEST(Plan, FollowsTheFactsButKeepsAStepThatIsStillWanted) {
    LogicHarness smith(planNode(wantsSword, smithActions(10)));
    smith.steps(2);
    smith.board.set("fire", true);
    smith.steps(2);
    EXPECT_THAT(smith.takeLog(), ElementsAre("start fetch"));
    smith.board.set("ore", true);
    smith.step();
    EXPECT_THAT(smith.takeLog(), ElementsAre("abort fetch", "start forge"));
    smith.board.set("sword", true);
    EXPECT_EQ(smith.steps(1), "s");
    EXPECT_THAT(smith.takeLog(), ElementsAre("abort forge"));
}

TEST(Plan, AStepMayUseUpItsOwnPrecondition) {
    LogicHarness harness(
        planNode(wantsSword, {R"({"name": "forge", "requires": {"ore": true}, "effects": {"sword": true},
        "tree": {"kind": "ai.sequence", "children": [{"kind": "ai.remove", "params": {"key": "ore"}}, {"kind": "ai.wait", "params": {"seconds": 1}}]}})"}));
    harness.board.set("ore", true);
    EXPECT_EQ(harness.steps(4), "rrrs");
}

TEST(Plan, TakesTheFirstGoalThatIsRelevantUnmetAndPossible) {
    LogicHarness harness(planNode(
        R"({"wants": {"flying": true}}, {"requires": {"danger": true}, "wants": {"hidden": true}}, {"wants": {"place": "inn"}})",
        {planAction("hide", R"("effects": {"hidden": true})", 2),
         planAction("walk", R"("effects": {"place": "inn"})", 5)}));
    harness.steps(2);
    harness.board.set("danger", true);
    EXPECT_EQ(harness.steps(8), "rsrrrrsf");
    EXPECT_THAT(harness.takeLog(),
                ElementsAre("start walk", "abort walk", "start hide", "finish hide", "start walk", "finish walk"));
}

TEST(Plan, DoesNotInterruptALowerBranchUnlessItHasAPlan) {
    LogicHarness harness(build::reactiveSelector(
        {planNode(wantsSword, {planAction("buy", R"("requires": {"gold": 3}, "effects": {"sword": true})", 0)}),
         probe("idle")}));
    harness.steps(10);
    harness.board.set("gold", 3.0);
    harness.step();
    harness.runner.abort(harness.tick);
    EXPECT_THAT(harness.takeLog(), ElementsAre("start idle", "abort idle", "start buy", "abort buy"));
}

TEST(Plan, IsSavedAndSurvivesAHotReload) {
    const TreeNode root = planNode(wantsSword, smithActions(4, false));
    LogicHarness first(root);
    first.steps(5);
    LogicHarness second(root);
    ASSERT_TRUE(second.runner.restore(first.runner.save(first.board), second.board));
    first.takeLog();
    EXPECT_EQ(second.steps(3), first.steps(3));
    EXPECT_EQ(second.takeLog(), first.takeLog());

    Texts changed = smithActions(3);
    changed.insert(changed.begin(), planAction("sing", R"("effects": {"happy": true})"));
    second.runner.replace(second.tick, *compile(Tree{planNode(wantsSword, changed)}, LogicHarness::withProbe()));
    EXPECT_EQ(second.steps(5), "rrrrs");
    EXPECT_THAT(startedActions(second), ElementsAre("light", "forge"));
}

TEST(Plan, NamesTreesAndFollowsASubtreesKeys) {
    Registry registry;
    registry.addLogic("work", Tree{probe("work", 1)});
    registry.addLogic(
        "inner",
        Tree{planNode(wantsSword,
                      {R"({"name": "a", "effects": {"ore": true}})",
                       R"({"name": "b", "requires": {"ore": true}, "effects": {"sword": true}, "tree": "work"})"})});
    LogicHarness harness(Tree{kind("ai.subtree", R"({"asset": "inner", "keys": {"sword": "axe"}})")}, registry);
    EXPECT_EQ(harness.steps(1), "s");
    EXPECT_THAT(startedActions(harness), ElementsAre("work"));
    EXPECT_TRUE(harness.board.has("axe") && !harness.board.has("sword"));
}

TEST(Plan, GivesUpAtItsBudget) {
    LogicHarness harness(planNode(wantsSword, smithActions(), R"("budget": 2)"));
    EXPECT_EQ(harness.steps(2), "ff");
}

TEST(Plan, ReportsBadParameters) {
    const auto errorsOf = [](const TreeNode& node) {
        return compile(Tree{node}, LogicHarness::withProbe()).diagnostics().text();
    };
    const std::string action = planAction("a", R"("effects": {"sword": true})");
    EXPECT_THAT(errorsOf(planNode("", {action})), HasSubstr("must not be empty"));
    EXPECT_THAT(errorsOf(planNode(wantsSword, {action, action})), HasSubstr(R"(has two called "a")"));
    EXPECT_THAT(errorsOf(planNode(wantsSword, Texts(65, action))), HasSubstr("limit of 64 actions"));
    EXPECT_THAT(errorsOf(planNode(wantsSword, {R"({"name": "a", "effects": {"x": 1}, "tree": {"kind": "ai.wiat"}})"})),
                HasSubstr(R"(did you mean "ai.wait")"));
    Texts keys;
    for (int index = 0; index < 129; ++index) keys.push_back(fmt::format(R"("k{}": true)", index));
    EXPECT_THAT(errorsOf(planNode(fmt::format(R"({{"wants": {{{}}}}})", fmt::join(keys, ",")), {})),
                HasSubstr("128 different conditions"));
}

/// A random domain over five keys with three values each: false, 1 and 2.
class RandomDomain {
public:
    explicit RandomDomain(std::uint64_t seed) : random_(seed), start(randomFacts(1)), wanted(randomFacts(0.4F)) {
        for (std::uint32_t count = 4 + random_.below(20); count > 0; --count)
            actions.push_back({randomFacts(0.2F), randomFacts(0.3F), static_cast<int>(random_.below(9))});
    }

    static constexpr std::size_t keys = 5;
    /// A value for each key, or -1 for none.
    using Values = std::array<int, keys>;
    struct Action {
        Values needs;
        Values effects;
        int cost;
    };

    static bool holds(const Values& state, const Values& facts) {
        return std::ranges::equal(state, facts, [](int value, int fact) { return fact < 0 || fact == value; });
    }
    static Values after(Values state, const Action& action) {
        for (std::size_t key = 0; key < keys; ++key)
            state[key] = action.effects[key] < 0 ? state[key] : action.effects[key];
        return state;
    }

    /// Tries every action in every reachable state, until no cost improves. Returns -1 if no state meets the goal.
    [[nodiscard]] int exhaustiveCost() const {
        std::map<Values, int> costs{{start, 0}};
        int best = -1;
        for (std::vector<Values> open{start}; !open.empty(); open.erase(open.begin())) {
            const Values state = open.front();
            const int cost = costs[state];
            if (holds(state, wanted) && (best < 0 || cost < best)) best = cost;
            for (const Action& action : actions) {
                if (!holds(state, action.needs)) continue;
                int& known = costs.try_emplace(after(state, action), INT_MAX).first->second;
                if (cost + action.cost < known) open.push_back(after(state, action));
                known = std::min(known, cost + action.cost);
            }
        }
        return best;
    }

    [[nodiscard]] TreeNode node() const {
        Texts list;
        for (const Action& each : actions)
            list.push_back(planAction(std::to_string(list.size()),
                                      fmt::format(R"("requires": {}, "effects": {}, "cost": {})", textOf(each.needs),
                                                  textOf(each.effects), each.cost)));
        return planNode(fmt::format(R"({{"wants": {}}})", textOf(wanted)), list);
    }

private:
    static std::string textOf(const Values& facts) {
        Json object = Json::object();
        for (std::size_t key = 0; key < keys; ++key) {
            if (facts[key] >= 0) object.set(fmt::format("k{}", key), facts[key] > 0 ? Json(facts[key]) : Json(false));
        }
        return object.dump();
    }

    Values randomFacts(float share) {
        Values facts{};
        for (int& value : facts) value = random_.unit() < share ? static_cast<int>(random_.below(3)) : -1;
        facts[random_.below(keys)] = static_cast<int>(random_.below(3));
        return facts;
    }

    Random random_;

public:
    Values start;
    Values wanted;
    std::vector<Action> actions;
};

TEST(Plan, CostsTheSameAsAnExhaustiveSearchOnRandomDomains) {
    int longPlans = 0;
    int impossible = 0;
    for (std::uint64_t seed = 0; seed < 1'000; ++seed) {
        const RandomDomain domain(seed);
        LogicHarness harness(domain.node());
        for (std::size_t key = 0; key < RandomDomain::keys; ++key) {
            if (domain.start[key] > 0) harness.board.set(fmt::format("k{}", key), domain.start[key]);
        }
        const Status status = harness.step();
        const Texts steps = startedActions(harness);
        RandomDomain::Values state = domain.start;
        int cost = 0;
        for (const std::string& step : steps) {
            const RandomDomain::Action& action = domain.actions.at(std::stoul(step));
            ASSERT_TRUE(RandomDomain::holds(state, action.needs)) << "seed " << seed;
            state = RandomDomain::after(state, action);
            cost += action.cost;
        }
        ASSERT_EQ(status == Status::success, RandomDomain::holds(state, domain.wanted)) << "seed " << seed;
        ASSERT_EQ(status == Status::success ? cost : -1, domain.exhaustiveCost()) << "seed " << seed;
        longPlans += steps.size() >= 4 ? 1 : 0;
        impossible += status == Status::failure ? 1 : 0;
    }
    EXPECT_GT(longPlans, 50);
    EXPECT_GT(impossible, 50);
}

TEST(Plan, StaysCheapestInASearchOfThousandsOfStates) {
    Texts actions{planAction("tool", R"("effects": {"tool": true})")};
    Texts wants;
    for (int index = 0; index < 10; ++index) {
        wants.push_back(fmt::format(R"("k{}": true)", index));
        actions.push_back(
            planAction(fmt::format("quick{}", index),
                       fmt::format(R"("requires": {{"tool": true}}, "effects": {{{}, "tool": false}})", wants.back())));
        actions.push_back(
            planAction(fmt::format("slow{}", index), fmt::format(R"("effects": {{{}}}, "cost": 2.5)", wants.back())));
    }
    const std::string goal = fmt::format(R"({{"wants": {{{}}}}})", fmt::join(wants, ","));
    EXPECT_EQ(LogicHarness(planNode(goal, actions, R"("budget": 512)")).steps(1), "f");
    LogicHarness harness(planNode(goal, actions, R"("budget": 20000)"));
    EXPECT_EQ(harness.steps(1), "s");
    EXPECT_THAT(startedActions(harness), testing::AllOf(testing::SizeIs(20), Not(Contains(HasSubstr("slow")))));
}

} // namespace
} // namespace wits
