#include "script_sim.hpp"
#include "wits/inspect.hpp"

namespace wits {
namespace {

TEST(Ai, StepsOneTileAtOnceAndIsBlockedByWallsAndBodies) {
    ScriptSim sim({}, {.rows = {".....", "..#..", "....."}});
    sim.addScripted("walker", {1, 0, 1}, R"(function brain.think()
        print(ai.step("east"), ai.step("NE"), ai.step("nw"), ai.step("up"), ai.step(), ai.step("South"), ai.step("s"), ai.step("E"))
    end)");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("false false false false false true false true"));
    EXPECT_EQ(sim.at("walker"), (Vec3{2, 0, 2}));
}

TEST(Ai, TilesAreTheCellsOfTheLevel) {
    ScriptSim sim({}, {.rows = {"....", "....", "...."}, .cellSize = 2});
    sim.addScripted(
        "walker", {4, 0, 2},
        "function brain.think(ctx) print(ctx.self.position.x, ctx.self.position.y, ai.step('north_east')) end");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("2 1 true"));
    EXPECT_EQ(sim.at("walker"), (Vec3{6, 0, 0}));
}

TEST(Ai, TwoDoNotStepOntoOneTile) {
    ScriptSim sim;
    for (const auto& [id, x] : {std::pair{"left", 4.F}, {"right", 6.F}})
        sim.addScripted(id, {x, 0, 0}, "function brain.think() print(ai.move_to(5, 0)) end");
    sim.step();
    EXPECT_THAT(sim.takeLog(), ElementsAre("true", "false"));
}

TEST(Ai, MovesByWhoIsNearby) {
    ScriptSim sim;
    const std::string where = " print(mind.position().x, mind.position().z)";
    EXPECT_EQ(sim.runOnce("print(ai.move_toward(1))" + where, {3, 0, 3}), "true\n2.0 2.0");
    EXPECT_EQ(sim.runOnce("print(ai.move_away(1))" + where, {0, 0, -3}), "true\n0.0 -4.0");
    EXPECT_EQ(sim.runOnce("print(ai.move_toward(1), ai.move_away(1), ai.engage(1))", {6, 0, 0}), "false false false");
    EXPECT_EQ(sim.runOnce(
                  "print(ai.engage(ctx.self.id), ai.engage('1'), ai.engage(), ai.move_to(0 / 0, 1), ai.return_home())"),
              "false false false false false");
    EXPECT_EQ(sim.runOnce("ai.step('s') ai.step('s') print(ai.return_home())" + where), "true\n3.0 1.0");
    EXPECT_EQ(sim.runOnce("local function war() return mobile.get(ctx.self.id).warmode end "
                          "print(ai.engage(1), war(), ai.clear_target(), war())"),
              "true true true false");
    EXPECT_EQ(sim.count(EventType::damaged), 0);
}

TEST(Ai, PatrolsWithinEightTilesOfHome) {
    ScriptSim sim;
    sim.hz = 10;
    sim.addScripted("rover", {20, 0, 20}, "function brain.think() ai.patrol() end");
    float furthest = 0;
    sim.run(100, [&] {
        furthest = std::max({furthest, std::abs(sim.at("rover").x - 20), std::abs(sim.at("rover").z - 20)});
    });
    EXPECT_EQ(furthest, 8);
}

TEST(Ai, SaysOnlyValidText) {
    ScriptSim sim;
    EXPECT_EQ(
        sim.runOnce(
            R"(print(ai.say(""), ai.say(" \n"), ai.say(("é"):rep(129)), ai.say("\xff"), ai.say({}), ai.say(("é"):rep(128))))"),
        "false false false false false true");
    EXPECT_THAT(saidIn(sim), ElementsAre(SizeIs(256)));
}

TEST(Ai, IsAnErrorOutsideAHook) {
    ScriptSim sim;
    sim.define("eager", "ai.say('hello')");
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("only be called in a hook")));
}

TEST(Chat, SpeaksAsAnyoneOrToAll) {
    ScriptSim sim;
    EXPECT_EQ(sim.runOnce("print(chat.say(1, 'hi'), chat.say(999, 'hi'), chat.broadcast('all'))"), "true false true");
    EXPECT_THAT(saidIn(sim, "Player"), ElementsAre("hi"));
    EXPECT_EQ(sim.all(EventType::said).back().event.speechType(), "broadcast");
}

TEST(Log, FillsPlaceholdersAndSaysWhere) {
    ScriptSim sim;
    sim.addScripted("logger", {2, 0, 0}, "function brain.think() log.warn('{1} and {0}, {2} {x} {', '{1}', 2) end");
    sim.step();
    ASSERT_THAT(*sim.lines, SizeIs(1));
    const LogLine line = sim.lines->front();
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

TEST(Events, AFailingHandlerIsReportedWithNoEntity) {
    ScriptSim sim;
    sim.addScripted("clerk", {2, 0, 0}, "events.subscribe('damaged', function() error('oops') end)");
    sim.apply(Damage{"Player", 5});
    EXPECT_EQ(Storyteller().tell(sim.world, sim.all(EventType::scriptFailed).at(0).event),
              "a script fails at scripts/brains/clerk.lua:2: oops");
}

TEST(Events, ASubscriptionRunsUnderTheBudgetAndEndsWithAReload) {
    ScriptSim sim;
    sim.define("unused", "events.subscribe('damaged', function() print('nobody runs this brain') end)");
    sim.addScripted("clerk", {2, 0, 0}, R"(events.subscribe("healed", function() while true do end end)
        events.subscribe("damaged", function(e) print(mobile.get(e.entity).name, e.amount, (pcall(ai.patrol))) end)
        events.subscribe("bell", function(e) print(e.payload.times) end)
        function brain.on_activate() mind.emit("bell", {times = 3}) end)");
    sim.step();
    sim.apply(Damage{"Player", 5});
    sim.apply(Heal{"Player", 1});
    EXPECT_THAT(sim.takeLog(), ElementsAre("3", "Player 5.0 false"));
    EXPECT_THAT(sim.failures(), ElementsAre(HasSubstr("clerk.lua:2: it ran over")));
    sim.define("clerk", "");
    sim.apply(Damage{"Player", 5});
    EXPECT_THAT(sim.takeLog(), IsEmpty());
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
    ScriptSim sim({.modules = {{"items", items}}});
    EXPECT_EQ(sim.runOnce("local got = items.give({what = 'ale', sizes = {1, 2.5}}) print(got.asked, got.x)"),
              R"({"sizes":[1,2.5],"what":"ale"} 3.0)");
    EXPECT_EQ(sim.runOnce("items.refuse()"), "scripts/brains/trial.lua:2: the bag is full");
    EXPECT_EQ(sim.runOnce("items.crash()"), "scripts/brains/trial.lua:2: thrown");
    EXPECT_THAT(sim.runOnce("items.panic()"), HasSubstr("trial.lua:2: something that is not a std::exception"));
    EXPECT_THAT(sim.runOnce("local t = {} t[1] = t items.give(t)"), HasSubstr("holds itself"));

    Registry registry;
    EXPECT_THAT(addScripts(registry, {.modules = {{"math", {}}}}).diagnostics().text(), HasSubstr("already have"));
}

TEST(Annotations, DeclareExactlyTheFunctionsThatThereAre) {
    Texts declared;
    std::istringstream lines(contentsOf(sourcePath("content/lua/wits.d.lua")));
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("function ")) declared.push_back(line.substr(9, line.find('(') - 9));
    }
    ScriptSim sim;
    sim.addScripted("lister", {2, 0, 0}, R"(function brain.think()
        for module in ("ai chat events log memory mind mobile world"):gmatch("%S+") do
            for name in pairs(_G[module]) do print(module .. "." .. name) end
        end
    end)");
    sim.step();
    EXPECT_THAT(sim.takeLog(), testing::UnorderedElementsAreArray(declared));
}

} // namespace
} // namespace wits
