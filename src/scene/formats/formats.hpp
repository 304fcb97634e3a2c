// Readers for the level formats that need third-party libraries. A build can leave them out: see formats_off.cpp.
#pragma once

#include "core/affine_transform.hpp"
#include "core/limits.hpp"
#include "scene/level_file.hpp"

namespace wits::scene {

inline std::string tooManyTriangles() {
    return "the mesh is past the limit of " + std::to_string(limits::triangles / 1'000'000) + " million triangles";
}

/// Asks a reader to turn the objects of a file into nodes. A reader is given null if the `objects` key is off.
struct ObjectRequest {
    /// The value of the key. If it is an object, each member is a class with its component or its list of components.
    const Json& classes;
    /// The pass that reads the scene, which also checks the names that the nodes refer to.
    const FieldPass& pass;
    /// The transform from a mesh file's units and axes to the world's.
    AffineTransform meshToWorld;
    LevelObjects& objects;
};

/// The triangles of a mesh file, in the file's own units and axes.
struct MeshData {
    std::vector<Triangle> triangles;
    /// What release 0.1.0 read from the file, if that was different. See `GeometryHistory`.
    std::vector<Triangle> legacyTriangles;
};

Result<MeshData> readObj(const std::string& path);
/// Reads a `.gltf` or `.glb` file, and returns the triangles of its scene, without those of objects that become nodes.
Result<MeshData> readGltf(const std::string& path, const ObjectRequest* request);

/// Reads a greyscale PNG or a 16-bit RAW file, and returns its heights row by row from the top. Black is 0 and white is
/// `heightScale`.
Result<std::vector<std::vector<float>>> readHeightmap(const std::string& path, float heightScale);

/// Reads a Tiled map into the `rows` and `walls` of `navigation`, whose origin is at first that of tile (0, 0) and then
/// that of the first cell. An empty `collisionLayer` selects the layers called `collision` or `collisions`.
Diagnostics readTiledMap(const std::string& path, const std::string& collisionLayer, const ObjectRequest* request,
                         Navigation& navigation);

} // namespace wits::scene
