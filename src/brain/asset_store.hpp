#pragma once

#include "core/archive.hpp"
#include "logic/compiler.hpp"
#include "wits/components.hpp"

#include <set>

namespace wits::brain {

/// A world's named documents: trees, machines, scripts, perception settings and factions. A name is looked for among
/// those that were defined, then in the game's registry, then among the built-in brains.
class AssetStore {
public:
    struct Document {
        Json json;
        /// For diagnostics.
        std::string file;
    };
    /// Asked for a name that is found nowhere else. A scene's loader reads files through it; a world has none.
    using Fetch = std::function<std::optional<Document>(const std::string& name, std::string& whyNot)>;

    explicit AssetStore(Registry registry, Fetch fetch = {});

    /// Adds or replaces a document, unless that would break it or anything that is compiled.
    Diagnostics define(const std::string& name, Document document);
    /// Adds a document unchecked.
    void add(const std::string& name, Document document) { documents_[name] = std::move(document); }
    /// Without fetching it.
    [[nodiscard]] bool contains(const std::string& name) const;

    // A name that is not found gives one error with no file, for the caller to place.
    Result<Behavior> behavior(const std::string& name);
    Result<component::Perceiver::Settings> perception(const std::string& name);
    Result<component::Factions> factions(const std::string& name);
    /// These say why a Lua brain or a tactic cannot be used.
    Diagnostics script(Symbol id);
    Diagnostics tactic(Symbol name);

    /// Everything that is wrong with a document, going by its name or else its keys for what it is.
    Diagnostics check(const std::string& name);

    [[nodiscard]] const std::map<std::string, Document>& documents() const { return documents_; }
    [[nodiscard]] const Registry& registry() const { return registry_; }
    /// The kinds and trees that were asked for and that nobody has registered.
    [[nodiscard]] const std::set<std::string>& unregistered() const { return unregistered_; }

    /// Takes the other's documents that this one lacks.
    void complete(const AssetStore& other) { documents_.insert(other.documents_.begin(), other.documents_.end()); }
    /// Takes the other's documents, and the present built-in ones, in place of its own.
    void adopt(const AssetStore& other);
    void remove(const std::string& name) { documents_.erase(name); }

    /// Loading keeps a document that is already here.
    void serialize(Archive& archive);

    /// What scripts are checked against.
    component::Settings::Scripts scriptSettings;
    /// A scene's loader sets it, to find at once what a world would find only when the leaf runs.
    logic::LeafValidator leafValidator;
    /// Whether a name that is not found gets the nearest that is. A loader turns it off in a flood of errors.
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

/// Archives named JSON documents, which a hash leaves out.
void visitDocuments(Archive& archive, std::string_view tag, std::map<std::string, AssetStore::Document>& documents);

} // namespace wits::brain
