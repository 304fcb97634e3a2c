#include "support/levels.hpp"

namespace wits {
namespace {

/// 21 x 21 cells, with a ridge 3 m high along x 10.
Navigation ridgeLevel(float risePerCell) {
    std::vector<float> row(21);
    for (int x = 0; x < 21; ++x) row[x] = std::max(0.F, 3 - risePerCell * static_cast<float>(std::abs(x - 10)));
    return {.heights = {21, row}};
}

std::string heightmapError(const std::string& file) {
    const Scratch folder;
    return loadLevel(folder.write("land.png", file)).diagnostics().text();
}

TEST(Heightmap, ABodyWalksOverAHillAndIsSeenOnlyFromItsTop) {
    Sim sim(World::create(ridgeLevel(0.5F)));
    sim.add("Guard", {2, 0, 10}, R"({"component": "brain"})", 1.57F);
    sim.add("Player", {18, 0, 10}, R"({"component": "player"})");
    sim.run(3);
    EXPECT_THAT(sim.spots("Guard"), IsEmpty());
    sim.world.send(Walk{"Player", {10, 0, 10}, 1});
    sim.run(12, [&] {
        const Vec3 at = sim.at("Player");
        ASSERT_NEAR(at.y, std::max(0.F, 3 - std::abs(at.x - 10) / 2), 1e-3);
    });
    EXPECT_GT(sim.at("Player").y, 2.7);
    EXPECT_GE(sim.count(EventType::spotted, "Guard"), 1);
}

TEST(Heightmap, SteepGroundStopsWalkingButNotSightOverIt) {
    Navigation level = ridgeLevel(1.5F);
    const World steep = *World::create(level);
    EXPECT_EQ(steep.findPath({2, 0, 10}, {18, 0, 10}).status, Path::Status::unreachable);
    EXPECT_FALSE(steep.clear({2, 2.9F, 10}, {18, 2.9F, 10}));
    EXPECT_TRUE(steep.clear({2, 3.1F, 10}, {18, 3.1F, 10}));
    level.maxSlope = 60;
    EXPECT_EQ(World::create(level)->findPath({2, 0, 10}, {18, 0, 10}).status, Path::Status::found);
}

TEST(Heightmap, ASnapshotIsRejectedOnAnotherHeightmap) {
    EXPECT_THAT(World::create(ridgeLevel(0.5F))->restore(World::create(ridgeLevel(0.6F))->save()).diagnostics().text(),
                HasSubstr("different level"));
}

TEST(Heightmap, IsReadFromEightAndSixteenBits) {
    using namespace std::string_view_literals;
    const Scratch folder;
    folder.write("8.png", pngOf(2, 2, 8, "\0\x00\x33\0\x66\xff"sv));
    folder.write("16.png", pngOf(2, 1, 16, "\0\x00\x01\xff\xff"sv));
    EXPECT_THAT(sceneWith(folder.path(), R"("heightmap": "8.png", "heightScale": 5)")->navigation.heights,
                ElementsAre(ElementsAre(0, 1), ElementsAre(2, 5)));
    EXPECT_THAT(sceneWith(folder.path(), R"("heightmap": "16.png", "heightScale": 655.35)")->navigation.heights,
                ElementsAre(ElementsAre(testing::FloatEq(0.01F), 655.35F)));
}

TEST(Heightmap, ABadFileIsRefusedWithItsCause) {
    using namespace std::string_view_literals;
    std::string png = pngOf(2, 1, 8, "\0ab"sv);
    for (std::size_t size = 8; size < png.size(); ++size)
        EXPECT_THAT(heightmapError(png.substr(0, size)), HasSubstr("cut short"));
    png[43] ^= 1;
    EXPECT_THAT(heightmapError(png), HasSubstr("checksum"));
    EXPECT_THAT(heightmapError("GIF89a"), HasSubstr("must be a PNG"));
    EXPECT_THAT(heightmapError(pngOf(8'193, 1, 8, "")), HasSubstr("8192 cells a grid side"));
    EXPECT_THAT(heightmapError(pngOf(2, 2, 8, std::string(1'000'000, '\0'))), HasSubstr("unpacks to more"));
    EXPECT_THAT(heightmapError(pngOf(2, 2, 8, "\0ab"sv)), HasSubstr("cannot be decoded"));
    EXPECT_THAT(heightmapError(pngOf(1, 1, 8, "\0abc"sv, 2)), HasSubstr("must be grey"));
}

TEST(Heightmap, BadHeightsFromCodeAreRefused) {
    EXPECT_THAT(World::create({.heights = {{0, 0}, {0}}}).diagnostics().text(), HasSubstr("row 2 has 1"));
    EXPECT_THAT(World::create({.heights = {{0, NAN}}}).diagnostics().text(), HasSubstr("in row 1"));
    EXPECT_THAT(World::create({.rows = {"."}, .heights = {{0}}}).diagnostics().text(), HasSubstr("only one of"));
}

} // namespace
} // namespace wits
