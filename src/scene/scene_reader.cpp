// Reads a scene file into a level, setup commands and a timeline.
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"
#include "scene/compact_scene.hpp"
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

constexpr std::string_view nodesKey = "nodes";

/// The nodes of a scene file. They are parsed and read one at a time, since their JSON takes ten times their text.
struct NodeList {
    std::function<void(const Fields& list)> readItems;
};

void describe(Fields& f, NodeList& list) {
    std::vector<Node> none; // The list is empty in the parsed document, so this only checks its type.
    describe(f, none);
    if (list.readItems) list.readItems(f);
}

struct SceneDocument {
    std::string name;
    NodeList nodes;
};

void describe(Fields& f, SceneDocument& scene) {
    int version = 1;
    std::string schema;
    f.unknownKeysAre(Severity::warning);
    f.add("$schema", schema, "The JSON Schema of the file, for editors");
    f.add("version", version, "The version of the file format", between(1, 1));
    f.add("name", scene.name, "The name of the scene");
    f.need(nodesKey, scene.nodes, "The list of everything in the scene");
}

/// What must be known before the nodes are read. It is gathered from their raw JSON.
struct NodeSurvey {
    /// The presets that the nodes define. A level file needs them while it is read, and may come before them.
    std::vector<std::string>& presetNames;
    double entities = 0;
    /// The place of the first node that exceeds the limit of entities.
    std::optional<Place> overLimit{};

    void add(const Json& node) {
        ++entities;
        for (const Json& each : node["components"].items()) addComponent(each);
        if (entities > maxEntities && !overLimit) overLimit = node.place();
        for (const Json& child : node["children"].items()) add(child);
    }

private:
    static constexpr auto maxEntities = static_cast<double>(limits::entities);

    void addComponent(const Json& component) {
        const std::string_view type = component["component"].text();
        // A spawner count that is out of range gets its own error later.
        const double count = component["count"].number();
        if (equalIgnoringCase(type, "spawner") && count > 0 && count <= maxEntities) entities += count;
        if (!equalIgnoringCase(type, "presets")) return;
        for (const Json::Member& definition : component["definitions"].members()) presetNames.push_back(definition.key);
        for (const Json& file : component["assets"].items())
            presetNames.push_back(presetNameOf(joinPath({}, std::string(file.text()))));
    }
};

class SceneReader {
public:
    SceneReader(const std::string& path, const Registry& registry)
        : scene_{.file = path, .folder = projectFolderOf(path).value_or(folderOf(path))},
          resolver_(registry, scene_.folder, diagnostics_), objects_{scene_.folder} {}

    Result<CompactScene> read(std::string_view text) {
        NodeSurvey survey{objects_.presets};
        std::size_t count = 0;
        const auto surveyNode = [&](const Json& node) {
            survey.add(node);
            ++count;
        };
        const std::optional<Json> json = parseJson(text, scene_.file, diagnostics_, {nodesKey, surveyNode});
        if (json && survey.overLimit) {
            diagnostics_.error(scene_.file, *survey.overLimit,
                               fmt::format("past the limit of {} entities", limits::entities));
        } else if (json) {
            nodes_.reserve(count);
            readDocument(*json, text);
        }
        return result();
    }

    /// Reads a level file in place of a scene.
    Result<CompactScene> readLevel() {
        FieldPass pass{diagnostics_};
        resolver_.observe(pass);
        navigationPlace_ = Place{};
        readLevelWithObjects(scene_.file, pass, scene_.navigation, objects_);
        finish();
        return result();
    }

    Json schema(SchemaWriter& writer) {
        FieldPass pass{diagnostics_};
        pass.onOtherTag = [this](Fields& fields, std::string_view tag) { return readSceneComponent(fields, tag); };
        writer.otherTags["component"] = {"navigation", "presets", "timeline"};
        return writer.schemaOf<SceneDocument>(pass);
    }

private:
    Result<CompactScene> result() {
        diagnostics_.sort();
        if (diagnostics_.errors() > 0) return std::move(diagnostics_);
        return {{std::move(scene_), std::move(nodes_)}, std::move(diagnostics_)};
    }

    /// `json` is `text` without its nodes.
    void readDocument(const Json& json, std::string_view text) {
        FieldPass pass{diagnostics_, scene_.file};
        resolver_.observe(pass);
        pass.onOtherTag = [this](Fields& fields, std::string_view tag) { return readSceneComponent(fields, tag); };
        SceneDocument document{.nodes = {[&](const Fields& list) { readNodes(list, text); }}};
        readFields(json, document, pass);
        scene_.name = document.name;
        finish();
    }

    void readNodes(const Fields& list, std::string_view text) {
        const Symbol file(scene_.file);
        const auto readNode = [&](const Json& json) {
            SceneNode placed{.file = file, .line = json.place().line};
            FieldPass::readItem(list, nodes_.size(), json, &placed.node, FieldPass::describer<Node>);
            nodes_.push_back(std::move(placed));
        };
        Diagnostics alreadyReported;
        parseJson(text, scene_.file, alreadyReported, {nodesKey, readNode});
    }

    /// Adds the level's nodes to the scene's, checks the references of both, and completes the setup commands.
    void finish() {
        const Symbol levelFile(objects_.file);
        for (std::size_t index = 0; index < objects_.nodes.size(); ++index)
            nodes_.push_back({std::move(objects_.nodes[index]), levelFile, objects_.lines[index]});
        for (const SceneNode& each : nodes_) collectScriptSettings(each.node, resolver_.assets.scriptSettings);
        resolver_.readScripts();
        for (const SceneNode& each : nodes_) resolver_.declare(each.node);
        resolver_.declareUnchecked(scene_.timeline);
        resolver_.resolve();
        // A broken script that nothing refers to is only a warning.
        for (Diagnostic each : diagnostics_.errors() == 0 ? resolver_.allScriptDiagnostics() : Diagnostics()) {
            each.severity = Severity::warning;
            diagnostics_.add(std::move(each));
        }

        const bool hasGround = navigationPlace_ || std::ranges::any_of(nodes_, hasChunk, &SceneNode::node) ||
                               std::ranges::any_of(scene_.timeline, addsChunk, &TimedCommand::command);
        if (!hasGround) rejectWalking();
        for (const SceneNode& each : nodes_) warnOfMovementConflict(each);
        scene_.setup = resolver_.definitions();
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

    /// Returns the line of the first node or command that needs navigation.
    std::optional<std::uint32_t> firstLineThatWalks() {
        for (const SceneNode& each : nodes_) {
            if (needsNavigation(each.node, resolver_)) return each.line;
        }
        for (const TimedCommand& each : scene_.timeline) {
            if (needsNavigation(each.command, resolver_)) return each.line;
        }
        return std::nullopt;
    }

    void rejectWalking() {
        const std::optional<std::uint32_t> line = firstLineThatWalks();
        if (!line) return;
        diagnostics_.error(
            scene_.file, {*line, 1},
            R"(something here must walk, but the scene has no navigation. If the game gives the level, add one with )"
            R"("providedBy": "host". Otherwise add this to its "nodes": )"
            R"({ "name": "Map", "components": [ { "component": "navigation", "size": { "x": 40, "z": 40 } } ] })");
    }

    void warnOfMovementConflict(const SceneNode& placed) {
        if (!hasMovementConflict(placed.node, resolver_)) return;
        diagnostics_.warning(
            std::string(placed.file.text()), {placed.line, 1},
            R"(a brain here walks by itself, and would fight its patrol, chase or flee; give it a "route" or "engagement" rules)");
    }

    Scene scene_;
    std::vector<SceneNode> nodes_;
    Diagnostics diagnostics_;
    ReferenceResolver resolver_;
    LevelObjects objects_;
    std::optional<Place> navigationPlace_;
};

bool isLevelInPlaceOfScene(const std::string& path) {
    return !hasSuffix(path, ".scene.json") && isLevelFile(path);
}

Result<CompactScene> readSceneAt(const std::string& path, const Registry& registry) {
    const bool inFolder = isFolder(path);
    if (!inFolder && !hasSuffix(path, ".project.json")) {
        if (isLevelInPlaceOfScene(path)) return SceneReader(path, registry).readLevel();
        const Result<std::string> text = readFile(path);
        return text ? SceneReader(path, registry).read(*text) : text.diagnostics();
    }
    const std::optional<std::string> project = inFolder ? projectFileIn(path) : path;
    if (!project)
        return makeError("this folder has no wits.project.json or awake.project.json; name a scene file instead", path);
    const Result<EntryScene> entry = readEntryScene(*project);
    if (entry && isLevelInPlaceOfScene(entry->path)) return SceneReader(entry->path, registry).readLevel();
    return entry ? SceneReader(entry->path, registry).read(entry->text) : entry.diagnostics();
}

/// Turns the nodes into setup commands.
Result<Scene> expand(Result<CompactScene> compact) {
    if (!compact) return compact.diagnostics();
    std::vector<TimedCommand>& setup = compact->scene.setup;
    setup.reserve(setup.size() + compact->nodes.size());
    for (SceneNode& each : compact->nodes) setup.push_back(spawnOf(std::move(each)));
    return {std::move(compact->scene), compact.diagnostics()};
}

} // namespace

Result<CompactScene> readCompactScene(const std::string& path, const Registry& registry) {
    return runReader(path, registry.files, [&] { return readSceneAt(path, registry); });
}

Json sceneSchema(SchemaWriter& writer) {
    return SceneReader({}, {}).schema(writer);
}

} // namespace wits::scene

namespace wits {

Result<Scene> parseScene(std::string_view text, const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&] {
        Result<scene::CompactScene> compact = scene::SceneReader(path, registry).read(text);
        return scene::expand(std::move(compact));
    });
}

Result<Scene> readScene(const std::string& path, const Registry& registry) {
    return scene::runReader(path, registry.files, [&] { return scene::expand(scene::readSceneAt(path, registry)); });
}

} // namespace wits
