#include "support/crossing.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

constexpr const char* aBody = R"({"component": "body"})";

void expectAllCross(const Crossing::Plan& plan, double seconds) {
    const Crossing::Outcome outcome = Crossing(plan).run();
    EXPECT_LT(outcome.seconds, seconds);
    EXPECT_EQ(outcome.arrived, plan.eastward + plan.westward);
    EXPECT_EQ(outcome.stuck, 0);
    EXPECT_LT(outcome.worstOverlap, 0.06);
    EXPECT_LT(outcome.topSpeed, 1.801);
    EXPECT_GT(outcome.minClearance, 0.385);
}

TEST(Crowd, ADoorOneBodyWideLetsBothSidesThrough) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        for (const double hz : {10, 30, 144})
            expectAllCross({.gap = 1, .eastward = 10, .westward = 10, .seed = seed, .hz = hz}, 60);
        expectAllCross({.gap = 1, .wallDepth = 6, .eastward = 4, .westward = 4, .seed = seed}, 60);
    }
}

TEST(Crowd, FiftyEachWayCrossABridge) {
    expectAllCross({.gap = 3, .wallDepth = 10, .eastward = 50, .westward = 50}, 90);
}

/// A wall across x = 0 with a door 1 m wide at the origin.
Sim narrowDoor() {
    Sim sim;
    for (const float side : {-1.F, 1.F})
        sim.addWall(side < 0 ? "North" : "South", {0, 1, side * 20.25F}, {0.5, 1, 19.75});
    return sim;
}

TEST(Crowd, TwoThatMeetInADoorBothPass) {
    Sim sim = narrowDoor();
    sim.add("A", {-4, 0, 0}, aBody);
    sim.add("B", {4, 0, 0}, aBody);
    sim.apply(Walk{"A", {5, 0, 0}});
    sim.apply(Walk{"B", {-5, 0, 0}});
    sim.run(10, [&] { ASSERT_GT(groundDistance(sim.at("A"), sim.at("B")), 0.7); });
    EXPECT_EQ(sim.count(EventType::arrived), 2);
}

TEST(Crowd, AnIdleAllyInADoorStepsAsideAndReturns) {
    for (const char* idle : {aBody, R"({"component": "brain"})"}) {
        Sim sim = narrowDoor();
        sim.add("Idle", {}, idle);
        sim.add("A", {-4, 0, 0}, aBody);
        sim.apply(Walk{"A", {5, 0, 0}});
        sim.run(12, [&] { ASSERT_GT(groundDistance(sim.at("A"), sim.at("Idle")), 0.7); });
        EXPECT_LT(sim.firstTime(EventType::arrived, "A"), 8);
        EXPECT_LT(length(sim.at("Idle")), 0.31);
    }
}

TEST(Crowd, AnIdleBodyThatCannotBePassedInACorridorDoesNotCreepAlongItsWall) {
    Sim sim = Sim::of(R"({"components": [{"component": "navigation", "size": [30, 0, 9], "cellSize": 0.05}]})");
    sim.addWall("North", {0, 1, -4.75F}, {5, 1, 4});
    sim.addWall("South", {0, 1, 4.75F}, {5, 1, 4});
    sim.add("Idle", {-3, 0, -0.2F}, R"({"component": "brain", "settings": {"brain": "dummy"}})");
    sim.add("Runner", {-4.5F, 0, 0.2F}, aBody);
    sim.apply(Walk{.entity = "Runner", .to = {9, 0, 0.3F}, .speed = 4.5F});
    sim.run(15);
    EXPECT_LT(sim.firstTime(EventType::arrived, "Runner"), 8);
}

TEST(Crowd, ASlowBodyThatHasNeverMovedIsPushedAtItsOwnSpeedAfterItIsRestored) {
    Sim sim = Sim::of(R"({"components": [{"component": "navigation", "size": [30, 0, 9], "cellSize": 0.05}]})");
    sim.addWall("North", {0, 1, -4.5F}, {5, 1, 4});
    sim.addWall("South", {0, 1, 4.5F}, {5, 1, 4});
    sim.add("Slow", {-3, 0, 0}, R"({"component": "brain", "settings": {"brain": "dummy", "move": {"walk": 0.5}}})");
    sim.run(1);
    const std::vector<std::byte> saved = sim.world.saveCharacter(sim.world.find("Slow"));
    sim.run(1);
    ASSERT_TRUE(sim.world.restoreCharacter(saved));
    sim.add("Runner", {-4.5F, 0, 0}, aBody);
    sim.apply(Walk{.entity = "Runner", .to = {9, 0, 0}, .speed = 4.5F});
    sim.run(4);
    EXPECT_THAT(sim.at("Slow").x, testing::AllOf(testing::Gt(-2.5), testing::Lt(-3 + 4 * 0.5)));
}

TEST(Crowd, ADoorThatIsTrulyBlockedGivesStuckOnce) {
    Sim sim = narrowDoor();
    sim.add("Player", {}, R"({"component": "player"})");
    sim.add("A", {-4, 0, 0}, aBody);
    sim.add("B", {-6, 0, 1}, R"({"component": "patrol", "stops": [[9, 0, 0]]})");
    sim.apply(Walk{"A", {5, 0, 0}});
    sim.run(30);
    EXPECT_EQ(sim.count(EventType::stuck, "A"), 1);
    EXPECT_EQ(sim.count(EventType::stuck, "B"), 1);
    EXPECT_EQ(sim.count(EventType::arrived), 0);
    EXPECT_EQ(sim.at("Player"), Vec3{});
    sim.apply(Despawn{"Player"});
    EXPECT_TRUE(sim.runUntil(15, [&] { return sim.count(EventType::arrived, "B") == 1; }));
}

TEST(Crowd, TwoSwapPlacesExactlyHeadOn) {
    for (const float speed : {1.8F, 6.F}) {
        for (const float half : {1.F, 2.F, 5.F}) {
            Sim sim;
            sim.add("A", {-half, 0, 0}, aBody);
            sim.add("B", {half, 0, 0}, aBody);
            sim.world.send(Walk{"A", {half, 0, 0}, speed});
            sim.world.send(Walk{"B", {-half, 0, 0}, speed});
            sim.run(1.3 * 2 * half / speed, [&] { ASSERT_GT(groundDistance(sim.at("A"), sim.at("B")), 0.7); });
            EXPECT_EQ(sim.count(EventType::arrived), 2) << speed << " m/s over " << 2 * half << " m";
        }
    }
}

TEST(Crowd, AvoidsAPlayerWithoutPushingThem) {
    Sim sim;
    sim.add("Player", {}, R"({"component": "player"})");
    sim.add("A", {-5, 0, 0}, aBody);
    sim.apply(Walk{"A", {5, 0, 0}});
    sim.run(6.2, [&] { ASSERT_GT(length(sim.at("A")), 0.79); });
    EXPECT_EQ(sim.count(EventType::arrived), 1);
    EXPECT_EQ(sim.at("Player"), Vec3{});
}

float leastApart(const World& world) {
    float least = 99;
    for (const Body& a : world.bodies()) {
        for (const Body& b : world.bodies())
            least = a.entity == b.entity ? least : std::min(least, length(a.position - b.position));
    }
    return least;
}

TEST(Crowd, TwentyAgentsOnOnePointSeparate) {
    // The direction in which each agent leaves depends on its id.
    for (int earlier = 0; earlier < 200; earlier += 20) {
        SCOPED_TRACE(earlier);
        Sim sim;
        for (int count = 0; count < earlier; ++count) sim.world.send(Spawn{});
        for (int count = 0; count < 20; ++count) sim.add(std::to_string(count), {}, aBody);
        sim.run(3);
        EXPECT_GT(leastApart(sim.world), 0.75);
    }
}

TEST(Crowd, APileOfHundredsSpreadsOut) {
    Sim sim;
    sim.add("Pile", {},
            R"({"component": "spawner", "count": 300, "radius": 1, "components": [{"component": "body"}]})");
    sim.run(30);
    EXPECT_GT(leastApart(sim.world), 0.6);
}

TEST(Crowd, ASmallBodyWalksAroundAGiant) {
    Sim sim;
    sim.add("Giant", {}, R"({"component": "body", "radius": 3}, {"component": "player"})");
    sim.add("A", {-8, 0, 0}, aBody);
    sim.apply(Walk{"A", {8, 0, 0}});
    sim.run(15, [&] { ASSERT_GT(length(sim.at("A")), 3.33); });
    EXPECT_EQ(sim.count(EventType::arrived), 1);
}

TEST(Crowd, BodiesAvoidEachOtherAlikeWhereverTheyAre) {
    // The crowd's grid wraps around, so some of these pairs meet on its seam and some share cells with another pair.
    Sim sim(World::create({.size = Vec3{300, 0, 300}}));
    for (int pair = -8; pair <= 8; ++pair) {
        const Vec3 middle{static_cast<float>(pair) * 16, 0, static_cast<float>(pair) * 8};
        for (const float side : {-2.F, 2.F}) {
            const Spawn spawn{{.transform = {middle + Vec3{side, 0, 0}}, .components = {component::Body{}}}};
            sim.world.send(Walk{sim.world.send(spawn).entity, middle - Vec3{side, 0, 0}});
        }
    }
    sim.run(3, [&] { ASSERT_GT(leastApart(sim.world), 0.74); });
    EXPECT_EQ(sim.count(EventType::arrived), 34);
}

TEST(Crowd, DistantBodiesChangeNothingInADoorway) {
    // They enlarge the crowd's grid and share its rows, so the others are solved in different batches.
    const auto positionsWith = [](int bystanders) {
        Sim sim(std::move(Crossing({.eastward = 20, .westward = 20}).world));
        for (int index = 0; index < bystanders; ++index) {
            const Vec3 above{static_cast<float>(index % 9) - 4, 10 + 3 * static_cast<float>(index), 0};
            sim.world.send(Spawn{{.transform = {above}, .components = {component::Body{.movedBy = Agency::host}}}});
        }
        sim.run(12);
        std::vector<Vec3> positions;
        for (const Body& body : sim.world.bodies().first(40)) positions.push_back(body.position);
        return positions;
    };
    EXPECT_EQ(positionsWith(0), positionsWith(90));
}

TEST(Crowd, AWalkerIsNotCarriedOffByAnOncomingGroup) {
    Sim sim;
    for (int index = 0; index < 9; ++index) {
        const int rank = index / 3;
        const Vec3 start{-3 - 0.81F * static_cast<float>(rank), 0, 0.81F * static_cast<float>(index % 3 - 1)};
        sim.apply(Walk{sim.add("G" + std::to_string(index), start, aBody), start + Vec3{30, 0, 0}});
    }
    sim.step();
    sim.apply(Walk{sim.add("A", {0, 0, 0.4F}, aBody), {-10, 0, 0.4F}});
    sim.run(20, [&] { ASSERT_LT(sim.at("A").x, 7); }); // The group walks 30 m.
    EXPECT_EQ(sim.count(EventType::arrived, "A"), 1);
}

TEST(Crowd, ManyWithOneGoalGatherRoundItAndComeToRest) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        Sim sim(World::create({.size = Vec3{80, 0, 80}}, {.seed = seed}));
        sim.add("P", {-15, 0, 0},
                R"({"component": "spawner", "count": 40, "radius": 8, "components": [{"component": "body"}]})");
        for (const Body& body : std::vector(sim.world.bodies().begin(), sim.world.bodies().end()))
            sim.world.send(Walk{body.entity, {}});
        sim.run(30);
        EXPECT_EQ(sim.count(EventType::arrived), 40);
        EXPECT_GT(leastApart(sim.world), 0.7);
        for (const Body& body : sim.world.bodies()) {
            EXPECT_LT(length(body.position), 7); // They queue up on the side that they came from.
            EXPECT_LT(length(body.velocity), 0.01);
        }
    }
}

TEST(Crowd, ResumesExactlyInACrowdedDoorway) {
    expectResumesExactly(
        [] {
            Sim sim(std::move(Crossing({.gap = 1, .eastward = 8, .westward = 8}).world));
            sim.run(6);
            return sim;
        },
        150, 10);
}

} // namespace
} // namespace wits
