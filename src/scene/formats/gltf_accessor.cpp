#include "scene/formats/gltf_accessor.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace wits::scene {
namespace {

template <class T>
double componentAs(const unsigned char* bytes, bool normalised) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    const auto number = static_cast<double>(value);
    return normalised && std::is_integral_v<T> ? std::max(-1.0, number / std::numeric_limits<T>::max()) : number;
}

} // namespace

std::string GltfAccessor::StridedView::bind(const tinygltf::Model& model, int view, std::size_t offset,
                                            int componentType, std::size_t width) {
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: read = componentAs<std::int8_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: read = componentAs<std::uint8_t>; break;
    case TINYGLTF_COMPONENT_TYPE_SHORT: read = componentAs<std::int16_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: read = componentAs<std::uint16_t>; break;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: read = componentAs<std::uint32_t>; break;
    case TINYGLTF_COMPONENT_TYPE_FLOAT: read = componentAs<float>; break;
    default: return fmt::format("has the unknown component type {}", componentType);
    }
    if (view < 0 || count == 0) return {};
    const tinygltf::BufferView& bytes = model.bufferViews[view];
    const std::vector<unsigned char>& buffer = model.buffers[bytes.buffer].data;
    componentSize = tinygltf::GetComponentSizeInBytes(componentType);
    stride = bytes.byteStride != 0 ? bytes.byteStride : componentSize * width;
    // No operand exceeds 2^31, so this cannot overflow.
    if (bytes.byteOffset + bytes.byteLength > buffer.size() ||
        offset + std::uint64_t{count - 1} * stride + componentSize * width > bytes.byteLength)
        return fmt::format("runs past the end of buffer view {}, or that past its buffer", view);
    first = &buffer[bytes.byteOffset + offset];
    return {};
}

Result<GltfAccessor> GltfAccessor::open(const tinygltf::Model& model, int index, std::size_t width) {
    const tinygltf::Accessor& given = model.accessors[index];
    if (given.type != (width == 1 ? TINYGLTF_TYPE_SCALAR : (width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4)))
        return makeError(
            fmt::format("has the wrong type: it must be {}", width == 1 ? "SCALAR" : fmt::format("VEC{}", width)));
    GltfAccessor accessor;
    accessor.dense_ = {given.count, given.normalized};
    std::string why = accessor.dense_.bind(model, given.bufferView, given.byteOffset, given.componentType, width);
    if (given.sparse.isSparse) {
        const auto& indices = given.sparse.indices;
        const auto& values = given.sparse.values;
        accessor.sparseIndices_ = {static_cast<std::size_t>(given.sparse.count)};
        accessor.sparseValues_ = {accessor.sparseIndices_.count, given.normalized};
        if (why.empty())
            why = accessor.sparseIndices_.bind(model, indices.bufferView, indices.byteOffset, indices.componentType, 1);
        if (why.empty())
            why = accessor.sparseValues_.bind(model, values.bufferView, values.byteOffset, given.componentType, width);
    }
    double last = -1;
    for (std::size_t at = 0; why.empty() && at < accessor.sparseIndices_.count; ++at) {
        const double before = std::exchange(last, accessor.sparseIndices_.at(at, 0));
        if (!(last > before && last < static_cast<double>(given.count)))
            why = "has a sparse index that is past its end, or out of order";
    }
    if (!why.empty()) return makeError(why);
    return accessor;
}

double GltfAccessor::at(std::size_t element, std::size_t component) const {
    const auto wanted = static_cast<double>(element);
    std::size_t low = 0;
    for (std::size_t high = sparseIndices_.count; low < high;) {
        const std::size_t middle = (low + high) / 2;
        const double found = sparseIndices_.at(middle, 0);
        if (found == wanted) return sparseValues_.at(middle, component);
        if (found < wanted) low = middle + 1;
        if (found > wanted) high = middle;
    }
    return dense_.at(element, component);
}

} // namespace wits::scene
