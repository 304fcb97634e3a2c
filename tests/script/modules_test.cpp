#include "play.hpp"
#include "wits/inspect.hpp"

namespace wits {
namespace {

TEST(Ai, StepsOneTileAtOnceAndIsBlockedByWallsAndBodies) {
    Play play({}, {.rows = {".....", "..#..", "....."}});
    play.cast("walker", {1, 0, 1}, R"(function brain.think()
        print(ai.step("east"), ai.step("NE"), ai.step("nw"), ai.step("up"), ai.step(), ai.step("South"), ai.step("s"), ai.step("E"))
    end)");
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("false false false false false true false true"));
    EXPECT_EQ(play.at("walker"), (Vec3{2, 0, 2}));
}

TEST(Ai, TilesAreTheCellsOfTheLevel) {
    Play play({}, {.rows = {"....", "....", "...."}, .cellSize = 2});
    play.cast("walker", {4, 0, 2},
              "function brain.think(ctx) print(ctx.self.position.x, ctx.self.position.y, ai.step('north_east')) end");
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("2 1 true"));
    EXPECT_EQ(play.at("walker"), (Vec3{6, 0, 0}));
}

TEST(Ai, TwoDoNotStepOntoOneTile) {
    Play play;
    for (const auto& [id, x] : {std::pair{"left", 4.F}, {"right", 6.F}})
        play.cast(id, {x, 0, 0}, "function brain.think() print(ai.move_to(5, 0)) end");
    play.step();
    EXPECT_THAT(play.heard(), ElementsAre("true", "false"));
}

TEST(Ai, MovesByWhoIsNearby) {
    Play play;
    const std::string where = " print(mind.position().x, mind.position().z)";
    EXPECT_EQ(play.tryOut("print(ai.move_toward(1))" + where, {3, 0, 3}), "true\n2.0 2.0");
    EXPECT_EQ(play.tryOut("print(ai.move_away(1))" + where, {0, 0, -3}), "true\n0.0 -4.0");
    EXPECT_EQ(play.tryOut("print(ai.move_toward(1), ai.move_away(1), ai.engage(1))", {6, 0, 0}), "false false false");
    EXPECT_EQ(play.tryOut(
                  "print(ai.engage(ctx.self.id), ai.engage('1'), ai.engage(), ai.move_to(0 / 0, 1), ai.return_home())"),
              "false false false false false");
    EXPECT_EQ(play.tryOut("ai.step('s') ai.step('s') print(ai.return_home())" + where), "true\n3.0 1.0");
    EXPECT_EQ(play.tryOut("local function war() return mobile.get(ctx.self.id).warmode end "
                          "print(ai.engage(1), war(), ai.clear_target(), war())"),
              "true true true false");
    EXPECT_EQ(play.count(EventType::damaged), 0);
}

TEST(Ai, PatrolsWithinEightTilesOfHome) {
    Play play;
    play.hz = 10;
    play.cast("rover", {20, 0, 20}, "function brain.think() ai.patrol() end");
    float furthest = 0;
    play.run(100, [&] {
        furthest = std::max({furthest, std::abs(play.at("rover").x - 20), std::abs(play.at("rover").z - 20)});
    });
    EXPECT_EQ(furthest, 8);
}

TEST(Ai, SaysOnlyWhatIsFitToSay) {
    Play play;
    EXPECT_EQ(
        play.tryOut(
            R"(print(ai.say(""), ai.say(" \n"), ai.say(("é"):rep(129)), ai.say("\xff"), ai.say({}), ai.say(("é"):rep(128))))"),
        "false false false false false true");
    EXPECT_THAT(saidIn(play), ElementsAre(SizeIs(256)));
}

TEST(Ai, IsAnErrorOutsideAHook) {
    Play play;
    play.define("eager", "ai.say('hello')");
    EXPECT_THAT(play.rejections(), ElementsAre(HasSubstr("only be called in a hook")));
}

TEST(Chat, SpeaksAsAnyoneOrToAll) {
    Play play;
    EXPECT_EQ(play.tryOut("print(chat.say(1, 'hi'), chat.say(999, 'hi'), chat.broadcast('all'))"), "true false true");
    EXPECT_THAT(saidIn(play, "Player"), ElementsAre("hi"));
    EXPECT_EQ(play.all(EventType::said).back().event.speechType(), "broadcast");
}

TEST(Log, FillsPlaceholdersAndSaysWhere) {
    Play play;
    play.cast("logger", {2, 0, 0}, "function brain.think() log.warn('{1} and {0}, {2} {x} {', '{1}', 2) end");
    play.step();
    ASSERT_THAT(*play.lines, SizeIs(1));
    const LogLine line = play.lines->front();
    EXPECT_EQ(line.text, "2 and {1}, {2} {x} {");
    EXPECT_EQ(line.level, LogLine::Level::warning);
    EXPECT_EQ(line.file + ":" + std::to_string(line.line), "scripts/brains/logger.lua:2");
}

TEST(Log, ThatThrowsHarmsNeitherAHookNorASave) {
    const auto log = [](const LogLine& /*line*/) { throw std::runtime_error("the console is gone"); };
    Sim sim(World::create({}, {.registry = withScripts({.log = log})}));
    sim.apply(Define{"scripts/brains/clerk.lua",
                     brainText("clerk", "function brain.think(_, state) state.f = print print('a') ai.say('b') end")});
    sim.add("Clerk", {}, R"({"component": "brain", "script": "clerk", "sleeps": false})");
    sim.step();
    EXPECT_THAT(saidIn(sim), ElementsAre("b"));
    EXPECT_THAT(sim.world.save(), Not(IsEmpty()));
}

TEST(Events, AFailingHandlerIsToldOfAsNobodys) {
    Play play;
    play.cast("clerk", {2, 0, 0}, "events.subscribe('damaged', function() error('oops') end)");
    play.apply(Damage{"Player", 5});
    EXPECT_EQ(Storyteller().tell(play.world, play.all(EventType::scriptFailed).at(0).event),
              "a script fails at scripts/brains/clerk.lua:2: oops");
}

TEST(Events, ASubscriptionRunsUnderTheBudgetAndEndsWithAReload) {
    Play play;
    play.define("unused", "events.subscribe('damaged', function() print('nobody runs this brain') end)");
    play.cast("clerk", {2, 0, 0}, R"(events.subscribe("healed", function() while true do end end)
        events.subscribe("damaged", function(e) print(mobile.get(e.entity).name, e.amount, (pcall(ai.patrol))) end)
        events.subscribe("bell", function(e) print(e.payload.times) end)
        function brain.on_activate() mind.emit("bell", {times = 3}) end)");
    play.step();
    play.apply(Damage{"Player", 5});
    play.apply(Heal{"Player", 1});
    EXPECT_THAT(play.heard(), ElementsAre("3", "Player 5.0 false"));
    EXPECT_THAT(play.failures(), ElementsAre(HasSubstr("clerk.lua:2: it ran over")));
    play.define("clerk", "");
    play.apply(Damage{"Player", 5});
    EXPECT_THAT(play.heard(), IsEmpty());
}

TEST(GameModules, TakeAndGiveJsonAndFailAtTheCall) {
    const ScriptModule items{
        {"give",
         [](const ScriptCall& call) -> Result<Json> {
             return Json::object({{"asked", call.arguments[0].dump()}, {"x", call.mind->position().x}});
         }},
        {"refuse",
         [](const ScriptCall&) -> Result<Json> {
             Diagnostics why;
             why.error({}, {}, "the bag is full");
             return why;
         }},
        {"crash", [](const ScriptCall&) -> Result<Json> { throw std::runtime_error("thrown"); }},
        // NOLINTNEXTLINE(*-exception-baseclass, cert-err*, misc-throw-by-value-catch-by-reference): a game may.
        {"panic", [](const ScriptCall&) -> Result<Json> { throw EventType::died; }}};
    Play play({.modules = {{"items", items}}});
    EXPECT_EQ(play.tryOut("local got = items.give({what = 'ale', sizes = {1, 2.5}}) print(got.asked, got.x)"),
              R"({"sizes":[1,2.5],"what":"ale"} 3.0)");
    EXPECT_EQ(play.tryOut("items.refuse()"), "scripts/brains/trial.lua:2: the bag is full");
    EXPECT_EQ(play.tryOut("items.crash()"), "scripts/brains/trial.lua:2: thrown");
    EXPECT_THAT(play.tryOut("items.panic()"), HasSubstr("trial.lua:2: something that is not a std::exception"));
    EXPECT_THAT(play.tryOut("local t = {} t[1] = t items.give(t)"), HasSubstr("holds itself"));

    Registry registry;
    EXPECT_THAT(addScripts(registry, {.modules = {{"math", {}}}}).diagnostics().text(), HasSubstr("already have"));
}

TEST(Annotations, DeclareExactlyTheFunctionsThatThereAre) {
    Texts declared;
    std::istringstream lines(contentsOf(sourcePath("content/lua/wits.d.lua")));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("function ")) declared.push_back(line.substr(9, line.find('(') - 9));
    }
    Play play;
    play.cast("lister", {2, 0, 0}, R"(function brain.think()
        for module in ("ai chat events log memory mind mobile"):gmatch("%S+") do
            for name in pairs(_G[module]) do print(module .. "." .. name) end
        end
    end)");
    play.step();
    EXPECT_THAT(play.heard(), testing::UnorderedElementsAreArray(declared));
}

} // namespace
} // namespace wits
