// The viewer, attached to a game's own world. Link the CMake target `wits::debugger`.
#pragma once

#include "wits/world.hpp"

namespace wits {

/// Options for a `Debugger`.
struct DebuggerOptions {
    /// The path that the game passed to `loadScene`, if it did. The viewer then saves its edits to the project's files.
    /// Otherwise it downloads them.
    std::string scene;
    /// The port to listen on, or 0 for any free port.
    int port = 0;
};

/// Serves the viewer for a world, on the loopback interface. Its threads only queue the page's requests, which are
/// answered at the end of `World::step` and in `wantsPause`. It does almost no work while no page is open, and viewing
/// never changes the simulation. Use it on the world's thread, and destroy it outside a step. The world must not be
/// moved, and can have one debugger at a time.
class Debugger {
public:
    /// Starts the server. If that fails, `error` says why and the debugger does nothing.
    explicit Debugger(World& world, const DebuggerOptions& options = {});
    Debugger(Debugger&& other) noexcept;
    Debugger& operator=(Debugger&& other) noexcept;
    ~Debugger();

    /// Returns the URL to open in a browser, which includes a secret token. It is empty if the server did not start.
    [[nodiscard]] std::string address() const;
    /// Returns why the server did not start, or an empty string.
    [[nodiscard]] const std::string& error() const { return error_; }

    /// Answers the page, and returns whether the user has paused, is viewing the past or has hit a breakpoint. A game
    /// honours that by skipping its step. Also call it on each frame in which the game does not step for reasons of its
    /// own, so that the page keeps working.
    bool wantsPause();

private:
    struct Service;
    std::unique_ptr<Service> service_;
    std::string error_;
};

} // namespace wits
