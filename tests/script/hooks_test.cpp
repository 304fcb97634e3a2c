#include "play.hpp"

namespace wits {
namespace {

/// A brain's body that logs each of these hooks with all of its event.
std::string telling(const std::string& hooks) {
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
    Play play({.epochMilliseconds = 1'000'000});
    play.add("Corner", {8, 2, -5}, R"({"component": "brain", "preset": "dummy"})");
    play.add("Beyond", {9, 0, 0}, R"({"component": "body"})");
    play.apply(Damage{"Player", 25});
    play.apply(Set{"Corner", "kills", 3});
    EXPECT_EQ(play.tryOut(R"(
        local me, player, corner = ctx.self, ctx.nearby[1], ctx.nearby[2]
        print(ctx.now_ms, me.name, me.is_player, me.map_id, me.position.x, me.position.y, me.position.z, ctx.home.position.x)
        print(#ctx.nearby, player.name, player.is_player, player.hits, player.hits_max, player.hits_percent)
        print(corner.position.y, corner.warmode, corner.combatant_id, corner.criminal, corner.kills, math.type(corner.id))
        for key in pairs(ctx) do print(key) end)"),
              "1000033 trial false 0 3 0 0 3\n2 Player true 75 100 75\n-5 false nil false 3 "
              "integer\nhome\nnearby\nnow_ms\nself");
}

TEST(Context, BelongsToOneCall) {
    Play play;
    play.cast("scribbler", {2, 0, 0}, R"(function brain.think(ctx, state)
        ai.step("east")
        print(ctx.self.name, ctx.self.position.x, ctx.extra, #ctx.nearby, state.old and state.old.home)
        ctx.self.name, ctx.self.position.x, ctx.extra, ctx.nearby[1] = "other", 99, 1, nil
        state.old = ctx
    end)");
    play.step(4);
    EXPECT_THAT(play.heard(), ElementsAre("scribbler 2 nil 1 nil", "scribbler 3 nil 1 nil"));
}

TEST(Context, AStoredIdNeverMeansANewcomer) {
    Play play;
    play.add("Visitor", {4, 0, 0}, R"({"component": "body"})");
    play.cast("keeper", {2, 0, 0}, R"(function brain.think(ctx, state)
        state.id = state.id or ctx.nearby[2].id
        local found = mobile.get(state.id)
        print(ctx.nearby[2].name, found and found.name, ctx.self.combatant_id == state.id, ai.engage(state.id))
    end)");
    play.step(6);
    EXPECT_THAT(play.heard(), ElementsAre("Visitor Visitor false true", "Visitor Visitor true true"));
    for (int round = 0; round < 5; ++round) {
        play.apply(Despawn{"Visitor"});
        play.add("Visitor", {4, 0, 0}, R"({"component": "body"})");
        play.step(3);
        EXPECT_THAT(play.heard(), ElementsAre("Visitor nil false false"));
    }
}

TEST(Hooks, TheReturnedDelayIsTruncatedAndClamped) {
    Play play;
    play.hz = 1000;
    play.configure(R"("maxTickMilliseconds": 400)");
    play.cast("timer", {2, 0, 0}, R"(local delays = {250.9, -5, 1e300, 0 / 0, "300", math.huge}
    brain.default_tick_ms = 150
    function brain.think(ctx, state)
        state.n = (state.n or 0) + 1
        print(ctx.now_ms - (state.last or ctx.now_ms))
        state.last = ctx.now_ms
        return delays[state.n]
    end)");
    play.run(1.21);
    EXPECT_THAT(play.heard(), ElementsAre("0", "250", "100", "400", "150", "150", "150"));
}

TEST(Hooks, SpeechGoesByHearingRangeAndNeverToTheSpeaker) {
    Play play;
    play.cast("near", {8, 0, -8}, telling("speech_heard") + "function brain.on_activate() ai.say('me') end");
    play.cast("far", {-9, 0, 0}, telling("speech_heard"));
    play.step(2);
    play.apply(Say{"Player", "'; -- {0} %s"});
    play.apply(Say{"Player", "psst", "whisper"});
    play.step();
    EXPECT_THAT(
        play.heard(),
        ElementsAre(
            "speechheard speaker_id=1 speaker_is_player=true speaker_name=Player speech_type=regular text='; -- {0} %s",
            HasSubstr("speech_type=whisper text=psst")));
}

TEST(Hooks, AScriptsSpeechCarriesFifteenTiles) {
    Play play;
    const std::string keen =
        "brain.hearing_range = 30 function brain.on_speech_heard(ctx, _, e) print(ctx.self.name, e.text) end";
    play.cast("in", {15, 0, 1}, keen);
    play.cast("out", {16, 0, 1}, keen);
    play.cast("crier", {0, 0, 1}, "function brain.on_activate() ai.say('oyez') end");
    play.step(2);
    play.apply(Say{"Player", "hello"});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("in oyez", "in hello", "out hello"));
}

TEST(Hooks, RangeHooksFollowAMobileInAndOut) {
    Play play;
    play.cast("watcher", {10, 0, 0}, telling("mobile_entered_range mobile_left_range mobile_moved"));
    const auto goTo = [&](float x) {
        play.apply(Teleport{"Player", Vec3{x, 0, 0}});
        play.step();
        return play.heard();
    };
    const std::string who = " mobile_id=1 mobile_is_player=true mobile_name=Player";
    EXPECT_THAT(goTo(4), IsEmpty());
    EXPECT_THAT(goTo(5), ElementsAre("mobileenteredrange from_position=4,0" + who + " to_position=5,0"));
    EXPECT_THAT(goTo(5.3F), IsEmpty());
    EXPECT_THAT(goTo(7), ElementsAre("mobilemoved from_position=5,0" + who + " to_position=7,0"));
    EXPECT_THAT(goTo(16), ElementsAre("mobileleftrange from_position=7,0" + who + " to_position=16,0"));
    EXPECT_THAT(goTo(15), SizeIs(1));
    play.apply(Despawn{"Player"});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("mobileleftrange from_position=15,0" + who));
}

TEST(Hooks, BlowsAndDeathArriveBeforeTheBodyIsRemoved) {
    Play play;
    play.cast("victim", {2, 0, 0},
              telling("attacked damage") + "function brain.on_death(ctx, _, event) print(event.type, event.killer_id, "
                                           "ctx.self.hits, ai.say('Alas'), ai.step('n')) end",
              R"("settings": {"combat": {"health": {"max": 20, "death": "remove"}}})");
    play.step();
    play.apply(Damage{"victim", 2.5F});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("damage amount=2.5"));
    play.apply(Damage{"victim", 50, "Player"});
    EXPECT_THAT(play.heard(),
                ElementsAre("attacked attacker_id=1", "damage amount=50 attacker_id=1", "death 1 0 true false"));
    EXPECT_THAT(saidIn(play, "victim"), ElementsAre("Alas"));
    EXPECT_FALSE(play.world.find("victim"));
}

TEST(Hooks, TheDeadAndTheInactiveDoNotThink) {
    Play play;
    play.cast("ghost", {2, 0, 0},
              telling("activate deactivate death") + "function brain.think() print('think') return 60000 end",
              R"("settings": {"combat": {"health": {"death": "respawn", "respawnAfter": 1}}}, "sleeps": false)");
    play.step();
    play.apply(Damage{"ghost", 500});
    play.run(0.9);
    EXPECT_THAT(play.heard(), ElementsAre("activate", "think", "death"));
    play.run(0.3);
    EXPECT_THAT(play.heard(), ElementsAre("activate", "think"));
    play.apply(SetActive{"ghost", false});
    play.run(61);
    EXPECT_THAT(play.heard(), IsEmpty());
    play.apply(SetActive{"ghost", true});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("think"));
}

TEST(Hooks, APresetMayNameAScriptAsItsBrain) {
    Play play;
    play.define("crier", "function brain.think() print(mind.preset().move.run) end");
    play.apply(DefinePreset{"crier", json(R"({"brain": "scripts/brains/crier.lua", "move": {"run": 7}})")});
    play.add("Crier", {2, 0, 0}, R"({"component": "brain", "preset": "crier"})");
    play.step();
    play.apply(SetPreset{"Crier", "dummy"});
    play.run(1);
    EXPECT_THAT(play.heard(), ElementsAre("7.0"));
}

TEST(Hooks, ANewBrainHasNewStateAndHomeAndTheSameMemory) {
    Play play;
    const std::string body = R"(function brain.think(ctx, state)
        state.n = (state.n or 0) + 1
        memory.set("n", (memory.get("n") or 0) + 1)
        print(brain.id, state.n, memory.get("n"), ctx.home.position.x)
        ai.step("e")
    end)";
    play.cast("first", {2, 0, 0}, body);
    play.define("second", body);
    play.step(3);
    play.apply(SetScript{"first", "first"});
    play.step(3);
    play.apply(SetScript{"first", "second"});
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("first 1 1 2", "first 2 2 2", "second 1 3 4"));
}

} // namespace
} // namespace wits
