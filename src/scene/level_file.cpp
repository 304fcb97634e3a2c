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

/// The keys of a `navigation` component that name a level file and say how to read it.
struct LevelSource {
    std::string map;
    std::string collisionLayer;
    std::string heightmap;
    float heightScale = 10;
    std::string mesh;
    float scale = 1;
    UpAxis up = UpAxis::y;
    Agency providedBy = Agency::wits;
};

void describe(Fields& f, LevelSource& source) {
    f.add("map", source.map, "A Moving AI or Tiled map file");
    f.add("collisionLayer", source.collisionLayer, "The layer of a Tiled map whose tiles are walls");
    f.add("heightmap", source.heightmap, "A greyscale PNG heightmap");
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

Diagnostics readMap(const std::string& path, const LevelSource& source, Navigation& navigation) {
    if (!hasAnySuffix(path, {".tmx", ".tmj", ".json", ".xml"})) {
        Result<std::vector<std::string>> rows = readMovingAiMap(path);
        if (rows) navigation.rows = std::move(*rows);
        return rows.diagnostics();
    }
    Result<TiledGrid> grid = readTiledMap(path, source.collisionLayer);
    if (!grid) return grid.diagnostics();
    navigation.rows = std::move(grid->rows);
    navigation.originX += grid->firstTile.x * navigation.cellSize.value_or(1);
    navigation.originZ += grid->firstTile.z * navigation.cellSize.value_or(1);
    return {};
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
    navigation = *std::move(baked);
    return {};
}

Result<MeshData> readMeshFile(const std::string& path) {
    if (hasSuffix(path, ".obj")) return readObj(path);
    Result<std::vector<Triangle>> triangles = readGltf(path);
    if (!triangles) return triangles.diagnostics();
    return MeshData{*std::move(triangles)};
}

std::vector<Triangle> inWorldSpace(std::vector<Triangle> triangles, const LevelSource& source) {
    for (Triangle& triangle : triangles) {
        for (Vec3& at : triangle) at = (source.up == UpAxis::z ? Vec3{at.x, at.z, -at.y} : at) * source.scale;
    }
    return triangles;
}

Diagnostics readMesh(const std::string& path, const LevelSource& source, Navigation& navigation) {
    if (!isMeshFile(path) && isFile(path))
        return makeError("a mesh must be an .obj, .gltf or .glb file, or one that `wits bake` wrote", path);
    Result<MeshData> mesh = readMeshFile(path);
    if (!mesh) return mesh.diagnostics();
    Diagnostics diagnostics = mesh.diagnostics();
    if (mesh->triangles.empty()) diagnostics.error(path, {}, "this mesh has no triangles");
    navigation.triangles = inWorldSpace(std::move(mesh->triangles), source);
    if (!mesh->legacyTriangles.empty())
        level::GeometryHistory::record(navigation,
                                       {.triangles = inWorldSpace(std::move(mesh->legacyTriangles), source)});
    return diagnostics;
}

Diagnostics readSource(std::string_view key, const std::string& path, const LevelSource& source, const Json& input,
                       Navigation& navigation) {
    if (key == "map") return readMap(path, source, navigation);
    if (key == "heightmap") return readHeights(path, source, navigation);
    return isBakedFile(path) ? readBakedMesh(path, input, navigation) : readMesh(path, source, navigation);
}

/// A `navigation` component that is read without a scene.
struct StandaloneNavigation {
    Navigation navigation;
};

void describe(Fields& f, StandaloneNavigation& standalone) {
    readNavigation(f, {}, standalone.navigation);
}

} // namespace

void readNavigation(Fields& f, const std::string& folder, Navigation& navigation) {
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
    for (const char* key : {"map", "heightmap", "mesh"}) {
        if (!input[key].is(Json::Type::text)) continue;
        const std::string path = joinPath(folder, std::string(input[key].text()));
        Diagnostics found = readSource(key, path, source, input, navigation);
        if (found.errors() == 0 && !f.failed()) found.add(checkFields(navigation).placed(path, {}));
        FieldPass::of(f).diagnostics.add(found.placed(FieldPass::of(f).file, input[key].place(), f.path()));
    }
}

bool isLevelFile(const std::string& path) {
    return hasAnySuffix(path, {".map", ".tmx", ".tmj", ".png"}) || isMeshFile(path) || isTiledJson(path);
}

bool isLevelInFolder(const std::string& path, bool besideScenes) {
    if (besideScenes) return hasAnySuffix(path, {".map", ".navmesh"});
    return !hasSuffix(path, ".png") && isLevelFile(path);
}

Result<Navigation> readLevelFile(const std::string& path, const Json& settings) {
    Json component = settings;
    component.set(isMeshFile(path) ? "mesh" : hasSuffix(path, ".png") ? "heightmap" : "map", path);
    StandaloneNavigation standalone;
    Diagnostics diagnostics;
    if (!readFields(component, standalone, diagnostics)) return diagnostics;
    return {std::move(standalone.navigation), std::move(diagnostics)};
}

} // namespace wits::scene
