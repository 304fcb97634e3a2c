// From a Tiled map to rows of cells.
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/tiled_piece.hpp"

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

/// `Walls`, or `Upstairs/Walls` for one in a group.
std::string fullNameOf(const TiledLayer& layer) {
    std::string name;
    for (const std::string& part : layer.names) name.append(name.empty() ? "" : "/").append(part);
    return name;
}

/// A group's name stands for all the layers in it.
bool isCollisionLayer(const TiledLayer& layer, const std::string& wanted) {
    const auto matches = [&](std::string_view name) {
        return wanted.empty() ? equalIgnoringCase(name, "collision") || equalIgnoringCase(name, "collisions")
                              : equalIgnoringCase(name, wanted);
    };
    return std::ranges::any_of(layer.names, matches) || matches(fullNameOf(layer));
}

bool isWholeWithin(double number, double least, double most) {
    return number >= least && number <= most && number == std::floor(number);
}

class TiledWalls {
public:
    TiledWalls(const TiledMap& map, const std::string& path, const std::string& collisionLayer)
        : map_(map), path_(path), wanted_(collisionLayer) {}

    Result<std::vector<std::string>> rows() {
        const bool measured = measure();
        if (findCollidingTiles()) requireWalls();
        if (!measured) return diagnostics_;
        rows_.assign(static_cast<std::size_t>(bottom_ - top_),
                     std::string(static_cast<std::size_t>(right_ - left_), '.'));
        for (const TiledLayer& layer : map_.layers) {
            const bool solid = isCollisionLayer(layer, wanted_);
            for (const TiledPiece& piece : layer.pieces) draw(layer, piece, solid);
        }
        if (!diagnostics_.empty()) return diagnostics_;
        return std::move(rows_);
    }

    [[nodiscard]] Vec3 firstCell() const { return {static_cast<float>(left_), 0, static_cast<float>(top_)}; }

private:
    void fail(Place place, std::string message) { diagnostics_.error(path_, place, std::move(message)); }

    /// An infinite map is as large as its pieces. Answers whether they can be drawn.
    bool measure() {
        // Many packed layers could otherwise keep a small file unpacking for hours.
        constexpr double mostTiles = 16.0 * limits::gridSide * limits::gridSide;
        if (!map_.infinite) include({map_.place, 0, 0, map_.width, map_.height}, "the map");
        double tiles = 0;
        for (const TiledLayer& layer : map_.layers) {
            const std::string what = "the layer " + inQuotes(fullNameOf(layer));
            for (const TiledPiece& piece : layer.pieces) {
                include(piece, what);
                tiles += piece.width * piece.height;
            }
        }
        if (!diagnostics_.empty()) return false;
        if (left_ > right_) fail(map_.place, "this infinite map has no tiles");
        if (tiles > mostTiles)
            fail(map_.place, fmt::format("the layers are past the limit of {} tiles in all", mostTiles));
        return diagnostics_.empty();
    }

    [[nodiscard]] bool isTooWide() const { return std::max(right_ - left_, bottom_ - top_) > limits::gridSide; }

    void include(const TiledPiece& piece, const std::string& what) {
        if (!isWholeWithin(piece.width, 1, 1e9) || !isWholeWithin(piece.height, 1, 1e9) ||
            !isWholeWithin(piece.x, -1e9, 1e9) || !isWholeWithin(piece.y, -1e9, 1e9)) {
            fail(piece.place,
                 what + " needs a width and a height of at least 1, and a place, each a whole number of tiles");
            return;
        }
        if (isTooWide()) return;
        left_ = std::min(left_, piece.x);
        top_ = std::min(top_, piece.y);
        right_ = std::max(right_, piece.x + piece.width);
        bottom_ = std::max(bottom_, piece.y + piece.height);
        if (isTooWide())
            fail(piece.place, fmt::format("{} is past the limit of {} cells a grid side", what, limits::gridSide));
    }

    /// Answers whether every tileset could be read.
    bool findCollidingTiles() {
        const std::size_t errors = diagnostics_.errors();
        for (const TiledSet& set : map_.sets) {
            const Result<TiledMap> file =
                set.source.empty() ? TiledMap{.sets = {set}} : readTiledFile(joinPath(folderOf(path_), set.source));
            diagnostics_.add(file.diagnostics().placed(path_, set.place));
            if (!isWholeWithin(set.firstTile, 1, UINT32_MAX)) {
                fail(set.place, R"(a tileset needs a "firstgid" of at least 1)");
            } else if (file && file->isMap) {
                fail(set.place, fmt::format("the tileset {} is a map", inQuotes(set.source)));
            } else if (file) {
                addCollidingTiles(set, file->sets.front().colliding);
            }
        }
        std::ranges::sort(colliding_);
        return diagnostics_.errors() == errors;
    }

    void addCollidingTiles(const TiledSet& set, std::span<const double> tiles) {
        for (const double tile : tiles) {
            if (!isWholeWithin(tile, 0, UINT32_MAX)) {
                fail(set.place, R"(a tile that collides needs a whole "id")");
                return;
            }
            colliding_.push_back(set.firstTile + tile);
        }
    }

    void requireWalls() {
        const bool hasLayer =
            std::ranges::any_of(map_.layers, [&](const TiledLayer& layer) { return isCollisionLayer(layer, wanted_); });
        if (hasLayer || (wanted_.empty() && !colliding_.empty())) return;
        std::vector<std::string> names;
        names.reserve(map_.layers.size());
        for (const TiledLayer& layer : map_.layers) names.push_back(fullNameOf(layer));
        const std::vector<std::string_view> known(names.begin(), names.end());
        const std::string choices =
            (names.empty() ? "but the map has no layer of tiles" : "which can be " + alternatives(known)) +
            didYouMean(wanted_.empty() ? "collision" : wanted_, known);
        const std::string lack = wanted_.empty()
                                     ? R"("collision" and no tile has a true "collides" property, so give a)"
                                     : inQuotes(wanted_) + "; give another";
        fail(map_.place, fmt::format(R"(no layer of tiles is called {} "collisionLayer", {})", lack, choices));
    }

    void draw(const TiledLayer& layer, const TiledPiece& piece, bool solid) {
        const Result<std::vector<std::uint32_t>> tiles = tilesOf(layer, piece);
        if (!tiles) {
            fail(piece.place, fmt::format("the data of the layer {} {}", inQuotes(fullNameOf(layer)),
                                          tiles.diagnostics().begin()->message));
            return;
        }
        const auto width = static_cast<std::size_t>(piece.width);
        const auto x = static_cast<std::size_t>(piece.x - left_);
        const auto y = static_cast<std::size_t>(piece.y - top_);
        for (std::size_t at = 0; at < tiles->size(); ++at) {
            const double tile = (*tiles)[at];
            if (tile != 0 && (solid || std::ranges::binary_search(colliding_, tile)))
                rows_[y + at / width][x + at % width] = '#';
        }
    }

    const TiledMap& map_;
    const std::string& path_;
    const std::string& wanted_;
    // In tiles.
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
    TiledWalls walls(*map, path, collisionLayer);
    Result<std::vector<std::string>> rows = walls.rows();
    if (!rows) return rows.diagnostics();
    return TiledGrid{*std::move(rows), walls.firstCell()};
}

} // namespace wits::scene
