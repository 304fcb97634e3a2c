#include "support/sim.hpp"

namespace wits {
namespace {

std::vector<long> stopsReached(const Sim& sim) {
    std::vector<long> stops;
    for (const Sim::Happening& each : sim.all(EventType::arrived))
        stops.push_back(std::lround(each.event.position().x));
    return stops;
}

TEST(Patrol, HasThreeStyles) {
    const auto firstStops = [](const std::string& style) {
        Sim sim;
        sim.add("P", {},
                R"({"component": "patrol", "speed": 20, "stops": [[2,0,0], [4,0,0], [6,0,0]], "style": ")" + style +
                    "\"}");
        sim.run(6);
        return stopsReached(sim);
    };
    EXPECT_THAT(firstStops("loop"), ElementsAre(2, 4, 6, 2, 4, 6));
    EXPECT_THAT(firstStops("PINGPONG"), ElementsAre(2, 4, 6, 4, 2, 4));
    EXPECT_THAT(firstStops("once"), ElementsAre(2, 4, 6));
}

TEST(Patrol, SkipsAnUnreachableWaypointAndReportsItOnce) {
    Sim sim = Sim::onRows({"......#..", "......#.."});
    sim.add("P", {}, R"({"component": "patrol", "speed": 4, "dwellSeconds": 0, "stops": [[1,0,0], [8,0,0], [4,0,0]]})");
    sim.runUntil(20, [&] { return sim.count(EventType::arrived) == 5; });
    EXPECT_THAT(stopsReached(sim), ElementsAre(1, 4, 1, 4, 1));
    EXPECT_EQ(sim.count(EventType::unreachable), 1);
}

TEST(Patrol, WithOneWaypointArrivesOnceAndCanBeGivenANewRoute) {
    Sim sim;
    sim.add("P", {}, R"({"component": "patrol", "stops": [[2,0,0]]})");
    sim.run(5);
    sim.apply(SetRoute{"P", {{{-3, 0, 0}}}});
    sim.run(5);
    EXPECT_THAT(stopsReached(sim), ElementsAre(2, -3));
}

TEST(Chase, WaitsWithNoTargetAndFollowsOneRoundWalls) {
    Sim sim;
    sim.addWall("Wall", {0, 1, 5}, {6, 1, 0.5});
    sim.add("Hound", {}, R"({"component": "chase", "speed": 5})");
    sim.add("Fox", {0, 0, 10}, R"({"component": "body"})");
    sim.run(1);
    EXPECT_EQ(sim.at("Hound"), Vec3{});
    sim.apply(SetTarget{"Hound", "Fox"});
    sim.apply(Walk{"Fox", {10, 0, 20}});
    sim.run(10);
    EXPECT_LT(groundDistance(sim.at("Hound"), sim.at("Fox")), 1);
    sim.apply(Despawn{"Fox"});
    const Vec3 stood = sim.at("Hound");
    sim.run(1);
    EXPECT_EQ(sim.at("Hound"), stood);
}

TEST(Flee, StartsAtThePanicRadiusAndGetsAwayAlongAWall) {
    Sim sim;
    sim.addWall("Wall", {0, 1, 1}, {40, 1, 0.5});
    sim.add("Wolf", {0, 0, -7}, R"({"component": "body"})");
    sim.add("Deer", {}, R"({"component": "flee", "threat": "Wolf"})");
    sim.run(1);
    EXPECT_EQ(sim.at("Deer"), Vec3{});
    sim.apply(Teleport{"Wolf", Vec3{0, 0, -4}});
    sim.run(8);
    EXPECT_NEAR(groundDistance(sim.at("Deer"), sim.at("Wolf")), 12.1, 0.15);
}

} // namespace
} // namespace wits
