#pragma once

#include "scene/files.hpp"
#include "viewer/game.hpp"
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
};

/// Steps a game in real time and answers the page's requests, for `wits play` and for the playground. A single-player
/// game does not advance while no page is open.
class MainLoop {
public:
    explicit MainLoop(LoopContext& context);

    /// Handles the requests, and runs the steps that are due. An error ends the game.
    Diagnostics update(std::vector<Request> requests);
    /// Returns when to call `update` again if no request comes first.
    [[nodiscard]] TimePoint nextUpdate() const;

private:
    /// A long poll for a frame. Its body gives the version that the page has `seen`, and it waits for a newer one.
    struct LongPoll {
        Request request;
        Json body;
    };

    [[nodiscard]] Game& game() const { return *context_.game; }
    [[nodiscard]] bool hasClient() const;
    [[nodiscard]] bool isRunning() const { return game().peers || (!game().paused && hasClient()); }

    void accept(Request request);
    Result<Json> reply(const std::string& name, const Json& body);
    Result<Json> restart();
    /// Restarts the game once a level file has changed and then stayed unchanged between two checks.
    void reloadSavedLevel();
    /// Runs the steps that are due. If they take longer than the time that they simulate, the game slows down.
    Diagnostics catchUp();
    void completeLongPolls();

    LoopContext& context_;
    std::vector<LongPoll> longPolls_;
    TimePoint nextStep_;
    TimePoint lastFrame_;
    TimePoint nextLevelCheck_;
    /// The level files at the last check.
    scene::ReadLog::Stamps seenLevelFiles_;
};

} // namespace wits::viewer
