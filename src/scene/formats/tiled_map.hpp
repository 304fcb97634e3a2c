// The parts of a Tiled map that determine its walls, independent of whether it was saved as XML or JSON.
#pragma once

#include "wits/json.hpp"

namespace wits::scene {

/// A rectangle of a layer's tiles, still encoded. A layer of a finite map is a single chunk.
struct TiledChunk {
    Place place;
    // The position and size in tiles, as the file gives them and not yet validated.
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    /// The tile ids, if the file lists them one by one.
    std::vector<double> listed{};
    /// The tile ids as CSV or base64, if the layer has an encoding.
    std::string text{};
};

struct TiledLayer {
    /// The names of the enclosing groups, outermost first, and then the layer's own name.
    std::vector<std::string> names;
    /// `csv` or `base64`, or empty if the tiles are listed one by one.
    std::string encoding{};
    std::string compression{};
    std::vector<TiledChunk> chunks{};
};

struct Tileset {
    Place place;
    /// The global id of the tileset's first tile, which Tiled calls `firstgid`.
    double firstTile = 0;
    /// The path of the tileset's own file, or empty if it is embedded in the map.
    std::string source{};
    /// The ids, relative to `firstTile`, of the tiles whose `collides` property is true.
    std::vector<double> colliding{};
};

/// The contents of a map file, or of a tileset file, which has only one tileset and no layers.
struct TiledMap {
    Place place{};
    bool isMap = false;
    std::string orientation;
    bool infinite = false;
    double width = 0;
    double height = 0;
    std::vector<Tileset> tilesets;
    /// The tile layers. Object and image layers are left out.
    std::vector<TiledLayer> layers;
};

Result<TiledMap> parseTiledXml(std::string_view text, const std::string& path);
Result<TiledMap> parseTiledJson(std::string_view text, const std::string& path);

} // namespace wits::scene
