#include "core/base64.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>
#include <zstd.h>

namespace wits {
namespace {

/// Three by two, with a flipped tile, and one that is nothing but flip bits.
std::string sixTiles() {
    return bytesOf<std::uint32_t>({1, 0, 0xa000'0002, 0x8000'0000, 3, 0});
}

std::string zstdOf(const std::string& bytes) {
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    return packed;
}

std::string tmxOf(const std::string& inside, const std::string& attributes = R"(width="3" height="2")") {
    return fmt::format("<?xml version=\"1.0\"?>\n<map {}>\n{}\n</map>", attributes, inside);
}

std::string tmxLayer(const std::string& name, const std::string& attributes, const std::string& data) {
    return fmt::format(R"(<layer name="{}" width="3" height="2"><data {}>{}</data></layer>)", name, attributes, data);
}

class Tiled : public testing::Test {
protected:
    Result<Scene> read(const std::string& name, const std::string& text, const std::string& keys = {}) const {
        folder.write(name, text);
        return sceneWith(folder.path(), fmt::format(R"("map": "{}", {})", name, keys));
    }
    /// Returns the rows of the map's grid, or the error as a single row.
    Texts rows(const std::string& name, const std::string& text, const std::string& keys = {}) const {
        const Result<Scene> scene = read(name, text, keys);
        return scene ? scene->navigation.rows : Texts{scene.diagnostics().text()};
    }
    std::string error(const std::string& text) const { return read("bad.tmx", text).diagnostics().text(); }

    Scratch folder;
};

TEST_F(Tiled, EveryEncodingGivesTheSameWalls) {
    const auto walls = ElementsAre("#.#", ".#.");
    for (const auto& [compression, bytes] : {std::pair{"", sixTiles()},
                                             {"zlib", deflated(sixTiles())},
                                             {"gzip", deflated(sixTiles(), true)},
                                             {"zstd", zstdOf(sixTiles())}}) {
        const std::string attributes = fmt::format(R"(encoding="base64" compression="{}")", compression);
        EXPECT_THAT(rows("a.tmx", tmxOf(tmxLayer("Collision", attributes, "\n  " + toBase64(bytes) + "\r\n"))), walls);
        EXPECT_THAT(
            rows("a.tmj",
                 fmt::format(R"({{"width": 3, "height": 2, "layers": [{{"type": "tilelayer", "name": "COLLISIONS",
            "width": 3, "height": 2, "encoding": "base64", "compression": "{}", "data": "{}"}}]}})",
                             compression, toBase64(bytes))),
            walls);
    }
    EXPECT_THAT(rows("a.tmx", tmxOf(tmxLayer("collision", R"(encoding="csv")", "\n1,0,2684354562,\n0,3,0\n"))), walls);
    EXPECT_THAT(rows("a.tmx", tmxOf(tmxLayer("collision", "",
                                             R"(<tile gid="1"/><tile/><tile gid="2"/><tile/><tile gid="3"/><tile/>)"))),
                walls);
}

TEST_F(Tiled, TilesThatCollideAreFoundInExternalTilesetsAndInGroups) {
    folder.write(
        "sets/a.tsx",
        R"(<tileset><tile id="0"><properties><property name="collides" type="bool" value="false"/></properties></tile>
        <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>)");
    folder.write("sets/b.tsj",
                 R"({"tiles": [{"id": 0, "properties": [{"name": "collides", "type": "bool", "value": true}]}]})");
    const std::string map = tmxOf(
        R"(<tileset firstgid="1" source="sets\a.tsx"/><tileset firstgid="3" source="sets/b.tsj"/><group name="Up">)" +
        tmxLayer("Props", R"(encoding="base64")", toBase64(sixTiles())) + "</group>");
    EXPECT_THAT(rows("a.tmx", map), ElementsAre("..#", ".#."));
    for (const char* name : {"props", "Up/Props", "Up"})
        EXPECT_THAT(rows("a.tmx", map, fmt::format(R"("collisionLayer": "{}")", name)), ElementsAre("#.#", ".#."));
    EXPECT_THAT(rows("a.tmx", map, R"("collisionLayer": "Walls")"),
                ElementsAre(HasSubstr(R"(which can be "Up/Props")")));
}

TEST_F(Tiled, AnInfiniteMapKeepsItsTilesWhereTiledShowsThem) {
    const std::string xml = tmxOf(
        tmxLayer(
            "collision", R"(encoding="csv")",
            R"(<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="0" y="0" width="2" height="1">0,1</chunk>)"),
        R"(infinite="1")");
    const std::string tmj = R"({"infinite": true, "layers": [{"type": "tilelayer", "name": "collision", "chunks": [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [1, 0]}, {"x": 0, "y": 0, "width": 2, "height": 1, "data": [0, 1]}]}]})";
    for (const auto& [name, text] : {std::pair{"a.tmx", xml}, {"a.json", tmj}}) {
        const Result<Scene> scene = read(name, text, R"("cellSize": 2)");
        ASSERT_TRUE(scene) << scene.diagnostics().text();
        EXPECT_THAT(scene->navigation.rows, ElementsAre("#...", "...#"));
        EXPECT_EQ(scene->navigation.originX, -4);
        EXPECT_EQ(scene->navigation.originZ, -2);
    }
}

TEST_F(Tiled, ABadMapIsRefusedWithItsCause) {
    const auto packed = [&](const std::string& compression, const std::string& bytes) {
        return error(
            tmxOf(tmxLayer("collision", R"(encoding="base64" compression=")" + compression + '"', toBase64(bytes))));
    };
    const std::string bomb(1'000'000, '\0');
    EXPECT_THAT(packed("zlib", deflated(bomb)), HasSubstr("unpacks to more"));
    EXPECT_THAT(packed("zstd", zstdOf(bomb)), HasSubstr("unpacks to more"));
    EXPECT_THAT(packed("zlib", deflated(sixTiles()).substr(0, 9)), HasSubstr("cut short"));
    EXPECT_THAT(packed("lzma", "x"), HasSubstr(R"(compression "lzma")"));
    EXPECT_THAT(packed("", "four"), HasSubstr("bad.tmx:3:2: error: the data of the layer \"collision\" has 1 tiles"));
    EXPECT_THAT(error(tmxOf(tmxLayer("collision", R"(encoding="csv")", "1,x"))), HasSubstr(R"("x")"));
    EXPECT_THAT(error(tmxOf("", R"(width="9000" height="2")")), HasSubstr("8192 cells a grid side"));
    EXPECT_THAT(error(tmxOf("", R"(width="wide" height="2")")), HasSubstr("needs a width"));
    EXPECT_THAT(error(tmxOf("", R"(orientation="hexagonal")")), HasSubstr("only orthogonal and isometric"));
    EXPECT_THAT(error(tmxOf(R"(<tileset firstgid="1" source="gone.tsx"/>)")), HasSubstr("no such file"));
    const std::string whole = tmxOf(tmxLayer("collision", R"(encoding="base64")", toBase64(sixTiles())));
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_THAT(error(whole.substr(0, size)), HasSubstr("bad.tmx")) << size;
}

TEST_F(Tiled, EachPublicMapLoadsOrListsItsLayers) {
    NEEDS_DATA();
    const auto sceneOf = [](const std::string& name, const std::string& keys = {}) {
        return sceneWith(dataPath("tiled"), fmt::format(R"("map": "{}", {})", name, keys));
    };
    for (const char* name : {"office.tmj", "level.tmx", "level.json"}) {
        ASSERT_TRUE(loadLevel(dataPath("tiled/") + name)) << name;
        EXPECT_THAT(sceneOf(name)->navigation.rows, Contains(HasSubstr("#.")));
    }
    EXPECT_EQ(sceneOf("level.tmx")->navigation.rows, sceneOf("level.json")->navigation.rows);
    for (const auto& [name, layer] :
         {std::pair{"demo.tmx", "Stuff"}, {"desert.tmx", "Ground"}, {"orthogonal-outside.tmx", "Fringe"}}) {
        EXPECT_THAT(sceneOf(name).diagnostics().text(), testing::AllOf(HasSubstr("collisionLayer"), HasSubstr(layer)));
        const Result<Scene> scene = sceneOf(name, fmt::format(R"("collisionLayer": "{}")", layer));
        ASSERT_TRUE(scene) << scene.diagnostics().text();
        EXPECT_THAT(scene->navigation.rows, Contains(HasSubstr("#")));
    }
}

} // namespace
} // namespace wits
