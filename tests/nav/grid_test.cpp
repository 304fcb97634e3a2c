#include "core/random.hpp"
#include "support/plain_a_star.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

Texts scatteredWalls(Random& random, int width, int height, float share) {
    Texts rows(height, std::string(width, '.'));
    for (std::string& row : rows) {
        for (char& cell : row) cell = random.unit() < share ? '#' : '.';
    }
    return rows;
}

Vec3 openCell(Random& random, const Texts& rows) {
    while (true) {
        const std::uint32_t x = random.below(static_cast<std::uint32_t>(rows[0].size()));
        const std::uint32_t z = random.below(static_cast<std::uint32_t>(rows.size()));
        if (rows[z][x] == '.') return {static_cast<float>(x), 0, static_cast<float>(z)};
    }
}

float minClearance(const Texts& rows, const Path& path) {
    float least = 2;
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        const int samples = 1 + static_cast<int>(4 * groundDistance(path.points[leg - 1], path.points[leg]));
        for (int sample = 0; sample <= samples; ++sample) {
            const float share = static_cast<float>(sample) / static_cast<float>(samples);
            least = std::min(least, clearanceOn(rows, lerp(path.points[leg - 1], path.points[leg], share)));
        }
    }
    return least;
}

void expectOptimal(const World& world, const Texts& rows, Random& random) {
    PlainAStar oracle(rows);
    for (int query = 0; query < 10; ++query) {
        const Vec3 from = openCell(random, rows);
        const Vec3 to = openCell(random, rows);
        const Path path = world.findPath(from, to);
        const double best = oracle.find(floorToInt(from.x), floorToInt(from.z), floorToInt(to.x), floorToInt(to.z));
        ASSERT_NEAR(path.gridLength.value_or(-1), best, 1e-6) << from << " to " << to;
        EXPECT_LE(path.length, std::max(best, 0.0) + 1e-3);
        EXPECT_GE(minClearance(rows, path), 0.39);
    }
}

TEST(GridPaths, AreOptimalAndClearOfWallsOnRandomMaps) {
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        // The sides are about one and two bitset words long.
        const Texts rows =
            scatteredWalls(random, 58 + seed % 9 + 64 * (seed % 2), 60 + seed % 7, random.between(0.01F, 0.4F));
        expectOptimal(Sim::onRows(rows).world, rows, random);
    }
}

TEST(GridPaths, StayOptimalAsBoxesComeAndGo) {
    Random random(1);
    const Texts ground = scatteredWalls(random, 70, 66, 0.1F);
    Sim sim = Sim::onRows(ground);
    for (int round = 0; round < 25; ++round) {
        Texts rows = ground;
        const Vec3 centre = openCell(random, rows);
        const int x = floorToInt(centre.x);
        for (int z = std::max(0, floorToInt(centre.z) - 20); z <= std::min(65, floorToInt(centre.z) + 20); ++z)
            rows[z][x] = '#';
        sim.addWall("Box", centre, {0.5, 1, 20.5});
        expectOptimal(sim.world, rows, random);
        sim.apply(Despawn{"Box"});
    }
    expectOptimal(sim.world, ground, random);
}

TEST(GridPaths, DoNotDependOnEarlierQueriesOrOnTheHistoryOfDoors) {
    for (const float radius : {0.4F, 0.9F}) {
        Random random(3);
        const Texts rows = scatteredWalls(random, 70, 66, radius < 0.5F ? 0.15F : 0.03F);
        Sim sim = Sim::onRows(rows);
        for (int door = 0; door < 4; ++door)
            sim.add(std::to_string(door), openCell(random, rows),
                    R"({"component": "door", "halfExtents": [0.4, 1, 20]})");
        for (int round = 0; round < 12; ++round) {
            sim.apply(SetDoor{std::to_string(round % 4).c_str(), round / 4 != 1});
            for (int query = 0; query < 100; ++query)
                static_cast<void>(sim.world.findPath(openCell(random, rows), openCell(random, rows), radius));
            World restored = Sim::onRows(rows).world;
            ASSERT_TRUE(restored.restore(sim.world.save()));
            for (int query = 0; query < 20; ++query) {
                const Vec3 from = openCell(random, rows) + random.inDisc(0.5F);
                const Vec3 to = openCell(random, rows);
                ASSERT_EQ(sim.world.findPath(from, to, radius).points, restored.findPath(from, to, radius).points);
            }
        }
    }
}

TEST(GridPaths, LeaveClearanceBetweenPointsThatAreNotTheCentresOfCells) {
    Random random(4);
    const Texts rows = scatteredWalls(random, 40, 40, 0.2F);
    const Sim sim = Sim::onRows(rows);
    for (int query = 0; query < 300; ++query) {
        const Vec3 from = openCell(random, rows) + random.inDisc(0.5F);
        const Vec3 to = openCell(random, rows) + random.inDisc(0.5F);
        ASSERT_GE(minClearance(rows, sim.world.findPath(from, to)), 0.39) << from << " to " << to;
    }
}

TEST(GridPaths, LeaveClearanceForTheAgent) {
    for (int seed = 0; seed < 10; ++seed) {
        Random random(seed);
        const Texts rows = scatteredWalls(random, 50, 50, 0.02F);
        const Sim sim = Sim::onRows(rows);
        for (const float radius : {0.1F, 0.5F, 0.7F, 1.F, 1.3F}) {
            EXPECT_GE(minClearance(rows, sim.world.findPath(openCell(random, rows), openCell(random, rows), radius)),
                      radius - 0.01);
        }
    }
}

TEST(GridPaths, AreSmoothedByStringPulling) {
    Sim sim;
    EXPECT_EQ(sim.world.findPath({-20.1F, 0, 3.3F}, {17, 0, -9}).points.size(), 2);
    sim.addWall("Wall", {0, 1, 0}, {0.5, 1, 10});
    const double taut = 2 * std::hypot(19.5, 10.4) + 1;
    EXPECT_NEAR(sim.world.findPath({-20, 0, 0}, {20, 0, 0}).length, taut, 0.5);
}

TEST(GridPaths, SnapWhatIsJustOffTheGroundAndRefuseWhatIsCutOff) {
    const Sim sim = Sim::onRows({"...#########.", "...#########.", "...#########."});
    EXPECT_NEAR(sim.world.findPath({0, 0, 1}, {3, 0, 1}).points.back().x, 2.1, 1e-4);
    EXPECT_EQ(sim.world.findPath({0, 0, 1}, {7, 0, 1}).status, Path::Status::unreachable);
    EXPECT_EQ(sim.world.findPath({0, 0, 1}, {12, 0, 1}).status, Path::Status::unreachable);
    EXPECT_EQ(sim.world.findPath({0, 0, 1}, {NAN, 0, 1}).status, Path::Status::unreachable);
}

TEST(GridPaths, LeaveADeadEndOnceItsWallHasGone) {
    Sim sim = Sim::onRows({"..#.....", "..#.###.", "....#...", "#####.##"});
    sim.addWall("Wall", {2, 1, 2}, {0.4F, 1, 0.4F});
    for (const Vec3 from : {Vec3{0, 0, 0}, Vec3{1, 0, 2}})
        EXPECT_EQ(sim.world.findPath(from, {5, 0, 3}).status, Path::Status::unreachable);
    sim.apply(Despawn{"Wall"});
    EXPECT_EQ(sim.world.findPath({0, 0, 0}, {5, 0, 3}).status, Path::Status::found);
}

TEST(Boxes, BlockWhatTheyListAndOnlyAtTheirHeight) {
    Sim sim;
    sim.add("Glass", {0, 1, 0},
            R"({"component": "physics_body", "blocks": ["walk"], "shape": {"halfExtents": [40, 1, 0.1]}})");
    EXPECT_TRUE(sim.world.clear({0, 1, -1}, {0, 1, 1}));
    EXPECT_EQ(sim.world.findPath({0, 0, -5}, {0, 0, 5}).status, Path::Status::unreachable);
    sim.apply(Despawn{"Glass"});
    sim.addWall("Floor", {0, -0.5, 0}, {40, 0.5, 40});
    sim.addWall("Lintel", {0, 3, 0}, {40, 0.5, 0.5});
    EXPECT_NEAR(sim.world.findPath({0, 0, -5}, {0, 0, 5}).length, 10, 1e-4);
    EXPECT_FALSE(sim.world.clear({0, 3, -5}, {0, 3, 5}));
}

TEST(Boxes, TurnAndScaleWithTheirParents) {
    const Sim sim = Sim::of(
        R"({"transform": {"position": [10, 0, 0], "rotation": [0, 1.5707964, 0], "scale": [2, 2, 2]}, "children": [
        {"name": "Wall", "transform": {"position": [0, 0, 1]}, "components": [{"component": "physics_body", "shape": {"halfExtents": [2, 1, 0.1]}}]}]})");
    EXPECT_LT(length(sim.at("Wall") - Vec3{12, 0, 0}), 1e-4);
    EXPECT_FALSE(sim.world.clear({11, 1, 3.9F}, {13, 1, 3.9F}));
    EXPECT_TRUE(sim.world.clear({11, 1, 4.1F}, {13, 1, 4.1F}));
}

TEST(Rays, DoNotSlipBetweenCellsThatMeetAtACorner) {
    EXPECT_FALSE(Sim::onRows({".#", "#."}).world.clear({0, 9, 0}, {1, 9, 1}));
}

} // namespace
} // namespace wits
