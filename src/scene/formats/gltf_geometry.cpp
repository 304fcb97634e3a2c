// Validates and filters a glTF document. Small rules are combined into a schema of the parts that describe geometry.
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "scene/formats/gltf.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

/// Validates a JSON value, and returns the part of it to keep.
using GltfRule = std::function<Json(Fields&)>;

struct GltfValue {
    const GltfRule& rule;
    Json filtered{};
};

void describe(Fields& f, GltfValue& value) {
    value.filtered = value.rule(f);
}

struct GltfKey {
    std::string_view key;
    GltfRule rule;
    bool required = false;
};

template <class T>
Json gltfScalar(Fields& f) {
    T value{};
    describe(f, value);
    return value;
}

Json gltfUnsigned(Fields& f) {
    Json value = gltfScalar<int>(f);
    f.require(value.integer() >= 0, {}, "must not be negative");
    return value;
}

/// Returns a rule for a list of `size` items, or of any length if `size` is 0.
GltfRule gltfList(GltfRule rule, std::size_t size = 0) {
    return [rule = std::move(rule), size](Fields& f) {
        Json list = Json::array();
        if (!f.expect(Json::Type::array, "a list")) return list;
        if (size != 0 && f.input()->items().size() != size) f.fail(fmt::format("must hold {} numbers", size));
        for (std::size_t index = 0; index < f.input()->items().size(); ++index) {
            GltfValue item{rule};
            f.item(index, item);
            list.push(std::move(item.filtered));
        }
        return list;
    };
}

GltfRule gltfObject(std::vector<GltfKey> keys) {
    return [keys = std::move(keys)](Fields& f) {
        Json object = Json::object();
        f.ignoreOtherKeys();
        for (const auto& [key, rule, required] : keys) {
            GltfValue value{rule};
            required ? f.need(key, value, "glTF requires it") : f.add(key, value, {});
            if (!value.filtered.is(Json::Type::null)) object.set(key, std::move(value.filtered));
        }
        return object;
    };
}

/// Returns a rule for an index into `list`. `kind` is what error messages call the list's items.
GltfRule gltfIndex(const Json& list, std::string_view kind) {
    return [count = std::ssize(list.items()), kind](Fields& f) {
        Json index = gltfUnsigned(f);
        if (!f.failed() && index.integer() >= count)
            f.fail(fmt::format("names {} {}, which the file does not have", kind, index.integer()));
        return index;
    };
}

GltfRule gltfBufferView(const Json& document) {
    const GltfKey buffer{"buffer", gltfIndex(document["buffers"], "buffer"), true};
    const GltfKey offset{"byteOffset", gltfUnsigned};
    const GltfKey length{"byteLength", gltfUnsigned, true};
    std::vector<GltfKey> keys{buffer, offset, length, {"byteStride", gltfUnsigned}};
    // Where the extension is optional, the view itself holds the same data uncompressed.
    const auto isMeshopt = [](const Json& name) { return name.text() == gltfMeshopt; };
    if (std::ranges::any_of(document["extensionsRequired"].items(), isMeshopt)) {
        const GltfRule packed = gltfObject({buffer,
                                            offset,
                                            length,
                                            {"byteStride", gltfUnsigned, true},
                                            {"count", gltfUnsigned, true},
                                            {"mode", gltfScalar<std::string>, true},
                                            {"filter", gltfScalar<std::string>}});
        keys.push_back({"extensions", gltfObject({{gltfMeshopt, packed}})});
    }
    return gltfObject(std::move(keys));
}

GltfRule gltfAccessor(const Json& document) {
    const GltfRule view = gltfIndex(document["bufferViews"], "buffer view");
    const GltfKey offset{"byteOffset", gltfUnsigned};
    const GltfKey componentType{"componentType", gltfUnsigned, true};
    const GltfKey count{"count", gltfUnsigned, true};
    const GltfRule sparse =
        gltfObject({count,
                    {"indices", gltfObject({{"bufferView", view, true}, offset, componentType}), true},
                    {"values", gltfObject({{"bufferView", view, true}, offset}), true}});
    return gltfObject({{"bufferView", view},
                       offset,
                       componentType,
                       count,
                       {"type", gltfScalar<std::string>, true},
                       {"normalized", gltfScalar<bool>},
                       {"sparse", sparse}});
}

GltfRule gltfDocument(const Json& document) {
    const GltfRule nodes = gltfList(gltfIndex(document["nodes"], "node"));
    const GltfRule accessor = gltfIndex(document["accessors"], "accessor");
    const GltfRule instances = gltfObject(
        {{"attributes", gltfObject({{"TRANSLATION", accessor}, {"ROTATION", accessor}, {"SCALE", accessor}})}});
    const GltfRule node = gltfObject({{"mesh", gltfIndex(document["meshes"], "mesh")},
                                      {"extensions", gltfObject({{gltfInstancing, instances}})},
                                      {"children", nodes},
                                      {"matrix", gltfList(gltfScalar<double>, 16)},
                                      {"rotation", gltfList(gltfScalar<double>, 4)},
                                      {"scale", gltfList(gltfScalar<double>, 3)},
                                      {"translation", gltfList(gltfScalar<double>, 3)}});
    const GltfRule primitive = gltfObject(
        {{"attributes", gltfObject({{"POSITION", accessor}}), true}, {"indices", accessor}, {"mode", gltfUnsigned}});
    return gltfObject(
        {{"asset", gltfObject({{"version", gltfScalar<std::string>, true}}), true},
         {"extensionsRequired", gltfList(gltfScalar<std::string>)},
         {"scene", gltfIndex(document["scenes"], "scene")},
         {"scenes", gltfList(gltfObject({{"nodes", nodes}}))},
         {"nodes", gltfList(node)},
         {"meshes", gltfList(gltfObject({{"primitives", gltfList(primitive)}}))},
         {"accessors", gltfList(gltfAccessor(document))},
         {"bufferViews", gltfList(gltfBufferView(document))},
         {"buffers", gltfList(gltfObject({{"byteLength", gltfUnsigned, true}, {"uri", gltfScalar<std::string>}}))}});
}

} // namespace

Json gltfGeometry(const Json& document, const std::string& path, Diagnostics& diagnostics) {
    const GltfRule rule = gltfDocument(document);
    GltfValue value{rule};
    readFields(document, value, diagnostics, path);
    return std::move(value.filtered);
}

} // namespace wits::scene
