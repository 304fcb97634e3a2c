// What a page may ask of a game.
#pragma once

#include "viewer/game.hpp"

namespace wits::viewer {

Result<Json> answer(Game& game, std::string_view name, const Json& body);

} // namespace wits::viewer
