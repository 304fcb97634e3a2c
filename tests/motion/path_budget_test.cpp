#include "support/cost_scenes.hpp"
#include "support/levels.hpp"

namespace wits {
namespace {

std::string budgetOf(int units) {
    return fmt::format(R"({{"component": "settings", "routeBudget": {}}})", units);
}

std::string guardWith(std::string_view costs, Vec3 goal) {
    return fmt::format(R"({{"component": "brain", "route": [[{}, {}, {}]],
                           "settings": {{"move": {{"walk": 6, "costs": {{{}}}}}}}}})",
                       goal.x, goal.y, goal.z, costs);
}

/// A corridor that winds from (0, 0) to (0, 4 × `bends`).
Texts windingRows(int bends) {
    Texts rows(4 * bends + 1, "......");
    for (std::size_t row = 1; row < rows.size(); row += 2) rows[row] = row % 4 == 1 ? "#####." : ".#####";
    return rows;
}

/// A floor of 60 × 20 m, with walls that a path from end to end must weave between.
Navigation slalomMesh() {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {60, 0, 20});
    for (int wall = 1; wall < 10; ++wall) {
        const auto x = static_cast<float>(6 * wall);
        addSheet(level.triangles, {x, 0, wall % 2 == 0 ? 0.F : 4.F}, {x, 3, wall % 2 == 0 ? 16.F : 20.F});
    }
    return level;
}

/// Each kind of search, in a world whose budget is too small to finish it in one step. The agent is called `A`.
struct SlowSearch {
    std::string name;
    Sim (*make)();
    /// A place beside the path, for a crate.
    Vec3 aside;

    friend std::ostream& operator<<(std::ostream& out, const SlowSearch& search) { return out << search.name; }
};

Sim slowJumpSearch() {
    Sim sim = Sim::onRows(windingRows(10));
    sim.add("Rules", {}, budgetOf(16));
    sim.add("A", {}, guardWith("", {0, 0, 40}));
    return sim;
}

Sim slowWalkCommand() {
    Sim sim = Sim::onRows(windingRows(10));
    sim.add("Rules", {}, budgetOf(16));
    sim.add("A", {}, R"({"component": "player"})");
    sim.apply(Walk{"A", {0, 0, 40}, 6});
    return sim;
}

Sim slowWeightedSearch() {
    Sim sim;
    sim.add("Rules", {}, budgetOf(800));
    sim.add("Road", {0, 0, 6}, R"({"component": "area", "tag": "road", "halfExtents": [20, 1, 1]})");
    sim.add("A", {-25, 0, 0}, guardWith(R"("road": 0.5)", {25, 0, 0}));
    return sim;
}

Sim slowMeshSearch() {
    Sim sim(World::create(slalomMesh()));
    sim.add("Rules", {}, budgetOf(16));
    sim.add("A", {1, 0, 10}, guardWith("", {59, 0, 10}));
    return sim;
}

class SlicedSearch : public testing::TestWithParam<SlowSearch> {};

INSTANTIATE_TEST_SUITE_P(Kinds, SlicedSearch,
                         testing::Values(SlowSearch{"JumpPoint", slowJumpSearch, {20, 1, 20}},
                                         SlowSearch{"WalkCommand", slowWalkCommand, {20, 1, 20}},
                                         SlowSearch{"Weighted", slowWeightedSearch, {-15, 1, 3}},
                                         SlowSearch{"Mesh", slowMeshSearch, {3, 1, 18}}),
                         [](const auto& each) { return each.param.name; });

TEST_P(SlicedSearch, IsSpreadOverStepsAndThenFollowed) {
    Sim sim = GetParam().make();
    const Vec3 start = sim.at("A");
    sim.step(4);
    EXPECT_EQ(sim.world.stats().routesWaiting, 1);
    EXPECT_EQ(sim.at("A"), start);
    EXPECT_TRUE(sim.runUntil(90, [&] { return sim.count(EventType::arrived) == 1; }));
    EXPECT_EQ(sim.count(EventType::unreachable), 0);
}

TEST_P(SlicedSearch, ResumesExactlyFromASaveInAnyStepWhileTheLevelChanges) {
    expectResumesExactly(
        [] {
            Sim sim = GetParam().make();
            const Node crate{"Crate", {GetParam().aside}, {component::PhysicsBody{{.halfExtents = {1, 1, 1}}}}};
            sim.world.schedule({Spawn{crate}, Duration::seconds(0.1)});
            sim.world.schedule({Despawn{"Crate"}, Duration::seconds(0.25)});
            return sim;
        },
        20, 25);
}

TEST_P(SlicedSearch, FinishesThoughTheLevelChangesOnEveryStep) {
    Sim sim = GetParam().make();
    sim.addWall("Crate", GetParam().aside, {0.5F, 1, 0.5F});
    const Vec3 start = sim.at("A");
    EXPECT_TRUE(sim.runUntil(5, [&] {
        sim.world.send(Teleport{"Crate", GetParam().aside + Vec3{sim.world.steps() % 2 == 0 ? 0.F : 1.F, 0, 0}});
        return length(sim.at("A") - start) > 2;
    }));
}

TEST_P(SlicedSearch, IsDroppedWithItsAgent) {
    Sim sim = GetParam().make();
    sim.step(3);
    sim.apply(Despawn{"A"});
    sim.step();
    EXPECT_EQ(sim.world.stats().routesWaiting, 0);
    EXPECT_TRUE(sim.world.restore(sim.world.save()));
}

TEST(PathBudget, AWallThatAppearsBehindASuspendedSearchIsNotCrossed) {
    Sim sim = slowWeightedSearch();
    sim.step(4);
    sim.addWall("Wall", {-22, 1, 0}, {0.5F, 1, 15});
    ASSERT_TRUE(sim.runUntil(60, [&] { return sim.at("A").x > -22; }));
    EXPECT_GT(std::abs(sim.at("A").z), 15);
}

TEST(PathBudget, ANewGoalReplacesTheOneOfASuspendedSearch) {
    Sim sim = slowWalkCommand();
    sim.step(3);
    sim.apply(Walk{"A", {4, 0, 0}, 6});
    sim.run(1.5);
    EXPECT_EQ(sim.at("A"), (Vec3{4, 0, 0}));
}

TEST(PathBudget, AVeryLongPathIsWalkedToItsEnd) {
    const Texts rows = windingRows(50);
    Sim sim = Sim::onRows(rows);
    sim.add("A", {}, R"({"component": "body"})");
    sim.apply(Walk{"A", {0, 0, 200}, 20});
    sim.run(45, [&] { ASSERT_GE(clearanceOn(rows, sim.at("A")), 0.39); });
    EXPECT_EQ(sim.at("A"), (Vec3{0, 0, 200}));
}

TEST(PathBudget, AGuardThatPrefersRoadsSetsOffWithinASecond) {
    for (const int side : {512, 2'048}) {
        World world = cost_scenes::distantRoad(side);
        EXPECT_EQ(cost_scenes::fractionThatMoved(world, 30), 1) << side;
    }
}

TEST(PathBudget, AGoalInsideForbiddenGroundIsReportedWithinASecond) {
    Sim sim(cost_scenes::fencedGoal(512));
    sim.run(1);
    EXPECT_EQ(sim.count(EventType::unreachable), 1);
}

TEST(PathBudget, AThousandGuardsAmongAThousandAreasSetOffWithinTwoSeconds) {
    World world = cost_scenes::puddles(1'000);
    EXPECT_GE(cost_scenes::fractionThatMoved(world, 60), 0.99);
}

TEST(PathBudget, ManyLongSearchesDoNotDelayAShortOneAndAllFinish) {
    Sim sim(World::create({.size = Vec3{300, 0, 300}}));
    sim.add("Road", {0, 0, 20}, R"({"component": "area", "tag": "road", "halfExtents": [100, 1, 2]})");
    for (int index = 0; index < 20; ++index) {
        sim.add(fmt::format("Long{}", index), {-140, 0, static_cast<float>(-2 * index)},
                guardWith(R"("road": 0.5)", {140, 0, 0}));
    }
    sim.step(6);
    sim.add("Short", {0, 0, -100}, guardWith("", {5, 0, -100}));
    sim.step(4);
    EXPECT_GT(sim.world.stats().routesWaiting, 8);
    EXPECT_GT(sim.at("Short").x, 0);
    sim.run(4);
    for (int index = 0; index < 20; ++index) EXPECT_GT(sim.at(fmt::format("Long{}", index)).x, -139) << index;
}

} // namespace
} // namespace wits
