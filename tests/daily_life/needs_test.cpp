#include "daily_life/village.hpp"

namespace wits {
namespace {

std::string satisfying(const std::string& needs) {
    return objectWith("any", fmt::format(R"("satisfies": {{{}}})", needs));
}

TEST(Needs, RiseWithTheClockAndSendTheNpcToTheNearestObjectThatHelps) {
    Sim sim = Sim::of(villageNodes("08:00"));
    sim.add("Bench", {}, objectWith("workbench"));
    sim.add("Well", {0, 0, 2}, satisfying(R"("thirst": 1)"));
    sim.add("Near", {0, 0, 6}, satisfying(R"("hunger": 0.5)"));
    sim.add("Far", {0, 0, -12}, satisfying(R"("hunger": 0.5)"));
    sim.add("V", {0, 0, 1}, villagerWith(std::string(workAndBed) + R"(, "needs": {"hunger": {"perHour": 0.1}})"));
    sim.run(50);
    EXPECT_THAT(shownOf(sim, "V"), Contains("hunger: 50%"));
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bench"));
    sim.run(30);
    EXPECT_THAT(shownOf(sim, "V"), Contains("hunger: 30%"));
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bench", "Near", "Bench"));
}

TEST(Needs, UrgencyIsWeighedAgainstDistance) {
    const auto firstChoice = [](float distance) {
        Sim sim = Sim::of(villageNodes("08:00"));
        sim.add("Well", {0, 0, -3}, satisfying(R"("thirst": 1)"));
        sim.add("Stall", {0, 0, distance}, satisfying(R"("hunger": 1)"));
        sim.add("V", {}, villagerWith(R"("needs": {"hunger": {"start": 0.95}, "thirst": {"start": 0.7}})"));
        sim.runUntil(40, [&] { return sim.count(EventType::useStarted) > 0; });
        return objectsUsedBy(sim, "V");
    };
    EXPECT_THAT(firstChoice(12), ElementsAre("Stall"));
    EXPECT_THAT(firstChoice(40), ElementsAre("Well"));
}

TEST(Needs, WaitWhileTheNpcIsInBedWhichSatisfiesAsItGetsUp) {
    Sim sim = Sim::of(villageNodes("04:00"));
    sim.add("Bed", {}, objectWith("bed", R"("satisfies": {"sleep": 1})"));
    sim.add("Stall", {0, 0, 5}, satisfying(R"("hunger": 1)"));
    sim.add("V", {0, 0, 1},
            villagerWith(std::string(workAndBed) +
                         R"(, "needs": {"hunger": {"start": 1}, "sleep": {"start": 1, "perHour": 0}})"));
    sim.run(39);
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bed"));
    sim.run(15);
    EXPECT_THAT(objectsUsedBy(sim, "V"), ElementsAre("Bed", "Stall"));
    EXPECT_THAT(shownOf(sim, "V"), Contains("sleep: 0%"));
}

TEST(Needs, ASkipCountsTheMealsThatItPasses) {
    Sim sim = Sim::of(villageNodes("08:00"));
    sim.add("Table", {0, 0, 5}, objectWith("table", R"("satisfies": {"hunger": 1})"));
    sim.add(
        "V", {},
        villagerWith(R"("schedule": [{"at": 12, "use": "table"}, {"at": 13}], "needs": {"hunger": {}, "thirst": {}})"));
    sim.run(1);
    sim.apply(SetClock{16});
    EXPECT_THAT(shownOf(sim, "V"), testing::IsSupersetOf({"hunger: 30%", "thirst: 80%, urgent"}));
}

TEST(Utility, MeasuresWhatTheNpcKnowsAndShowsEachScore) {
    Sim sim = Sim::of(villageNodes("06:00"));
    Json children = Json::array();
    for (const char* id : {"need", "distance", "health", "allies", "enemies", "hurt", "noise", "time"})
        children.push(Json::object({{"kind", "ai.wait"}, {"id", id}, {"params", json(R"({"seconds": 99})")}}));
    sim.apply(Define{
        "choose", json(fmt::format(R"({{"root": {{"kind": "ai.utility", "children": {}, "params": {{"considerations": [
        [{{"need": "hunger"}}], [{{"target": {{"known": "threat"}}}}], [{{"input": "health"}}], [{{"input": "allies", "radius": 5}}],
        [{{"input": "enemies"}}], [{{"input": "sinceDamage", "curve": [[0, 1], [1, 0.5]]}}], [{{"input": "sinceNoise", "curve": [[0, 1], [9, 0]]}}],
        [{{"input": "time", "curve": [[6.5, 0.25], [7, 1]]}}]]}}}}}})",
                                   children.dump()))});
    sim.add("V", {}, villagerWith(R"("brain": "choose", "needs": {"hunger": {"start": 0.4, "perHour": 0}})"));
    sim.add("Friend", {3, 0, 0}, R"({"component": "brain", "preset": "dummy", "team": "neutral"})");
    for (const float z : {6.F, 13.F})
        sim.add(fmt::format("Enemy{}", z), {0, 0, z},
                R"({"component": "brain", "preset": "dummy", "team": "enemies"})");
    sim.add("Hidden", {0, 0, -8}, R"({"component": "brain", "preset": "dummy", "team": "enemies"})");
    sim.apply(Damage{"V", 10});
    sim.run(2);
    EXPECT_THAT(shownOf(sim, "V"),
                testing::IsSupersetOf({"need: 0.40", "distance: 6.00, chosen", "health: 0.75", "allies: 1.00",
                                       "enemies: 1.00", "hurt: 0.50", "noise: 0.00", "time: 0.25"}));
}

} // namespace
} // namespace wits
