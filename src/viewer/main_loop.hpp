#pragma once

#include "scene/files.hpp"
#include "viewer/editing/editor.hpp"
#include "viewer/request.hpp"

namespace wits::viewer {

/// The game that the main loop runs, and how it is shown and restarted.
struct LoopContext {
    std::unique_ptr<Game> game;
    /// The initial style of the debug view, or `off`.
    std::string debugStyle;
    /// Loads the scene again. Empty if the game cannot be restarted.
    std::function<Result<std::unique_ptr<Game>>()> restart{};
    /// The files that the game's level was read from. Saving one restarts the game.
    scene::ReadLog::Stamps levelFiles{};
    /// Whether the project's files are only copies, so that the page must download what is saved.
    bool savesByDownload = false;
};

/// Steps a game in real time and answers the page's requests, for the debugger, `wits play` and the playground. A
/// single-player game does not advance while no page is drawing.
class MainLoop {
public:
    explicit MainLoop(LoopContext context);

    /// Handles the requests, and runs the steps that are due. An error ends the game.
    Diagnostics update(std::vector<Request> requests);
    /// Returns when to call `update` again if no request comes first.
    [[nodiscard]] TimePoint nextUpdate() const;
    /// Returns whether a page is open, even one that is hidden.
    [[nodiscard]] bool isPageOpen() const { return std::chrono::steady_clock::now() < pageOpenUntil_; }

    [[nodiscard]] Game& game() const { return *context_.game; }
    [[nodiscard]] const Editor& editor() const { return editor_; }

private:
    /// A long poll for a frame. Its body gives the version that the page has `seen`, and it waits for a newer one.
    struct LongPoll {
        Request request;
        Json body;
    };

    [[nodiscard]] bool isPageDrawing() const;
    [[nodiscard]] bool isRunning() const;

    void accept(Request request);
    Result<Json> reply(const std::string& name, const Json& body);
    [[nodiscard]] Json hello() const;
    Result<Json> restart();
    /// Restarts without being asked to, and so keeps the playback controls as they are.
    void restartInPlace();
    /// Restarts the game once a level file has changed and then stayed unchanged between two checks.
    void reloadSavedLevel();
    /// Runs the steps that are due. If they take longer than the time that they simulate, the game slows down.
    Diagnostics catchUp();
    void completeLongPolls();

    LoopContext context_;
    Editor editor_;
    std::vector<LongPoll> longPolls_;
    TimePoint nextStep_;
    TimePoint lastFrame_;
    TimePoint pageOpenUntil_;
    TimePoint nextLevelCheck_;
    /// The level files at the last check.
    scene::ReadLog::Stamps seenLevelFiles_;
};

} // namespace wits::viewer
