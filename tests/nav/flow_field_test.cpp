#include "support/maze_scenes.hpp"
#include "support/sim.hpp"

namespace wits {
namespace {

/// Returns the share of the chasers that move within a number of steps.
double shareThatSetsOff(Sim& sim, int steps) {
    const std::vector<Body> before(sim.world.bodies().begin(), sim.world.bodies().end());
    std::vector<bool> moved(before.size());
    for (int step = 0; step < steps; ++step) {
        sim.step();
        for (std::size_t index = 0; index < moved.size(); ++index)
            moved[index] = moved[index] || sim.world.bodies()[index].position != before[index].position;
    }
    return static_cast<double>(std::ranges::count(moved, true)) / static_cast<double>(moved.size());
}

/// A small crowd, with a budget that makes its flow field take many steps.
Sim slowCrowd() {
    Sim sim(maze_scenes::chasersInMaze(41, 100));
    sim.add("Rules", {}, R"({"component": "settings", "routeBudget": 400})");
    return sim;
}

TEST(FlowField, FiveThousandChasersInAMazeSetOffWithinASecond) {
    Sim sim(maze_scenes::chasersInMaze(301, 5'000));
    sim.apply(Walk{"P", {}, 5});
    EXPECT_GE(shareThatSetsOff(sim, 30), 0.99);
    EXPECT_EQ(sim.count(EventType::unreachable), 0);
}

TEST(FlowField, LeadsChasersTowardTheirTargetAndKeepsThemOutOfWalls) {
    const Texts rows = maze_scenes::mazeRows(41, 1);
    Sim sim = slowCrowd();
    const auto meanDistance = [&] {
        double total = 0;
        for (const Body& body : sim.world.bodies()) total += sim.world.findPath(body.position, sim.at("P")).length;
        return total / static_cast<double>(sim.world.bodies().size());
    };
    const double before = meanDistance();
    sim.run(15);
    EXPECT_LT(meanDistance(), before - 25); // They run at 2.5 m/s.
    for (const Body& body : sim.world.bodies()) EXPECT_GE(clearanceOn(rows, body.position), 0.39);
}

TEST(FlowField, IsNotFollowedThroughAWallThatHasAppeared) {
    Sim sim = slowCrowd();
    sim.step(10);
    const Path way = sim.world.findPath({}, sim.at("P"));
    sim.addWall("Wall", raised(way.points[way.points.size() / 2], 1), {0.4F, 1, 0.4F});
    const auto countCutOff = [&] {
        return std::ranges::count_if(sim.world.bodies(), [&](const Body& body) {
            return sim.world.findPath(body.position, sim.at("P")).status == Path::Status::unreachable;
        });
    };
    const std::ptrdiff_t cutOff = countCutOff();
    ASSERT_GT(cutOff, 0);
    sim.run(10);
    EXPECT_EQ(countCutOff(), cutOff);
    EXPECT_EQ(std::ssize(sim.all(EventType::unreachable)), cutOff);
}

TEST(FlowField, ResumesExactlyFromASaveInAnyStepWhileTheLevelChanges) {
    expectResumesExactly(
        [] {
            Sim sim = slowCrowd();
            const Node crate{"Crate", {{2, 1, 2}}, {component::PhysicsBody{{.halfExtents = {0.4F, 1, 0.4F}}}}};
            sim.world.schedule({Spawn{crate}, Duration::seconds(0.2)});
            sim.world.schedule({Despawn{"Crate"}, Duration::seconds(0.6)});
            sim.apply(Walk{"P", {}, 3});
            return sim;
        },
        30, 15);
}

} // namespace
} // namespace wits
