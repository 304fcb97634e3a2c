// Meshes that are very tall, or have no floor.
#include "support/levels.hpp"

namespace wits {
namespace {

void expectLevelPathAt(const World& world, float height) {
    const Path path = world.findPath({2, height, 8}, {8, height, 18});
    EXPECT_NEAR(path.length, std::hypot(6, 10), 0.01) << height;
    for (const Vec3 point : path.points) EXPECT_NEAR(point.y, height, 0.01);
}

std::string warningFor(const Navigation& level) {
    const Result<World> world = World::create(level);
    EXPECT_TRUE(world);
    return world.diagnostics().text();
}

Navigation squareFloor(float side) {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {side, 0, side});
    return level;
}

TEST(TallMesh, FloorsKeepTheirHeightsHoweverFarApart) {
    for (const float other : {-16'000.F, -3'300.F, -500.F, -409.5F, -408.9F, 409.F, 500.F, 16'000.F}) {
        Navigation level = squareFloor(20);
        addFloor(level.triangles, {0, other, 0}, {20, other, 20});
        const World world = *World::create(level);
        expectLevelPathAt(world, 0);
        expectLevelPathAt(world, other);
        EXPECT_THAT(world.findPath({2, 0, 8}, {8, other, 18}).points, IsEmpty());
    }
}

TEST(TallMesh, StairsWallsAndBoxesWorkAboveADistantPlane) {
    Navigation level = loftLevel();
    const double upstairs = World::create(level)->findPath({15, 0, 10}, {15, 3, 14}).length;
    // The plane lies under some tiles only, and the wall reaches far past every floor.
    addFloor(level.triangles, {0, -5'000, 0}, {6, -5'000, 20});
    addSheet(level.triangles, {0, -9'000, 16}, {4, 9'000, 16});
    Sim sim(World::create(level));
    EXPECT_NEAR(sim.world.findPath({15, 0, 10}, {15, 3, 14}).length, upstairs, 0.1);
    EXPECT_GT(sim.world.findPath({1, 0, 15}, {1, 0, 17}).length, 5) << "the path goes round the wall";
    sim.addWall("Crate", {3, 1, 10}, {1, 1, 1});
    EXPECT_GT(sim.world.findPath({3, 0, 7}, {3, 0, 13}).length, 6.3);
    EXPECT_NEAR(sim.world.findPath({3, -5'000, 7}, {3, -5'000, 13}).length, 6, 0.01);
    sim.add("Player", {2, 0, 15}, R"({"component": "player"})");
    sim.world.send(Walk{"Player", {15, 3, 14}, 3});
    sim.run(20);
    EXPECT_LT(length(sim.at("Player") - Vec3{15, 3, 14}), 0.5);
}

TEST(TallMesh, ALongSlopeClimbsPastTheHeightLimit) {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {800, 500, 6});
    const Path path = World::create(level)->findPath({8, 5, 3}, {792, 495, 3});
    ASSERT_FALSE(path.points.empty());
    EXPECT_NEAR(path.points.front().y, 5, 0.1);
    EXPECT_NEAR(path.points.back().y, 495, 0.1);
}

TEST(TallMesh, ATowerThatCannotBeBakedIsRefused) {
    Navigation level;
    for (int storey = 0; storey < 150; ++storey) {
        const float height = 3 * static_cast<float>(storey);
        addFloor(level.triangles, {0, height, 0}, {4, height, 4});
    }
    const Result<World> world = World::create(level);
    EXPECT_FALSE(world);
    EXPECT_THAT(world.diagnostics().text(), HasSubstr("to 450 m near x 4, z 4, which is past the limit of 409 m"));
}

TEST(MeshWithNoFloor, TheWarningNamesTheLikelyCause) {
    EXPECT_EQ(warningFor(squareFloor(20)), "");
    Navigation clockwise = loftLevel();
    for (Triangle& triangle : clockwise.triangles) std::swap(triangle[1], triangle[2]);
    EXPECT_THAT(warningFor(clockwise), HasSubstr("warning: the mesh has no floor"));
    EXPECT_THAT(warningFor(clockwise), HasSubstr("clockwise"));

    Navigation zUp = squareFloor(20);
    for (Triangle& triangle : zUp.triangles) {
        for (Vec3& at : triangle) at = {at.x, -at.z, at.y};
    }
    EXPECT_THAT(warningFor(zUp), HasSubstr("Z may be its up axis"));

    Navigation steep;
    addFloor(steep.triangles, {0, 0, 0}, {10, 20, 10});
    EXPECT_THAT(warningFor(steep), HasSubstr(R"(steeper than the "maxSlope" of 45 degrees)"));
    EXPECT_THAT(warningFor(squareFloor(0.2F)), HasSubstr(R"(0.2 x 0 x 0.2 m, so is its "scale" right?)"));
}

TEST(MeshWithNoFloor, AFileIsRefusedWithTheLikelyCause) {
    const Scratch folder;
    const Result<World> world = loadLevel(folder.write("a.obj", "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\nf 1 2 3 4"));
    EXPECT_EQ(world.diagnostics().size(), 1);
    EXPECT_THAT(world.diagnostics().text(), HasSubstr("a.obj: error: the mesh has no floor"));
    EXPECT_THAT(world.diagnostics().text(), HasSubstr("clockwise"));
}

} // namespace
} // namespace wits
