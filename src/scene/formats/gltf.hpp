// The stages of reading glTF 2.
#pragma once

#include "scene/formats/formats.hpp"

namespace tinygltf {
class Model;
}

namespace wits::scene {

inline constexpr std::string_view gltfInstancing = "EXT_mesh_gpu_instancing";
inline constexpr std::string_view gltfMeshopt = "EXT_meshopt_compression";

/// What the stages share.
struct GltfFile {
    const std::string& path;
    /// The file's JSON, which gives errors their line and column.
    const Json& document;
    /// The result of `gltfGeometry`. Its values have been validated.
    const Json& geometry;
    Diagnostics& diagnostics;

    /// Returns the place of an item in one of the document's lists, such as `nodes`.
    [[nodiscard]] Place placeOf(std::string_view list, std::size_t index) const {
        return document[list].items()[index].place();
    }
};

/// Validates the geometry of a document, and returns it alone, in the form that tinygltf needs. tinygltf itself treats
/// a value of the wrong type as absent, and does not check every index. Images, materials and animations are dropped,
/// so errors in them do not matter.
Json gltfGeometry(const Json& document, const std::string& path, Diagnostics& diagnostics);

/// Rejects the required extensions that may change geometry and are not read, and warns of optional ones that hold
/// collision shapes.
void checkGltfExtensions(const GltfFile& file);

/// Returns, for each buffer, whether it only reserves space for buffer views that are compressed with meshopt.
std::vector<bool> findMeshoptPlaceholders(const Json& geometry);
/// Decompresses each such buffer view into a buffer of its own.
void decodeMeshopt(const GltfFile& file, tinygltf::Model& model);

/// A node of the default scene.
struct GltfNode {
    int index;
    /// The position of its parent in the list of nodes, or -1 for a root.
    int parent;
    /// The transform to the file's space.
    AffineTransform frame;
    /// The end of its triangles in the scene's list. They start where those of the node before it end.
    std::size_t trianglesEnd = 0;
};

struct GltfScene {
    /// The nodes, each after its parent.
    std::vector<GltfNode> nodes;
    MeshData mesh;
};

/// Flattens the model's default scene, with node transforms and instancing applied.
GltfScene flattenGltfScene(const GltfFile& file, const tinygltf::Model& model);

/// Turns the nodes whose `extras` have a known class into scene nodes, and removes their triangles and their
/// children's.
void readGltfNodes(const GltfFile& file, const ObjectRequest& request, GltfScene& scene);

} // namespace wits::scene
