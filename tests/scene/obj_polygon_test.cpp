#include "core/random.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <sstream>

namespace wits {
namespace {

/// The corners of a face. The generators lay it out at height 0.
using Outline = std::vector<Vec3>;

/// Returns the face's normal, scaled by its area.
Vec3 vectorArea(std::span<const Vec3> face) {
    Vec3 sum;
    for (std::size_t at = 2; at < face.size(); ++at) sum += cross(face[at - 1] - face[0], face[at] - face[0]) / 2;
    return sum;
}

/// Joins random points, and undoes crossings by 2-opt moves, which can give any simple polygon.
Outline randomSimplePolygon(Random& random) {
    Outline face(4 + random.below(30));
    for (Vec3& corner : face) corner = random.inDisc(10);
    const auto separates = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        return cross(b - a, c - a).y * cross(b - a, d - a).y < 0;
    };
    for (bool tangled = true; std::exchange(tangled, false);) {
        for (auto b = face.begin() + 1; b != face.end(); ++b) {
            for (auto c = b + 1; c != face.end(); ++c) {
                const Vec3 d = c + 1 == face.end() ? face.front() : c[1];
                if (!separates(b[-1], *b, *c, d) || !separates(*c, d, b[-1], *b)) continue;
                std::reverse(b, c + 1);
                tangled = true;
            }
        }
    }
    return face;
}

/// A bar chart on a grid, so it has many corners in line and some that repeat.
Outline randomComb(Random& random) {
    Outline face{{0, 0, 0}};
    for (std::uint32_t bar = 0, bars = 2 + random.below(10); bar < bars; ++bar) {
        const Vec3 top{static_cast<float>(bar), 0, static_cast<float>(1 + random.below(4))};
        face.insert(face.end(), {top, top + Vec3{1, 0, 0}});
    }
    face.push_back({face.back().x, 0, 0});
    return face;
}

/// A square with a hole, which a seam joins to one of its corners.
Outline randomKeyhole(Random& random) {
    const auto near = static_cast<float>(1 + random.below(4));
    const auto far = static_cast<float>(5 + random.below(4));
    return {{0, 0, 0},       {0, 0, 9},      {9, 0, 9},     {9, 0, 0},      {0, 0, 0},
            {near, 0, near}, {far, 0, near}, {far, 0, far}, {near, 0, far}, {near, 0, near}};
}

Outline randomConvexPolygon(Random& random) {
    Outline face(4 + random.below(20));
    for (std::size_t at = 0; at < face.size(); ++at)
        face[at] =
            forward(2 * pi * (static_cast<float>(at) + random.between(0, 0.8F)) / static_cast<float>(face.size())) * 8;
    return face;
}

/// Gives the face either winding, any first corner, and, three times in four, any plane.
Outline placedAtRandom(Outline face, Random& random) {
    if (random.below(2) == 0) std::ranges::reverse(face);
    std::ranges::rotate(face, face.begin() + random.below(static_cast<std::uint32_t>(face.size())));
    if (random.below(4) == 0) return face;
    const auto anyVector = [&] { return Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}; };
    const Vec3 first = normalized(anyVector());
    const Vec3 second = normalized(cross(first, anyVector()));
    const Vec3 origin = anyVector() * 100;
    for (Vec3& corner : face) corner = origin + first * corner.x + second * corner.z;
    return face;
}

std::string objOfFace(const Outline& face) {
    std::string text;
    for (const Vec3 corner : face) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
    text += 'f';
    for (std::size_t back = face.size(); back > 0; --back) text += fmt::format(" -{}", back);
    return text + '\n';
}

/// Returns the triangles that release 0.1.0 read from a file.
std::vector<Triangle> cutByTinyobjloader(const std::string& text) {
    tinyobj::ObjReader reader;
    EXPECT_TRUE(reader.ParseFromString(text, ""));
    std::vector<Triangle> triangles;
    std::size_t count = 0;
    for (const tinyobj::index_t& index : reader.GetShapes().at(0).mesh.indices) {
        if (count % 3 == 0) triangles.emplace_back();
        const float* parts = &reader.GetAttrib().vertices[std::size_t{3} * index.vertex_index];
        triangles.back()[count++ % 3] = {parts[0], parts[1], parts[2]};
    }
    return triangles;
}

class ObjPolygons : public testing::Test {
protected:
    [[nodiscard]] std::vector<Triangle> read(const std::string& text) const {
        folder.write("a.obj", text);
        const Result<Scene> scene = sceneWith(folder.path(), R"("mesh": "a.obj")");
        EXPECT_EQ(scene.diagnostics().text(), "") << text;
        return scene ? scene->navigation.triangles : std::vector<Triangle>();
    }

    /// A flipped triangle would add to the first sum and take from the second.
    void expectAreaAndWindingKept(const Outline& face) const {
        float area = 0;
        Vec3 directed;
        for (const Triangle& triangle : read(objOfFace(face))) {
            area += length(vectorArea(triangle));
            directed += vectorArea(triangle);
        }
        EXPECT_NEAR(area, length(vectorArea(face)), 0.01) << objOfFace(face);
        EXPECT_LT(length(directed - vectorArea(face)), 0.01) << objOfFace(face);
    }

    Scratch folder;
};

TEST_F(ObjPolygons, ConcaveFacesKeepTheirAreaAndWindingInAnyPlane) {
    for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
        Random random(seed);
        for (const auto generate : {randomSimplePolygon, randomComb, randomKeyhole})
            expectAreaAndWindingKept(placedAtRandom(generate(random), random));
    }
}

TEST_F(ObjPolygons, ASpiralWithTheMostCornersKeepsItsArea) {
    Outline face(4'096);
    for (std::size_t at = 0; at < face.size() / 2; ++at) {
        const float angle = static_cast<float>(at) / 100;
        face[at] = forward(angle) * (1 + angle / 8);
        face[face.size() - 1 - at] = forward(angle) * (1.3F + angle / 8);
    }
    expectAreaAndWindingKept(face);
}

TEST_F(ObjPolygons, ConvexFacesAndWarpedTerrainKeepTheirTriangles) {
    Random random(1);
    std::string text;
    for (int round = 0; round < 200; ++round) {
        text += objOfFace(placedAtRandom(randomConvexPolygon(random), random));
        Outline quad{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};
        for (Vec3& corner : quad) corner.y = random.between(0, 3);
        text += objOfFace(quad) + "f -1 -2 -3\n";
    }
    EXPECT_TRUE(read(text) == cutByTinyobjloader(text));
}

TEST_F(ObjPolygons, APathGoesRoundTheGapOfAU) {
    const Result<World> world = loadLevel(sourcePath("tests/compat/corrected-levels/u.obj"));
    ASSERT_TRUE(world);
    EXPECT_NEAR(world->findPath({1.5F, 0, 9}, {8.5F, 0, 9}).length, 17.5, 0.2);
}

TEST_F(ObjPolygons, AFaceThatCrossesItselfIsReportedWithItsLine) {
    const std::string floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nv 4 0 12\nf 1 2 3 4\n";
    for (const char* face : {"f 1 3 2 4", "f 1 5 4 2 3"}) {
        const std::string path = folder.write("a.obj", floor + face);
        const Result<World> world = loadLevel(path);
        EXPECT_TRUE(world);
        EXPECT_EQ(world.diagnostics().size(), 1);
        const auto warning = HasSubstr("a.obj:7:1: warning: this face crosses itself");
        EXPECT_THAT(world.diagnostics().text(), warning);
        EXPECT_THAT(sceneWith(folder.path(), R"("mesh": "a.obj")").diagnostics().text(), warning);
        EXPECT_THAT(runWits({"path", path, "--from", "1,1", "--to", "2,2"}).err, warning);
    }
}

TEST_F(ObjPolygons, AFaceWithNoAreaIsHarmless) {
    EXPECT_THAT(read("v 0 0 0\nv 0 0 9\nv 9 0 9\nv 3 0 3\nv 6 0 6\nf 1 2 3\nf 1 5 4 3\nf 1 1 1 1 1"),
                Contains(Triangle{{{0, 0, 0}, {0, 0, 9}, {9, 0, 9}}}));
}

TEST_F(ObjPolygons, EveryFaceOfAPublicMeshKeepsItsArea) {
    NEEDS_DATA();
    std::istringstream lines(contentsOf(dataPath("meshes/nav_test.obj")));
    Outline vertices;
    int polygons = 0;
    for (std::string line, word; std::getline(lines, line);) {
        std::istringstream words(line);
        if (!(words >> word)) continue;
        if (Vec3 at; word == "v" && words >> at.x >> at.y >> at.z) vertices.push_back(at);
        if (word != "f") continue;
        Outline face;
        while (words >> word) face.push_back(vertices.at(std::stoul(word) - 1));
        if (face.size() <= 4) continue;
        ++polygons;
        Vec3 directed;
        for (const Triangle& triangle : read(objOfFace(face))) directed += vectorArea(triangle);
        EXPECT_LT(length(directed - vectorArea(face)), 0.01) << line;
    }
    EXPECT_GT(polygons, 0);
}

} // namespace
} // namespace wits
