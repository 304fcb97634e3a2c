// Decides which glTF extensions can be ignored without changing a level.
#include "core/text.hpp"
#include "scene/formats/gltf.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

/// Returns the word after an extension's vendor, such as `materials` in `KHR_materials_unlit`.
std::string_view extensionTopic(std::string_view name) {
    name.remove_prefix(name.find('_') + 1);
    return name.substr(0, name.find('_'));
}

bool isReadOrHarmless(std::string_view name) {
    return isOneOf(name, {gltfInstancing, gltfMeshopt, "KHR_mesh_quantization", "KHR_node_visibility"}) ||
           isOneOf(extensionTopic(name),
                   {"materials", "texture", "techniques", "packing", "lights", "animation", "audio", "xmp"});
}

} // namespace

void checkGltfExtensions(const GltfFile& file) {
    for (const Json& each : file.document["extensionsRequired"].items()) {
        if (isReadOrHarmless(each.text())) continue;
        const bool compresses = each.text().ends_with("_compression");
        file.diagnostics.error(
            file.path, each.place(),
            fmt::format("this file requires the extension {}, which is not read{}", inQuotes(each.text()),
                        compresses ? fmt::format("; export it without compression, or with {}", gltfMeshopt)
                                   : " and may change its geometry; export the file without it"));
    }
    for (const Json& each : file.document["extensionsUsed"].items()) {
        if (!isOneOf(extensionTopic(each.text()), {"physics", "collider", "collision", "implicit"})) continue;
        file.diagnostics.warning(
            file.path, each.place(),
            fmt::format("the collision shapes of the extension {} are left out: only meshes are level geometry",
                        inQuotes(each.text())));
    }
}

} // namespace wits::scene
