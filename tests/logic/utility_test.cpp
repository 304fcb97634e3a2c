#include "support/logic_harness.hpp"

namespace wits {
namespace {

TEST(Considerations, SumWeightedResponsesAndResistSmallChanges) {
    LogicHarness harness(kind("ai.utility", R"({"considerations": [[{"weight": 0.5}],
        [{"key": "hunger", "curve": [[0, 0], [100, 1]]}, {"key": "ill", "weight": -1}]]})",
                              {probe("work"), probe("eat")}));
    for (const int hunger : {0, 55, 45, 59}) {
        harness.board.set("hunger", hunger);
        harness.step();
    }
    EXPECT_THAT(harness.takeLog(), ElementsAre("start work"));
    for (const int hunger : {62, 45, 55, 41}) {
        harness.board.set("hunger", hunger);
        harness.step();
    }
    EXPECT_THAT(harness.takeLog(), ElementsAre("abort work", "start eat"));
    harness.board.set("hunger", 500);
    harness.board.set("ill", true);
    harness.step();
    EXPECT_THAT(harness.takeLog(), ElementsAre("abort eat", "start work"));
}

TEST(Considerations, AChildThatFailsGivesWayToTheNextBestWithoutInterruptingIt) {
    LogicHarness harness(kind("ai.utility",
                              R"({"considerations": [[{"weight": 1}], [{"weight": 3}], [{"weight": 2}]]})",
                              {probe("idle"), build::sequence({has("food"), probe("eat")}), probe("work")}));
    EXPECT_EQ(harness.steps(3), "rrr");
    harness.board.set("food", true);
    harness.step();
    EXPECT_THAT(harness.takeLog(), ElementsAre("start work", "abort work", "start eat"));
    EXPECT_EQ(LogicHarness(kind("ai.utility", R"({"considerations": [[], []]})", {has("a"), has("b")})).steps(1), "f");
}

TEST(Considerations, MeasureTheTimeSinceAChildRanAndSinceAKeyWasWritten) {
    LogicHarness harness(kind("ai.utility",
                              R"({"margin": 0, "considerations": [[{"weight": 2}], [{"input": "sinceRun"}],
        [{"input": "sinceKey", "key": "alarm", "curve": [[0, 9], [1, 0]]}]]})",
                              {probe("work"), probe("stretch", 1), probe("look")}));
    harness.steps(20);
    EXPECT_EQ(std::ranges::count(harness.takeLog(), "start stretch"), 2);
    harness.board.set("alarm", true);
    harness.step();
    EXPECT_THAT(harness.takeLog(), ElementsAre("abort work", "start look"));
    harness.steps(4);
    EXPECT_THAT(harness.takeLog(), Contains("abort look"));
}

TEST(Considerations, ReportBadParameters) {
    const auto errorsOf = [](std::string_view params) {
        return compile(Tree{kind("ai.utility", params, {has("a")})}).diagnostics().text();
    };
    EXPECT_THAT(errorsOf("{}"), HasSubstr(R"(exactly one of "scores" and "considerations")"));
    EXPECT_THAT(errorsOf(R"({"considerations": [[], []]})"), HasSubstr("one for each of the 1 children"));
    EXPECT_THAT(errorsOf(R"({"considerations": [[{"input": "need"}]]})"),
                HasSubstr(R"(must be given for the input "need")"));
    EXPECT_THAT(errorsOf(R"({"considerations": [[{"input": "health"}]]})"), HasSubstr("without a world"));
}

} // namespace
} // namespace wits
