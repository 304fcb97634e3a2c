#include "support/sim.hpp"

namespace wits {
namespace {

TEST(Walking, NeverOvershootsOrJittersAtAnySpeedOrRate) {
    for (const float speed : {1.F, 7.F, 50.F}) {
        for (const double hz : {10, 30, 144}) {
            Sim sim;
            sim.hz = hz;
            sim.add("A", {}, R"({"component": "body"})");
            sim.apply(Walk{"A", {7.3F, 0, 0}, speed});
            float last = 0;
            sim.run(9, [&] { EXPECT_GE(sim.at("A").x, std::exchange(last, sim.at("A").x)); });
            EXPECT_EQ(sim.at("A"), (Vec3{7.3F, 0, 0}));
            ASSERT_EQ(sim.count(EventType::arrived), 1);
            EXPECT_NEAR(sim.firstTime(EventType::arrived), 7.3 / speed, 1.01 / hz);
        }
    }
}

Texts zigzag() {
    Texts rows(41, "......");
    for (std::size_t row = 1; row < rows.size(); row += 2) rows[row] = row % 4 == 1 ? "#####." : ".#####";
    return rows;
}

TEST(Walking, FollowsARouteOfManyCornersWithoutTouchingAWall) {
    const Texts rows = zigzag();
    Sim sim = Sim::onRows(rows);
    sim.add("A", {}, R"({"component": "body", "speed": 6})");
    sim.apply(Walk{"A", {5, 0, 40}});
    sim.run(30, [&] { ASSERT_GE(clearanceOn(rows, sim.at("A")), 0.39); });
    EXPECT_EQ(sim.at("A"), (Vec3{5, 0, 40}));
}

TEST(Walking, AWideWaypointRadiusArrivesSoonerButCutsNoCorner) {
    const Texts rows{".........#..........", ".........#..........", ".........#..........", "...................."};
    for (const float radius : {0.3F, 3.F}) {
        Sim sim = Sim::onRows(rows);
        sim.add("A", {0, 0, 0},
                R"({"component": "patrol", "style": "once", "stops": [[19, 0, 0]], "waypointRadius": )" +
                    std::to_string(radius) + "}");
        sim.run(15, [&] { ASSERT_GE(clearanceOn(rows, sim.at("A")), 0.39); });
        EXPECT_NEAR(groundDistance(sim.at("A"), {19, 0, 0}), radius, 0.01);
    }
}

TEST(Walking, ALongHitchCarriesNobodyThroughAWall) {
    const Texts rows = zigzag();
    Sim sim = Sim::onRows(rows);
    sim.add("A", {}, R"({"component": "body"})");
    sim.apply(Walk{"A", {0, 0, 40}});
    sim.world.step(Duration::seconds(5));
    EXPECT_GE(clearanceOn(rows, sim.at("A")), 0.39);
    EXPECT_LT(sim.at("A").z, 3);
}

TEST(PathRequestQueue, SpendsABudgetEachStepAndServesEveryoneInTheEnd) {
    Sim sim = Sim::onRows(zigzag());
    sim.add("Rules", {}, R"({"component": "settings", "routeBudget": 1000})");
    sim.add(
        "P", {},
        R"({"component": "spawner", "count": 60, "routeStops": 2, "routeRadius": 30, "components": [{"component": "patrol"}]})");
    sim.step();
    EXPECT_GT(sim.world.stats().routes, 0);
    EXPECT_GT(sim.world.stats().routesWaiting, 20);
    EXPECT_TRUE(sim.runUntil(2, [&] { return sim.world.stats().routesWaiting == 0; }));
}

} // namespace
} // namespace wits
