#include "viewer/editing/editor.hpp"

#include "brain/content.hpp"
#include "brain/script_system.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/preset_files.hpp"
#include "viewer/editing/played_test.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::viewer {
namespace {

template <class Range>
Json listOf(const Range& items) {
    Json list = Json::array();
    for (const auto& item : items) list.push(item);
    return list;
}

/// Gives each problem of the file `file` the path of its value in `json`. Any other is prefixed with its own place.
Json problemsIn(const Json& json, const std::string& file, const Diagnostics& problems) {
    Json list = Json::array();
    for (const Diagnostic& each : problems) {
        const bool isHere = each.file == file || each.file.empty();
        const std::optional<JsonPath> path = isHere ? pathAt(json, each.place) : std::nullopt;
        list.push(Json::object(
            {{"path", path ? listOf(*path) : Json()},
             {"isError", each.severity == Severity::error},
             {"message", isHere ? each.message : fmt::format("{}:{}: {}", each.file, each.place.line, each.message)}}));
    }
    return list;
}

} // namespace

Editor::Editor(Game& game, bool savesByDownload)
    : game_(&game), documents_(game), updates_(std::make_unique<LiveUpdates>(game, documents_)),
      savesByDownload_(savesByDownload) {}

void Editor::attach(Game& game) {
    game_ = &game;
    documents_.attach(game);
    documents_.workspace.takeSavedFiles(false);
    updates_ = std::make_unique<LiveUpdates>(game, documents_);
    updates_->sendEdits();
    ++version_;
}

void Editor::reloadSavedFiles() {
    if (updates_->sendSavedFiles()) ++version_;
}

Json Editor::status() const {
    return Json::object({{"version", version_},
                         {"scene", documents_.sceneFile()},
                         {"changed", listOf(workspace().changedFiles())},
                         {"conflicts", workspace().conflicts()},
                         {"broken", listOf(updates_->broken())},
                         {"canUndo", workspace().canUndo()},
                         {"canRedo", workspace().canRedo()},
                         {"needsRestart", needsRestart()}});
}

Json Editor::catalogue() {
    const std::unique_ptr<Drafts> drafts = documents_.drafts();
    std::set<std::string> builtIn;
    for (const brain::ContentFile& file : brain::builtInContent()) {
        if (!file.isPreset()) builtIn.emplace(file.name());
    }
    std::set<std::string> files;
    for (const std::string& path : workspace().list()) {
        if (!kindOf(path).empty() && presetIn(path).empty()) files.insert(path);
    }
    for (const auto& [name, document] : drafts->assets.documents()) {
        if (!builtIn.contains(name) && !brain::isScript(name) && documents_.shown(name)) files.insert(name);
    }
    std::vector<std::string_view> presets = drafts->presets.names();
    std::erase_if(presets, [&](std::string_view name) {
        return documents_.editedPresets.contains(std::string(name)) &&
               documents_.ownOf(std::string(name)).is(Json::Type::null);
    });
    return Json::object({{"files", listOf(files)}, {"presets", listOf(presets)}, {"builtIn", listOf(builtIn)}});
}

std::string Editor::presetIn(const std::string& id) {
    if (id.starts_with("preset:")) return id.substr(id.find(':') + 1);
    const std::optional<Documents::PresetSource> source =
        kindOf(id) == "preset" ? documents_.sourceOf(scene::presetNameOf(id)) : std::nullopt;
    return source && source->file == id ? scene::presetNameOf(id) : "";
}

Result<Json> Editor::presetDocument(const std::string& name) {
    const Json own = documents_.ownOf(name);
    if (!own.is(Json::Type::object)) return makeError("there is no preset " + inQuotes(name));
    const std::unique_ptr<Drafts> drafts = documents_.drafts();
    const auto valuesOf = [&](const Json& json) {
        return presetValues(drafts->presets, documents_.registry(), name, json);
    };
    const Json saved = documents_.ownOf(name, true);
    const std::optional<Documents::PresetSource> source = documents_.sourceOf(name);
    return Json::object({{"id", "preset:" + name},
                         {"kind", "preset"},
                         {"file", source ? source->file : ""},
                         {"value", valuesOf(own)},
                         {"original", valuesOf(saved.is(Json::Type::null) ? own : saved)},
                         {"problems", problemsIn(own, "preset:" + name, updates_->checkPreset(name, *drafts))}});
}

Result<Json> Editor::document(const std::string& id) {
    if (const std::string preset = presetIn(id); !preset.empty()) return presetDocument(preset);
    Result<Json> value = documents_.shown(id);
    if (!value) return value;
    return Json::object({{"id", id},
                         {"kind", kindOf(id, *value)},
                         {"file", documents_.workspace.has(id) ? id : ""},
                         {"base", documents_.find(id)["base"].text()},
                         {"value", *value},
                         {"problems", problemsIn(*value, id, updates_->checkDocument(id))}});
}

Result<Json> Editor::finish(const Result<std::string>& id) {
    const std::string remark = std::exchange(documents_.remark, {});
    if (!id) {
        documents_.workspace.rollBack();
        return id.diagnostics();
    }
    documents_.workspace.commit();
    ++version_;
    updates_->sendEdits();
    return Json::object({{"id", *id}, {"remark", remark}});
}

Result<> Editor::changePreset(const std::string& name, const JsonPath& path, const std::optional<Json>& value) {
    const auto check = [&] { return updates_->checkPreset(name, *documents_.drafts()); };
    const bool wasValid = !documents_.ownOf(name).is(Json::Type::null) && check().errors() == 0;
    Result<> changed = documents_.changePreset(name, {path, value});
    // Other errors may be a step on the way to a valid preset. A bad number would only hold up every later change.
    const bool isNumber = value && (value->is(Json::Type::integer) || value->is(Json::Type::number));
    if (!changed || !wasValid || !isNumber) return changed;
    const Diagnostics problems = check();
    const auto error = std::ranges::find(problems, Severity::error, &Diagnostic::severity);
    if (error != problems.end()) return makeError(error->message);
    return changed;
}

Result<Json> Editor::edit(const std::string& id, const JsonPath& path, const std::optional<Json>& value,
                          Entity entity) {
    if (const std::string preset = presetIn(id); !preset.empty()) {
        const Result<> changed = changePreset(preset, path, value);
        return finish(changed ? Result(id) : changed.diagnostics());
    }
    Result<Json> shown = documents_.shown(id);
    if (!shown) return shown;
    const Json wanted = withValue(*shown, path, value);
    if (!wanted.is(Json::Type::object)) return makeError("a document must be a JSON object");
    return finish(documents_.change(id, wanted, std::string(game_->world->bearing(entity).preset.text())));
}

Result<Json> Editor::create(const std::string& path) {
    const Result<> created = documents_.create(path);
    return finish(created ? Result(presetIn(path).empty() ? path : "preset:" + presetIn(path)) : created.diagnostics());
}

Result<Json> Editor::addTest(const std::string& name) {
    if (!game_->scene) return makeError("a test needs a scene file, and this game has none");
    const std::string scenePath = workspace().relativePath(game_->scene->file);
    const std::string path = scene::joinPath(scene::folderOf(scenePath), name + ".test.json");
    if (name.find_first_of("/\\") != std::string::npos) return makeError("the name of a test cannot have a slash");
    if (documents_.workspace.has(path)) return makeError("there is already a file " + inQuotes(path));
    const scene::UnsavedFiles unsaved(workspace().unsavedFiles());
    const Result<Scene> scene = readScene(game_->scene->file, documents_.registry());
    Result<Json> played = scene ? testOfPlay(*game_, *scene, documents_.registry()) : scene.diagnostics();
    if (!played) return played;
    Json test = Json::object({{"name", name}, {"scene", scenePath.substr(scenePath.rfind('/') + 1)}});
    test.merge(*played);
    const Result<> written = documents_.workspace.write(path, test);
    if (written) documents_.workspace.commit();
    ++version_;
    return written ? Result(Json(path)) : written.diagnostics();
}

Result<Json> Editor::undo(bool redoes) {
    const std::vector<std::string> files = redoes ? documents_.workspace.redo() : documents_.workspace.undo();
    if (files.empty()) return makeError(redoes ? "there is nothing to redo" : "there is nothing to undo");
    for (const std::string& file : files) {
        const bool stays =
            !documents_.workspace.has(file) && !documents_.workspace.readSaved(file).is(Json::Type::null);
        documents_.remark += stays ? fmt::format("{} stays on disk, because it has been saved. ", file)
                                   : fmt::format("{} a change to {}. ", redoes ? "Redid" : "Undid", file);
    }
    return finish(std::string());
}

Result<Json> Editor::resolve(const std::string& path, bool keepMine) {
    documents_.workspace.resolve(path, keepMine);
    return finish(path);
}

Result<Json> Editor::save() {
    Result<Json> downloads = documents_.workspace.save(savesByDownload_);
    ++version_;
    updates_->sendEdits(); // Saving first takes in what has changed on disk.
    return downloads;
}

} // namespace wits::viewer
