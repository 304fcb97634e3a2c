#include "core/random.hpp"
#include "support/sim.hpp"
#include "wits/replay.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

/// A recorded world, and its hash after each step.
struct RecordedWorld {
    explicit RecordedWorld(std::size_t rewindBytes = 1 << 26,
                           const std::string& file = "examples/courtyard/courtyard.scene.json")
        : scene(*readScene(sourcePath(file))), world(*makeWorld(scene, {.seed = 7})),
          recorder(world, scene.navigation, {"Tape", rewindBytes}), hashes{world.hash()} {}

    void step(int count) {
        hashes.resize(recorder.step() + 1);
        for (int step = 0; step < count; ++step) {
            world.step(Duration::hz(step % 2 == 0 ? 30 : 24));
            hashes.push_back(world.hash());
        }
    }

    void expectToSeek(std::uint64_t step) {
        ASSERT_TRUE(recorder.seek(step));
        EXPECT_EQ(world.hash(), hashes.at(step)) << "at step " << step;
    }

    void expectToReplay() {
        Result<Replay> replay = openRecording(recorder.save());
        ASSERT_TRUE(replay) << replay.diagnostics().text();
        for (std::uint64_t step = recorder.firstStep() + 1; step < hashes.size(); ++step) {
            ASSERT_TRUE(replay->recorder.seek(step));
            ASSERT_EQ(replay->world->hash(), hashes[step]) << "at step " << step;
        }
        EXPECT_EQ(replay->recorder.firstDifference(), std::nullopt);
    }

    Scene scene;
    World world;
    Recorder recorder;
    std::vector<std::uint64_t> hashes;
};

TEST(Recorder, SeeksAnyStepInAnyOrder) {
    RecordedWorld tape(1 << 26, "examples/showcase/showcase.scene.json");
    tape.step(400);
    Random random(3);
    for (int jump = 0; jump < 15; ++jump) tape.expectToSeek(random.below(401));
    tape.expectToSeek(0);
    EXPECT_THAT(tape.recorder.seek(401).diagnostics().text(),
                HasSubstr("step 401 is not among those recorded, 0 to 400"));
}

TEST(Recorder, KeepsCommandsOfEveryKindAndRestores) {
    RecordedWorld tape;
    tape.step(10);
    const std::vector<std::byte> saved = tape.world.save();
    const Entity made =
        tape.world.send(Spawn{{.name = "Late", .components = {component::Brain{.preset = "chaser"}}}}).entity;
    tape.world.send(Set{made, "odd", 0.1 + 0.2});
    tape.world.send(Teleport{"Player", Vec3{NAN, 0, 0}});
    tape.world.send(Despawn{});
    tape.world.schedule({Throw{"Player", Vec3{1.F / 3, 0, -6}}, Duration::seconds(1.0 / 0.7)});
    tape.world.step({});
    tape.step(80);
    ASSERT_TRUE(tape.world.restore(saved));
    tape.step(80);
    tape.expectToReplay();
    tape.expectToSeek(85);
    EXPECT_EQ(tape.world.find("Late"), made);
}

TEST(Recorder, SteppingAfterARewindDropsTheLaterSteps) {
    RecordedWorld tape;
    tape.step(300);
    const std::uint64_t old = tape.hashes[150];
    tape.expectToSeek(100);
    EXPECT_EQ(tape.recorder.lastStep(), 300U);
    tape.world.send(Despawn{"Player"});
    tape.step(100);
    EXPECT_EQ(tape.recorder.lastStep(), 200U);
    EXPECT_NE(tape.hashes[150], old);
    tape.expectToSeek(150);
    tape.expectToReplay();
}

TEST(Recorder, TheLastStepComesWithWhatWasDoneAfterIt) {
    RecordedWorld tape;
    tape.step(5);
    tape.world.send(Despawn{"Player"});
    tape.world.step({});
    tape.expectToSeek(4);
    ASSERT_TRUE(tape.recorder.seek(5));
    EXPECT_FALSE(tape.world.find("Player"));
}

TEST(Recorder, ARewindUndoesLaterDefinitions) {
    RecordedWorld tape;
    tape.world.send(SetPreset{"Guard", "wanderer"});
    tape.step(40);
    tape.world.send(TunePreset{"wanderer", json(R"({"move": {"walk": 5}})")});
    tape.step(10);
    tape.expectToSeek(39);
}

TEST(Recorder, StaysWithinItsCap) {
    constexpr std::size_t cap = 200'000;
    RecordedWorld tape(cap);
    for (int round = 0; round < 30; ++round) {
        tape.step(100);
        ASSERT_LE(tape.recorder.bytes(), cap);
    }
    EXPECT_GT(tape.recorder.firstStep(), 0U);
    EXPECT_LT(tape.recorder.firstStep(), 2700U);
    tape.expectToReplay();
    tape.expectToSeek(tape.recorder.firstStep());
    tape.expectToSeek(2999);
}

TEST(Recorder, WithSparseHashesADesyncShowsAtTheNextHash) {
    World world = *World::create();
    const Recorder recorder(world, {}, {.hashEvery = 10});
    for (int step = 0; step < 25; ++step) {
        if (step == 12) WorldState::of(world).sim.entities.reserve(); // A change that the recorder does not see.
        world.step(Duration::hz(30));
    }
    Result<Replay> replay = openRecording(recorder.save());
    for (std::uint64_t step = 1; step <= 25; ++step) ASSERT_TRUE(replay->recorder.seek(step));
    EXPECT_EQ(replay->recorder.firstDifference(), 20U);
}

TEST(Recorder, CarriesEveryKindOfLevel) {
    const Vec3 corner{20, 0, 20};
    const Navigation mesh{.triangles = {{Vec3{}, Vec3{0, 0, 20}, corner}, {Vec3{}, corner, Vec3{20, 0, 0}}},
                          .links = {{{2, 0, 2}, {9, 0, 9}, true}}};
    for (const Navigation& level : {Navigation{}, Navigation{.rows = {"...", ".#."}, .cellSize = 2, .originX = -1},
                                    Navigation{.heights = {{0, 0.1F}, {0.2F, 0.3F}}}, mesh}) {
        World world = *World::create(level);
        const Recorder recorder(world, level);
        world.send(Spawn{{.name = "Body", .components = {component::Body{}}}});
        world.send(Walk{"Body", {1, 0, 1}});
        for (int step = 0; step < 5; ++step) world.step(Duration::hz(30));
        Result<Replay> replay = openRecording(recorder.save());
        ASSERT_TRUE(replay) << replay.diagnostics().text();
        ASSERT_TRUE(replay->recorder.seek(5));
        EXPECT_EQ(replay->world->hash(), world.hash());
    }
}

} // namespace
} // namespace wits
