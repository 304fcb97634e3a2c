// How an agent starts to follow a path.
#include "support/sim.hpp"

#include <numbers>

namespace wits {
namespace {

TEST(PathStart, AnAgentTurnsTowardItsPathAtItsTurnRate) {
    Sim sim;
    sim.add("A", {}, R"({"component": "body", "turnRate": 45})");
    sim.apply(Walk{"A", {30, 0, 0}});
    sim.run(1);
    EXPECT_NEAR(sim.body("A").yaw, std::numbers::pi / 4, 0.03);
    sim.run(2);
    EXPECT_NEAR(sim.body("A").yaw, std::numbers::pi / 2, 0.01);
}

TEST(PathStart, AStartJustOffTheGroundSnapsToIt) {
    const Path path = Sim::onRows({"#####....", "#####...."}).world.findPath({4, 0, 0}, {8, 0, 0});
    EXPECT_EQ(path.status, Path::Status::found);
    EXPECT_NEAR(path.length, 3.5, 0.55);
}

TEST(PathStart, AChaserSearchesAgainNoSoonerThanItsRepathInterval) {
    const auto searchesWith = [](const std::string& interval) {
        Sim sim;
        sim.addWall("Wall", {0, 1, 10}, {35, 1, 0.5F});
        sim.add("Fox", {-30, 0, 20}, "");
        sim.add("Hound", {},
                R"({"component": "chase", "target": "Fox", "speed": 1, "repathInterval": )" + interval + "}");
        std::size_t searches = 0;
        sim.run(6, [&] {
            searches += sim.world.stats().routes;
            sim.world.send(
                Teleport{"Fox", Vec3{-sim.at("Fox").x, 0, 20} + Vec3{0, 0, static_cast<float>(sim.now()) * 3}});
        });
        return searches;
    };
    EXPECT_THAT(searchesWith("2"), testing::AnyOf(3, 4));
    EXPECT_GT(searchesWith("0.5"), 8);
}

TEST(PathStart, APathAvoidsAHazardThatCostsForbid) {
    for (const bool forbidden : {true, false}) {
        Sim sim;
        sim.add("Gas", {}, R"({"component": "hazard", "radius": 2, "tags": ["gas"]})");
        sim.add("A", {-6, 0, 0},
                std::string(R"({"component": "brain", "route": [[6, 0, 0]], "settings": {"move": {"costs": {"gas": )") +
                    (forbidden ? "false" : "1") + "}}}}");
        EXPECT_TRUE(sim.runUntil(12, [&] { return sim.at("A").x > 2; }));
        EXPECT_EQ(sim.count(EventType::damaged) == 0, forbidden);
    }
}

TEST(PathStart, AnAgentFollowsItsOldPathUntilTheNewOneIsReady) {
    Sim sim;
    sim.addWall("Wall", {0, 1, 10}, {20, 1, 0.5F});
    sim.add("Near", {-30, 0, 0}, "");
    sim.add("Beyond", {10, 0, 20}, "");
    sim.add("A", {}, R"({"component": "chase", "target": "Near", "speed": 1.8})");
    sim.run(1);
    sim.add("Rules", {}, R"({"component": "settings", "routeBudget": 1})");
    sim.add("Ahead", {0, 0, 5}, R"({"component": "chase", "target": "Beyond"})");
    sim.step();
    sim.apply(Teleport{"Near", Vec3{-5, 0, 25}});
    sim.step(5);
    ASSERT_GT(sim.world.stats().routesWaiting, 0);
    EXPECT_LT(length(sim.body("A").velocity - Vec3{-1.8F, 0, 0}), 0.01);
}

} // namespace
} // namespace wits
