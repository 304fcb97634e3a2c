// Describes the nodes of a glTF scene to `ObjectNodes`. Their `extras` hold what Blender calls custom properties.
#include "core/text.hpp"
#include "scene/formats/gltf.hpp"
#include "scene/formats/object_nodes.hpp"

#include <fmt/format.h>

#include <numeric>

namespace wits::scene {
namespace {

/// Returns the name in a reference to a node, or nothing for any other value. Blender writes a property that points
/// to an object as `{"name": "Path", "type": "Object"}`.
std::optional<std::string_view> blenderReference(const Json& value) {
    if (!equalIgnoringCase(value["type"].text(), "Object") || !value["name"].is(Json::Type::text)) return std::nullopt;
    return value["name"].text();
}

/// Returns the direction of a node's X axis. It prefers the Z axis as the source, since that is the node's front.
Vec3 sideOfFrame(const AffineTransform& frame) {
    const Vec3 side = flat(normalized(frame.axes[0]));
    const Vec3 front = flat(normalized(frame.axes[2]));
    return length(front) + 1e-3F >= length(side) ? Vec3{front.z, 0, -front.x} : side;
}

class GltfNodeReader {
public:
    GltfNodeReader(const GltfFile& file, const ObjectRequest& request, GltfScene& scene)
        : file_(file), toWorld_(request.meshToWorld), scene_(scene), nodes_(request, file.path, file.diagnostics),
          entries_(scene.nodes.size()) {}

    void read() {
        std::vector<std::size_t> inFileOrder(scene_.nodes.size());
        std::iota(inFileOrder.begin(), inFileOrder.end(), 0);
        std::ranges::sort(inFileOrder, {}, [&](std::size_t at) { return scene_.nodes[at].index; });
        for (const std::size_t at : inFileOrder) {
            const Json& json = jsonOfNode(at);
            entries_[at].name =
                nodes_.claim(json["extras"]["class"].text(), json["name"].text(), scene_.nodes[at].index, json.place());
            byName_.emplace(json["name"].text(), at);
        }
        // The scene lists the children of a node in reverse.
        for (std::size_t at = scene_.nodes.size(); at-- > 0;) {
            if (const int parent = scene_.nodes[at].parent; parent >= 0) entries_[parent].children.push_back(at);
        }
        separateTriangles();
        for (const std::size_t at : inFileOrder) {
            if (!entries_[at].name.empty() && !nodes_.isFull()) addNode(at);
        }
    }

private:
    /// What is known about one of `GltfScene::nodes`.
    struct Entry {
        /// The name of the scene node that it becomes, or empty if it becomes none.
        std::string name;
        std::vector<std::size_t> children;
        /// The nearest of itself and its ancestors that becomes a scene node, or null.
        Entry* owner = nullptr;
        /// The corners of the triangles that it owns, in world space.
        std::vector<Vec3> corners;
    };

    [[nodiscard]] const Json& jsonOfNode(std::size_t at) const {
        return file_.document["nodes"].items()[scene_.nodes[at].index];
    }

    /// Moves the triangles of objects out of the level's geometry.
    void separateTriangles() {
        std::vector<Triangle>& triangles = scene_.mesh.triangles;
        std::size_t next = 0;
        std::size_t kept = 0;
        for (std::size_t at = 0; at < entries_.size(); ++at) {
            const GltfNode& node = scene_.nodes[at];
            Entry& entry = entries_[at];
            entry.owner = !entry.name.empty() ? &entry : (node.parent >= 0 ? entries_[node.parent].owner : nullptr);
            for (; next < node.trianglesEnd; ++next) {
                if (entry.owner == nullptr) {
                    triangles[kept++] = triangles[next];
                    continue;
                }
                for (const Vec3 corner : triangles[next]) entry.owner->corners.push_back(toWorld_.point(corner));
            }
        }
        triangles.resize(kept);
    }

    /// A route is a node whose children are its waypoints.
    void setRoute(std::string_view name, LevelObject& object) {
        const auto [first, end] = byName_.equal_range(name);
        const bool isUnique = first != end && std::next(first) == end;
        if (!isUnique || entries_[first->second].children.empty()) {
            nodes_.fail(object, "route",
                        fmt::format("refers to {}, but {}", inQuotes(name),
                                    isUnique ? "that node has no children to be its waypoints"
                                             : (first == end ? "no node of the scene has that name"
                                                             : "more than one node has that name")));
            return;
        }
        for (const std::size_t child : entries_[first->second].children)
            object.route.push_back(toWorld_.point(scene_.nodes[child].frame.origin));
    }

    void addProperty(const Json::Member& property, LevelObject& object) {
        const std::optional<std::string_view> reference = blenderReference(property.value);
        const std::string_view text = reference.value_or(property.value.text());
        if (property.key == "route" && (reference || property.value.is(Json::Type::text)) && !text.starts_with('[') &&
            !text.starts_with('{')) {
            if (!text.empty()) setRoute(text, object);
        } else if (property.key != "class") {
            object.properties.push_back({property.key, reference ? Json(text) : property.value});
        }
    }

    void addNode(std::size_t at) {
        const Json& json = jsonOfNode(at);
        const Entry& entry = entries_[at];
        const AffineTransform frame = toWorld_.then(scene_.nodes[at].frame);
        const Vec3 side = sideOfFrame(frame);
        LevelObject object{json.place(), entry.name, json["extras"]["class"].text(), frame.origin, yawOfSide(side)};
        if (!entry.corners.empty()) object.box = ObjectBox::around(entry.corners, side);
        if (json["extensions"].find(gltfInstancing) != nullptr)
            file_.diagnostics.warning(
                file_.path, json.place(),
                fmt::format("{} is instanced, but all its instances become one node", inQuotes(entry.name)));
        for (const Json::Member& property : json["extras"].members()) addProperty(property, object);
        nodes_.add(object);
    }

    const GltfFile& file_;
    AffineTransform toWorld_;
    GltfScene& scene_;
    ObjectNodes nodes_;
    std::vector<Entry> entries_;
    std::multimap<std::string_view, std::size_t> byName_;
};

} // namespace

void readGltfNodes(const GltfFile& file, const ObjectRequest& request, GltfScene& scene) {
    GltfNodeReader(file, request, scene).read();
}

} // namespace wits::scene
