// glTF 2. This is the only file that includes tinygltf.
#include "core/frame.hpp"
#include "core/geometry.hpp"
#include "core/json_parse.hpp"
#include "core/text.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <cstring>
#include <numeric>

namespace wits {
namespace {

/// Thrown within this file only, where tinygltf may throw too.
using BadGltf = std::runtime_error;

template <class T>
const T& gltfItem(const std::vector<T>& items, int index, std::string_view kind) {
    if (index < 0 || index >= std::ssize(items))
        throw BadGltf(fmt::format("it names {} {}, which it does not have", kind, index));
    return items[static_cast<std::size_t>(index)];
}

template <class T>
double componentAs(const unsigned char* bytes, bool normalised) {
    T value{};
    std::memcpy(&value, bytes, sizeof value);
    const auto number = static_cast<double>(value);
    return normalised && std::is_integral_v<T> ? std::max(-1.0, number / std::numeric_limits<T>::max()) : number;
}

/// Where numbers lie in a buffer view.
struct GltfRun {
    int view;
    std::size_t offset;
    int componentType;
    std::size_t count;
    std::size_t width;
    bool normalised = false;
};

std::vector<double> numbersOf(const tinygltf::Model& model, const GltfRun& run) {
    const auto [read, size] = [&]() -> std::pair<double (*)(const unsigned char*, bool), std::size_t> {
        switch (run.componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return {componentAs<std::int8_t>, 1};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return {componentAs<std::uint8_t>, 1};
        case TINYGLTF_COMPONENT_TYPE_SHORT: return {componentAs<std::int16_t>, 2};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return {componentAs<std::uint16_t>, 2};
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return {componentAs<std::uint32_t>, 4};
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return {componentAs<float>, 4};
        default: throw BadGltf(fmt::format("an accessor has the unknown component type {}", run.componentType));
        }
    }();
    const tinygltf::BufferView& view = gltfItem(model.bufferViews, run.view, "buffer view");
    const std::vector<unsigned char>& buffer = gltfItem(model.buffers, view.buffer, "buffer").data;
    const std::size_t stride = view.byteStride != 0 ? view.byteStride : size * run.width;
    if (run.count == 0) return {};
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset ||
        run.offset > view.byteLength || run.count > view.byteLength ||
        (run.count - 1) * stride + size * run.width > view.byteLength - run.offset)
        throw BadGltf(
            fmt::format("an accessor runs past the end of buffer view {}, or that past its buffer", run.view));
    std::vector<double> numbers(run.count * run.width);
    for (std::size_t at = 0; at < numbers.size(); ++at)
        numbers[at] = read(&buffer[view.byteOffset + run.offset + at / run.width * stride + at % run.width * size],
                           run.normalised);
    return numbers;
}

std::vector<double> accessorNumbers(const tinygltf::Model& model, int index, std::size_t width) {
    const tinygltf::Accessor& accessor = gltfItem(model.accessors, index, "accessor");
    if (accessor.type != (width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_SCALAR))
        throw BadGltf(
            fmt::format("accessor {} has the wrong type for {}", index, width == 3 ? "positions" : "indices"));
    if (accessor.count > 3 * limits::triangles)
        throw BadGltf(fmt::format("it is past the limit of {} million triangles", limits::triangles / 1'000'000));
    GltfRun run{accessor.bufferView, accessor.byteOffset, accessor.componentType, accessor.count, width,
                accessor.normalized};
    std::vector<double> numbers = run.view >= 0 ? numbersOf(model, run) : std::vector<double>(run.count * width);
    if (!accessor.sparse.isSparse) return numbers;

    const auto& [count, isSparse, indices, values] = accessor.sparse;
    run = {values.bufferView,
           static_cast<std::size_t>(values.byteOffset),
           run.componentType,
           static_cast<std::size_t>(count),
           width,
           run.normalised};
    const std::vector<double> changes = numbersOf(model, run);
    const std::vector<double> places = numbersOf(
        model, {indices.bufferView, static_cast<std::size_t>(indices.byteOffset), indices.componentType, run.count, 1});
    for (std::size_t at = 0; at < changes.size(); ++at) {
        const double place = places[at / width];
        if (!(place >= 0 && place < static_cast<double>(accessor.count)))
            throw BadGltf(fmt::format("accessor {} has a sparse index past its end", index));
        numbers[static_cast<std::size_t>(place) * width + at % width] = changes[at];
    }
    return numbers;
}

Vec3 vectorAt(const std::vector<double>& numbers, std::size_t first, Vec3 absent = {}) {
    const auto part = [&](std::size_t at) { return static_cast<float>(std::clamp(numbers[first + at], -1e30, 1e30)); };
    return first + 3 <= numbers.size() ? Vec3{part(0), part(1), part(2)} : absent;
}

/// A node's frame in the world.
Frame frameOf(const tinygltf::Node& node, const Frame& parent) {
    Frame own;
    if (node.matrix.size() == 16) {
        own.axes = {vectorAt(node.matrix, 0), vectorAt(node.matrix, 4), vectorAt(node.matrix, 8)};
        own.origin = vectorAt(node.matrix, 12);
    } else {
        const Vec3 turn = vectorAt(node.rotation, 0);
        const float w = vectorAt(node.rotation, 1, {0, 0, 1}).z;
        const auto turned = [&](Vec3 v) { return v + cross(turn, cross(turn, v) + v * w) * 2; };
        const Vec3 scale = vectorAt(node.scale, 0, {1, 1, 1});
        own.axes = {turned({scale.x, 0, 0}), turned({0, scale.y, 0}), turned({0, 0, scale.z})};
        own.origin = vectorAt(node.translation, 0);
    }
    return parent.then(own);
}

void addPrimitive(const tinygltf::Model& model, const tinygltf::Primitive& primitive, const Frame& frame,
                  std::vector<Triangle>& triangles) {
    const auto position = primitive.attributes.find("POSITION");
    const int mode = primitive.mode;
    if (position == primitive.attributes.end() || mode < TINYGLTF_MODE_TRIANGLES || mode > TINYGLTF_MODE_TRIANGLE_FAN)
        return;
    const std::vector<double> positions = accessorNumbers(model, position->second, 3);
    const std::size_t vertices = positions.size() / 3;
    std::vector<double> indices =
        primitive.indices >= 0 ? accessorNumbers(model, primitive.indices, 1) : std::vector<double>(vertices);
    if (primitive.indices < 0) std::iota(indices.begin(), indices.end(), 0);
    const auto corner = [&](std::size_t at) {
        if (!(indices[at] >= 0 && indices[at] < static_cast<double>(vertices)))
            throw BadGltf(fmt::format("a triangle names vertex {}, but its mesh has only {}", indices[at], vertices));
        return frame.point(vectorAt(positions, 3 * static_cast<std::size_t>(indices[at])));
    };
    const bool mirrored = dot(cross(frame.axes[0], frame.axes[1]), frame.axes[2]) < 0;
    for (std::size_t at = 0; at + 2 < indices.size(); at += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
        Triangle triangle{corner(mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : at), corner(at + 1), corner(at + 2)};
        if (mirrored != (mode == TINYGLTF_MODE_TRIANGLE_STRIP && at % 2 == 1)) std::swap(triangle[1], triangle[2]);
        triangles.push_back(triangle);
    }
    if (triangles.size() > limits::triangles)
        throw BadGltf(fmt::format("it is past the limit of {} million triangles", limits::triangles / 1'000'000));
}

/// Those of its scene; or, if it has none, all that are nobody's child.
std::vector<int> rootsOf(const tinygltf::Model& model) {
    if (!model.scenes.empty()) return gltfItem(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) {
            gltfItem(model.nodes, child, "node");
            roots[static_cast<std::size_t>(child)] = -1;
        }
    }
    std::erase(roots, -1);
    return roots;
}

std::vector<Triangle> trianglesOf(const tinygltf::Model& model) {
    std::vector<Triangle> triangles;
    std::vector<std::pair<int, Frame>> waiting;
    for (const int root : rootsOf(model)) waiting.emplace_back(root, Frame{});
    std::vector<bool> seen(model.nodes.size());
    while (!waiting.empty()) {
        const auto [index, parent] = waiting.back();
        waiting.pop_back();
        const tinygltf::Node& node = gltfItem(model.nodes, index, "node");
        if (seen[index]) throw BadGltf(fmt::format("node {} has two parents, or is its own ancestor", index));
        seen[index] = true;
        const Frame frame = frameOf(node, parent);
        for (const int child : node.children) waiting.emplace_back(child, frame);
        if (node.mesh < 0) continue;
        for (const tinygltf::Primitive& primitive : gltfItem(model.meshes, node.mesh, "mesh").primitives)
            addPrimitive(model, primitive, frame, triangles);
    }
    return triangles;
}

/// The JSON chunk of a GLB file.
std::string_view documentOfGlb(std::string_view file) {
    std::array<std::uint32_t, 5> header{}; // Magic, version and size; then the first chunk's size and kind.
    std::memcpy(header.data(), file.data(), std::min(file.size(), sizeof header));
    if (file.size() < std::max<std::size_t>(header[2], sizeof header + header[3]))
        throw BadGltf(fmt::format("it is cut short at {} bytes", file.size()));
    if (header[1] != 2) throw BadGltf(fmt::format("it is of version {}, and only version 2 is read", header[1]));
    return file.substr(sizeof header, header[3]);
}

/// Refuses what tinygltf would read wrongly, or not safely.
void checkGltfDocument(const Json& document) {
    for (const Json& extension : document["extensionsRequired"].items()) {
        if (extension.text().ends_with("_compression"))
            throw BadGltf(fmt::format("it needs {}; export it without compression", inQuotes(extension.text())));
    }
    const std::span<const Json> accessors = document["accessors"].items();
    for (const Json& mesh : document["meshes"].items()) {
        for (const Json& primitive : mesh["primitives"].items()) {
            const Json& position = primitive["attributes"]["POSITION"];
            for (const Json* index : {&position, &primitive["indices"]}) {
                if (index->isNumeric() &&
                    !(index->number() >= 0 && index->number() < static_cast<double>(accessors.size())))
                    throw BadGltf(fmt::format("it names accessor {}, which it does not have", index->number()));
            }
        }
    }
    for (const Json& accessor : accessors) {
        const Json& view = accessor["bufferView"];
        if (view.isNumeric() &&
            !(view.number() >= 0 && view.number() < static_cast<double>(document["bufferViews"].items().size())))
            throw BadGltf(fmt::format("it names buffer view {}, which it does not have", view.number()));
    }
}

/// A GLB file with another JSON chunk in place of `old`.
std::string withDocument(std::string_view file, std::string_view old, std::string document) {
    document.append((4 - document.size() % 4) % 4, ' ');
    std::string made = std::string(file.substr(0, 20)).append(document).append(file.substr(20 + old.size()));
    const std::array sizes{static_cast<std::uint32_t>(made.size()), static_cast<std::uint32_t>(document.size())};
    std::memcpy(&made[8], sizes.data(), sizeof sizes);
    return made;
}

/// Pictures, materials, skins and animations are left out, so nothing that is wrong with them can matter.
std::string geometryOf(const Json& document) {
    Json kept = Json::object();
    for (const char* key : {"asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "buffers"}) {
        if (const Json* value = document.find(key)) kept.set(key, *value);
    }
    return kept.dump();
}

tinygltf::Model modelOf(const std::string& file, bool binary, const std::string& folder) {
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks({[](const std::string& path, void*) { return isFile(joinPath({}, path)); },
                           [](const std::string& path, void*) { return path; },
                           [](std::vector<unsigned char>* out, std::string* error, const std::string& path, void*) {
                               const Result<std::string> bytes = readFile(joinPath({}, path), levelFileBytes);
                               if (bytes) out->assign(bytes->begin(), bytes->end());
                               if (!bytes) *error = bytes.diagnostics().begin()->message;
                               return static_cast<bool>(bytes);
                           },
                           nullptr, nullptr});
    tinygltf::Model model;
    std::string error;
    std::string warning;
    const auto size = static_cast<unsigned>(file.size());
    if (binary ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                             reinterpret_cast<const unsigned char*>(file.data()), size, folder)
               : loader.LoadASCIIFromString(&model, &error, &warning, file.data(), size, folder))
        return model;
    throw BadGltf(error.substr(0, std::min<std::size_t>(error.find('\n'), 200)));
}

} // namespace

Result<std::vector<Triangle>> readGltf(const std::string& path) {
    const Result<std::string> file = readFile(path, levelFileBytes);
    if (!file) return file.diagnostics();
    try {
        const bool binary = file->starts_with("glTF");
        if (!binary && hasSuffix(path, ".glb")) throw BadGltf("it does not start as a GLB file does");
        const std::string_view text = binary ? documentOfGlb(*file) : std::string_view(*file);
        Diagnostics diagnostics;
        const std::optional<Json> document = parseJson(text, path, diagnostics);
        if (!document) return diagnostics;
        checkGltfDocument(*document);
        const std::string geometry = geometryOf(*document);
        return trianglesOf(modelOf(binary ? withDocument(*file, text, geometry) : geometry, binary, folderOf(path)));
    } catch (const std::exception& error) {
        return problem(fmt::format("this glTF file cannot be read: {}", error.what()), path);
    }
}

} // namespace wits
