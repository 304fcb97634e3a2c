// Every release opens the files of every earlier format. Once a format is released its fixtures never change; write
// those of a new one with `./dev fixtures NUMBER`.
#include "support/keep.hpp"
#include "support/sim.hpp"
#include "support/snapshot_columns.hpp"

#include <gmock/gmock.h>

#include <filesystem>

namespace wits {
namespace {

std::vector<std::byte> bytesAt(const std::string& path) {
    const std::string file = contentsOf(path);
    const auto bytes = std::as_bytes(std::span(file));
    return {bytes.begin(), bytes.end()};
}

/// Restores a snapshot, expects a new save to have all its columns, and returns the tags of those that differ.
Texts columnsChangedBy(World& world, std::span<const std::byte> snapshot) {
    orThrow(world.restore(snapshot));
    const SnapshotColumns kept = columnsOf(world.save());
    const SnapshotColumns stored = columnsOf(snapshot);
    EXPECT_GT(stored.size(), 50);
    Texts changed;
    for (const auto& [tag, contents] : stored) {
        EXPECT_TRUE(kept.contains(tag)) << tag;
        if (kept.contains(tag) && kept.at(tag) != contents) changed.push_back(tag);
    }
    return changed;
}

class Compat : public testing::TestWithParam<std::string> {
protected:
    static std::string pathOf(const std::string& name) { return sourcePath("tests/compat/" + GetParam() + "/" + name); }

    static std::vector<std::byte> fixture(const std::string& name) { return bytesAt(pathOf(name)); }

    /// Returns a world with the keep scene's level, and none of its entities.
    static Sim bareKeep(WorldOptions options = withLua()) {
        return Sim(World::create(keepScene().navigation, std::move(options)));
    }

    static Texts saidBy(const Sim& sim, const std::string& name) {
        Texts texts;
        for (const Sim::Happening& each : sim.all(EventType::said, name)) texts.emplace_back(each.event.text());
        return texts;
    }

    static void expectKeepAsSaved(const Sim& sim) {
        const auto bearing = [&](const std::string& name) { return sim.world.bearing(sim.world.find(name)); };
        EXPECT_EQ(sim.world.now(), Duration::seconds(3));
        EXPECT_EQ(sim.world.entities().size(), 22);
        EXPECT_FALSE(sim.world.find("Barrel"));
        EXPECT_TRUE(sim.world.clear({18, 1, 7.5F}, {22, 1, 7.5F})) << "the gate is open";
        EXPECT_FALSE(sim.world.clear({12, 0.5F, 12}, {16, 0.5F, 12})) << "the crate is there";
        EXPECT_EQ(bearing("Guard").health, 75);
        EXPECT_EQ(bearing("Brawler").squad, Symbol("Band"));
        EXPECT_TRUE(bearing("Brawler").squadPosition);
        EXPECT_EQ(sim.spots("Archer")[0].who, sim.world.find("Player"));
        EXPECT_TRUE(bearing("Hermit").asleep);
        EXPECT_EQ(sim.state("Bell"), "ringing");
        const std::vector<std::pair<Symbol, Value>> notes{{"hungry", true}, {"bowls", 3},
                                                          {"salt", 0.25},   {"stove", Vec3{28, 0, 9}},
                                                          {"soup", "hot"},  {"guest", sim.world.find("Player")}};
        for (const auto& [key, value] : notes) EXPECT_TRUE(sim.key("Cook", key) == value) << key.text();
    }

    static void expectKeepToGoOn(Sim& sim) {
        const Vec3 porter = sim.at("Porter");
        // So that only an arrow that is already in the air can hit.
        for (const char* name : {"Archer", "Brawler", "Bruiser"}) sim.world.send(SetActive{name, false});
        sim.run(3);
        ASSERT_GT(sim.count(EventType::damaged, "Player"), 0);
        EXPECT_EQ(sim.all(EventType::damaged, "Player")[0].event.by(), sim.world.find("Archer"));
        EXPECT_THAT(sim.emitted(), ElementsAre("supper"));
        EXPECT_NEAR(sim.firstTime(EventType::emitted), 5, 0.1);
        EXPECT_THAT(sim.statesEntered("Bell"), ElementsAre("silent"));
        EXPECT_TRUE(sim.key("Bell", "peals") == Value(1)) << "no entry action fires twice";
        EXPECT_TRUE(sim.key("Cook", "soup") == Value());
        EXPECT_THAT(saidBy(sim, "Scribe"), ElementsAre("Halloo, Farewell (2, 0.5)"));
        EXPECT_TRUE(sim.world.find("Latecomer"));
        EXPECT_GT(length(sim.at("Porter") - porter), 1);
        EXPECT_EQ(sim.count(EventType::rejected) + sim.count(EventType::scriptFailed), 0);
    }
};

INSTANTIATE_TEST_SUITE_P(Released, Compat, testing::Values("format-1", "format-2"));

TEST_P(Compat, ASnapshotOpensAndRunsOn) {
    Sim sim = bareKeep();
    orThrow(sim.world.restore(fixture("keep.snapshot")));
    expectKeepAsSaved(sim);
    expectKeepToGoOn(sim);
}

TEST_P(Compat, NoColumnOfASnapshotIsLost) {
    Sim sim = bareKeep();
    // Settings and components have gained keys since format 1, and built-in nodes have gained state.
    const Texts migrated{"/brains/runner/behavior/texts/items", "/brains/runner/memory",
                         "/makeups/components/texts/items", "/settings"};
    EXPECT_EQ(columnsChangedBy(sim.world, fixture("keep.snapshot")), GetParam() == "format-1" ? migrated : Texts{});
}

TEST_P(Compat, ThoseSavedInMidChaseGoOnChasing) {
    Sim sim = bareKeep();
    orThrow(sim.world.restore(fixture("keep.snapshot")));
    sim.apply(Teleport{"Player", Vec3{15, 0, 7}});
    sim.apply(Teleport{"Mouse", Vec3{60, 0, 4}});
    sim.run(4);
    EXPECT_LT(groundDistance(sim.at("Brawler"), sim.at("Player")), 4);
    EXPECT_GT(sim.at("Cat").x, 52);
}

/// Each snapshot is of the moment at which some feature first had state to save.
TEST(CompatMoments, EachOpensWholeAndRunsOn) {
    int snapshots = 0;
    for (const auto& entry : std::filesystem::directory_iterator(sourcePath("tests/compat/format-2/moments"))) {
        if (entry.path().extension() != ".snapshot") continue;
        SCOPED_TRACE(entry.path().filename().string());
        const std::string recording = entry.path().parent_path().append(entry.path().stem().stem().string()).string();
        const Replay replay = orThrow(openRecording(bytesAt(recording + ".recording"), withLua()));
        EXPECT_THAT(columnsChangedBy(*replay.world, bytesAt(entry.path().string())), IsEmpty());
        for (int step = 0; step < 15; ++step) {
            stepTimes(*replay.world, 1);
            EXPECT_EQ(std::ranges::count(replay.world->events(), EventType::scriptFailed, &Event::type), 0);
        }
        EXPECT_FALSE(replay.world->damaged());
        ++snapshots;
    }
    EXPECT_GT(snapshots, 10);
}

TEST_P(Compat, ASnapshotAdapts) {
    Sim sim(keepAfter(0));
    orThrow(sim.world.adapt(fixture("keep.snapshot")));
    expectKeepAsSaved(sim);
    expectKeepToGoOn(sim);
}

TEST_P(Compat, ARecordingPlaysThrough) {
    Replay replay = orThrow(openRecording(fixture("keep.recording"), withLua()));
    EXPECT_EQ(replay.recorder.name(), "Keep");
    ASSERT_EQ(replay.recorder.lastStep(), keepIsBusyAfter);
    orThrow(replay.recorder.seek(keepIsBusyAfter));
    Sim sim = bareKeep();
    orThrow(sim.world.restore(replay.world->save()));
    expectKeepAsSaved(sim);
}

TEST_P(Compat, EveryLevelTypeKeepsItsHash) {
    for (const std::string ground : {"floor", "hills", "mesh"}) {
        Replay replay = orThrow(openRecording(fixture(ground + ".recording")));
        orThrow(replay.recorder.seek(replay.recorder.lastStep()));
        EXPECT_LT(groundDistance(replay.world->bodies()[0].position, {2, 0, 2}), 0.1F) << ground;
    }
}

TEST_P(Compat, ANavmeshGivesPaths) {
    EXPECT_NEAR(orThrow(loadLevel(pathOf("mesh.navmesh"))).findPath({0, 0, 0}, {3, 0, 0}).length, 3, 0.01);
}

TEST_P(Compat, ACharacterResumesInAnotherWorld) {
    Sim sim = bareKeep();
    sim.add("Player", {10, 0, 12}, R"({"component": "player"})");
    orThrow(sim.world.restoreCharacter(fixture("scribe.character")));
    sim.world.send(Say{"Player", "Again"});
    sim.run(1);
    EXPECT_THAT(saidBy(sim, "Scribe"), ElementsAre("Halloo, Again (2, 0.5)"));
}

TEST_P(Compat, AStandAloneStateMachineResumes) {
    Blackboard board;
    Runner runner(orThrow(compile(contentsOf(sourcePath("tests/compat/keep/bell.machine.json")))), board);
    orThrow(runner.restore(fixture("bell.runner"), board));
    EXPECT_EQ(runner.state(), Symbol("ringing"));
    Tick tick{board};
    tick.advance(Duration::seconds(1.1));
    runner.tick(tick);
    EXPECT_EQ(runner.state(), Symbol("silent"));
    EXPECT_EQ(board.get("peals").integer(), 1);
}

TEST_P(Compat, AMemoryDatabaseCanBeReadAndExtended) {
    const Scratch scratch;
    const std::string copy = scratch.write("memory", contentsOf(pathOf("keep.memory")));
    const auto listen = [&](const std::string& hook) {
        Sim sim(keepAfter(0, withLua({.memoryFile = copy})));
        if (!hook.empty()) sim.apply(Define{"scripts/brains/scribe.lua", hook});
        sim.run(1);
        return saidBy(sim, "Scribe");
    };
    EXPECT_THAT(listen(R"(return {id = "scribe", default_tick_ms = 300, perception_range = 0, hearing_range = 12,
        think = function() end, on_speech_heard = function()
        local all = memory.all()
        ai.say(("%s %s %s %s"):format(all.lines, all.last, all.ink, all.open)) end})"),
                ElementsAre("1 Halloo 0.5 true"));
    EXPECT_THAT(listen({}), ElementsAre("Halloo (2, 0.5)"));
    EXPECT_THAT(listen({}), ElementsAre("Halloo (3, 0.5)"));
}

} // namespace
} // namespace wits
