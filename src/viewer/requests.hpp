#pragma once

#include "viewer/game.hpp"

namespace wits::viewer {

/// Runs the request called `name` with the arguments in `body`, and returns its response.
Result<Json> handleRequest(Game& game, std::string_view name, const Json& body);

} // namespace wits::viewer
