#include "escapes.hpp"
#include "script_sim.hpp"

namespace wits {
namespace {

class BudgetEscape : public testing::TestWithParam<Escape> {};

TEST_P(BudgetEscape, IsStoppedAndLocatedWhileOtherScriptsRun) {
    ScriptSim sim;
    sim.addScripted("before", {2, 0, 0}, "function brain.think() print('before') end");
    sim.addScripted("rogue", {4, 0, 0},
                    std::string(earlyCoroutine) + "function brain.think() " + GetParam().code + " end");
    sim.addScripted("after", {6, 0, 0}, "function brain.think() print('after') end");
    sim.step();
    EXPECT_THAT(sim.failures(),
                ElementsAre(AllOf(HasSubstr("scripts/brains/rogue.lua:2: "), HasSubstr(GetParam().why))));
    EXPECT_EQ(sim.count(EventType::scriptFailed, "rogue"), 1);
    EXPECT_THAT(sim.takeLog(), ElementsAre("before", "after"));
}

INSTANTIATE_TEST_SUITE_P(Budget, BudgetEscape, testing::ValuesIn(escapes),
                         [](const auto& each) { return each.param.name; });

TEST(Budget, IsTheSettingForEachHook) {
    ScriptSim sim;
    const std::string work = "local n = 0 for i = 1, 40000 do n = n + i end print(n)";
    EXPECT_THAT(sim.runOnce(work), HasSubstr("budget of 50000 instructions"));
    sim.configure(R"("instructionBudget": 90000)");
    EXPECT_EQ(sim.runOnce(work), "800020000");
    EXPECT_EQ(sim.runOnce(work), "800020000");
}

TEST(Budget, HoldsWhileAFileLoads) {
    ScriptSim sim;
    sim.define("slow", "\nwhile true do end");
    ASSERT_THAT(sim.rejections(), ElementsAre(HasSubstr("over its budget")));
    EXPECT_EQ(sim.all(EventType::rejected)[0].event.line(), 3);
}

TEST(Budget, ACrowdNearbyDoesNotCountAgainstIt) {
    ScriptSim sim;
    sim.configure(R"("instructionBudget": 500)");
    for (int index = 0; index < 60; ++index)
        sim.add("Body" + std::to_string(index), {3, 0, 2}, R"({"component": "body"})");
    EXPECT_EQ(sim.runOnce("print(#ctx.nearby)"), "61");
}

TEST(Budget, TheLargestStateIsClearedAndNotTheLastToAllocate) {
    ScriptSim sim;
    sim.configure(R"("memoryBudgetMiB": 2)");
    sim.addScripted("hoarder", {2, 0, 0}, R"(function brain.think(_, state)
        if #state == 0 then print("empty") end
        for _ = 1, 2000 do state[#state + 1] = {} end
    end)");
    sim.addScripted("modest", {4, 0, 0}, R"(function brain.think(_, state)
        state.thinks, state.scrap = (state.thinks or 0) + 1, ("x"):rep(50000)
        mind.set("thinks", state.thinks)
    end)");
    sim.run(4);
    EXPECT_THAT(sim.failures(), AllOf(Not(IsEmpty()), Each(AllOf(HasSubstr("hoarder.lua:2:"), HasSubstr("2 MiB")))));
    EXPECT_GE(sim.takeLog().size(), 2);
    EXPECT_EQ(sim.key("modest", "thinks"), 40);
}

TEST(Budget, MemoryInAFileLevelLocalIsFreed) {
    ScriptSim sim;
    sim.configure(R"("memoryBudgetMiB": 1)");
    sim.addScripted("hoarder", {2, 0, 0}, R"(local hoard = {}
    function brain.think()
        hoard[#hoard + 1] = ("x"):rep(60000) .. #hoard
        mind.set("most", math.max(#hoard, mind.get("most") or 0))
    end)");
    sim.run(10);
    EXPECT_THAT(sim.failures(), Contains(AllOf(HasSubstr("hoarder.lua:3:"), HasSubstr("outside any state"))));
    EXPECT_LT(sim.key("hoarder", "most").integer(), 22);
}

TEST(ScriptFailure, BacksOffAndClearsStateOnTheFourthInARow) {
    ScriptSim sim;
    sim.hz = 10;
    sim.addScripted("frail", {2, 0, 0},
                    "function brain.think(_, state) state.n = (state.n or 0) + 1 error('try ' .. state.n) end",
                    R"("sleeps": false)");
    sim.run(157);
    std::vector<long> seconds;
    Texts messages;
    for (const auto& [time, event] : sim.all(EventType::scriptFailed)) {
        seconds.push_back(std::lround(time));
        messages.emplace_back(event.message());
    }
    EXPECT_THAT(seconds, ElementsAre(0, 1, 6, 36, 96, 156));
    EXPECT_THAT(messages, ElementsAre("try 1", "try 2", "try 3", "try 4", "try 1", "try 1"));
}

TEST(ScriptFailure, ASuccessResetsTheFailureCount) {
    ScriptSim sim;
    sim.addScripted("fickle", {2, 0, 0},
                    "function brain.think(_, state) state.n = (state.n or 0) + 1 assert(state.n % 2 == 0) end");
    sim.run(6);
    EXPECT_THAT(sim.failures(), SizeIs(6));
}

TEST(ScriptFailure, UnusualErrorsStillHaveAMessageAndALine) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce("error({})"), "scripts/brains/trial.lua:2: the error is a table value");
    EXPECT_EQ(sim.runOnce("error('a\\xffb', 0)"), "scripts/brains/trial.lua:2: a\uFFFDb");
    EXPECT_EQ(sim.runOnce("coroutine.yield()"), "scripts/brains/trial.lua:2: a hook may not yield");
}

} // namespace
} // namespace wits
