#include "core/base64.hpp"
#include "core/geometry.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>
#include <meshoptimizer.h>

namespace wits {
namespace {

/// Returns the area seen from above, minus that of the triangles that face down.
float upwardArea(std::span<const Triangle> triangles) {
    float area = 0;
    for (const auto& [a, b, c] : triangles) area += cross(b - a, c - a).y / 2;
    return area;
}

/// The corners of a floor of 4 x 2 m; then its indices as a list of bytes, a strip of shorts and a fan of ints.
std::string quadBuffer() {
    return bytesOf<float>({0, 0, 0, 0, 0, 2, 4, 0, 2, 4, 0, 0}) + bytesOf<std::uint8_t>({0, 1, 2, 0, 2, 3, 0, 0}) +
           bytesOf<std::uint16_t>({0, 1, 3, 2}) + bytesOf<std::uint32_t>({0, 1, 2, 3});
}

/// Returns a glTF document of one such floor, with `changes` merged into it.
std::string quadGltf(const std::string& changes = "{}") {
    Json document = json(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "indices": 2, "mode": 5}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "indices": 3, "mode": 6}]},
                   {"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}, {"attributes": {"POSITION": 0}, "mode": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 6, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 56, "componentType": 5123, "count": 4, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 64, "componentType": 5125, "count": 4, "type": "SCALAR"}],
        "images": [{"uri": "absent.png"}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "buffers": [{"byteLength": 80, "uri": "quad.bin"}]})");
    document.merge(json(changes));
    return document.dump();
}

std::string quadGlb() {
    std::string document = quadGltf(R"({"buffers": [{"byteLength": 80}]})");
    document.append((4 - document.size() % 4) % 4, ' ');
    const auto size = static_cast<std::uint32_t>(document.size());
    return "glTF" + bytesOf<std::uint32_t>({2, size + 108, size}) + "JSON" + document +
           bytesOf<std::uint32_t>({80, 0x004e'4942}) + quadBuffer();
}

/// Returns the changes that put the floor at each of two translations, `[0, 0, 2]` and `[4, 0, 2]`, with `attributes`.
std::string instancedQuad(const std::string& attributes,
                          const std::string& thirdAccessor = R"("count": 1, "type": "VEC3")") {
    return R"({"nodes": [{"mesh": 0, "translation": [0, 5, 0], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {)" +
           attributes + R"(}}}}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 6}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 2, "type": "VEC3"},
                      {"componentType": 5126, )" +
           thirdAccessor + "}]}";
}

class MeshFile : public testing::Test {
protected:
    void SetUp() override { folder.write("quad.bin", quadBuffer()); }

    std::vector<Triangle> triangles(const std::string& name, const std::string& text,
                                    const std::string& keys = {}) const {
        folder.write(name, text);
        const Result<Scene> scene = sceneWith(folder.path(), fmt::format(R"("mesh": "{}", {})", name, keys));
        EXPECT_EQ(scene.diagnostics().text(), "");
        return scene ? scene->navigation.triangles : std::vector<Triangle>();
    }
    std::string error(const std::string& name, const std::string& text) const {
        return loadLevel(folder.write(name, text)).diagnostics().text();
    }

    Scratch folder;
};

TEST_F(MeshFile, AnObjIsReadAsEditorsSaveItWithItsConcaveFaces) {
    const std::vector<Triangle> shape =
        triangles("l.obj", "\xef\xbb\xbfv 4 0 0\r\nmtllib absent.mtl\r\nv 0 0 0 # A corner.\r\n\r\nv\t0 0 4 1 1 1\r\nv "
                           "1 0 4\r\nv 1 0 1\r\nv 4e0 0 +1\r\n"
                           "usemtl stone\r\nf 1/1/1 2//1 3/2 \\\r\n 4 -2 -1");
    EXPECT_EQ(shape.size(), 4);
    EXPECT_EQ(upwardArea(shape), 7);
    for (const Triangle& triangle : shape) EXPECT_GT(upwardArea({&triangle, 1}), 0);
}

TEST_F(MeshFile, ScaleAndUpAreApplied) {
    EXPECT_THAT(triangles("z.obj", "v 0 0 1\nv 1 0 1\nv 0 1 1\nf 1 2 3", R"("scale": 2, "up": "Z")"),
                ElementsAre(Triangle{{{0, 2, 0}, {2, 2, 0}, {0, 2, -2}}}));
}

TEST_F(MeshFile, GltfListsStripsAndFansAllFaceUp) {
    for (int mesh = 0; mesh < 4; ++mesh)
        EXPECT_EQ(upwardArea(triangles("a.gltf", quadGltf(fmt::format(R"({{"nodes": [{{"mesh": {}}}]}})", mesh)))), 8)
            << mesh;
    EXPECT_EQ(upwardArea(triangles("a.glb", quadGlb())), 8);
    const std::string embedded = R"({"buffers": [{"byteLength": 80, "uri": "data:application/octet-stream;base64,)" +
                                 toBase64(quadBuffer()) + R"("}]})";
    EXPECT_EQ(upwardArea(triangles("a.gltf", "\xef\xbb\xbf" + quadGltf(embedded))), 8);
}

TEST_F(MeshFile, GltfNodesMoveTurnAndMirrorTheirChildren) {
    const std::vector<Triangle> placed = triangles("a.gltf", quadGltf(R"({"nodes": [
        {"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 100,5,0,1], "children": [1]},
        {"mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [-1, 1, 1]}, {"mesh": 0}]})"));
    EXPECT_NEAR(upwardArea(placed), 32, 1e-3);
    EXPECT_LT(length(placed.at(0)[1] - Vec3{106, 5, 8}), 1e-3);
}

TEST_F(MeshFile, GltfSparseAccessorsReplaceSomeCorners) {
    const auto withIndicesAt = [](int offset) {
        return quadGltf(fmt::format(R"({{"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
"accessors": [{{"componentType": 5126, "type": "VEC3", "count": 3, "sparse": {{"count": 2,
"indices": {{"bufferView": 0, "byteOffset": {}, "componentType": 5121}}, "values": {{"bufferView": 0, "byteOffset": 12}}}}}}]}})",
                                    offset));
    };
    EXPECT_THAT(triangles("a.gltf", withIndicesAt(49)), ElementsAre(Triangle{{{0, 0, 0}, {0, 0, 2}, {4, 0, 2}}}));
    EXPECT_THAT(error("a.gltf", withIndicesAt(50)), HasSubstr("out of order"));
}

TEST_F(MeshFile, GltfInstancesArePlacedInTheirNodeAndOldSavesStillOpen) {
    const std::vector<Triangle> placed = triangles("a.gltf", quadGltf(instancedQuad(R"("TRANSLATION": 1)")));
    ASSERT_EQ(placed.size(), 4);
    EXPECT_EQ(placed[0][0], (Vec3{0, 5, 2}));
    EXPECT_EQ(placed[2][0], (Vec3{4, 5, 2}));
    const auto old = World::create({.triangles = triangles("old.gltf", quadGltf(instancedQuad("")))})->save();
    EXPECT_EQ(loadLevel(folder.path("a.gltf"))->restore(old).diagnostics().text(), "");

    folder.write("quad.bin", quadBuffer().substr(0, 48) + bytesOf<float>({0, 1, 0, 0, 2, 2, 2, 0}));
    const auto turned = triangles(
        "a.gltf", quadGltf(instancedQuad(R"("ROTATION": 2)",
                                         R"("count": 1, "type": "VEC4", "bufferView": 0, "byteOffset": 48)")));
    EXPECT_EQ(turned.at(0)[2], (Vec3{-4, 5, -2}));
    const auto scaled = triangles(
        "a.gltf",
        quadGltf(instancedQuad(R"("SCALE": 2)", R"("count": 1, "type": "VEC3", "bufferView": 0, "byteOffset": 64)")));
    EXPECT_EQ(upwardArea(scaled), 32);

    EXPECT_THAT(error("a.gltf", quadGltf(instancedQuad(R"("TRANSLATION": 1, "SCALE": 2)"))),
                HasSubstr("differ in their counts"));
    EXPECT_THAT(error("a.gltf", quadGltf(instancedQuad(R"("ROTATION": 1)"))), HasSubstr("must be VEC4"));
    EXPECT_THAT(error("a.gltf", quadGltf(instancedQuad(R"("SCALE": 2)", R"("count": 2000000000, "type": "VEC3")"))),
                HasSubstr("5 million triangles"));
}

TEST_F(MeshFile, GltfMeshoptCompressionIsDecoded) {
    const std::vector<unsigned> indices{0, 1, 2, 0, 2, 3};
    std::vector<unsigned char> packed(2'000);
    const std::size_t vertexBytes = meshopt_encodeVertexBuffer(packed.data(), 1'000, quadBuffer().data(), 4, 12);
    const std::size_t indexBytes = meshopt_encodeIndexBuffer(&packed[1'000], 1'000, indices.data(), indices.size());
    folder.write("packed.bin", bytesOf(packed));
    const auto document = [&](std::size_t count, std::size_t length) {
        return quadGltf(fmt::format(R"({{"extensionsRequired": ["EXT_meshopt_compression"],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
              {{"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}}],
"buffers": [{{"byteLength": 2000, "uri": "packed.bin"}}, {{"byteLength": 60}}],
"bufferViews": [{{"buffer": 1, "byteLength": {}, "extensions": {{"EXT_meshopt_compression":
        {{"buffer": 0, "byteLength": {}, "byteStride": 12, "count": {}, "mode": "ATTRIBUTES"}}}}}},
    {{"buffer": 1, "byteOffset": 48, "byteLength": 12, "extensions": {{"EXT_meshopt_compression":
        {{"buffer": 0, "byteOffset": 1000, "byteLength": {}, "byteStride": 2, "count": 6, "mode": "TRIANGLES"}}}}}}]}})",
                                    12 * count, length, count, indexBytes));
    };
    EXPECT_EQ(upwardArea(triangles("a.gltf", document(4, vertexBytes))), 8);
    EXPECT_THAT(error("a.gltf", document(4, vertexBytes - 1)), HasSubstr("buffer view 0 has damaged compressed data"));
    EXPECT_THAT(error("a.gltf", document(4, 2'001)), HasSubstr("past the end of its buffer"));
    EXPECT_THAT(error("a.gltf", document(0, vertexBytes)), HasSubstr("does not allow"));
    EXPECT_THAT(error("a.gltf", document(80'000'000, vertexBytes)), HasSubstr("unpacks past the limit"));
}

TEST_F(MeshFile, APlusInAGltfUriIsAPlusUnlessOnlyASpaceNamesAFile) {
    folder.write("c++/a+b.bin", quadBuffer());
    folder.write("c++/a b.bin", "the wrong file");
    folder.write("c++/c d.bin", quadBuffer());
    for (const std::string uri : {"a+b.bin", "a%2Bb.bin", "c%20d.bin", "c+d.bin"}) {
        const std::string changes = R"({"buffers": [{"byteLength": 80, "uri": ")" + uri + R"("}]})";
        EXPECT_EQ(upwardArea(triangles("c++/a.gltf", quadGltf(changes))), 8) << uri;
    }
}

TEST_F(MeshFile, WhatCouldChangeAMeshIsRefusedOrReported) {
    const auto changed = [&](const std::string& changes) { return error("a.gltf", quadGltf(changes)); };
    EXPECT_THAT(changed(R"({"extensionsRequired": ["ACME_voxels"]})"),
                HasSubstr(R"(error: this file requires the extension "ACME_voxels")"));
    EXPECT_EQ(changed(R"({"extensionsRequired": ["KHR_materials_unlit", "KHR_texture_basisu", "KHR_mesh_quantization"],
                          "extensionsUsed": ["ACME_voxels"]})"),
              "");
    EXPECT_THAT(changed(R"({"extensionsUsed": ["OMI_physics_shape"]})"), HasSubstr("warning: the collision shapes"));
    EXPECT_THAT(changed(R"({"scenes": [{"nodes": [0]}, {"nodes": [1]}], "nodes": [{"mesh": 0}, {"mesh": 1}]})"),
                HasSubstr("warning: scene 1 is left out"));
    EXPECT_THAT(changed(R"({"nodes": [{"mesh": 0, "skin": 0}]})"),
                HasSubstr("warning: node 0 is read without its skin"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\nsurf 0 1 0 1 1 2 3"),
                HasSubstr("a.obj:5:1: warning: free-form surfaces are left out"));
}

TEST(RawHeightmap, IsASquareOfLittleEndianSamples) {
    const Scratch folder;
    const auto read = [&](const std::vector<std::uint16_t>& samples) {
        folder.write("hill.R16", bytesOf(samples));
        return sceneWith(folder.path(), R"("heightmap": "hill.R16", "heightScale": 5)");
    };
    const Result<Scene> scene = read({0, 13'107, 26'214, 65'535});
    EXPECT_EQ(scene.diagnostics().text(), "");
    EXPECT_THAT(scene->navigation.heights, ElementsAre(ElementsAre(0, 1), ElementsAre(2, 5)));
    EXPECT_TRUE(loadLevel(folder.path("hill.R16")));
    EXPECT_THAT(read({1, 2, 3}).diagnostics().text(), HasSubstr("a square of 16-bit samples, and 6 bytes are not"));
    EXPECT_THAT(read({}).diagnostics().text(), HasSubstr("0 bytes"));
    EXPECT_THAT(read({0xf000, 0xf800, 0x0001, 0x0801}).diagnostics().text(),
                HasSubstr("warning: this RAW file looks big-endian"));
}

TEST_F(MeshFile, ALinkThatCannotBeUsedIsReported) {
    folder.write("loft.obj", objOf(loftLevel().triangles));
    const std::string links = R"("links": [{"from": [2, 0, 9], "to": [2, 8, 9]}])";
    EXPECT_THAT(makeWorld(*sceneWith(folder.path(), R"("mesh": "loft.obj", )" + links)).diagnostics().text(),
                HasSubstr(R"(warning: link 1 is not used, since its "to")"));
    EXPECT_THAT(sceneWith(folder.path(), R"("rows": ["."], )" + links).diagnostics().text(),
                HasSubstr("only be given with a mesh"));
}

TEST_F(MeshFile, ABadObjIsRefusedWithItsCause) {
    EXPECT_THAT(error("a.obj", "v 0 0 0\nv 1 0,5 0\n"), HasSubstr(R"(a.obj:2:5: error: "0,5" is not a finite number)"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nv 1 0"), HasSubstr("three numbers"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nf 1 1 9"), HasSubstr(R"(the corner "9")"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nf 1 1"), HasSubstr("three corners"));
    EXPECT_THAT(error("a.obj", "hello"), HasSubstr("no triangles"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nf 1 1 1"), HasSubstr("no triangle with any area"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3"), HasSubstr("floors face up"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nv 9000 0 0\nv 0 0 9\nf 1 3 2"), HasSubstr("8192 cells a grid side"));
    EXPECT_THAT(error("a.obj", "v 0 0 0\nv 1e9 0 0\nv 0 0 9\nf 1 3 2"), HasSubstr("not within 16384 m"));
}

TEST_F(MeshFile, ABadGltfIsRefusedWithItsCause) {
    const auto changed = [&](const std::string& changes) { return error("a.gltf", quadGltf(changes)); };
    const auto positions = [&](const std::string& keys) {
        return changed(
            R"({"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"componentType": 5126, "type": "VEC3", )" +
            keys + "}]}");
    };
    EXPECT_THAT(changed(R"({"nodes": [{"children": [0]}]})"), HasSubstr("own ancestor"));
    EXPECT_THAT(changed(R"({"nodes": [{"mesh": 9}]})"), HasSubstr("mesh 9"));
    EXPECT_THAT(changed(R"({"accessors": []})"), HasSubstr("accessor 0"));
    EXPECT_THAT(changed(R"({"buffers": [{"byteLength": 80, "uri": "gone.bin"}]})"), HasSubstr("gone.bin"));
    EXPECT_THAT(changed(R"({"extensionsRequired": ["KHR_draco_mesh_compression"]})"), HasSubstr("without compression"));
    EXPECT_THAT(positions(R"("bufferView": 0, "count": 99)"), HasSubstr("past the end"));
    EXPECT_THAT(positions(R"("count": 15000003)"), HasSubstr("5 million triangles"));
    const std::string whole = quadGlb();
    for (std::size_t size = 4; size < whole.size(); size += 7)
        EXPECT_THAT(error("a.glb", whole.substr(0, size)), HasSubstr("cut short"));
}

} // namespace
} // namespace wits
