#include "scene/links.hpp"

#include "brain/scripts.hpp"

#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/script_files.hpp"

#include <fmt/core.h>

namespace wits {

Links::Links(const Registry& registry, std::string folder, Diagnostics& diagnostics)
    : library(registry, [this](const std::string& name, std::string& whyNot) { return fetch(name, whyNot); }),
      folder_(std::move(folder)), diagnostics_(diagnostics) {}

std::optional<Library::Document> Links::fetch(const std::string& name, std::string& whyNot) {
    if (isScript(name)) return std::nullopt;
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
    return Library::Document{std::move(*json), path};
}

Diagnostics Links::readScripts() {
    if (!library.registry().scripts || !isFolder(joinPath(folder_, "scripts"))) return {};
    std::vector<std::string> names = scriptsIn(folder_);
    for (const std::string& name : names) {
        const Result<std::string> text = readScript(folder_, name);
        if (text) library.add(name, {*text, joinPath(folder_, name)});
        if (!text) brokenScripts_[name] = text.diagnostics();
    }
    Diagnostics found;
    for (const std::string& name : names) {
        const Diagnostics problems = brokenScripts_.contains(name) ? brokenScripts_[name] : library.check(name);
        found.add(problems);
        if (problems.errors() == 0) {
            fetched_.push_back(name);
        } else {
            brokenScripts_[name] = problems;
            library.remove(name);
        }
    }
    return found;
}

void Links::watch(FieldPass& pass) {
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

void Links::expect(std::span<const TimedCommand> commands) {
    for (const TimedCommand& timed : commands) {
        if (const auto* spawn = std::get_if<Spawn>(&timed.command)) expect(spawn->node);
        if (const auto* preset = std::get_if<DefinePreset>(&timed.command);
            preset != nullptr && !presets.resolve(preset->name)) {
            presets.add(preset->name, preset->settings);
        }
        if (const auto* define = std::get_if<Define>(&timed.command); define != nullptr && !define->name.empty()) {
            // One that replaces a file is checked, and the file stays what the scene starts with.
            const bool replaces = isFile(joinPath(folder_, define->name)) || library.knows(define->name);
            diagnostics_.add(replaces ? library.tryOut(define->name, {define->document, timed.file})
                                      : library.define(define->name, {define->document, timed.file}));
        }
    }
}

void Links::expect(const Node& node) {
    entityNames_.insert(node.name);
    for (const Component& each : node.components) {
        if (const auto* spawner = std::get_if<component::Spawner>(&each.kind)) {
            crowdSizes_[node.name.empty() ? "spawned" : node.name] += spawner->count;
        }
    }
    for (const Node& child : node.children) expect(child);
}

void Links::addPreset(const std::string& name, const Json& settings, const std::string& file, Place place) {
    const auto sameName = [&](const TimedCommand& each) { return std::get<DefinePreset>(each.command).name == name; };
    if (std::ranges::any_of(ownPresets_, sameName))
        diagnostics_.error(file, place, fmt::format("there is already a preset called {}", inQuotes(name)));
    ownPresets_.push_back({DefinePreset{name, settings}, {}, file, place.line});
    if (settings["base"].text() != name || !presets.resolve(name)) presets.add(name, settings);
}

bool Links::mayExist(const std::string& entity) const {
    if (entityNames_.contains(entity)) return true;
    const std::size_t mark = entity.rfind('#');
    const auto crowd = mark != std::string::npos ? crowdSizes_.find(entity.substr(0, mark)) : crowdSizes_.end();
    const double number = crowd != crowdSizes_.end() ? parseNumber(entity.substr(mark + 1)).value_or(0) : 0;
    return number >= 1 && number <= crowd->second;
}

Diagnostics Links::problemsOf(const Use& use) {
    switch (use.what) {
    case Names::preset: return presets.profile(use.name, {}).diagnostics();
    case Names::script:
        return brokenScripts_.contains(scriptPath(use.name)) ? brokenScripts_[scriptPath(use.name)]
                                                             : library.script(use.name);
    case Names::tactic: return library.tactic(use.name);
    case Names::logic:
        if (!isScript(use.name)) return library.behavior(use.name).diagnostics();
        if (brokenScripts_.contains(use.name)) return brokenScripts_[use.name];
        return library.knows(use.name) ? Diagnostics() : library.check(use.name);
    case Names::perception: return library.perception(use.name).diagnostics();
    case Names::factions: return library.factions(use.name).diagnostics();
    default: break;
    }
    if (mayExist(use.name)) return {};
    // A suggestion costs a pass over all names, so a flood of misses goes without.
    std::vector<std::string_view> known;
    if (diagnostics_.size() < 200) known.assign(entityNames_.begin(), entityNames_.end());
    return problem(fmt::format("no node is called {}{}", inQuotes(use.name), didYouMean(use.name, known)));
}

void Links::resolve() {
    for (const Use& use : std::exchange(uses_, {})) {
        for (Diagnostic each : problemsOf(use).placed(use.file, use.place, use.path)) {
            if (use.inCommand && (use.what == Names::entity || use.what == Names::preset) && each.file == use.file) {
                each.severity = Severity::warning;
            }
            diagnostics_.add(std::move(each));
        }
    }
}

std::vector<TimedCommand> Links::definitions() {
    std::vector<TimedCommand> commands;
    for (const std::string& name : fetched_) {
        const Library::Document& document = library.documents().at(name);
        commands.push_back({Define{name, document.json}, {}, document.file, 1});
    }
    // A base is defined before the presets that derive from it.
    for (std::vector<TimedCommand> left = ownPresets_; !left.empty();) {
        auto next = std::ranges::find_if(left, [&](const TimedCommand& each) {
            const std::string_view base = std::get<DefinePreset>(each.command).settings["base"].text();
            return std::ranges::none_of(left, [&](const TimedCommand& other) {
                return &other != &each && std::get<DefinePreset>(other.command).name == base;
            });
        });
        if (next == left.end()) next = left.begin(); // A cycle, which has been reported.
        commands.push_back(std::move(*next));
        left.erase(next);
    }
    return commands;
}

} // namespace wits
