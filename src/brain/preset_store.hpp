#pragma once

#include "brain/asset_store.hpp"
#include "core/custom_fields.hpp"
#include "senses/sensor.hpp"

namespace wits::brain {

/// A preset with one character's own settings laid over it, ready to run. Shared by all who have the same.
struct ResolvedPreset {
    Symbol name;
    Json settings;
    /// Both of the above, as a snapshot spells them.
    std::string key;
    Preset preset;
    Behavior behavior;
    std::shared_ptr<const SenseProfile> senses;
    /// In place of a behavior, if its `brain` is a Lua file.
    Symbol script;
    /// Its part in a squad, going by what its brain can do.
    Symbol role;
    /// A value for each preset block that the game has registered.
    std::vector<CustomValue> blocks;
};

/// A world's presets: the built-in ones, and those defined over them.
class PresetStore {
public:
    explicit PresetStore(AssetStore& assets) : assets_(assets) {}

    bool contains(const std::string& name) { return find(name) != nullptr; }
    /// Merged down from its bases. A name that is not found gives one error with no file.
    Result<Json> mergedJson(const std::string& name);
    Result<std::shared_ptr<const ResolvedPreset>> resolve(Symbol name, const Json& settings);
    Result<std::shared_ptr<const ResolvedPreset>> resolve(const component::Brain& brain);
    Result<std::shared_ptr<const ResolvedPreset>> profileByKey(std::string_view key);

    /// Adds or replaces a preset, unless it cannot be run.
    Diagnostics define(const std::string& name, const Json& settings);
    Diagnostics tune(const std::string& name, const Json& changes);
    /// Unchecked, so that its base may come later.
    void add(const std::string& name, const Json& settings) { documents_[name] = {settings, name}; }
    [[nodiscard]] std::vector<std::string_view> names() const;

    /// Makes profiles afresh from now on, after a document has changed.
    void clearCache() { profiles_.clear(); }

    /// Takes the other's presets that this one lacks.
    void complete(const PresetStore& other) { documents_.insert(other.documents_.begin(), other.documents_.end()); }
    /// Takes the other's presets, and the present built-in ones, in place of its own.
    void adopt(const PresetStore& other);
    [[nodiscard]] const std::map<std::string, AssetStore::Document>& documents() const { return documents_; }
    void serialize(Archive& archive);

private:
    const AssetStore::Document* find(const std::string& name);

    AssetStore& assets_;
    std::map<std::string, AssetStore::Document> documents_;
    std::map<std::string, std::shared_ptr<const ResolvedPreset>, std::less<>> profiles_;
};

/// Whether a behavior has a node that needs ground to walk on.
bool walks(const Program& program);

} // namespace wits::brain
