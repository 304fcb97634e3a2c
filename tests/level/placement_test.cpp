// Where a scene places its level geometry and its boxes, and what those block.
#include "support/levels.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

TEST(Placement, RotationIsAboutXThenYThenZ) {
    // (0, 1, 0) goes to +Z by X, to +X by Y, and to +Y by Z.
    for (const auto& [rotation, expected] :
         {std::pair{"[1.5707964, 1.5707964, 0]", Vec3{1, 0, 0}}, {"[1.5707964, 1.5707964, 1.5707964]", {0, 1, 0}}}) {
        const Sim sim = Sim::of(fmt::format(
            R"({{"transform": {{"rotation": {}}}, "children": [{{"name": "Tip", "transform": {{"position": {{"y": 1}}}}}}]}})",
            rotation));
        EXPECT_LT(length(sim.at("Tip") - expected), 1e-4) << rotation;
    }
}

TEST(Placement, TheOriginIsTheCentreOfTheFirstCell) {
    const Sim sim = Sim::of(
        R"({"components": [{"component": "navigation", "rows": ["..", "#."], "cellSize": 2, "originX": 10, "originZ": -4}]})");
    const auto isWall = [&](float x, float z) { return !sim.world.clear({x, 50, z}, {x + 0.01F, 50, z}); };
    EXPECT_TRUE(isWall(10.9F, -2.9F));
    EXPECT_FALSE(isWall(11.1F, -2.9F));
    EXPECT_FALSE(isWall(10.9F, -3.1F));
}

TEST(Placement, EachLetterOfAMovingAiMapIsOpenOrBlocked) {
    const Scratch folder;
    folder.write("a.map", "type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n");
    const Result<Scene> scene = readScene(
        folder.write("a.scene.json", R"({"nodes": [{"components": [{"component": "navigation", "map": "a.map"}]}]})"));
    ASSERT_TRUE(scene);
    EXPECT_THAT(scene->navigation.rows, ElementsAre("...####"));
}

TEST(Placement, ABoxBlocksOnlyTheListedChannels) {
    const std::vector<std::pair<std::string, Passage>> passages{{"walk", Passage::walk},
                                                                {"sight", Passage::sight},
                                                                {"shot", Passage::shot},
                                                                {"light", Passage::light},
                                                                {"sound", Passage::sound}};
    for (const auto& [name, listed] : passages) {
        Sim sim;
        sim.add("Box", {0, 1, 0},
                fmt::format(
                    R"({{"component": "physics_body", "blocks": ["{}"], "shape": {{"halfExtents": [40, 2, 0.2]}}}})",
                    name));
        sim.add("Lamp", {0, 1, -2}, R"({"component": "light"})");
        sim.add("Player", {0, 0, -2}, R"({"component": "player"})");
        sim.add("Dummy", {0, 0, 2}, R"({"component": "health"}, {"component": "body"})");
        sim.add("Eye", {1, 0, 2}, R"({"component": "perceiver", "settings": {"hearing": {"muffledBy": 0}}})", 3.14F);
        sim.world.send(Shoot{"Player", EntityRef("Dummy")});
        sim.step();
        const std::array passes{sim.world.findPath({5, 0, -2}, {5, 0, 2}).status == Path::Status::found,
                                sim.count(EventType::spotted) > 0, sim.count(EventType::damaged) > 0,
                                sim.world.lightAt({0, 1, 2}) > 0, sim.count(EventType::heard) > 0};
        for (std::size_t index = 0; index < passes.size(); ++index)
            EXPECT_EQ(passes.at(index), passages[index].second != listed)
                << passages[index].first << " through " << name;
    }
}

TEST(Placement, AMeshIsWalkedUpToItsHighestStepAndSteepestSlope) {
    Navigation stairs = loftLevel();
    stairs.maxClimb = 0.1F;
    EXPECT_EQ(World::create(stairs)->findPath({2, 0, 2}, {15, 3, 2}).status, Path::Status::unreachable);

    Navigation ramp;
    addFloor(ramp.triangles, {0, 0, 0}, {6, 0, 6});
    addFloor(ramp.triangles, {6, 0, 0}, {12, 4, 6}); // 34 degrees
    addFloor(ramp.triangles, {12, 4, 0}, {18, 4, 6});
    EXPECT_EQ(World::create(ramp)->findPath({2, 0, 3}, {16, 4, 3}).status, Path::Status::found);
    ramp.maxSlope = 30;
    EXPECT_EQ(World::create(ramp)->findPath({2, 0, 3}, {16, 4, 3}).status, Path::Status::unreachable);
}

TEST(Placement, AShapeThatIsNoBoxIsSkippedWithAWarning) {
    const Result<Scene> scene = parseScene(
        R"({"nodes": [{"components": [{"component": "physics_body", "shape": {"type": "sphere", "radius": 2}}]}]})");
    ASSERT_TRUE(scene);
    EXPECT_THAT(scene.diagnostics().text(), HasSubstr(R"(warning: the shape "sphere" is skipped)"));
    EXPECT_TRUE(makeWorld(*scene)->clear({-3, 0, 0}, {3, 0, 0}));
}

} // namespace
} // namespace wits
