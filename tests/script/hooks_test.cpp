#include "script_sim.hpp"

namespace wits {
namespace {

/// Returns Lua code that logs each call of these hooks, with every field of its event.
std::string loggingHooks(const std::string& hooks) {
    return R"(for hook in (")" + hooks + R"("):gmatch("%S+") do
        brain["on_" .. hook] = function(_, _, event)
            local text = event.type
            for key, value in pairs(event) do
                if type(value) == "table" then value = value.x .. "," .. value.y end
                if key ~= "type" then text = text .. " " .. key .. "=" .. tostring(value) end
            end
            print(text)
        end
    end )";
}

TEST(Context, ShowsItselfItsHomeAndWhoIsNear) {
    ScriptSim sim({.epochMilliseconds = 1'000'000});
    sim.add("Corner", {8, 2, -5}, R"({"component": "brain", "preset": "dummy"})");
    sim.add("Beyond", {9, 0, 0}, R"({"component": "body"})");
    sim.apply(Damage{"Player", 25});
    sim.apply(Set{"Corner", "kills", 3});
    EXPECT_EQ(sim.runOnce(R"(
        local me, player, corner = ctx.self, ctx.nearby[1], ctx.nearby[2]
        print(ctx.now_ms, me.name, me.is_player, me.map_id, me.position.x, me.position.y, me.position.z, ctx.home.position.x)
        print(#ctx.nearby, player.name, player.is_player, player.hits, player.hits_max, player.hits_percent)
        print(corner.position.y, corner.warmode, corner.combatant_id, corner.criminal, corner.kills, math.type(corner.id))
        for key in pairs(ctx) do print(key) end)"),
              "1000033 trial false 0 3 0 0 3\n2 Player true 75 100 75\n-5 false nil false 3 "
              "integer\nhome\nnearby\nnow_ms\nself");
}

TEST(Context, BelongsToOneCall) {
    ScriptSim sim;
    sim.addScripted("scribbler", {2, 0, 0}, R"(function brain.think(ctx, state)
        ai.step("east")
        print(ctx.self.name, ctx.self.position.x, ctx.extra, #ctx.nearby, state.old and state.old.home)
        ctx.self.name, ctx.self.position.x, ctx.extra, ctx.nearby[1] = "other", 99, 1, nil
        state.old = ctx
    end)");
    sim.step(4);
    EXPECT_THAT(sim.takeLog(), ElementsAre("scribbler 2 nil 1 nil", "scribbler 3 nil 1 nil"));
}

TEST(Context, AStoredIdNeverRefersToANewEntity) {
    ScriptSim sim;
    sim.add("Visitor", {4, 0, 0}, R"({"component": "body"})");
    sim.addScripted("keeper", {2, 0, 0}, R"(function brain.think(ctx, state)
        state.id = state.id or ctx.nearby[2].id
        local found = mobile.get(state.id)
        print(ctx.nearby[2].name, found and found.name, ctx.self.combatant_id == state.id, ai.engage(state.id))
    end)");
    sim.step(6);
    EXPECT_THAT(sim.takeLog(), ElementsAre("Visitor Visitor false true", "Visitor Visitor true true"));
    for (int round = 0; round < 5; ++round) {
        sim.apply(Despawn{"Visitor"});
        sim.add("Visitor", {4, 0, 0}, R"({"component": "body"})");
        sim.step(3);
        EXPECT_THAT(sim.takeLog(), ElementsAre("Visitor nil false false"));
    }
}

TEST(Hooks, TheReturnedDelayIsTruncatedAndClamped) {
    ScriptSim sim;
    sim.hz = 1000;
    sim.configure(R"("maxTickMilliseconds": 400)");
    sim.addScripted("timer", {2, 0, 0}, R"(local delays = {250.9, -5, 1e300, 0 / 0, "300", math.huge}
    brain.default_tick_ms = 150
    function brain.think(ctx, state)
        state.n = (state.n or 0) + 1
        print(ctx.now_ms - (state.last or ctx.now_ms))
        state.last = ctx.now_ms
        return delays[state.n]
    end)");
    sim.run(1.21);
    EXPECT_THAT(sim.takeLog(), ElementsAre("0", "250", "100", "400", "150", "150", "150"));
}

TEST(Hooks, SpeechRespectsHearingRangeAndSkipsTheSpeaker) {
    ScriptSim sim;
    sim.addScripted("near", {8, 0, -8}, loggingHooks("speech_heard") + "function brain.on_activate() ai.say('me') end");
    sim.addScripted("far", {-9, 0, 0}, loggingHooks("speech_heard"));
    sim.step(2);
    sim.apply(Say{"Player", "'; -- {0} %s"});
    sim.apply(Say{"Player", "psst", "whisper"});
    sim.step();
    EXPECT_THAT(
        sim.takeLog(),
        ElementsAre(
            "speechheard speaker_id=1 speaker_is_player=true speaker_name=Player speech_type=regular text='; -- {0} %s",
            HasSubstr("speech_type=whisper text=psst")));
}

TEST(Hooks, AScriptsSpeechCarriesFifteenTiles) {
    ScriptSim sim;
    const std::string keen =
        "brain.hearing_range = 30 function brain.on_speech_heard(ctx, _, e) print(ctx.self.name, e.text) end";
    sim.addScripted("in", {15, 0, 1}, keen);
    sim.addScripted("out", {16, 0, 1}, keen);
    sim.addScripted("crier", {0, 0, 1}, "function brain.on_activate() ai.say('oyez') end");
    sim.step(2);
    sim.apply(Say{"Player", "hello"});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("in oyez", "in hello", "out hello"));
}

TEST(Hooks, RangeHooksFollowAMobileInAndOut) {
    ScriptSim sim;
    sim.addScripted("watcher", {10, 0, 0}, loggingHooks("mobile_entered_range mobile_left_range mobile_moved"));
    const auto goTo = [&](float x) {
        sim.apply(Teleport{"Player", Vec3{x, 0, 0}});
        sim.step();
        return sim.takeLog();
    };
    const std::string who = " mobile_id=1 mobile_is_player=true mobile_name=Player";
    EXPECT_THAT(goTo(4), IsEmpty());
    EXPECT_THAT(goTo(5), ElementsAre("mobileenteredrange from_position=4,0" + who + " to_position=5,0"));
    EXPECT_THAT(goTo(5.3F), IsEmpty());
    EXPECT_THAT(goTo(7), ElementsAre("mobilemoved from_position=5,0" + who + " to_position=7,0"));
    EXPECT_THAT(goTo(16), ElementsAre("mobileleftrange from_position=7,0" + who + " to_position=16,0"));
    EXPECT_THAT(goTo(15), SizeIs(1));
    sim.apply(Despawn{"Player"});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("mobileleftrange from_position=15,0" + who));
}

TEST(Hooks, HitsAndDeathArriveBeforeTheBodyIsRemoved) {
    ScriptSim sim;
    sim.addScripted("victim", {2, 0, 0},
                    loggingHooks("attacked damage") +
                        "function brain.on_death(ctx, _, event) print(event.type, event.killer_id, "
                        "ctx.self.hits, ai.say('Alas'), ai.step('n')) end",
                    R"("settings": {"combat": {"health": {"max": 20, "death": "remove"}}})");
    sim.step();
    sim.apply(Damage{"victim", 2.5F});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("damage amount=2.5"));
    sim.apply(Damage{"victim", 50, "Player"});
    EXPECT_THAT(sim.takeLog(),
                ElementsAre("attacked attacker_id=1", "damage amount=50 attacker_id=1", "death 1 0 true false"));
    EXPECT_THAT(saidIn(sim, "victim"), ElementsAre("Alas"));
    EXPECT_FALSE(sim.world.find("victim"));
}

TEST(Hooks, TheDeadAndTheInactiveDoNotThink) {
    ScriptSim sim;
    sim.addScripted("ghost", {2, 0, 0},
                    loggingHooks("activate deactivate death") +
                        "function brain.think() print('think') return 60000 end",
                    R"("settings": {"combat": {"health": {"death": "respawn", "respawnAfter": 1}}}, "sleeps": false)");
    sim.step();
    sim.apply(Damage{"ghost", 500});
    sim.run(0.9);
    EXPECT_THAT(sim.takeLog(), ElementsAre("activate", "think", "death"));
    sim.run(0.3);
    EXPECT_THAT(sim.takeLog(), ElementsAre("activate", "think"));
    sim.apply(SetActive{"ghost", false});
    sim.run(61);
    EXPECT_THAT(sim.takeLog(), IsEmpty());
    sim.apply(SetActive{"ghost", true});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("think"));
}

TEST(Hooks, APresetMayNameAScriptAsItsBrain) {
    ScriptSim sim;
    sim.define("crier", "function brain.think() print(mind.preset().move.run) end");
    sim.apply(DefinePreset{"crier", json(R"({"brain": "scripts/brains/crier.lua", "move": {"run": 7}})")});
    sim.add("Crier", {2, 0, 0}, R"({"component": "brain", "preset": "crier"})");
    sim.step();
    sim.apply(SetPreset{"Crier", "dummy"});
    sim.run(1);
    EXPECT_THAT(sim.takeLog(), ElementsAre("7.0"));
}

TEST(Hooks, ANewBrainHasNewStateAndHomeAndTheSameMemory) {
    ScriptSim sim;
    const std::string body = R"(function brain.think(ctx, state)
        state.n = (state.n or 0) + 1
        memory.set("n", (memory.get("n") or 0) + 1)
        print(brain.id, state.n, memory.get("n"), ctx.home.position.x)
        ai.step("e")
    end)";
    sim.addScripted("first", {2, 0, 0}, body);
    sim.define("second", body);
    sim.step(3);
    sim.apply(SetScript{"first", "first"});
    sim.step(3);
    sim.apply(SetScript{"first", "second"});
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("first 1 1 2", "first 2 2 2", "second 1 3 4"));
}

} // namespace
} // namespace wits
