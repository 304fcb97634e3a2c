// Characters on slopes, on off-mesh links, and near hazards that they fear.
#include "support/levels.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

/// Returns a level of 30 x 20 m that rises 0.5 m per metre along X.
Sim onASlope() {
    std::vector<float> row(30);
    for (std::size_t x = 0; x < row.size(); ++x) row[x] = static_cast<float>(x) / 2;
    return Sim(World::create({.heights = std::vector(20, row)}));
}

TEST(Terrain, APlayerWrittenAtHeightZeroStandsOnTheHillAndASwarmBitesIt) {
    Sim sim = onASlope();
    sim.add("Player", {16, 0, 10}, R"({"component": "player"})");
    EXPECT_NEAR(sim.at("Player").y, 8, 0.01);
    sim.add("Rat", {12, 0, 10}, R"({"component": "brain", "preset": "swarm"})", 1.57F);
    sim.run(8);
    EXPECT_GT(sim.count(EventType::damaged, "Player"), 3);
    sim.apply(Teleport{"Player", Vec3{24, 0, 10}});
    EXPECT_NEAR(sim.at("Player").y, 12, 0.01);
}

TEST(Terrain, AnAreaOnAHillIsWalkedRoundAtEveryHeight) {
    Sim sim = onASlope();
    sim.add("Lava", {15, 7.5F, 10}, R"({"component": "area", "radius": 7, "tag": "lava"})");
    sim.add("Guard", {10, 0, 1},
            R"({"component": "brain", "route": [[10, 0, 19]], "settings": {"move": {"costs": {"lava": false}}}})");
    sim.run(20, [&] { ASSERT_GT(groundDistance(sim.at("Guard"), sim.at("Lava")), 7); });
    EXPECT_GT(sim.at("Guard").z, 18);
}

TEST(Terrain, AnNpcThatFearsFireWaitsUntilItsPostStopsBurning) {
    for (const std::string route : {"[]", "[[0, 0, 0], [8, 0, 0]]"}) {
        Sim sim;
        sim.add("Guard", {},
                R"({"component": "brain", "route": )" + route +
                    R"(, "settings": {"engagement": {"rules": [{"when": {"tag": "fire"}, "do": "flee"}]}}})");
        sim.add("Fire", {0, 0, 0.5F}, R"({"component": "hazard", "radius": 2, "tags": ["fire"]})");
        sim.run(5);
        const std::size_t burns = sim.count(EventType::damaged);
        sim.run(40);
        EXPECT_EQ(sim.count(EventType::damaged), burns) << route;
        EXPECT_LT(sim.count(EventType::stateChanged), 8) << route;
        sim.apply(Despawn{"Fire"});
        EXPECT_TRUE(sim.runUntil(20, [&] { return length(sim.at("Guard")) < 0.5F; })) << route;
    }
}

TEST(Terrain, AnNpcThatDiesOnALinkIsPlacedAtItsEnd) {
    Navigation islands;
    addFloor(islands.triangles, {0, 0, 0}, {6, 0, 6});
    addFloor(islands.triangles, {20, 0, 0}, {26, 0, 6});
    islands.links = {{{5, 0, 3}, {21, 0, 3}}};
    Sim sim(World::create(islands));
    sim.add("Guard", {2, 0, 3}, R"({"component": "brain", "route": [[24, 0, 3]]})");
    ASSERT_TRUE(sim.runUntil(10, [&] { return sim.at("Guard").x > 8; }));
    sim.apply(Damage{"Guard", 1'000});
    sim.run(2, [&] { ASSERT_NEAR(sim.at("Guard").x, 21, 0.1); });
}

} // namespace
} // namespace wits
