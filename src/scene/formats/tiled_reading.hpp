// The stages of reading a Tiled map.
#pragma once

#include "scene/formats/formats.hpp"
#include "scene/formats/wall_grid.hpp"

namespace wits::scene {

/// An object of the map, in its layer.
struct PlacedObject {
    ResolvedObject object;
    const TiledLayer* layer;
    bool inCollisionLayer;
    /// The name of the node that the object becomes, or empty if it becomes none.
    std::string nodeName{};
};

/// What the stages share.
struct TiledReading {
    const TiledMap& map;
    const std::string& path;
    /// The `collisionLayer` key.
    const std::string& layerName;
    /// Null if the `objects` key is off.
    const ObjectRequest* request;
    /// The position of the centre of tile (0, 0), and the side of a cell.
    Vec3 origin;
    double cellSize;
    TiledLibrary& library;
    Diagnostics& diagnostics;
    TiledGeometry geometry{map, library};
    std::vector<PlacedObject> objects{};

    /// Converts a point from cells to world space.
    [[nodiscard]] Vec3 toWorld(TiledPoint cells) const;
    /// Returns whether the points are plausible, and reports an error about the object if they are not.
    bool checkPlausible(std::span<const TiledPoint> points, const ResolvedObject& object);
};

/// Returns whether a layer's contents are walls. The name of a group selects all the layers in it.
bool isCollisionLayer(const TiledLayer& layer, const std::string& layerName);

/// Turns the objects that have a known class into nodes, and sets their `nodeName`.
void readTiledNodes(TiledReading& reading);

struct TiledWalls {
    WallGrid grid;
    /// The cells as release 0.1.0 read them, if it accepted the map and they may differ. See `GeometryHistory`.
    std::vector<std::string> legacyRows{};
};

/// Draws the walls of the tile layers, and of the objects that are not nodes. It reports a map that marks no walls.
/// If `empty` has no cells, it only looks for problems.
TiledWalls drawTiledWalls(TiledReading& reading, WallGrid empty);

} // namespace wits::scene
