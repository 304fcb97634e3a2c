// Streaming: chunks that join each other and the scene, and edits to cells.
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/sim.hpp"
#include "support/streamed_world.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

enum class GroundKind : std::uint8_t { rows, heights, mesh, bakedMesh };

/// Returns a flat square of 16 m from the origin.
Navigation squareOf(GroundKind kind) {
    Navigation square{.originX = 0.5F, .originZ = 0.5F};
    if (kind == GroundKind::rows) square.rows.assign(16, std::string(16, '.'));
    if (kind == GroundKind::heights) square.heights.assign(16, std::vector<float>(16));
    if (kind == GroundKind::mesh || kind == GroundKind::bakedMesh) addFloor(square.triangles, {}, {16, 0, 16});
    if (kind == GroundKind::bakedMesh) nav::bakeInPlace(square);
    return square;
}

Spawn chunkAt(const std::string& name, Vec3 position, Navigation ground) {
    return {{name, {position}, {component::LevelChunk(std::move(ground))}}};
}

constexpr std::array everyKind{GroundKind::rows, GroundKind::heights, GroundKind::mesh, GroundKind::bakedMesh};
constexpr std::string_view walker = R"({"component": "body", "speed": 4})";

TEST(Chunks, EveryKindOfGroundJoinsEveryOther) {
    for (const GroundKind scene : everyKind) {
        for (const GroundKind chunk : everyKind) {
            SCOPED_TRACE(fmt::format("{} and {}", static_cast<int>(scene), static_cast<int>(chunk)));
            Sim sim(World::create(squareOf(scene)));
            sim.add("Walker", {2, 0, 3}, std::string(walker));
            sim.step();
            EXPECT_EQ(sim.world.findPath({2, 0, 3}, {30, 0, 12}).status, Path::Status::unreachable);
            sim.apply(chunkAt("East", {16, 0, 0}, squareOf(chunk)));
            const Path path = sim.world.findPath({2, 0, 3}, {30, 0, 12});
            EXPECT_EQ(path.points.size(), 2U);
            EXPECT_NEAR(path.length, length(Vec3{28, 0, 9}), 0.01);
            sim.apply(Walk{"Walker", {30, 0, 12}});
            sim.run(9);
            EXPECT_LT(length(sim.at("Walker") - Vec3{30, 0, 12}), 0.01F);
            sim.apply(Despawn{"East"});
            EXPECT_EQ(sim.world.findPath({2, 0, 3}, {30, 0, 12}).status, Path::Status::unreachable);
        }
    }
}

Sim fourSquares(GroundKind kind) {
    Sim sim(World::create());
    for (int index = 0; index < 4; ++index)
        sim.apply(chunkAt(fmt::format("Square{}", index), {index % 2 == 0 ? 0.F : -16.F, 0, index < 2 ? 0.F : -16.F},
                          squareOf(kind)));
    return sim;
}

TEST(Chunks, SeamsAndCornersAreOrdinaryGround) {
    for (const GroundKind kind : {GroundKind::rows, GroundKind::bakedMesh}) {
        Sim sim = fourSquares(kind);
        Random random(3);
        std::vector<std::pair<Vec3, Vec3>> trips{{{-9, 0, -9}, {9, 0, 9}}, {{0, 0, -9}, {0, 0, 9}}, {{5, 0, 5}, {}}};
        for (int trip = 0; trip < 200; ++trip)
            trips.emplace_back(random.inDisc(trip % 2 == 0 ? 14 : 2), random.inDisc(14));
        for (const auto& [from, to] : trips) {
            const Path path = sim.world.findPath(from, to);
            ASSERT_EQ(path.status, Path::Status::found) << from << " to " << to;
            EXPECT_NEAR(path.length, length(to - from), 0.02) << from << " to " << to;
        }
    }
}

TEST(Chunks, ACrowdCrossesSeamsAndStaysOnTheGround) {
    for (const GroundKind kind : {GroundKind::rows, GroundKind::bakedMesh}) {
        Sim sim = fourSquares(kind);
        const auto startOf = [](int index) { return forward(2 * pi * static_cast<float>(index) / 24) * 12; };
        for (int index = 0; index < 24; ++index) {
            sim.add(fmt::format("W{}", index), startOf(index), std::string(walker));
            sim.apply(Walk{fmt::format("W{}", index), -startOf(index)});
        }
        sim.run(16);
        EXPECT_EQ(sim.count(EventType::arrived), 24U);
        EXPECT_EQ(sim.count(EventType::stuck) + sim.count(EventType::unreachable), 0U);
    }
}

TEST(Chunks, PathsTakeTheBestOpeningAndWallsOnASeamHold) {
    Navigation west = squareOf(GroundKind::rows);
    for (std::size_t z = 0; z < 16; ++z) west.rows[z][15] = z == 2 || z == 12 ? '.' : '#';
    Navigation east = squareOf(GroundKind::mesh);
    addSheet(east.triangles, {0, 0, 0}, {0, 3, 6}); // It has no thickness, and closes the first opening.
    Sim sim(World::create(west));
    sim.apply(chunkAt("East", {16, 0, 0}, east));
    const Path path = sim.world.findPath({10, 0, 2.5F}, {22, 0, 2.5F});
    EXPECT_NEAR(path.length, 24.5, 1.2);
    EXPECT_FALSE(sim.world.clear({10, 1, 2.5F}, {22, 1, 2.5F}));
    EXPECT_TRUE(sim.world.clear({10, 1, 12.5F}, {22, 1, 12.5F}));
    sim.add("Door", {16, 1, 12.5F}, R"({"component": "door", "halfExtents": [0.05, 1, 1]})");
    EXPECT_EQ(sim.world.findPath({10, 0, 2.5F}, {22, 0, 2.5F}).status, Path::Status::unreachable);
    sim.apply(SetDoor{"Door", true});
    EXPECT_EQ(sim.world.findPath({10, 0, 2.5F}, {22, 0, 2.5F}).points, path.points);
}

TEST(Chunks, AGapOrACliffBetweenChunksIsNotCrossed) {
    for (const GroundKind kind : {GroundKind::rows, GroundKind::bakedMesh}) {
        for (const auto& [offset, joins] :
             {std::pair{Vec3{16, 0.3F, 0}, true}, {{17, 0, 0}, false}, {{16, 1, 0}, false}}) {
            Sim sim(World::create(squareOf(kind)));
            sim.apply(chunkAt("East", offset, squareOf(kind)));
            EXPECT_EQ(sim.world.findPath({8, 0, 8}, offset + Vec3{8, 0, 8}).status == Path::Status::found, joins)
                << offset;
        }
    }
}

TEST(Chunks, AChunkOnTheScenesGroundReplacesIt) {
    for (const bool sceneIsMesh : {false, true}) {
        Navigation scene;
        if (sceneIsMesh) addFloor(scene.triangles, {-20, 0, -20}, {20, 0, 20});
        if (!sceneIsMesh) scene.size = Vec3{40, 0, 40};
        Sim sim(World::create(scene));
        sim.apply(chunkAt("Hut", {0.2F, 0, 0.1F}, {.rows = {"#####", "#...#", "#....", "#...#", "#####"}}));
        const Path path = sim.world.findPath({-5, 0, 2}, {2, 0, 2});
        EXPECT_EQ(path.status, Path::Status::found);
        EXPECT_NEAR(path.length, 18.5, 1.5) << "It must go round to the door";
        sim.apply(Despawn{"Hut"});
        EXPECT_NEAR(sim.world.findPath({-5, 0, 2}, {2, 0, 2}).length, 7, 0.01);
    }
}

TEST(Chunks, CharactersSleepWhereTheyAreWhileTheirGroundIsAway) {
    for (const GroundKind kind : {GroundKind::rows, GroundKind::bakedMesh}) {
        Sim sim(World::create(squareOf(kind)));
        sim.apply(chunkAt("East", {16, 0, 0}, squareOf(kind)));
        sim.add("Guard", {17, 0, 8}, R"({"component": "brain", "route": [[17, 0, 14], [17, 0, 2]]})");
        sim.add("Early", {40, 0, 8}, R"({"component": "brain", "route": [[40, 0, 14], [20, 0, 2]]})");
        const auto sleeps = [&](const char* name) { return sim.world.bearing(sim.world.find(name)).asleep; };
        sim.run(1);
        const Vec3 before = sim.at("Guard");
        sim.apply(Despawn{"East"});
        sim.run(3);
        EXPECT_EQ(sim.at("Guard"), before);
        EXPECT_TRUE(sleeps("Guard") && sleeps("Early"));

        sim.apply(chunkAt("East", {16, 0, 0}, squareOf(kind)));
        EXPECT_TRUE(sim.runUntil(5, [&] { return sim.at("Guard").z > 13; }));
        EXPECT_TRUE(sleeps("Early"));
        sim.apply(chunkAt("Further", {32, 0, 0}, squareOf(kind)));
        EXPECT_TRUE(sim.runUntil(25, [&] { return sim.at("Early").x < 21; }));
        EXPECT_EQ(sim.count(EventType::unreachable) + sim.count(EventType::stuck), 0U);
    }
}

TEST(Chunks, NoiseTravelsAroundCornersAcrossASeam) {
    Sim sim(World::create());
    sim.apply(chunkAt("West", {}, {.rows = {"...", "###", "..."}}));
    sim.add("Guard", {1, 0, 0}, R"({"component": "brain", "settings": {"senses": {"hearing": {"wallDamp": 0}}}})");
    const auto hears = [&] {
        const std::size_t before = sim.count(EventType::heard);
        sim.apply(Noise{{1, 0, 2}, "gunshot"});
        sim.run(0.3);
        return sim.count(EventType::heard) > before;
    };
    EXPECT_FALSE(hears());
    sim.apply(chunkAt("East", {3, 0, 0}, {.rows = {"..", "#.", ".."}}));
    EXPECT_TRUE(hears());
}

TEST(Chunks, ABakedFileJoinsInTheSameStepAndAnUnbakedMeshALittleLater) {
    const auto stepsUntilItWalks = [](GroundKind kind) {
        Sim sim(World::create(squareOf(GroundKind::rows)));
        sim.add("Walker", {8, 0, 8}, std::string(walker));
        sim.step();
        sim.world.send(chunkAt("East", {16, 0, 0}, squareOf(kind)));
        sim.world.send(Walk{"Walker", {30, 0, 14}});
        sim.runUntil(5, [&] { return sim.at("Walker").x > 8; });
        return sim.world.steps() - 1;
    };
    EXPECT_EQ(stepsUntilItWalks(GroundKind::bakedMesh), 1U);
    EXPECT_THAT(stepsUntilItWalks(GroundKind::mesh), testing::AllOf(testing::Gt(4U), testing::Lt(15U)));
}

TEST(Chunks, BadChunksAreRejectedWithTheirCause) {
    Sim sim;
    Spawn turned = chunkAt("Turned", {}, squareOf(GroundKind::rows));
    turned.node.transform.rotation.y = 1;
    sim.apply(turned);
    sim.apply(Spawn{{"Empty", {}, {component::LevelChunk{}}}});
    sim.apply(chunkAt("Ragged", {}, {.rows = {"..", "."}}));
    using testing::HasSubstr;
    EXPECT_THAT(sim.rejections(), testing::ElementsAre(HasSubstr("not rotated or scaled"), HasSubstr("has no ground"),
                                                       HasSubstr("the first row has 2")));
    const auto damaged = readCommand(*Json::parse(
        R"({"do": "spawn", "node": {"components": [{"component": "level_chunk", "packedMesh": "AAAA"}]}})"));
    EXPECT_THAT(damaged.diagnostics().text(), HasSubstr("is damaged"));
}

TEST(Chunks, ASaveInMidStreamResumesToTheSameHashes) {
    constexpr StreamedWorld::Options options{.chunkSide = 16, .reach = 1, .guardsPerChunk = 2};
    StreamedWorld unbroken(options);
    StreamedWorld resumed(options);
    for (int step = 0; step < 200; ++step) {
        // The second world is often replaced by one that has nothing but the snapshot.
        if (step % 13 == 5) {
            resumed.world = *World::create();
            ASSERT_TRUE(resumed.world.restore(unbroken.world.save()));
        }
        for (StreamedWorld* each : {&unbroken, &resumed}) {
            each->stream();
            each->world.step(Duration::hz(30));
        }
        ASSERT_EQ(resumed.world.hash(), unbroken.world.hash()) << step;
    }
    EXPECT_GT(unbroken.playerPosition().x, 33);
}

TEST(Chunks, SuspendedSearchesAndBakesResumeExactly) {
    expectResumesExactly(
        [] {
            Navigation maze = squareOf(GroundKind::rows);
            for (std::size_t x = 0; x < 14; ++x) maze.rows[4][x] = maze.rows[10][x + 2] = '#';
            Sim sim(World::create(maze));
            sim.add("Settings", {}, R"({"component": "settings", "routeBudget": 30})");
            sim.add("Guard", {1, 0, 1}, R"({"component": "brain", "route": [[8, 0, 30], [1, 0, 1]]})");
            sim.world.schedule({chunkAt("South", {0, 0, 16}, squareOf(GroundKind::mesh)), Duration::seconds(0.05)});
            sim.world.schedule({SetCells{{3, 0, 4}}, Duration::seconds(0.5)});
            return sim;
        },
        45, 8);
}

TEST(Cells, DiggingAndBuildingChangePathsAndSightAtOnce) {
    Sim sim = Sim::onRows({"..#..", "..#..", "..#.."});
    sim.apply(SetCells{{2, 0, 1}});
    EXPECT_NEAR(sim.world.findPath({0, 0, 1}, {4, 0, 1}).length, 4, 1e-3);
    EXPECT_TRUE(sim.world.clear({0, 1, 1}, {4, 1, 1}));
    sim.add("Walker", {3, 0, 1}, std::string(walker));
    sim.apply(SetCells{{3, 0, 0}, Vec3{3, 0, 2}, false});
    EXPECT_FALSE(sim.world.clear({0, 1, 1}, {4, 1, 1}));
    EXPECT_GT(std::abs(sim.at("Walker").x - 3), 0.85F) << "It is moved out of the new wall";

    World restored = *World::create({{"..#..", "..#..", "..#.."}});
    ASSERT_TRUE(restored.restore(sim.world.save()));
    EXPECT_EQ(restored.findPath({0, 0, 1}, {2, 0, 1}).points.back(), (Vec3{2, 0, 1}));
    EXPECT_FALSE(restored.clear({2, 1, 1}, {4, 1, 1}));

    sim.apply(SetCells{{30, 0, 1}});
    EXPECT_THAT(sim.rejections(), testing::ElementsAre(testing::HasSubstr("no grid cell")));
}

TEST(Cells, EditsOutlastTheirChunk) {
    Sim sim(World::create());
    const Spawn chunk = chunkAt("Mine", {10, 0, 0}, {.rows = {".#."}});
    sim.apply(chunk);
    sim.apply(SetCells{{11, 0, 0}});
    sim.apply(Despawn{"Mine"});
    sim.apply(chunk);
    EXPECT_EQ(sim.world.findPath({10, 0, 0}, {12, 0, 0}).status, Path::Status::found);
}

/// The connectivity of a grid is kept in tiles of 64 cells, so the grid spans several.
TEST(Cells, RandomEditsGiveTheSamePathsAsAFreshGrid) {
    constexpr int side = 140;
    Random random(5);
    Texts rows(side, std::string(side, '.'));
    for (std::string& row : rows) std::ranges::generate(row, [&] { return random.unit() < 0.38F ? '#' : '.'; });
    Sim sim = Sim::onRows(rows);
    const auto anywhere = [&] {
        return Vec3{static_cast<float>(random.below(side)), 0, static_cast<float>(random.below(side))};
    };
    int found = 0;
    for (int round = 0; round < 25; ++round) {
        const Vec3 from = anywhere();
        const Vec3 to = componentMin(from + (round % 4 < 2 ? Vec3{70, 0, 1} : Vec3{0, 0, 70}), {side - 1, 0, side - 1});
        sim.apply(SetCells{from, to, round % 2 == 0});
        for (auto z = static_cast<std::size_t>(from.z); z <= static_cast<std::size_t>(to.z); ++z)
            std::fill(&rows[z][static_cast<std::size_t>(from.x)], &rows[z][static_cast<std::size_t>(to.x)] + 1,
                      round % 2 == 0 ? '.' : '#');
        const World fresh = *World::create({rows});
        for (int query = 0; query < 12; ++query) {
            const std::array ends{anywhere(), anywhere()};
            const Path path = sim.world.findPath(ends[0], ends[1]);
            ASSERT_EQ(path.points, fresh.findPath(ends[0], ends[1]).points);
            found += path.points.empty() ? 0 : 1;
        }
    }
    EXPECT_THAT(found, testing::AllOf(testing::Gt(30), testing::Lt(270)));
}

TEST(ThinWalls, BlockMovementAndSightBetweenCellsAndLeaveTheCellsOpen) {
    // A corridor one cell wide along z 1, which is open only at its east end.
    Navigation level{.rows = Texts(3, "....")};
    level.walls = {{{-0.5F, 0, 0.5F}, {2.5F, 0, 0.5F}}, {{-0.5F, 0, 1.5F}, {3.5F, 0, 1.5F}}};
    Sim sim(World::create(level));
    EXPECT_NEAR(sim.world.findPath({0, 0, 1}, {2, 0, 1}).length, 2, 1e-3);
    EXPECT_NEAR(sim.world.findPath({0, 0, 0}, {0, 0, 1}).length, 6.6, 0.5);
    EXPECT_EQ(sim.world.findPath({0, 0, 1}, {0, 0, 2}, 0.1F).status, Path::Status::unreachable);
    EXPECT_FALSE(sim.world.clear({0, 1, 0}, {0, 1, 1}));
    EXPECT_TRUE(sim.world.clear({3, 1, 0}, {3, 1, 1}));
    for (int index = 0; index < 4; ++index) sim.add(fmt::format("W{}", index), {1, 0, 1}, std::string(walker));
    sim.run(3, [&] {
        for (const Body& body : sim.world.bodies())
            ASSERT_LT(body.position.z, 1.11F) << "A crowd pushed it into the wall";
    });
}

} // namespace
} // namespace wits
