// Turning a scene file into a level and commands.
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/files.hpp"
#include "scene/level_file.hpp"
#include "scene/needs_ground.hpp"
#include "scene/preset_files.hpp"
#include "scene/schemas.hpp"
#include "scene/script_files.hpp"
#include "wits/scene.hpp"

#include <fmt/core.h>

namespace wits {
namespace {

struct SceneDocument {
    std::string name;
    std::vector<Node> nodes;
};

void describe(Fields& f, SceneDocument& scene) {
    int version = 1;
    std::string schema;
    f.unknownKeysAre(Severity::warning);
    f.add("$schema", schema, "For editors");
    f.add("version", version, "The version of the format", between(1, 1));
    f.add("name", scene.name, "What the scene is called");
    f.need("nodes", scene.nodes, "The list of everything in the scene");
}

class SceneReader {
public:
    SceneReader(const std::string& path, const Registry& registry)
        : scene_{.file = path, .folder = projectFolderOf(path).value_or(folderOf(path))},
          links_(registry, scene_.folder, diagnostics_) {}

    Result<Scene> read(std::string_view text) {
        if (const std::optional<Json> json = parseJson(text, scene_.file, diagnostics_)) readDocument(*json);
        diagnostics_.sort();
        if (diagnostics_.errors() > 0) return std::move(diagnostics_);
        return {std::move(scene_), std::move(diagnostics_)};
    }

    Json schema(SchemaWriter& writer) {
        FieldPass pass{diagnostics_};
        pass.onOtherTag = [this](Fields& fields, std::string_view tag) { return readSceneComponent(fields, tag); };
        writer.otherTags["component"] = {"navigation", "presets", "timeline"};
        return writer.schemaOf<SceneDocument>(pass);
    }

private:
    void readDocument(const Json& json) {
        FieldPass pass{diagnostics_, scene_.file};
        links_.watch(pass);
        pass.onOtherTag = [this](Fields& fields, std::string_view tag) { return readSceneComponent(fields, tag); };
        SceneDocument document;
        readFields(json, document, pass);

        scene_.name = document.name;
        std::vector<TimedCommand> spawns;
        for (Node& node : document.nodes) {
            const Place place = json["nodes"].items()[spawns.size()].place();
            spawns.push_back({Spawn{std::move(node)}, {}, scene_.file, place.line});
        }
        links_.library.scriptSettings = scriptSettingsOf(spawns);
        const Diagnostics ofScripts = links_.readScripts();
        links_.expect(spawns);
        links_.expect(scene_.timeline);
        links_.resolve();
        // A broken script that nothing names does not stop the scene.
        for (Diagnostic each : diagnostics_.errors() == 0 ? ofScripts : Diagnostics()) {
            each.severity = Severity::warning;
            diagnostics_.add(std::move(each));
        }
        if (!navigationAt_ && !refuseWalking(spawns)) refuseWalking(scene_.timeline);
        scene_.setup = links_.definitions();
        std::ranges::move(spawns, std::back_inserter(scene_.setup));
    }

    bool readSceneComponent(Fields& f, std::string_view tag) {
        if (links_.inCommands || f.path().find("spawner/") != std::string::npos) return false;
        if (equalIgnoringCase(tag, "navigation")) {
            if (navigationAt_)
                f.fail(fmt::format("is a second navigation; the first is on line {}", navigationAt_->line));
            navigationAt_ = f.input()->place();
            scene_.navigation = {};
            readNavigation(f, scene_.folder, scene_.navigation);
            return true;
        }
        if (equalIgnoringCase(tag, "presets")) {
            readPresets(f, scene_.folder, links_);
            return true;
        }
        if (!equalIgnoringCase(tag, "timeline")) return false;
        std::vector<TimedCommand> commands;
        links_.inCommands = true;
        f.add("commands", commands, "Timed commands");
        links_.inCommands = false;
        std::ranges::move(commands, std::back_inserter(scene_.timeline));
        return true;
    }

    bool refuseWalking(std::span<const TimedCommand> commands) {
        const auto first =
            std::ranges::find_if(commands, [&](const TimedCommand& each) { return needsGround(each.command, links_); });
        if (first == commands.end()) return false;
        diagnostics_.error(
            scene_.file, {first->line, 1},
            R"(something here must walk, but the scene has no navigation; add this to its "nodes": )"
            R"({ "name": "Map", "components": [ { "component": "navigation", "size": { "x": 40, "z": 40 } } ] })");
        return true;
    }

    Scene scene_;
    Diagnostics diagnostics_;
    Links links_;
    std::optional<Place> navigationAt_;
};

struct ProjectDocument {
    std::string entryScene;
};

void describe(Fields& f, ProjectDocument& project) {
    f.need("entryScene", project.entryScene, "The path of the scene to run");
    f.ignoreOtherKeys(); // They are the engine's.
}

Result<Scene> readProject(const std::string& file, const Registry& registry) {
    Diagnostics diagnostics;
    ProjectDocument project;
    const std::optional<Json> json = readJsonFile(file, diagnostics);
    if (!json || !readFields(*json, project, diagnostics, file) || diagnostics.errors() > 0) return diagnostics;
    const std::string path = joinPath(folderOf(file), project.entryScene);
    const Result<std::string> text = readFile(path);
    if (!text) return text.diagnostics().placed(file, (*json)["entryScene"].place());
    return parseScene(*text, path, registry);
}

} // namespace

Json sceneSchema(SchemaWriter& writer) {
    return SceneReader({}, {}).schema(writer);
}

Json projectSchema(SchemaWriter& writer) {
    return writer.schemaOf<ProjectDocument>();
}

Result<Scene> parseScene(std::string_view text, const std::string& path, const Registry& registry) {
    const ReadingFrom store(registry.files);
    return SceneReader(path, registry).read(text);
}

Result<Scene> readScene(const std::string& path, const Registry& registry) {
    const ReadingFrom store(registry.files);
    if (isFolder(path)) {
        const std::optional<std::string> project = projectFileIn(path);
        return project ? readProject(*project, registry)
                       : problem("this folder has no wits.project.json or awake.project.json", path);
    }
    if (hasSuffix(path, ".project.json")) return readProject(path, registry);
    const Result<std::string> text = readFile(path);
    return text ? parseScene(*text, path, registry) : text.diagnostics();
}

} // namespace wits
