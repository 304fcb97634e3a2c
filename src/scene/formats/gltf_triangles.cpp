// Flattens the node hierarchy of a glTF scene into one list of triangles.
#include "core/affine_transform.hpp"
#include "core/geometry.hpp"
#include "scene/formats/formats.hpp"
#include "scene/formats/gltf.hpp"
#include "scene/formats/gltf_accessor.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <numeric>

namespace wits::scene {
namespace {

float gltfCoordinate(double number) {
    return static_cast<float>(std::clamp(number, -1e30, 1e30));
}

Vec3 vectorAt(const std::vector<double>& numbers, std::size_t first, Vec3 absent = {}) {
    const auto part = [&](std::size_t at) { return gltfCoordinate(numbers[first + at]); };
    return first + 3 <= numbers.size() ? Vec3{part(0), part(1), part(2)} : absent;
}

/// Returns a node's world transform, from its matrix or else from its translation, rotation quaternion and scale.
AffineTransform worldTransformOf(const tinygltf::Node& node, const AffineTransform& parent) {
    AffineTransform local;
    if (node.matrix.size() == 16) {
        local.axes = {vectorAt(node.matrix, 0), vectorAt(node.matrix, 4), vectorAt(node.matrix, 8)};
        local.origin = vectorAt(node.matrix, 12);
    } else {
        const Vec3 axisPart = vectorAt(node.rotation, 0);
        const float w = vectorAt(node.rotation, 1, {0, 0, 1}).z;
        const auto rotated = [&](Vec3 v) { return v + cross(axisPart, cross(axisPart, v) + v * w) * 2; };
        const Vec3 scale = vectorAt(node.scale, 0, {1, 1, 1});
        local.axes = {rotated({scale.x, 0, 0}), rotated({0, scale.y, 0}), rotated({0, 0, scale.z})};
        local.origin = vectorAt(node.translation, 0);
    }
    return parent.then(local);
}

/// Returns the root nodes of the default scene or, if the file has no scenes, all nodes that have no parent.
std::vector<int> rootsOf(const tinygltf::Model& model) {
    if (!model.scenes.empty()) return model.scenes[std::max(model.defaultScene, 0)].nodes;
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) roots[child] = -1;
    }
    std::erase(roots, -1);
    return roots;
}

/// A primitive that has triangles.
struct GltfSurface {
    int mode;
    const GltfAccessor* positions;
    /// Null if the positions are taken in order.
    const GltfAccessor* indices;
    int indicesIndex;

    [[nodiscard]] std::size_t triangles() const {
        const std::size_t corners = (indices != nullptr ? indices : positions)->size();
        return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
    }
};

class GltfScene {
public:
    GltfScene(const tinygltf::Model& model, const Json& document, const std::string& path)
        : model_(model), document_(document), path_(path) {}

    Result<std::vector<Triangle>> triangles() {
        const std::vector<std::pair<int, AffineTransform>> placed = placeMeshes();
        if (!diagnostics_.empty()) return diagnostics_;
        triangles_.reserve(triangleCount_);
        for (const auto& [mesh, frame] : placed) {
            for (const GltfSurface& surface : surfacesOf(mesh)) add(surface, frame);
        }
        if (!diagnostics_.empty()) return diagnostics_;
        return std::move(triangles_);
    }

private:
    void fail(std::string_view list, int index, const std::string& message) {
        diagnostics_.error(path_, document_[list].items()[index].place(), message);
    }

    /// Returns the mesh and world transform of each instance. It also counts the triangles, so that an oversized scene
    /// is rejected before they are allocated.
    std::vector<std::pair<int, AffineTransform>> placeMeshes() {
        std::vector<std::pair<int, AffineTransform>> placed;
        std::vector<std::pair<int, AffineTransform>> stack;
        for (const int root : rootsOf(model_)) stack.emplace_back(root, AffineTransform{});
        std::vector<bool> seen(model_.nodes.size());
        while (!stack.empty() && triangleCount_ <= limits::triangles) {
            const auto [index, parent] = stack.back();
            stack.pop_back();
            if (seen[index]) {
                fail("nodes", index, fmt::format("node {} has two parents, or is its own ancestor", index));
                continue;
            }
            seen[index] = true;
            const tinygltf::Node& node = model_.nodes[index];
            const AffineTransform frame = worldTransformOf(node, parent);
            for (const int child : node.children) stack.emplace_back(child, frame);
            if (node.mesh < 0) continue;
            placed.emplace_back(node.mesh, frame);
            for (const GltfSurface& surface : surfacesOf(node.mesh)) triangleCount_ += surface.triangles();
            if (triangleCount_ > limits::triangles) fail("nodes", index, tooManyTriangles());
        }
        return placed;
    }

    /// Returns an accessor, which is opened on first use, or null if it is invalid.
    const GltfAccessor* accessor(int index, std::size_t width) {
        auto found = accessors_.find({index, width});
        if (found == accessors_.end()) {
            found = accessors_.emplace(std::pair(index, width), GltfAccessor::open(model_, index, width)).first;
            for (const Diagnostic& each : found->second.diagnostics())
                fail("accessors", index, fmt::format("accessor {} {}", index, each.message));
        }
        return found->second ? &*found->second : nullptr;
    }

    const std::vector<GltfSurface>& surfacesOf(int mesh) {
        const auto [found, inserted] = surfaces_.try_emplace(mesh);
        if (!inserted) return found->second;
        for (const tinygltf::Primitive& primitive : model_.meshes[mesh].primitives) {
            const auto position = primitive.attributes.find("POSITION");
            if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES ||
                primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN)
                continue;
            const GltfSurface surface{primitive.mode, accessor(position->second, 3),
                                      primitive.indices >= 0 ? accessor(primitive.indices, 1) : nullptr,
                                      primitive.indices};
            if (surface.positions != nullptr && surface.triangles() > 0) found->second.push_back(surface);
        }
        return found->second;
    }

    void add(const GltfSurface& surface, const AffineTransform& frame) {
        const GltfAccessor& positions = *surface.positions;
        std::optional<double> badIndex;
        const auto corner = [&](std::size_t at) {
            const double index = surface.indices != nullptr ? surface.indices->at(at) : static_cast<double>(at);
            if (!(index >= 0 && index < static_cast<double>(positions.size()))) {
                badIndex = index;
                return Vec3{};
            }
            const auto part = [&](std::size_t axis) {
                return gltfCoordinate(positions.at(static_cast<std::size_t>(index), axis));
            };
            return frame.point({part(0), part(1), part(2)});
        };
        const bool mirrored = dot(cross(frame.axes[0], frame.axes[1]), frame.axes[2]) < 0;
        for (std::size_t number = 0; number < surface.triangles() && !badIndex; ++number) {
            const std::size_t at = surface.mode == TINYGLTF_MODE_TRIANGLES ? 3 * number : number;
            Triangle triangle{corner(surface.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : at), corner(at + 1),
                              corner(at + 2)};
            if (mirrored != (surface.mode == TINYGLTF_MODE_TRIANGLE_STRIP && at % 2 == 1))
                std::swap(triangle[1], triangle[2]);
            triangles_.push_back(triangle);
        }
        if (badIndex) {
            fail("accessors", surface.indicesIndex,
                 fmt::format("a triangle names vertex {}, but its mesh has only {}", *badIndex, positions.size()));
        }
    }

    const tinygltf::Model& model_;
    const Json& document_;
    const std::string& path_;
    std::map<std::pair<int, std::size_t>, Result<GltfAccessor>> accessors_;
    std::map<int, std::vector<GltfSurface>> surfaces_;
    std::size_t triangleCount_ = 0;
    std::vector<Triangle> triangles_;
    Diagnostics diagnostics_;
};

} // namespace

Result<std::vector<Triangle>> gltfTriangles(const tinygltf::Model& model, const Json& document,
                                            const std::string& path) {
    return GltfScene(model, document, path).triangles();
}

} // namespace wits::scene
