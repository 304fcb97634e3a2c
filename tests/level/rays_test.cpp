#include "support/embree_rays.hpp"
#include "support/levels.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

void expectRaysOfEmbree(const Navigation& level) {
    const level::LevelGeometry ground(level);
    EmbreeRays embree(level.triangles);
    const level::Aabb extent = ground.bounds().grown({1, 1, 1});
    Random random(7);
    const auto anyPoint = [&] {
        return extent.low +
               Vec3{extent.size().x * random.unit(), extent.size().y * random.unit(), extent.size().z * random.unit()};
    };
    int blocked = 0;
    for (int ray = 0; ray < 5'000; ++ray) {
        const Vec3 from = anyPoint();
        const Vec3 to = anyPoint();
        const float reach = embree.reach(from, to);
        const float metres = length(to - from);
        ASSERT_NEAR(ground.raycast(from, to) * metres, reach * metres, 0.02) << from << " to " << to;
        if (reach < 1 && std::min(reach, 1 - reach) * metres < 0.01F) continue; // An end rests on a triangle.
        ASSERT_EQ(ground.isClear(from, to), embree.clear(from, to)) << from << " to " << to;
        blocked += reach < 1 ? 1 : 0;
    }
    EXPECT_GT(blocked, 500);
    EXPECT_LT(blocked, 4'990);
}

TEST(MeshRays, AgreeWithEmbreeInTheLoft) {
    expectRaysOfEmbree(loftLevel());
}

TEST(MeshRays, AgreeWithEmbreeOnEachPublicMesh) {
    NEEDS_DATA();
    for (const PublicMesh& mesh : publicMeshes()) {
        SCOPED_TRACE(mesh.name);
        expectRaysOfEmbree(mesh.navigation());
    }
}

TEST(MeshRays, FindNoCrackBetweenTrianglesAndMayEndOnAFloor) {
    const World world = *World::create(loftLevel());
    Random random(3);
    for (int ray = 0; ray < 2'000; ++ray) {
        const float along = random.between(0.1F, 0.9F);
        const Vec3 onSeam{10 + 10 * along, 3, 20 * along};
        const Vec3 away = raised(random.inDisc(2), 1);
        ASSERT_FALSE(world.clear(onSeam + away, onSeam - away)) << onSeam;
        ASSERT_TRUE(world.clear(onSeam + away, onSeam)) << onSeam;
    }
}

TEST(GridRays, ReachAsFarAsTheFirstWall) {
    const level::LevelGeometry ground(Navigation{{"....#..#.."}});
    EXPECT_NEAR(ground.raycast({0, 1, 0}, {10, 1, 0}), 0.35, 1e-3);
    EXPECT_NEAR(ground.raycast({9, 1, 0}, {-1, 1, 0}), 0.15, 1e-3);
    EXPECT_EQ(ground.raycast({0, 1, 0}, {3, 1, 0}), 1);
    EXPECT_EQ(ground.raycast({4, 1, 0}, {0, 1, 0}), 0);
}

TEST(HillRays, StopWhereTinyStepsFirstGoUnderground) {
    Random random(5);
    Navigation level{.cellSize = 2.F, .originX = -7, .heights = {12, std::vector<float>(9)}};
    for (std::vector<float>& row : level.heights) std::ranges::generate(row, [&] { return random.between(0, 3); });
    const level::LevelGeometry ground(level);
    const auto anyPoint = [&] { return Vec3{random.between(-8, 10), random.between(1, 4), random.between(-1, 23)}; };
    int blocked = 0;
    for (int ray = 0; ray < 500; ++ray) {
        const Vec3 from = anyPoint();
        const Vec3 to = anyPoint();
        const float reach = ground.raycast(from, to);
        const auto clearance = [&](float share) {
            return lerp(from, to, share).y - ground.heightAt(lerp(from, to, share));
        };
        for (int step = 0; step < 500 && reach > 0; ++step)
            ASSERT_GT(clearance(reach * static_cast<float>(step) / 500), -0.011);
        ASSERT_TRUE(reach == 1 || clearance(reach) < 0);
        ASSERT_EQ(ground.isClear(from, to), reach == 1);
        blocked += reach < 1 ? 1 : 0;
    }
    EXPECT_GT(blocked, 100);
    EXPECT_LT(blocked, 400);
}

} // namespace
} // namespace wits
