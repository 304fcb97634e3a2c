#pragma once

#include "level/level_geometry.hpp"

namespace wits::level {

/// The whole tiles that scripts and sleep count in: the cells of a tiled level, and elsewhere squares of one metre
/// about whole coordinates.
inline GridLayout tilesOf(const LevelGeometry& ground) {
    return ground.isTiled() ? ground.layout() : GridLayout{.corner = {-0.5F, 0, -0.5F}};
}

} // namespace wits::level
