#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "scene/formats/gltf.hpp"

#include <fmt/format.h>

namespace wits::scene {
namespace {

/// Checks a value, and answers with what to keep of it.
using GltfRule = std::function<Json(Fields&)>;

struct GltfValue {
    const GltfRule& rule;
    Json kept{};
};

void describe(Fields& f, GltfValue& value) {
    value.kept = value.rule(f);
}

struct GltfKey {
    std::string_view key;
    GltfRule rule;
    bool required = false;
};

template <class T>
Json gltfPlain(Fields& f) {
    T value{};
    describe(f, value);
    return value;
}

Json gltfWhole(Fields& f) {
    Json whole = gltfPlain<int>(f);
    f.require(whole.integer() >= 0, {}, "must not be negative");
    return whole;
}

/// Of any length, if `size` is 0.
GltfRule gltfList(GltfRule rule, std::size_t size = 0) {
    return [rule = std::move(rule), size](Fields& f) {
        Json list = Json::array();
        if (!f.expect(Json::Type::array, "a list")) return list;
        if (size != 0 && f.input()->items().size() != size) f.fail(fmt::format("must hold {} numbers", size));
        for (std::size_t index = 0; index < f.input()->items().size(); ++index) {
            GltfValue item{rule};
            f.item(index, item);
            list.push(std::move(item.kept));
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
            if (!value.kept.is(Json::Type::null)) object.set(key, std::move(value.kept));
        }
        return object;
    };
}

/// Into a list of the document, whose items are each called `kind`.
GltfRule gltfIndex(const Json& list, std::string_view kind) {
    return [count = std::ssize(list.items()), kind](Fields& f) {
        Json index = gltfWhole(f);
        if (!f.failed() && index.integer() >= count)
            f.fail(fmt::format("names {} {}, which the file does not have", kind, index.integer()));
        return index;
    };
}

Json gltfExtension(Fields& f) {
    Json name = gltfPlain<std::string>(f);
    if (name.text().ends_with("_compression"))
        f.fail(fmt::format("is {}; export the file without compression", inQuotes(name.text())));
    return name;
}

GltfRule gltfAccessor(const Json& document) {
    const GltfRule view = gltfIndex(document["bufferViews"], "buffer view");
    const GltfKey offset{"byteOffset", gltfWhole};
    const GltfKey componentType{"componentType", gltfWhole, true};
    const GltfKey count{"count", gltfWhole, true};
    const GltfRule sparse =
        gltfObject({count,
                    {"indices", gltfObject({{"bufferView", view, true}, offset, componentType}), true},
                    {"values", gltfObject({{"bufferView", view, true}, offset}), true}});
    return gltfObject({{"bufferView", view},
                       offset,
                       componentType,
                       count,
                       {"type", gltfPlain<std::string>, true},
                       {"normalized", gltfPlain<bool>},
                       {"sparse", sparse}});
}

GltfRule gltfDocument(const Json& document) {
    const GltfRule nodes = gltfList(gltfIndex(document["nodes"], "node"));
    const GltfRule accessor = gltfIndex(document["accessors"], "accessor");
    const GltfRule node = gltfObject({{"mesh", gltfIndex(document["meshes"], "mesh")},
                                      {"children", nodes},
                                      {"matrix", gltfList(gltfPlain<double>, 16)},
                                      {"rotation", gltfList(gltfPlain<double>, 4)},
                                      {"scale", gltfList(gltfPlain<double>, 3)},
                                      {"translation", gltfList(gltfPlain<double>, 3)}});
    const GltfRule primitive = gltfObject(
        {{"attributes", gltfObject({{"POSITION", accessor}}), true}, {"indices", accessor}, {"mode", gltfWhole}});
    const GltfRule view = gltfObject({{"buffer", gltfIndex(document["buffers"], "buffer"), true},
                                      {"byteOffset", gltfWhole},
                                      {"byteLength", gltfWhole, true},
                                      {"byteStride", gltfWhole}});
    return gltfObject(
        {{"asset", gltfObject({{"version", gltfPlain<std::string>, true}}), true},
         {"extensionsRequired", gltfList(gltfExtension)},
         {"scene", gltfIndex(document["scenes"], "scene")},
         {"scenes", gltfList(gltfObject({{"nodes", nodes}}))},
         {"nodes", gltfList(node)},
         {"meshes", gltfList(gltfObject({{"primitives", gltfList(primitive)}}))},
         {"accessors", gltfList(gltfAccessor(document))},
         {"bufferViews", gltfList(view)},
         {"buffers", gltfList(gltfObject({{"byteLength", gltfWhole, true}, {"uri", gltfPlain<std::string>}}))}});
}

} // namespace

Json gltfGeometry(const Json& document, const std::string& path, Diagnostics& diagnostics) {
    const GltfRule rule = gltfDocument(document);
    GltfValue whole{rule};
    readFields(document, whole, diagnostics, path);
    return std::move(whole.kept);
}

} // namespace wits::scene
