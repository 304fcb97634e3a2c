#include "support/logic_harness.hpp"

namespace wits {
namespace {

TreeNode emit(const std::string& event) {
    return build::node("ai.emit", Json::object({{"event", event}}));
}

TEST(Machine, ATransitionAbortsTheTreeThenExitsEntersAndEndsTheUpdate) {
    LogicHarness machine(
        Machine{.initial = "a",
                .states = {{.name = "a", .enter = {emit("in-a")}, .tree = probe("a"), .exit = {emit("out-a")}},
                           {.name = "b", .label = "Busy", .enter = {emit("in-b")}, .tree = probe("b")}},
                .transitions = {{.to = "b", .after = Duration::seconds(0.5), .condition = has("go")}}});
    machine.board.set("go", true);
    machine.step();
    EXPECT_THAT(machine.takeLog(), ElementsAre("in-a", "start a"));
    machine.step();
    EXPECT_THAT(machine.takeLog(), ElementsAre("abort a", "out-a", "in-b", "a>b"));
    machine.steps(4);
    EXPECT_THAT(machine.log, ElementsAre("start b")) << "a transition from any state leaves out its own goal";
    EXPECT_EQ(machine.runner.label(), "Busy");
    EXPECT_EQ(machine.runner.timeInState(machine.tick.now()), Duration::seconds(1));
}

TEST(Machine, TwoStatesThatPointAtEachOtherChangeOnceAnUpdate) {
    LogicHarness machine(Machine{
        .initial = "a",
        .states = {{.name = "a"}, {.name = "b"}},
        .transitions = {{.from = "a", .to = "b", .after = Duration{}}, {.from = "b", .to = "a", .after = Duration{}}}});
    machine.steps(3);
    EXPECT_THAT(machine.log, ElementsAre("a>b", "b>a", "a>b"));
}

TEST(Machine, OnTreeSeesAnOutcomeOneUpdateLaterAndATreeMayRunOnce) {
    LogicHarness machine(Machine{
        .initial = "a",
        .states = {{.name = "a", .tree = probe("a", 1, false)}, {.name = "b", .tree = emit("once"), .loopTree = false}},
        .transitions = {{.from = "a", .to = "a", .onTree = Machine::Outcome::success},
                        {.from = "a", .to = "b", .onTree = Machine::Outcome::failure}}});
    machine.step();
    EXPECT_EQ(machine.runner.state(), "a");
    machine.steps(5);
    EXPECT_THAT(machine.log, ElementsAre("start a", "finish a", "a>b", "once"));
}

TEST(Machine, StatesInCodeMayNameTheNextAndCanBeForced) {
    const auto say = [](const char* word) {
        return [word](Tick& tick) { static_cast<Texts*>(tick.user)->emplace_back(word); };
    };
    const auto update = [](Tick& tick) { return tick.blackboard.has("go") ? Symbol("b") : Symbol(); };
    LogicHarness machine(
        Machine{.initial = "a", .states = {build::state("a", {say("enter"), update, say("exit")}), {.name = "b"}}});
    machine.steps(2);
    machine.board.set("go", true);
    machine.step();
    EXPECT_FALSE(machine.runner.force(machine.tick, "nowhere"));
    EXPECT_TRUE(machine.runner.force(machine.tick, "a", "because"));
    EXPECT_THAT(machine.log, ElementsAre("enter", "exit", "a>b", "enter", "b>a"));
}

struct Countdown {
    struct State {
        int left = 0;
    };
    int from = 0;

    void enter(Tick& /*tick*/, State& state) const { state.left = from; }
    static Symbol update(Tick& /*tick*/, State& state) { return --state.left == 0 ? "done" : ""; }
};

void describe(Fields& f, Countdown& countdown) {
    f.need("from", countdown.from, "Where it starts", atLeast(1));
}

TEST(Machine, AGamesStateKindHasParametersAndSavedState) {
    Registry registry;
    registry.addKind<Countdown>("countdown");
    const auto behavior = compile(
        R"({"initial": "a", "states": [{"name": "a", "kind": "countdown", "params": {"from": 3}}, {"name": "done"}]})",
        registry);
    LogicHarness first(behavior);
    LogicHarness second(behavior);
    first.steps(2);
    ASSERT_TRUE(second.runner.restore(first.runner.save(first.board), second.board));
    second.step();
    EXPECT_EQ(second.runner.state(), "done");
}

TEST(Machine, NestsInATreeAndLeavesItsStateWhenAborted) {
    Registry registry;
    registry.addLogic("inner",
                      Machine{.initial = "a",
                              .states = {{.name = "a"}, {.name = "b", .tree = probe("b"), .exit = {emit("out")}}},
                              .transitions = {{.to = "b", .after = Duration::seconds(0.5)}}});
    LogicHarness tree(
        Tree{build::reactiveSequence({build::inverter(has("stop")), kind("ai.machine", R"({"asset": "inner"})")})},
        registry);
    tree.steps(3);
    tree.board.set("stop", true, Duration::seconds(0.5));
    tree.steps(2);
    EXPECT_THAT(tree.log, ElementsAre("a>b", "start b", "abort b", "out"));
    EXPECT_EQ(tree.runner.state(), "a");
}

TEST(Compile, ListsEveryProblemWithItsPlaceAndASuggestion) {
    const std::string problems = compile(R"({"initial": "idel", "states": [
{"name": "idle", "tree": {"kind": "ai.sequnce", "children": [
  {"kind": "ai.wait", "params": {"secnds": 1}},
  {"kind": "ai.inverter"},
  {"kind": "ai.has", "params": {"key": "k"}, "children": [{"kind": "ai.repeat", "params": {"count": "3"}}]}]}},
{"name": "busy", "lable": "Busy"}],
"transitions": [{"from": "idle", "to": "bussy", "after": -1}, {"to": "idle"}]})",
                                         {}, "m.json")
                                     .diagnostics()
                                     .text();
    for (const char* expected :
         {R"(m.json:1:13: error: unknown state "idel"; did you mean "idle"?)",
          R"(m.json:2:35: error: unknown kind "ai.sequnce"; did you mean "ai.sequence"? (in node idle/tree/0))",
          R"(m.json:3:34: error: unknown key "secnds"; did you mean "seconds"? (in node idle/tree/0.0))",
          R"(m.json:4:12: error: "ai.inverter" needs exactly one child, but has 0)",
          R"(m.json:5:12: error: "ai.has" takes no children)", R"("count" must be a number, not the text "3")",
          R"(m.json:6:18: error: unknown key "lable"; did you mean "label"?)",
          R"(m.json:7:40: error: unknown state "bussy"; did you mean "busy"?)",
          R"("after" must be at least 0 s, not -1)", "needs a trigger"}) {
        EXPECT_THAT(problems, HasSubstr(expected));
    }
}

TEST(Compile, RefusesCyclesAndTreesPastTheLimit) {
    Registry registry;
    registry.addLogic("a", Tree{kind("ai.subtree", R"({"asset": "b"})")});
    registry.addLogic("b", Tree{kind("ai.subtree", R"({"asset": "a"})")});
    EXPECT_THAT(compile(registry.logic.at("a"), registry).diagnostics().text(),
                HasSubstr("a cycle of subtrees: b -> a -> b"));

    EXPECT_TRUE(compile(Tree{build::sequence(std::vector(9'999, has("k")))}));
    EXPECT_THAT(compile(Tree{build::sequence(std::vector(10'000, has("k")))}).diagnostics().text(),
                HasSubstr("limit of 10000 nodes"));

    // Forty doublings would be a million million nodes.
    registry.addLogic("0", Tree{has("k")});
    for (int level = 1; level <= 40; ++level) {
        const TreeNode half = build::node("ai.subtree", Json::object({{"asset", std::to_string(level - 1)}}));
        registry.addLogic(std::to_string(level), Tree{build::sequence({half, half})});
    }
    EXPECT_THAT(compile(registry.logic.at("40"), registry).diagnostics().text(), HasSubstr("limit of 10000 nodes"));
}

} // namespace
} // namespace wits
