#include "brain/preset_store.hpp"

#include "brain/content.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/script_system.hpp"
#include "core/limits.hpp"
#include "core/sort.hpp"
#include "core/text.hpp"
#include "level/level.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

namespace wits::brain {
namespace {

/// Works like `Json::merge`, except that changes to single traits keep the named character as their base.
void mergePreset(Json& preset, const Json& changes) {
    if (!changes.is(Json::Type::object)) return;
    if (preset["character"].is(Json::Type::text))
        preset.set("character", Json::object({{"base", preset["character"]}}));
    if (changes["character"].find("base") != nullptr) preset.set("character", {});
    preset.merge(changes);
}

/// Returns the settings for a scripted brain that has no preset.
Json scriptOnlyPreset() {
    return Json::object(
        {{"brain", ""}, {"senses", Json::object({{"sight", false}, {"hearing", false}, {"touch", false}})}});
}

Symbol roleOf(const Behavior& behavior) {
    // The built-in `escape` tree attacks only as a last stand, which says nothing about the role.
    const auto hasNode = [&](std::string_view type) {
        return behavior && std::ranges::any_of(behavior->names, [&](const logic::NodeNames& node) {
                   return node.kind == type && node.id != "last-stand";
               });
    };
    if (hasNode("ai.peek")) return "soldier";
    if (hasNode("ai.attack")) return "melee";
    if (hasNode("ai.heal")) return "healer";
    return hasNode("ai.shoot") || (hasNode("ai.ability") && hasNode("ai.has-shot")) ? "ranged" : "melee";
}

/// Makes paths avoid areas with a tag that the engagement rules flee from, unless `move.costs` already lists that tag.
void addFearedAreaCosts(Preset& preset) {
    for (const auto& [when, stance] : preset.engagement.rules) {
        if (stance == Stance::flee && when.tag && std::ranges::count(preset.move.costs, when.tag, &AreaCost::tag) == 0)
            preset.move.costs.push_back({when.tag, level::fearedCost});
    }
}

Diagnostics findBrain(AssetStore& assets, ResolvedPreset& resolved) {
    const std::string& brain = resolved.preset.brain;
    if (brain.empty()) return {};
    if (!isScript(brain)) {
        const Result<Behavior> behavior = assets.behavior(brain);
        if (behavior) resolved.behavior = *behavior;
        return behavior.diagnostics();
    }
    resolved.script = brainIdOf(brain);
    if (!resolved.script)
        return makeError(fmt::format("a Lua brain lies in {}, and {} does not", brainsFolder, inQuotes(brain)));
    return assets.script(resolved.script);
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
    for (const auto& each : documents_) all.emplace_back(each.first);
    sortBy(all);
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
    Json merged = name.empty() ? scriptOnlyPreset() : Json::object();
    for (const AssetStore::Document* each : chain) mergePreset(merged, each->json);
    return merged;
}

Result<std::shared_ptr<const ResolvedPreset>> PresetStore::resolve(Symbol name, const Json& settings) {
    const std::string key = Json::array({name.text(), settings}).dump();
    if (const auto found = cache_.find(key); found != cache_.end()) return found->second;

    Result<Json> merged = mergedJson(std::string(name.text()));
    if (!merged) return merged.diagnostics();
    mergePreset(*merged, settings);
    ResolvedPreset resolved{name, settings, key};
    Diagnostics diagnostics;
    const detail::Extensions& extensions = assets_.registry().extensions;
    FieldPass pass{.diagnostics = diagnostics, .extensions = &extensions};
    if (!readFields(*merged, resolved.preset, pass)) return diagnostics;
    for (const detail::CustomType& type : extensions.presetBlocks) {
        if (&type != findCustomType(extensions.presetBlocks, type.name)) continue;
        const Result<CustomValue> block = readCustom(type, (*merged)[type.name]);
        if (!block) return block.diagnostics();
        resolved.blocks.push_back(*block);
    }
    if (Diagnostics problems = findBrain(assets_, resolved); problems.errors() > 0) return problems;
    for (const ScheduleEntry& entry : resolved.preset.schedule) {
        if (entry.tree.empty()) continue;
        if (const Result<Behavior> tree = assets_.behavior(entry.tree); !tree) return tree.diagnostics();
    }
    resolved.role = roleOf(resolved.behavior);
    resolved.sharesSearch =
        (*merged)["search"].find("spots") == nullptr && (*merged)["search"].find("radius") == nullptr;
    addFearedAreaCosts(resolved.preset);
    resolved.senses = std::make_shared<const SenseProfile>(resolved.preset);
    // Each time the cache doubles, evict the presets that no entity uses.
    if (cache_.size() >= 64 && std::has_single_bit(cache_.size())) {
        std::erase_if(cache_, [](const auto& each) { return each.second.use_count() == 1; });
    }
    return cache_[key] = std::make_shared<const ResolvedPreset>(std::move(resolved));
}

Result<std::shared_ptr<const ResolvedPreset>> PresetStore::resolve(const component::Brain& brain) {
    Json settings = brain.settings;
    if (brain.leash) settings.set("leash", writeFields(*brain.leash));
    return resolve(brain.preset || brain.script ? brain.preset : "guard", settings);
}

Result<std::shared_ptr<const ResolvedPreset>> PresetStore::resolveKey(std::string_view key) {
    const Result<Json> parts = Json::parse(key);
    if (!parts || parts->items().size() != 2) return makeError("a character's preset cannot be read");
    return resolve(parts->items()[0].text(), parts->items()[1]);
}

Diagnostics PresetStore::define(const std::string& name, const Json& settings) {
    if (name.empty() || !settings.is(Json::Type::object))
        return makeError("a preset needs a name, and an object of settings");
    if (settings["base"].text() == name) { // A preset that names itself as its base tunes the existing preset.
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
    serializeDocuments(archive, "presets", documents_);
}

bool needsGround(const Program& program) {
    const Registry movement = movementNodeTypes();
    return std::ranges::any_of(program.names,
                               [&](const logic::NodeNames& node) { return movement.kinds.contains(node.kind); });
}

} // namespace wits::brain
