// Every reader reports all errors in one pass, each with its line and column.
#include "scene/moving_ai.hpp"
#include "support/sim.hpp"
#include "wits/scripts.hpp"

namespace wits {
namespace {

class Problems : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(addScripts(registry)); }

    std::string check(const std::string& name, const std::string& text) const {
        return checkPath(folder.write(name, text), registry).text();
    }

    /// Expects one line of `problems` for each of `parts`, in order.
    static void expectLines(const std::string& problems, const Texts& parts) {
        std::istringstream lines(problems);
        for (const std::string& part : parts) {
            std::string line;
            std::getline(lines, line);
            EXPECT_THAT(line, HasSubstr(part)) << problems;
        }
        EXPECT_EQ(std::ranges::count(problems, '\n'), parts.size()) << problems;
    }

    Scratch folder;
    Registry registry;
};

TEST_F(Problems, OfAProject) {
    expectLines(
        check("wits.project.json", "{\"entryScene\": \"a\",\n\"entryScene\": 1,\n\"registered\": {\"brain\": []}}"),
        {R"(:2:1: error: duplicate key "entryScene")", R"(:3:16: error: unknown key "brain"; did you mean "brains"?)"});
    folder.write("main.scene.json", "{}");
    expectLines(check("wits.project.json", R"({"entryScene": "mian.scene.json"})"),
                {R"(did you mean "main.scene.json"?)"});
    expectLines(check("wits.project.json", R"({"entryScene": "scenes\test.json"})"), {R"(in JSON, write \\ or /)"});
}

TEST_F(Problems, OfATree) {
    expectLines(check("a.tree.json", R"({"root": {"kind": "ai.sequence", "children": [
{"kind": "ai.wait", "params": {"seconds": 1, "seconds": 2}},
{"kind": "ai.wait", "params": {"seconds": -1}},
{"kind": "ai.wait", "params": {"seconds": "1"}},
{"kind": "ai.subtree", "params": {"asset": "gone.tree.json"}},
{"kind": "ai.subtree", "params": {"asset": "gaurd"}, "lable": ""}]}})"),
                {":2:46: error: duplicate key", R"(:3:43: error: "seconds" must be at least 0 s, not -1 (in node 0.1))",
                 R"(:4:43: error: "seconds" must be a number, not the text "1")", "there is no such file",
                 R"(:6:44: error: nothing is defined or registered as "gaurd"; did you mean "guard"?)",
                 R"(:6:54: error: unknown key "lable"; did you mean "label"? (in root/children[4]))"});
}

TEST_F(Problems, OfAPreset) {
    folder.write("b.preset.json", R"({"base": "a"})");
    expectLines(check("a.preset.json", R"({"base": "b",
"brain": "gone.tree.json",
"move": {"walk": "2",
"run": -1,
"run": 1,
"raduis": 1}})"),
                {":1:10: error: a cycle of presets: b -> a -> b", ":2:10: error: cannot read",
                 R"(:3:18: error: "walk" must be a number)", R"(:4:8: error: "run" must be at least 0)",
                 ":5:1: error: duplicate key",
                 R"(:6:1: error: unknown key "raduis"; did you mean "radius"? (in move))"});
}

TEST_F(Problems, OfPerceptionAndFactions) {
    expectLines(check("a.perception.json",
                      "{\"forgetAfter\": \"1\",\n\"forgetAfter\": 1,\n\"sigth\": {},\n\"hearing\": {\"range\": -1}}"),
                {":1:17: error", ":2:1: error: duplicate", R"(:3:1: error: unknown key "sigth"; did you mean "sight"?)",
                 R"(:4:22: error: "range" must be at least 0 m, not -1 (in hearing))"});
    expectLines(check("a.factions.json", R"({"otherwise": "hostle", "relations": [
{"from": "a", "to": "b", "relation": "hostile"},
{"from": "b", "to": "a", "relation": "friendly"},
{"from": "c", "to": "d", "relation": "neutral", "mutal": true}]})"),
                {R"(did you mean "hostile"?)", ":3:1: error: this row contradicts row 1", R"(did you mean "mutual"?)"});
}

TEST_F(Problems, OfCommands) {
    Scene scene = *parseScene(R"({"nodes": [{"name": "番人"}]})", folder.path("a.scene.json"));
    const std::string path = folder.write("c.jsonl", R"({"do": "despawn", "entity": "番入"}
{"do": "heal", "entity": "番人", "amount": "5"}
{"do": despawn}
{"at": -1, "do": "despawn", "entity": 1.5, "entiti": 1}
{"do": "setComponent", "entity": "番人", "component": {"component": "behavior_tree", "asset": "gone.tree.json"}})");
    expectLines(readCommands(path, scene).diagnostics().text(),
                {R"(:1:29: warning: no node is called "番入"; did you mean "番人"?)", ":2:42: error",
                 ":3:8: error: not valid JSON", R"(:4:8: error: "at" must be at least 0)",
                 "must be a node's name, not 1.5", R"(unknown key "entiti")", "there is no such file"});
}

TEST_F(Problems, OfALineThatLacksItsBraceDoNotHideThoseAfterIt) {
    Scene scene = *parseScene(R"({"nodes": [{"name": "A"}]})", folder.path("a.scene.json"));
    const std::string path = folder.write("c.jsonl", R"({"do": "despawn", "entity": "A"

{"do": "noise", "position": [1, 0, 1
{"do": "dispawn", "entity": "A"}
)");
    expectLines(readCommands(path, scene).diagnostics().text(),
                {":1:32: error: not valid JSON", ":3:37: error: not valid JSON", R"(did you mean "despawn"?)"});
}

TEST_F(Problems, OfCommandFilesAndComponentsByThemselves) {
    const std::string good = R"({"do": "despawn", "entity": "Anyone"})";
    EXPECT_EQ(check("c.jsonl", good + "\n" + good), "");
    expectLines(check("c.json", "[" + good + R"(, {"do": "dispawn"}])"), {R"(did you mean "despawn"?)"});
    expectLines(check("nav.json", R"({"component": "navigation", "rows": ["."]})"), {"this is one component"});
}

TEST_F(Problems, OfSettingsThatWouldBeLost) {
    expectLines(check("a.scene.json", R"({"nodes": [{"components": [{"component": "light"},
{"component": "light"}, {"component": "brain", "preset": "turret", "settings": {"base": "sniper"}}]}]})"),
                {R"(:2:1: warning: this "light" replaces the one before it)", R"(cannot have a "base")"});
}

TEST_F(Problems, OfMisspeltTeamAndSquadNames) {
    expectLines(check("a.scene.json", R"({"nodes": [{"name": "Pack", "components": [{"component": "squad"}]},
{"name": "A", "components": [{"component": "player"}]},
{"components": [{"component": "brain", "preset": "turret", "squad": "pack"}]},
{"components": [{"component": "brain", "preset": "turret", "squad": "herd"}]},
{"components": [{"component": "factions", "relations": [{"from": "enemies", "to": "player", "relation": "hostile"},
    {"from": "ghosts", "to": "players", "relation": "hostile"}]},
  {"component": "timeline", "commands": [{"do": "setRelation", "from": "A", "to": "enemie", "relation": "neutral"}]}]}]})"),
                {R"(warning: no node tunes a squad called "pack"; did you mean "Pack"?)",
                 R"(warning: nobody is on a team called "player"; did you mean "players"?)",
                 R"(did you mean "enemies"?)"});
}

TEST_F(Problems, OfABrainThatConflictsWithItsPatrol) {
    expectLines(check("a.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "rows": ["...."]}]},
{"components": [{"component": "brain", "preset": "turret"}, {"component": "patrol"}]},
{"components": [{"component": "patrol"}, {"component": "brain"}]}]})"),
                {":3:1: warning: a brain here walks by itself"});
}

TEST_F(Problems, OfMovingAiFiles) {
    expectLines(check("a.map", "height 3\nwidth 2\nwidth 2\nmap\n.x\n..."),
                {R"(:3:1: error: duplicate key "width")", ":5:2: error: unknown terrain", "has 2 rows",
                 ":6:1: error: this row has 3"});
    expectLines(check("a.map", "height 0\nwidht 2"), {":1:8: error: the height must be", R"(did you mean "width"?)"});
    const std::string scenario = folder.write("a.scen", "0 m 4 4 x 0 9 0 y\n0 m 5 4 0 0 0 0 1\n0");
    expectLines(scene::readScenario(scenario, 4, 4).diagnostics().text(),
                {R"(:1:9: error: "x" is not)", ":1:13: error: the goal lies outside", ":1:17: error: the length",
                 ":2:5: error: this row is for a map of 5 x 4", ":3:1: error: a row has nine fields"});
}

TEST_F(Problems, OfTiledMaps) {
    expectLines(check("a.tmx", R"(<map width="2" height="1">
<tileset firstgid="1" source="gone.tsx"/>
<tileset firstgid="0"/>
<layer name="a" width="2" height="1"><data encoding="csv">1</data></layer>
<layer name="b" width="2" height="1"><data encoding="csv">1,x</data></layer></map>)"),
                {":2:2: error: cannot read", ":3:2: error: a tileset needs", ":4:2: error", ":5:2: error"});
    expectLines(check("a.tmj", R"({"width": "1", "height": 1, "layers": [
{"type": "tilelayer", "name": "Colision", "width": 1, "height": 1, "data": [0]}]})"),
                {R"(did you mean "Colision"?)", ":1:1: error: the map needs a width"});
}

TEST_F(Problems, OfMeshes) {
    expectLines(check("a.obj", "v 0 x 0\nv 1 0\nv 0 0 1\nf 1 2 \\\n 4"),
                {R"(:1:5: error: "x" is not)", ":2:1: error: a vertex needs", R"(:5:2: error: the corner "4")"});
    expectLines(check("a.gltf", R"({"asset": {"version": "2.0"}, "meshes": [{}], "nodes": [
{"mesh": "0"},
{"mesh": 1},
{"scale": [2, 2]},
{"children": [-1], "children": []}]})"),
                {R"(:2:10: error: "mesh" must be a number, not the text "0" (in nodes[0]))",
                 R"(:3:10: error: "mesh" names mesh 1, which)", R"(:4:11: error: "scale" must hold 3 numbers)",
                 ":5:15: error: item 1 must not be negative", ":5:20: error: duplicate key"});
}

TEST_F(Problems, OfANavigationWhoseFileIsNull) {
    const auto with = [&](const std::string& keys) {
        return check("a.scene.json", R"({"nodes": [{"components": [{"component": "navigation", )" + keys + "}]}]}");
    };
    expectLines(with(R"("mesh": null)"), {":1:28: error: this needs exactly one of"});
    expectLines(with(R"("mesh": null, "links": [{"from": [0, 0, 0], "to": [1, 0, 0]}])"),
                {R"(:1:79: error: "links" can only be given with a mesh)"});
    expectLines(with(R"("mesh": null, "rows": ["."])"), {});
}

TEST_F(Problems, OfWhatAScriptLeafNames) {
    folder.write("scripts/lib/chores.lua", "return {sweep = function() end}");
    folder.write("scripts/broken.lua", "return {");
    expectLines(check("a.tree.json", R"({"root": {"kind": "ai.sequence", "children": [
{"kind": "ai.script", "params": {"script": "lib.chores", "function": "sweep"}},
{"kind": "ai.script", "params": {"script": "lib.chore", "function": "sweep"}},
{"kind": "ai.script", "params": {"script": "lib.chores", "function": "swep"}},
{"kind": "ai.script", "params": {"script": "broken", "function": "sweep"}}]}})"),
                {R"(:3:33: error: there is no script called "lib.chore"; did you mean "lib.chores"? (in node 0.1))",
                 R"(returns no function called "swep"; did you mean "sweep"?)", "scripts/broken.lua:1"});
    EXPECT_THAT(check("a.scene.json",
                      R"({"nodes": [{"components": [{"component": "behavior_tree", "asset": "a.tree.json"}]}]})"),
                HasSubstr("there is no script called"));
}

TEST_F(Problems, AreNoneForCodeThatTheProjectSaysItsGameRegisters) {
    folder.write("a.machine.json", R"({"initial": "a", "states": [
{"name": "a", "kind": "game.dance", "tree": {"kind": "game.water", "params": {"plot": 1}}}]})");
    folder.write("a.scene.json",
                 R"({"nodes": [{"name": "Squad", "components": [{"component": "squad", "tactic": "wedge"},
{"component": "state_machine", "asset": "a.machine.json"}, {"component": "brain", "settings": {"brain": "boss"}}]}]})");
    folder.write("wits.project.json", R"({"entryScene": "a.scene.json"})");
    EXPECT_EQ(checkPath(folder.path()).errors(), 4);
    folder.write("wits.project.json", R"({"entryScene": "a.scene.json",
"registered": {"brains": ["boss"], "kinds": ["game.water"], "states": ["game.dance"], "tactics": ["wedge"]}})");
    EXPECT_EQ(checkPath(folder.path()).text(), "");
    EXPECT_FALSE(loadScene(folder.path())) << "only a check takes them on trust";
}

TEST_F(Problems, AreNoneForAPresetWhoseBaseIsElsewhereInTheProject) {
    folder.write("a.scene.json",
                 R"({"nodes": [{"components": [{"component": "presets", "definitions": {"inline": {}}}]}]})");
    folder.write("common/guard.preset.json", R"({"base": "guard", "move": {"walk": 1}})");
    folder.write("common/undead.preset.json", R"({"base": "inline"})");
    folder.write("common/watchman.preset.json", R"({"base": "guard"})");
    folder.write("crypt/zombie.preset.json", R"({"base": "undead"})");
    EXPECT_EQ(checkPath(folder.path()).text(), "");
}

TEST_F(Problems, AreNoneForTwoTreesThatOneFileDefines) {
    expectLines(check("a.scene.json", R"({"nodes": [{"components": [{"component": "timeline", "commands": [
{"do": "define", "name": "inner", "document": {"root": {"kind": "ai.wait", "params": {"seconds": 1}}}},
{"do": "define", "name": "outer", "document": {"root": {"kind": "ai.subtree", "params": {"asset": "inner"}}}}]}]}]})"),
                {});
}

TEST_F(Problems, AreNoneForANumberAtTheEdgeOfItsRange) {
    expectLines(check("a.scene.json",
                      R"({"nodes": [{"components": [{"component": "navigation", "rows": ["."], "cellSize": 0.01},
{"component": "settings", "senseRate": 0.01}]}]})"),
                {});
    expectLines(check("a.scene.json", R"({"nodes": [{"components": [{"component": "body", "radius": 1e-60}]}]})"),
                {R"(:1:60: error: "radius" must be more than 0)"});
}

} // namespace
} // namespace wits
