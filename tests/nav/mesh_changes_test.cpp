// Boxes that cut a navmesh or move across it, and bakes that are spread over steps.
#include "support/files.hpp"
#include "support/levels.hpp"
#include "support/plain_threads.hpp"
#include "support/sim.hpp"
#include "support/streamed_world.hpp"

namespace wits {
namespace {

struct Crate {
    Vec3 centre;
    Vec3 half;
    float yaw;

    [[nodiscard]] float distanceTo(Vec3 point) const {
        const Vec3 apart = point - centre;
        return length(componentMax({}, Vec3{std::abs(dot(apart, forward(yaw + pi / 2))) - half.x, 0,
                                            std::abs(dot(apart, forward(yaw))) - half.z}));
    }
};

float clearance(Vec3 point, std::span<const Crate> crates) {
    float least = INFINITY;
    for (const Crate& crate : crates) least = std::min(least, crate.distanceTo(point));
    return least;
}

float clearanceAlong(const Path& path, std::span<const Crate> crates) {
    float least = INFINITY;
    for (std::size_t leg = 1; leg < path.points.size(); ++leg) {
        for (int part = 0; part <= 40; ++part)
            least = std::min(
                least, clearance(lerp(path.points[leg - 1], path.points[leg], static_cast<float>(part) / 40), crates));
    }
    return least;
}

/// A fine grid that is blocked by the same boxes tells which points must be connected.
TEST(MeshCuts, PathsKeepClearOfRandomBoxesAndAreFoundWhereAGridFindsThem) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        Random random(seed);
        Navigation floor;
        addFloor(floor.triangles, {-12, 0, -12}, {12, 0, 12});
        Sim mesh(World::create(floor));
        Sim grid(World::create({.size = Vec3{23, 0, 23}, .cellSize = 0.1F}));
        std::vector<Crate> crates;
        for (int index = 0; index < 30; ++index) {
            const bool aligned = seed % 2 == 0; // Aligned boxes share edges and corners.
            const auto rounded = [&](float value) { return aligned ? std::round(2 * value) / 2 : value; };
            crates.push_back({{rounded(random.between(-12, 12)), 0.5F, rounded(random.between(-12, 12))},
                              {rounded(random.between(0.3F, 2.5F)), 0.5F, rounded(random.between(0.3F, 1))},
                              aligned ? 0 : random.between(-pi, pi)});
            const Component body = component::PhysicsBody{{.halfExtents = crates.back().half}};
            const Component area = component::Area{.radius = random.between(0.5F, 3), .tag = "mud"};
            for (Sim* sim : {&mesh, &grid})
                sim->apply(Spawn{{{}, {crates.back().centre, {0, crates.back().yaw, 0}}, {body}}});
            if (index % 3 == 0) mesh.apply(Spawn{{{}, {random.inDisc(12)}, {area}}});
        }
        for (int trip = 0; trip < 80; ++trip) {
            const std::array ends{random.inDisc(10.5F), random.inDisc(10.5F)};
            if (std::min(clearance(ends[0], crates), clearance(ends[1], crates)) < 0.7F) continue;
            const Path path = mesh.world.findPath(ends[0], ends[1]);
            const Path reference = grid.world.findPath(ends[0], ends[1], 0.45F);
            if (reference.status != Path::Status::found) continue;
            ASSERT_EQ(path.status, Path::Status::found) << seed << ": " << ends[0] << " to " << ends[1];
            EXPECT_LT(groundDistance(path.points.front(), ends[0]) + groundDistance(path.points.back(), ends[1]),
                      0.01F);
            EXPECT_LT(path.length, 1.3 * reference.length + 0.5);
            EXPECT_GT(clearanceAlong(path, crates), 0.36F) << seed;
        }
    }
}

Sim hallWithCart() {
    Navigation hall;
    addFloor(hall.triangles, {0, 0, 0}, {30, 0, 8});
    Sim sim(World::create(hall));
    sim.addWall("Cart", {15, 0.5F, 1}, {1, 0.5F, 1.5F});
    return sim;
}

TEST(MovingBoxes, ABoxCutsTheNavmeshOnlyWhileItRests) {
    Sim sim = hallWithCart();
    const auto lengthAcross = [&] { return sim.world.findPath({10, 0, 4}, {20, 0, 4}).length; };
    EXPECT_NEAR(lengthAcross(), 10, 0.01);
    sim.apply(Teleport{"Cart", Vec3{15, 0.5F, 4}});
    EXPECT_GT(lengthAcross(), 10.5) << "One move counts at once";
    sim.run(1);
    sim.run(1, [&] { sim.world.send(SetPose{"Cart", sim.at("Cart") + Vec3{0.02F, 0, 0}}); });
    EXPECT_NEAR(lengthAcross(), 10, 0.01);
    EXPECT_FALSE(sim.world.clear({10, 0.5F, 4}, {20, 0.5F, 4}));
    sim.run(0.5, [&] { sim.world.send(SetPose{"Cart", sim.at("Cart")}); });
    EXPECT_GT(lengthAcross(), 10.5);
}

TEST(MovingBoxes, BodiesWalkAroundAMovingBoxAndArePushedByIt) {
    for (const float cartSpeed : {-1.F, 0.3F}) {
        Sim sim = hallWithCart();
        sim.apply(Teleport{"Cart", Vec3{15, 0.5F, 4}});
        sim.add("Walker", {5, 0, 4.2F}, R"({"component": "body", "speed": 3})");
        sim.add("Idler", {15 + 4 * cartSpeed / std::abs(cartSpeed), 0, 3.2F}, R"({"component": "body"})");
        sim.run(10, [&] {
            if (sim.world.steps() == 6) sim.world.send(Walk{"Walker", {27, 0, 4}});
            for (const Body& body : sim.world.bodies())
                ASSERT_GT((Crate{sim.at("Cart"), {1, 0, 1.5F}, 0}.distanceTo(body.position)), 0.25F);
            sim.world.send(SetPose{"Cart", sim.at("Cart") + Vec3{cartSpeed / 30, 0, 0}});
        });
        EXPECT_EQ(sim.count(EventType::arrived, "Walker"), 1U) << sim.at("Walker");
    }
}

TEST(MovingBoxes, ASaveResumesExactly) {
    expectResumesExactly(
        [] {
            Sim sim = hallWithCart();
            sim.add("Guard", {12, 0, 2}, R"({"component": "brain", "route": [[20, 0, 2], [10, 0, 2]]})");
            for (int step = 1; step < 15; ++step)
                sim.world.schedule({SetPose{"Cart", Vec3{15, 0.5F, 1 + 0.05F * static_cast<float>(step)}},
                                    Duration::seconds(step / 30.0)});
            return sim;
        },
        30, 10);
}

Sim bossArrivesLate(WorldOptions options = {}) {
    Sim sim(World::create(twoGapLevel(), std::move(options)));
    component::Brain boss{.preset = "boss", .route = {{{15, 0, 5}, {5, 0, 5}}}};
    sim.world.schedule({Spawn{{"Boss", {{5, 0, 5}}, {boss}}}, Duration::seconds(0.1)});
    return sim;
}

TEST(GradualBakes, ANewSizeOfBodyWaitsForItsNavmeshAndThenTakesTheWideGap) {
    Sim sim = bossArrivesLate();
    float furthestSouth = 0;
    EXPECT_TRUE(sim.runUntil(25, [&] {
        if (!sim.world.find("Boss")) return false;
        furthestSouth = std::max(furthestSouth, sim.at("Boss").z);
        return groundDistance(sim.at("Boss"), {15, 0, 5}) < 1;
    }));
    EXPECT_GT(furthestSouth, 15);
    EXPECT_EQ(sim.count(EventType::unreachable) + sim.count(EventType::stuck), 0U);
}

TEST(GradualBakes, ResultsDependNeitherOnThreadsNorOnQueriesNorOnSaves) {
    Sim plain = bossArrivesLate();
    Sim threaded = bossArrivesLate(onPlainThreads(3));
    Sim queried = bossArrivesLate();
    for (int step = 0; step < 40; ++step) {
        for (Sim* sim : {&plain, &threaded, &queried}) sim->step();
        EXPECT_EQ(queried.world.findPath({5, 0, 5}, {15, 0, 5}, 0.9F).status, Path::Status::found);
        ASSERT_EQ(threaded.world.hash(), plain.world.hash());
        ASSERT_EQ(queried.world.hash(), plain.world.hash());
    }
    expectResumesExactly([] { return bossArrivesLate(); }, 20, 6);
}

} // namespace
} // namespace wits
