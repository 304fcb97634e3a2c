#include "script_sim.hpp"

namespace wits {
namespace {

TEST(LuaMind, WithAPresetItSeesRoutesRoundAWallAndStrikes) {
    ScriptSim sim;
    sim.addWall("Fence", {0, 0.4F, -5}, {3, 0.4F, 0.3F});
    sim.addScripted("hunter", {0, 0, -10}, R"(function brain.think()
        local enemy = mind.target()
        if not enemy then return end
        mind.show_state(enemy.player and "hunting" or "confused")
        mind.move_to(enemy.position, "run", 1)
        if mind.in_reach(enemy) and mind.ready_to_strike() then assert(mind.attack(enemy.who)) end
    end)",
                    R"("preset": "guard")");
    float widest = 0;
    sim.runUntil(10, [&] {
        widest = std::max(widest, std::abs(sim.at("hunter").x));
        return sim.count(EventType::damaged, "Player") == 2;
    });
    EXPECT_THAT(sim.failures(), IsEmpty());
    EXPECT_EQ(sim.world.bearing(sim.world.find("Player")).health, 80);
    EXPECT_GT(widest, 3);
    EXPECT_EQ(sim.state("hunter"), "hunting");
}

TEST(LuaMind, AsksAPositionQueryAndCrouchesInItsCover) {
    ScriptSim sim;
    sim.addWall("Wall", {0, 0.55F, -6}, {1, 0.55F, 0.3F});
    sim.addScripted("seeker", {4, 0, -8}, R"(function brain.think()
        local threat = { x = 0, y = 0, z = 0 }
        local place = mind.claimed_point()
        if not place then
            mind.query({ points = { shape = "cover", from = { entity = "Player" } },
                         tests = { { test = "pathLength", weight = -1 } } }, true)
        elseif mind.move_to(place, "run", 0.1) == "arrived" then
            mind.crouch(mind.cover_at(place, threat).low)
        end
    end)");
    sim.run(4);
    EXPECT_THAT(sim.failures(), IsEmpty());
    EXPECT_TRUE(sim.world.bearing(sim.world.find("seeker")).crouched);
    EXPECT_LT(groundDistance(sim.at("seeker"), {0, 0, -7}), 1);
    EXPECT_THAT(sim.runOnce("mind.query({ points = { shape = 'rign' } })"), HasSubstr(R"(did you mean "ring")"));
}

TEST(LuaMind, KnowsOnlyWhatItHasSensed) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce("print(#mind.spots(), mind.enemy(), mind.spot_of(1), mind.attack(1), "
                          "mind.shoot({who = 1, position = {0, 0, 0}}), mind.aim_point(1))",
                          {1, 0, 0}),
              "0 nil nil false false nil");
}

TEST(LuaMind, DealsWithANoiseWhoseMakerIsUnknown) {
    ScriptSim sim;
    sim.addScripted("ear", {0, 0, 20}, R"(function brain.think()
        local lead = mind.lead()
        if lead then print(lead.who, lead.source, lead.position.x, mind.deal_with(lead)) end
    end)",
                    R"("preset": "guard")");
    sim.step();
    sim.apply(Noise{{3, 0, 20}});
    sim.run(1);
    EXPECT_THAT(sim.takeLog(), ElementsAre("nil sound 3.0 true"));
}

TEST(LuaMind, FollowsAtADistanceAndNeverReportsArriving) {
    ScriptSim sim;
    sim.addScripted("page", {10, 0, 0}, R"(function brain.think()
        mind.show_state(mind.follow(mind.locate("lord"), "run"))
        return 100
    end)",
                    R"("preset": "guard")");
    sim.apply(Set{.entity = "page", .key = "lord", .refersTo = "Player"});
    for (const Vec3 place : {Vec3{}, Vec3{-6, 0, 4}}) {
        sim.apply(Teleport{"Player", place});
        sim.run(0.5);
        EXPECT_EQ(sim.state("page"), "walking");
        sim.run(4);
        EXPECT_EQ(sim.state("page"), "arrived");
        EXPECT_NEAR(groundDistance(sim.at("page"), place), 2, 0.1);
    }
    EXPECT_EQ(sim.count(EventType::arrived), 0);
}

TEST(LuaMind, SharesTheBlackboardWithTheGame) {
    ScriptSim sim;
    sim.addScripted("scribe", {2, 0, 0}, R"(function brain.think()
        mind.set("goal", {x = 1, z = 2})
        mind.set("mood", "calm", 0.5)
        print(mind.get("friend"), mind.locate("friend").x, mind.get("goal").z, mind.get("absent"))
        return 5000
    end)");
    sim.apply(Set{.entity = "scribe", .key = "friend", .refersTo = "Player"});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("1 0.0 2.0 nil"));
    EXPECT_EQ(sim.key("scribe", "goal"), (Vec3{1, 0, 2}));
    EXPECT_EQ(sim.key("scribe", "mood"), "calm");
    sim.run(1);
    EXPECT_EQ(sim.key("scribe", "mood"), Value());
}

TEST(LuaMind, ReadsItsSquadsBoard) {
    ScriptSim sim;
    sim.add("Watch", {}, R"({"component": "squad"})");
    sim.apply(Set{"Watch", "password", "heron"});
    sim.addScripted("member", {2, 0, 0}, "function brain.think() print(mind.squad(), mind.get('password')) end",
                    R"("squad": "Watch")");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("Watch heron"));
}

TEST(LuaMind, RefusesBadArgumentsByName) {
    ScriptSim sim;
    EXPECT_THAT(sim.runOnce("mind.move_to({x = 0 / 0, z = 0})"),
                HasSubstr("trial.lua:2: bad argument #1 to 'move_to'"));
    EXPECT_THAT(sim.runOnce("mind.move_to({1, 0, 1}, 'fly')"), HasSubstr("invalid option 'fly'"));
    EXPECT_THAT(sim.runOnce("mind.slam(math.huge, 1)"), HasSubstr("bad argument #1 to 'slam'"));
    EXPECT_THAT(sim.runOnce("mind.set('key', print)"), HasSubstr("bad argument #2 to 'set'"));
    EXPECT_THAT(sim.runOnce("for i = 1, 300 do mind.set('key' .. i, i) end"), HasSubstr("256 keys"));
    EXPECT_THAT(sim.runOnce("mind.send({['do'] = 'dance'})"), HasSubstr("dance"));
    EXPECT_THAT(sim.runOnce("mind.send({['do'] = 'define', name = 'scripts/x.lua', document = ''})"),
                HasSubstr("trusted"));
}

TEST(LuaMind, RunsQueriesAndSendsCommands) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce(R"(local here = mind.position()
        local point = mind.random_point_near(here, 4)
        print(mind.is_at(point, 4), mind.can_reach(point), mind.can_reach({500, 0, 0}), mind.flee_point({0, 0, 0}, 5).x > 5,
              mind.has_line_to({9, 0, 0}, "shot"), mind.health(), mind.preset().move.run, mind.perform("bow"), mind.advice())
        mind.send({["do"] = "damage", entity = 1, amount = 7}))"),
              "true true false true true 1.0 4.5 success nil");
    EXPECT_EQ(sim.world.bearing(sim.world.find("Player")).health, 93);
    EXPECT_EQ(sim.all(EventType::acted).at(0).event.action(), "bow");
}

TEST(ScriptLeaf, RunsAFunctionWithStateAndArguments) {
    ScriptSim sim;
    sim.apply(Define{"scripts/chores.lua", R"(return {
        count = function(ctx, state, up)
            state.n = (state.n or 0) + 1
            print(ctx.self.name, state.n)
            return state.n < up.to and "running"
        end})"});
    sim.addWithTree("Maid", {2, 0, 0}, R"({"kind": "ai.selector", "children": [
        {"kind": "ai.script", "params": {"script": "chores", "function": "count", "arguments": {"to": 3}}},
        {"kind": "ai.wait", "params": {"seconds": 10}}]})");
    sim.step(10);
    EXPECT_THAT(sim.takeLog(), ElementsAre("Maid 1", "Maid 2", "Maid 3"));
    EXPECT_THAT(sim.failures(), IsEmpty());
}

TEST(ScriptLeaf, FailsAndBacksOffWhenItsFunctionDoes) {
    ScriptSim sim;
    sim.define("helper", "function brain.spin() while true do end end function brain.odd() return 5 end");
    int index = 0;
    for (const char* params : {R"("script": "helper", "function": "spin")", R"("script": "helper", "function": "odd")",
                               R"("script": "helper", "function": "absent")", R"("script": "absent", "function": "f")"})
        sim.addWithTree("Tree" + std::to_string(++index), {},
                        std::string(R"({"kind": "ai.script", "params": {)") + params + "}}");
    sim.step(10);
    EXPECT_THAT(sim.failures(), ElementsAre(HasSubstr("helper.lua:2: it ran over"), HasSubstr("a leaf must return"),
                                            HasSubstr("no function called \"absent\""), HasSubstr("no such script")));
}

TEST(ScriptLeaf, StopsBackingOffOnceItsModuleIsFixed) {
    ScriptSim sim;
    sim.apply(Define{"scripts/chores.lua", "return {sweep = function() error('no broom') end}"});
    sim.addWithTree("Maid", {}, R"({"kind": "ai.script", "params": {"script": "chores", "function": "sweep"}})");
    sim.run(7);
    EXPECT_THAT(sim.failures(), SizeIs(3));
    sim.apply(Define{"scripts/chores.lua", "return {sweep = function() print('swept') end}"});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("swept"));
}

} // namespace
} // namespace wits
