// Readers for the level formats that need third-party libraries. A build can leave them out: see formats_off.cpp.
#pragma once

#include "core/limits.hpp"
#include "wits/navigation.hpp"
#include "wits/result.hpp"

namespace wits::scene {

inline std::string tooManyTriangles() {
    return "the mesh is past the limit of " + std::to_string(limits::triangles / 1'000'000) + " million triangles";
}

/// The triangles of a mesh file, in the file's own units and axes.
struct MeshData {
    std::vector<Triangle> triangles;
    /// What release 0.1.0 read from the file, if that was different. See `GeometryHistory`.
    std::vector<Triangle> legacyTriangles;
};

Result<MeshData> readObj(const std::string& path);
/// Reads a `.gltf` or `.glb` file, and returns the triangles of its scene.
Result<std::vector<Triangle>> readGltf(const std::string& path);

/// Reads a greyscale PNG, and returns its heights row by row from the top. Black is 0 and white is `heightScale`.
Result<std::vector<std::vector<float>>> readHeightmap(const std::string& path, float heightScale);

struct TiledGrid {
    /// The cells, in the form of a `navigation` component's `rows`.
    std::vector<std::string> rows;
    /// The coordinates of the first tile, which on an infinite map need not be (0, 0).
    Vec3 firstTile;
};

/// Reads a Tiled map. Its walls are the tiles of `collisionLayer`, and tiles whose `collides` property is true. An
/// empty `collisionLayer` selects the layers called `collision` or `collisions`.
Result<TiledGrid> readTiledMap(const std::string& path, const std::string& collisionLayer);

} // namespace wits::scene
