// The viewer's main loop.
#pragma once

#include "viewer/game.hpp"
#include "viewer/server.hpp"

namespace wits::viewer {

/// The game that the main loop runs, and the callbacks through which the CLI controls it.
struct LoopContext {
    std::unique_ptr<Game> game;
    /// The initial style of the debug view, or `off`.
    std::string debugStyle;
    /// Loads the scene again. Empty if the game cannot be restarted.
    std::function<Result<std::unique_ptr<Game>>()> restart;
    /// Polled several times per second.
    std::function<bool()> shouldStop;
};

/// Steps the game in real time and handles requests. A single-player game does not advance while no page is open.
Diagnostics runMainLoop(Server& server, LoopContext& context);

} // namespace wits::viewer
