#pragma once

#include "scene/formats/tiled_map.hpp"

namespace wits::scene {

/// Returns a chunk's tile ids row by row, with their flip bits. An empty cell is 0. The chunk's size must have been
/// validated. An error has no location, and completes the sentence "the layer's data ...".
Result<std::vector<std::uint32_t>> decodeChunk(const TiledLayer& layer, const TiledChunk& chunk);

} // namespace wits::scene
