#include "support/logic_harness.hpp"

namespace wits {
namespace {

using namespace build;

TreeNode always(const std::string& status) {
    return node("ai.status", Json::object({{"status", status}}));
}

TreeNode countInto(const std::string& key) {
    return node("ai.add", Json::object({{"key", key}, {"amount", 1}}));
}

TEST(Tree, ASequenceResumesItsRunningChildAndAFinishedRootStartsAgain) {
    LogicHarness tree(sequence({countInto("n"), wait(0.5), probe("a", 2)}));
    EXPECT_EQ(tree.steps(6), "rrsrrs");
    EXPECT_EQ(tree.board.get("n"), Value(2));
}

TEST(Tree, ASelectorTakesTheFirstThatDoesNotFail) {
    LogicHarness tree(selector({has("k"), probe("a", 2, false), probe("b", 1)}));
    EXPECT_EQ(tree.steps(1), "r");
    tree.board.set("k", 1);
    EXPECT_EQ(tree.steps(2), "ss");
    EXPECT_THAT(tree.log, ElementsAre("start a", "finish a", "start b", "finish b"));
}

TEST(Tree, ParallelUsesThisTicksResultsUnlessItHasMemory) {
    EXPECT_EQ(LogicHarness(parallel({probe("a", 2), probe("b", 3)})).steps(6), "rrrrrs");
    EXPECT_EQ(LogicHarness(kind("ai.parallel", R"({"remember": true})", {probe("a", 2), probe("b", 3)})).steps(6),
              "rrsrrs");
    EXPECT_EQ(
        LogicHarness(kind("ai.parallel", R"({"policy": "one"})", {always("failure"), probe("b", 2, false)})).steps(2),
        "rf");

    LogicHarness all(parallel({probe("a", 2, false), probe("b")}));
    EXPECT_EQ(all.steps(2), "rf");
    EXPECT_THAT(all.log, ElementsAre("start a", "start b", "finish a", "abort b"));
    LogicHarness one(kind("ai.parallel", R"({"policy": "ONE"})", {probe("a"), probe("b", 1)}));
    EXPECT_EQ(one.steps(1), "s");
    EXPECT_EQ(one.log.back(), "abort a");
}

TEST(Tree, RandomFollowsItsWeightsAndKeepsItsPick) {
    LogicHarness tree(
        kind("ai.random", R"({"weights": [3, 0, 1]})",
             {sequence({countInto("a"), wait(0.5)}), countInto("b"), sequence({countInto("c"), wait(0.5)})}));
    tree.steps(4'000);
    EXPECT_NEAR(tree.board.get("a").number(), 1'500, 80);
    EXPECT_FALSE(tree.board.has("b"));
    EXPECT_EQ(tree.board.get("a").integer() + tree.board.get("c").integer(), 2'000);
}

TEST(Tree, UtilityChangesOnlyWhenBeatenByTheMargin) {
    LogicHarness tree(kind("ai.utility", R"({"scores": ["a", "b"], "margin": 0.2})", {probe("a"), probe("b")}));
    tree.board.set("a", 0.5);
    for (const double score : {0.1, 0.65}) {
        tree.board.set("b", score);
        tree.step();
    }
    EXPECT_THAT(tree.takeLog(), ElementsAre("start a"));
    tree.board.set("b", 0.75);
    tree.step();
    EXPECT_THAT(tree.log, ElementsAre("abort a", "start b"));
}

TEST(Tree, RemappingDecoratorsPassRunningThrough) {
    EXPECT_EQ(LogicHarness(inverter(probe("a", 2))).steps(2), "rf");
    EXPECT_EQ(LogicHarness(inverter(probe("a", 2, false))).steps(2), "rs");
    EXPECT_EQ(LogicHarness(kind("ai.succeeder", "{}", {probe("a", 2, false)})).steps(2), "rs");
    EXPECT_EQ(LogicHarness(kind("ai.failer", "{}", {probe("a", 2)})).steps(2), "rf");
}

TEST(Tree, LoopsCountAsDocumented) {
    LogicHarness three(repeat(3, countInto("n")));
    EXPECT_EQ(three.steps(1), "s");
    EXPECT_EQ(three.board.get("n"), Value(3));
    EXPECT_EQ(LogicHarness(repeat(2, probe("a", 2))).steps(3), "rrs");
    EXPECT_EQ(LogicHarness(repeat(2, always("failure"))).steps(1), "f");
    EXPECT_EQ(
        LogicHarness(kind("ai.until-fail", "{}",
                          {sequence({countInto("n"), kind("ai.compare", R"({"key": "n", "op": "<", "value": 3})")})}))
            .steps(3),
        "rrs");
    EXPECT_EQ(LogicHarness(kind("ai.limit", R"({"count": 2})", {probe("a", 2)})).steps(6), "rsrsff");

    LogicHarness retry(kind("ai.retry", R"({"count": 3})",
                            {sequence({countInto("n"), kind("ai.compare", R"({"key": "n", "value": 5})")})}));
    EXPECT_EQ(retry.steps(2), "fs");
}

TEST(Tree, TimeoutAbortsAtTheDeadlineButAChildThatFinishesThenWins) {
    LogicHarness late(timeout(0.5, probe("a", 3)));
    EXPECT_EQ(late.steps(2), "rf");
    EXPECT_THAT(late.log, ElementsAre("start a", "abort a"));
    EXPECT_EQ(LogicHarness(timeout(0.5, probe("a", 2))).steps(2), "rs");
}

TEST(Tree, OnlyASuccessStartsACooldownAndAnAbortDoesNotResetIt) {
    LogicHarness tree(cooldown(1, has("k")));
    EXPECT_EQ(tree.steps(2), "ff");
    tree.board.set("k", 1);
    EXPECT_EQ(tree.steps(2), "sf");
    tree.runner.abort(tree.tick);
    EXPECT_EQ(tree.steps(3), "ffs");
}

TEST(Tree, ACooldownIsReadyAfterTimeSpentInAnotherBranch) {
    for (const int hz : {5, 15, 60}) {
        LogicHarness tree(
            reactiveSelector({reactiveSequence({has("busy"), always("running")}), cooldown(2, countInto("n"))}));
        tree.hz = hz;
        EXPECT_EQ(tree.steps(2), "sf") << hz;
        tree.board.set("busy", true, Duration::seconds(3));
        tree.steps(3 * hz - 1);
        EXPECT_EQ(tree.board.get("n"), Value(1)) << hz;
        EXPECT_EQ(tree.steps(1), "s") << hz;
    }
}

TEST(Tree, ChanceIsSeededAndDrawsAfreshOnEachTick) {
    const std::string draws = LogicHarness(kind("ai.chance", R"({"probability": 0.3})")).steps(2'000);
    EXPECT_NEAR(static_cast<double>(std::ranges::count(draws, 's')), 600, 60);
    EXPECT_EQ(LogicHarness(kind("ai.chance", R"({"probability": 0.3})")).steps(2'000), draws);
    EXPECT_NE(LogicHarness(kind("ai.chance", R"({"probability": 0.3, "seed": 1})")).steps(2'000), draws);
}

TEST(Tree, EveryTickEnds) {
    LogicHarness forEver(repeat(-1, countInto("n")));
    EXPECT_EQ(forEver.steps(3), "rrr");
    EXPECT_EQ(forEver.board.get("n"), Value(3));

    LogicHarness huge(repeat(2'000'000'000, repeat(2'000'000'000, repeat(1'000, countInto("n")))));
    EXPECT_EQ(huge.steps(2), "rr");
    EXPECT_LT(huge.board.get("n").integer(), 50'000);

    LogicHarness many(repeat(30'000, countInto("n")));
    EXPECT_EQ(many.steps(3), "rrs");
    EXPECT_EQ(many.board.get("n"), Value(30'000));
}

TEST(Tree, ASubtreeUsedTwiceKeepsItsKeysApart) {
    Registry registry;
    registry.addLogic("inner", Tree{sequence({countInto("n"), countInto("shared")}), {{"n", 10}}});
    registry.addLogic("middle", Tree{kind("ai.subtree", R"({"asset": "inner", "keys": {"n": "m"}})")});
    LogicHarness tree(Tree{sequence({kind("ai.subtree", R"({"asset": "inner", "keys": {"n": "left"}})"),
                                     repeat(2, kind("ai.subtree", R"({"asset": "middle", "keys": {"m": "right"}})"))}),
                           {{"left", 0}}},
                      registry);
    tree.step();
    EXPECT_EQ(tree.board.get("left"), Value(1));
    EXPECT_EQ(tree.board.get("right"), Value(12));
    EXPECT_EQ(tree.board.get("shared"), Value(3));
    EXPECT_FALSE(tree.board.has("n"));
}

TEST(Tree, ReportsEachNodesLastStatusAndItsActiveLeaf) {
    LogicHarness tree(
        compile(R"({"blackboard": {"hp": 5}, "root": {"kind": "ai.selector", "params": {"reactive": true}, "children": [
        {"kind": "ai.sequence", "children": [{"kind": "ai.compare", "params": {"key": "hp", "op": ">", "value": 1}},
            {"kind": "ai.compare", "params": {"key": "hp", "op": "<", "value": 3}}, {"kind": "ai.wait", "id": "heal", "params": {"seconds": 9}}]},
        {"kind": "ai.wait", "id": "rest", "params": {"seconds": 9}}]}})"));
    const auto statuses = [&] {
        Texts all;
        for (const NodeReport& each : tree.runner.report())
            all.push_back(std::string(each.path) + "sfra-"[static_cast<int>(each.answer)]);
        return all;
    };
    tree.step();
    EXPECT_THAT(statuses(), ElementsAre("0r", "0.0f", "0.0.0s", "0.0.1f", "0.0.2-", "0.1r"));
    EXPECT_EQ(tree.runner.label(), "rest");
    tree.board.set("hp", 2);
    tree.step();
    EXPECT_THAT(statuses(), ElementsAre("0r", "0.0r", "0.0.0s", "0.0.1s", "0.0.2r", "0.1a"));
    EXPECT_EQ(tree.runner.activeLeaf().value().path, "0.0.2");
}

TEST(Tree, TheBuilderAndJsonGiveTheSameDefinition) {
    LogicHarness built(reactiveSequence({inverter(has("k")), wait(1)}));
    LogicHarness read(compile(R"({"root": {"kind": "ai.sequence", "params": {"reactive": true}, "children": [
        {"kind": "ai.inverter", "children": [{"kind": "ai.has", "params": {"key": "k"}}]}, {"kind": "ai.wait", "params": {"seconds": 1}}]}})"));
    EXPECT_EQ(built.steps(2), "rr");
    ASSERT_TRUE(read.runner.restore(built.runner.save(built.board), read.board));
    EXPECT_EQ(read.steps(2), "rs");

    LogicHarness other(wait(1));
    EXPECT_THAT(other.runner.restore(built.runner.save(built.board), other.board).diagnostics().text(),
                HasSubstr("different tree"));
}

} // namespace
} // namespace wits
