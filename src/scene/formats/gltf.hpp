// The stages of reading glTF 2.
#pragma once

#include "wits/json.hpp"
#include "wits/navigation.hpp"

namespace tinygltf {
class Model;
}

namespace wits::scene {

/// What a document says about geometry, checked, and spelt as tinygltf needs it. That reads a value of the wrong type
/// as absent and trusts some indices. Pictures, materials and animations are left out, so their faults cannot matter.
Json gltfGeometry(const Json& document, const std::string& path, Diagnostics& diagnostics);

/// Of the model's scene. `model` was loaded from the geometry of `document`, which gives errors their places.
Result<std::vector<Triangle>> gltfTriangles(const tinygltf::Model& model, const Json& document,
                                            const std::string& path);

} // namespace wits::scene
