#include "support/sim.hpp"

namespace wits {
namespace {

constexpr const char* brokenScene = R"({"nodes": [
 {"name": "Map", "components": [{"component": "navigation", "rows": ["...", "..", ".x."]}]},
 {"name": "A", "components": [{"component": "brain", "preset": "gaurd", "settings": {"senses": {"sigth": {}}}}]},
 {"name": "A", "transform": {"position": [1, 2]}},
 {"name": "B", "components": [{"component": "patrol", "speed": "fast", "dwellSeconds": -1, "style": "lop"}]},
 {"name": "C", "components": [{"component": "chase", "target": "Mop"}, {"component": "flee", "safeRadius": 2}]},
 {"name": "D", "components": [{"component": "behavior_tree", "asset": "none.tree.json"}, {"component": "patrl"}]},
 {"components": [{"component": "timeline", "commands": [{"do": "teleprt"}, {"do": "walk", "entity": "B"}]}]}
]})";

TEST(Scene, ListsAllItsProblemsByFileLineAndColumn) {
    const Scratch scratch;
    const Outcome outcome = runWits({"check", scratch.write("s.scene.json", brokenScene)});
    EXPECT_EQ(outcome.status, 1);
    for (const char* expected :
         {"s.scene.json:2:77: error: item 2 has 2 cells, but the first row has 3 (in Map/navigation/rows)",
          R"(:2:83: error: item 3 has something other than "." or "#" at cell 2)",
          R"(:3:64: error: unknown preset "gaurd"; did you mean "guard"? (in A/brain/preset))",
          R"(:3:97: error: unknown key "sigth"; did you mean "sight"? (in A/brain/settings/senses))",
          R"(:4:11: error: there is already a node called "A", on line 3)",
          R"(:4:42: error: "position" must be a vector)",
          R"(:5:64: error: "speed" must be a number, not the text "fast" (in B/patrol))",
          R"("dwellSeconds" must be at least 0 s, not -1)", R"("style" cannot be "lop"; did you mean "loop"?)",
          R"(:6:64: error: no node is called "Mop"; did you mean "Map"?)",
          R"("safeRadius" must be more than "panicRadius")", R"(none.tree.json": there is no such file)",
          R"(:7:104: warning: unknown component "patrl" is skipped; did you mean "patrol"?)",
          R"("do" cannot be "teleprt"; did you mean "teleport"?)", R"(:8:76: error: "to" is missing)"}) {
        EXPECT_THAT(outcome.err, HasSubstr(expected));
    }
    EXPECT_EQ(outcome.out, "14 errors, 1 warning.\n");
    EXPECT_EQ(runWits({"run", scratch.path("s.scene.json")}).err, outcome.err);
}

TEST(Scene, EquivalentJsonGivesTheSameHashes) {
    const Scratch scratch;
    scratch.write("wits.project.json", R"({"entryScene": "scenes\\a.scene.json"})");
    scratch.write("ai/t.tree.json", R"({"root": {"kind": "ai.wander"}})");
    scratch.write("scenes/a.scene.json",
                  R"({"nodes": [{"components": [{"component": "navigation", "size": {"x": 20, "z": 20}}]},
        {"name": "Страж", "components": [{"component": "spawner", "count": 2, "components": [{"component": "behavior_tree", "asset": "ai/t.tree.json"}]},
        {"component": "patrol", "style": "pingPong", "stops": [[3, 0, 0], [0, 0, 4]]}]}]})");
    scratch.write("scenes/b.scene.json",
                  "\xEF\xBB\xBF// saved by hand\r\n"
                  R"({"nodes": [{"components": [{"size": [20, 0, 20.0], "component": "Navigation"},]},
        {"name": "Страж", "components": [{"component": "spawner", "count": 2.0, "components": [{"component": "behavior_tree", "asset": "ai\\t.tree.json"}]},
        {"component": "patrol", "style": "PINGPONG", "stops": [{"x": 3}, {"z": 4}]}]}]})");
    Sim a(loadScene(scratch.path()));
    Sim b(loadScene(scratch.path("scenes/b.scene.json")));
    a.run(5);
    b.run(5);
    EXPECT_EQ(a.world.hash(), b.world.hash());
    EXPECT_GT(a.count(EventType::arrived, "Страж#2"), 0);
}

TEST(Scene, TakesNullForANameThatIsNotSet) {
    const Sim sim = Sim::of(R"({"name": null, "components": [{"component": "player", "team": null}]})");
    EXPECT_EQ(sim.world.bearing(sim.world.entities().at(0)).team, "players");
}

TEST(Scene, FindsProblemsInTheFilesThatItNames) {
    const Scratch scratch;
    scratch.write("a.tree.json", R"({"root": {"kind": "ai.subtree", "params": {"asset": "b.tree.json"}}})");
    scratch.write("b.tree.json", "{\"root\":\n{\"kind\": \"ai.subtree\", \"params\": {\"asset\": \"a.tree.json\"}}}");
    scratch.write("m.map", "type octile\nheight 3\nwidth 2\nmap\n..\n.?\n");
    scratch.write("eyes.perception.json", R"({"sight": {"focusAngel": 1}})");
    const std::string problems =
        checkPath(
            scratch.write("s.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "map": "m.map"},
        {"component": "behavior_tree", "asset": "a.tree.json"}, {"component": "perceiver", "asset": "eyes.perception.json"}]}]})"))
            .text();
    EXPECT_THAT(problems,
                HasSubstr("b.tree.json:2:44: error: a cycle of subtrees: a.tree.json -> b.tree.json -> a.tree.json"));
    EXPECT_THAT(problems, HasSubstr("m.map:6:2: error: unknown terrain"));
    EXPECT_THAT(problems, HasSubstr("the map has 2 rows, but its height is 3"));
    EXPECT_THAT(problems, HasSubstr("eyes.perception.json:1:12: error: unknown key \"focusAngel\""));
}

TEST(Scene, RefusesWhatIsPastALimitByName) {
    const auto problemsOf = [](const std::string& component) {
        return parseScene(R"({"nodes": [{"components": [)" + component + "]}]}").diagnostics().text();
    };
    EXPECT_THAT(problemsOf(R"({"component": "navigation", "size": [5000, 0, 5]})"), HasSubstr("limit of 8192 cells"));
    EXPECT_THAT(problemsOf(R"({"component": "spawner", "count": 1000001})"), HasSubstr("at most 1000000 entities"));
}

TEST(Scene, TheExamplesAndBuiltInContentHaveNoProblems) {
    EXPECT_EQ(runWits({"check", sourcePath("examples")}).out, "No problems.\n");
    EXPECT_EQ(checkPath(sourcePath("content")).text(), "");
}

TEST(Scene, LoadsAsIfItsSetupCommandsHadBeenSentBeforeOneStep) {
    const Scratch scratch;
    const std::string path = scratch.write("s.scene.json", R"({"nodes": [
        {"name": "Map", "components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]},
        {"name": "Crowd", "components": [{"component": "spawner", "count": 40, "components": [{"component": "brain"}]}]},
        {"name": "Parent", "children": [{"name": "Child", "components": [{"component": "light"}]}]},
        {"name": "Hero", "components": [{"component": "player"}]}]})");
    Scene scene = *readScene(path);
    const auto hashWhenSent = [&] {
        World world = *World::create(scene.navigation);
        for (const TimedCommand& command : scene.setup) world.schedule(command);
        world.step({});
        return world.hash();
    };
    EXPECT_EQ(loadScene(path)->hash(), hashWhenSent());
    scene.setup.push_back({Despawn{"Parent"}, Duration::seconds(1)});
    scene.setup.push_back({Teleport{"Crowd#3", Vec3{}}});
    scene.setup.push_back({Spawn{{"Late"}}});
    EXPECT_EQ(makeWorld(scene)->hash(), hashWhenSent());
}

TEST(Scene, ReportsProblemsOfItsListOfNodesAtTheirPlaces) {
    const auto problemsOf = [](const char* text) { return parseScene(text, "s").diagnostics().text(); };
    EXPECT_THAT(problemsOf("{\"nodes\": [{},\n 3,\n {\"transform\": 1}]}"),
                testing::AllOf(HasSubstr("s:2:2: error: item 2 must be an object"), HasSubstr("s:3:16: error: "),
                               HasSubstr("(in nodes[2])")));
    EXPECT_THAT(problemsOf(R"({"nodes": {"a": [1]}})"), HasSubstr(R"(s:1:11: error: "nodes" must be a list)"));
    EXPECT_THAT(problemsOf(R"({"nodes": [{}], "nodes": [3]})"),
                testing::AllOf(HasSubstr("s:1:17: error: duplicate key"), Not(HasSubstr("item"))));
    EXPECT_THAT(problemsOf(R"({"nodes": [3, {])"), testing::AllOf(HasSubstr("not valid JSON"), Not(HasSubstr("item"))));
}

} // namespace
} // namespace wits
