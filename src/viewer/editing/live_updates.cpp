#include "viewer/editing/live_updates.hpp"

#include "logic/program.hpp"
#include "model/field_tables.hpp"
#include "scene/definition_key.hpp"
#include "scene/files.hpp"
#include "viewer/editing/scene_changes.hpp"
#include "world/world_inspector.hpp"

#include <ranges>

namespace wits::viewer {
namespace {

/// Returns a scene's level and timeline, which a world takes only when it is made.
Json fixedPartsOf(const std::string& text) {
    const Result<Json> scene = Json::parse(text);
    Json parts = Json::array();
    for (const char* type : {"navigation", "timeline"}) {
        for (const JsonPath& path : componentsIn(scene ? *scene : Json(), type)) parts.push(*valueAt(*scene, path));
    }
    return parts;
}

} // namespace

LiveUpdates::LiveUpdates(Game& game, Documents& documents) : game_(game), documents_(documents) {
    if (game.scene) watcher_.emplace(*game.scene, documents.registry());
    if (const std::string* text = documents.workspace.textOf(documents.sceneFile())) sceneText_ = *text;
}

void LiveUpdates::sendDefinition(TimedCommand timed) {
    const world::WorldInspector inspector(game_.liveWorld());
    auto* preset = std::get_if<DefinePreset>(&timed.command);
    if (preset != nullptr) preset->settings = replacingPreset(preset->name, preset->settings);
    const auto [key, json] = scene::definitionIn(timed);
    if (json == nullptr) return;
    const auto& defined = preset != nullptr ? inspector.presets().documents() : inspector.assets().documents();
    const auto inWorld = defined.find(preset != nullptr ? preset->name : key);
    const Json* current = inWorld != defined.end() ? &inWorld->second.json : nullptr;
    if (sameValue(sent_.contains(key) ? &sent_[key] : current, json)) return;
    if (game_.edit(timed)) sent_[key] = *json; // The world reports a rejection as an error in the file.
}

void LiveUpdates::sendDocument(const std::string& name, Drafts& drafts) {
    const auto send = [&](const std::string& each) {
        const auto found = drafts.assets.documents().find(each);
        if (found == drafts.assets.documents().end() || !documents_.workspace.has(each)) return;
        if (documents_.editedDocuments.contains(each) || std::ranges::count(drafts.fetched, each) > 0)
            sendDefinition({Define{each, found->second.json}, {}, documents_.workspace.fullPath(each), 1});
    };
    // What a behaviour refers to must be defined before it.
    if (const Result<Behavior> behavior = drafts.assets.behavior(name))
        std::ranges::for_each(std::views::reverse((*behavior)->assets), send);
    send(name);
}

Diagnostics LiveUpdates::checkDocument(const std::string& name) {
    Workspace& workspace = documents_.workspace;
    const std::string kind = kindOf(name, documents_.find(name));
    if (name == documents_.sceneFile() && sceneProblems_) return *sceneProblems_;
    if (kind == "scene" || kind == "test" || kind == "project" || kind == "preset") {
        const scene::UnsavedFiles unsaved(workspace.unsavedFiles());
        Diagnostics problems;
        for (Diagnostic each : checkPath(workspace.fullPath(name), documents_.registry())) {
            each.file = workspace.relativePath(each.file);
            problems.add(std::move(each));
        }
        return problems;
    }
    const std::unique_ptr<Drafts> drafts = documents_.drafts();
    if (const Result<Json> json = workspace.read(name)) drafts->assets.add(name, {*json, name});
    return drafts->assets.check(name);
}

Diagnostics LiveUpdates::checkPreset(const std::string& name, Drafts& drafts) {
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .file = "preset:" + name, .extensions = &documents_.registry().extensions};
    Preset preset;
    if (readFields(documents_.ownOf(name), preset, pass)) problems.add(drafts.presets.resolve(name, {}).diagnostics());
    return problems;
}

void LiveUpdates::sendEdits() {
    Workspace& workspace = documents_.workspace;
    const std::unique_ptr<Drafts> drafts = documents_.drafts();
    broken_.clear();
    for (const std::string& name : documents_.editedDocuments) {
        if (!workspace.read(name)) continue;
        if (drafts->assets.check(name).errors() > 0) broken_.insert(name);
        if (!broken_.contains(name)) sendDocument(name, *drafts);
    }
    for (const auto& [name, before] : documents_.editedPresets) {
        if (documents_.ownOf(name).is(Json::Type::null)) continue;
        if (checkPreset(name, *drafts).errors() > 0) {
            broken_.insert("preset:" + name);
            continue;
        }
        for (const std::string& each : std::vector(drafts->fetched)) {
            if (drafts->assets.check(each).errors() == 0) sendDocument(each, *drafts);
        }
        const std::optional<Documents::PresetSource> source = documents_.sourceOf(name);
        sendDefinition(
            {DefinePreset{name, documents_.ownOf(name)}, {}, source ? workspace.fullPath(source->file) : "", 1});
    }
    sendScene();
    ++game_.version;
}

void LiveUpdates::sendScene() {
    const std::string* text = documents_.workspace.textOf(documents_.sceneFile());
    sceneProblems_.reset();
    if (text == nullptr || *text == sceneText_ || !game_.scene) return;
    const scene::UnsavedFiles unsaved(documents_.workspace.unsavedFiles());
    Result<Scene> next = readScene(game_.scene->file, documents_.registry());
    Diagnostics& problems = sceneProblems_.emplace();
    for (Diagnostic each : next.diagnostics()) {
        each.file = documents_.workspace.relativePath(each.file);
        problems.add(std::move(each));
    }
    if (!next) {
        broken_.insert(documents_.sceneFile());
        return;
    }
    std::map<std::string, const Json*> defined;
    for (const TimedCommand& timed : game_.scene->setup) defined.insert(scene::definitionIn(timed));
    for (const TimedCommand& timed : next->setup) {
        // One that the scene has not changed stays as the game has it, which may have tuned it.
        if (const auto [key, json] = scene::definitionIn(timed); !sameValue(defined[key], json)) sendDefinition(timed);
    }
    sendNodes(*game_.scene, *next);
    needsRestart_ = needsRestart_ || !sameValue(fixedPartsOf(sceneText_), fixedPartsOf(*text));
    game_.scene->setup = std::move(next->setup);
    sceneText_ = *text;
}

void LiveUpdates::sendNodes(const Scene& before, const Scene& after) {
    const NodeChanges changes = changesBetween(before, after);
    // A game keeps track of its own entities, and every peer must start from the same scene.
    const bool isOurs = game_.mode == Game::Mode::local;
    needsRestart_ = needsRestart_ || changes.isIncomplete || (!isOurs && !changes.commands.empty());
    if (!isOurs) return;
    for (const TimedCommand& timed : changes.commands) {
        const auto* despawn = std::get_if<Despawn>(&timed.command);
        if (despawn != nullptr && game_.waitingEdits() == 0 && !game_.world->find(despawn->entity.name)) continue;
        if (!game_.edit(timed)) needsRestart_ = true;
    }
}

void LiveUpdates::dropMendedErrors() {
    // One file can be broken by another, so a change to any file may have mended it.
    const Registry& registry = documents_.registry();
    const scene::UnsavedFiles unsaved(documents_.workspace.unsavedFiles());
    game_.fileErrors.dropIf([&](const FileErrors::Entry& entry) {
        return entry.cause == FileErrors::Cause::loading && game_.scene && readScene(game_.scene->file, registry) &&
               checkPath(entry.path, registry).errors() == 0;
    });
}

bool LiveUpdates::sendSavedFiles() {
    const auto now = std::chrono::steady_clock::now();
    if (!watcher_ || now < nextPoll_) return false;
    nextPoll_ = now + std::chrono::milliseconds(100);
    Workspace& workspace = documents_.workspace;
    bool anySaved = game_.fileErrors.dropStale();
    const bool isOpen = workspace.takeSavedFiles(true);
    if (isOpen) sendEdits();
    const std::vector<TimedCommand> changes = watcher_->poll({});
    anySaved = anySaved || isOpen || !changes.empty();
    if (anySaved) dropMendedErrors();
    for (const TimedCommand& change : changes) {
        if (workspace.isChanged(workspace.relativePath(change.file))) continue;
        if (change.problem.empty()) {
            game_.fileErrors.dismiss(change.file);
            sendDefinition(change);
        } else {
            game_.fileErrors.add(change.file, static_cast<int>(change.line), change.problem);
        }
    }
    if (anySaved) ++game_.version;
    return isOpen;
}

} // namespace wits::viewer
