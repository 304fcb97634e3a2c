#include "core/random.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

Sim courtyard() {
    return Sim(loadScene(sourcePath("examples/courtyard/courtyard.scene.json")));
}

TEST(Guard, InTheCourtyardNoticesChasesSearchesAndGivesUp) {
    Sim sim = courtyard();
    float nearestSneak = 99;
    sim.run(4.4, [&] { nearestSneak = std::min(nearestSneak, groundDistance(sim.at("Guard"), sim.at("Player"))); });
    EXPECT_LT(nearestSneak, 4);
    EXPECT_EQ(sim.count(EventType::heard), 0);

    ASSERT_TRUE(sim.runUntil(30, [&] { return sim.state("Guard") == "search"; }));
    const Sim::Happening lost = sim.all(EventType::lost).back();
    EXPECT_NEAR(sim.now() - lost.time, 3, 0.5);
    float nearest = 99;
    float furthest = 0;
    const double searchBegan = sim.now();
    ASSERT_TRUE(sim.runUntil(30, [&] {
        nearest = std::min(nearest, groundDistance(sim.at("Guard"), lost.event.position()));
        furthest = std::max(furthest, groundDistance(sim.at("Guard"), lost.event.position()));
        return sim.state("Guard") != "search";
    }));
    EXPECT_LT(nearest, 1);
    EXPECT_GT(furthest, 3);
    EXPECT_LT(furthest, 7.5);
    EXPECT_LT(sim.now() - searchBegan, 11);

    sim.run(30);
    EXPECT_THAT(sim.statesEntered("Guard"), ElementsAre("suspicious", "chase", "search", "return", "patrol"));
    EXPECT_LT(sim.world.bearing(sim.world.find("Guard")).alert, 0.01);
}

TEST(Guard, KeepsTheSameTrackWhereverAHiddenPlayerGoes) {
    Sim first = courtyard();
    Sim second = courtyard();
    for (Sim* sim : {&first, &second}) ASSERT_TRUE(sim->runUntil(30, [&] { return sim->now() > 17.5; }));
    second.world.send(Walk{"Player", {20, 0, 2}, 3});
    for (int step = 0; step < 1'200; ++step) {
        first.step();
        second.step();
        ASSERT_EQ(first.at("Guard"), second.at("Guard"));
        ASSERT_EQ(first.body("Guard").yaw, second.body("Guard").yaw);
    }
    EXPECT_GT(groundDistance(first.at("Player"), second.at("Player")), 8);
}

TEST(Guard, PatrolsAtItsSpeedAndWaitsAtEachWaypoint) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain", "route": [[9, 0, 0], [9, 0, 9]]})");
    sim.run(18);
    const auto stops = sim.all(EventType::arrived);
    ASSERT_EQ(stops.size(), 3);
    EXPECT_NEAR(stops[1].time - stops[0].time, 1 + 8.7 / 1.8, 0.3);
    EXPECT_LT(groundDistance(stops[2].event.position(), {9, 0, 0}), 0.35);
}

TEST(Guard, WalksToANoiseAndThenStandsAtHomeAsBefore) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain"})", 1);
    sim.world.send(Noise{{-6, 0, -6}, "bottle"});
    EXPECT_TRUE(sim.runUntil(8, [&] { return groundDistance(sim.at("Guard"), {-6, 0, -6}) < 1; }));
    sim.run(12);
    EXPECT_THAT(sim.statesEntered("Guard"), ElementsAre("suspicious", "return", "patrol"));
    EXPECT_LT(length(sim.at("Guard")), 0.35);
    EXPECT_NEAR(sim.body("Guard").yaw, 1, 0.01);
}

TEST(Guard, StopsAndStaresAtAGlimpseThenRunsToItsReach) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain", "route": [[0, 0, 30], [0, 0, 0]]})");
    sim.add("Player", {5, 0, 17}, R"({"component": "player"})");
    sim.run(0.8);
    EXPECT_EQ(sim.state("Guard"), "suspicious");
    EXPECT_EQ(sim.body("Guard").velocity, Vec3{});
    sim.run(2);
    EXPECT_NEAR(length(sim.body("Guard").velocity), 4.5, 0.01);
    sim.run(4);
    EXPECT_THAT(sim.statesEntered("Guard"), ElementsAre("suspicious", "chase", "attack"));
    EXPECT_LT(groundDistance(sim.at("Guard"), sim.at("Player")), 1.5);
}

TEST(Guard, TakesItsOwnSettingsAndRestsWhileInactive) {
    Sim sim;
    sim.add(
        "Guard", {},
        R"({"component": "brain", "active": false, "settings": {"senses": {"hearing": false, "sight": {"range": 30}}}})");
    sim.add("Player", {0, 0, 25}, R"({"component": "player"})");
    sim.run(3);
    EXPECT_THAT(sim.log, IsEmpty());
    sim.apply(SetActive{"Guard", true});
    sim.world.send(Noise{{1, 0, 0}, "explosion"});
    sim.run(2);
    EXPECT_EQ(sim.state("Guard"), "chase");
    EXPECT_EQ(sim.count(EventType::heard), 0);
}

TEST(Guard, InTheCourtyardResumesExactlyFromASaveAtAnyStep) {
    expectResumesExactly(courtyard, 1'800, 3);
}

} // namespace
} // namespace wits
