// Fuzzes the readers of projects, scenes, trees, state machines, presets, position queries, perception, factions, tests
// and command files.
#include "core/json_parse.hpp"
#include "folders.hpp"
#include "scene/files.hpp"
#include "scene/schemas.hpp"
#include "wits/scripts.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

namespace wits::fuzz {
namespace {

/// One of each command.
constexpr const char* commands = R"([
{"do": "spawn", "node": {"name": "C", "components": [{"component": "brain", "preset": "melee", "squad": "s"}]}},
{"do": "teleport", "entity": "A", "to": [1, 0, 1], "yaw": 1}, {"do": "setPose", "entity": "P", "to": [3, 0, 1]},
{"do": "walk", "entity": "P", "to": [0, 0, 3], "speed": 5}, {"do": "noise", "position": [0, 0, 1], "radius": 9, "by": "P"},
{"do": "setComponent", "entity": "W", "component": {"component": "light", "type": "spot", "range": 5}},
{"do": "shoot", "entity": "P", "toward": "A", "damage": 5}, {"do": "throw", "entity": "P", "toward": [1, 0, 1]},
{"do": "stimulus", "entity": "A", "source": "smell", "position": [2, 0, 2], "who": "P", "strength": 1},
{"do": "say", "entity": "P", "text": "Hello"}, {"do": "damage", "entity": "A", "amount": 60, "by": "P"},
{"do": "heal", "entity": "A", "amount": 5}, {"do": "set", "entity": "A", "key": "k", "value": {"entity": "P"}, "lifetime": 1},
{"do": "definePreset", "name": "mine", "settings": {"base": "ranged"}}, {"do": "setPreset", "entity": "A", "preset": "mine"},
{"do": "tunePreset", "name": "guard", "settings": {"leash": 3}}, {"do": "setTeam", "entity": "A", "team": "owls"},
{"do": "setRoute", "entity": "A", "route": {"spline": {"points": [[0, 0, 0], [3, 0, 0], [3, 0, 3]], "closed": true}, "spacing": 1}},
{"do": "setLeader", "entity": "A", "leader": "C"}, {"do": "setRelation", "from": "owls", "to": "P", "relation": "hostile"},
{"do": "alert", "entity": "A", "who": "P"}, {"do": "joinSquad", "entity": "A", "squad": "t", "role": "healer"},
{"do": "define", "name": "t", "document": {"root": {"kind": "ai.wander"}}}, {"do": "finishAction", "ticket": 1},
{"do": "setCells", "from": [4, 0, 4], "to": [5, 0, 4], "open": false}, {"do": "setClock", "time": "21:30", "dayLength": 60},
{"do": "bark", "entity": "A", "situation": "spotted"}, {"do": "useAbility", "entity": "A", "ability": "slam", "target": "P"},
{"do": "addThreat", "entity": "A", "who": "P", "amount": 5}, {"do": "taunt", "entity": "A", "who": "P", "seconds": 1},
{"do": "interrupt", "entity": "A"},
{"at": 0.2, "do": "mergeSquads", "squad": "t", "into": "s"}, {"at": 0.2, "do": "setDoor", "entity": "W", "open": true},
{"at": 0.2, "do": "setLight", "entity": "W", "on": false}, {"at": 0.2, "do": "setState", "entity": "C", "state": "patrol"},
{"at": 0.4, "do": "setActive", "entity": "C", "active": false}, {"at": 0.4, "do": "forget", "entity": "A"},
{"at": 0.4, "do": "leaveSquad", "entity": "A"}, {"at": 0.4, "do": "setOwner", "entity": "A", "peer": 0},
{"at": 0.4, "do": "setScript", "entity": "A"}, {"at": 0.4, "do": "setTarget", "entity": "A", "target": "P"},
{"at": 0.6, "do": "removeComponent", "entity": "A", "component": "brain"}, {"at": 0.6, "do": "despawn", "entity": "P"}])";

/// One of each form of expectation.
constexpr const char* testFile = R"({"scene": "a.scene.json", "seconds": 2, "seeds": 2, "share": 0.5,
"commands": [{"at": 1, "do": "noise", "position": [0, 0, 1]}], "expect": [
{"event": "heard", "entity": "A", "strength": {"above": 0}, "position": [0, 0, 1], "count": {"min": 1, "max": 2}},
{"never": {"inOrder": [{"entity": "A", "state": "chase", "after": 1}, {"event": "emitted", "name": "x", "payload": {"a": 1}}]}},
{"always": {"entity": "A", "near": [0, 0, 0], "within": 9, "health": 100, "blackboard": {"k": null}}, "before": 1}, {"noBlunders": true}]})";

std::string sourceText(const std::string& relative) {
    return std::string(textOf(contentsOf(sourcePath(relative))));
}

/// A small yard with a player and a door, where `A` has these components.
File yardWith(std::string_view components) {
    return {"a.scene.json",
            fmt::format(R"({{"nodes": [{{"components": [{{"component": "navigation", "size": [12, 0, 12]}}]}},
{{"name": "P", "transform": {{"position": [0, 0, 2]}}, "components": [{{"component": "player"}}]}},
{{"name": "W", "transform": {{"position": [2, 1, 0]}}, "components": [{{"component": "door", "halfExtents": [0.2, 1, 1]}}]}},
{{"name": "A", "components": [{}]}}]}})",
                        components)};
}

void addExamples(std::vector<Folder>& all) {
    for (const char* example : {"courtyard", "crypt", "firefight", "manor", "raid", "town", "village"}) {
        const std::string root = sourcePath(fmt::format("examples/{}", example));
        Folder& folder = all.emplace_back();
        for (const std::string& path : scene::filesUnder(root))
            folder.push_back({path.substr(path.rfind(fmt::format("/{}/", example)) + std::strlen(example) + 2),
                              std::string(textOf(contentsOf(path)))});
        std::ranges::stable_partition(folder,
                                      [](const File& file) { return scene::hasSuffix(file.name, ".scene.json"); });
    }
}

/// Each built-in brain and preset, as a file of the user's.
void addContent(std::vector<Folder>& all) {
    for (const std::string& path : scene::filesUnder(sourcePath("content"))) {
        if (!scene::hasSuffix(path, ".json")) continue;
        const File file{"own" + path.substr(path.find('.', path.rfind('/'))), std::string(textOf(contentsOf(path)))};
        all.push_back(
            {yardWith(
                 scene::hasSuffix(path, ".preset.json")
                     ? R"({"component": "presets", "assets": ["own.preset.json"]}, {"component": "brain", "preset": "own"})"
                     : fmt::format(R"({{"component": "brain", "settings": {{"brain": "{}"}}}})", file.name)),
             file});
    }
}

std::vector<Bytes> seeds() {
    const File eyes{"a.perception.json",
                    R"({"sight": {"focusRange": 9}, "hearing": {"range": 5}, "keys": {"target": "t"}})"};
    const File sides{"a.factions.json", R"({"relations": [{"from": "owls", "to": "players", "relation": "hostile"}]})"};
    const File tree{"a.tree.json", R"({"blackboard": {"n": 1}, "root": {"kind": "ai.parallel", "children": [
{"kind": "ai.subtree", "params": {"asset": "wanderer", "keys": {"a": "b"}}}, {"kind": "ai.machine", "params": {"asset": "turret"}},
{"kind": "ai.repeat", "params": {"count": 2}, "children": [{"kind": "ai.add", "params": {"key": "n", "amount": 2}}]},
{"kind": "ai.utility", "params": {"scores": ["n"]}, "children": [{"kind": "ai.flee", "params": {"from": {"key": "t"}}}]},
{"kind": "ai.script", "params": {"script": "goat", "function": "on_mobile_entered_range"}}]}})"};
    const File goat{"scripts/brains/goat.lua", sourceText("examples/village/scripts/brains/goat.lua")};
    const File shelter{"scripts/shelter.lua", sourceText("examples/village/scripts/shelter.lua")};
    const File project{"wits.project.json",
                       R"({"entryScene": "a.scene.json", "registered": {"kinds": ["game.water"]},
"zones": {"size": 64, "scenes": [{"name": "a", "scene": "a.scene.json"}, {"name": "b", "scene": "a.scene.json", "origin": [9, 0, 0]}],
"portals": [{"from": "a", "to": "b", "position": [4, 0, 0], "yaw": 1.57, "width": 2}]}})"};
    std::vector<Folder> all{
        {yardWith(R"({"component": "brain"})"), {"commands", commands}},
        {yardWith(R"({"component": "perceiver", "faction": "owls", "asset": "a.perception.json"},
{"component": "factions", "asset": "a.factions.json"}, {"component": "behavior_tree", "asset": "a.tree.json"})"),
         eyes, sides, tree, goat, shelter},
        {yardWith(R"({"component": "spawner", "count": 3, "routeStops": 2, "components": [{"component": "patrol"},
{"component": "chase", "target": "P"}, {"component": "flee", "threat": "P"}, {"component": "body", "radius": 0.3}]},
{"component": "settings", "thinkRate": 30, "detail": {"distance": 3}}, {"component": "noise_maker", "interval": 0.1, "scatter": 2},
{"component": "hazard", "radius": 2, "lifetime": 0.5}, {"component": "area", "radius": 1, "tag": "mud"},
{"component": "timeline", "commands": [{"at": 0.2, "do": "despawn", "entity": "A#1"}]})")},
        {project, yardWith(""), eyes, sides, tree, goat, shelter, {"b.preset.json", R"({"base": "guard"})"}},
        {{"a.test.json", testFile},
         yardWith(R"({"component": "brain"}, {"component": "waiver", "blunders": ["jitter"]})")}};
    addExamples(all);
    addContent(all);
    std::vector<Bytes> inputs(all.size());
    std::ranges::transform(all, inputs.begin(), packed);
    return inputs;
}

/// Returns whether the document asks for a crowd or a level that is valid but too slow to fuzz.
bool isLarge(const Json& json) {
    const bool crowd = json.find("component") != nullptr && json["count"].number() > 20;
    const Json& size = json["size"];
    const double side =
        std::max({size["x"].number(), size["z"].number(),
                  size.items().size() == 3 ? std::max(size.items()[0].number(), size.items()[2].number()) : 0});
    const double cell = json["cellSize"].isNumeric() ? json["cellSize"].number() : 0.5;
    return crowd || side > 256 * cell || std::ranges::any_of(json.items(), isLarge) ||
           std::ranges::any_of(json.members(), isLarge, &Json::Member::value);
}

bool play(Scene& scene, const Registry& registry, bool hasCommands) {
    const auto timed = hasCommands ? readCommands("commands", scene, registry) : std::vector<TimedCommand>();
    expectWellWorded(timed.diagnostics());
    Result<World> world = makeWorld(scene, {.registry = registry});
    expectWellWorded(world.diagnostics());
    if (!timed || !world) return false;
    for (const TimedCommand& command : *timed) world->schedule(command);
    for (int step = 0; step < 5; ++step) world->step(Duration::seconds(0.2));
    for (const Body& body : world->bodies())
        expect(std::isfinite(length(body.position) + length(body.velocity) + body.yaw), "every body is somewhere");
    if (const std::uint64_t hash = world->hash(); hash % 4 == 0) {
        const Result<> again = world->restore(world->save());
        expect(again && world->hash() == hash, "what loads can be saved and restored: " + again.diagnostics().text());
    }
    return true;
}

bool read(Input input) {
    static Registry registry = [] {
        Registry made;
        expect(static_cast<bool>(addScripts(made)), "scripts can be added");
        return made;
    }();
    const Folder folder = unpacked(input);
    const auto asksTooMuch = [](const File& file) {
        Diagnostics ignored;
        return std::ranges::any_of(parseJsonLines(file.contents, {}, ignored), isLarge);
    };
    if (folder.empty() || std::ranges::any_of(folder, asksTooMuch)) return false;
    registry.files = storeOf(folder);
    if (!scene::hasSuffix(folder.front().name, ".scene.json")) {
        const Diagnostics problems = checkPath(".", registry);
        expectWellWorded(problems);
        return problems.errors() == 0;
    }
    Result<Scene> scene = readScene(folder.front().name, registry);
    expectWellWorded(scene.diagnostics());
    return scene && play(*scene, registry, folder.back().name == "commands");
}

} // namespace

Target target() {
    Json schemas = Json::array();
    for (const auto& [kind, schema] : scene::fileSchemas()) schemas.push(schema);
    return {seeds, read,
            FolderMutator(seeds(), {"//", "/*", "*/", "\\u0000", "\\ud800", "\xEF\xBB\xBF", "..\\", "A#1"}, schemas)};
}

} // namespace wits::fuzz
