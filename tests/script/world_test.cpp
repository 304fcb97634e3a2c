// The `world` module, and event handlers that act as NPCs.
#include "script_sim.hpp"

namespace wits {
namespace {

TEST(WorldModule, AnswersQueries) {
    ScriptSim sim;
    sim.addWall("Wall", {0, 1, 5}, {2, 1, 0.5F});
    sim.add("Guard", {0, 0, 9}, R"({"component": "brain", "blackboard": {"mood": "bored"}})", 3.14F);
    EXPECT_EQ(sim.runOnce(R"(local guard, player = world.find("Guard"), world.find("Player")
        local path = world.find_path({0, 0, 0}, {0, 0, 9})
        print(world.name(guard), world.bearing(guard).state, world.body(guard).position.z, world.blackboard_value(guard, "mood"))
        print(path.status, path.length > 9.5, world.clear({0, 1, 0}, {0, 1, 9}), world.explain_sight(guard, player).text)
        print(world.find("Nobody"), world.body(999), #world.bodies(), world.tree_report(guard)[1].path ~= nil))"),
              "Guard patrol 9.0 bored\nfound true false Wall is in the way\nnil nil 3 true");
}

TEST(WorldModule, ShowsThePresentWhateverTheGameHasAsked) {
    const auto hashAfter = [](bool asks) {
        ScriptSim sim;
        sim.world.send(Walk{"Player", {9, 0, 0}});
        sim.addScripted("watcher", {3, 0, 3}, "function brain.think(ctx, state) state.seen = #world.bodies() end");
        if (asks) std::ignore = sim.world.bodies();
        sim.world.send(Despawn{"Player"});
        sim.step();
        return sim.world.hash();
    };
    EXPECT_EQ(hashAfter(true), hashAfter(false));
}

TEST(WorldModule, GivesWayToAGamesModuleOfThatName) {
    ScriptSim sim({.modules = {{"world", {{"weather", [](const ScriptCall& /*call*/) { return Json("rain"); }}}}}});
    EXPECT_EQ(sim.runOnce("print(world.weather(), world.find)"), "rain nil");
}

TEST(Handlers, OneThatTakesStateRunsAsEachNpc) {
    const auto make = [] {
        ScriptSim sim;
        sim.addScripted("boss", {3, 0, 0}, R"(events.subscribe("damaged", function(event, state, ctx)
                state.total = (state.total or 0) + event.amount
                print(ctx.self.name, state.total, mind.self() == ctx.self.id)
                if state.total > 10 then mind.send({["do"] = "say", entity = mind.self(), text = "Enough!"}) end
            end)
            events.subscribe("damaged", function(event) print("once", event.damage_type) end))");
        sim.add("twin", {5, 0, 0}, R"({"component": "brain", "script": "boss"})");
        for (const double at : {0.05, 0.15}) sim.world.schedule({Damage{"Player", 6}, Duration::seconds(at)});
        return sim;
    };
    ScriptSim sim = make();
    sim.run(0.3);
    EXPECT_THAT(sim.takeLog(), ElementsAre("boss 6.0 true", "twin 6.0 true", "once physical", "boss 12.0 true",
                                           "twin 12.0 true", "once physical"));
    EXPECT_THAT(saidIn(sim), ElementsAre("Enough!", "Enough!"));
    expectResumesExactly([&] { return Sim(make()); }, 8, 4);
}

TEST(Handlers, OneWithoutStateMaySendAndGetsAnActionsTicket) {
    ScriptSim sim;
    sim.addScripted("actor", {3, 0, 0}, R"(events.subscribe("actionRequested", function(event)
            mind.send({["do"] = "finishAction", ticket = event.ticket})
        end)
        function brain.think() print(mind.perform("bow")) end)",
                    R"("actedBy": "host")");
    sim.run(0.15);
    EXPECT_THAT(sim.takeLog(), ElementsAre("running", "success"));
}

TEST(Handlers, AMisspeltEventGetsAWarning) {
    const Scratch scratch;
    scratch.write("scripts/brains/npc.lua",
                  brainText("npc", "events.subscribe('spoted', print) events.subscribe('harvest', print)"));
    const Outcome checked =
        runWits({"check", writeProject(scratch, R"({"components": [{"component": "brain", "script": "npc"}]})")});
    EXPECT_THAT(checked.err, AllOf(HasSubstr(R"(npc.lua:2:1: warning: "spoted" is not a built-in event)"),
                                   Not(HasSubstr("harvest"))));
}

TEST(MindModule, ASpotComesFromPerceptionOrTheBlackboardAndCannotBeForged) {
    ScriptSim sim;
    const Entity npc = sim.addScripted("brute", {0, 0, -1}, R"(function brain.think()
        print(mind.melee_range(1) ~= nil, mind.spot_for("prey") ~= nil) end)",
                                       R"("settings": {"senses": {"sight": false, "hearing": false, "touch": false}})");
    sim.step();
    sim.apply(Set{npc, "prey", sim.world.find("Player")});
    sim.run(0.11);
    EXPECT_THAT(sim.takeLog(), ElementsAre("false false", "true true"));
}

} // namespace
} // namespace wits
