// What a Tiled map says about walls, whichever form it was saved in.
#pragma once

#include "wits/json.hpp"

namespace wits::scene {

/// A rectangle of a layer's tiles, still encoded. A finite map's layer is one piece.
struct TiledPiece {
    Place place;
    // In tiles. They are as the file gives them, and not yet checked.
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    /// The tiles of a file that lists them one by one.
    std::vector<double> listed{};
    std::string text{};
};

struct TiledLayer {
    /// With the groups that it is in, from the outermost.
    std::vector<std::string> names;
    /// Empty for tiles that are listed.
    std::string encoding{};
    std::string compression{};
    std::vector<TiledPiece> pieces{};
};

struct TiledSet {
    Place place;
    double firstTile = 0;
    /// The file that holds it, if the map does not.
    std::string source{};
    /// Counted from `firstTile`.
    std::vector<double> colliding{};
};

/// A map, or a tileset's own file, which has nothing but one set.
struct TiledMap {
    Place place{};
    bool isMap = false;
    std::string orientation;
    bool infinite = false;
    double width = 0;
    double height = 0;
    std::vector<TiledSet> sets;
    /// Only those of tiles.
    std::vector<TiledLayer> layers;
};

Result<TiledMap> parseTiledXml(std::string_view text, const std::string& path);
Result<TiledMap> parseTiledJson(std::string_view text, const std::string& path);

} // namespace wits::scene
