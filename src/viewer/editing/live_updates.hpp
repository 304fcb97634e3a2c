#pragma once

#include "viewer/editing/documents.hpp"

#include <chrono>

namespace wits::viewer {

/// Keeps a running game up to date with its files: those that are saved on disk, and those that the editor changes. A
/// version with errors is not sent, so the last valid one keeps running.
class LiveUpdates {
public:
    LiveUpdates(Game& game, Documents& documents);

    /// Sends the edited documents, presets and scene nodes that differ from the game's.
    void sendEdits();
    /// Sends the files that have been saved since the last call. Returns whether the editor has one of them open.
    bool sendSavedFiles();

    /// These return the problems of one document or preset.
    Diagnostics checkDocument(const std::string& name);
    Diagnostics checkPreset(const std::string& name, Drafts& drafts);
    /// Returns the edited documents, and the presets after `preset:`, that have errors.
    [[nodiscard]] const std::set<std::string>& broken() const { return broken_; }
    /// Returns whether the scene has a change that only a new world can have.
    [[nodiscard]] bool needsRestart() const { return needsRestart_; }

private:
    /// Sends a `Define` or a `DefinePreset`, unless the game has that version.
    void sendDefinition(TimedCommand timed);
    void sendDocument(const std::string& name, Drafts& drafts);
    void sendScene();
    void sendNodes(const Scene& before, const Scene& after);
    void dropMendedErrors();

    Game& game_;
    Documents& documents_;
    std::optional<Watcher> watcher_;
    std::chrono::steady_clock::time_point nextPoll_;
    /// The last version of each definition that was sent, which the world may not have applied yet.
    std::map<std::string, Json> sent_;
    /// The text of the scene that the game runs, and the problems of the present text.
    std::string sceneText_;
    std::optional<Diagnostics> sceneProblems_;
    std::set<std::string> broken_;
    bool needsRestart_ = false;
};

} // namespace wits::viewer
