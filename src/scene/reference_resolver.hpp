#pragma once

#include "brain/preset_store.hpp"
#include "model/slot_index.hpp"
#include "scene/team_name_check.hpp"
#include "wits/commands.hpp"

namespace wits::scene {

/// Checks the names that a file refers to, such as entities, presets and assets. It records each reference while the
/// file is read. `resolve` then checks that each has a target, and loads the documents that they name from `folder`.
class ReferenceResolver {
public:
    ReferenceResolver(const Registry& registry, std::string folder, Diagnostics& diagnostics);
    ReferenceResolver(const ReferenceResolver&) = delete;
    ReferenceResolver& operator=(const ReferenceResolver&) = delete;
    ~ReferenceResolver() = default;

    /// Reads every script of the project that is not loaded yet, since a command or a `require` may name any of them.
    void readScripts();
    /// Reads one script. `name` is its path relative to the folder.
    void readScript(const std::string& name);
    /// Returns the diagnostics of all scripts that were read. A script with an error is left out of `definitions`, and
    /// `resolve` reports the error if something refers to the script.
    Diagnostics allScriptDiagnostics();
    const Diagnostics& scriptDiagnostics(const std::string& name);

    /// Makes `pass` record here the references that it reads.
    void observe(FieldPass& pass);
    /// Set this while reading commands. An entity or preset may come and go at run time, so a missing one is then only
    /// a warning.
    bool inCommands = false;

    /// Declares the entities, teams, documents and presets that an already validated command creates.
    void declare(const TimedCommand& timed);
    void declare(const Node& node);
    /// Declares what these commands create, and validates the documents that they define.
    void declareUnchecked(std::span<const TimedCommand> commands);
    /// Adds a preset that the scene defines. Its problems are reported at `place` in `file`.
    void addPreset(const std::string& name, const Json& settings, const std::string& file, Place place);
    /// Checks all references that were recorded since the last call, and reports the broken ones.
    void resolve();
    /// Returns whether the target of a name is free of errors. The result is cached.
    bool isValid(Names what, const std::string& name) { return diagnosticsFor(what, name).errors() == 0; }

    /// Returns commands that define every document that was read from a file, and the scene's presets.
    [[nodiscard]] std::vector<TimedCommand> definitions();

    brain::AssetStore assets;
    brain::PresetStore presets{assets};

private:
    struct Reference {
        Names what;
        std::string name;
        std::string file;
        Place place;
        std::string path;
        bool inCommand;
    };
    struct EntityName {
        std::string name;
        /// The line of the node that has the name, or 0.
        std::uint32_t line;
    };
    using ReferenceKey = std::pair<Names, std::string>;

    std::optional<brain::AssetStore::Document> loadDocument(const std::string& name, std::string& whyNot);
    std::string validateLeaf(std::string_view kind, const Json& params);
    void recordReference(Fields& fields, Names what, const std::string& name);
    void checkDefinition(const Define& define, const std::string& file);
    [[nodiscard]] const EntityName* findEntity(const std::string& name) const;
    /// Declares an entity's name. Returns an earlier declaration of it instead, or null if there is none.
    const EntityName* declareEntity(const std::string& name, std::uint32_t line = 0);
    /// Returns whether an entity name is declared, or is one that a spawner generates, such as `Horde#3`.
    [[nodiscard]] bool mayExist(const std::string& entity) const;
    const Diagnostics& diagnosticsFor(Names what, const std::string& name);
    Diagnostics checkReference(Names what, const std::string& name);
    Diagnostics checkTeamOrSquad(Names what, const std::string& name);
    /// Returns how many of a preset's ancestors are presets of the scene.
    [[nodiscard]] std::size_t inheritanceDepth(const TimedCommand& preset) const;

    std::string folder_;
    Diagnostics& diagnostics_;
    std::vector<Reference> references_;
    /// A `std::map` would leave a hole in the heap beside each node of a large scene.
    std::vector<EntityName> entityNames_;
    SlotIndex entityIndex_;
    std::map<std::string, double> spawnerCounts_;
    TeamNameCheck teamNames_;
    /// The names of the scripts, and of the other documents, that were read from files.
    std::vector<std::string> scripts_;
    std::vector<std::string> loadedDocuments_;
    std::vector<TimedCommand> scenePresets_;
    std::map<std::string, std::size_t, std::less<>> scenePresetIndex_;
    // Cached results, so that each target is checked once however often it is referred to.
    std::map<ReferenceKey, Diagnostics> problems_;
    std::map<std::string, Diagnostics> scriptProblems_;
    std::map<std::pair<std::string, std::string>, std::string> callProblems_;
};

} // namespace wits::scene
