#include "brain/presets.hpp"

#include "brain/content.hpp"
#include "brain/kinds/kinds.hpp"
#include "core/text.hpp"
#include "model/field_tables.hpp"

#include <fmt/core.h>

namespace wits {
namespace {

/// `Json::merge`, except that changes to some traits keep the named character that they are laid over.
void mergePreset(Json& preset, const Json& changes) {
    if (!changes.is(Json::Type::object)) return;
    if (preset["character"].is(Json::Type::text))
        preset.set("character", Json::object({{"base", preset["character"]}}));
    if (changes["character"].find("base") != nullptr) preset.set("character", {});
    preset.merge(changes);
}

} // namespace

const Library::Document* Presets::find(const std::string& name) {
    if (const auto found = documents_.find(name); found != documents_.end()) return &found->second;
    for (const ContentFile& file : builtInContent()) {
        if (file.isPreset() && file.name() == name)
            return &(documents_[name] = {*Json::parse(file.text), std::string(file.path)});
    }
    return nullptr;
}

std::vector<std::string_view> Presets::names() const {
    std::set<std::string_view> all;
    for (const auto& each : documents_) all.insert(each.first);
    for (const ContentFile& file : builtInContent()) {
        if (file.isPreset()) all.insert(file.name());
    }
    return {all.begin(), all.end()};
}

Result<Json> Presets::resolve(const std::string& name) {
    std::vector<const Library::Document*> chain;
    std::string trail = name;
    for (std::string next = name; !next.empty(); trail += " -> " + next) {
        const Library::Document* document = find(next);
        if (document == nullptr)
            return problem(fmt::format("unknown preset {}{}", inQuotes(next), suggest(next, names())));
        if (std::ranges::find(chain, document) != chain.end()) return problem("a cycle of presets: " + trail);
        chain.insert(chain.begin(), document);
        next = document->json["base"].text();
    }
    Json merged = Json::object();
    for (const Library::Document* each : chain) mergePreset(merged, each->json);
    return merged;
}

Result<std::shared_ptr<const Profile>> Presets::profile(Symbol name, const Json& settings) {
    const std::string key = Json::array({name.text(), settings}).dump();
    if (const auto found = profiles_.find(key); found != profiles_.end()) return found->second;

    Result<Json> merged = resolve(std::string(name.text()));
    if (!merged) return merged.diagnostics();
    mergePreset(*merged, settings);
    Profile made{name, settings, key};
    Diagnostics diagnostics;
    if (!readFields(*merged, made.preset, diagnostics)) return diagnostics;
    if (!made.preset.brain.empty()) {
        const Result<Behavior> behavior = library_.behavior(made.preset.brain);
        if (!behavior) return behavior.diagnostics();
        made.behavior = *behavior;
    }
    made.senses = std::make_shared<const SenseProfile>(made.preset);
    // At each doubling, let go of those that no character has any more.
    if (profiles_.size() >= 64 && std::has_single_bit(profiles_.size())) {
        std::erase_if(profiles_, [](const auto& each) { return each.second.use_count() == 1; });
    }
    return profiles_[key] = std::make_shared<const Profile>(std::move(made));
}

Result<std::shared_ptr<const Profile>> Presets::profileByKey(std::string_view key) {
    const Result<Json> parts = Json::parse(key);
    if (!parts || parts->items().size() != 2) return problem("a character's preset cannot be read");
    return profile(parts->items()[0].text(), parts->items()[1]);
}

Diagnostics Presets::define(const std::string& name, const Json& settings) {
    if (name.empty() || !settings.is(Json::Type::object))
        return problem("a preset needs a name, and an object of settings");
    if (settings["base"].text() == name) { // Stating its differences from itself is tuning it.
        Json changes = settings;
        changes.set("base", find(name) != nullptr ? Json(find(name)->json["base"].text()) : Json());
        return tune(name, changes);
    }
    const std::map<std::string, Library::Document> before = documents_;
    add(name, settings);
    forgetProfiles();
    Diagnostics diagnostics = profile(name, {}).diagnostics();
    if (diagnostics.errors() > 0) {
        documents_ = before;
        forgetProfiles();
    }
    return diagnostics;
}

Diagnostics Presets::tune(const std::string& name, const Json& changes) {
    if (const Result<Json> known = resolve(name); !known) return known.diagnostics();
    Json tuned = find(name)->json;
    mergePreset(tuned, changes);
    return tuned["base"].text() == name ? problem("a cycle of presets: " + name + " -> " + name) : define(name, tuned);
}

void Presets::visit(Archive& archive) {
    visitDocuments(archive, "presets", documents_);
}

bool walks(const Program& program) {
    return std::ranges::any_of(program.names,
                               [](const NodeNames& node) { return movementKinds().kinds.contains(node.kind); });
}

} // namespace wits
