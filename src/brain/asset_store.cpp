#include "brain/asset_store.hpp"

#include "brain/content.hpp"
#include "brain/nodes/node_types.hpp"
#include "brain/queries/query_definition.hpp"
#include "brain/script_system.hpp"
#include "brain/world_access.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "logic/source.hpp"
#include "model/field_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::brain {
namespace {

constexpr const char* noLua =
    "Lua brains are not available: build with WITS_SCRIPTS, and call addScripts on the registry";

bool isQuery(const std::string& name, const Json& document) {
    return lowerCase(name).ends_with(".query.json") || document.find("points") != nullptr;
}

} // namespace

AssetStore::AssetStore(Registry registry, Fetch fetch) : registry_(std::move(registry)), fetch_(std::move(fetch)) {
    const Registry builtIn = mindNodeTypes();
    for (const auto& [name, type] : builtIn.kinds) {
        // Tokens go to whoever asks first, so the order of the ticks that ask must be fixed.
        if (registry_.kinds.try_emplace(name, type).first->second == type && name != "ai.token")
            registry_.threadSafe.insert(name);
    }
}

const AssetStore::Document* AssetStore::find(const std::string& name, std::string& whyNot) {
    if (const auto found = documents_.find(name); found != documents_.end()) return &found->second;
    std::vector<std::string_view> known;
    // A built-in brain is copied in when it is first used, so that a snapshot holds the version that it ran.
    for (const ContentFile& file : builtInContent()) {
        if (file.isPreset()) continue;
        if (file.name() == name) return &(documents_[name] = {*Json::parse(file.text), std::string(file.path)});
        known.push_back(file.name());
    }
    whyNot = fmt::format("nothing is defined or registered as {}", inQuotes(name));
    const auto isPreset = [&](const ContentFile& file) { return file.isPreset() && file.name() == name; };
    if (std::ranges::any_of(builtInContent(), isPreset))
        whyNot += fmt::format(R"(; that is a preset, and "wits presets {}" shows the name of its brain)", name);
    if (auto fetched = fetch_ ? fetch_(name, whyNot) : std::nullopt) return &(documents_[name] = std::move(*fetched));
    if (!suggestsNames) return nullptr;
    for (const auto& each : documents_) known.emplace_back(each.first);
    for (const auto& each : registry_.logic) known.emplace_back(each.first);
    if (!whyNot.empty() && !whyNot.ends_with('?')) whyNot += didYouMean(name, known);
    return nullptr;
}

Result<Behavior> AssetStore::compileNamed(const std::string& name, bool mayLackAssets) {
    Diagnostics diagnostics;
    std::map<std::string, TreeOrMachine> sources;
    const auto findAsset = [&](const std::string& wanted) -> logic::Asset {
        if (const auto found = registry_.logic.find(wanted);
            found != registry_.logic.end() && !documents_.contains(wanted)) {
            diagnostics.add(logic::checkSource(found->second));
            return {&found->second, wanted};
        }
        std::string whyNot;
        const Document* document = find(wanted, whyNot);
        if (document == nullptr && !mayLackAssets) unregistered_.insert(wanted);
        if (document == nullptr) return {.problem = mayLackAssets ? "" : whyNot};
        if (isQuery(wanted, document->json))
            return {nullptr, document->file, inQuotes(wanted) + " is a position query", &document->json};
        if (!sources.contains(wanted)) sources[wanted] = logic::readSource(document->json, document->file, diagnostics);
        return {&sources[wanted], document->file};
    };
    const logic::Asset root = findAsset(name);
    if (root.source == nullptr) return makeError(root.problem);
    logic::Compiler compiler(registry_, findAsset, diagnostics, mayLackAssets ? logic::LeafValidator() : leafValidator,
                             &worldAccess());
    Behavior behavior = compiler.compile(*root.source, name, root.file);
    unregistered_.insert(compiler.unknownNodeTypes().begin(), compiler.unknownNodeTypes().end());
    if (diagnostics.errors() > 0) return diagnostics;
    return {std::move(behavior), std::move(diagnostics)};
}

Result<Behavior> AssetStore::behavior(const std::string& name) {
    if (const auto found = compiled_.find(name); found != compiled_.end()) return found->second;
    Result<Behavior> fresh = compileNamed(name, false);
    if (fresh) compiled_[name] = *fresh;
    return fresh;
}

template <class T>
Result<T> AssetStore::read(const std::string& name) {
    std::string whyNot;
    const Document* document = find(name, whyNot);
    if (document == nullptr) return makeError(whyNot);
    T value;
    Diagnostics diagnostics;
    FieldPass pass{.diagnostics = diagnostics, .file = document->file, .registry = &registry_};
    if (!readFields(document->json, value, pass)) return diagnostics;
    return value;
}

Result<component::Perceiver::Settings> AssetStore::perception(const std::string& name) {
    return read<component::Perceiver::Settings>(name);
}

Result<component::Factions> AssetStore::factions(const std::string& name) {
    Result<component::Factions> factions = read<component::Factions>(name);
    if (!factions || factions->asset.empty()) return factions;
    const Document& document = documents_[name];
    Diagnostics diagnostics;
    diagnostics.error(document.file, document.json["asset"].place(), "a factions document cannot name another");
    return diagnostics;
}

Diagnostics AssetStore::check(const std::string& name) {
    return check(name, false);
}

Diagnostics AssetStore::check(const std::string& name, bool mayLackAssets) {
    std::string whyNot;
    const Document* document = find(name, whyNot);
    if (document == nullptr) return makeError(whyNot);
    const Json& json = document->json;
    if (isScript(name)) return checkScript(name, *document);
    if (isQuery(name, json)) return read<PositionQuery::Definition>(name).diagnostics();
    const std::string suffixed = lowerCase(name);
    if (logic::looksLikeLogic(json) || suffixed.ends_with(".tree.json") || suffixed.ends_with(".machine.json")) {
        return compileNamed(name, mayLackAssets).diagnostics();
    }
    const bool ofFactions = suffixed.ends_with(".factions.json") || json.find("relations") != nullptr ||
                            json.find("otherwise") != nullptr || json.find("sameFaction") != nullptr;
    return ofFactions ? factions(name).diagnostics() : perception(name).diagnostics();
}

Diagnostics AssetStore::checkScript(const std::string& name, const Document& document) const {
    if (!registry_.scripts) return makeError(noLua, document.file);
    if (!document.json.is(Json::Type::text)) return makeError("a script must be text", document.file);
    if (document.json.text().size() > limits::scriptBytes)
        return makeError("it is past the limit of 256 KiB for a script", document.file);
    return registry_.scripts->problemsOf(name, *this);
}

Diagnostics AssetStore::script(Symbol id) {
    if (!registry_.scripts) {
        unregistered_.insert("Lua brains");
        return makeError(noLua);
    }
    if (documents_.contains(scriptPath(id))) return {};
    std::vector<std::string_view> known;
    for (const auto& each : documents_) {
        if (const std::string_view other = brainIdOf(each.first); !other.empty()) known.push_back(other);
    }
    return makeError(fmt::format("there is no script {}{}", inQuotes(scriptPath(id)), didYouMean(id.text(), known)));
}

Diagnostics AssetStore::tactic(Symbol name) {
    std::vector<std::string_view> known{"encircle", "fireteam", "none"};
    const auto isIt = [&](std::string_view builtIn) { return equalIgnoringCase(name.text(), builtIn); };
    if (std::ranges::any_of(known, isIt) || registry_.tactics.contains(name.text())) return {};
    unregistered_.emplace(name.text());
    for (const auto& each : registry_.tactics) known.emplace_back(each.first);
    return makeError(fmt::format("unknown tactic {}{}", inQuotes(name.text()), suggest(name.text(), known)));
}

void AssetStore::adopt(const AssetStore& other) {
    const std::map<std::string, Document> before = documents_;
    for (const ContentFile& file : builtInContent()) documents_.erase(std::string(file.name()));
    for (const auto& [name, document] : other.documents_) documents_[name] = document;
    const auto changed = [&](const std::string& name) {
        std::string whyNot;
        const Document* now = before.contains(name) ? find(name, whyNot) : nullptr;
        return now != nullptr && now->json.dump() != before.at(name).json.dump();
    };
    std::erase_if(compiled_, [&](const auto& each) {
        return changed(each.first) || std::ranges::any_of(each.second->assets, changed);
    });
}

Diagnostics AssetStore::define(const std::string& name, Document document) {
    std::optional<Document> old;
    if (const auto found = documents_.find(name); found != documents_.end()) old = found->second;
    if (old && old->json.dump() == document.json.dump()) return {};
    documents_[name] = std::move(document);

    // The assets that the document refers to may be defined after it.
    Diagnostics diagnostics = check(name, true);
    std::map<std::string, Behavior> recompiled = compiled_;
    for (auto& [user, behavior] : recompiled) {
        if (user != name && std::ranges::find(behavior->assets, name) == behavior->assets.end()) continue;
        const Result<Behavior> fresh = compileNamed(user, false);
        diagnostics.add(fresh.diagnostics());
        if (fresh) behavior = *fresh;
    }
    diagnostics.sort();
    if (diagnostics.errors() == 0) {
        compiled_ = std::move(recompiled);
    } else if (old) {
        documents_[name] = std::move(*old);
    } else {
        documents_.erase(name);
    }
    return diagnostics;
}

bool AssetStore::contains(const std::string& name) const {
    const auto isIt = [&](const ContentFile& file) { return !file.isPreset() && file.name() == name; };
    return documents_.contains(name) || registry_.logic.contains(name) || std::ranges::any_of(builtInContent(), isIt);
}

void AssetStore::serialize(Archive& archive) {
    serializeDocuments(archive, "documents", documents_);
}

void serializeDocuments(Archive& archive, std::string_view tag,
                        std::map<std::string, AssetStore::Document>& documents) {
    if (archive.hashing()) return;
    std::vector<std::string> names;
    std::vector<Json> contents;
    for (const auto& [name, document] : documents) {
        if (archive.loading()) break;
        names.push_back(name);
        contents.push_back(document.json);
    }
    archive.section(tag, [&] {
        archive.value("names", names);
        archive.value("contents", contents);
    });
    archive.require(names.size() == contents.size(), "its documents and their names do not pair up");
    for (std::size_t index = 0; archive.loading() && !archive.failed() && index < names.size(); ++index) {
        documents.try_emplace(names[index], AssetStore::Document{std::move(contents[index]), names[index]});
    }
}

} // namespace wits::brain
