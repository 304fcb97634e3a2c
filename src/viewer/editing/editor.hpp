#pragma once

#include "viewer/editing/live_updates.hpp"

namespace wits::viewer {

/// The page's editor and Tune panel. An id names what is edited: a file, a document of the world, a built-in brain, or
/// a preset after `preset:`. The unsaved changes outlast a restart of the game.
class Editor {
public:
    Editor(Game& game, bool savesByDownload);

    /// Continues with a game that was loaded from the workspace's present files.
    void attach(Game& game);
    void reloadSavedFiles();

    /// Returns what the page shows of the editor in every frame.
    [[nodiscard]] Json status() const;
    /// Returns the ids of all that can be edited.
    Json catalogue();
    /// Returns a document as the editor shows it, with its problems.
    Result<Json> document(const std::string& id);

    /// Sets or removes one value of what `document` shows. `entity` is the NPC that is to use a changed built-in brain.
    /// Returns the `id` under which the document goes on, and a `remark` for the user.
    Result<Json> edit(const std::string& id, const JsonPath& path, const std::optional<Json>& value, Entity entity);
    Result<Json> create(const std::string& path);
    /// Adds a test of what has been played, beside the scene. `name` has no extension.
    Result<Json> addTest(const std::string& name);
    Result<Json> undo(bool redoes);
    Result<Json> resolve(const std::string& path, bool keepMine);
    Result<Json> save();

    [[nodiscard]] bool needsRestart() const { return updates_->needsRestart(); }
    [[nodiscard]] const Workspace& workspace() const { return documents_.workspace; }
    [[nodiscard]] const Game& game() const { return *game_; }

private:
    /// Returns the preset that an id names, or an empty string.
    std::string presetIn(const std::string& id);
    Result<> changePreset(const std::string& name, const JsonPath& path, const std::optional<Json>& value);
    Result<Json> presetDocument(const std::string& name);
    /// Commits and sends the changes that led to `id`, or takes them back if they failed.
    Result<Json> finish(const Result<std::string>& id);

    Game* game_;
    Documents documents_;
    std::unique_ptr<LiveUpdates> updates_;
    bool savesByDownload_;
    /// Incremented on every change to a file.
    std::uint64_t version_ = 0;
};

} // namespace wits::viewer
