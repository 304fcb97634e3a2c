#pragma once

#include "brain/preset_store.hpp"
#include "scene/sides.hpp"
#include "wits/commands.hpp"

namespace wits::scene {

/// The names that a file uses: it notes them as they are read, then sees that each points at something, reading the
/// documents that they name from `folder`.
class Links {
public:
    Links(const Registry& registry, std::string folder, Diagnostics& diagnostics);
    Links(const Links&) = delete;
    Links& operator=(const Links&) = delete;
    ~Links() = default;

    /// Takes in every script of the project that it lacks, since a command or a `require` may name any.
    void readScripts();
    /// `name` is its path from the folder.
    void readScript(const std::string& name);
    /// Of all that were read. One that has an error is not defined, and the error is reported if something names it.
    Diagnostics problemsOfScripts();
    const Diagnostics& problemsOfScript(const std::string& name);

    /// Makes `pass` note its names here.
    void watch(FieldPass& pass);
    /// While set, the names are those of commands: what they name may come and go, so a miss is only a warning.
    bool inCommands = false;

    /// Notes what a command that was checked before makes, as far as others can name it.
    void know(const TimedCommand& timed);
    /// The same for commands that are yet to be checked.
    void expect(std::span<const TimedCommand> commands);
    /// A preset of the scene's own, with the place to report its problems at.
    void addPreset(const std::string& name, const Json& settings, const std::string& file, Place place);
    void resolve();
    /// Whether what a name points at is free of errors. Asking again costs nothing.
    bool isSound(Names what, const std::string& name) { return problemsOf(what, name).errors() == 0; }

    /// Commands that define every document that was read from a file, and the scene's presets.
    [[nodiscard]] std::vector<TimedCommand> definitions();

    brain::AssetStore assets;
    brain::PresetStore presets{assets};

private:
    struct Use {
        Names what;
        std::string name;
        std::string file;
        Place place;
        std::string path;
        bool inCommand;
    };
    using Named = std::pair<Names, std::string>;

    std::optional<brain::AssetStore::Document> fetch(const std::string& name, std::string& whyNot);
    std::string vetLeaf(std::string_view kind, const Json& params);
    void note(Fields& fields, Names what, const std::string& name);
    void know(const Node& node);
    void tryOut(const Define& define, const std::string& file);
    [[nodiscard]] bool mayExist(const std::string& entity) const;
    const Diagnostics& problemsOf(Names what, const std::string& name);
    Diagnostics findProblemsOf(Names what, const std::string& name);
    Diagnostics doubtsAbout(Names what, const std::string& name);
    [[nodiscard]] std::size_t ownBasesOf(const TimedCommand& preset) const;

    std::string folder_;
    Diagnostics& diagnostics_;
    std::vector<Use> uses_;
    std::map<std::string, Place> nodeNames_;
    std::set<std::string> entityNames_;
    std::map<std::string, double> crowdSizes_;
    Sides sides_;
    /// The documents that were read from files.
    std::vector<std::string> scripts_;
    std::vector<std::string> fetched_;
    std::vector<TimedCommand> ownPresets_;
    std::map<std::string, std::size_t, std::less<>> ownPresetAt_;
    // Each thing is looked into once, however many name it.
    std::map<Named, Diagnostics> problems_;
    std::map<std::string, Diagnostics> scriptProblems_;
    std::map<std::pair<std::string, std::string>, std::string> callProblems_;
};

} // namespace wits::scene
