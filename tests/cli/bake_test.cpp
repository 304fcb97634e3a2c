#include "support/levels.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

Json routeOver(const std::string& level, const std::string& from, const std::string& to,
               const std::string& radius = "0.4") {
    const Outcome outcome = runWits({"path", level, "--from", from, "--to", to, "--radius", radius, "--json"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return json(outcome.out);
}

TEST(Bake, AMeshBecomesAFileThatGivesTheSameRoutesAndRays) {
    const Scratch folder;
    folder.write("loft.obj", objOf(loftLevel().triangles));
    const std::string scene = folder.write("loft.scene.json", R"({"nodes": [{"components": [{"component": "navigation",
        "mesh": "loft.obj", "agentRadius": [0.4, 0.8], "links": [{"from": [11, 3, 18], "to": [9, 0, 18]}]}]}]})");
    ASSERT_EQ(runWits({"bake", scene, "-o", folder.path("loft.bin")}).status, 0);
    for (const char* radius : {"0.4", "0.8"})
        EXPECT_EQ(routeOver(folder.path("loft.bin"), "15,3,15", "15,0,15", radius).dump(),
                  routeOver(scene, "15,3,15", "15,0,15", radius).dump());

    const Navigation baked = sceneWith(folder.path(), R"("mesh": "loft.bin")")->navigation;
    World world = *World::create(baked);
    EXPECT_FALSE(world.clear({15, 1, 15}, {15, 4, 15}));
    EXPECT_TRUE(world.restore(makeWorld({.navigation = readScene(scene)->navigation})->save()))
        << "it is the same level";
    EXPECT_TRUE(level::Mesh(baked).tiles.bytes() == WorldState::of(world).level.geometry().mesh()->tiles.bytes())
        << "nothing was baked again";

    const World tall = *makeWorld(*sceneWith(folder.path(), R"("mesh": "loft.bin", "agentHeight": 4)"));
    EXPECT_GT(tall.findPath({15, 0, 15}, {15, 0, 16}).points.at(0).y, 2) << "there is no headroom under the loft";
}

TEST(Bake, ACutDamagedOrNewerFileIsRefused) {
    const Scratch folder;
    ASSERT_EQ(runWits({"bake", folder.write("loft.obj", objOf(loftLevel().triangles)), "-o", folder.path("a.navmesh")})
                  .status,
              0);
    const std::string whole = folder.read("a.navmesh");
    const auto errorOf = [&](const std::string& file) {
        const Outcome outcome = runWits({"check", folder.write("b.navmesh", file)});
        EXPECT_EQ(outcome.status, 1);
        return outcome.out + outcome.err;
    };
    EXPECT_THAT(errorOf(whole.substr(0, whole.size() / 2)), HasSubstr("cut short"));
    EXPECT_THAT(errorOf(std::string(whole).replace(200, 4, "oops")), HasSubstr("damaged"));
    EXPECT_THAT(errorOf(std::string(whole).replace(8, 1, "\x09")), HasSubstr("newer"));
    EXPECT_THAT(errorOf("v 0 0 0"), HasSubstr("not a Wits navmesh"));
}

TEST(Bake, AGridBecomesAComponentForTheSameGround) {
    using namespace std::string_view_literals;
    const Scratch folder;
    for (const std::string& level : {folder.write("a.map", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"),
                                     folder.write("a.png", pngOf(2, 2, 8, "\0\x01\x07\0\x03\x09"sv))}) {
        ASSERT_EQ(runWits({"bake", level, "-o", folder.path("out.json")}).status, 0);
        const Result<Scene> scene = parseScene(R"({"nodes": [{"components": [)" + folder.read("out.json") + "]}]}");
        ASSERT_EQ(scene.diagnostics().text(), "");
        EXPECT_EQ(level::LevelGeometry(scene->navigation).hash(),
                  WorldState::of(*loadLevel(level)).level.geometry().hash());
    }
    EXPECT_EQ(runWits({"bake", folder.path("a.map")}).status, 2);
    EXPECT_EQ(runWits({"bake", folder.path("gone.obj"), "-o", folder.path("out")}).status, 1);
}

TEST(PathOnMesh, APointWithNoHeightIsOnTheLowestStoreyThatHasARoute) {
    const Scratch folder;
    Navigation level = loftLevel();
    addFloor(level.triangles, {20, 3, 0}, {30, 3, 20});
    addFloor(level.triangles, {23, -1, 5}, {29, -1, 15}); // A cellar with no way in.
    const std::string mesh = folder.write("loft.obj", objOf(level.triangles));
    EXPECT_EQ(routeOver(mesh, "2,10", "15,10")["points"].items().back().items()[1].number(), 0);
    EXPECT_EQ(routeOver(mesh, "2,10", "26,10")["points"].items().back().items()[1].number(), 3);
    EXPECT_EQ(routeOver(mesh, "2,10", "26,-1,10")["status"].text(), "unreachable");

    ASSERT_EQ(runWits({"path", mesh, "--from", "2,10", "--to", "26,10", "--picture", folder.path("a.svg")}).status, 0);
    EXPECT_THAT(folder.read("a.svg"), HasSubstr("y 0.0")) << "the key starts at the lowest floor that can be reached";
}

} // namespace
} // namespace wits
