// Fuzzes the readers of Moving AI maps and scenarios, Tiled maps and their objects, meshes, heightmaps and baked
// navmeshes.
#include "core/file_header.hpp"
#include "core/geometry.hpp"
#include "folders.hpp"
#include "nav/surface.hpp"
#include "scene/baked_file.hpp"
#include "scene/files.hpp"
#include "scene/formats/unpack.hpp"
#include "scene/level_world.hpp"
#include "scene/moving_ai.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <cmath>

namespace wits::fuzz {
namespace {

constexpr FileFormat bakedFormat{"MESH", {}, 1};

template <class T>
std::string rawBytes(const std::vector<T>& numbers) {
    return std::string(textOf(std::as_bytes(std::span(numbers))));
}

std::string bigEndian(std::size_t number) {
    return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
            static_cast<char>(number)};
}

/// A zlib stream of one block that is not compressed.
std::string stored(std::string_view bytes) {
    std::size_t sum = 1;
    std::size_t sums = 0;
    for (const unsigned char byte : bytes) sums = (sums + (sum = (sum + byte) % 65'521)) % 65'521;
    const auto size = static_cast<std::uint16_t>(bytes.size());
    return "\x78\x01\x01" + rawBytes<std::uint16_t>({size, static_cast<std::uint16_t>(~size)}).append(bytes) +
           bigEndian(sums << 16U | sum);
}

/// Builds a PNG file from `bare`, which holds the 13 header bytes and then the rows.
std::string pngOf(std::string_view bare) {
    const auto chunk = [](const std::string& kind, std::string_view data) {
        const std::string both = kind + std::string(data);
        return bigEndian(data.size()) + both + bigEndian(scene::crc32Of(both));
    };
    const std::string_view header = bare.substr(0, 13);
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + chunk("IDAT", stored(bare.substr(header.size()))) +
           chunk("IEND", {});
}

std::string glbOf(std::string document, const std::string& buffer) {
    document.append((4 - document.size() % 4) % 4, ' ');
    const auto size = [](const std::string& part, std::size_t more = 0) {
        return static_cast<std::uint32_t>(part.size() + more);
    };
    return "glTF" + rawBytes<std::uint32_t>({2, size(document, buffer.size() + 28), size(document)}) + "JSON" +
           document + rawBytes<std::uint32_t>({size(buffer), 0x004e'4942}) + buffer;
}

/// Adds the checksums that inputs may leave out, because any mutation of a file with a checksum would be rejected at
/// once.
void addChecksums(Folder& folder) {
    for (auto& [name, contents] : folder) {
        if (name == "bare.png") contents = pngOf(contents);
        if (name == "bare.navmesh") contents = textOf(wrapFile(bakedFormat, bytesOf(contents)));
    }
}

File sceneOn(std::string_view keys) {
    return {"a.scene.json",
            fmt::format(R"({{"nodes": [{{"components": [{{"component": "navigation", {}}}]}}]}})", keys)};
}

constexpr const char* ramp =
    "v 0 0 0\nv 0 0 3\nv 3 0 3\nv 3 0 0\nv 5 1 3\nv 5 1 0 # top\nf 1/1/1 2 3 \\\n4\nf 4 3 -2 -1\n";

std::string bareNavmesh() {
    Registry registry;
    registry.files =
        storeOf({sceneOn(R"("mesh": "a.obj", "links": [{"from": [1, 0, 1], "to": [4, 0.5, 2]}])"), {"a.obj", ramp}});
    const level::Mesh mesh(readScene("a.scene.json", registry)->navigation);
    nav::bakeAll(mesh);
    const Bytes file = scene::writeBakedFile(mesh);
    return std::string(textOf(*unwrapFile(bakedFormat, file)));
}

void addTiledMaps(std::vector<Folder>& all) {
    const File tsx{
        "a.tsx",
        R"(<tileset><tile id="1"><properties><property name="collides" value="true"/></properties></tile></tileset>)"};
    const File tsj{
        "a.tsj",
        R"({"tiles": [{"id": 0, "properties": [{"name": "collides", "value": true}]}], "tileproperties": {"2": {"collides": true}}})"};
    all.push_back(
        {sceneOn(R"("map": "a.tmx", "collisionLayer": "g/a")"),
         tsx,
         {"a.tmx", R"(<map orientation="orthogonal" width="3" height="2"><tileset firstgid="1" source="a.tsx"/>
<group name="g"><layer name="a" width="3" height="2"><data encoding="csv">0,0,0,0,1,0</data></layer></group>
<layer name="b" width="2" height="1"><data><tile gid="2"/><tile/></data></layer>
<layer name="c" width="1" height="1"><data encoding="base64" compression="zlib">eJxjYGBgAAAABAAB</data></layer>
<layer name="d" width="1" height="1"><data encoding="base64" compression="zstd">KLUv/SAEIQAAAAAAAA==</data></layer></map>)"}});
    all.push_back(
        {sceneOn(R"("map": "a.tmx")"), {"a.tmx", R"(<map infinite="1"><layer name="collision"><data encoding="base64">
<chunk x="-1" y="0" width="1" height="1">AAAAAA==</chunk><chunk x="2" y="2" width="1" height="1">AQAAgA==</chunk></data></layer></map>)"}});
    all.push_back(
        {sceneOn(R"("map": "a.tmj", "cellSize": 2)"),
         tsj,
         {"a.tmj",
          R"({"width": 2, "height": 2, "infinite": false, "tilesets": [{"firstgid": 1, "source": "a.tsj"}], "layers": [
{"type": "group", "name": "g", "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [0, 0, 1, 0]}]},
{"type": "tilelayer", "name": "b", "encoding": "base64", "compression": "", "chunks": [{"x": 1, "y": 1, "width": 1, "height": 1, "data": "AAAAAA=="}]}]})"}});
}

void addTiledObjects(std::vector<Folder>& all) {
    const File scene =
        sceneOn(R"("map": "a.tmx", "objects": {"mud": {"component": "area", "tag": "mud"}, "mark": []})");
    const File tsx{"a.tsx", R"(<tileset tilewidth="8" tileheight="16" objectalignment="top" tilerendersize="grid">
<tileoffset x="1" y="2"/><grid orientation="isometric" width="8" height="4"/><tile id="0"><image width="8" height="8"/>
<objectgroup><object x="0" y="0" width="8" height="2" rotation="0"/></objectgroup></tile><tile id="1" type="light"/></tileset>)"};
    const File tx{"a.tx", R"(<template><tileset firstgid="1" source="a.tsx"/><object name="t" gid="2"><properties>
<property name="color" type="color" value="#ffff8800"/><property name="elevation" type="float" value="2"/></properties></object></template>)"};
    for (const std::string orientation : {"orthogonal", "isometric"}) {
        all.push_back(
            {scene,
             tsx,
             tx,
             {"a.tmx", R"(<map orientation=")" + orientation + R"(" width="6" height="4" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="a.tsx"/><layer offsetx="3" width="2" height="1"><data encoding="csv">0,2684354561</data></layer>
<group name="collision" offsety="1"><objectgroup><object x="32" y="24" width="9" height="7" rotation="30"><ellipse/></object>
<object id="1" name="p" x="8" y="8"><polyline points="0,0 0,16 9,20"/></object><object gid="1" x="40" y="8"/>
<object x="24"><polygon points="0,0 8,0 8,8"/></object></objectgroup></group><objectgroup><object id="2" template="a.tx"/>
<object id="3" type="guard"><properties><property name="route" type="object" value="1"/><property name="leader" type="object" value="2"/>
<property name="tags" type="list"><item value="a"/></property><property name="settings" type="class"><properties>
<property name="team" type="string" value="b"/></properties></property></properties></object>
<object class="door" width="8" height="2"/><object type="mud" width="8" height="8"><capsule/></object></objectgroup></map>)"}});
    }
    all.push_back(
        {sceneOn(R"("map": "a.tmj", "objects": true)"),
         {"a.tj", R"({"tileset": {"firstgid": 1, "source": "a.tsx"}, "object": {"gid": 1, "width": 8, "height": 8}})"},
         tsx,
         {"a.tmj", R"({"width": 6, "height": 4, "tilewidth": 8, "tileheight": 8, "layers": [
{"type": "objectgroup", "name": "collisions", "offsetx": 2, "objects": [{"template": "a.tj", "x": 30, "y": 8, "rotation": 90},
{"id": 1, "name": "p", "polygon": [{"x": 0, "y": 20}, {"x": 8, "y": 24}, {"x": 0, "y": 30}]}, {"type": "door", "point": true},
{"id": 2, "class": "player", "properties": [{"name": "route", "type": "string", "value": "p"}, {"name": "tags", "value": "[\"a\"]"},
{"name": "light", "type": "class", "value": {"color": "#ff00ff00"}}, {"name": "team", "type": "file", "value": "a"}]}]}]})"}});
}

/// A floor whose corners are compressed with meshopt, with two instances, and nodes that have classes.
void addGltfExtensions(std::vector<Folder>& all) {
    const std::vector<float> corners{0, 0, 0, 0, 0, 3, 3, 0, 3, 3, 0, 0};
    const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
    std::vector<unsigned char> buffer(256);
    const std::size_t cornerBytes = meshopt_encodeVertexBuffer(buffer.data(), 200, corners.data(), 4, 12);
    const std::size_t indexBytes = meshopt_encodeIndexBuffer(&buffer[200], 56, indices.data(), indices.size());
    const std::string document = R"({"asset": {"version": "2.0"}, "extensionsRequired": ["EXT_meshopt_compression"],
"nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}},
{"name": "g", "children": [2], "extras": {"class": "guard", "route": {"name": "g", "type": "Object"}, "health.max": 5}},
{"mesh": 0, "rotation": [0, 1, 0, 0], "extras": {"class": "door"}}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}, {"bufferView": 0, "componentType": 5126, "count": 2, "type": "VEC3"}],
"buffers": [{"byteLength": 256, "uri": "a+b.bin"}, {"byteLength": 60}],
"bufferViews": [{"buffer": 1, "byteLength": 48, "extensions": {"EXT_meshopt_compression":
{"buffer": 0, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES", "filter": "NONE", "byteLength": )" +
                                 std::to_string(cornerBytes) +
                                 R"(}}}, {"buffer": 1, "byteLength": 12, "extensions": {"EXT_meshopt_compression":
{"buffer": 0, "byteOffset": 200, "byteStride": 2, "count": 6, "mode": "TRIANGLES", "byteLength": )" +
                                 std::to_string(indexBytes) + "}}}]}";
    all.push_back(
        {sceneOn(R"("mesh": "a.gltf", "objects": true)"), {"a.gltf", document}, {"a+b.bin", rawBytes(buffer)}});
}

void addGltf(std::vector<Folder>& all) {
    const std::string buffer =
        rawBytes<float>({0, 0, 0, 0, 0, 3, 3, 0, 3, 3, 0, 0}) + rawBytes<std::uint8_t>({0, 1, 2, 0, 2, 3, 0, 0});
    const std::string document = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [{"mesh": 0, "children": [1], "translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]},
{"mesh": 1, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}, {"primitives": [{"attributes": {"POSITION": 2}, "mode": 6}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 1, "byteOffset": 0, "componentType": 5121, "count": 6, "type": "SCALAR", "normalized": false},
{"componentType": 5126, "count": 3, "type": "VEC3", "sparse": {"count": 2,
"indices": {"bufferView": 1, "byteOffset": 1, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 12}}}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 8}],
"buffers": [{"byteLength": 56)";
    all.push_back({sceneOn(R"("mesh": "a.gltf")"), {"a.gltf", document + R"(, "uri": "a.bin"}]})"}, {"a.bin", buffer}});
    all.push_back({sceneOn(R"("mesh": "a.glb")"), {"a.glb", glbOf(document + "}]}", buffer)}});
}

std::vector<Bytes> seeds() {
    const std::string hill =
        bigEndian(3) + bigEndian(2) + rawBytes<std::uint8_t>({8, 0, 0, 0, 0, 0, 0, 9, 20, 1, 5, 5, 5});
    std::vector<Folder> all{
        {sceneOn(R"("map": "a.map", "originX": 0)"),
         {"a.map", "type octile\nheight 3\nwidth 4 // cells\nmap\n..G.\n.@T.\n/* a lake */ .S.W\n"},
         {"a.scen", "version 1\n0\ta.map\t4\t3\t0\t0\t2\t2\t4.0\n"}},
        {sceneOn(R"("mesh": "a.obj", "scale": 1, "up": "y", "agentRadius": [0.4], "agentHeight": 1.8, "maxClimb": 0.5,
"maxSlope": 45, "cellSize": 0.2, "links": [{"from": [1, 0, 1], "to": [4, 0.5, 2], "twoWay": true}])"),
         {"a.obj", ramp}},
        {sceneOn(R"("heightmap": "bare.png", "heightScale": 5)"), {"bare.png", hill}},
        {sceneOn(R"("heightmap": "a.png")"), {"a.png", pngOf(hill)}},
        {sceneOn(R"("heightmap": "a.r16")"), {"a.r16", rawBytes<std::uint16_t>({0, 90, 300, 700})}},
        {sceneOn(R"("heights": [[0, 0.5], [0, 0.2]], "maxSlope": 45)")},
        {sceneOn(R"("mesh": "bare.navmesh")"), {"bare.navmesh", bareNavmesh()}}};
    addTiledMaps(all);
    addTiledObjects(all);
    addGltf(all);
    addGltfExtensions(all);
    std::vector<Bytes> inputs(all.size());
    std::ranges::transform(all, inputs.begin(), packed);
    return inputs;
}

/// Returns whether the level is valid but too slow to bake while fuzzing.
bool isLarge(const Navigation& ground) {
    constexpr float mostCells = 300;
    float reach = ground.size ? std::max(ground.size->x, ground.size->z) : 0;
    for (const Triangle& triangle : ground.triangles) {
        for (const Vec3 corner : triangle) reach = std::max(reach, groundDistance(corner, ground.triangles[0][0]));
    }
    return reach > mostCells * ground.cellSize.value_or(0.1F) || ground.triangles.size() > 1'000 ||
           (!ground.rows.empty() && ground.rows.size() * ground.rows.front().size() > 100'000);
}

bool read(Input input) {
    Folder folder = unpacked(input);
    addChecksums(folder);
    Registry registry;
    registry.files = storeOf(folder);
    if (folder.empty() || folder.front().name != "a.scene.json") return false;
    if (folder.back().name == "a.scen") {
        const scene::ScopedFileSystem store(registry.files);
        expectWellWorded(scene::readScenario("a.scen", 4, 3).diagnostics());
    }
    const Result<Scene> scene = readScene("a.scene.json", registry);
    expectWellWorded(scene.diagnostics());
    if (!scene || isLarge(scene->navigation)) return false;
    const Result<World> world = scene::makeWorldOn(scene->navigation, scene->file);
    expectWellWorded(world.diagnostics());
    if (!world) return false;
    const Path path = world->findPath({0.6F, 0, 0.6F}, {4, 0.5F, 2}, 0.3F);
    for (const Vec3 point : path.points) expect(std::isfinite(length(point)), "a route's points are finite");
    return true;
}

} // namespace

Target target() {
    const std::vector<std::string> words{"width",
                                         "height",
                                         "map",
                                         "version",
                                         "//",
                                         "/*",
                                         "*/",
                                         "v",
                                         "f",
                                         "\\",
                                         "#",
                                         "nan",
                                         "-0",
                                         "<![CDATA[",
                                         "]]>",
                                         "<!--",
                                         "-->",
                                         "&#0;",
                                         "<group>",
                                         "</group>",
                                         "<chunk",
                                         "<tile/>",
                                         "gzip",
                                         "zlib",
                                         "zstd",
                                         "csv",
                                         "base64",
                                         "infinite",
                                         "collides",
                                         "firstgid",
                                         "<object/>",
                                         "<point/>",
                                         "<text/>",
                                         "<properties>",
                                         "</properties>",
                                         "blackboard.",
                                         "halfExtents",
                                         "1e9",
                                         "INDICES",
                                         "OCTAHEDRAL",
                                         "QUATERNION",
                                         "EXPONENTIAL",
                                         "ROTATION",
                                         "SCALE",
                                         "\xFF\xFE",
                                         "\xEF\xBB\xBF",
                                         "data:application/octet-stream;base64,AAAA",
                                         "extensionsRequired",
                                         "5120",
                                         "5122",
                                         "5123",
                                         "5125"};
    return {seeds, read, FolderMutator(seeds(), words)};
}

} // namespace wits::fuzz
