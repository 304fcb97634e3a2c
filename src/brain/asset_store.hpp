#pragma once

#include "core/archive.hpp"
#include "logic/compiler.hpp"
#include "wits/components.hpp"

#include <set>

namespace wits::brain {

/// A world's named documents: behaviour trees, state machines, scripts, position queries, perception settings and
/// factions. A name is looked up among the defined documents, then in the game's registry, and then among the built-in
/// brains.
class AssetStore {
public:
    struct Document {
        Json json;
        /// The file name that diagnostics show.
        std::string file;
    };
    /// Supplies a document that is found nowhere else. The scene loader reads files through it; a world has none.
    using Fetch = std::function<std::optional<Document>(const std::string& name, std::string& whyNot)>;

    explicit AssetStore(Registry registry, Fetch fetch = {});

    /// Adds or replaces a document, unless it has errors or would break a behaviour that is already compiled.
    Diagnostics define(const std::string& name, Document document);
    /// Adds a document without checking it.
    void add(const std::string& name, Document document) { documents_[name] = std::move(document); }
    /// Returns whether the name is known, without calling `Fetch`.
    [[nodiscard]] bool contains(const std::string& name) const;

    // An unknown name gives one error with no file, to which the caller adds the location.
    Result<Behavior> behavior(const std::string& name);
    Result<component::Perceiver::Settings> perception(const std::string& name);
    Result<component::Factions> factions(const std::string& name);
    /// These return the reasons why a Lua brain or a tactic cannot be used.
    Diagnostics script(Symbol id);
    Diagnostics tactic(Symbol name);

    /// Returns all of a document's problems. Its type is inferred from its name, or else from its keys.
    Diagnostics check(const std::string& name);

    [[nodiscard]] const std::map<std::string, Document>& documents() const { return documents_; }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    /// Returns the node types, trees and tactics that were requested but are not registered.
    [[nodiscard]] const std::set<std::string>& unregistered() const { return unregistered_; }

    /// Copies the documents of `other` that this store lacks.
    void addMissing(const AssetStore& other) { documents_.insert(other.documents_.begin(), other.documents_.end()); }
    /// Replaces this store's documents with those of `other`, and its copies of built-in ones with the current
    /// versions.
    void adopt(const AssetStore& other);
    void remove(const std::string& name) { documents_.erase(name); }

    /// Loading keeps any document that is already in the store.
    void serialize(Archive& archive);

    /// The settings that scripts are checked against.
    component::Settings::Scripts scriptSettings;
    /// The scene loader sets this, to report at load time what a world would only find when the leaf runs.
    logic::LeafValidator leafValidator;
    /// Whether the error for an unknown name suggests a similar one. The loader turns this off after many errors.
    bool suggestsNames = true;

private:
    const Document* find(const std::string& name, std::string& whyNot);
    Result<Behavior> compileNamed(const std::string& name, bool mayLackAssets);
    Diagnostics check(const std::string& name, bool mayLackAssets);
    [[nodiscard]] Diagnostics checkScript(const std::string& name, const Document& document) const;
    template <class T>
    Result<T> read(const std::string& name);

    Registry registry_;
    Fetch fetch_;
    std::map<std::string, Document> documents_;
    std::map<std::string, Behavior> compiled_;
    std::set<std::string> unregistered_;
};

/// Saves or loads named JSON documents. They are left out of a hash.
void serializeDocuments(Archive& archive, std::string_view tag, std::map<std::string, AssetStore::Document>& documents);

} // namespace wits::brain
