#include "escapes.hpp"
#include "play.hpp"

namespace wits {
namespace {

class Escaping : public testing::TestWithParam<Escape> {};

TEST_P(Escaping, IsStoppedAndPlacedWhileOthersThink) {
    Play play;
    play.cast("before", {2, 0, 0}, "function brain.think() print('before') end");
    play.cast("rogue", {4, 0, 0}, std::string(earlyCoroutine) + "function brain.think() " + GetParam().code + " end");
    play.cast("after", {6, 0, 0}, "function brain.think() print('after') end");
    play.step();
    EXPECT_THAT(play.failures(),
                ElementsAre(AllOf(HasSubstr("scripts/brains/rogue.lua:2: "), HasSubstr(GetParam().why))));
    EXPECT_EQ(play.count(EventType::scriptFailed, "rogue"), 1);
    EXPECT_THAT(play.heard(), ElementsAre("before", "after"));
}

INSTANTIATE_TEST_SUITE_P(Budget, Escaping, testing::ValuesIn(escapes),
                         [](const auto& each) { return each.param.name; });

TEST(Budget, IsTheSettingForEachHook) {
    Play play;
    const std::string work = "local n = 0 for i = 1, 40000 do n = n + i end print(n)";
    EXPECT_THAT(play.tryOut(work), HasSubstr("budget of 50000 instructions"));
    play.configure(R"("instructionBudget": 90000)");
    EXPECT_EQ(play.tryOut(work), "800020000");
    EXPECT_EQ(play.tryOut(work), "800020000");
}

TEST(Budget, HoldsWhileAFileLoads) {
    Play play;
    play.define("slow", "\nwhile true do end");
    ASSERT_THAT(play.rejections(), ElementsAre(HasSubstr("over its budget")));
    EXPECT_EQ(play.all(EventType::rejected)[0].event.line(), 3);
}

TEST(Budget, ACrowdNearbyDoesNotCountAgainstIt) {
    Play play;
    play.configure(R"("instructionBudget": 500)");
    for (int index = 0; index < 60; ++index)
        play.add("Body" + std::to_string(index), {3, 0, 2}, R"({"component": "body"})");
    EXPECT_EQ(play.tryOut("print(#ctx.nearby)"), "61");
}

TEST(Budget, TheHoarderPaysForTheMemoryAndNotWhoeverAsksLast) {
    Play play;
    play.configure(R"("memoryBudgetMiB": 2)");
    play.cast("hoarder", {2, 0, 0}, R"(function brain.think(_, state)
        if #state == 0 then print("empty") end
        for _ = 1, 2000 do state[#state + 1] = {} end
    end)");
    play.cast("modest", {4, 0, 0}, R"(function brain.think(_, state)
        state.thinks, state.scrap = (state.thinks or 0) + 1, ("x"):rep(50000)
        mind.set("thinks", state.thinks)
    end)");
    play.run(4);
    EXPECT_THAT(play.failures(), AllOf(Not(IsEmpty()), Each(AllOf(HasSubstr("hoarder.lua:2:"), HasSubstr("2 MiB")))));
    EXPECT_GE(play.heard().size(), 2);
    EXPECT_EQ(play.key("modest", "thinks"), 40);
}

TEST(Budget, AHoardInAFileLevelLocalIsLetGo) {
    Play play;
    play.configure(R"("memoryBudgetMiB": 1)");
    play.cast("hoarder", {2, 0, 0}, R"(local hoard = {}
    function brain.think()
        hoard[#hoard + 1] = ("x"):rep(60000) .. #hoard
        mind.set("most", math.max(#hoard, mind.get("most") or 0))
    end)");
    play.run(10);
    EXPECT_THAT(play.failures(), Contains(AllOf(HasSubstr("hoarder.lua:3:"), HasSubstr("outside any state"))));
    EXPECT_LT(play.key("hoarder", "most").integer(), 22);
}

TEST(Failing, BacksOffAndClearsStateOnTheFourthInARow) {
    Play play;
    play.hz = 10;
    play.cast("frail", {2, 0, 0},
              "function brain.think(_, state) state.n = (state.n or 0) + 1 error('try ' .. state.n) end",
              R"("sleeps": false)");
    play.run(157);
    std::vector<long> seconds;
    Texts messages;
    for (const auto& [time, event] : play.all(EventType::scriptFailed)) {
        seconds.push_back(std::lround(time));
        messages.emplace_back(event.message());
    }
    EXPECT_THAT(seconds, ElementsAre(0, 1, 6, 36, 96, 156));
    EXPECT_THAT(messages, ElementsAre("try 1", "try 2", "try 3", "try 4", "try 1", "try 1"));
}

TEST(Failing, AGoodWakeEndsTheRow) {
    Play play;
    play.cast("fickle", {2, 0, 0},
              "function brain.think(_, state) state.n = (state.n or 0) + 1 assert(state.n % 2 == 0) end");
    play.run(6);
    EXPECT_THAT(play.failures(), SizeIs(6));
}

TEST(Failing, OddErrorsAreStillTextWithAPlace) {
    Play play;
    EXPECT_EQ(play.tryOut("error({})"), "scripts/brains/trial.lua:2: the error is a table value");
    EXPECT_EQ(play.tryOut("error('a\\xffb', 0)"), "scripts/brains/trial.lua:2: a\uFFFDb");
    EXPECT_EQ(play.tryOut("coroutine.yield()"), "scripts/brains/trial.lua:2: a hook may not yield");
}

} // namespace
} // namespace wits
