// The walls of a Tiled map that are drawn as shapes.
#include "support/levels.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

constexpr const char* withObjects = R"("objects": true)";

class TiledShapes : public testing::Test {
protected:
    /// Reads a map whose `<map>` element has `attributes`, and holds `inside` from line 2.
    Result<Scene> read(const std::string& inside, const std::string& keys = {}) const {
        folder.write("a.tmx", fmt::format("<map {}>\n{}\n</map>", attributes, inside));
        return sceneWith(folder.path(), R"("map": "a.tmx", )" + keys);
    }
    static std::string collisions(const std::string& objects) {
        return R"(<objectgroup name="Collisions">)" + objects + "</objectgroup>";
    }
    static std::string tiles(const std::string& layerAttributes, const std::string& csv) {
        return fmt::format(R"(<layer {} width="4" height="4"><data encoding="csv">{}</data></layer>)", layerAttributes,
                           csv);
    }
    /// Returns the rows and then the thin walls, or else the errors.
    static std::string wallsOf(const Result<Scene>& scene) {
        if (!scene) return scene.diagnostics().text();
        std::string text;
        for (const std::string& row : scene->navigation.rows) text += (text.empty() ? "" : " ") + row;
        for (const auto& [from, to] : scene->navigation.walls)
            text += fmt::format(" | {},{} to {},{}", from.x, from.z, to.x, to.z);
        return text;
    }
    std::string walls(const std::string& objects) const { return wallsOf(read(collisions(objects))); }
    std::string problems(const std::string& inside, const std::string& keys = {}) const {
        return read(inside, keys).diagnostics().text();
    }

    Scratch folder;
    std::string attributes = R"(width="4" height="4" tilewidth="16" tileheight="16")";
};

TEST_F(TiledShapes, EachShapeBlocksTheCellsThatItCovers) {
    EXPECT_EQ(walls(R"(<object x="16" y="0" width="16" height="48"/>)"), ".#.. .#.. .#.. ....");
    EXPECT_EQ(walls(R"(<object x="32" y="32" width="999" height="999"/>)"), ".... .... ..## ..##");
    EXPECT_EQ(walls(R"(<object><polygon points="0,0 48,0 0,48"/></object>)"), "###. ##.. #... ....");
    EXPECT_EQ(walls(R"(<object><polygon points="0,0 48,0 48,48 32,48 32,16 16,16 16,48 0,48"/></object>)"),
              "###. #.#. #.#. ....");
    EXPECT_EQ(walls(R"(<object x="0" y="16" width="64" height="16" rotation="0"/>)"), ".... #### .... ....");
    EXPECT_EQ(walls(R"(<object x="32" y="16" width="32" height="16" rotation="90"/>)"), ".... .#.. .#.. ....");
    EXPECT_EQ(walls(R"(<object gid="1" x="16" y="48" width="32" height="16"/>)"), ".... .... .##. ....");
    EXPECT_EQ(walls(R"(<object gid="1" x="16" y="16" width="32" height="16" rotation="90"/>)"), ".... .#.. .#.. ....");

    attributes = R"(width="8" height="8" tilewidth="16" tileheight="16")";
    EXPECT_EQ(walls(R"(<object width="128" height="128"><ellipse/></object>)"),
              ".######. ######## ######## ######## ######## ######## ######## .######.");
    EXPECT_THAT(walls(R"(<object width="256" height="128"><capsule/></object>)"),
                testing::StartsWith(".####### ########"));
}

TEST_F(TiledShapes, AShapeDrawnByHandNeitherSpillsNorVanishes) {
    EXPECT_EQ(walls(R"(<object x="13.5" y="-2" width="21" height="37"/>)"), ".#.. .#.. .... ....");
    EXPECT_EQ(walls(R"(<object x="22" y="6" width="3" height="20"/>)"), ".#.. .#.. .... ....");
    EXPECT_EQ(walls(R"(<object x="14" y="0" width="4" height="32"/>)"), ".... .... .... .... | 0.5,-0.5 to 0.5,1.5");
}

TEST_F(TiledShapes, APolylineIsAThinWallAlongCellEdgesAndBlocksTheCellsThatItCrosses) {
    const std::string corner = R"(<object x="16" y="16"><polyline points="0,0 16,0 32,0 32,32"/></object>)";
    EXPECT_EQ(walls(corner), ".... .... .... .... | 0.5,0.5 to 2.5,0.5 | 2.5,0.5 to 2.5,2.5");
    EXPECT_EQ(wallsOf(read(collisions(corner), R"("cellSize": 2, "originX": 10, "originZ": -4)")),
              ".... .... .... .... | 11,-3 to 15,-3 | 15,-3 to 15,1");
    EXPECT_EQ(walls(R"(<object x="16" y="16" rotation="90"><polyline points="0,0 32,0"/></object>)"),
              ".... .... .... .... | 0.5,0.5 to 0.5,2.5");
    EXPECT_EQ(walls(R"(<object><polyline points="0,0 64,64"/></object>)"), "#... .#.. ..#. ...#");
    EXPECT_EQ(walls(R"(<object><polyline points="8,8 56,8 56,40"/></object>)"), "#### ...# ...# ....");
    EXPECT_EQ(walls(R"(<object><polyline points="16,-99 16,99"/></object><object y="16" width="16" height="16"/>)"),
              ".... #... .... .... | 0.5,-0.5 to 0.5,0.5 | 0.5,1.5 to 0.5,3.5");
}

TEST_F(TiledShapes, AnInfiniteMapKeepsItsShapesWithItsTiles) {
    attributes = R"(infinite="1" tilewidth="16" tileheight="8")";
    EXPECT_EQ(wallsOf(read(R"(<layer><data encoding="csv"><chunk x="-3" y="-2" width="3" height="1">0,0,0</chunk>
        </data></layer>)" + collisions(R"(<object x="-48" y="-16" width="16" height="8"/>
        <object x="-16" y="-16"><polyline points="0,0 0,8"/></object>)"))),
              "#.. | -1.5,-2.5 to -1.5,-1.5");
}

TEST_F(TiledShapes, JsonGivesTheSameWallsWithItsTemplatesAndTilesets) {
    folder.write("parts/post.tj", R"({"type": "template", "object": {"width": 16, "height": 32, "ellipse": true}})");
    folder.write("parts/crate.tj", R"({"tileset": {"firstgid": 5, "source": "set.tsj"}, "object": {"gid": 6}})");
    folder.write("parts/set.tsj", R"({"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 1, "objectgroup":
        {"objects": [{"x": 0, "y": 0, "polyline": [{"x": 0, "y": 0}, {"x": 16, "y": 0}]}]}}]})");
    folder.write("a.tmj", R"({"width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "layers": [
        {"type": "group", "name": "Walls", "offsetx": 16, "layers": [{"type": "objectgroup", "offsety": 16, "objects": [
            {"template": "parts/post.tj", "x": 0, "y": -16},
            {"x": 16, "y": 16, "polygon": [{"x": 0, "y": 0}, {"x": 32, "y": 0}, {"x": 32, "y": 32}]}]}]},
        {"type": "objectgroup", "name": "Props", "objects": [{"template": "parts/crate.tj", "x": 0, "y": 64}]}]})");
    EXPECT_EQ(wallsOf(sceneWith(folder.path(), R"("map": "a.tmj", "collisionLayer": "walls", "objects": true)")),
              ".#.. .#.. ..## ...# | -0.5,2.5 to 0.5,2.5");
}

TEST_F(TiledShapes, AnObjectOverridesItsTemplate) {
    folder.write("parts/wall.tx", R"(<template><object width="48" height="16"/></template>)");
    EXPECT_EQ(walls(R"(<object template="parts/wall.tx"/><object template="parts/wall.tx" y="32" width="16"/>
                       <object template="parts/wall.tx" x="64" y="16" rotation="90"/>)"),
              "###. ...# #..# ...#");
}

TEST_F(TiledShapes, TileShapesFollowTheirFlipsAndCountOnlyWithObjects) {
    const std::string fence = R"(<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>
        <object x="0" y="0" width="16" height="3"/></objectgroup></tile></tileset>)";
    const auto map = [&](std::uint32_t flips) {
        return fence + tiles(R"(name="Ground")", fmt::format("0,0,0,0,0,{},0,0,0,0,0,0,0,0,0,0", flips + 1)) +
               collisions("");
    };
    EXPECT_EQ(wallsOf(read(map(0), withObjects)), ".... .... .... .... | 0.5,0.5 to 1.5,0.5");
    EXPECT_EQ(wallsOf(read(map(0x4000'0000), withObjects)), ".... .... .... .... | 0.5,1.5 to 1.5,1.5");
    EXPECT_EQ(wallsOf(read(map(0x2000'0000), withObjects)), ".... .... .... .... | 0.5,0.5 to 0.5,1.5");
    EXPECT_EQ(wallsOf(read(map(0xa000'0000), withObjects)), ".... .... .... .... | 1.5,0.5 to 1.5,1.5");
    EXPECT_EQ(wallsOf(read(map(0))), ".... .... .... ....");
    EXPECT_THAT(problems(map(0)), HasSubstr("warning: some tiles have collision shapes"));
}

TEST_F(TiledShapes, ALargeTileStandsOnItsCellAndATileObjectScalesItsShapes) {
    const std::string tree = R"(<tileset firstgid="1" objectalignment="center"><tile id="0">
        <image width="32" height="48"/><objectgroup><object x="16" width="16" height="16"/></objectgroup></tile></tileset>)";
    EXPECT_EQ(wallsOf(read(tree + tiles("", "0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0"), withObjects)), ".... ..#. .... ....");
    EXPECT_EQ(
        wallsOf(read(tree + R"(<objectgroup><object gid="1" x="32" y="48" width="64" height="96"/></objectgroup>)",
                     withObjects)),
        "..## ..## .... ....");
}

TEST_F(TiledShapes, OffsetsOfLayersAndGroupsCountOnlyWithObjects) {
    const std::string map =
        R"(<group name="Collision" offsetx="16">)" +
        tiles(R"(name="Tiles" offsety="15")", "1,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0") +
        R"(<objectgroup offsetx="16"><object y="48" width="16" height="16"/></objectgroup></group>)";
    EXPECT_EQ(wallsOf(read(map, withObjects)), ".... .#.. .... ..#.");
    EXPECT_EQ(problems(map, withObjects), "");
    EXPECT_EQ(wallsOf(read(map)), "#..# .... .... #...");
    EXPECT_THAT(problems(map), HasSubstr(R"(warning: the offset of the layer "Collision/Tiles" moves its walls only)"));
}

TEST_F(TiledShapes, AnIsometricMapIsAGridAlongItsOwnAxes) {
    attributes = R"(orientation="isometric" width="4" height="4" tilewidth="64" tileheight="32")";
    EXPECT_EQ(wallsOf(read(tiles(R"(name="Collision")", "1,1,0,0,0,0,0,0,0,0,0,0,0,0,0,1"))), "##.. .... .... ...#");
    EXPECT_EQ(walls(R"(<object x="32" y="64" width="64" height="32"/>)"), ".... .... .##. ....");
    EXPECT_EQ(walls(R"(<object x="128" y="96" width="64" height="32" rotation="180"/>)"), ".... .... ..## ....");
    EXPECT_EQ(walls(R"(<object gid="1" x="96" y="64" width="64" height="128"/>)"), ".... ..#. .... ....");
    const std::string moved = R"(<objectgroup name="Collision" offsetx="32" offsety="16">
        <object width="32" height="32"/></objectgroup>)";
    EXPECT_EQ(wallsOf(read(moved, withObjects)), ".#.. .... .... ....");

    const std::string tile = tiles("", "0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0");
    const std::string onScreen = R"(<tileset firstgid="1" tilewidth="64" tileheight="64"><tile id="0"><objectgroup>
        <object><polygon points="32,32 64,48 32,64 0,48"/></object></objectgroup></tile></tileset>)";
    const std::string onGrid = R"(<tileset firstgid="1" tilewidth="64" tileheight="64">
        <grid orientation="isometric" width="64" height="32"/>
        <tile id="0"><objectgroup><object width="32" height="32"/></objectgroup></tile></tileset>)";
    EXPECT_EQ(wallsOf(read(onScreen + tile, withObjects)), ".... ..#. .... ....");
    EXPECT_EQ(wallsOf(read(onGrid + tile, withObjects)), ".... ..#. .... ....");
}

TEST_F(TiledShapes, WhatIsLeftOutGetsAWarning) {
    EXPECT_THAT(problems(collisions(R"(<object id="7" name="Post" x="8" y="8"><point/></object>)")),
                HasSubstr(R"(a.tmx:2:33: warning: the object "Post" (id 7) is too small to be a wall)"));
    EXPECT_THAT(problems(collisions(R"(<object x="14" y="14" width="4" height="4"/>)")), HasSubstr("too small"));
    EXPECT_THAT(problems(collisions(R"(<object width="40" height="20"><text>Hi</text></object>)")),
                HasSubstr("a text"));
    EXPECT_THAT(problems(collisions(R"(<object template="gone.tx"/>)")),
                HasSubstr("warning: every object that has this template is left out"));
    EXPECT_THAT(problems(collisions("") + R"(<imagelayer name="collision"/>)"), HasSubstr("is an image"));
    EXPECT_THAT(problems(collisions("") + R"(<objectgroup><object type="collision-line"/></objectgroup>)"),
                HasSubstr("not in the collision layer"));
    EXPECT_THAT(problems(R"(<tileset firstgid="1" source="gone.tsx"/>)" + collisions("")),
                HasSubstr("warning: the classes, properties and collision shapes of some tiles are left out"));

    const std::string crate = collisions("") + R"(<objectgroup><object width="16" height="16">
        <properties><property name="collides" type="bool" value="true"/></properties></object></objectgroup>)";
    EXPECT_THAT(problems(crate), HasSubstr(R"(has a true "collides" property)"));
    EXPECT_EQ(wallsOf(read(crate, withObjects)), "#... .... .... ....");
    EXPECT_EQ(problems(collisions("") + R"(<objectgroup><object template="gone.tx" x="?"/></objectgroup>)"), "");
}

TEST_F(TiledShapes, ABadShapeIsRefusedWithItsCause) {
    for (const char* object :
         {R"(<object id="3" x="1,5" width="9"/>)", R"(<object id="3" width="1e300"/>)",
          R"(<object id="3" width="9" rotation="up"/>)", R"(<object id="3"><polygon points="0,0 5"/></object>)"})
        EXPECT_THAT(walls(object), HasSubstr("a.tmx:2:33: error: the object with id 3 has a position")) << object;
    EXPECT_THAT(walls(R"(<object gid="-1"/>)"), HasSubstr("not a tile's number"));
    EXPECT_THAT(walls(R"(<object template="a.tmx"/>)"), HasSubstr("is not a template"));
    attributes = R"(width="4" height="4")";
    EXPECT_THAT(walls(R"(<object width="9" height="9"/>)"), HasSubstr(R"(needs a "tilewidth")"));
}

TEST_F(TiledShapes, ASmallFileCannotAskForEndlessDrawing) {
    attributes = R"(width="1" height="8192" tilewidth="1" tileheight="1")";
    std::string zigzag;
    for (int point = 0; point < 7'000; ++point) zigzag += "0,0 1,8192 ";
    EXPECT_THAT(walls(R"(<object><polygon points=")" + zigzag + R"("/></object>)"),
                HasSubstr("past the limit of 100000000 drawing steps"));
}

TEST_F(TiledShapes, ATileBelongsToTheLastTilesetThatStartsAtOrBeforeIt) {
    const std::string collides = R"(<properties><property name="collides" value="true"/></properties>)";
    const Result<Scene> scene =
        read(fmt::format(R"(<tileset firstgid="3"/><tileset firstgid="1"><tile id="0">{0}</tile><tile id="2">{0}</tile>
            </tileset>)",
                         collides) +
             tiles("", "1,2,3,4,0,0,0,0,0,0,0,0,0,0,0,0"));
    EXPECT_EQ(wallsOf(scene), "#... .... .... ....");
    const auto old = World::create({.rows = {"#.#.", "....", "....", "...."}})->save();
    EXPECT_EQ(makeWorld(*scene)->restore(old).diagnostics().text(), "");
}

TEST_F(TiledShapes, ASaveFromBeforeObjectsWereWallsStillOpens) {
    const std::string map = tiles(R"(name="Collision")", "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0") +
                            collisions(R"(<object x="32" y="32" width="16" height="16"/>
                                          <object><polyline points="16,0 16,64"/></object>)");
    const Result<Scene> scene = read(map, R"("cellSize": 2, "originX": 4)");
    ASSERT_TRUE(scene) << scene.diagnostics().text();
    Sim old(World::create({.rows = {"#...", "....", "....", "...."}, .cellSize = 2, .originX = 4}));
    old.add("Guard", {8, 0, 4}, R"({"component": "brain"})");

    Sim now(makeWorld(*scene));
    ASSERT_EQ(now.world.restore(old.world.save()).diagnostics().text(), "");
    EXPECT_GT(groundDistance(now.at("Guard"), {8, 0, 4}), 1) << "it was moved out of the new wall";
    const auto other = World::create({.rows = {"##..", "....", "....", "...."}, .cellSize = 2, .originX = 4})->save();
    EXPECT_THAT(now.world.restore(other).diagnostics().text(), HasSubstr("different level"));
}

TEST_F(TiledShapes, BakingWritesTheThinWalls) {
    const std::string expected = walls(R"(<object x="16"><polyline points="0,0 0,32 32,32"/></object>)");
    ASSERT_EQ(runWits({"bake", folder.path("a.tmx"), "-o", folder.path("out.json")}).status, 0);
    EXPECT_THAT(expected, HasSubstr("|"));
    EXPECT_EQ(wallsOf(parseScene(R"({"nodes": [{"components": [)" + folder.read("out.json") + "]}]}")), expected);
}

TEST_F(TiledShapes, PublicMapsGiveTheSameShapesInBothFormats) {
    NEEDS_DATA();
    const auto wallsIn = [](const std::string& name, const std::string& keys) {
        const Result<Scene> scene = sceneWith(dataPath("tiled"), fmt::format(R"("map": "{}", {})", name, keys));
        EXPECT_TRUE(scene) << scene.diagnostics().text();
        return wallsOf(scene);
    };
    EXPECT_EQ(wallsIn("level.tmx", withObjects), wallsIn("level.json", withObjects));
    EXPECT_NE(wallsIn("level.tmx", withObjects), wallsIn("level.tmx", ""));
    EXPECT_THAT(wallsIn("sticker-knight/sandbox.tmx", R"("collisionLayer": "game")"), HasSubstr(".#"));
    EXPECT_THAT(wallsIn("isometric_grass_and_water.tmx", R"("collisionLayer": "Tile Layer 1")"), HasSubstr("###"));
}

} // namespace
} // namespace wits
