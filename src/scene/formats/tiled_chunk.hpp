#pragma once

#include "scene/formats/tiled_map.hpp"

namespace wits::scene {

/// A piece's tiles row by row, with 0 for none and without the bits that flip them. Its size must have been checked. An
/// error has no file of its own, and completes the sentence "the layer's data ...".
Result<std::vector<std::uint32_t>> tilesOf(const TiledLayer& layer, const TiledPiece& piece);

} // namespace wits::scene
