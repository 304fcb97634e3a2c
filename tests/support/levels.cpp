#include "support/levels.hpp"

#include <fmt/format.h>
#define ZLIB_CONST
#include <zlib.h>

namespace wits {

void addFloor(std::vector<Triangle>& triangles, Vec3 low, Vec3 high) {
    triangles.push_back({low, {low.x, low.y, high.z}, high});
    triangles.push_back({low, high, {high.x, high.y, low.z}});
}

void addSheet(std::vector<Triangle>& triangles, Vec3 foot, Vec3 top) {
    triangles.push_back({foot, {top.x, foot.y, top.z}, top});
    triangles.push_back({foot, top, {foot.x, top.y, foot.z}});
}

Navigation loftLevel() {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {20, 0, 20});
    addFloor(level.triangles, {10, 3, 0}, {20, 3, 20});
    for (int step = 0; step < 12; ++step) {
        const Vec3 foot{4 + 0.5F * static_cast<float>(step), 0.25F * static_cast<float>(step), 0};
        addSheet(level.triangles, foot, foot + Vec3{0, 0.25F, 3});
        addFloor(level.triangles, foot + Vec3{0, 0.25F, 0}, foot + Vec3{0.5F, 0.25F, 3});
    }
    return level;
}

Navigation twoGapLevel() {
    Navigation level;
    addFloor(level.triangles, {0, 0, 0}, {20, 0, 20});
    for (const auto& [from, to] : {std::pair{0.F, 4.25F}, {5.75F, 15.F}, {19.F, 20.F}})
        addSheet(level.triangles, {10, 0, from}, {10, 3, to});
    return level;
}

std::string objOf(std::span<const Triangle> triangles) {
    std::string text;
    for (const Triangle& triangle : triangles) {
        for (const Vec3 corner : triangle) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
        text += "f -3 -2 -1\n";
    }
    return text;
}

std::string deflated(std::string_view bytes, bool gzip) {
    std::string packed(bytes.size() + 1'024, '\0');
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + (gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    EXPECT_EQ(deflate(&stream, Z_FINISH), Z_STREAM_END);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

std::string pngOf(std::uint32_t width, std::uint32_t height, int bits, std::string_view pixels, int colourType) {
    const auto word = [](std::size_t number) {
        return std::string{static_cast<char>(number >> 24U), static_cast<char>(number >> 16U),
                           static_cast<char>(number >> 8U), static_cast<char>(number)};
    };
    const auto chunk = [&](const std::string& body) {
        return word(body.size() - 4) + body +
               word(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
    };
    const std::string format{static_cast<char>(bits), static_cast<char>(colourType), 0, 0, 0};
    return "\x89PNG\r\n\x1a\n" + chunk("IHDR" + word(width) + word(height) + format) +
           chunk("IDAT" + deflated(pixels)) + chunk("IEND");
}

Result<Scene> sceneWith(const std::string& folder, const std::string& keys) {
    return parseScene(R"({"nodes": [{"name": "Map", "components": [{"component": "navigation", )" + keys + "}]}]}",
                      folder + "/level.scene.json");
}

Navigation PublicMesh::navigation() const {
    const Result<Scene> scene = sceneWith(dataPath("meshes"), fmt::format(R"("mesh": "{}", {})", name, keys));
    if (!scene) throw std::runtime_error(scene.diagnostics().text());
    return scene->navigation;
}

std::vector<PublicMesh> publicMeshes() {
    return {
        {"dungeon.obj", "", {-11.0F, 0.00F, 0.0F}, {23.5F, 15.00F, -65.5F}},
        {"nav_test.obj", "", {54.0F, -3.55F, -7.5F}, {47.0F, 7.80F, 14.5F}},
        {"undulating.obj", "", {5043.0F, -3.75F, 5050.0F}, {5020.0F, 3.74F, 5037.5F}},
        {"zdm2.glb", "", {-16.5F, -7.22F, -11.5F}, {-23.0F, 1.18F, 4.0F}},
        {"level_mesh.obj", R"("scale": 3, "maxSlope": 60)", {-2, 0, -3}, {-4, 12.02F, 13.5F}},
    };
}

} // namespace wits
