#include "daily_life/village.hpp"

namespace wits {
namespace {

TEST(Clock, RunsFromItsStartAndIsSetSkippedAndStopped) {
    Sim sim = Sim::of(villageNodes("23:00"));
    EXPECT_EQ(sim.world.timeOfDay(), 23);
    sim.run(25);
    EXPECT_EQ(sim.world.timeOfDay(), 1.5);
    sim.apply(SetClock{6.25});
    sim.run(10);
    EXPECT_EQ(sim.world.timeOfDay(), 7.25);
    sim.apply(SetClock{7, Duration{}});
    sim.run(10);
    ASSERT_TRUE(sim.world.restore(sim.world.save()));
    EXPECT_EQ(sim.world.timeOfDay(), 7);
    sim.apply(SetClock{25});
    sim.apply(SetClock{3, Duration::seconds(0.5)});
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("must be a time of day"), HasSubstr("at least 1 s")));
}

TEST(Clock, OtherSettingsLeaveItAlone) {
    Sim sim = Sim::of(villageNodes("08:00"));
    sim.run(20);
    sim.add("More", {}, R"({"component": "settings", "thinkRate": 5, "clock": {"start": "08:00", "dayLength": 24}})");
    EXPECT_EQ(sim.world.timeOfDay(), 10);
    sim.run(1);
    EXPECT_EQ(sim.world.timeOfDay(), 11);
}

TEST(Clock, TheTimeNodeHoldsAcrossMidnight) {
    Sim sim = Sim::of(villageNodes("21:00"));
    sim.addWithTree("Owl", {},
                    R"({"kind": "ai.sequence", "children": [{"kind": "ai.time", "params": {"from": "22:30", "to": 2}},
        {"kind": "ai.emit", "params": {"event": "hoot"}}]})");
    sim.run(80);
    const auto hoots = sim.all(EventType::emitted);
    ASSERT_FALSE(hoots.empty());
    EXPECT_NEAR(hoots.front().time, 15, 0.05);
    EXPECT_NEAR(hoots.back().time, 50, 0.05);
}

TEST(Clock, LightsFollowItAndADousedOneStaysOutUntilTheNextEvening) {
    Sim sim = Sim::of(
        R"({"name": "Lamp", "components": [{"component": "light", "noticed": true, "hours": {"from": "20:00", "to": "06:00"}}]},)" +
        villageNodes("19:00"));
    sim.add("Guard", {0, 0, -5}, R"({"component": "brain"})");
    const auto isLit = [&] { return sim.world.lightAt({1, 1, 0}) > 0.5F; };
    EXPECT_FALSE(isLit());
    sim.run(20);
    EXPECT_TRUE(isLit());
    EXPECT_NEAR(sim.firstTime(EventType::lightChanged), 10, 0.05);
    EXPECT_EQ(sim.count(EventType::noticed), 0) << "a lamp that the clock has lit is no clue";
    sim.apply(SetLight{"Lamp", false});
    ASSERT_TRUE(sim.runUntil(20, isLit)) << "the guard lights it again";
    sim.apply(Despawn{"Guard"});
    sim.apply(SetLight{"Lamp", false});
    sim.run(5);
    EXPECT_FALSE(isLit());
    sim.apply(SetClock{12});
    sim.apply(SetClock{21});
    EXPECT_TRUE(isLit());
}

TEST(Clock, BadTimesAreReportedWithTheirPlace) {
    const Scratch folder;
    for (const char* time : {"8", "8:0", "08:60", "24:01", "-1:00", "noon", "1:2:3", "", "008:00"}) {
        const std::string path = folder.write("a.scene.json", fmt::format(R"({{"nodes": [{}]}})", villageNodes(time)));
        EXPECT_THAT(checkPath(path).text(), containsPattern("a.scene.json:2:.*must be a time of day")) << time;
    }
    const auto problemsOf = [&](const char* preset) { return checkPath(folder.write("a.preset.json", preset)).text(); };
    EXPECT_THAT(problemsOf(R"({"schedule": [{"at": "0:00"}, {"at": 24}]})"), HasSubstr("two entries at"));
    EXPECT_THAT(problemsOf(R"({"schedule": [{"at": 8, "use": "bed", "tree": "coward"}]})"), HasSubstr("only one of"));
    EXPECT_THAT(problemsOf(R"({"schedule": [{"at": 8, "tree": "cowrad"}]})"), HasSubstr(R"(did you mean "coward")"));
}

} // namespace
} // namespace wits
