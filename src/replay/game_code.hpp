// A description of the code that a game has registered, from which stubs can take its place.
#pragma once

#include "wits/logic.hpp"

namespace wits::replay {

/// Returns the names of the game's code, and the shapes of the behaviours that it built in C++. Returns JSON null if a
/// replay needs nothing from the game.
Json describeGameCode(const Registry& registry);

/// Returns `registry` with stubs for the code that `describeGameCode` listed.
Result<Registry> withStubsFor(const Json& gameCode, Registry registry);

} // namespace wits::replay
