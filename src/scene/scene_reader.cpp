// Reads a scene file into a level, setup commands and a timeline.
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/movement_checks.hpp"
#include "scene/preset_files.hpp"
#include "scene/project_file.hpp"
#include "scene/schemas.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

struct SceneDocument {
    std::string name;
    std::vector<Node> nodes;
};

void describe(Fields& f, SceneDocument& scene) {
    int version = 1;
    std::string schema;
    f.unknownKeysAre(Severity::warning);
    f.add("$schema", schema, "The JSON Schema of the file, for editors");
    f.add("version", version, "The version of the file format", between(1, 1));
    f.add("name", scene.name, "The name of the scene");
    f.need("nodes", scene.nodes, "The list of everything in the scene");
}

/// Adds up the entities of `nodes` in `count`, and returns the node that exceeds the limit, or null. It works on raw
/// JSON, so that an oversized scene is rejected before it is read.
const Json* firstNodeOverLimit(const Json& nodes, double& count) {
    constexpr auto maxEntities = static_cast<double>(limits::entities);
    for (const Json& node : nodes.items()) {
        ++count;
        for (const Json& each : node["components"].items()) {
            // A spawner count that is out of range gets its own error later.
            const double spawnCount = each["count"].number();
            if (equalIgnoringCase(each["component"].text(), "spawner") && spawnCount > 0 && spawnCount <= maxEntities)
                count += spawnCount;
        }
        if (count > maxEntities) return &node;
        if (const Json* child = firstNodeOverLimit(node["children"], count)) return child;
    }
    return nullptr;
}

/// Lists the presets that `nodes` define. A level file needs them while it is read, and may come before them.
void listPresetNames(const Json& nodes, std::vector<std::string>& names) {
    for (const Json& node : nodes.items()) {
        for (const Json& each : node["components"].items()) {
            if (!equalIgnoringCase(each["component"].text(), "presets")) continue;
            for (const Json::Member& definition : each["definitions"].members()) names.push_back(definition.key);
            for (const Json& file : each["assets"].items())
                names.push_back(presetNameOf(joinPath({}, std::string(file.text()))));
        }
        listPresetNames(node["children"], names);
    }
}

class SceneReader {
public:
    SceneReader(const std::string& path, const Registry& registry)
        : scene_{.file = path, .folder = projectFolderOf(path).value_or(folderOf(path))},
          resolver_(registry, scene_.folder, diagnostics_), objects_{scene_.folder} {}

    Result<Scene> read(std::string_view text) {
        if (const std::optional<Json> json = parseJson(text, scene_.file, diagnostics_)) readDocument(*json);
        return result();
    }

    /// Reads a level file in place of a scene.
    Result<Scene> readLevel() {
        FieldPass pass{diagnostics_};
        resolver_.observe(pass);
        navigationPlace_ = Place{};
        readLevelWithObjects(scene_.file, pass, scene_.navigation, objects_);
        addSpawns({});
        return result();
    }

    Json schema(SchemaWriter& writer) {
        FieldPass pass{diagnostics_};
        pass.onOtherTag = [this](Fields& fields, std::string_view tag) { return readSceneComponent(fields, tag); };
        writer.otherTags["component"] = {"navigation", "presets", "timeline"};
        return writer.schemaOf<SceneDocument>(pass);
    }

private:
    Result<Scene> result() {
        diagnostics_.sort();
        if (diagnostics_.errors() > 0) return std::move(diagnostics_);
        return {std::move(scene_), std::move(diagnostics_)};
    }

    void readDocument(const Json& json) {
        double entities = 0;
        if (const Json* node = firstNodeOverLimit(json["nodes"], entities)) {
            diagnostics_.error(scene_.file, node->place(),
                               fmt::format("past the limit of {} entities", limits::entities));
            return;
        }
        FieldPass pass{diagnostics_, scene_.file};
        resolver_.observe(pass);
        pass.onOtherTag = [this](Fields& fields, std::string_view tag) { return readSceneComponent(fields, tag); };
        listPresetNames(json["nodes"], objects_.presets);
        SceneDocument document;
        readFields(json, document, pass);

        scene_.name = document.name;
        std::vector<TimedCommand> spawns;
        spawns.reserve(document.nodes.size());
        for (Node& node : document.nodes) {
            const Place place = json["nodes"].items()[spawns.size()].place();
            spawns.push_back({Spawn{std::move(node)}, {}, scene_.file, place.line});
        }
        addSpawns(std::move(spawns));
    }

    /// Checks the references of the scene's nodes and of the level's, and completes the setup commands.
    void addSpawns(std::vector<TimedCommand> spawns) {
        for (std::size_t index = 0; index < objects_.nodes.size(); ++index)
            spawns.push_back({Spawn{std::move(objects_.nodes[index])}, {}, objects_.file, objects_.lines[index]});
        resolver_.assets.scriptSettings = scriptSettingsOf(spawns);
        resolver_.readScripts();
        resolver_.declareUnchecked(spawns);
        resolver_.declareUnchecked(scene_.timeline);
        resolver_.resolve();
        // A broken script that nothing refers to is only a warning.
        for (Diagnostic each : diagnostics_.errors() == 0 ? resolver_.allScriptDiagnostics() : Diagnostics()) {
            each.severity = Severity::warning;
            diagnostics_.add(std::move(each));
        }

        const bool hasGround = navigationPlace_ || std::ranges::any_of(spawns, addsChunk, &TimedCommand::command) ||
                               std::ranges::any_of(scene_.timeline, addsChunk, &TimedCommand::command);
        if (!hasGround && !rejectWalking(spawns)) rejectWalking(scene_.timeline);
        for (const TimedCommand& each : spawns) warnOfMovementConflict(each);
        scene_.setup = resolver_.definitions();
        scene_.setup.insert(scene_.setup.end(), std::move_iterator(spawns.begin()), std::move_iterator(spawns.end()));
    }

    /// Reads a `navigation`, `presets` or `timeline` component, which configures the scene and not an entity. Returns
    /// false for any other tag.
    bool readSceneComponent(Fields& f, std::string_view tag) {
        if (resolver_.inCommands) return false;
        if (equalIgnoringCase(tag, "navigation")) {
            if (navigationPlace_)
                f.fail(fmt::format("is a second navigation; the first is on line {}", navigationPlace_->line));
            navigationPlace_ = f.input()->place();
            scene_.navigation = {};
            readNavigation(f, scene_.folder, scene_.navigation, &objects_);
            return true;
        }
        if (equalIgnoringCase(tag, "presets")) {
            readPresets(f, scene_.folder, resolver_);
            return true;
        }
        if (!equalIgnoringCase(tag, "timeline")) return false;
        std::vector<TimedCommand> commands;
        resolver_.inCommands = true;
        f.add("commands", commands, "Commands, each with the world time at which to apply it");
        resolver_.inCommands = false;
        std::ranges::move(commands, std::back_inserter(scene_.timeline));
        return true;
    }

    /// Reports an error at the first command that needs navigation, and returns whether there was one.
    bool rejectWalking(std::span<const TimedCommand> commands) {
        const auto first = std::ranges::find_if(
            commands, [&](const TimedCommand& each) { return needsNavigation(each.command, resolver_); });
        if (first == commands.end()) return false;
        diagnostics_.error(
            scene_.file, {first->line, 1},
            R"(something here must walk, but the scene has no navigation; add this to its "nodes": )"
            R"({ "name": "Map", "components": [ { "component": "navigation", "size": { "x": 40, "z": 40 } } ] })");
        return true;
    }

    void warnOfMovementConflict(const TimedCommand& spawn) {
        if (!hasMovementConflict(std::get<Spawn>(spawn.command).node, resolver_)) return;
        diagnostics_.warning(
            spawn.file, {spawn.line, 1},
            R"(a brain here walks by itself, and would fight its patrol, chase or flee; give it a "route" or "engagement" rules)");
    }

    Scene scene_;
    Diagnostics diagnostics_;
    ReferenceResolver resolver_;
    LevelObjects objects_;
    std::optional<Place> navigationPlace_;
};

bool isLevelInPlaceOfScene(const std::string& path) {
    return !hasSuffix(path, ".scene.json") && isLevelFile(path);
}

Result<Scene> readSceneAt(const std::string& path, const Registry& registry) {
    const bool inFolder = isFolder(path);
    if (!inFolder && !hasSuffix(path, ".project.json")) {
        if (isLevelInPlaceOfScene(path)) return SceneReader(path, registry).readLevel();
        const Result<std::string> text = readFile(path);
        return text ? parseScene(*text, path, registry) : text.diagnostics();
    }
    const std::optional<std::string> project = inFolder ? projectFileIn(path) : path;
    if (!project) return makeError("this folder has no wits.project.json or awake.project.json", path);
    const Result<EntryScene> entry = readEntryScene(*project);
    if (entry && isLevelInPlaceOfScene(entry->path)) return SceneReader(entry->path, registry).readLevel();
    return entry ? parseScene(entry->text, entry->path, registry) : entry.diagnostics();
}

} // namespace

Json sceneSchema(SchemaWriter& writer) {
    return SceneReader({}, {}).schema(writer);
}

} // namespace wits::scene

namespace wits {

Result<Scene> parseScene(std::string_view text, const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&] { return scene::SceneReader(path, registry).read(text); });
}

Result<Scene> readScene(const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&] { return scene::readSceneAt(path, registry); });
}

} // namespace wits
