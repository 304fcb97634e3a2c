// Converts a Tiled map to rows of open and solid cells.
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/tiled_chunk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

Result<TiledMap> readTiledFile(const std::string& path) {
    const Result<std::string> text = readText(path, limits::documentBytes);
    if (!text) return text.diagnostics();
    const std::size_t first = text->find_first_not_of(" \t\r\n");
    if (first == std::string::npos) return makeError("this file is empty", path);
    return (*text)[first] == '<' ? parseTiledXml(*text, path) : parseTiledJson(*text, path);
}

/// Returns a layer's name with its groups, such as `Walls` or `Upstairs/Walls`.
std::string fullNameOf(const TiledLayer& layer) {
    std::string name;
    for (const std::string& part : layer.names) name.append(name.empty() ? "" : "/").append(part);
    return name;
}

/// Returns whether a layer's tiles are walls. The name of a group selects all the layers in it.
bool isCollisionLayer(const TiledLayer& layer, const std::string& layerName) {
    const auto matches = [&](std::string_view name) {
        return layerName.empty() ? equalIgnoringCase(name, "collision") || equalIgnoringCase(name, "collisions")
                                 : equalIgnoringCase(name, layerName);
    };
    return std::ranges::any_of(layer.names, matches) || matches(fullNameOf(layer));
}

bool isIntegerInRange(double number, double min, double max) {
    return number >= min && number <= max && number == std::floor(number);
}

class WallGridBuilder {
public:
    WallGridBuilder(const TiledMap& map, const std::string& path, const std::string& collisionLayer)
        : map_(map), path_(path), layerName_(collisionLayer) {}

    Result<std::vector<std::string>> rows() {
        const bool measured = computeBounds();
        if (findCollidingTiles()) requireWalls();
        if (!measured) return diagnostics_;
        rows_.assign(static_cast<std::size_t>(bottom_ - top_),
                     std::string(static_cast<std::size_t>(right_ - left_), '.'));
        for (const TiledLayer& layer : map_.layers) {
            const bool solid = isCollisionLayer(layer, layerName_);
            for (const TiledChunk& chunk : layer.chunks) draw(layer, chunk, solid);
        }
        if (!diagnostics_.empty()) return diagnostics_;
        return std::move(rows_);
    }

    [[nodiscard]] Vec3 firstCell() const { return {static_cast<float>(left_), 0, static_cast<float>(top_)}; }

private:
    void fail(Place place, std::string message) { diagnostics_.error(path_, place, std::move(message)); }

    /// Finds the map's bounds, which for an infinite map enclose its chunks. Returns whether all sizes are valid.
    bool computeBounds() {
        // Without this limit, a small file with many compressed layers could take hours to decompress.
        constexpr double maxTiles = 16.0 * limits::gridSide * limits::gridSide;
        if (!map_.infinite) extendBounds({map_.place, 0, 0, map_.width, map_.height}, "the map");
        double tiles = 0;
        for (const TiledLayer& layer : map_.layers) {
            const std::string what = "the layer " + inQuotes(fullNameOf(layer));
            for (const TiledChunk& chunk : layer.chunks) {
                extendBounds(chunk, what);
                tiles += chunk.width * chunk.height;
            }
        }
        if (!diagnostics_.empty()) return false;
        if (left_ > right_) fail(map_.place, "this infinite map has no tiles");
        if (tiles > maxTiles)
            fail(map_.place, fmt::format("the layers are past the limit of {} tiles in all", maxTiles));
        return diagnostics_.empty();
    }

    [[nodiscard]] bool isTooWide() const { return std::max(right_ - left_, bottom_ - top_) > limits::gridSide; }

    void extendBounds(const TiledChunk& chunk, const std::string& what) {
        if (!isIntegerInRange(chunk.width, 1, 1e9) || !isIntegerInRange(chunk.height, 1, 1e9) ||
            !isIntegerInRange(chunk.x, -1e9, 1e9) || !isIntegerInRange(chunk.y, -1e9, 1e9)) {
            fail(chunk.place,
                 what + " needs a width and a height of at least 1, and a place, each a whole number of tiles");
            return;
        }
        if (isTooWide()) return;
        left_ = std::min(left_, chunk.x);
        top_ = std::min(top_, chunk.y);
        right_ = std::max(right_, chunk.x + chunk.width);
        bottom_ = std::max(bottom_, chunk.y + chunk.height);
        if (isTooWide())
            fail(chunk.place, fmt::format("{} is past the limit of {} cells a grid side", what, limits::gridSide));
    }

    /// Collects the ids of the tiles whose `collides` property is true. Returns whether every tileset could be read.
    bool findCollidingTiles() {
        const std::size_t errors = diagnostics_.errors();
        for (const Tileset& tileset : map_.tilesets) {
            const Result<TiledMap> file = tileset.source.empty()
                                              ? TiledMap{.tilesets = {tileset}}
                                              : readTiledFile(joinPath(folderOf(path_), tileset.source));
            diagnostics_.add(file.diagnostics().placed(path_, tileset.place));
            if (!isIntegerInRange(tileset.firstTile, 1, UINT32_MAX)) {
                fail(tileset.place, R"(a tileset needs a "firstgid" of at least 1)");
            } else if (file && file->isMap) {
                fail(tileset.place, fmt::format("the tileset {} is a map", inQuotes(tileset.source)));
            } else if (file) {
                addCollidingTiles(tileset, file->tilesets.front().colliding);
            }
        }
        std::ranges::sort(colliding_);
        return diagnostics_.errors() == errors;
    }

    void addCollidingTiles(const Tileset& tileset, std::span<const double> tiles) {
        for (const double tile : tiles) {
            if (!isIntegerInRange(tile, 0, UINT32_MAX)) {
                fail(tileset.place, R"(a tile that collides needs a whole "id")");
                return;
            }
            colliding_.push_back(tileset.firstTile + tile);
        }
    }

    /// Reports an error if the requested collision layer is missing, or if nothing in the map marks walls.
    void requireWalls() {
        const bool hasLayer = std::ranges::any_of(
            map_.layers, [&](const TiledLayer& layer) { return isCollisionLayer(layer, layerName_); });
        if (hasLayer || (layerName_.empty() && !colliding_.empty())) return;
        std::vector<std::string> names;
        names.reserve(map_.layers.size());
        for (const TiledLayer& layer : map_.layers) names.push_back(fullNameOf(layer));
        const std::vector<std::string_view> known(names.begin(), names.end());
        const std::string choices =
            (names.empty() ? "but the map has no layer of tiles" : "which can be " + alternatives(known)) +
            didYouMean(layerName_.empty() ? "collision" : layerName_, known);
        const std::string missing = layerName_.empty()
                                        ? R"("collision" and no tile has a true "collides" property, so give a)"
                                        : inQuotes(layerName_) + "; give another";
        fail(map_.place, fmt::format(R"(no layer of tiles is called {} "collisionLayer", {})", missing, choices));
    }

    void draw(const TiledLayer& layer, const TiledChunk& chunk, bool solid) {
        const Result<std::vector<std::uint32_t>> tiles = decodeChunk(layer, chunk);
        if (!tiles) {
            fail(chunk.place, fmt::format("the data of the layer {} {}", inQuotes(fullNameOf(layer)),
                                          tiles.diagnostics().begin()->message));
            return;
        }
        const auto width = static_cast<std::size_t>(chunk.width);
        const auto x = static_cast<std::size_t>(chunk.x - left_);
        const auto y = static_cast<std::size_t>(chunk.y - top_);
        for (std::size_t at = 0; at < tiles->size(); ++at) {
            const double tile = (*tiles)[at];
            if (tile != 0 && (solid || std::ranges::binary_search(colliding_, tile)))
                rows_[y + at / width][x + at % width] = '#';
        }
    }

    const TiledMap& map_;
    const std::string& path_;
    const std::string& layerName_;
    // The map's bounds, in tiles.
    double left_ = HUGE_VAL;
    double top_ = HUGE_VAL;
    double right_ = -HUGE_VAL;
    double bottom_ = -HUGE_VAL;
    std::vector<double> colliding_;
    std::vector<std::string> rows_;
    Diagnostics diagnostics_;
};

} // namespace

Result<TiledGrid> readTiledMap(const std::string& path, const std::string& collisionLayer) {
    const Result<TiledMap> map = readTiledFile(path);
    if (!map) return map.diagnostics();
    if (!map->isMap) return makeError("this is not a Tiled map: it has no layers", path);
    if (!map->orientation.empty() && !equalIgnoringCase(map->orientation, "orthogonal"))
        return makeError(fmt::format("this map is {}, and only orthogonal maps are read", inQuotes(map->orientation)),
                         path);
    WallGridBuilder walls(*map, path, collisionLayer);
    Result<std::vector<std::string>> rows = walls.rows();
    if (!rows) return rows.diagnostics();
    return TiledGrid{*std::move(rows), walls.firstCell()};
}

} // namespace wits::scene
