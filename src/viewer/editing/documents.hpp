#pragma once

#include "viewer/editing/preset_values.hpp"
#include "viewer/editing/workspace.hpp"
#include "viewer/game.hpp"

#include <set>

namespace wits::viewer {

/// Returns the type of a document, such as `tree`, from its name or else from its keys.
std::string kindOf(const std::string& name, const Json& json = {});
/// Returns the paths of a scene's components of one type.
std::vector<JsonPath> componentsIn(const Json& scene, std::string_view type);

/// The latest versions of a game's documents and presets, compiled apart from its world.
struct Drafts {
    Drafts(const Registry& registry, Workspace& workspace);

    /// The documents that the world lacks, and that were read from the project when something referred to them.
    std::vector<std::string> fetched;
    brain::AssetStore assets;
    brain::PresetStore presets{assets};
};

/// Finds the file behind each thing that the editor shows, and turns a change of that thing into changes of files.
class Documents {
public:
    explicit Documents(const Game& game);

    void attach(const Game& game) { game_ = &game; }
    [[nodiscard]] const Registry& registry() const;
    /// Returns the path of the scene's file, or an empty string if the game has none that can be edited.
    [[nodiscard]] const std::string& sceneFile() const { return sceneFile_; }
    std::unique_ptr<Drafts> drafts();

    /// Returns a document as its file, the world or the library has it, or JSON null.
    Json find(const std::string& name);
    /// Returns a document with its bases written out.
    Result<Json> shown(const std::string& name);
    /// Changes a document so that it is shown as `wanted`, and returns its name. Changing a built-in one makes a file
    /// that derives from it, and that takes its place in the brain of `preset`.
    Result<std::string> change(const std::string& name, const Json& wanted, const std::string& preset);
    /// Makes a new file of the type that its name says.
    Result<> create(const std::string& path);

    /// Where a preset is defined: a file, and the path to the preset within it.
    struct PresetSource {
        std::string file;
        JsonPath path;
    };
    std::optional<PresetSource> sourceOf(const std::string& preset);
    /// Returns what a preset itself says, or JSON null if there is no such preset. With `saved`, it is as last saved.
    Json ownOf(const std::string& preset, bool saved = false);
    /// Changing a preset that has no file makes one.
    Result<> changePreset(const std::string& name, const PresetChange& change);

    Workspace workspace;
    /// The documents and presets that have been edited. Each preset has what it said before it had a file.
    std::set<std::string> editedDocuments;
    std::map<std::string, Json> editedPresets;
    /// What the user should know about the last change.
    std::string remark;

private:
    Result<std::string> deriveBuiltIn(const std::string& name, const std::string& preset);
    Result<> redirect(const std::string& from, const std::string& to, const std::string& preset);
    Result<PresetSource> addPresetFile(const std::string& name, const Json& own, std::string file);
    /// Returns the path of the scene's `presets` component, which it adds to `scene` if there is none.
    static JsonPath presetsComponentIn(Json& scene);

    const Game* game_;
    std::string sceneFile_;
    /// The files that were made for presets that the scene does not list, by preset.
    std::map<std::string, std::string> loosePresets_;
};

} // namespace wits::viewer
