#pragma once

#include "brain/presets.hpp"
#include "wits/commands.hpp"

namespace wits {

/// The names that a file uses: it notes them as they are read, then sees that each points at something, reading the
/// documents that they name from `folder`.
class Links {
public:
    Links(const Registry& registry, std::string folder, Diagnostics& diagnostics);
    Links(const Links&) = delete;
    Links& operator=(const Links&) = delete;
    ~Links() = default;

    /// Takes in every script of the project, since a command or a `require` may name any. Answers with their problems.
    /// One that has an error is left out, and the error is reported again if something names it.
    Diagnostics readScripts();

    /// Makes `pass` note its names here.
    void watch(FieldPass& pass);
    /// While set, the names are those of commands: what they name may come and go, so a miss is only a warning.
    bool inCommands = false;

    /// Notes what these commands will make, as far as other commands can name it.
    void expect(std::span<const TimedCommand> commands);
    /// A preset of the scene's own, with the place to report its problems at.
    void addPreset(const std::string& name, const Json& settings, const std::string& file, Place place);
    void resolve();

    /// Commands that define every document that was read from a file, and the scene's presets.
    [[nodiscard]] std::vector<TimedCommand> definitions();

    Library library;
    Presets presets{library};

private:
    struct Use {
        Names what;
        std::string name;
        std::string file;
        Place place;
        std::string path;
        bool inCommand;
    };

    std::optional<Library::Document> fetch(const std::string& name, std::string& whyNot);
    void note(Fields& fields, Names what, const std::string& name);
    void expect(const Node& node);
    [[nodiscard]] bool mayExist(const std::string& entity) const;
    Diagnostics problemsOf(const Use& use);

    std::string folder_;
    Diagnostics& diagnostics_;
    std::vector<Use> uses_;
    std::map<std::string, Place> nodeNames_;
    std::set<std::string> entityNames_;
    std::map<std::string, int> crowdSizes_;
    std::vector<std::string> fetched_;
    std::map<std::string, Diagnostics> brokenScripts_;
    std::vector<TimedCommand> ownPresets_;
};

} // namespace wits
