#pragma once

#include "brain/asset_store.hpp"
#include "core/custom_fields.hpp"
#include "senses/sensor.hpp"

namespace wits::brain {

/// A preset merged with an entity's own settings, ready to run. Entities with the same preset and settings share one.
struct ResolvedPreset {
    Symbol name;
    Json settings;
    /// `name` and `settings`, serialised as JSON. It is the key in the cache and in snapshots.
    std::string key;
    Preset preset;
    Behavior behavior;
    std::shared_ptr<const SenseProfile> senses;
    /// The Lua brain, which replaces `behavior` if the preset's `brain` is a Lua file.
    Symbol script;
    /// The default squad role, which is inferred from the behaviour's nodes.
    Symbol role;
    /// Whether the NPC takes part in its squad's search, because the preset does not tune the lone one.
    bool sharesSearch = false;
    /// A value for each preset block that the game has registered.
    std::vector<CustomValue> blocks;
};

/// A world's presets: the built-in ones, and those that the game has defined or tuned.
class PresetStore {
public:
    explicit PresetStore(AssetStore& assets) : assets_(assets) {}

    bool contains(const std::string& name) { return find(name) != nullptr; }
    /// Returns a preset's JSON, merged with its bases. An unknown name gives one error with no file.
    Result<Json> mergedJson(const std::string& name);
    Result<std::shared_ptr<const ResolvedPreset>> resolve(Symbol name, const Json& settings);
    Result<std::shared_ptr<const ResolvedPreset>> resolve(const component::Brain& brain);
    Result<std::shared_ptr<const ResolvedPreset>> resolveKey(std::string_view key);

    /// Adds or replaces a preset, unless it has errors.
    Diagnostics define(const std::string& name, const Json& settings);
    Diagnostics tune(const std::string& name, const Json& changes);
    /// Adds a preset without checking it, so that its base may be added later.
    void add(const std::string& name, const Json& settings) { documents_[name] = {settings, name}; }
    [[nodiscard]] std::vector<std::string_view> names() const;

    /// Forgets the resolved presets. Call it after a document has changed.
    void clearCache() { cache_.clear(); }

    /// Copies the presets of `other` that this store lacks.
    void addMissing(const PresetStore& other) { documents_.insert(other.documents_.begin(), other.documents_.end()); }
    /// Replaces this store's presets with those of `other`, and its copies of built-in ones with the current versions.
    void adopt(const PresetStore& other);
    [[nodiscard]] const std::map<std::string, AssetStore::Document>& documents() const { return documents_; }
    void serialize(Archive& archive);

private:
    const AssetStore::Document* find(const std::string& name);

    AssetStore& assets_;
    std::map<std::string, AssetStore::Document> documents_;
    std::map<std::string, std::shared_ptr<const ResolvedPreset>, std::less<>> cache_;
};

/// Returns whether a behaviour has a node that needs ground to walk on.
bool needsGround(const Program& program);

} // namespace wits::brain
