// The scheduler's settings, what sleep costs, and what a script keeps and is told.
#include "script/play.hpp"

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

TEST(DormancySystem, EmptiesTheMailboxAndThenCostsNoLookOrThink) {
    Play play;
    play.configure(R"("sectorIdleGraceSeconds": 0.1, "maxEventsPerBrainWake": 1)");
    play.cast("ear", {2, 0, 0}, "function brain.on_speech_heard(_, _, e) print(e.text) end",
              R"("preset": "guard", "team": "players")");
    play.step();
    for (int count = 0; count < 40; ++count) play.world.send(Say{"Player", "word"});
    play.step();
    play.apply(Teleport{"Player", Vec3{90, 0, 90}});
    play.run(0.5);
    EXPECT_THAT(play.heard(), SizeIs(AllOf(testing::Gt(0), testing::Lt(20))));
    play.run(1, [&] { EXPECT_EQ(play.world.stats().looks + play.world.stats().thinks, 0); });
    play.apply(Teleport{"Player", Vec3{}});
    play.run(1);
    EXPECT_THAT(play.heard(), IsEmpty());
}

TEST(Reload, KeepsHome) {
    Play play;
    play.cast("rover", {2, 0, 0}, "function brain.think() ai.step('e') end");
    play.run(0.5);
    play.define("rover",
                "function brain.think(ctx) print(ctx.home.position.x, ctx.self.position.x > 4) return 60000 end");
    play.run(0.5);
    EXPECT_THAT(play.heard(), ElementsAre("2 true"));
}

TEST(Log, HasFourLevels) {
    Play play;
    play.cast("logger", {2, 0, 0}, "function brain.think() log.debug(1) log.info(2) log.warn(3) log.error(4) end");
    play.step();
    using Level = LogLine::Level;
    std::vector<Level> levels;
    for (const LogLine& line : *play.lines) levels.push_back(line.level);
    EXPECT_THAT(levels, ElementsAre(Level::debug, Level::info, Level::warning, Level::error));
}

TEST(LuaMind, TakesItsSquadsAdvice) {
    Play play;
    play.add("Pack", {}, R"({"component": "squad", "radius": 3})");
    for (const auto& [id, x] : {std::pair{"left", -1.F}, {"right", 1.F}}) {
        play.cast(id, {x, 0, -9},
                  "function brain.think() local advice = mind.advice() if advice then mind.move_to(advice.position, "
                  "'run') end end",
                  R"("preset": "guard", "squad": "Pack", "role": "melee")");
    }
    play.run(6);
    EXPECT_THAT(play.failures(), IsEmpty());
    EXPECT_NEAR(groundDistance(play.at("left"), play.at("right")), 6, 1.1);
}

} // namespace
} // namespace wits
