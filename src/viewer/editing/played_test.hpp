#pragma once

#include "viewer/game.hpp"

namespace wits::viewer {

/// Returns the `seconds`, `commands` and `expect` of a test that does what the player did up to the step that is shown.
/// It runs those commands on `scene` with seed 1, as `wits test` will, and expects the main events of that run.
Result<Json> testOfPlay(const Game& game, const Scene& scene, const Registry& registry);

} // namespace wits::viewer
