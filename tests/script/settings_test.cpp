// Script settings, the cost of dormant scripts, reloading, log levels and squad advice.
#include "script_sim.hpp"

namespace wits {
namespace {

TEST(ScriptSettings, MustBePositiveAndInOrder) {
    for (const auto& [keys, why] : {std::pair{R"("maxBrainsPerLoop": 0)", "at least 1"},
                                    {R"("sectorIdleGraceSeconds": 0)", "more than 0"},
                                    {R"("minTickMilliseconds": 70000)", "maxTickMilliseconds"},
                                    {R"("maxMailboxEvents": 15)", "maxEventsPerBrainWake"}}) {
        const std::string scene =
            std::string(R"({"nodes": [{"components": [{"component": "settings", "scripts": {)") + keys + "}}]}]}";
        EXPECT_THAT(parseScene(scene).diagnostics().text(), AllOf(HasSubstr("error"), HasSubstr(why)));
    }
}

TEST(DormancySystem, EmptiesTheMailboxAndThenCostsNoSightUpdateOrTick) {
    ScriptSim sim;
    sim.configure(R"("sectorIdleGraceSeconds": 0.1, "maxEventsPerBrainWake": 1)");
    sim.addScripted("ear", {2, 0, 0}, "function brain.on_speech_heard(_, _, e) print(e.text) end",
                    R"("preset": "guard", "team": "players")");
    sim.step();
    for (int count = 0; count < 40; ++count) sim.world.send(Say{"Player", "word"});
    sim.step();
    sim.apply(Teleport{"Player", Vec3{90, 0, 90}});
    sim.run(0.5);
    EXPECT_THAT(sim.takeLog(), SizeIs(AllOf(testing::Gt(0), testing::Lt(20))));
    sim.run(1, [&] { EXPECT_EQ(sim.world.stats().looks + sim.world.stats().thinks, 0); });
    sim.apply(Teleport{"Player", Vec3{}});
    sim.run(1);
    EXPECT_THAT(sim.takeLog(), IsEmpty());
}

TEST(Reload, KeepsHome) {
    ScriptSim sim;
    sim.addScripted("rover", {2, 0, 0}, "function brain.think() ai.step('e') end");
    sim.run(0.5);
    sim.define("rover",
               "function brain.think(ctx) print(ctx.home.position.x, ctx.self.position.x > 4) return 60000 end");
    sim.run(0.5);
    EXPECT_THAT(sim.takeLog(), ElementsAre("2 true"));
}

TEST(Log, HasFourLevels) {
    ScriptSim sim;
    sim.addScripted("logger", {2, 0, 0},
                    "function brain.think() log.debug(1) log.info(2) log.warn(3) log.error(4) end");
    sim.step();
    using Level = LogLine::Level;
    std::vector<Level> levels;
    for (const LogLine& line : *sim.lines) levels.push_back(line.level);
    EXPECT_THAT(levels, ElementsAre(Level::debug, Level::info, Level::warning, Level::error));
}

TEST(LuaMind, TakesItsSquadsAdvice) {
    ScriptSim sim;
    sim.add("Pack", {}, R"({"component": "squad", "radius": 3})");
    for (const auto& [id, x] : {std::pair{"left", -1.F}, {"right", 1.F}}) {
        sim.addScripted(
            id, {x, 0, -9},
            "function brain.think() local advice = mind.advice() if advice then mind.move_to(advice.position, "
            "'run') end end",
            R"("preset": "guard", "squad": "Pack", "role": "melee")");
    }
    sim.run(6);
    EXPECT_THAT(sim.failures(), IsEmpty());
    EXPECT_NEAR(groundDistance(sim.at("left"), sim.at("right")), 6, 1.1);
}

} // namespace
} // namespace wits
