// Tall bodies, flyers, and bodies whose acceleration or turning is limited.
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/sim.hpp"
#include "support/streamed_world.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// A hall of 20 x 8 m, as a grid or as a mesh.
Navigation hallLevel(bool onMesh) {
    Navigation hall;
    if (onMesh) addFloor(hall.triangles, {-10, 0, -4}, {10, 0, 4});
    if (!onMesh) hall.size = Vec3{20, 0, 8};
    return hall;
}

/// Returns whether an NPC gets from x -7 to x 7 of a level.
bool getsAcross(Sim sim, const std::string& brainKeys) {
    sim.add("Npc", {-7, 0, 0}, R"({"component": "brain", "route": [[7, 0, 0]], )" + brainKeys + "}");
    const bool arrives = sim.runUntil(15, [&] { return sim.at("Npc").x > 6; });
    EXPECT_EQ(sim.count(EventType::unreachable), arrives ? 0U : 1U);
    return arrives;
}

/// Returns the hall with a barrier across it between two heights: a box on a grid, and on a mesh a box or triangles.
Sim hallWithBarrier(int variant, float bottom, float top) {
    Navigation hall = hallLevel(variant > 0);
    if (variant == 2) {
        addBlock(hall.triangles, {-0.3F, bottom, -4}, {0.3F, top, 4});
        addFloor(hall.triangles, {-0.3F, bottom, -4}, {0.3F, bottom, 4});
    }
    Sim sim(World::create(hall));
    if (variant < 2) sim.addWall("Barrier", {0, (bottom + top) / 2, 0}, {0.3F, (top - bottom) / 2, 4});
    return sim;
}

TEST(Heights, ATallBodyDoesNotFitUnderALowLintel) {
    for (int variant = 0; variant < 3; ++variant) {
        const auto ofHeight = [](float height) {
            return fmt::format(R"("settings": {{"look": {{"height": {}}}}})", height);
        };
        EXPECT_TRUE(getsAcross(hallWithBarrier(variant, 2.2F, 9), ofHeight(2))) << variant;
        EXPECT_FALSE(getsAcross(hallWithBarrier(variant, 2.2F, 9), ofHeight(2.5F))) << variant;
    }
}

TEST(Flyers, CrossLowWallsAndAreStoppedByTallWallsAndLowCeilings) {
    const std::string bat = R"("preset": "bat")";
    for (int variant = 0; variant < 3; ++variant) {
        SCOPED_TRACE(variant);
        EXPECT_FALSE(getsAcross(hallWithBarrier(variant, 0, 1.2F), R"("preset": "guard")"));
        EXPECT_TRUE(getsAcross(hallWithBarrier(variant, 0, 1.2F), bat));
        EXPECT_FALSE(getsAcross(hallWithBarrier(variant, 0, 3), bat));
        EXPECT_FALSE(getsAcross(hallWithBarrier(variant, 1.5F, 9), bat));
        EXPECT_TRUE(getsAcross(hallWithBarrier(variant, 0, 3), R"("settings": {"move": {"fly": 3.5}})"));
    }
}

TEST(Flyers, CrossWaterGapsAndCliffsAtTheirHeight) {
    const auto withWater = [] {
        Sim sim(World::create(hallLevel(false)));
        sim.add("Water", {}, R"({"component": "area", "tag": "water", "halfExtents": [2, 0.5, 4]})");
        return sim;
    };
    EXPECT_FALSE(getsAcross(withWater(), R"("settings": {"move": {"costs": {"water": false}}})"));
    EXPECT_TRUE(getsAcross(withWater(), R"("settings": {"move": {"costs": {"water": false}, "fly": 1}})"));

    Navigation pit;
    addFloor(pit.triangles, {-10, 0, -4}, {-2.5F, 0, 4});
    addFloor(pit.triangles, {-2.5F, -6, -4}, {2.5F, -6, 4});
    addFloor(pit.triangles, {2.5F, 0, -4}, {10, 0, 4});
    Sim sim(World::create(pit));
    sim.add("Bat", {-7, 0, 0}, R"({"component": "brain", "preset": "bat", "route": [[7, 0, 0]]})");
    sim.run(8, [&] { ASSERT_NEAR(sim.at("Bat").y, 1.4F, 0.15F); });
    EXPECT_GT(sim.at("Bat").x, 6);

    Navigation cliff{.originX = -8, .originZ = -1};
    cliff.heights.assign(3, {0, 0, 0, 0, 0, 0, 0, 0, 5, 5, 5, 5, 5, 5, 5, 5, 5});
    EXPECT_FALSE(getsAcross(Sim(World::create(cliff)), R"("preset": "guard")"));
    EXPECT_TRUE(getsAcross(Sim(World::create(cliff)), R"("preset": "bat")"));
}

TEST(Flyers, ABatBitesAPlayerBehindALowWallAndFallsWhenItIsKilled) {
    for (int variant = 0; variant < 3; ++variant) {
        Sim sim = hallWithBarrier(variant, 0, 1);
        sim.add("Bat", {-4, 0, 0}, R"({"component": "brain", "preset": "bat"})", pi / 2);
        sim.add("Player", {4, 0, 0}, R"({"component": "player"}, {"component": "health"})");
        EXPECT_TRUE(sim.runUntil(6, [&] { return sim.count(EventType::damaged, "Player") >= 2; })) << variant;
        sim.apply(Shoot{"Player", EntityRef("Bat")});
        sim.run(1);
        EXPECT_NEAR(sim.at("Bat").y, 0, 0.1F) << variant;
    }
}

TEST(Fleeing, AThreatOnAnotherStoreyIsNoReasonToRun) {
    Sim sim(World::create(loftLevel()));
    sim.add("Cat", {15, 0, 10}, R"({"component": "body"})");
    sim.add("Mouse", {16, 3, 10}, R"({"component": "flee", "threat": "Cat"})");
    sim.run(1);
    EXPECT_EQ(sim.at("Mouse"), (Vec3{16, 3, 10}));
    sim.apply(Teleport{"Cat", Vec3{15, 3, 10}});
    sim.run(2);
    EXPECT_GT(groundDistance(sim.at("Mouse"), sim.at("Cat")), 5);
}

TEST(Inertia, AccelerationIsLimitedFromStartToStop) {
    Sim sim;
    sim.addWall("Wall", {0, 1, 0}, {0.5F, 1, 4});
    sim.add("Horse", {-10, 0, 0},
            R"({"component": "brain", "route": [[10, 0, 0]], "settings": {"move": {"walk": 5, "acceleration": 3}}})");
    Vec3 velocity;
    float topSpeed = 0;
    sim.run(12, [&] {
        ASSERT_LE(length(sim.body("Horse").velocity - velocity) * 30, 3.02F) << sim.now();
        velocity = sim.body("Horse").velocity;
        topSpeed = std::max(topSpeed, length(velocity));
    });
    EXPECT_NEAR(topSpeed, 5, 0.05F);
    EXPECT_EQ(velocity, Vec3{});
    EXPECT_LT(groundDistance(sim.at("Horse"), {10, 0, 0}), 0.5F);
}

TEST(Inertia, ABodyTurnsInAnArcWhereItHasRoomAndTighterWhereItHasNot) {
    const std::string cart =
        R"({"component": "brain", "route": [[10, 0, 0]], "settings": {"move": {"turnRadius": 3}}})";
    Sim open;
    open.add("Cart", {-10, 0, 0}, cart, -pi / 2);
    float widest = 0;
    open.run(25, [&] { widest = std::max(widest, std::abs(open.at("Cart").z)); });
    EXPECT_NEAR(widest, 6, 0.2F);
    EXPECT_EQ(open.count(EventType::arrived), 1U);

    Sim corridor(World::create({.size = Vec3{24, 0, 1.5F}}));
    corridor.add("Cart", {-10, 0, 0}, cart, -pi / 2);
    corridor.run(16);
    EXPECT_EQ(corridor.count(EventType::arrived), 1U);
}

TEST(Inertia, BodiesReachEveryWaypointAmongWalls) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        Sim sim(World::create(twoGapLevel(), {.seed = seed}));
        sim.add(
            "Herd", {},
            fmt::format(R"({{"component": "spawner", "count": 4, "routeStops": 4, "components": [{{"component": "brain",
            "settings": {{"move": {{"walk": 4, "acceleration": {}, "turnRadius": {}}}}}}}]}})",
                        2 * seed, seed % 2 * 2));
        sim.run(60);
        EXPECT_EQ(sim.count(EventType::stuck), 0U) << seed;
        for (int index = 1; index <= 4; ++index)
            EXPECT_GE(sim.count(EventType::arrived, fmt::format("Herd#{}", index)), 5U) << seed;
    }
}

} // namespace
} // namespace wits
