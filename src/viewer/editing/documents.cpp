#include "viewer/editing/documents.hpp"

#include "core/text.hpp"
#include "scene/paths.hpp"
#include "scene/preset_files.hpp"
#include "viewer/editing/inheritance.hpp"
#include "world/world_access.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::viewer {
namespace {

void listComponents(const Json& nodes, std::string_view type, JsonPath& path, std::vector<JsonPath>& found) {
    for (std::size_t index = 0; index < nodes.items().size(); ++index) {
        const Json& node = nodes.items()[index];
        path.insert(path.end(), {index, "components"});
        for (std::size_t each = 0; each < node["components"].items().size(); ++each) {
            if (equalIgnoringCase(node["components"].items()[each]["component"].text(), type))
                found.emplace_back(path).emplace_back(each);
        }
        path.back() = "children";
        listComponents(node["children"], type, path, found);
        path.resize(path.size() - 2);
    }
}

JsonPath extended(JsonPath path, std::initializer_list<Json> steps) {
    path.insert(path.end(), steps);
    return path;
}

/// Returns a behaviour in which each subtree and nested state machine that names `from` names `to`.
Json withAsset(const Json& json, const std::string& from, const std::string& to) {
    Json changed = json.is(Json::Type::array) ? Json::array() : json;
    for (const Json& item : json.items()) changed.push(withAsset(item, from, to));
    for (const Json::Member& each : json.members())
        changed.set(each.key,
                    each.key == "asset" && each.value.text() == from ? Json(to) : withAsset(each.value, from, to));
    return changed;
}

/// Returns the contents of a new file, or JSON null if the editor makes no files of that type.
Json startOf(std::string_view kind) {
    const Result<Json> starts = Json::parse(R"({
        "preset": {"base": "guard"},
        "tree": {"root": {"kind": "ai.selector", "params": {"reactive": true}, "children": [{"kind": "ai.patrol"}]}},
        "machine": {"initial": "patrol", "states": [{"name": "patrol", "tree": {"kind": "ai.patrol"}}]},
        "query": {"points": {"shape": "ring"}, "tests": [{"test": "pathLength", "weight": -1}]}})");
    return (*starts)[kind];
}

} // namespace

std::string kindOf(const std::string& name, const Json& json) {
    for (const char* kind :
         {"scene", "preset", "tree", "machine", "query", "test", "project", "perception", "factions"}) {
        if (scene::hasSuffix(name, fmt::format(".{}.json", kind))) return kind;
    }
    constexpr std::array<std::pair<const char*, const char*>, 6> byKey{{{"root", "tree"},
                                                                        {"states", "machine"},
                                                                        {"replace", "tree"},
                                                                        {"points", "query"},
                                                                        {"nodes", "scene"},
                                                                        {"relations", "factions"}}};
    for (const auto& [key, kind] : byKey) {
        if (json.find(key) != nullptr) return kind;
    }
    return {};
}

std::vector<JsonPath> componentsIn(const Json& scene, std::string_view type) {
    std::vector<JsonPath> found;
    JsonPath path{Json("nodes")};
    listComponents(scene["nodes"], type, path, found);
    return found;
}

Drafts::Drafts(const Registry& registry, Workspace& workspace)
    : assets(registry, [this, &workspace](const std::string& name, std::string& /*whyNot*/) {
          const Result<Json> json = workspace.read(name);
          if (json) fetched.push_back(name);
          return json ? std::optional(brain::AssetStore::Document{*json, name}) : std::nullopt;
      }) {}

Documents::Documents(const Game& game)
    : workspace(game.scene ? std::optional(game.scene->folder) : std::nullopt,
                world::optionsOf(game.liveWorld()).registry.files),
      game_(&game) {
    const std::string file = game.scene ? workspace.relativePath(game.scene->file) : "";
    // A level file can stand in for a scene, and Tiled's may end in .json too.
    if (kindOf(file) == "scene" ? workspace.has(file) : kindOf(file, find(file)) == "scene") sceneFile_ = file;
}

const Registry& Documents::registry() const {
    return world::optionsOf(game_->liveWorld()).registry;
}

std::unique_ptr<Drafts> Documents::drafts() {
    auto drafts = std::make_unique<Drafts>(registry(), workspace);
    const world::WorldInspector inspector(game_->liveWorld());
    for (const std::string& name : editedDocuments) {
        if (const Result<Json> json = workspace.read(name)) drafts->assets.add(name, {*json, name});
    }
    for (const auto& [name, before] : editedPresets) {
        if (const Json own = ownOf(name); !own.is(Json::Type::null))
            drafts->presets.add(name, replacingPreset(name, own));
    }
    drafts->assets.addMissing(inspector.assets());
    drafts->presets.addMissing(inspector.presets());
    drafts->assets.scriptSettings = inspector.settings().scripts;
    return drafts;
}

Json Documents::find(const std::string& name) {
    if (const Result<Json> json = workspace.read(name)) return *json;
    const auto& defined = world::WorldInspector(game_->liveWorld()).assets().documents();
    // The world keeps a document even after its new file has been undone.
    if (const auto found = defined.find(name); found != defined.end() && !editedDocuments.contains(name))
        return found->second.json;
    return builtInDocument(name, false);
}

Result<Json> Documents::shown(const std::string& name) {
    if (const Result<Json> json = workspace.read(name); !json && workspace.has(name)) return json;
    const Json json = find(name);
    if (!json.is(Json::Type::object))
        return makeError(inQuotes(name) + (registry().logic.contains(name) ? " is built in the game's code"
                                                                           : " is not a document that can be edited"));
    const std::string kind = kindOf(name, json);
    if (kind != "tree" && kind != "machine" && !kind.empty()) return json;
    return flattened(json, [&](const std::string& base) { return find(base); });
}

Result<std::string> Documents::change(const std::string& name, const Json& wanted, const std::string& preset) {
    const Result<Json> before = shown(name);
    if (!before) return before.diagnostics();
    if (sameValue(*before, wanted)) return name;
    if (!workspace.has(name) && sameValue(find(name), builtInDocument(name, false))) {
        const Result<std::string> file = deriveBuiltIn(name, preset);
        return file ? change(*file, wanted, preset) : file;
    }
    if (!workspace.has(name)) workspace.seed(name, find(name));
    const Json old = find(name);
    const std::string kind = kindOf(name, *before);
    std::optional<Json> json = wanted;
    if (const std::string baseName(old["base"].text()); (kind == "tree" || kind == "machine") && !baseName.empty()) {
        const Result<Json> base = shown(baseName);
        if (!base) return base.diagnostics();
        json = derivedFrom(*base, old, wanted);
        if (!json && replacesInSubtree(*base, old))
            return makeError(
                "this tree also replaces nodes in its base's subtrees, so it can change only nodes that have an id");
        if (!json)
            remark += fmt::format("A file with a base cannot make that change, so {} is now a full copy of {}. ", name,
                                  baseName);
    }
    if (const Result<> written = workspace.write(name, json.value_or(wanted)); !written) return written.diagnostics();
    if (kind != "scene" && kind != "test" && kind != "project" && kind != "preset") editedDocuments.insert(name);
    return name;
}

Result<std::string> Documents::deriveBuiltIn(const std::string& name, const std::string& preset) {
    const std::string kind = kindOf({}, builtInDocument(name, false));
    std::string file = fmt::format("brains/{}.{}.json", name, kind);
    for (int number = 2; workspace.has(file); ++number) file = fmt::format("brains/{}-{}.{}.json", name, number, kind);
    Result<> done = workspace.write(file, Json::object({{"base", name}}));
    editedDocuments.insert(file);
    if (done) done = redirect(name, file, preset);
    return done ? Result(file) : done.diagnostics();
}

Result<> Documents::redirect(const std::string& from, const std::string& to, const std::string& preset) {
    const Result<Json> settings = drafts()->presets.mergedJson(preset);
    const std::string brain(settings && !preset.empty() ? (*settings)["brain"].text() : "");
    const Result<Json> behavior = shown(brain);
    const std::string made = fmt::format("{} is built in, so the change is in {}", from, to);
    if (brain == from) {
        remark += fmt::format("{}, which is now the brain of the preset {}. ", made, preset);
        return changePreset(preset, {JsonPath{Json("brain")}, Json(to)});
    }
    if (!behavior || sameValue(withAsset(*behavior, from, to), *behavior)) {
        remark += made + ". To use it, name it as a brain or a subtree. ";
        return Done{};
    }
    remark += fmt::format("{}, which {} now uses. ", made, brain);
    const Result<std::string> changed = change(brain, withAsset(*behavior, from, to), preset);
    return changed ? Result<>(Done{}) : changed.diagnostics();
}

Result<> Documents::create(const std::string& path) {
    const std::string kind = kindOf(path);
    if (startOf(kind).is(Json::Type::null))
        return makeError("a new file must be a preset, a tree, a machine or a query");
    if (workspace.has(path)) return makeError("there is already a file " + inQuotes(path));
    if (kind != "preset") {
        editedDocuments.insert(path);
        return workspace.write(path, startOf(kind));
    }
    const std::string name = scene::presetNameOf(path);
    if (!ownOf(name).is(Json::Type::null)) return makeError("there is already a preset called " + inQuotes(name));
    editedPresets.try_emplace(name);
    const Result<PresetSource> added = addPresetFile(name, startOf(kind), path);
    return added ? Result<>(Done{}) : added.diagnostics();
}

std::optional<Documents::PresetSource> Documents::sourceOf(const std::string& preset) {
    const Json scene = find(sceneFile_);
    for (const JsonPath& path : componentsIn(scene, "presets")) {
        const Json& component = *valueAt(scene, path);
        if (component["definitions"].find(preset) != nullptr)
            return {{sceneFile_, extended(path, {"definitions", preset})}};
        for (const Json& asset : component["assets"].items()) {
            const std::string file = scene::joinPath({}, std::string(asset.text()));
            if (scene::presetNameOf(file) == preset && workspace.has(file)) return {{file, {}}};
        }
    }
    const auto loose = loosePresets_.find(preset);
    if (loose != loosePresets_.end() && workspace.has(loose->second)) return {{loose->second, {}}};
    return std::nullopt;
}

Json Documents::ownOf(const std::string& preset, bool saved) {
    if (const std::optional<PresetSource> source = sourceOf(preset)) {
        const Json file = saved ? workspace.readSaved(source->file) : find(source->file);
        if (const Json* own = valueAt(file, source->path); own != nullptr && !own->is(Json::Type::null)) return *own;
    }
    if (editedPresets.contains(preset)) return editedPresets[preset];
    const auto& defined = world::WorldInspector(game_->liveWorld()).presets().documents();
    const Json builtIn = builtInDocument(preset, true);
    if (const auto found = defined.find(preset); found != defined.end() && !sameValue(found->second.json, builtIn))
        return found->second.json;
    return builtIn.is(Json::Type::null) ? builtIn : Json::object({{"base", preset}});
}

JsonPath Documents::presetsComponentIn(Json& scene) {
    if (componentsIn(scene, "presets").empty()) {
        const Json component = Json::object({{"component", "presets"}});
        const std::vector<JsonPath> levels = componentsIn(scene, "navigation");
        // It joins the level's node, so that the scene gains no entity.
        JsonPath end = levels.empty() ? JsonPath{"nodes", 0} : levels.front();
        end.back() = INT32_MAX;
        scene = withValue(scene, end,
                          levels.empty() ? Json::object({{"components", Json::array({component})}}) : component);
    }
    return componentsIn(scene, "presets").front();
}

Result<Documents::PresetSource> Documents::addPresetFile(const std::string& name, const Json& own, std::string file) {
    Json scene = find(sceneFile_);
    // A preset that the game or a timeline defines must not also be defined by the scene.
    const bool isListed =
        scene.is(Json::Type::object) && (own["base"].text() == name || ownOf(name).is(Json::Type::null));
    if (!isListed) {
        if (workspace.has(file) || scene::presetNameOf(file) != name) file = "preset " + name;
        if (workspace.hasFolder()) workspace.seed(file, own);
        loosePresets_[name] = file;
        const Result<> written = workspace.write(file, own);
        return written ? Result(PresetSource{file, {}}) : written.diagnostics();
    }
    const JsonPath component = presetsComponentIn(scene);
    const bool isInline = workspace.has(file);
    const JsonPath path =
        isInline ? extended(component, {"definitions", name}) : extended(component, {"assets", INT32_MAX});
    Result<> written = isInline ? Done{} : workspace.write(file, own);
    if (written) written = workspace.write(sceneFile_, withValue(scene, path, isInline ? own : Json(file)));
    if (!written) return written.diagnostics();
    return isInline ? PresetSource{sceneFile_, path} : PresetSource{file, {}};
}

Result<> Documents::changePreset(const std::string& name, const PresetChange& change) {
    const Json own = ownOf(name);
    if (!own.is(Json::Type::object)) return makeError("there is no preset " + inQuotes(name));
    const std::unique_ptr<Drafts> current = drafts();
    const auto valuesOf = [&](const Json& json) { return presetValues(current->presets, registry(), name, json); };
    const Json inherited = valuesOf(Json::object({{"base", own["base"].text()}}));
    Json changed = changedPreset(own, inherited, valuesOf(own), change);
    // A value that the file states stays stated, even where it equals the inherited one.
    const Json saved = ownOf(name, true);
    const Json* stated = valueAt(saved, change.path);
    const bool staysStated =
        stated != nullptr && change.value && (change.value->isNumeric() || sameValue(*stated, *change.value));
    if (staysStated && valueAt(changed, change.path) == nullptr && valueAt(own, change.path) != nullptr)
        changed = withValue(own, change.path, change.value);
    if (sameValue(changed, own)) return Done{};

    const std::optional<PresetSource> known = sourceOf(name);
    editedPresets.try_emplace(name, own);
    const Result<PresetSource> source = known ? *known : addPresetFile(name, own, "presets/" + name + ".preset.json");
    if (!source) return source.diagnostics();
    return workspace.write(source->file, withValue(find(source->file), source->path, changed));
}

} // namespace wits::viewer
