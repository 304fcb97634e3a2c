#include "brain/preset_store.hpp"

#include "brain/content.hpp"
#include "brain/kinds/node_types.hpp"
#include "brain/script_system.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "level/level.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

/// `Json::merge`, except that changes to some traits keep the named character that they are laid over.
void mergePreset(Json& preset, const Json& changes) {
    if (!changes.is(Json::Type::object)) return;
    if (preset["character"].is(Json::Type::text))
        preset.set("character", Json::object({{"base", preset["character"]}}));
    if (changes["character"].find("base") != nullptr) preset.set("character", {});
    preset.merge(changes);
}

/// What a script has in place of a preset.
Json barePreset() {
    return Json::object(
        {{"brain", ""}, {"senses", Json::object({{"sight", false}, {"hearing", false}, {"touch", false}})}});
}

Symbol roleOf(const Behavior& behavior) {
    const auto can = [&](std::string_view kind) {
        return behavior && std::ranges::count(behavior->names, kind, &logic::NodeNames::kind) > 0;
    };
    if (can("ai.attack")) return "melee";
    return can("ai.heal") ? "healer" : (can("ai.shoot") ? "ranged" : "melee");
}

/// Routes go round ground that has a tag which its rules flee from, unless `move.costs` says otherwise.
void shunWhatItFears(Preset& preset) {
    for (const auto& [when, stance] : preset.engagement.rules) {
        if (stance == Stance::flee && when.tag && std::ranges::count(preset.move.costs, when.tag, &AreaCost::tag) == 0)
            preset.move.costs.push_back({when.tag, level::fearedCost});
    }
}

Diagnostics findBrain(AssetStore& assets, ResolvedPreset& profile) {
    const std::string& brain = profile.preset.brain;
    if (brain.empty()) return {};
    if (!isScript(brain)) {
        const Result<Behavior> behavior = assets.behavior(brain);
        if (behavior) profile.behavior = *behavior;
        return behavior.diagnostics();
    }
    profile.script = brainIdOf(brain);
    if (!profile.script)
        return makeError(fmt::format("a Lua brain lies in {}, and {} does not", brainsFolder, inQuotes(brain)));
    return assets.script(profile.script);
}

} // namespace

const AssetStore::Document* PresetStore::find(const std::string& name) {
    if (const auto found = documents_.find(name); found != documents_.end()) return &found->second;
    for (const ContentFile& file : builtInContent()) {
        if (file.isPreset() && file.name() == name)
            return &(documents_[name] = {*Json::parse(file.text), std::string(file.path)});
    }
    return nullptr;
}

std::vector<std::string_view> PresetStore::names() const {
    std::vector<std::string_view> all;
    for (const ContentFile& file : builtInContent()) {
        if (file.isPreset()) all.push_back(file.name());
    }
    std::ranges::sort(all);
    const auto builtIn = std::ssize(all);
    for (const auto& each : documents_) all.emplace_back(each.first);
    std::ranges::inplace_merge(all, all.begin() + builtIn);
    all.erase(std::ranges::unique(all).begin(), all.end());
    return all;
}

Result<Json> PresetStore::mergedJson(const std::string& name) {
    std::vector<const AssetStore::Document*> chain;
    std::string trail = name;
    for (std::string next = name; !next.empty(); trail += " -> " + next) {
        const AssetStore::Document* document = find(next);
        if (document == nullptr)
            return makeError(fmt::format("unknown preset {}{}", inQuotes(next),
                                         assets_.suggestsNames ? suggest(next, names()) : ""));
        if (std::ranges::find(chain, document) != chain.end()) return makeError("a cycle of presets: " + trail);
        if (chain.size() >= limits::nesting)
            return makeError(fmt::format("its bases are past the limit of {} levels of nesting", limits::nesting));
        chain.insert(chain.begin(), document);
        next = document->json["base"].text();
    }
    Json merged = name.empty() ? barePreset() : Json::object();
    for (const AssetStore::Document* each : chain) mergePreset(merged, each->json);
    return merged;
}

Result<std::shared_ptr<const ResolvedPreset>> PresetStore::resolve(Symbol name, const Json& settings) {
    const std::string key = Json::array({name.text(), settings}).dump();
    if (const auto found = profiles_.find(key); found != profiles_.end()) return found->second;

    Result<Json> merged = mergedJson(std::string(name.text()));
    if (!merged) return merged.diagnostics();
    mergePreset(*merged, settings);
    ResolvedPreset made{name, settings, key};
    Diagnostics diagnostics;
    const detail::Extensions& extensions = assets_.registry().extensions;
    FieldPass pass{.diagnostics = diagnostics, .extensions = &extensions};
    if (!readFields(*merged, made.preset, pass)) return diagnostics;
    for (const detail::CustomType& type : extensions.presetBlocks) {
        if (&type != findCustomType(extensions.presetBlocks, type.name)) continue;
        const Result<CustomValue> block = readCustom(type, (*merged)[type.name]);
        if (!block) return block.diagnostics();
        made.blocks.push_back(*block);
    }
    if (Diagnostics problems = findBrain(assets_, made); problems.errors() > 0) return problems;
    made.role = roleOf(made.behavior);
    shunWhatItFears(made.preset);
    made.senses = std::make_shared<const SenseProfile>(made.preset);
    // At each doubling, let go of those that no character has any more.
    if (profiles_.size() >= 64 && std::has_single_bit(profiles_.size())) {
        std::erase_if(profiles_, [](const auto& each) { return each.second.use_count() == 1; });
    }
    return profiles_[key] = std::make_shared<const ResolvedPreset>(std::move(made));
}

Result<std::shared_ptr<const ResolvedPreset>> PresetStore::resolve(const component::Brain& brain) {
    Json settings = brain.settings;
    if (brain.leash) settings.set("leash", writeFields(*brain.leash));
    return resolve(brain.preset || brain.script ? brain.preset : "guard", settings);
}

Result<std::shared_ptr<const ResolvedPreset>> PresetStore::profileByKey(std::string_view key) {
    const Result<Json> parts = Json::parse(key);
    if (!parts || parts->items().size() != 2) return makeError("a character's preset cannot be read");
    return resolve(parts->items()[0].text(), parts->items()[1]);
}

Diagnostics PresetStore::define(const std::string& name, const Json& settings) {
    if (name.empty() || !settings.is(Json::Type::object))
        return makeError("a preset needs a name, and an object of settings");
    if (settings["base"].text() == name) { // Stating its differences from itself is tuning it.
        Json changes = settings;
        changes.set("base", find(name) != nullptr ? Json(find(name)->json["base"].text()) : Json());
        return tune(name, changes);
    }
    auto before = documents_.extract(name);
    add(name, settings);
    clearCache();
    Diagnostics diagnostics = resolve(name, {}).diagnostics();
    if (diagnostics.errors() > 0) {
        documents_.erase(name);
        documents_.insert(std::move(before));
        clearCache();
    }
    return diagnostics;
}

Diagnostics PresetStore::tune(const std::string& name, const Json& changes) {
    if (name.empty()) return makeError("it names no preset");
    if (const Result<Json> known = mergedJson(name); !known) return known.diagnostics();
    Json tuned = find(name)->json;
    mergePreset(tuned, changes);
    return tuned["base"].text() == name ? makeError("a cycle of presets: " + name + " -> " + name)
                                        : define(name, tuned);
}

void PresetStore::adopt(const PresetStore& other) {
    for (const ContentFile& file : builtInContent()) {
        if (file.isPreset()) documents_.erase(std::string(file.name()));
    }
    for (const auto& [name, document] : other.documents_) documents_[name] = document;
}

void PresetStore::serialize(Archive& archive) {
    visitDocuments(archive, "presets", documents_);
}

bool walks(const Program& program) {
    return std::ranges::any_of(program.names,
                               [](const logic::NodeNames& node) { return movementKinds().kinds.contains(node.kind); });
}

} // namespace wits::brain
