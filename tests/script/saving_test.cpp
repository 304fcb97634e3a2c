#include "script_sim.hpp"

namespace wits {
namespace {

Sim village() {
    return Sim(loadScene(sourcePath("examples/village"), {.registry = withScripts()}));
}

TEST(Village, GivesTheExpectedEvents) {
    Sim sim = village();
    sim.run(60);
    EXPECT_THAT(saidIn(sim, "Innkeeper"),
                ElementsAre("A new face! Welcome, Player.", "Upstairs, first on the left.", "Safe travels."));
    EXPECT_THAT(saidIn(sim, "Goat"), Contains("Meh-eh-eh!"));
    EXPECT_THAT(saidIn(sim, "Watchman"), ElementsAre("Stop, thief!"));
    EXPECT_EQ(sim.count(EventType::died, "Thief"), 1);
    EXPECT_EQ(sim.state("Watchman"), "patrol");
    EXPECT_EQ(sim.count(EventType::scriptFailed), 0);
}

TEST(Village, TheInnkeeperRemembersAcrossRestarts) {
    const Scratch scratch;
    const Texts call{"run", sourcePath("examples/village"), "--seconds", "10", "--memory", scratch.path("inn.db")};
    EXPECT_THAT(runWits(call).out, HasSubstr("A new face!"));
    EXPECT_THAT(runWits(call).out, HasSubstr("Welcome back, Player. Visit 2."));
}

TEST(Village, ResumesExactlyFromEveryStep) {
    expectResumesExactly(
        [] {
            Sim sim = village();
            sim.hz = 5;
            return sim;
        },
        220, 4);
}

TEST(Village, ResumesExactlyInAnotherProcess) {
    const Scratch scratch;
    const auto run = [](Texts more) {
        more.insert(more.begin(), {"run", sourcePath("examples/village"), "--trace", "-"});
        return runWits(more).out;
    };
    const std::string first = run({"--seconds", "10", "--save", scratch.path("save")});
    EXPECT_EQ(first + run({"--seconds", "30", "--load", scratch.path("save")}), run({"--seconds", "40"}));
    EXPECT_THAT(first, HasSubstr("A new face!"));
}

TEST(Saving, KeepsFullMailboxesBackOffsAndSleep) {
    const auto crowd = [] {
        ScriptSim sim;
        sim.configure(
            R"("maxBrainsPerLoop": 2, "maxEventsPerBrainWake": 1, "maxMailboxEvents": 4, "sectorIdleGraceSeconds": 0.5)");
        for (int index = 0; index < 5; ++index) {
            sim.addScripted("n" + std::to_string(index), {static_cast<float>(index), 0, 2}, R"(
                for hook in ("activate deactivate speech_heard mobile_moved mobile_entered_range mobile_left_range"):gmatch("%S+") do
                    brain["on_" .. hook] = function(_, state, event)
                        state[#state + 1] = event
                        assert(math.random(12) > 1)
                        if math.random(2) == 1 then ai.say(event.type .. #state) end
                    end
                end
                function brain.think() ai.patrol() ai.patrol() end)");
        }
        sim.world.schedule({Teleport{"Player", Vec3{90, 0, 90}}, Duration::seconds(0.7)});
        sim.world.schedule({Teleport{"Player", Vec3{}}, Duration::seconds(1.6)});
        return Sim(std::move(sim));
    };
    expectResumesExactly(crowd, 60, 5);
}

TEST(Saving, KeepsSharedAndCyclicTablesAndWarnsOfTheRest) {
    const std::string body = R"(function brain.on_activate(_, state)
        local shared = {1, 2.0, "three\0", true}
        state.a, state.b, state.me, state[shared] = shared, shared, state, "by table"
        state.deep = {job = print, object = setmetatable({n = 1}, {})}
    end
    function brain.think(_, state)
        print(state.a == state.b, state.me == state, state[state.a], state.a[1], state.a[2], #state.a[3], state.deep.job, state.deep.object.n)
    end)";
    ScriptSim saved;
    saved.addScripted("keeper", {2, 0, 0}, body);
    saved.step();
    saved.takeLog();
    const std::vector<std::byte> snapshot = saved.world.save();
    EXPECT_THAT(saved.takeLog(),
                ElementsAre(HasSubstr("state.deep.job is a function"), HasSubstr("state.deep.object has a metatable")));

    ScriptSim loaded;
    ASSERT_TRUE(loaded.world.restore(snapshot));
    loaded.step(3);
    EXPECT_THAT(loaded.takeLog(), ElementsAre("true true by table 1 2.0 6 nil 1"));
    EXPECT_THAT(Sim(World::create({.size = Vec3{200, 0, 200}})).world.restore(snapshot).diagnostics().text(),
                HasSubstr("Lua brains"));
}

TEST(Saving, OneCharacterTakesItsStateAndMemoryToAnotherWorld) {
    ScriptSim here;
    const Entity entity = here.addScripted("rover", {2, 0, 0}, R"(function brain.on_activate() print("activate") end
    function brain.think(_, state)
        state.n = (state.n or 0) + 1
        memory.set("n", (memory.get("n") or 10) + 1)
        print(state.n, memory.get("n"))
    end)");
    here.step(4);
    ScriptSim there;
    there.run(5);
    ASSERT_TRUE(there.world.restoreCharacter(here.world.saveCharacter(entity)));
    there.step(2);
    EXPECT_THAT(there.takeLog(), IsEmpty());
    there.step();
    EXPECT_THAT(there.takeLog(), ElementsAre("3 13"));
}

TEST(Saving, AWorldWithNoScriptsHashesAsOneWithNoLua) {
    const std::string scene = sourcePath("examples/courtyard/courtyard.scene.json");
    Sim with(loadScene(scene, {.registry = withScripts()}));
    Sim without(loadScene(scene));
    with.run(1);
    without.run(1);
    EXPECT_EQ(with.world.hash(), without.world.hash());
}

TEST(Adapt, TakesTheNewScriptAndKeepsStateWhereARestoreKeepsTheOld) {
    const auto version = [](const std::string& name) {
        ScriptSim sim;
        sim.addScripted("tally", {2, 0, 0},
                        "function brain.think(_, state) state.n = (state.n or 0) + 1 print('" + name +
                            "', state.n) end");
        return sim;
    };
    ScriptSim old = version("old");
    old.step(6);
    ScriptSim patched = version("new");
    ASSERT_TRUE(patched.world.adapt(old.world.save()));
    patched.step();
    ASSERT_TRUE(patched.world.restore(old.world.save()));
    patched.step();
    EXPECT_THAT(patched.takeLog(), ElementsAre("new 3", "old 3"));
}

TEST(Adapt, PutsBodiesOnTheNewGroundAndRoutesThemAgain) {
    ScriptSim old({}, {.rows = {".........", ".........", ".........", ".........", "........."}});
    old.add("Walker", {1, 0, 2}, R"({"component": "body"})");
    old.addScripted("buried", {4, 0, 1}, "");
    old.apply(Walk{"Walker", {8, 0, 2}});
    old.step(5);

    const Texts rows{"....#....", "....#....", "....#....", "....#....", "........."};
    ScriptSim patched({}, {.rows = rows});
    EXPECT_THAT(patched.world.restore(old.world.save()).diagnostics().text(), HasSubstr("must be adapted"));
    ASSERT_TRUE(patched.world.adapt(old.world.save()));
    EXPECT_GE(clearanceOn(rows, patched.at("buried")), 0.39F);
    patched.run(10, [&] { ASSERT_GE(clearanceOn(rows, patched.at("Walker")), 0.39F); });
    EXPECT_LT(groundDistance(patched.at("Walker"), {8, 0, 2}), 0.6F);
}

TEST(Adapt, AGuardKeepsChasingWithTheNewPresetAndWalls) {
    const Scratch scratch;
    const auto project = [&](const std::string& run, const std::string& walls) {
        return writeProject(scratch, walls + R"({"name": "Guard", "transform": {"position": [0, 0, -6]}, "components": [
            {"component": "presets", "definitions": {"mine": {"base": "guard", "move": {"run": )" +
                                         run + R"(}}}},
            {"component": "brain", "preset": "mine"}]})");
    };
    const auto wall = [](const std::string& name, const std::string& x) {
        return R"({"name": ")" + name + R"(", "transform": {"position": [)" + x + R"(, 1, 0]}, "components": [
            {"component": "physics_body", "shape": {"type": "box", "halfExtents": [1, 1, 1]}}]},)";
    };
    ASSERT_EQ(runWits({"run", project("1", wall("Gone", "10") + wall("Moved", "20")), "--seconds", "3", "--save",
                       scratch.path("save")})
                  .status,
              0);
    const std::string patched = project("3", wall("Moved", "25") + wall("New", "-10"));

    Sim sim(loadScene(patched));
    const std::string save = scratch.read("save");
    ASSERT_TRUE(sim.world.adapt(std::as_bytes(std::span(save))));
    const auto isOpenAt = [&](float x) { return sim.world.clear({x, 1, -3}, {x, 1, 3}); };
    EXPECT_THAT((std::array{isOpenAt(10), isOpenAt(20), isOpenAt(25), isOpenAt(-10)}),
                ElementsAre(true, true, false, false));
    sim.step(5);
    EXPECT_EQ(sim.state("Guard"), "chase");
    EXPECT_NEAR(length(sim.body("Guard").velocity), 3, 0.01);
    EXPECT_EQ(sim.count(EventType::spotted), 0);

    EXPECT_THAT(runWits({"run", patched, "--load", scratch.path("save"), "--adapt", "--seconds", "5"}).out,
                HasSubstr("chase -> attack"));
    EXPECT_THAT(runWits({"run", patched, "--load", scratch.path("save"), "--seconds", "5"}).out,
                Not(HasSubstr("chase -> attack")));
}

} // namespace
} // namespace wits
