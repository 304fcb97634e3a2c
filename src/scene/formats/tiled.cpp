// Converts a Tiled map to rows of open and solid cells, thin walls and nodes.
#include "core/text.hpp"
#include "level/geometry_history.hpp"
#include "model/field_tables.hpp"
#include "scene/formats/tiled_reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace wits::scene {
namespace {

/// The rectangle of tiles that a map covers. For an infinite map, it encloses the chunks.
class TiledBounds {
public:
    TiledBounds(const TiledMap& map, const std::string& path) : path_(path) {
        // Without this limit, a small file with many compressed layers could take hours to decompress.
        constexpr double maxTiles = 16.0 * limits::gridSide * limits::gridSide;
        if (!map.infinite) extend({map.place, 0, 0, map.width, map.height}, "the map");
        double tiles = 0;
        for (const TiledLayer& layer : map.layers) {
            const std::string what = "the layer " + inQuotes(layer.fullName());
            for (const TiledChunk& chunk : layer.chunks) {
                extend(chunk, what);
                tiles += chunk.width * chunk.height;
            }
        }
        if (!errors.empty()) return;
        if (first.x > end_.x) errors.error(path, map.place, "this infinite map has no tiles");
        if (tiles > maxTiles)
            errors.error(path, map.place, fmt::format("the layers are past the limit of {} tiles in all", maxTiles));
    }

    /// Returns a grid of open cells, which has none if there were errors.
    [[nodiscard]] WallGrid emptyGrid() const {
        if (!errors.empty()) return {{}, 0, 0};
        return {first, static_cast<int>(end_.x - first.x), static_cast<int>(end_.y - first.y)};
    }

    TiledPoint first{HUGE_VAL, HUGE_VAL};
    Diagnostics errors;

private:
    [[nodiscard]] bool isTooWide() const { return std::max(end_.x - first.x, end_.y - first.y) > limits::gridSide; }

    void extend(const TiledChunk& chunk, const std::string& what) {
        if (!isIntegerInRange(chunk.width, 1, 1e9) || !isIntegerInRange(chunk.height, 1, 1e9) ||
            !isIntegerInRange(chunk.x, -1e9, 1e9) || !isIntegerInRange(chunk.y, -1e9, 1e9)) {
            errors.error(path_, chunk.place,
                         what + " needs a width and a height of at least 1, and a place, each a whole number of tiles");
            return;
        }
        if (isTooWide()) return;
        first = {std::min(first.x, chunk.x), std::min(first.y, chunk.y)};
        end_ = {std::max(end_.x, chunk.x + chunk.width), std::max(end_.y, chunk.y + chunk.height)};
        if (isTooWide())
            errors.error(path_, chunk.place,
                         fmt::format("{} is past the limit of {} cells a grid side", what, limits::gridSide));
    }

    const std::string& path_;
    TiledPoint end_{-HUGE_VAL, -HUGE_VAL};
};

Result<TiledMap> readSupportedMap(const std::string& path) {
    Result<TiledMap> map = readTiledFile(path);
    if (!map) return map;
    if (map->kind != TiledMap::Kind::map) return makeError("this is not a Tiled map: it has no layers", path);
    if (map->orientation.empty() || equalIgnoringCase(map->orientation, "orthogonal") || map->isIsometric()) return map;
    return makeError(
        fmt::format("this map is {}, and only orthogonal and isometric maps are read", inQuotes(map->orientation)),
        path);
}

void placeTiledObjects(TiledReading& reading) {
    for (const TiledLayer& layer : reading.map.layers) {
        const bool isCollision = isCollisionLayer(layer, reading.layerName);
        for (const TiledObject& object : layer.objects) {
            // An object that can be neither a wall nor a node must not fail the map.
            const bool mayFail =
                !object.templatePath.empty() || !isIntegerInRange(object.tile.value_or(0), 0, UINT32_MAX);
            if (mayFail && !isCollision && reading.request == nullptr) continue;
            if (const std::optional<ResolvedObject> resolved = reading.library.resolve(object))
                reading.objects.push_back({*resolved, &layer, isCollision});
        }
    }
}

void addThinWalls(TiledReading& reading, const WallGrid& grid, std::vector<ThinWall>& walls) {
    constexpr std::size_t maxThinWalls = 1'000'000;
    const std::vector<WallGrid::Run> runs = grid.thinWalls(maxThinWalls);
    if (runs.size() > maxThinWalls) {
        reading.diagnostics.error(reading.path, reading.map.place,
                                  fmt::format("this map is past the limit of {} thin walls", maxThinWalls));
        return;
    }
    for (const auto& [from, to] : runs) walls.push_back({reading.toWorld(from), reading.toWorld(to)});
}

void recordLegacyRows(std::vector<std::string> rows, Navigation& navigation) {
    if (rows.empty() || (rows == navigation.rows && navigation.walls.empty())) return;
    // Hashing builds the level, so it must be valid. The caller reports one that is not.
    if (checkFields(navigation).errors() > 0) return;
    level::GeometryHistory::record(navigation, {.rows = std::move(rows),
                                                .cellSize = navigation.cellSize,
                                                .originX = navigation.originX,
                                                .originZ = navigation.originZ});
}

} // namespace

bool isCollisionLayer(const TiledLayer& layer, const std::string& layerName) {
    const auto matches = [&](std::string_view name) {
        return layerName.empty() ? equalIgnoringCase(name, "collision") || equalIgnoringCase(name, "collisions")
                                 : equalIgnoringCase(name, layerName);
    };
    return std::ranges::any_of(layer.names, matches) || matches(layer.fullName());
}

Vec3 TiledReading::toWorld(TiledPoint cells) const {
    // Rounding removes the noise that the transforms leave in whole numbers of cells.
    const auto metres = [&](double along) { return std::round((along - 0.5) * 1e4) / 1e4 * cellSize; };
    return {static_cast<float>(origin.x + metres(cells.x)), 0, static_cast<float>(origin.z + metres(cells.y))};
}

bool TiledReading::checkPlausible(std::span<const TiledPoint> points, const ResolvedObject& object) {
    if (std::ranges::all_of(points, TiledGeometry::isPlausible)) return true;
    diagnostics.error(path, object.own->place, object.label().append(geometry.whyImplausible()));
    return false;
}

Diagnostics readTiledMap(const std::string& path, const std::string& collisionLayer, const ObjectRequest* request,
                         Navigation& navigation) {
    const Result<TiledMap> map = readSupportedMap(path);
    if (!map) return map.diagnostics();
    const TiledBounds bounds(*map, path);
    Diagnostics diagnostics = bounds.errors;
    const bool hasCollisionLayer = std::ranges::any_of(map->layers, [&](const TiledLayer& layer) {
        return layer.kind != TiledLayer::Kind::image && isCollisionLayer(layer, collisionLayer);
    });
    TiledLibrary library(*map, path, !hasCollisionLayer, diagnostics);

    const float cellSize = navigation.cellSize.value_or(1);
    TiledReading reading{*map,     path,    collisionLayer, request, {navigation.originX, 0, navigation.originZ},
                         cellSize, library, diagnostics};
    placeTiledObjects(reading);
    if (request != nullptr) readTiledNodes(reading);
    TiledWalls walls = drawTiledWalls(reading, bounds.emptyGrid());
    addThinWalls(reading, walls.grid, navigation.walls);
    if (diagnostics.errors() > 0) return diagnostics;

    navigation.rows = std::move(walls.grid.rows);
    navigation.originX += static_cast<float>(bounds.first.x) * cellSize;
    navigation.originZ += static_cast<float>(bounds.first.y) * cellSize;
    recordLegacyRows(std::move(walls.legacyRows), navigation);
    return diagnostics;
}

} // namespace wits::scene
