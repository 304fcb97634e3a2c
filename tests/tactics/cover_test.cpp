#include "core/geometry.hpp"
#include "fights/arena.hpp"

namespace wits {
namespace {

/// Adds an NPC that takes cover from its target, and is then in the state `there`.
void addCoverSeeker(Arena& arena, const std::string& name, Vec3 position, const std::string& params = "{}") {
    arena.apply(Define{"seek", json(R"({"root": {"kind": "ai.sequence", "children": [{"kind": "ai.has-target"},
        {"kind": "ai.take-cover", "label": "cover", "params": )" +
                                    params + R"(},
        {"kind": "ai.status", "label": "there", "params": {"status": "running"}}]}})")});
    arena.npc(name, "ranged", position, R"(, "settings": {"brain": "seek", "combat": {"health": {"max": 1000}}})");
}

bool isCrouched(const Sim& sim, const std::string& name) {
    return sim.world.bearing(sim.world.find(name)).crouched;
}

/// Returns whether any of the player's shots at the NPC's legs, chest and head hits it.
bool canBeShot(Arena& arena, const std::string& name) {
    const int before = arena.hits("Player", name);
    for (const float height : {0.5F, 0.9F, 1.3F, 1.7F}) {
        arena.world.send(Shoot{"Player", raised(arena.at(name), height), 1});
        arena.step();
    }
    return arena.hits("Player", name) > before;
}

TEST(Cover, AnNpcCrouchesBehindALowWall) {
    for (const Variant variant : {Variant{}, Variant{.mirrored = true}, Variant{.mesh = true}}) {
        SCOPED_TRACE(variant);
        Arena arena(variant);
        arena.box({3, 0.55F, -6}, {2, 0.55F, 0.3F});
        addCoverSeeker(arena, "S", {0, 0, -8});
        arena.player("Player", {0, 0, 6});
        arena.run(3);
        EXPECT_EQ(arena.state("S"), "there");
        EXPECT_LT(groundDistance(arena.place("S"), {2, 0, -7}), 1.2F);
        EXPECT_TRUE(isCrouched(arena, "S"));
        EXPECT_FALSE(arena.spots("S")[0].inView) << "it cannot see over the wall either";
        arena.npc("Watcher", "sentry", {1, 0, 6}, R"(, "team": "players")", pi);
        EXPECT_EQ(explainSight(arena.world, arena.world.find("Watcher"), arena.world.find("S")).verdict,
                  SightReport::Verdict::blocked);
        EXPECT_FALSE(canBeShot(arena, "S"));

        arena.apply(SetActive{"S", false});
        arena.walk("S", {4, 0, -7}, 2);
        arena.run(2);
        EXPECT_FALSE(isCrouched(arena, "S"));
        EXPECT_TRUE(canBeShot(arena, "S"));
    }
}

TEST(Cover, ATreeCanTellThatThereIsNone) {
    for (const bool flees : {true, false}) {
        Arena arena;
        addCoverSeeker(arena, "S", {0, 0, -8}, fmt::format(R"({{"flee": {}, "radius": 20}})", flees));
        arena.player("Player", {0, 0, 0});
        arena.room({0, 0, -4}, 8, 8);
        arena.run(10);
        EXPECT_THAT(arena.statesEntered("S"), Not(Contains("there")));
        EXPECT_EQ(arena.place("S") != (Vec3{0, 0, -8}), flees);
    }
}

TEST(Cover, IsFoundOnAGridsWallsAndOnAMeshs) {
    Navigation grid{.rows = Texts(20, std::string(20, '.'))};
    grid.rows[6].replace(12, 2, "##");
    Navigation mesh{.cellSize = 0.2F};
    addFloor(mesh.triangles, {0, 0, 0}, {20, 0, 20});
    addSheet(mesh.triangles, {11.5F, 0, 5.5F}, {14, 1.1F, 5.5F});
    for (const auto& [level, isLow] : {std::pair(grid, false), {mesh, true}}) {
        Sim sim(World::create(level));
        sim.add("Player", {10, 0, 17}, R"({"component": "player"})");
        sim.addWithTree("S", {9, 0, 3},
                        R"({"kind": "ai.take-cover", "params": {"from": {"entity": "Player"}, "hold": true}})");
        sim.run(4);
        EXPECT_LT(groundDistance(sim.at("S"), {12.8F, 0, 4.8F}), 1.2F);
        EXPECT_EQ(isCrouched(sim, "S"), isLow);
    }
}

TEST(Cover, ThreeNpcsDoNotShareAPillar) {
    Arena arena;
    for (const float x : {0.F, -7.F, 7.F}) arena.box({x, 1.5F, -6}, {0.5F, 1.5F, 0.5F});
    const Texts names{"A", "B", "C"};
    for (std::size_t index = 0; index < 3; ++index)
        addCoverSeeker(arena, names[index], {1.5F + static_cast<float>(index), 0, -9});
    arena.player("Player", {0, 0, 6});
    arena.run(6);
    for (std::size_t index = 0; index < 3; ++index) {
        EXPECT_EQ(arena.state(names[index]), "there");
        EXPECT_GT(groundDistance(arena.at(names[index]), arena.at(names[(index + 1) % 3])), 5);
        EXPECT_FALSE(canBeShot(arena, names[index]));
    }
}

TEST(Cover, IsLeftWhenItIsFlankedOrTakenAway) {
    Arena arena;
    arena.addWall("Crate", {0, 0.55F, -6}, {1, 0.55F, 0.5F});
    arena.box({-5, 0.55F, -9}, {1, 0.55F, 1});
    addCoverSeeker(arena, "S", {2, 0, -9}, R"({"hold": true})");
    arena.player("Player", {0, 0, 6});
    arena.run(3);
    EXPECT_LT(groundDistance(arena.place("S"), {0, 0, -7}), 1.2F);

    arena.apply(Teleport{"Player", Vec3{12, 0, -8}});
    ASSERT_TRUE(canBeShot(arena, "S"));
    arena.run(3);
    EXPECT_TRUE(isCrouched(arena, "S"));
    EXPECT_FALSE(canBeShot(arena, "S"));

    ASSERT_LT(groundDistance(arena.place("S"), {-1.5F, 0, -6}), 1.2F);
    arena.apply(Despawn{"Crate"});
    arena.run(3);
    EXPECT_LT(groundDistance(arena.place("S"), {-6.5F, 0, -9}), 1.2F);
    EXPECT_FALSE(canBeShot(arena, "S"));
}

TEST(Cover, APointThatIsPlacedByHandReplacesThoseAroundIt) {
    Arena arena;
    arena.box({3, 0.55F, -6}, {1.2F, 0.55F, 0.3F});
    arena.add("Point", {3.6F, 0, -6.9F}, R"({"component": "smart_object", "tags": ["cover"]})");
    addCoverSeeker(arena, "S", {0, 0, -8});
    arena.player("Player", {3, 0, 6});
    arena.run(3);
    EXPECT_LT(groundDistance(arena.place("S"), {3.6F, 0, -6.9F}), 0.25F);
    EXPECT_TRUE(isCrouched(arena, "S"));
}

TEST(Cover, AHealerWithAWallBehindItsPatientStaysOnTheFarSide) {
    Arena arena;
    arena.room({0, 0, 6}, 20, 8);
    arena.npc("Patient", "dummy", {}, R"(, "team": "enemies")");
    arena.npc("Healer", "healer", {1, 0, 0});
    arena.player("Player", {0, 0, 12});
    arena.run(8);
    EXPECT_GT(groundDistance(arena.place("Healer"), {0, 0, 12}), 13);
}

} // namespace
} // namespace wits
