// Reads a level from any supported format into a `Navigation`.
#include "scene/level_file.hpp"

#include "core/text.hpp"
#include "level/geometry_history.hpp"
#include "model/field_tables.hpp"
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "scene/formats/formats.hpp"
#include "scene/moving_ai.hpp"

namespace wits::scene {
namespace {

enum class UpAxis : std::uint8_t { y, z };

void describe(Fields& f, UpAxis& axis) {
    describeChoice(f, axis, {"y", "z"});
}

/// What a class of objects becomes: a component, or a list of components. They are read when an object uses them,
/// because its properties and its size may complete them.
struct ClassComponents {};

void describe(Fields& f, ClassComponents& /*components*/) {
    const Json* input = f.input();
    if (input == nullptr) return;
    const bool isList = input->is(Json::Type::array);
    if (!isList && !f.expect(Json::Type::object, "a component or a list of components")) return;
    for (const Json& each : isList ? input->items() : std::span(input, 1))
        f.require(!each["component"].text().empty(), {},
                  R"(must be a component, such as {"component": "light"}, or a list of them)");
}

/// The `objects` key: true, false, or an object that gives the components of further classes.
struct ObjectsKey {
    bool on = false;
};

void describe(Fields& f, ObjectsKey& objects) {
    if (f.input() == nullptr || f.input()->is(Json::Type::boolean)) {
        describe(f, objects.on);
    } else if (f.expect(Json::Type::object, "true, false or an object")) {
        Entries<ClassComponents> classes;
        describe(f, classes);
        objects.on = !f.failed();
    }
}

/// The keys of a `navigation` component that name a level file and say how to read it.
struct LevelSource {
    std::string map;
    std::string collisionLayer;
    ObjectsKey objects;
    std::string heightmap;
    float heightScale = 10;
    std::string mesh;
    float scale = 1;
    UpAxis up = UpAxis::y;
    Agency providedBy = Agency::wits;
};

void describe(Fields& f, LevelSource& source) {
    f.add("map", source.map, "A Moving AI or Tiled map file");
    f.add("collisionLayer", source.collisionLayer, "The layer of a Tiled map whose tiles or objects are walls");
    f.add(
        "objects", source.objects,
        "Whether the objects of a Tiled map or glTF file become nodes; or the components of further classes, by name");
    f.add("heightmap", source.heightmap, "A greyscale PNG or 16-bit RAW heightmap");
    f.add("heightScale", source.heightScale, "The height of a white pixel in the heightmap",
          between(0, worldExtent, "m"));
    f.add("mesh", source.mesh, "An OBJ, glTF or GLB file, or one that `wits bake` wrote");
    f.add("scale", source.scale, "The length of one unit of the mesh file", above(0, "m", 1e6));
    f.add("up", source.up, "The up axis of the mesh file");
    f.add("providedBy", source.providedBy,
          "With `host`, the game supplies the level or the paths, and the scene has no source");
}

bool isMeshFile(const std::string& path) {
    return hasAnySuffix(path, {".obj", ".gltf", ".glb"}) || isBakedFile(path);
}

bool isTiledJson(const std::string& path) {
    if (!hasSuffix(path, ".json") || hasSuffix(path, ".scene.json") || !isFile(path)) return false;
    Diagnostics unused;
    const std::optional<Json> json = readJsonFile(path, unused);
    return json && json->find("layers") != nullptr && json->find("nodes") == nullptr;
}

bool isTiledMap(const std::string& path) {
    return hasAnySuffix(path, {".tmx", ".tmj", ".json", ".xml"});
}

Diagnostics readMap(const std::string& path, const LevelSource& source, const ObjectRequest* request,
                    Navigation& navigation) {
    if (isTiledMap(path)) return readTiledMap(path, source.collisionLayer, request, navigation);
    Result<std::vector<std::string>> rows = readMovingAiMap(path);
    if (rows) navigation.rows = std::move(*rows);
    return rows.diagnostics();
}

Diagnostics readHeights(const std::string& path, const LevelSource& source, Navigation& navigation) {
    Result<std::vector<std::vector<float>>> heights = readHeightmap(path, source.heightScale);
    if (heights) navigation.heights = std::move(*heights);
    return heights.diagnostics();
}

/// Reads a baked navmesh. Settings that the component gives in `input` override those in the file.
Diagnostics readBakedMesh(const std::string& path, const Json& input, Navigation& navigation) {
    Result<Navigation> baked = readBakedFile(path);
    if (!baked) return baked.diagnostics();
    const auto keepGiven = [&](std::string_view key, auto member) {
        if (input.find(key) != nullptr) (*baked).*member = navigation.*member;
    };
    keepGiven("cellSize", &Navigation::cellSize);
    keepGiven("maxSlope", &Navigation::maxSlope);
    keepGiven("agentRadius", &Navigation::agentRadius);
    keepGiven("agentHeight", &Navigation::agentHeight);
    keepGiven("maxClimb", &Navigation::maxClimb);
    keepGiven("links", &Navigation::links);
    keepGiven("autoLinks", &Navigation::autoLinks);
    navigation = *std::move(baked);
    return {};
}

Vec3 inWorldSpace(Vec3 at, const LevelSource& source) {
    return (source.up == UpAxis::z ? Vec3{at.x, at.z, -at.y} : at) * source.scale;
}

std::vector<Triangle> inWorldSpace(std::vector<Triangle> triangles, const LevelSource& source) {
    for (Triangle& triangle : triangles) {
        for (Vec3& at : triangle) at = inWorldSpace(at, source);
    }
    return triangles;
}

Diagnostics readMesh(const std::string& path, const LevelSource& source, const ObjectRequest* request,
                     Navigation& navigation) {
    if (!isMeshFile(path) && isFile(path))
        return makeError("a mesh must be an .obj, .gltf or .glb file, or one that `wits bake` wrote", path);
    Result<MeshData> mesh = hasSuffix(path, ".obj") ? readObj(path) : readGltf(path, request);
    if (!mesh) return mesh.diagnostics();
    Diagnostics diagnostics = mesh.diagnostics();
    if (mesh->triangles.empty()) diagnostics.error(path, {}, "this mesh has no triangles");
    navigation.triangles = inWorldSpace(std::move(mesh->triangles), source);
    if (!mesh->legacyTriangles.empty())
        level::GeometryHistory::record(navigation,
                                       {.triangles = inWorldSpace(std::move(mesh->legacyTriangles), source)});
    return diagnostics;
}

Diagnostics readSource(const Fields& f, std::string_view key, const std::string& path, const LevelSource& source,
                       LevelObjects& objects, Navigation& navigation) {
    const ReadLog::LevelScope logging;
    ObjectRequest request{(*f.input())["objects"], FieldPass::of(f), {}, objects};
    for (Vec3& axis : request.meshToWorld.axes) axis = inWorldSpace(axis, source);
    const ObjectRequest* requestIfOn = source.objects.on ? &request : nullptr;
    if (key == "map") return readMap(path, source, requestIfOn, navigation);
    if (key == "heightmap") return readHeights(path, source, navigation);
    if (isBakedFile(path)) return readBakedMesh(path, *f.input(), navigation);
    return readMesh(path, source, requestIfOn, navigation);
}

/// A `navigation` component that is read without a scene.
struct StandaloneNavigation {
    Navigation& navigation;
    LevelObjects* objects;
};

void describe(Fields& f, StandaloneNavigation& standalone) {
    readNavigation(f, {}, standalone.navigation, standalone.objects);
}

bool isHeightmapFile(const std::string& path) {
    return hasSuffix(path, ".png") || isRawHeightmap(path);
}

void readStandalone(const std::string& path, Json component, FieldPass& pass, StandaloneNavigation standalone) {
    component.set(isMeshFile(path) ? "mesh" : isHeightmapFile(path) ? "heightmap" : "map", path);
    readFields(component, standalone, pass);
}

} // namespace

void readNavigation(Fields& f, const std::string& folder, Navigation& navigation, LevelObjects* objects) {
    LevelSource source;
    describe(f, navigation);
    describe(f, source);

    const Json& input = *f.input();
    int sources = source.providedBy == Agency::host ? 1 : 0;
    for (const char* key : {"rows", "size", "map", "heightmap", "heights", "mesh"})
        sources += input[key].is(Json::Type::null) ? 0 : 1;
    f.require(
        sources == 1 || f.failed(), {},
        R"(needs exactly one of "rows", "size", "map", "heightmap", "heights" and "mesh", or else "providedBy": "host")");
    for (const char* key : {"scale", "up"})
        f.require(source.providedBy != Agency::host || input.find(key) == nullptr, key, "applies only to a mesh file");
    f.require(!source.objects.on || isTiledMap(source.map) || hasAnySuffix(source.mesh, {".gltf", ".glb"}), "objects",
              "applies only to a Tiled map or a glTF file");
    LevelObjects dropped{folder};
    for (const char* key : {"map", "heightmap", "mesh"}) {
        if (!input[key].is(Json::Type::text)) continue;
        const std::string path = joinPath(folder, std::string(input[key].text()));
        Diagnostics found = readSource(f, key, path, source, objects != nullptr ? *objects : dropped, navigation);
        if (found.errors() == 0 && !f.failed()) found.add(checkFields(navigation).placed(path, {}));
        FieldPass::of(f).diagnostics.add(found.placed(FieldPass::of(f).file, input[key].place(), f.path()));
    }
}

bool canHoldObjects(const std::string& path) {
    return hasAnySuffix(path, {".gltf", ".glb"}) || (isTiledMap(path) && !isBakedFile(path));
}

bool isRawHeightmap(const std::string& path) {
    return hasAnySuffix(path, {".r16", ".raw"});
}

bool isLevelFile(const std::string& path) {
    return hasAnySuffix(path, {".map", ".tmx", ".tmj"}) || isHeightmapFile(path) || isMeshFile(path) ||
           isTiledJson(path);
}

bool isLevelInFolder(const std::string& path, bool besideScenes) {
    if (besideScenes) return hasAnySuffix(path, {".map", ".navmesh"});
    return !isHeightmapFile(path) && isLevelFile(path);
}

Result<Navigation> readLevelFile(const std::string& path, const Json& settings) {
    Navigation navigation;
    Diagnostics diagnostics;
    FieldPass pass{diagnostics};
    readStandalone(path, settings, pass, {navigation, nullptr});
    if (diagnostics.errors() > 0) return diagnostics;
    return {std::move(navigation), std::move(diagnostics)};
}

void readLevelWithObjects(const std::string& path, FieldPass& pass, Navigation& navigation, LevelObjects& objects) {
    readStandalone(path, Json::object({{"objects", canHoldObjects(path)}}), pass, {navigation, &objects});
}

} // namespace wits::scene
