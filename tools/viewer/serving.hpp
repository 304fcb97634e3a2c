// The viewer's main loop.
#pragma once

#include "viewer/game.hpp"
#include "viewer/server.hpp"

namespace wits::viewer {

struct Serving {
    std::unique_ptr<Game> game;
    /// What the debug view starts as: a style, or `off`.
    std::string debugStyle;
    /// Reads the scene again. Empty if the game cannot be restarted.
    std::function<Result<std::unique_ptr<Game>>()> restart;
    /// Asked several times a second.
    std::function<bool()> shouldStop;
};

/// Steps the game by the clock and answers its pages. One that is not shared stands still while no page is open.
Diagnostics serve(Server& server, Serving& serving);

} // namespace wits::viewer
