// Flattens the node hierarchy of a glTF scene into one list of triangles.
#include "core/affine_transform.hpp"
#include "core/geometry.hpp"
#include "core/text.hpp"
#include "scene/formats/gltf.hpp"
#include "scene/formats/gltf_accessor.hpp"

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <numeric>
#include <set>

namespace wits::scene {
namespace {

float gltfCoordinate(double number) {
    return static_cast<float>(std::clamp(number, -1e30, 1e30));
}

Vec3 vectorAt(const std::vector<double>& numbers, std::size_t first, Vec3 absent = {}) {
    const auto part = [&](std::size_t at) { return gltfCoordinate(numbers[first + at]); };
    return first + 3 <= numbers.size() ? Vec3{part(0), part(1), part(2)} : absent;
}

/// Returns the transform of a translation, a rotation quaternion and a scale. Each list may be empty.
AffineTransform gltfTransform(const std::vector<double>& translation, const std::vector<double>& rotation,
                              const std::vector<double>& scaling) {
    const Vec3 axisPart = vectorAt(rotation, 0);
    const float w = vectorAt(rotation, 1, {0, 0, 1}).z;
    const auto rotated = [&](Vec3 v) { return v + cross(axisPart, cross(axisPart, v) + v * w) * 2; };
    const Vec3 scale = vectorAt(scaling, 0, {1, 1, 1});
    return {vectorAt(translation, 0), {rotated({scale.x, 0, 0}), rotated({0, scale.y, 0}), rotated({0, 0, scale.z})}};
}

AffineTransform localTransformOf(const tinygltf::Node& node) {
    if (node.matrix.size() != 16) return gltfTransform(node.translation, node.rotation, node.scale);
    return {vectorAt(node.matrix, 12), {vectorAt(node.matrix, 0), vectorAt(node.matrix, 4), vectorAt(node.matrix, 8)}};
}

/// The instances of a node's mesh. A node that is not instanced has no accessors, and one instance.
struct GltfInstances {
    static constexpr std::array<std::pair<std::string_view, std::size_t>, 3> attributes{
        {{"TRANSLATION", 3}, {"ROTATION", 4}, {"SCALE", 3}}};

    /// The accessor of each of `attributes`, or null.
    std::array<const GltfAccessor*, 3> accessors{};
    std::optional<std::size_t> count;

    [[nodiscard]] AffineTransform transformOf(std::size_t instance) const {
        std::array<std::vector<double>, 3> parts;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            for (std::size_t axis = 0; accessors[part] != nullptr && axis < attributes[part].second; ++axis)
                parts[part].push_back(accessors[part]->at(instance, axis));
        }
        return gltfTransform(parts[0], parts[1], parts[2]);
    }
};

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

class GltfFlattener {
public:
    GltfFlattener(const GltfFile& file, const tinygltf::Model& model) : file_(file), model_(model) {}

    GltfScene flatten() {
        GltfScene scene{placeNodes()};
        if (file_.diagnostics.errors() > 0) return {};
        scene.mesh.triangles.reserve(static_cast<std::size_t>(triangleCount_));
        for (GltfNode& node : scene.nodes) {
            addInstances(node, scene.mesh.triangles);
            node.trianglesEnd = scene.mesh.triangles.size();
            // Release 0.1.0 ignored instancing.
            if (hasInstances_) addMesh(node, node.frame, scene.mesh.legacyTriangles);
        }
        return scene;
    }

private:
    void fail(std::string_view list, int index, const std::string& message) {
        file_.diagnostics.error(file_.path, file_.placeOf(list, index), message);
    }

    void warn(std::string_view list, std::size_t index, const std::string& message) {
        file_.diagnostics.warning(file_.path, file_.placeOf(list, index), message);
    }

    /// Returns the nodes of the scene. It also counts their triangles, so that an oversized scene is rejected before
    /// they are allocated.
    std::vector<GltfNode> placeNodes() {
        std::vector<GltfNode> placed;
        std::vector<std::pair<int, int>> stack; // A node, and the position of its parent in `placed`.
        for (const int root : rootsOf(model_)) stack.emplace_back(root, -1);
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
            for (const int child : node.children) stack.emplace_back(child, static_cast<int>(placed.size()));
            const AffineTransform outer = parent >= 0 ? placed[parent].frame : AffineTransform{};
            placed.push_back({index, parent, outer.then(localTransformOf(node))});
            if (node.mesh >= 0) countTriangles(index);
        }
        warnOfOtherScenes(seen);
        return placed;
    }

    void countTriangles(int node) {
        const std::optional<std::size_t> instances = instancesOf(node).count;
        hasInstances_ = hasInstances_ || instances.has_value();
        for (const GltfSurface& surface : surfacesOf(model_.nodes[node].mesh)) {
            const auto triangles = static_cast<double>(surface.triangles());
            triangleCount_ += triangles * static_cast<double>(instances.value_or(1));
            legacyCount_ += triangles;
        }
        if (std::max(triangleCount_, legacyCount_) > limits::triangles) {
            triangleCount_ = HUGE_VAL;
            fail("nodes", node, tooManyTriangles());
        }
        warnIfDeformed(node);
    }

    void warnOfOtherScenes(const std::vector<bool>& seen) {
        for (std::size_t index = 0; index < model_.scenes.size() && file_.diagnostics.errors() == 0; ++index) {
            if (std::ranges::all_of(model_.scenes[index].nodes, [&](int root) { return seen[root]; })) continue;
            warn("scenes", index, fmt::format("scene {} is left out: only the default scene is read", index));
        }
    }

    /// A skin, or a morph target that has a weight, would move a mesh's vertices away from where they are read.
    void warnIfDeformed(int node) {
        const Json& json = file_.document["nodes"].items()[node];
        const auto hasWeight = [](const Json& owner) {
            return std::ranges::any_of(owner["weights"].items(), [](const Json& each) { return each.number() != 0; });
        };
        const int mesh = model_.nodes[node].mesh;
        if (json.find("skin") != nullptr || hasWeight(json))
            warn("nodes", node, fmt::format("node {} is read without its skin or morph targets", node));
        if (checkedMeshes_.insert(mesh).second && hasWeight(file_.document["meshes"].items()[mesh]))
            warn("meshes", mesh, fmt::format("mesh {} is read without its morph targets", mesh));
    }

    GltfInstances instancesOf(int node) {
        const Json& given = file_.geometry["nodes"].items()[node]["extensions"][gltfInstancing]["attributes"];
        GltfInstances instances;
        for (std::size_t part = 0; part < instances.accessors.size(); ++part) {
            const auto& [name, width] = GltfInstances::attributes[part];
            const Json* index = given.find(name);
            const GltfAccessor* values =
                index != nullptr ? accessor(static_cast<int>(index->integer()), width) : nullptr;
            if (values == nullptr) continue;
            if (instances.count.value_or(values->size()) != values->size())
                fail("nodes", node, fmt::format("the instance attributes of node {} differ in their counts", node));
            instances.accessors[part] = values;
            instances.count = values->size();
        }
        return instances;
    }

    void addInstances(const GltfNode& node, std::vector<Triangle>& triangles) {
        const int mesh = model_.nodes[node.index].mesh;
        if (mesh < 0 || surfacesOf(mesh).empty()) return;
        const GltfInstances instances = instancesOf(node.index);
        if (!instances.count) addMesh(node, node.frame, triangles);
        for (std::size_t each = 0; each < instances.count.value_or(0) && file_.diagnostics.errors() == 0; ++each)
            addMesh(node, node.frame.then(instances.transformOf(each)), triangles);
    }

    void addMesh(const GltfNode& node, const AffineTransform& frame, std::vector<Triangle>& triangles) {
        const int mesh = model_.nodes[node.index].mesh;
        if (mesh < 0) return;
        for (const GltfSurface& surface : surfacesOf(mesh)) add(surface, frame, triangles);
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
            const tinygltf::Accessor& corners = model_.accessors[position->second];
            if (corners.bufferView < 0 && !corners.sparse.isSparse)
                warn("meshes", mesh, fmt::format("part of mesh {} is left out: its positions have no data", mesh));
            if (surface.positions != nullptr && surface.triangles() > 0) found->second.push_back(surface);
        }
        return found->second;
    }

    void add(const GltfSurface& surface, const AffineTransform& frame, std::vector<Triangle>& triangles) {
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
            triangles.push_back(triangle);
        }
        if (badIndex) {
            fail("accessors", surface.indicesIndex,
                 fmt::format("a triangle names vertex {}, but its mesh has only {}", *badIndex, positions.size()));
        }
    }

    const GltfFile& file_;
    const tinygltf::Model& model_;
    std::map<std::pair<int, std::size_t>, Result<GltfAccessor>> accessors_;
    std::map<int, std::vector<GltfSurface>> surfaces_;
    std::set<int> checkedMeshes_;
    // The number of triangles with instancing, and without it.
    double triangleCount_ = 0;
    double legacyCount_ = 0;
    bool hasInstances_ = false;
};

} // namespace

GltfScene flattenGltfScene(const GltfFile& file, const tinygltf::Model& model) {
    return GltfFlattener(file, model).flatten();
}

} // namespace wits::scene
