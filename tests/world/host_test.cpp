// A game that supplies its own ray casts, light, pathfinding, damage and files through `Host`.
#include "core/random.hpp"
#include "support/sim.hpp"
#include "wits/replay.hpp"

namespace wits {
namespace {

/// A game whose only wall lies along z = 0, from x = -6 to 6.
class HostCallbacks : public testing::Test {
protected:
    static bool crossesWall(Vec3 from, Vec3 to) {
        return (from.z < 0) != (to.z < 0) && std::abs(from.x + (to.x - from.x) * from.z / (from.z - to.z)) < 6;
    }

    void ownRays() {
        host.rays = [this](std::span<Ray> rays) {
            batches.push_back(rays.size());
            for (Ray& ray : rays) ray.blocked = crossesWall(ray.from, ray.to);
        };
    }

    void ownRoutes() {
        host.routes = [](std::span<RouteRequest> requests) {
            for (RouteRequest& request : requests) {
                if (request.to.x > 50) continue;
                if (crossesWall(request.from, request.to)) request.corners.push_back({7, 0, 0});
                request.corners.push_back(request.to);
            }
        };
    }

    void start(const Navigation& level = {.size = Vec3{80, 0, 80}}) {
        host.log = [this](const LogLine& line) { logged.push_back(line.text); };
        options.host = std::make_shared<const Host>(host);
        sim = Sim(World::create(level, options));
    }

    Host host;
    WorldOptions options;
    Sim sim;
    std::vector<std::size_t> batches;
    Texts logged;
};

TEST_F(HostCallbacks, InspectionAndQueriesUseThemAndChangeNoRecording) {
    ownRays();
    ownRoutes();
    start();
    Recorder recorder(sim.world, {.size = Vec3{80, 0, 80}});
    const Entity player = sim.add("Player", {0, 0, 4}, R"({"component": "player"})");
    const Entity guard = sim.add("Guard", {0, 0, -3}, R"({"component": "brain", "preset": "turret"})");
    sim.step();
    const SightReport report = explainSight(sim.world, guard, player);
    EXPECT_EQ(report.verdict, SightReport::Verdict::blocked);
    EXPECT_EQ(report.text, "Something in the game's level is in the way");
    EXPECT_NEAR(report.blockedAt.value_or(Vec3{9, 9, 9}).z, 0, 0.06);
    EXPECT_THAT(sim.world.findPath({0, 0, -3}, {0, 0, 4}).points,
                ElementsAre(Vec3{0, 0, -3}, Vec3{7, 0, 0}, Vec3{0, 0, 4}));
    EXPECT_EQ(sim.world.findPath({}, {60, 0, 0}).status, Path::Status::unreachable);

    DebugView view;
    view.draw(sim.world, {.style = DebugView::Style::cones});
    EXPECT_GT(view.points.size(), 10);
    for (const Vec3 point : view.points) EXPECT_FALSE(crossesWall({0, 0, -3}, point - Vec3{0, 0, 0.1F})) << point;

    sim.run(1);
    Result<Replay> replay = openRecording(recorder.save());
    ASSERT_TRUE(replay && replay->recorder.seek(recorder.lastStep()));
    EXPECT_EQ(replay->world->hash(), sim.world.hash());
}

TEST_F(HostCallbacks, RaysDecideWhatIsSeenAndComeInBatches) {
    ownRays();
    start();
    sim.add("Player", {0, 0, 4}, R"({"component": "player"})");
    for (int index = 0; index < 30; ++index)
        sim.add("Guard" + std::to_string(index),
                {static_cast<float>(index % 6) - 3, 0, -2 - static_cast<float>(index) / 6},
                R"({"component": "brain"})");
    sim.run(3);
    EXPECT_EQ(sim.count(EventType::spotted), 0);
    EXPECT_LE(batches.size(), 90);
    EXPECT_GT(std::ranges::max(batches), 10);

    sim.apply(Teleport{"Player", Vec3{0, 0, -0.5F}});
    sim.run(2);
    EXPECT_GT(sim.count(EventType::spotted), 0);
}

TEST_F(HostCallbacks, RaysStopShotsButAreNotAskedBetweenSteps) {
    ownRays();
    start();
    sim.add("Player", {0, 0, 4}, R"({"component": "player"})");
    sim.add("Hidden", {0, 0, -4}, R"({"component": "brain", "preset": "dummy"})");
    sim.add("Exposed", {4, 0, 4}, R"({"component": "brain", "preset": "dummy"})");
    sim.apply(Shoot{"Player", Vec3{0, 1, -4}});
    sim.apply(Shoot{"Player", Vec3{4, 1, 4}});
    sim.step();
    EXPECT_EQ(sim.count(EventType::damaged, "Hidden"), 0);
    EXPECT_EQ(sim.count(EventType::damaged, "Exposed"), 1);
    batches.clear();
    EXPECT_TRUE(sim.world.clear({0, 1, 4}, {0, 1, -4}));
    EXPECT_THAT(batches, IsEmpty());
}

TEST_F(HostCallbacks, LightDecidesWhatANightWatchSees) {
    float level = NAN;
    host.light = [&](std::span<LightProbe> probes) {
        for (LightProbe& probe : probes) probe.level = level;
    };
    start();
    sim.add("Player", {0, 0, 8}, R"({"component": "player"})");
    sim.add("Watch", {}, R"({"component": "brain", "preset": "nightwatch"})");
    sim.run(3);
    EXPECT_EQ(sim.count(EventType::spotted), 0);
    level = 0.8F;
    sim.run(3);
    EXPECT_EQ(sim.count(EventType::spotted), 1);
}

TEST_F(HostCallbacks, PathsTakeAGuardRoundAWallThatOnlyTheGameKnows) {
    ownRoutes();
    start({});
    sim.add("Guard", {0, 0, -4}, R"({"component": "brain", "route": [[0, 0, 4], [60, 0, 0], [0, 0, -4]]})");
    Vec3 last = sim.at("Guard");
    sim.run(22, [&] { EXPECT_FALSE(crossesWall(std::exchange(last, sim.at("Guard")), sim.at("Guard"))); });
    EXPECT_EQ(sim.count(EventType::arrived), 2);
    EXPECT_EQ(sim.count(EventType::unreachable), 1);
}

TEST_F(HostCallbacks, DamageIsAdjustedByTheGameBeforeResistances) {
    host.damage = [](std::span<Blow> blows) {
        for (Blow& blow : blows) blow.amount *= 3;
    };
    start();
    sim.add("Player", {0, 0, 1},
            R"({"component": "player"}, {"component": "health", "resistances": {"physical": 0.5}})");
    sim.add("Guard", {}, R"({"component": "brain"})");
    ASSERT_TRUE(sim.runUntil(3, [&] { return sim.count(EventType::damaged) > 0; }));
    sim.apply(Damage{"Player", 10});
    EXPECT_EQ(sim.all(EventType::damaged)[0].event.amount(), 15);
    EXPECT_EQ(sim.all(EventType::damaged).at(1).event.amount(), 5); // A `Damage` command bypasses the host's callback.
}

TEST_F(HostCallbacks, ARecordingReplaysWithNoHost) {
    ownRays();
    ownRoutes();
    Random dice(1);
    host.light = [&](std::span<LightProbe> probes) {
        for (LightProbe& probe : probes) probe.level = dice.unit();
    };
    host.damage = [&](std::span<Blow> blows) {
        for (Blow& blow : blows) blow.amount *= dice.unit();
    };
    start({});
    sim.add("Player", {0, 0, 4}, R"({"component": "player"})");
    sim.add("Guard", {0, 0, -1}, R"({"component": "brain"})");
    const Recorder recorder(sim.world, {});
    sim.apply(Walk{"Player", Vec3{-3, 0, 2}, 5});
    sim.run(12);
    ASSERT_GT(sim.count(EventType::damaged), 0);

    Result<Replay> replay = openRecording(recorder.save());
    ASSERT_TRUE(replay) << replay.diagnostics().text();
    ASSERT_TRUE(replay->recorder.seek(replay->recorder.lastStep()));
    EXPECT_FALSE(replay->recorder.firstDifference());
    EXPECT_EQ(replay->world->hash(), sim.world.hash());
}

struct ThrowingBrain {
    struct State {};
    static void think(Mind& /*mind*/, State& /*state*/) { throw std::runtime_error("no"); }
};

TEST_F(HostCallbacks, WhatTheGameThrowsOrGetsWrongIsLoggedAndTheWorldRunsOn) {
    host.rays = [](std::span<Ray>) { throw std::runtime_error("out of rays"); };
    host.routes = [](std::span<RouteRequest> requests) { requests[0].corners = {{NAN, 0, 0}}; };
    options.registry.addBrain<ThrowingBrain>("tantrum");
    start();
    sim.add("Player", {0, 0, 6}, R"({"component": "player"})");
    sim.add("Guard", {}, R"({"component": "brain"})");
    sim.add("Child", {30, 0, 0}, R"({"component": "brain", "settings": {"brain": "tantrum"}})");
    sim.apply(Despawn{"Nobody"});
    sim.run(2);
    for (const char* part : {"rays provider threw: out of rays", "not in the world", "own code threw: no", "Nobody"})
        EXPECT_THAT(logged, Contains(HasSubstr(part)));
    EXPECT_EQ(sim.state("Guard"), "chase");
    EXPECT_GT(sim.count(EventType::scriptFailed, "Child"), 1);
}

TEST(HostFiles, AProjectLoadsFromMemory) {
    const std::map<std::string, std::string> store{
        {"pak/wits.project.json", R"({"entryScene": "scenes/a.scene.json"})"},
        {"pak/scenes/a.scene.json", R"({"nodes": [
            {"components": [{"component": "navigation", "map": "maps\\a.map"},
                            {"component": "presets", "assets": ["./idler.preset.json"]}]},
            {"name": "Idler", "components": [{"component": "brain", "preset": "idler"}]}]})"},
        {"pak/maps/a.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n"},
        {"pak/idler.preset.json", R"({"brain": "idle.tree.json"})"},
        {"pak/idle.tree.json", R"({"root": {"kind": "ai.wait", "label": "yawn", "params": {"seconds": 9}}})"}};
    WorldOptions options;
    options.registry.files = std::make_shared<const GameFiles>(GameFiles{
        [&](const std::string& path) { return store.contains(path) ? std::optional(store.at(path)) : std::nullopt; }});
    Sim sim(loadScene("pak", options));
    sim.run(1);
    EXPECT_EQ(sim.state("Idler"), "yawn");
    EXPECT_FALSE(sim.world.clear({0, 1, 0}, {2, 1, 0}));
    EXPECT_THAT(loadScene(sourcePath("examples/crypt"), options).diagnostics().text(),
                HasSubstr("the game has no such file"));
    EXPECT_TRUE(loadScene(sourcePath("examples/crypt")));
}

} // namespace
} // namespace wits
