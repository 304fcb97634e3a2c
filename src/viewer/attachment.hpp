#pragma once

#include "viewer/games/attached_game.hpp"
#include "viewer/main_loop.hpp"

namespace wits::viewer {

/// Runs the viewer's main loop inside a game's own: at the end of each step, and in `wantsPause`.
class Attachment {
public:
    /// Returns the requests that have arrived since its last call, without waiting.
    using RequestSource = std::function<std::vector<Request>()>;

    /// `scenePath` may be empty. Fails if that scene cannot be read, or if the world has a debugger already.
    static Result<std::unique_ptr<Attachment>> to(World& world, const std::string& scenePath, RequestSource source);

    Attachment(World& world, std::optional<Scene> scene, RequestSource source);

    bool wantsPause();

private:
    void serve();

    RequestSource source_;
    AttachedGame* game_;
    MainLoop loop_;
};

} // namespace wits::viewer
