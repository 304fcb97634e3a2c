// The readers that need other libraries, and so can be left out of a build.
#pragma once

#include "core/limits.hpp"
#include "wits/navigation.hpp"
#include "wits/result.hpp"

namespace wits::scene {

inline std::string tooManyTriangles() {
    return "the mesh is past the limit of " + std::to_string(limits::triangles / 1'000'000) + " million triangles";
}

/// The triangles of a mesh file, in the file's own units and axes.
struct MeshReading {
    std::vector<Triangle> triangles;
    /// What release 0.1.0 read from the file, if that was different. See `GeometryHistory`.
    std::vector<Triangle> former;
};

Result<MeshReading> readObj(const std::string& path);
/// Either form: `.gltf` or `.glb`.
Result<std::vector<Triangle>> readGltf(const std::string& path);

/// Row by row from the top, with black at 0 and white at `heightScale`.
Result<std::vector<std::vector<float>>> readHeightmap(const std::string& path, float heightScale);

struct TiledGrid {
    /// As the `rows` of a `navigation` component.
    std::vector<std::string> rows;
    /// The tile at which they start, which on an infinite map need not be (0, 0).
    Vec3 firstTile;
};

/// `collisionLayer` may be empty.
Result<TiledGrid> readTiledMap(const std::string& path, const std::string& collisionLayer);

} // namespace wits::scene
