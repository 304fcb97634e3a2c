#include "core/geometry.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

float distanceToBox(Vec3 point, Vec3 centre, Vec3 half) {
    return groundDistance(point, componentMax(centre - half, componentMin(centre + half, point)));
}

TEST(BodySizes, OnlyTheSmallOneTakesANarrowShortCutAndNeitherTouchesAWall) {
    for (const float radius : {0.3F, 0.9F}) {
        Sim sim;
        const std::array<std::pair<Vec3, Vec3>, 2> walls{
            {{{-20.25F, 1, 0}, {19.75F, 1, 0.5}}, {{5.5, 1, 0}, {5, 1, 0.5}}}};
        for (const auto& [centre, half] : walls) sim.addWall(centre.x < 0 ? "West" : "East", centre, half);
        sim.add("A", {-3, 0, -4}, R"({"component": "body", "speed": 4, "radius": )" + std::to_string(radius) + "}");
        sim.apply(Walk{"A", {-3, 0, 4}});
        float furthestEast = -9;
        sim.run(12, [&] {
            furthestEast = std::max(furthestEast, sim.at("A").x);
            for (const auto& [centre, half] : walls)
                ASSERT_GT(distanceToBox(sim.at("A"), centre, half), radius - 0.005);
        });
        EXPECT_EQ(sim.count(EventType::arrived), 1);
        EXPECT_EQ(furthestEast > 11, radius > 0.5);
    }
}

/// A wall across z = 0 with a door at the origin and, if asked, a gap at its far end.
Sim walledYard(bool otherWay) {
    Sim sim;
    sim.addWall("West", {-20.5, 1, 0}, {19.5, 1, 0.5});
    sim.addWall("East", {otherWay ? 6.F : 20.5F, 1, 0}, {otherWay ? 5.F : 19.5F, 1, 0.5});
    sim.add("Door", {0, 1, 0}, R"({"component": "door", "halfExtents": [1, 1, 0.2], "open": true})");
    return sim;
}

TEST(Door, ClosingOnAPathCausesARepath) {
    Sim sim = walledYard(true);
    sim.add("A", {0, 0, -8}, R"({"component": "patrol", "speed": 3, "stops": [[0, 0, 8]]})");
    sim.run(1);
    sim.apply(SetDoor{"Door", false});
    std::size_t searches = 0;
    float furthestEast = 0;
    sim.run(12, [&] {
        searches += sim.world.stats().routes;
        furthestEast = std::max(furthestEast, sim.at("A").x);
    });
    EXPECT_GT(furthestEast, 11);
    EXPECT_EQ(searches, 1);
    EXPECT_EQ(sim.count(EventType::arrived), 1);
}

TEST(Door, ClosingTheOnlyPathGivesUnreachableOnceAndNoMoreSearches) {
    Sim sim = walledYard(false);
    sim.add("A", {0, 0, -8}, R"({"component": "chase", "target": "B"})");
    sim.add("B", {0, 0, 8}, "");
    sim.run(1);
    sim.apply(SetDoor{"Door", false});
    const Vec3 stood = sim.at("A");
    std::size_t searches = 0;
    sim.run(10, [&] { searches += sim.world.stats().routes; });
    EXPECT_EQ(sim.at("A"), stood);
    EXPECT_LE(searches, 1);
    EXPECT_EQ(sim.count(EventType::unreachable), 1);
    EXPECT_EQ(sim.count(EventType::arrived), 0);
    sim.apply(SetDoor{"Door", true});
    sim.run(7);
    EXPECT_GT(sim.at("A").z, 7);
}

TEST(Door, OpeningGivesTheShortCutAndClosingPushesAnAgentOut) {
    Sim sim = walledYard(true);
    sim.apply(SetDoor{"Door", false});
    sim.add("A", {0, 0, -8}, R"({"component": "body"})");
    sim.apply(Walk{"A", {0, 0, 8}});
    sim.run(0.5);
    sim.apply(SetDoor{"Door", true});
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.at("A").z > -0.1; }));
    sim.apply(SetDoor{"Door", false});
    EXPECT_GT(std::abs(sim.at("A").z), 0.6);
}

TEST(Areas, AreWeighedByAPresetsCosts) {
    const auto metresInMud = [](const std::string& cost) {
        Sim sim;
        sim.add("Mud", {}, R"({"component": "area", "tag": "mud", "halfExtents": [2, 1, 10]})");
        sim.add("A", {-10, 0, 0},
                R"({"component": "brain", "route": [[10, 0, 0]], "settings": {"move": {"walk": 6, "costs": {"mud": )" +
                    cost + "}}}}");
        float metres = 0;
        sim.run(8, [&] { metres += std::abs(sim.at("A").x) < 2 && std::abs(sim.at("A").z) < 10 ? 0.2F : 0; });
        EXPECT_EQ(sim.count(EventType::arrived), 1) << cost;
        return metres;
    };
    EXPECT_NEAR(metresInMud("1.5"), 4, 0.3);
    EXPECT_EQ(metresInMud("8"), 0);
    EXPECT_EQ(metresInMud("false"), 0);
}

TEST(Areas, ARoadIsWorthADetourAndForbiddenGroundIsUnreachable) {
    Sim sim;
    sim.add("Road", {0, 0, 4}, R"({"component": "area", "tag": "road", "halfExtents": [30, 1, 1]})");
    sim.add("Lava", {0, 0, -20}, R"({"component": "area", "tag": "lava", "radius": 3})");
    sim.add(
        "A", {-20, 0, 0},
        R"({"component": "brain", "route": [[20, 0, 0]], "settings": {"move": {"walk": 8, "costs": {"road": 0.3, "lava": false}}}})");
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.at("A").x > 0; }));
    EXPECT_GT(sim.at("A").z, 3);
    sim.apply(SetRoute{"A", {{{0, 0, -20}}}});
    sim.run(5);
    EXPECT_EQ(sim.count(EventType::unreachable), 1);
}

TEST(PathRequestQueue, ThousandsWithOneGoalShareTheirSearches) {
    Sim sim;
    for (const float z : {-20.F, 0.F, 20.F})
        sim.addWall("Wall" + std::to_string(z), {z == 0 ? 5.F : -5.F, 1, z}, {35, 1, 0.5});
    sim.add("Goal", {0, 0, 38}, "");
    sim.add("P", {},
            R"({"component": "spawner", "count": 2000, "components": [{"component": "chase", "target": "Goal"}]})");
    sim.add("Late", {0, 0, -30}, R"({"component": "chase", "target": "Goal"})");
    std::size_t searches = 0;
    sim.run(0.1, [&] { searches += sim.world.stats().routes; });
    EXPECT_EQ(sim.world.stats().routesWaiting, 0);
    EXPECT_LT(searches, 2'000 / 4);
    EXPECT_GT(std::ranges::count_if(sim.world.bodies(), [](const Body& body) { return length(body.velocity) > 1; }),
              1'800);
}

Sim onSpline(const std::string& more) {
    Sim sim;
    sim.add("A", {8, 0, 0},
            R"({"component": "brain", "route": {"spline": {"points": [[8,0,0], [0,0,8], [-8,0,0], [0,0,-8]], )" + more +
                "}}");
    return sim;
}

TEST(Spline, AClosedSplineIsWalkedAtConstantSpeed) {
    Sim sim = onSpline(R"("closed": true}, "pause": false)");
    sim.run(0.2);
    float turned = 0;
    float last = yawOf(sim.at("A"));
    sim.run(60, [&] {
        ASSERT_NEAR(length(sim.body("A").velocity), 1.8, 0.01);
        ASSERT_NEAR(length(sim.at("A")), 7.5, 0.55) << "a straight line between the points would come within 5.7 m";
        turned += wrapAngle(yawOf(sim.at("A")) - std::exchange(last, yawOf(sim.at("A"))));
    });
    EXPECT_GT(std::abs(turned), 4 * pi);
    EXPECT_EQ(sim.count(EventType::arrived), 0);
}

TEST(Spline, WithPauseItStopsAtThePlacedPointsOnly) {
    Sim sim = onSpline(R"("closed": true})");
    int resting = 0;
    sim.run(27, [&] {
        if (length(sim.body("A").velocity) > 0.01) return;
        ++resting;
        ASSERT_GT(std::max(std::abs(sim.at("A").x), std::abs(sim.at("A").z)), 7.65);
    });
    EXPECT_EQ(sim.count(EventType::arrived), 4);
    EXPECT_GE(resting, 4 * 30);
}

TEST(Spline, AnOpenLinearOneIsWalkedThereAndBack) {
    Sim sim = onSpline(R"("mode": "linear"})");
    sim.run(31, [&] { ASSERT_NEAR(std::abs(sim.at("A").x) + std::abs(sim.at("A").z), 8, 0.45); });
    EXPECT_LT(sim.all(EventType::arrived).at(4).event.position().x, -7);
}

TEST(MovedByHost, GetsAWantedVelocityAndIsWhereTheHostSays) {
    Sim sim = walledYard(false);
    sim.add("A", {6, 0, -5},
            R"({"component": "body", "movedBy": "host"}, {"component": "patrol", "stops": [[6, 0, 5]]})");
    sim.run(1);
    EXPECT_EQ(sim.at("A"), (Vec3{6, 0, -5}));
    EXPECT_NEAR(length(sim.body("A").wantedVelocity), 1.8, 0.01);
    // A host whose own movement is sluggish, and drifts.
    Vec3 velocity;
    sim.runUntil(20, [&] {
        velocity = lerp(velocity, sim.body("A").wantedVelocity * 0.8F + Vec3{0.05F, 0, 0}, 0.3F);
        sim.world.send(SetPose{"A", sim.at("A") + velocity / 30, sim.body("A").wantedYaw});
        return sim.count(EventType::arrived) == 1;
    });
    EXPECT_LT(groundDistance(sim.at("A"), {6, 0, 5}), 0.45);
    EXPECT_NEAR(sim.body("A").yaw, yawOf(velocity), 0.2);
    EXPECT_EQ(sim.count(EventType::stuck), 0);

    sim.apply(SetRoute{"A", {{{20, 0, 5}}}});
    sim.run(8);
    EXPECT_EQ(sim.count(EventType::stuck), 1) << "the host no longer moves it";
}

TEST(Steering, EachBehaviourGivesTheVelocityThatItNames) {
    using namespace steering;
    const Mover self{{}, {}, 2};
    const Mover runner{{0, 0, 4}, {1, 0, 0}};
    const std::array others{runner, Mover{{0, 0, 1}, {0, 0, 1}}};
    EXPECT_EQ(seek(self, {0, 5, 9}), (Vec3{0, 0, 2}));
    EXPECT_EQ(flee(self, {3, 0, 0}), (Vec3{-2, 0, 0}));
    EXPECT_EQ(arrive(self, {1, 0, 0}), (Vec3{1, 0, 0}));
    EXPECT_EQ(pursue(self, runner), seek(self, {2, 0, 4}));
    EXPECT_EQ(evade(self, runner), flee(self, {2, 0, 4}));
    EXPECT_EQ(separate(self, others, 2), (Vec3{0, 0, -1}));
    EXPECT_EQ(align(self, others), (Vec3{0.5, 0, 0.5}));
    EXPECT_EQ(cohere(self, others), (Vec3{0, 0, 2}));
    EXPECT_EQ(blend(self, {{{2, 0, 0}, 3}, {{-1, 0, 0}, 1}}), (Vec3{2, 0, 0}));
    EXPECT_LT(length(wander(self, 1, Duration::seconds(2.99)) - wander(self, 1, Duration::seconds(3.01))), 0.1);
    EXPECT_NE(wander(self, 1, {}), wander(self, 2, {}));
}

TEST(Steering, ThroughAMindGlidesAlongWalls) {
    const auto steer = [](Tick& tick) {
        tick.mind->steer(steering::seek({tick.mind->position(), {}, 3}, {20, 0, 20}));
        return Status::running;
    };
    WorldOptions options;
    options.registry.addLogic("seek", Tree{build::action("seek", steer)});
    Sim sim(World::create({.size = Vec3{80, 0, 80}}, options));
    sim.addWall("Wall", {0, 1, 5}, {40, 1, 0.5});
    sim.add("A", {}, R"({"component": "behavior_tree", "asset": "seek"})");
    sim.run(6);
    EXPECT_NEAR(sim.at("A").z, 4.1, 0.01);
    EXPECT_GT(sim.at("A").x, 9);
}

} // namespace
} // namespace wits
