// What ordinary Lua libraries, and brains that were written for Moongate, rely on.
#include "script_sim.hpp"

namespace wits {
namespace {

TEST(LuaLibraries, ABrainExtendsTheStandardOnesForItselfAlone) {
    ScriptSim sim;
    sim.addScripted("keen", {3, 0, 0}, R"(function math.clamp(n, low, high) return math.max(low, math.min(high, n)) end
        function string.shout(text) return text:upper() .. "!" end
        function brain.think() print(math.clamp(5, 0, 1), ("hey"):shout(), pcall(function() math.more = 1 end)) end)");
    sim.addScripted("plain", {5, 0, 0}, R"(function brain.think() print(math.clamp, string.shout, ("hey").shout) end)");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre(testing::StartsWith("1 HEY! false"), "nil nil nil"));
}

TEST(LuaLibraries, RequirePassesTheNameAndFindsInitFiles) {
    ScriptSim sim;
    sim.apply(Define{"scripts/kit/util.lua", "return {name = ...}"});
    sim.apply(Define{"scripts/kit/init.lua",
                     R"(local name = ... return {name = name:upper(), util = require(name .. ".util")})"});
    sim.addScripted("user", {3, 0, 0},
                    R"(local kit = require("kit") function brain.think() print(kit.name, kit.util.name) end)");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("KIT kit.util"));

    sim.apply(Define{"scripts/kit.lua", R"(return {name = "plain", util = {}})"});
    sim.run(0.11);
    EXPECT_THAT(sim.takeLog(), ElementsAre("plain nil"));
}

TEST(LuaLibraries, AWeakTableKeepsItsEntries) {
    ScriptSim sim;
    sim.configure(R"("instructionBudget": 10000000)");
    EXPECT_EQ(sim.runOnce("local weak = setmetatable({{}}, {__mode = 'v'}) "
                          "for size = 1, 100 do local garbage = ('x'):rep(60000 - size) end print(#weak)"),
              "1");
}

TEST(Moongate, MobileGetHasAFlatPositionAndADirection) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce("ai.step('ne') local me = mobile.get(ctx.self.id) print(me.map, me.direction)", {3, 0, 2}),
              "0 NorthEast");
    EXPECT_EQ(sim.runOnce("local me = mobile.get(ctx.self.id) print(me.x, me.y, me.z, me.direction)", {3, 0, 2}),
              "3 2 0 South");
}

TEST(Moongate, SpeechMarksApplyOnlyWithTheirSetting) {
    const auto heardWith = [](const char* setting) {
        ScriptSim sim;
        sim.configure(setting);
        const std::string listens = "brain.hearing_range = 30 function brain.on_speech_heard(ctx, state, event) "
                                    "print(ctx.self.name, event.speech_type, event.text) end";
        sim.addScripted("near", {4, 0, 0}, listens);
        sim.addScripted("far", {3, 0, 17}, listens);
        sim.addScripted("talker", {3, 0, 0}, R"(function brain.on_activate()
            print(ai.say(";psst"), ai.say("..."), ai.say("*nods*"), ai.say("!Fire")) end)");
        sim.step(3);
        return sim.takeLog();
    };
    EXPECT_THAT(heardWith(R"("speechMarks": true)"), ElementsAre("true false true true", "near whisper psst",
                                                                 "near emote nods", "near yell Fire", "far yell Fire"));
    EXPECT_THAT(heardWith(""), ElementsAre("true true true true", "near regular ;psst", "near regular ...",
                                           "near regular *nods*", "near regular !Fire"));
}

} // namespace
} // namespace wits
