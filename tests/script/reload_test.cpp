#include "script_sim.hpp"

#include <filesystem>
#include <thread>

namespace wits {
namespace {

/// A project that runs while its files are edited.
class LiveProject {
public:
    Scratch folder;
    std::optional<Sim> sim;

    void start(const std::string& nodes) {
        const Registry registry = withScripts({.trusted = true}); // So that a script can measure the heap.
        const Result<Scene> scene = readScene(writeProject(folder, nodes), registry);
        ASSERT_TRUE(scene) << scene.diagnostics().text();
        sim.emplace(makeWorld(*scene, {.registry = registry}));
        watcher_.emplace(*scene, registry);
        sim->step();
    }

    /// Replaces a file by renaming, as editors do. Each write gets a distinct timestamp, because these edits are faster
    /// than the file system's clock.
    void write(const std::string& name, const std::string& text) {
        const std::filesystem::path draft = toNativePath(folder.write("draft.tmp", text));
        std::filesystem::last_write_time(draft,
                                         std::filesystem::last_write_time(draft) + std::chrono::seconds(++edits_));
        std::filesystem::rename(draft, toNativePath(folder.path(name)));
    }

    void look() {
        for (TimedCommand& command : watcher_->poll({})) sim->world.schedule(std::move(command));
    }

    void save(const std::string& name, const std::string& text) {
        write(name, text);
        look();
        look();
        sim->step(3);
    }

private:
    std::optional<Watcher> watcher_;
    int edits_ = 0;
};

constexpr const char* tallyNode = R"({"name": "Tally", "components": [{"component": "brain", "script": "tally"}]})";
constexpr const char* tallyFile = "scripts/brains/tally.lua";

std::string tally(int version) {
    return brainText("tally", "local ballast = ('x'):rep(20000) .. " + std::to_string(version) + R"(
        events.subscribe("died", function() return ballast end)
        function brain.think(_, state)
            state.n = (state.n or 0) + 1
            mind.set("n", state.n)
            collectgarbage()
            mind.set("bytes", collectgarbage("count") * 1024)
            mind.set("version", tonumber(ballast:sub(20001)))
        end)");
}

TEST(Reload, AHundredTimesKeepsStateAndTheLastGoodCodeInFlatMemory) {
    LiveProject shop;
    shop.folder.write(tallyFile, tally(0));
    shop.start(tallyNode);
    double early = 0;
    for (int version = 1; version <= 100; ++version) {
        std::string text = tally(version);
        if (version == 40) text.insert(text.find("state.n ="), "= ");
        if (version == 70) text.resize(text.rfind("return brain"));
        shop.save(tallyFile, text);
        ASSERT_EQ(shop.sim->key("Tally", "version"), version == 40 || version == 70 ? version - 1 : version);
        ASSERT_EQ(shop.sim->key("Tally", "n"), version + 1);
        if (version == 10) early = shop.sim->key("Tally", "bytes").number();
    }
    EXPECT_GT(early, 20000);
    EXPECT_NEAR(shop.sim->key("Tally", "bytes").number(), early, 2000);
    EXPECT_EQ(shop.sim->count(EventType::reloaded), 98);
    EXPECT_EQ(shop.sim->count(EventType::scriptFailed), 0);
    ASSERT_THAT(shop.sim->rejections(), ElementsAre(HasSubstr("unexpected symbol"), HasSubstr("cut short")));
    const Event syntax = shop.sim->all(EventType::rejected)[0].event;
    EXPECT_THAT(syntax.file(), HasSubstr(tallyFile));
    EXPECT_EQ(syntax.line(), 5);
}

TEST(Reload, WaitsUntilAFileHasSettled) {
    LiveProject shop;
    shop.folder.write(tallyFile, tally(0));
    shop.start(tallyNode);
    for (const std::string& text : {std::string(), tally(1).substr(0, 50), tally(1)}) {
        shop.write(tallyFile, text);
        shop.look();
        shop.sim->step(3);
        EXPECT_EQ(shop.sim->key("Tally", "version"), 0);
    }
    shop.look();
    shop.sim->step(3);
    EXPECT_EQ(shop.sim->key("Tally", "version"), 1);
    EXPECT_THAT(shop.sim->rejections(), IsEmpty());
}

TEST(Reload, AModuleReachesItsBrainsAndANewBrainCanBeUsed) {
    LiveProject shop;
    shop.folder.write("scripts/words.lua", "return {word = 'old'}");
    shop.folder.write(
        tallyFile,
        brainText("tally",
                  "local word = require('words').word:upper() function brain.think() mind.set('word', word) end"));
    shop.start(tallyNode);
    shop.save("scripts/words.lua", "return {word = 'new'}");
    EXPECT_EQ(shop.sim->key("Tally", "word"), "NEW");
    shop.save("scripts/words.lua", "local words = {}");
    EXPECT_THAT(shop.sim->rejections(), ElementsAre(HasSubstr("cut short")));
    shop.save("scripts/words.lua", "return {}");
    EXPECT_EQ(shop.sim->count(EventType::scriptFailed), 1);
    EXPECT_EQ(shop.sim->key("Tally", "word"), "NEW");

    shop.save("scripts/brains/late.lua", brainText("late", "function brain.think() mind.set('word', 'late') end"));
    shop.sim->apply(SetScript{"Tally", "late"});
    shop.sim->step();
    EXPECT_EQ(shop.sim->key("Tally", "word"), "late");
}

TEST(Reload, ARejectedBrainIsTakenOnceItsModuleArrives) {
    LiveProject shop;
    shop.folder.write(tallyFile, tally(0));
    shop.start(tallyNode);
    shop.save(tallyFile,
              brainText("tally", "local n = require('n').n function brain.think() mind.set('version', n) end"));
    shop.save("scripts/n.lua", "return {n = 5}");
    EXPECT_EQ(shop.sim->key("Tally", "version"), 5);
    EXPECT_THAT(shop.sim->rejections(), ElementsAre(HasSubstr("module 'n' not found")));
}

TEST(Reload, AFixedBrainStopsBackingOff) {
    ScriptSim sim;
    sim.addScripted("frail", {2, 0, 0}, "function brain.think() error('oops') end");
    sim.run(7);
    sim.define("frail", "function brain.think() print('mended') end");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("mended"));
}

TEST(Reload, AGuardInMidChaseGoesOnChasing) {
    LiveProject shop;
    std::string machine = contentsOf(sourcePath("content/brains/guard.machine.json"));
    shop.folder.write("mine.machine.json", machine);
    shop.folder.write("mine.preset.json", R"({"base": "guard", "brain": "mine.machine.json", "move": {"run": 1}})");
    shop.start(R"({"name": "Guard", "transform": {"position": [0, 0, -6]}, "components": [
        {"component": "presets", "assets": ["mine.preset.json"]}, {"component": "brain", "preset": "mine"}]})");
    Sim& sim = *shop.sim;
    ASSERT_TRUE(sim.runUntil(5, [&] { return sim.state("Guard") == "chase"; }));
    sim.apply(Set{"Guard", "note", 7});
    sim.run(1);
    const std::size_t changes = sim.count(EventType::stateChanged);

    shop.save("mine.machine.json", machine.replace(machine.find("Stop!"), 5, "Halt!"));
    EXPECT_EQ(sim.world.bearing(sim.world.find("Guard")).label, "Halt!");
    shop.save("mine.machine.json", machine.substr(0, 300));
    shop.save("mine.preset.json", R"({"base": "guard", "brain": "mine.machine.json", "move": {"rnu": 3}})");
    EXPECT_THAT(sim.rejections(), ElementsAre(testing::_, HasSubstr("did you mean \"run\"")));
    EXPECT_NEAR(length(sim.body("Guard").velocity), 1, 0.01);
    shop.save("mine.preset.json", R"({"base": "guard", "brain": "mine.machine.json", "move": {"run": 3}})");
    EXPECT_NEAR(length(sim.body("Guard").velocity), 3, 0.01);

    EXPECT_EQ(sim.count(EventType::reloaded), 2);
    EXPECT_EQ(sim.count(EventType::stateChanged), changes);
    EXPECT_EQ(sim.count(EventType::spotted), 1);
    EXPECT_EQ(sim.key("Guard", "note"), 7);
    EXPECT_TRUE(sim.runUntil(5, [&] { return sim.state("Guard") == "attack"; }));
}

TEST(Reload, ATreeTakesInASubtreeThatIsNew) {
    LiveProject shop;
    const auto setting = [](int value) {
        return R"({"root": {"kind": "ai.set", "params": {"key": "n", "value": )" + std::to_string(value) + "}}}";
    };
    shop.folder.write("top.tree.json", setting(1));
    shop.start(R"({"name": "Tree", "components": [{"component": "behavior_tree", "asset": "top.tree.json"}]})");
    shop.write("part.tree.json", setting(2));
    shop.save("top.tree.json", R"({"root": {"kind": "ai.subtree", "params": {"asset": "part.tree.json"}}})");
    EXPECT_EQ(shop.sim->key("Tree", "n"), 2);
    shop.save("part.tree.json", setting(3));
    EXPECT_EQ(shop.sim->key("Tree", "n"), 3);
    EXPECT_THAT(shop.sim->rejections(), IsEmpty());
}

TEST(Reload, TheProgramWatchesWhenAsked) {
    const Scratch scratch;
    const std::string project = writeProject(scratch, tallyNode);
    const auto saying = [](const std::string& word) {
        return brainText("tally", "function brain.think() ai.say('" + word + "') memory.set('ran', true) end");
    };
    scratch.write(tallyFile, saying("before"));
    const std::jthread editor([&] {
        // The database's write-ahead log appears once the brain has run.
        for (int wait = 0; wait < 1000 && !std::filesystem::exists(toNativePath(scratch.path("m.db-wal"))); ++wait)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        scratch.write(tallyFile, saying("afterwards"));
    });
    const Outcome outcome =
        runWits({"run", project, "--watch", "--realtime", "--seconds", "2", "--memory", scratch.path("m.db")});
    EXPECT_THAT(outcome.out,
                AllOf(HasSubstr("\"before\""), HasSubstr("tally.lua is reloaded"), HasSubstr("\"afterwards\"")));
}

} // namespace
} // namespace wits
