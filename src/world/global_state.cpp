#include "world/global_state.hpp"

#include "brain/script_system.hpp"
#include "core/archive_fields.hpp"
#include "model/field_tables.hpp"
#include "world/world_state.hpp"

namespace wits::world {
namespace {

constexpr std::size_t maxDefinitionBytes = std::size_t{1} << 19U;

Json selectDocuments(const std::set<std::string>& names,
                     const std::map<std::string, brain::AssetStore::Document>& documents) {
    Json all = Json::object();
    for (const std::string& name : names) {
        if (const auto found = documents.find(name); found != documents.end()) all.set(name, found->second.json);
    }
    return all;
}

void serializeGlobalState(Archive& archive, std::string& definitions, Relations& relations,
                          component::Settings& settings, DayClock& clock) {
    archive.value("definitions", definitions);
    relations.serialize(archive);
    serializeFields(archive, "settings", settings);
    clock.serialize(archive);
}

} // namespace

bool changesDefinitions(const Command& command) {
    return std::holds_alternative<Define>(command) || std::holds_alternative<DefinePreset>(command) ||
           std::holds_alternative<TunePreset>(command);
}

GlobalState::GlobalState(WorldState& world)
    : world_(world), sceneDocuments_(world.definitions.assets.documents()),
      scenePresets_(world.definitions.presets.documents()), text_(definitions().dump()) {
    std::erase_if(sceneDocuments_, [](const auto& each) { return brain::isScript(each.first); });
}

Json GlobalState::definitions() const {
    return Json::object({{"documents", selectDocuments(changedDocuments_, world_.definitions.assets.documents())},
                         {"presets", selectDocuments(changedPresets_, world_.definitions.presets.documents())}});
}

Rejection GlobalState::validate(const Command& command) const {
    if (!changesDefinitions(command)) return {};
    if (text_.size() + fieldsToText(command).size() <= maxDefinitionBytes) return {};
    return "it is past the limit of 512 KiB for all that is defined while a room is open";
}

void GlobalState::onApplied(const Command& command) {
    if (const auto* define = std::get_if<Define>(&command)) changedDocuments_.insert(define->name);
    if (const auto* define = std::get_if<DefinePreset>(&command)) changedPresets_.insert(define->name);
    if (const auto* tune = std::get_if<TunePreset>(&command)) changedPresets_.insert(tune->name);
    if (changesDefinitions(command)) text_ = definitions().dump();
}

Bytes GlobalState::save() const {
    Archive archive(Archive::Purpose::wire);
    std::string text = text_;
    serializeGlobalState(archive, text, world_.sim.relations, world_.sim.settings, world_.sim.dayClock);
    world_.level.editGrounds().serializeEdits(archive);
    return archive.bytes();
}

bool GlobalState::isMalformed(std::span<const std::byte> bytes) {
    Archive archive(bytes, Archive::Purpose::wire);
    std::string text;
    Relations relations;
    component::Settings settings;
    DayClock clock;
    serializeGlobalState(archive, text, relations, settings, clock);
    return archive.failed();
}

GlobalState::LoadResult GlobalState::load(std::span<const std::byte> bytes, Duration savedAt) {
    Archive archive(bytes, Archive::Purpose::wire);
    std::string text;
    Relations relations;
    component::Settings settings;
    DayClock clock;
    serializeGlobalState(archive, text, relations, settings, clock);
    const bool redefines = text != text_;
    const Result<Json> given = redefines ? Json::parse(text) : Json();
    if (!archive.good() || !given) return LoadResult::failed;
    world_.sim.relations = std::move(relations);
    world_.sim.settings = settings;
    world_.level.editGrounds().serializeEdits(archive);
    applyLevelChanges(world_);
    clock.anchor = std::clamp(clock.anchor + (world_.sim.now() - savedAt), distantPast, never);
    world_.clocks.set(clock);
    if (!redefines) return LoadResult::loaded;
    text_ = std::move(text);
    redefine(*given);
    return LoadResult::definitionsChanged;
}

/// Starts again from the scene's definitions, which undoes any local change that the loaded state does not include.
void GlobalState::redefine(const Json& definitions) {
    brain::AssetStore assets(world_.options.registry);
    brain::PresetStore presets(assets);
    changedDocuments_.clear();
    changedPresets_.clear();
    for (const auto& [name, document] : sceneDocuments_) assets.add(name, document);
    for (const auto& [name, document] : scenePresets_) presets.add(name, document.json);
    for (const Json::Member& each : definitions["documents"].members()) {
        if (brain::isScript(each.key)) continue;
        assets.add(each.key, {each.value, each.key});
        changedDocuments_.insert(each.key);
    }
    for (const Json::Member& each : definitions["presets"].members()) {
        presets.add(each.key, each.value);
        changedPresets_.insert(each.key);
    }
    world_.definitions.assets.adopt(assets);
    world_.definitions.presets.adopt(presets);
    world_.sim.systems.reloadDefinitions();
}

} // namespace wits::world
