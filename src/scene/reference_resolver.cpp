#include "scene/reference_resolver.hpp"

#include "brain/script_system.hpp"
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "scene/chunk_file.hpp"
#include "scene/files.hpp"
#include "scene/script_files.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

std::uint32_t hashOfName(const std::string& name) {
    return static_cast<std::uint32_t>(std::hash<std::string>()(name));
}

} // namespace

ReferenceResolver::ReferenceResolver(const Registry& registry, std::string folder, Diagnostics& diagnostics)
    : assets(registry, [this](const std::string& name, std::string& whyNot) { return loadDocument(name, whyNot); }),
      folder_(std::move(folder)), diagnostics_(diagnostics) {
    assets.leafValidator = [this](std::string_view kind, const Json& params) { return validateLeaf(kind, params); };
}

std::optional<brain::AssetStore::Document> ReferenceResolver::loadDocument(const std::string& name,
                                                                           std::string& whyNot) {
    if (brain::isScript(name)) return std::nullopt;
    const std::string path = joinPath(folder_, name);
    const Result<std::string> bytes = readFile(path);
    if (!bytes) {
        if (name.find('.') != std::string::npos) whyNot = bytes.diagnostics().begin()->message;
        return std::nullopt;
    }
    std::optional<Json> json = parseJson(*bytes, path, diagnostics_);
    if (!json) {
        whyNot = fmt::format("{} is not valid JSON", inQuotes(name));
        return std::nullopt;
    }
    loadedDocuments_.push_back(name);
    return brain::AssetStore::Document{std::move(*json), path};
}

std::string ReferenceResolver::validateLeaf(std::string_view kind, const Json& params) {
    const ScriptEngine* engine = assets.registry().scripts.get();
    if (kind != "ai.script" || engine == nullptr) return {};
    const auto [call, inserted] =
        callProblems_.try_emplace({std::string(params["script"].text()), std::string(params["function"].text())});
    if (inserted) call->second = engine->validateCall(call->first.first, call->first.second, assets);
    return call->second;
}

void ReferenceResolver::readScripts() {
    if (!assets.registry().scripts || !isFolder(joinPath(folder_, "scripts"))) return;
    for (const std::string& name : scriptsIn(folder_)) readScript(name);
}

void ReferenceResolver::readScript(const std::string& name) {
    if (assets.contains(name) || scriptProblems_.contains(name)) return;
    scripts_.push_back(name);
    const Result<std::string> text = readScriptFile(folder_, name);
    if (text) assets.add(name, {*text, joinPath(folder_, name)});
    if (!text) scriptProblems_[name] = text.diagnostics();
}

const Diagnostics& ReferenceResolver::scriptDiagnostics(const std::string& name) {
    const auto [found, inserted] = scriptProblems_.try_emplace(name);
    if (inserted) found->second = assets.check(name);
    return found->second;
}

Diagnostics ReferenceResolver::allScriptDiagnostics() {
    Diagnostics all;
    for (const std::string& name : scripts_) all.add(scriptDiagnostics(name));
    return all;
}

void ReferenceResolver::observe(FieldPass& pass) {
    pass.extensions = &assets.registry().extensions;
    readChunkFilesIn(pass, folder_);
    pass.onName = [this](Fields& fields, Names what, const std::string& name) { recordReference(fields, what, name); };
}

void ReferenceResolver::recordReference(Fields& fields, Names what, const std::string& name) {
    const Place place = fields.input()->place();
    if (what == Names::newEntity && !inCommands) {
        if (const EntityName* first = declareEntity(name, place.line)) {
            diagnostics_.error(
                FieldPass::of(fields).file, place,
                fmt::format("there is already a node called {}, on line {}", inQuotes(name), first->line));
        }
    } else if (what != Names::key && what != Names::newEntity && what != Names::newDocument) {
        references_.push_back({what, name, FieldPass::of(fields).file, place, fields.path(), inCommands});
    }
}

void ReferenceResolver::declare(const TimedCommand& timed) {
    if (const auto* spawn = std::get_if<Spawn>(&timed.command)) declare(spawn->node);
    if (const auto* set = std::get_if<SetComponent>(&timed.command))
        teamNames_.declare(set->component, set->entity.name);
    if (const auto* set = std::get_if<SetTeam>(&timed.command)) teamNames_.declareTeam(set->team.text());
    if (const auto* define = std::get_if<Define>(&timed.command))
        assets.add(define->name, {define->document, timed.file});
    // A preset that is its own base only adjusts the existing preset of that name, if there is one.
    if (const auto* preset = std::get_if<DefinePreset>(&timed.command);
        preset != nullptr && (preset->settings["base"].text() != preset->name || !presets.contains(preset->name)))
        presets.add(preset->name, preset->settings);
}

void ReferenceResolver::declare(const Node& node) {
    declareEntity(node.name);
    for (const Component& each : node.components) {
        teamNames_.declare(each, node.name);
        if (const auto* spawner = std::get_if<component::Spawner>(&each.kind)) {
            spawnerCounts_[node.name.empty() ? "spawned" : node.name] += spawner->count;
        }
    }
    for (const Node& child : node.children) declare(child);
}

void ReferenceResolver::declareUnchecked(std::span<const TimedCommand> commands) {
    for (const TimedCommand& timed : commands) {
        const auto* preset = std::get_if<DefinePreset>(&timed.command);
        if (const auto* define = std::get_if<Define>(&timed.command)) {
            if (!define->name.empty()) checkDefinition(*define, timed.file);
        } else if (preset == nullptr || !presets.contains(preset->name)) {
            declare(timed);
        }
    }
}

/// Validates a `Define` command. If it would replace a document, the scene still starts with the original.
void ReferenceResolver::checkDefinition(const Define& define, const std::string& file) {
    const bool replaces = assets.contains(define.name) || isFile(joinPath(folder_, define.name));
    std::optional<brain::AssetStore::Document> old;
    if (const auto found = assets.documents().find(define.name); found != assets.documents().end()) old = found->second;
    diagnostics_.add(assets.define(define.name, {define.document, file}));
    if (replaces) assets.remove(define.name);
    if (old) assets.add(define.name, *std::move(old));
}

void ReferenceResolver::addPreset(const std::string& name, const Json& settings, const std::string& file, Place place) {
    if (!scenePresetIndex_.try_emplace(name, scenePresets_.size()).second)
        diagnostics_.error(file, place, fmt::format("there is already a preset called {}", inQuotes(name)));
    declare(scenePresets_.emplace_back(TimedCommand{DefinePreset{name, settings}, {}, file, place.line}));
}

const ReferenceResolver::EntityName* ReferenceResolver::findEntity(const std::string& name) const {
    const Slot row = entityIndex_.find(hashOfName(name), [&](Slot each) { return entityNames_[each].name == name; });
    return row != noSlot ? &entityNames_[row] : nullptr;
}

const ReferenceResolver::EntityName* ReferenceResolver::declareEntity(const std::string& name, std::uint32_t line) {
    if (const EntityName* earlier = findEntity(name)) return earlier;
    entityNames_.push_back({name, line});
    entityIndex_.add(hashOfName(name), static_cast<Slot>(entityNames_.size() - 1));
    return nullptr;
}

bool ReferenceResolver::mayExist(const std::string& entity) const {
    if (findEntity(entity) != nullptr) return true;
    const std::size_t hashSign = entity.rfind('#');
    const auto spawner =
        hashSign != std::string::npos ? spawnerCounts_.find(entity.substr(0, hashSign)) : spawnerCounts_.end();
    const double number = spawner != spawnerCounts_.end() ? parseNumber(entity.substr(hashSign + 1)).value_or(0) : 0;
    return number >= 1 && number <= spawner->second;
}

const Diagnostics& ReferenceResolver::diagnosticsFor(Names what, const std::string& name) {
    const auto [found, inserted] = problems_.try_emplace({what, name});
    if (inserted) found->second = checkReference(what, name);
    return found->second;
}

Diagnostics ReferenceResolver::checkReference(Names what, const std::string& name) {
    switch (what) {
    case Names::preset: return presets.resolve(name, {}).diagnostics();
    case Names::script: {
        const std::string path = brain::scriptPath(name);
        return assets.contains(path) || scriptProblems_.contains(path) ? scriptDiagnostics(path) : assets.script(name);
    }
    case Names::tactic: return assets.tactic(name);
    case Names::logic: return brain::isScript(name) ? scriptDiagnostics(name) : assets.behavior(name).diagnostics();
    case Names::perception: return assets.perception(name).diagnostics();
    case Names::factions: return assets.factions(name).diagnostics();
    case Names::team:
    case Names::squad: return checkTeamOrSquad(what, name);
    default: break;
    }
    if (mayExist(name)) return {};
    std::vector<std::string_view> known;
    if (assets.suggestsNames) std::ranges::transform(entityNames_, std::back_inserter(known), &EntityName::name);
    return makeError(fmt::format("no node is called {}{}", inQuotes(name), didYouMean(name, known)));
}

Diagnostics ReferenceResolver::checkTeamOrSquad(Names what, const std::string& name) {
    Diagnostics warnings;
    // `setRelation` takes an entity wherever it takes a team.
    if (!assets.suggestsNames || (what == Names::team && mayExist(name))) return warnings;
    const std::string warning = what == Names::team ? teamNames_.checkTeam(name, presets) : teamNames_.checkSquad(name);
    if (!warning.empty()) warnings.warning({}, {}, warning);
    return warnings;
}

void ReferenceResolver::resolve() {
    problems_.clear();
    std::set<ReferenceKey> faulty;
    std::size_t teamChecks = 0; // Limits the suggestions: each check compares a name with all known ones.
    for (const Reference& reference : std::exchange(references_, {})) {
        const bool isTeamOrSquad = reference.what == Names::team || reference.what == Names::squad;
        if (isTeamOrSquad && !problems_.contains({reference.what, reference.name})) ++teamChecks;
        assets.suggestsNames = (isTeamOrSquad ? teamChecks : faulty.size()) < limits::suggestions;
        const Diagnostics& found = diagnosticsFor(reference.what, reference.name);
        // A problem inside another file is listed once. Any other is listed at each reference.
        if (found.empty() || (!faulty.emplace(reference.what, reference.name).second && !found.begin()->file.empty()))
            continue;
        for (Diagnostic each : found.placed(reference.file, reference.place, reference.path)) {
            if (reference.inCommand && (reference.what == Names::entity || reference.what == Names::preset) &&
                each.file == reference.file) {
                each.severity = Severity::warning;
            }
            diagnostics_.add(std::move(each));
        }
    }
}

std::size_t ReferenceResolver::inheritanceDepth(const TimedCommand& preset) const {
    std::size_t count = 0;
    for (const TimedCommand* each = &preset; count <= limits::nesting; ++count) {
        const auto base = scenePresetIndex_.find(std::get<DefinePreset>(each->command).settings["base"].text());
        if (base == scenePresetIndex_.end() || &scenePresets_[base->second] == each) break;
        each = &scenePresets_[base->second];
    }
    return count;
}

std::vector<TimedCommand> ReferenceResolver::definitions() {
    std::vector<TimedCommand> commands;
    const auto define = [&](const std::string& name) {
        const brain::AssetStore::Document& document = assets.documents().at(name);
        commands.push_back({Define{name, document.json}, {}, document.file, 1});
    };
    for (const std::string& name : scripts_) {
        if (scriptDiagnostics(name).errors() == 0) define(name);
    }
    std::ranges::for_each(loadedDocuments_, define);
    // A base is defined before the presets that derive from it.
    std::multimap<std::size_t, const TimedCommand*> byDepth;
    for (const TimedCommand& preset : scenePresets_) byDepth.emplace(inheritanceDepth(preset), &preset);
    for (const auto& [depth, preset] : byDepth) commands.push_back(*preset);
    return commands;
}

} // namespace wits::scene
