#pragma once

#include "level/level_geometry.hpp"

namespace wits::level {

/// Returns the tile coordinates that scripts and dormancy use: the cells of a tiled level, or else one-metre squares
/// centred on integer coordinates.
inline GridLayout tilesOf(const LevelGeometry& geometry) {
    return geometry.isTiled() ? geometry.tiles() : GridLayout{.corner = {-0.5F, 0, -0.5F}};
}

} // namespace wits::level
