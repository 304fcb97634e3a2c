// Decompresses the buffer views of EXT_meshopt_compression. This is the only file that includes meshoptimizer.
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/gltf.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>
#include <tiny_gltf.h>

namespace wits::scene {
namespace {

/// The extension's object on one buffer view.
struct MeshoptView {
    explicit MeshoptView(const Json& json)
        : buffer(sizeOf(json["buffer"])), offset(sizeOf(json["byteOffset"])), length(sizeOf(json["byteLength"])),
          stride(sizeOf(json["byteStride"])), count(sizeOf(json["count"])), mode(json["mode"].text()),
          filter(json["filter"].text().empty() ? "NONE" : json["filter"].text()) {}

    static std::size_t sizeOf(const Json& number) { return static_cast<std::size_t>(number.integer()); }
    [[nodiscard]] std::uint64_t decodedBytes() const { return std::uint64_t{count} * stride; }

    /// Returns whether the members agree as the extension demands. The library only asserts that they do.
    [[nodiscard]] bool isConsistent() const {
        if (count == 0) return false;
        if (mode != "ATTRIBUTES") {
            const bool holdsIndices = mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0);
            return holdsIndices && (stride == 2 || stride == 4) && filter == "NONE";
        }
        if (filter == "OCTAHEDRAL") return stride == 4 || stride == 8;
        if (filter == "QUATERNION") return stride == 8;
        return (filter == "NONE" || filter == "EXPONENTIAL") && stride > 0 && stride <= 256 && stride % 4 == 0;
    }

    bool decode(const unsigned char* source, unsigned char* out) const {
        if (mode == "TRIANGLES") return meshopt_decodeIndexBuffer(out, count, stride, source, length) == 0;
        if (mode == "INDICES") return meshopt_decodeIndexSequence(out, count, stride, source, length) == 0;
        if (meshopt_decodeVertexBuffer(out, count, stride, source, length) != 0) return false;
        if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(out, count, stride);
        if (filter == "QUATERNION") meshopt_decodeFilterQuat(out, count, stride);
        if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(out, count, stride);
        return true;
    }

    std::size_t buffer;
    std::size_t offset;
    std::size_t length;
    std::size_t stride;
    std::size_t count;
    std::string_view mode;
    std::string_view filter;
};

/// Points a buffer view at its decompressed bytes. Returns why it cannot, or an empty string.
std::string decodeMeshoptView(const MeshoptView& packed, std::uint64_t& bytesLeft, tinygltf::BufferView& view,
                              std::vector<tinygltf::Buffer>& buffers) {
    if (!packed.isConsistent() || packed.decodedBytes() != view.byteLength)
        return fmt::format("has a mode, filter, count and stride that {} does not allow together", gltfMeshopt);
    const std::vector<unsigned char>& source = buffers[packed.buffer].data;
    if (std::uint64_t{packed.offset} + packed.length > source.size()) return "runs past the end of its buffer";
    if (packed.decodedBytes() > bytesLeft)
        return "unpacks past the limit of 64 times the size of the file's buffers, or of 1 GiB";
    bytesLeft -= packed.decodedBytes();
    tinygltf::Buffer decoded;
    decoded.data.resize(view.byteLength);
    if (!packed.decode(source.data() + packed.offset, decoded.data.data())) return "has damaged compressed data";
    view.buffer = static_cast<int>(buffers.size());
    view.byteOffset = 0;
    buffers.push_back(std::move(decoded));
    return {};
}

} // namespace

std::vector<bool> findMeshoptPlaceholders(const Json& geometry) {
    std::vector<bool> placeholders(geometry["buffers"].items().size());
    for (const Json& view : geometry["bufferViews"].items()) {
        if (view["extensions"].find(gltfMeshopt) != nullptr) placeholders[MeshoptView(view).buffer] = true;
    }
    for (const Json& view : geometry["bufferViews"].items()) {
        const Json* packed = view["extensions"].find(gltfMeshopt);
        placeholders[MeshoptView(packed != nullptr ? *packed : view).buffer] = false;
    }
    return placeholders;
}

void decodeMeshopt(const GltfFile& file, tinygltf::Model& model) {
    constexpr std::uint64_t maxRatio = 64; // The codec cannot compress by more.
    std::uint64_t bytesLeft = 0;
    for (const tinygltf::Buffer& buffer : model.buffers) bytesLeft += maxRatio * buffer.data.size();
    bytesLeft = std::min<std::uint64_t>(bytesLeft, maxLevelFileBytes);
    const std::span<const Json> views = file.geometry["bufferViews"].items();
    for (std::size_t index = 0; index < views.size(); ++index) {
        const Json* packed = views[index]["extensions"].find(gltfMeshopt);
        if (packed == nullptr) continue;
        const std::string why =
            decodeMeshoptView(MeshoptView(*packed), bytesLeft, model.bufferViews[index], model.buffers);
        if (why.empty()) continue;
        file.diagnostics.error(file.path, file.placeOf("bufferViews", index),
                               fmt::format("buffer view {} {}", index, why));
        return;
    }
}

} // namespace wits::scene
