// Every reader gives the same result however an editor has saved its file: encoding, line endings, comments and so on.
#include "core/base64.hpp"
#include "scene/moving_ai.hpp"
#include "support/levels.hpp"
#include "wits/scripts.hpp"

#include <fmt/format.h>

#include <regex>

namespace wits {
namespace {

struct Sample {
    const char* name;
    /// `«a|b»` is `a` in the clean file, and `b` in one that is spelt another way. `¶` is where a comment may stand.
    std::string text;
    const char* comment = "/* é\n 🙂 */ // more\n";
};

std::vector<Sample> samples() {
    const std::string corners = toBase64(bytesOf<float>({0, 0, 0, 0, 0, 9, 9, 0, 0}));
    return {
        {"wits.project.json", R"(¶{"entryScene": "«scenes/|scenes\\»main.scene.json"«|,»})"},
        {"scenes/main.scene.json", R"({"version": «1|1.0», ¶"nodes": [
{"name": "Enemy spawner", "components": [{"component": "«navigation|Navigation»", "map": "«maps/|maps\\»a.map"},
  {"component": "presets", "assets": ["«ai/|.\\ai\\»番人.preset.json"«|,»]},
  {"component": "factions", "asset": "«ai/|ai\\»a.factions.json"},
  {"component": "timeline", "commands": [{"at": 0.1, "do": "«noise|NOISE»", "position": [1, 0, 1], "kind": "«door|Door»"}]}]},
{"name": "Игрок", "transform": {"position": «[1, 0, 3]|{"x": 1, "z": 3}»}, "components": [{"component": "player"}]},
{"name": "番人", "components": [{"component": "brain", "preset": "番人", "squad": "s", "role": "«ranged|Ranged»"}]},
{"name": "حارس", "components": [{"component": "state_machine", "asset": "«ai/|ai\\»a.machine.json", "seed": «7|7e0»},
  {"component": "perceiver", "faction": "owls", "asset": "«ai/|ai\\»a.perception.json"«|,»}]}«|,»]})"},
        {"ai/番人.preset.json", R"({"base": "guard", ¶"brain": "«ai/|ai\\»a.tree.json", "character": "«hard|Hard»",
"search": {"spots": «2|2.0»}, "engagement": {"whenAttacked": "«flee|FLEE»"«|,»}})"},
        {"ai/a.tree.json", R"({"blackboard": {"цель": «[3, 0, 0]|{"x": 3}»}, ¶
"root": {"kind": "«ai.parallel|AI.Parallel»", "params": {"policy": "«one|ONE»"}, "children": [
  {"kind": "«ai.move-to|ai.Move-To»", "params": {"target": {"key": "цель"}}},
  {"kind": "ai.repeat", "params": {"count": «99|99.0»}, "children": [
    {"kind": "ai.script", "params": {"script": "chores", "function": "call"}}«|,»]}]}})"},
        {"ai/a.machine.json", R"({"formatVersion": «1|1.0», "initial": "ждать", ¶"states": [
{"name": "ждать", "kind": "«ai.state|AI.STATE»", "tree": {"kind": "ai.status", "params": {"status": "«success|Success»"}}},
{"name": "go", "tree": {"kind": "«ai.subtree|ai.Subtree»", "params": {"asset": "«ai/|ai\\»a.tree.json"}}}«|,»],
"transitions": [{"from": "ждать", "to": "go", "onTree": "«finished|Finished»"}]})"},
        {"ai/a.perception.json", R"({"sight": {"focusRange": «9|9.0», ¶"focusAngle": 300«|,»}})"},
        {"ai/a.factions.json", R"({"otherwise": "«hostile|HOSTILE»", ¶"relations": [
{"from": "owls", "to": "enemies", "relation": "«friendly|Friendly»"}«|,»]})"},
        {"scripts/chores.lua",
         "local text = [[two\nlines é]]\n¶return {call = function() ai.say(text) return 'running' end«|,»}",
         "--[[ é\n 🙂 ]] -- more\n"},
        {"lines.jsonl", R"({"do": "«teleport|Teleport»", "entity": "Игрок", "to": «[2, 0, 3]|{"z": 3, "x": 2}»}«|,»
¶{"at": 0.2, "do": "damage", "entity": «2|2.0», "amount": 5«|,»})"},
        {"list.json", R"([¶{"at": 0.3, "do": "«setRelation|setrelation»", "from": "owls", "to": "players",
"relation": "«neutral|Neutral»"}«|,»])"},
        {"maps/a.map",
         "¶«type|Type» octile\nheight «4|4.0»\n«width |WIDTH\t»4\nmap\n..«G|g».\n¶«|  ».«@T|@t».\n....«| »\n...."},
        {"maps/a.scen",
         "«version|Version» 1\n¶0\tmaps//a.map\t«4|\"4\"»\t4\t0\t0\t«3|3.0»\t0\t3\n0 a.map 4 4 0 0 0 3 3"},
        {"maps/a.tmx", R"(<?xml version="1.0"?>
<map orientation="«orthogonal|Orthogonal»" width="«2|2.0»" height="2">¶<tileset firstgid="1" source="«sets/|sets\»a.tsx"/>
<layer name="Стены" width="2" height="2"><data encoding="«csv|CSV»">
1,2,
0,2«|,»
</data></layer></map>)",
         "<!-- é\n 🙂 -->"},
        {"maps/sets/a.tsx", R"(<tileset>¶
<tile id="«1|1.0»"><properties><property name="collides" value="«true|True»"/></properties></tile></tileset>)",
         "<!-- é -->"},
        {"maps/a.tmj",
         R"({"width": «2|2.0», "height": 1, ¶"tilesets": [{"firstgid": 1, "source": "«sets/|sets\\»a.tsj"}],
"layers": [{"type": "«tilelayer|TileLayer»", "name": "壁", "width": 2, "height": 1, "data": [«1|1.0», 2«|,»]}]})"},
        {"maps/sets/a.tsj", R"({"tiles": [¶
{"id": «0|0.0», "properties": [{"name": "«collides|Collides»", "value": true}]}«|,»]})"},
        {"maps/a.obj", "o Пол\nv 0 0 0\n¶v 0 0 «9|9.0»\nv 9 0 0\nf 1 2 «3|3.0»", "# é \\\n/*\nv 1 1 1\n*/ // 🙂\n"},
        {"maps/a.gltf",
         R"({"asset": {"version": "2.0"}, ¶"nodes": [{"name": "Пол", "mesh": «0|0.0», "translation": [0, «2|2.0», 0]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": «0|0.0»}}«|,»]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": «3|3.0», "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": «36|36.0»}],
"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,)" +
             corners + R"("}]})"}};
}

std::string replaced(const std::string& text, const char* pattern, const char* with) {
    return std::regex_replace(text, std::regex(pattern), with);
}

std::string spelt(const Sample& sample, bool otherWay = false, bool commented = false) {
    const std::string text = replaced(sample.text, "«(.*?)\\|(.*?)»", otherWay ? "$2" : "$1");
    return replaced(text, "¶", commented ? sample.comment : "") + '\n';
}

std::vector<std::pair<const char*, std::string>> waysToSave(const Sample& sample) {
    const std::string clean = spelt(sample);
    const std::string allAtOnce = replaced(spelt(sample, true, true), "\n", "\r\n");
    return {{"a byte-order mark", "\xEF\xBB\xBF" + clean},
            {"UTF-16 LE", asUtf16(clean, false)},
            {"UTF-16 BE", asUtf16(clean, true)},
            {"CRLF", replaced(clean, "\n", "\r\n")},
            {"no final newline", clean.substr(0, clean.size() - 1)},
            {"blank lines", replaced(clean, "\n(?!lines)", "\n\n \t\n")},
            {"comments", spelt(sample, false, true)},
            {"other spellings", spelt(sample, true)},
            {"all at once", asUtf16(allAtOnce, false)}};
}

/// Runs the project's scene, and returns what happened, or its diagnostics.
std::string playOf(const Scratch& folder) {
    WorldOptions options;
    EXPECT_TRUE(addScripts(options.registry));
    Result<Scene> scene = readScene(folder.path(), options.registry);
    std::string seen = scene.diagnostics().text();
    if (!scene) return seen;
    Sim sim(makeWorld(*scene, options));
    for (const char* name : {"lines.jsonl", "list.json"}) {
        const auto commands = readCommands(folder.path(name), *scene, options.registry);
        seen += commands.diagnostics().text();
        for (const TimedCommand& command : commands ? *commands : std::vector<TimedCommand>())
            sim.world.schedule(command);
    }
    sim.run(0.5);
    for (const auto& [time, event] : sim.log) seen += fmt::format("{} {}{}\n", time, event.text(), event.message());
    return seen + fmt::format("{}", sim.world.hash());
}

/// Returns the contents of the level files, or their diagnostics.
std::string levelsOf(const Scratch& folder) {
    std::string seen;
    for (const char* keys : {R"("map": "maps/a.map")", R"("map": "maps/a.tmx")", R"("map": "maps/a.tmj")",
                             R"("mesh": "maps/a.obj")", R"("mesh": "maps/a.gltf")"}) {
        const Result<Scene> scene = sceneWith(folder.path(), keys);
        seen += scene.diagnostics().text();
        if (scene) seen += testing::PrintToString(scene->navigation.rows) + objOf(scene->navigation.triangles);
    }
    const auto rows = scene::readScenario(folder.path("maps/a.scen"), 4, 4);
    for (const scene::ScenarioRow& row : rows ? *rows : std::vector<scene::ScenarioRow>())
        seen += fmt::format("{} {} {}\n", row.goalX, row.goalZ, row.optimum);
    return seen + rows.diagnostics().text();
}

TEST(FileVariants, EveryReaderGivesWhatTheCleanFileGives) {
    const Scratch folder;
    for (const Sample& sample : samples()) folder.write(sample.name, spelt(sample));
    const std::string play = playOf(folder);
    const std::string levels = levelsOf(folder);
    ASSERT_THAT(play + levels, Not(containsPattern("error|warning")));
    ASSERT_THAT(play, HasSubstr("two\nlines é"));

    for (const Sample& sample : samples()) {
        const bool isLevel = std::string_view(sample.name).starts_with("maps/");
        const auto resultWith = [&](const std::string& bytes) {
            folder.write(sample.name, bytes);
            return isLevel ? levelsOf(folder) : playOf(folder);
        };
        EXPECT_NE(resultWith(""), isLevel ? levels : play) << sample.name << " must make a difference";
        for (const auto& [way, bytes] : waysToSave(sample))
            EXPECT_EQ(resultWith(bytes), isLevel ? levels : play) << sample.name << " with " << way;
        folder.write(sample.name, spelt(sample));
    }
}

TEST(FileVariants, AnotherEncodingIsRejectedWithAdvice) {
    const Scratch folder;
    const std::string noMark = asUtf16("{}", false).substr(2);
    for (const char* name : {"a.scene.json", "a.tree.json", "a.map", "a.tmx", "a.obj", "a.gltf", "scripts/a.lua"})
        EXPECT_THAT(checkPath(folder.write(name, noMark)).text(), HasSubstr("save it as UTF-8")) << name;
    EXPECT_THAT(checkPath(folder.write("scripts/a.lua", "\nreturn {'caf\xE9'}")).text(),
                HasSubstr("a.lua:2:13: error: this is not UTF-8"));
    EXPECT_TRUE(loadLevel(folder.write("a.obj", "# caf\xE9\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3")));
}

} // namespace
} // namespace wits
