
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// A wall along X with a door at the origin and, if `hasGap`, an opening 12 m to its side.
class Doorway : public testing::TestWithParam<bool> {
protected:
    static Sim make(const std::string& doorKeys, bool hasGap = false) {
        const std::vector<Triangle> floor{Triangle{Vec3{-20, 0, -20}, Vec3{-20, 0, 20}, Vec3{20, 0, 20}},
                                          Triangle{Vec3{-20, 0, -20}, Vec3{20, 0, 20}, Vec3{20, 0, -20}}};
        const Navigation ground = GetParam() ? Navigation{.triangles = floor} : Navigation{.size = Vec3{40, 0, 40}};
        Sim sim(World::create(ground));
        sim.addWall("Left", {-10.5F, 1.5F, 0}, {9.5F, 1.5F, 0.25F});
        sim.addWall("Right", {hasGap ? 6.F : 10.5F, 1.5F, 0}, {hasGap ? 5.F : 9.5F, 1.5F, 0.25F});
        sim.add("Door", {0, 1.5F, 0},
                fmt::format(R"({{"component": "door", "halfExtents": [1, 1.5, 0.1], {}}})", doorKeys));
        return sim;
    }

    static Entity addWalker(Sim& sim, const std::string& name, Vec3 from, Vec3 to, const std::string& keys = {}) {
        return sim.add(name, from,
                       fmt::format(R"({{"component": "brain", "route": [[{}, 0, {}]], {}}})", to.x, to.z, keys));
    }
};

INSTANTIATE_TEST_SUITE_P(, Doorway, testing::Bool(), [](const auto& each) { return each.param ? "Mesh" : "Grid"; });

TEST_P(Doorway, IsAWallToThoseItDoesNotOpenFor) {
    for (const char* keys : {"", R"("opensFor": ["servants"])"}) {
        Sim sim = make(keys);
        addWalker(sim, "Guard", {0, 0, -5}, {0, 0, 5});
        sim.run(6);
        EXPECT_EQ(sim.count(EventType::unreachable), 1) << keys;
        EXPECT_EQ(sim.count(EventType::doorChanged), 0) << keys;
        EXPECT_EQ(sim.world.findPath({0, 0, -5}, {0, 0, 5}).status, Path::Status::unreachable);
    }
}

TEST_P(Doorway, ACharacterStopsOpensItAndIsHeard) {
    Sim sim = make(R"("opensFor": ["key"], "openSeconds": 8)");
    const Entity guard = addWalker(sim, "Guard", {3, 0, -5}, {0, 0, 5}, R"("tags": ["key"])");
    sim.add("Cat", {-3, 0, -3}, R"({"component": "perceiver", "faction": "cats"})");
    ASSERT_TRUE(sim.runUntil(6, [&] { return sim.world.bearing(guard).pose == "openDoor"; }));
    const double began = sim.now();
    sim.run(14);
    const auto changes = sim.all(EventType::doorChanged, "Door");
    ASSERT_EQ(changes.size(), 1);
    EXPECT_NEAR(changes[0].time - began, 8, 0.1);
    EXPECT_TRUE(changes[0].event.open());
    EXPECT_EQ(changes[0].event.by(), guard);
    EXPECT_EQ(sim.all(EventType::heard, "Cat").at(0).event.kind(), "door");
    EXPECT_LT(groundDistance(sim.at("Guard"), {0, 0, 5}), 0.5);
    EXPECT_EQ(sim.count(EventType::stuck), 0);
}

TEST_P(Doorway, TheLastOfAGroupClosesIt) {
    Sim sim = make(R"("opensFor": ["enemies"], "closeBehind": true)");
    for (const float index : {0.F, 1.F, 2.F, 3.F})
        addWalker(sim, fmt::format("G{}", index), {index - 1.5F, 0, -4 - 1.5F * index}, {2 * index - 3, 0, 8});
    ASSERT_TRUE(sim.runUntil(20, [&] { return sim.count(EventType::doorChanged) == 2; }));
    for (const char* name : {"G0", "G1", "G2", "G3"}) EXPECT_GT(sim.at(name).z, 0.4) << name;
    sim.run(8);
    EXPECT_EQ(sim.count(EventType::doorChanged), 2);
    EXPECT_FALSE(sim.world.clear({0, 1, -2}, {0, 1, 2}));
}

TEST_P(Doorway, ItIsNotClosedOnSomeoneWhoStandsInIt) {
    Sim sim = make(R"("opensFor": ["enemies"], "closeBehind": true)");
    addWalker(sim, "Guard", {0, 0, -3}, {0, 0, 12});
    ASSERT_TRUE(sim.runUntil(8, [&] { return sim.at("Guard").z > 0.7F; }));
    sim.add("Cat", {0, 0, -0.2F}, R"({"component": "player", "team": "neutral"})");
    sim.run(8);
    EXPECT_EQ(sim.count(EventType::doorChanged), 1);
}

TEST_P(Doorway, ALockIsFoundByTryingAndThenAvoided) {
    Sim sim = make(R"("opensFor": ["enemies"], "locked": true)", true);
    addWalker(sim, "Guard", {0, 0, -6}, {0, 0, 5});
    sim.run(25);
    const auto tries = sim.all(EventType::acted, "Guard");
    ASSERT_EQ(tries.size(), 1);
    EXPECT_EQ(tries[0].event.action(), "tryDoor");
    EXPECT_GT(tries[0].time, 2.5);
    EXPECT_LT(groundDistance(sim.at("Guard"), {0, 0, 5}), 0.5);
    EXPECT_EQ(sim.count(EventType::doorChanged), 0);

    sim.apply(SetDoor{"Door", false, {}, false});
    addWalker(sim, "Second", {0, 0, -4}, {2, 0, 4});
    sim.run(5);
    EXPECT_EQ(sim.count(EventType::doorChanged), 1);
}

TEST_P(Doorway, ResumesFromASaveWhileItIsWorked) {
    const auto scene = [] {
        Sim sim = make(R"("opensFor": ["enemies"], "closeBehind": true, "openSeconds": 0.2)");
        addWalker(sim, "A", {0, 0, -1.2F}, {0, 0, 4}, R"("settings": {"move": {"walk": 4}})");
        addWalker(sim, "B", {1, 0, -2.5F}, {2, 0, 4}, R"("settings": {"move": {"walk": 4}})");
        return sim;
    };
    expectResumesExactly(scene, 45, 15);
}

TEST(Switches, CommandsFireAnEventOnlyForAChange) {
    Sim sim;
    sim.add("Door", {}, R"({"component": "door"})");
    sim.add("Lamp", {}, R"({"component": "light"})");
    for (int repeat = 0; repeat < 2; ++repeat) {
        sim.apply(SetDoor{"Door", true});
        sim.apply(SetLight{"Lamp", false});
    }
    EXPECT_EQ(sim.count(EventType::doorChanged), 1);
    ASSERT_EQ(sim.count(EventType::lightChanged), 1);
    EXPECT_FALSE(sim.all(EventType::lightChanged)[0].event.on());
}

} // namespace
} // namespace wits
