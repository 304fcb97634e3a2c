#include "scene/links.hpp"

#include "brain/script_system.hpp"
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/script_files.hpp"

#include <fmt/format.h>

namespace wits::scene {

Links::Links(const Registry& registry, std::string folder, Diagnostics& diagnostics)
    : assets(registry, [this](const std::string& name, std::string& whyNot) { return fetch(name, whyNot); }),
      folder_(std::move(folder)), diagnostics_(diagnostics) {
    assets.leafValidator = [this](std::string_view kind, const Json& params) { return vetLeaf(kind, params); };
}

std::optional<brain::AssetStore::Document> Links::fetch(const std::string& name, std::string& whyNot) {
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
    fetched_.push_back(name);
    return brain::AssetStore::Document{std::move(*json), path};
}

std::string Links::vetLeaf(std::string_view kind, const Json& params) {
    const ScriptEngine* engine = assets.registry().scripts.get();
    if (kind != "ai.script" || engine == nullptr) return {};
    const auto [call, fresh] =
        callProblems_.try_emplace({std::string(params["script"].text()), std::string(params["function"].text())});
    if (fresh) call->second = engine->validateCall(call->first.first, call->first.second, assets);
    return call->second;
}

void Links::readScripts() {
    if (!assets.registry().scripts || !isFolder(joinPath(folder_, "scripts"))) return;
    for (const std::string& name : scriptsIn(folder_)) readScript(name);
}

void Links::readScript(const std::string& name) {
    if (assets.contains(name) || scriptProblems_.contains(name)) return;
    scripts_.push_back(name);
    const Result<std::string> text = readScriptFile(folder_, name);
    if (text) assets.add(name, {*text, joinPath(folder_, name)});
    if (!text) scriptProblems_[name] = text.diagnostics();
}

const Diagnostics& Links::problemsOfScript(const std::string& name) {
    const auto [found, fresh] = scriptProblems_.try_emplace(name);
    if (fresh) found->second = assets.check(name);
    return found->second;
}

Diagnostics Links::problemsOfScripts() {
    Diagnostics all;
    for (const std::string& name : scripts_) all.add(problemsOfScript(name));
    return all;
}

void Links::watch(FieldPass& pass) {
    pass.extensions = &assets.registry().extensions;
    pass.onName = [this](Fields& fields, Names what, const std::string& name) { note(fields, what, name); };
}

void Links::note(Fields& fields, Names what, const std::string& name) {
    const Place place = fields.input()->place();
    if (what == Names::newEntity && !inCommands) {
        const auto [first, fresh] = nodeNames_.try_emplace(name, place);
        if (!fresh) {
            diagnostics_.error(
                FieldPass::of(fields).file, place,
                fmt::format("there is already a node called {}, on line {}", inQuotes(name), first->second.line));
        }
    } else if (what != Names::key && what != Names::newEntity && what != Names::newDocument) {
        uses_.push_back({what, name, FieldPass::of(fields).file, place, fields.path(), inCommands});
    }
}

void Links::know(const TimedCommand& timed) {
    if (const auto* spawn = std::get_if<Spawn>(&timed.command)) know(spawn->node);
    if (const auto* set = std::get_if<SetComponent>(&timed.command)) sides_.know(set->component, set->entity.name);
    if (const auto* set = std::get_if<SetTeam>(&timed.command)) sides_.knowTeam(set->team.text());
    if (const auto* define = std::get_if<Define>(&timed.command))
        assets.add(define->name, {define->document, timed.file});
    // One that is its own base only tunes the preset of that name, if there is one.
    if (const auto* preset = std::get_if<DefinePreset>(&timed.command);
        preset != nullptr && (preset->settings["base"].text() != preset->name || !presets.contains(preset->name)))
        presets.add(preset->name, preset->settings);
}

void Links::know(const Node& node) {
    entityNames_.insert(node.name);
    for (const Component& each : node.components) {
        sides_.know(each, node.name);
        if (const auto* spawner = std::get_if<component::Spawner>(&each.kind)) {
            crowdSizes_[node.name.empty() ? "spawned" : node.name] += spawner->count;
        }
    }
    for (const Node& child : node.children) know(child);
}

void Links::expect(std::span<const TimedCommand> commands) {
    for (const TimedCommand& timed : commands) {
        const auto* preset = std::get_if<DefinePreset>(&timed.command);
        if (const auto* define = std::get_if<Define>(&timed.command)) {
            if (!define->name.empty()) tryOut(*define, timed.file);
        } else if (preset == nullptr || !presets.contains(preset->name)) {
            know(timed);
        }
    }
}

/// One that replaces another is checked, and the other stays what the scene starts with.
void Links::tryOut(const Define& define, const std::string& file) {
    const bool replaces = assets.contains(define.name) || isFile(joinPath(folder_, define.name));
    std::optional<brain::AssetStore::Document> old;
    if (const auto found = assets.documents().find(define.name); found != assets.documents().end()) old = found->second;
    diagnostics_.add(assets.define(define.name, {define.document, file}));
    if (replaces) assets.remove(define.name);
    if (old) assets.add(define.name, *std::move(old));
}

void Links::addPreset(const std::string& name, const Json& settings, const std::string& file, Place place) {
    if (!ownPresetAt_.try_emplace(name, ownPresets_.size()).second)
        diagnostics_.error(file, place, fmt::format("there is already a preset called {}", inQuotes(name)));
    know(ownPresets_.emplace_back(TimedCommand{DefinePreset{name, settings}, {}, file, place.line}));
}

bool Links::mayExist(const std::string& entity) const {
    if (entityNames_.contains(entity)) return true;
    const std::size_t mark = entity.rfind('#');
    const auto crowd = mark != std::string::npos ? crowdSizes_.find(entity.substr(0, mark)) : crowdSizes_.end();
    const double number = crowd != crowdSizes_.end() ? parseNumber(entity.substr(mark + 1)).value_or(0) : 0;
    return number >= 1 && number <= crowd->second;
}

const Diagnostics& Links::problemsOf(Names what, const std::string& name) {
    const auto [found, fresh] = problems_.try_emplace({what, name});
    if (fresh) found->second = findProblemsOf(what, name);
    return found->second;
}

Diagnostics Links::findProblemsOf(Names what, const std::string& name) {
    switch (what) {
    case Names::preset: return presets.resolve(name, {}).diagnostics();
    case Names::script: {
        const std::string path = brain::scriptPath(name);
        return assets.contains(path) || scriptProblems_.contains(path) ? problemsOfScript(path) : assets.script(name);
    }
    case Names::tactic: return assets.tactic(name);
    case Names::logic: return brain::isScript(name) ? problemsOfScript(name) : assets.behavior(name).diagnostics();
    case Names::perception: return assets.perception(name).diagnostics();
    case Names::factions: return assets.factions(name).diagnostics();
    case Names::team:
    case Names::squad: return doubtsAbout(what, name);
    default: break;
    }
    if (mayExist(name)) return {};
    std::vector<std::string_view> known;
    if (assets.suggestsNames) known.assign(entityNames_.begin(), entityNames_.end());
    return makeError(fmt::format("no node is called {}{}", inQuotes(name), didYouMean(name, known)));
}

Diagnostics Links::doubtsAbout(Names what, const std::string& name) {
    Diagnostics doubts;
    // `setRelation` takes an entity wherever it takes a team.
    if (!assets.suggestsNames || (what == Names::team && mayExist(name))) return doubts;
    const std::string doubt = what == Names::team ? sides_.doubtTeam(name, presets) : sides_.doubtSquad(name);
    if (!doubt.empty()) doubts.warning({}, {}, doubt);
    return doubts;
}

void Links::resolve() {
    problems_.clear();
    std::set<Named> faulty;
    std::size_t sidesWeighed = 0; // Each is held against all that are known, whether or not it proves faulty.
    for (const Use& use : std::exchange(uses_, {})) {
        const bool isSide = use.what == Names::team || use.what == Names::squad;
        if (isSide && !problems_.contains({use.what, use.name})) ++sidesWeighed;
        assets.suggestsNames = (isSide ? sidesWeighed : faulty.size()) < limits::suggestions;
        const Diagnostics& found = problemsOf(use.what, use.name);
        // Problems that have a file of their own are listed once, and others wherever the name is used.
        if (found.empty() || (!faulty.emplace(use.what, use.name).second && !found.begin()->file.empty())) continue;
        for (Diagnostic each : found.placed(use.file, use.place, use.path)) {
            if (use.inCommand && (use.what == Names::entity || use.what == Names::preset) && each.file == use.file) {
                each.severity = Severity::warning;
            }
            diagnostics_.add(std::move(each));
        }
    }
}

std::size_t Links::ownBasesOf(const TimedCommand& preset) const {
    std::size_t count = 0;
    for (const TimedCommand* each = &preset; count <= limits::nesting; ++count) {
        const auto base = ownPresetAt_.find(std::get<DefinePreset>(each->command).settings["base"].text());
        if (base == ownPresetAt_.end() || &ownPresets_[base->second] == each) break;
        each = &ownPresets_[base->second];
    }
    return count;
}

std::vector<TimedCommand> Links::definitions() {
    std::vector<TimedCommand> commands;
    const auto define = [&](const std::string& name) {
        const brain::AssetStore::Document& document = assets.documents().at(name);
        commands.push_back({Define{name, document.json}, {}, document.file, 1});
    };
    for (const std::string& name : scripts_) {
        if (problemsOfScript(name).errors() == 0) define(name);
    }
    std::ranges::for_each(fetched_, define);
    // A base is defined before the presets that derive from it.
    std::multimap<std::size_t, const TimedCommand*> byBases;
    for (const TimedCommand& preset : ownPresets_) byBases.emplace(ownBasesOf(preset), &preset);
    for (const auto& [bases, preset] : byBases) commands.push_back(*preset);
    return commands;
}

} // namespace wits::scene
