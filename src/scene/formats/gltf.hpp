// The stages of reading glTF 2.
#pragma once

#include "wits/json.hpp"
#include "wits/navigation.hpp"

namespace tinygltf {
class Model;
}

namespace wits::scene {

/// Validates the geometry of a document, and returns it alone, in the form that tinygltf needs. tinygltf itself treats
/// a value of the wrong type as absent, and does not check every index. Images, materials and animations are dropped,
/// so errors in them do not matter.
Json gltfGeometry(const Json& document, const std::string& path, Diagnostics& diagnostics);

/// Returns the triangles of the model's scene, with node transforms applied. `document` is the JSON that the model was
/// loaded from, and gives errors their line and column.
Result<std::vector<Triangle>> gltfTriangles(const tinygltf::Model& model, const Json& document,
                                            const std::string& path);

} // namespace wits::scene
