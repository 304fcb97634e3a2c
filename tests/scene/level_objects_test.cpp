// The objects of Tiled maps and the nodes of glTF files that become scene nodes.
#include "core/base64.hpp"
#include "core/geometry.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

std::vector<Node> spawnedNodes(const Result<Scene>& scene) {
    if (!scene) throw std::runtime_error(scene.diagnostics().text());
    std::vector<Node> nodes;
    for (const TimedCommand& each : scene->setup) {
        if (const auto* spawn = std::get_if<Spawn>(&each.command)) nodes.push_back(spawn->node);
    }
    return nodes;
}

Texts spawnedNames(const Result<Scene>& scene) {
    Texts names;
    for (const Node& node : spawnedNodes(scene)) names.push_back(node.name);
    return names;
}

Node spawnedNode(const Result<Scene>& scene, const std::string& name) {
    for (const Node& node : spawnedNodes(scene)) {
        if (node.name == name) return node;
    }
    throw std::runtime_error("no node is called " + name);
}

template <class T>
T spawnedComponent(const Result<Scene>& scene, const std::string& name) {
    for (const Component& each : spawnedNode(scene, name).components) {
        if (const T* found = std::get_if<T>(&each.kind)) return *found;
    }
    throw std::runtime_error(name + " has no such component");
}

testing::Matcher<Vec3> isAbout(Vec3 expected) {
    return testing::Truly([=](Vec3 actual) { return length(actual - expected) < 1e-3F; });
}

class TiledNodes : public testing::Test {
protected:
    /// Writes a map of 10 x 10 cells of 10 pixels, whose objects start on line 3.
    std::string write(const std::string& objects, const std::string& name = "a.tmx") const {
        return folder.write(name, fmt::format("<map width=\"10\" height=\"10\" tilewidth=\"10\" tileheight=\"10\">{}\n"
                                              "<objectgroup name=\"Collision\"/><objectgroup>\n{}</objectgroup></map>",
                                              tilesets, objects));
    }
    Result<Scene> read(const std::string& objects) const { return readScene(write(objects)); }
    /// Returns an object with properties. Each of `properties` is the attributes of one.
    static std::string object(const std::string& attributes, const Texts& properties) {
        std::string text = "<object " + attributes + "><properties>";
        for (const std::string& each : properties) text += "<property " + each + "/>";
        return text + "</properties></object>\n";
    }
    std::string problems(const std::string& className, const std::string& property) const {
        return read(object(R"(id="1" name="Bob" type=")" + className + '"', {property})).diagnostics().text();
    }

    Scratch folder;
    std::string tilesets;
};

TEST_F(TiledNodes, AKnownClassMakesANodeWithAUniqueName) {
    const Result<Scene> scene = read(R"(<object id="1" name="Ann" type="guard" x="15" y="25" rotation="90"/>
        <object id="2" name="Ann" class="Sniper" x="30" y="30" width="10" height="30"/>
        <object id="3" type="player"/><object id="4" name="Chest" type="loot"/><object id="5" name="Sign"/>)");
    EXPECT_EQ(scene.diagnostics().text(), "");
    EXPECT_THAT(spawnedNames(scene), ElementsAre("Ann", "Ann#2", "player#3"));
    EXPECT_EQ(spawnedNode(scene, "Ann").transform.position, (Vec3{1, 0, 2}));
    EXPECT_THAT(forward(spawnedNode(scene, "Ann").transform.rotation.y), isAbout({-1, 0, 0}));
    EXPECT_EQ(spawnedNode(scene, "Ann#2").transform.position, (Vec3{3, 0, 4}));
    EXPECT_EQ(spawnedComponent<component::Brain>(scene, "Ann#2").preset.text(), "sniper");
    EXPECT_THAT(spawnedNames(sceneWith(folder.path(), R"("map": "a.tmx")")), ElementsAre("Map"));
    EXPECT_EQ(
        spawnedNode(sceneWith(folder.path(), R"("map": "a.tmx", "objects": true, "cellSize": 2, "originZ": 1)"), "Ann")
            .transform.position,
        (Vec3{2, 0, 5}));
}

TEST_F(TiledNodes, AClassAndPropertiesAreInheritedFromTheTemplateAndThenTheTile) {
    folder.write("art/people.tsx", R"(<tileset tilewidth="10" tileheight="20"><tile id="2" type="guard"><properties>
        <property name="team" value="tile"/><property name="group" value="tile"/><property name="role" value="tile"/>
        </properties><objectgroup><object width="10" height="20"/></objectgroup></tile></tileset>)");
    folder.write("art/man.tx", R"(<template><tileset firstgid="1" source="people.tsx"/>)" +
                                   object(R"(name="Man" gid="3")",
                                          {R"(name="group" value="template")", R"(name="role" value="template")"}) +
                                   "</template>");
    tilesets = R"(<tileset firstgid="10" source="art/people.tsx"/>)";
    const Result<Scene> scene =
        read(object(R"(id="1" template="art/man.tx" x="10" y="30")", {R"(name="role" value="own")"}) +
             R"(<object id="2" gid="12" x="50" y="50"/><object id="3" gid="12" type="player" y="90"/>)");
    EXPECT_THAT(spawnedNames(scene), ElementsAre("Man", "guard#2", "player#3"));
    const auto brain = spawnedComponent<component::Brain>(scene, "Man");
    EXPECT_THAT((std::array{brain.team.text(), brain.group.text(), brain.role.text()}),
                ElementsAre("tile", "template", "own"));
    EXPECT_EQ(spawnedNode(scene, "Man").transform.position, (Vec3{1, 0, 2})) << "a tall tile stands on its feet";
    EXPECT_THAT(scene->navigation.rows, testing::Each("..........")) << "the shapes of a node's tile are not walls";
}

TEST_F(TiledNodes, PropertiesOfEveryTypeSetKeys) {
    folder.write("wits.project.json", R"({"entryScene": "maps/a.tmx"})");
    folder.write("brains/idle.tree.json", R"({"root": {"kind": "ai.wait", "params": {"seconds": 1}}})");
    write(object(R"(id="1" name="Bob" type="guard")",
                 {R"(name="settings.move.walk" type="float" value="2.5")", R"(name="seed" type="int" value="7")",
                  R"(name="active" type="bool" value="false")", R"(name="tags" value='["a", "b"]')",
                  R"(name="settings.brain" type="file" value="../brains/idle.tree.json")",
                  R"(name="leader" type="object" value="2")", R"(name="leashCenter" type="object" value="3")",
                  R"(name="blackboard.post.name" value="[gate")", R"(name="health.max" type="int" value="30")"}) +
              R"(<object id="2" type="player"><properties><property name="tags" type="list"><item value="x"/></property>
                 <property name="light" type="class"><properties><property name="color" type="color" value="#80ff0000"/>
                 </properties></property></properties></object><object id="3" x="55" y="65"><point/></object>)",
          "maps/a.tmx");
    const Result<Scene> scene = readScene(folder.path());
    EXPECT_EQ(scene.diagnostics().text(), "");
    const auto brain = spawnedComponent<component::Brain>(scene, "Bob");
    EXPECT_EQ(brain.settings.dump(), R"({"move":{"walk":2.5},"brain":"brains/idle.tree.json"})");
    EXPECT_EQ(brain.seed, 7);
    EXPECT_FALSE(brain.active);
    EXPECT_EQ(brain.tags.size(), 2);
    EXPECT_EQ(brain.leader.name, "player#2");
    EXPECT_EQ(brain.leashCenter, (Vec3{5, 0, 6}));
    EXPECT_EQ(brain.blackboard.at(0).first, "post.name");
    EXPECT_EQ(spawnedComponent<Health>(scene, "Bob").most, 30);
    EXPECT_EQ(spawnedComponent<component::Player>(scene, "player#2").tags.at(0).text(), "x");
    EXPECT_EQ(spawnedComponent<component::Light>(scene, "player#2").color, (Vec3{1, 0, 0}));
    EXPECT_TRUE(makeWorld(*scene));
}

TEST_F(TiledNodes, JsonHasTheSameObjects) {
    folder.write("lamp.tj", R"({"object": {"class": "light", "point": true, "properties": [
        {"name": "range", "type": "float", "value": 4}, {"name": "elevation", "type": "int", "value": 3}]}})");
    const Result<Scene> scene = readScene(folder.write("a.json", R"({"width": 9, "height": 9, "tilewidth": 10,
        "tileheight": 10, "layers": [{"type": "objectgroup", "name": "collision"}, {"type": "objectgroup", "offsetx": 10,
        "objects": [{"id": 1, "name": "Lamp", "template": "lamp.tj", "x": 5, "y": 5},
        {"id": 2, "name": "Bob", "type": "guard", "properties": [{"name": "route", "type": "object", "value": 3},
            {"name": "tags", "type": "list", "value": [{"type": "string", "value": "a"}]},
            {"name": "light", "type": "class", "value": {"color": "#ff00ff00"}}]},
        {"id": 3, "x": 5, "y": 5, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 0}]}]}]})"));
    EXPECT_EQ(scene.diagnostics().text(), "");
    EXPECT_EQ(spawnedNode(scene, "Lamp").transform.position, (Vec3{1, 3, 0}));
    EXPECT_EQ(spawnedComponent<component::Light>(scene, "Lamp").range, 4);
    EXPECT_THAT(spawnedComponent<component::Brain>(scene, "Bob").route.stops,
                ElementsAre(Vec3{1, 0, 0}, Vec3{3, 0, 0}));
    EXPECT_EQ(spawnedComponent<component::Brain>(scene, "Bob").tags.at(0).text(), "a");
    EXPECT_EQ(spawnedComponent<component::Light>(scene, "Bob").color, (Vec3{0, 1, 0}));
}

TEST_F(TiledNodes, APolygonIsALoopAndAPolylineIsWalkedThereAndBack) {
    const Result<Scene> scene =
        read(object(R"(name="Loop" type="guard")", {R"(name="route" type="object" value="8")"}) +
             object(R"(name="Line" type="guard")", {R"(name="route" value="Path")"}) +
             object(R"(name="Bot" type="player")", {R"(name="route" value="Path")"}) +
             R"(<object id="8" x="5" y="5"><polygon points="0,0 20,0 20,20"/></object>
                <object id="9" name="Path" x="5" y="5"><polyline points="0,0 20,0 20,20"/></object>
                <object name="Self" type="guard" x="5" y="5"><polyline points="20,0 20,20 0,0 20,0"/></object>)");
    const Vec3 a{0, 0, 0};
    const Vec3 b{2, 0, 0};
    const Vec3 c{2, 0, 2};
    EXPECT_THAT(spawnedComponent<component::Brain>(scene, "Loop").route.stops, ElementsAre(a, b, c));
    EXPECT_THAT(spawnedComponent<component::Brain>(scene, "Line").route.stops, ElementsAre(a, b, c, b));
    EXPECT_THAT(spawnedComponent<component::Patrol>(scene, "Bot").stops, ElementsAre(a, b, c, b));
    EXPECT_THAT(spawnedComponent<component::Brain>(scene, "Self").route.stops, ElementsAre(b, c, a));
    EXPECT_EQ(spawnedNode(scene, "Self").transform.position, b);
}

TEST_F(TiledNodes, ADoorTakesItsRectangleAndIsNotAWall) {
    const std::string path = folder.write("a.tmx", R"(<map width="5" height="4" tilewidth="10" tileheight="10">
        <objectgroup name="Collision"><object x="20" width="10" height="10"/><object x="20" y="30" width="10" height="10"/>
        <object name="Gate" type="door" x="27" y="10" width="20" height="4" rotation="90"/></objectgroup></map>)");
    EXPECT_THAT(spawnedComponent<component::Door>(readScene(path), "Gate").halfExtents, isAbout({1, 1, 0.2F}));
    EXPECT_THAT(spawnedNode(readScene(path), "Gate").transform.position, isAbout({2, 1, 1.5F}));
    Sim sim(loadScene(path));
    EXPECT_EQ(sim.world.findPath({0, 0, 1}, {4, 0, 1}).status, Path::Status::unreachable);
    sim.apply(SetDoor{"Gate", true});
    EXPECT_EQ(sim.world.findPath({0, 0, 1}, {4, 0, 1}).status, Path::Status::found);

    const Result<Scene> tall = read(object(R"(name="Gate" type="door" width="30" height="10")",
                                           {R"(name="halfExtents.y" type="float" value="2")"}));
    EXPECT_THAT(spawnedComponent<component::Door>(tall, "Gate").halfExtents, isAbout({1.5F, 2, 0.5F}));
    EXPECT_EQ(spawnedNode(tall, "Gate").transform.position.y, 2);
}

TEST_F(TiledNodes, AScenesPresetsAndItsOwnClassesMakeNodes) {
    write(R"(<object name="Ogre" type="ogre" x="55" y="55"/><object name="Imp" type="imp" x="25" y="55"/>
             <object name="Bog" type="Mud" width="40" height="20"/><object name="Warp" type="door"/>)" +
          object(R"(name="Torch" type="Torch")", {R"(name="range" type="int" value="3")"}));
    folder.write("imp.preset.json", R"({"base": "swarm"})");
    const Result<Scene> scene = readScene(folder.write("a.scene.json", R"({"nodes": [
        {"name": "Map", "components": [{"component": "navigation", "map": "a.tmx", "objects": {"door": [],
            "Mud": {"component": "area", "tag": "mud"},
            "Torch": [{"component": "light", "range": 9, "intensity": 2}, {"component": "hazard"}]}}]},
        {"name": "Hunter", "components": [{"component": "chase", "target": "Ogre"},
            {"component": "presets", "definitions": {"ogre": {"base": "melee"}}, "assets": ["imp.preset.json"]}]}]})"));
    EXPECT_EQ(scene.diagnostics().text(), "");
    EXPECT_THAT(spawnedNames(scene), ElementsAre("Map", "Hunter", "Ogre", "Imp", "Bog", "Warp", "Torch"));
    EXPECT_EQ(spawnedComponent<component::Area>(scene, "Bog").halfExtents, (Vec3{2, 1, 1}));
    EXPECT_THAT(spawnedNode(scene, "Warp").components, IsEmpty());
    EXPECT_EQ(spawnedComponent<component::Light>(scene, "Torch").range, 3);
    EXPECT_EQ(spawnedComponent<component::Light>(scene, "Torch").intensity, 2);
    EXPECT_TRUE(makeWorld(*scene));
}

TEST_F(TiledNodes, AProblemNamesTheMapTheLineAndTheObject) {
    EXPECT_THAT(problems("light", R"(name="range" value="far")"),
                HasSubstr(R"(a.tmx:3:2: error: "range" must be a number, not the text "far" (in Bob/light))"));
    EXPECT_THAT(
        problems("light", R"(name="rnage" type="int" value="3")"),
        HasSubstr(R"(a.tmx:3:2: warning: unknown key "rnage" is skipped; did you mean "range"? (in Bob/light))"));
    EXPECT_THAT(problems("guard", R"(name="leader" value="Zed")"),
                containsPattern(R"(a.tmx:3:2: error: no node is called "Zed".*Bob)"));
    EXPECT_THAT(problems("guard", R"(name="route" type="object" value="9")"),
                HasSubstr(R"(a.tmx:3:2: error: "route" refers to object 9, which the map does not have (in Bob))"));
    EXPECT_THAT(problems("guard", R"(name="route" type="object" value="1")"), HasSubstr("not a polyline or a polygon"));
    EXPECT_THAT(problems("guard", R"(name="route" value="Path")"), HasSubstr("no polyline or polygon has that name"));
    EXPECT_THAT(problems("guard", R"(name="elevation" value="high")"), HasSubstr(R"("elevation" must be a number)"));
    EXPECT_THAT(problems("gaurd", R"(name="a")"),
                HasSubstr(R"(the class "gaurd" makes no node; did you mean "guard"?)"));
    EXPECT_EQ(problems("floor", R"(name="a")"), "");
    EXPECT_EQ(problems("guard", R"(name="route" type="object" value="0")"), "");
    EXPECT_THAT(checkPath(write(R"(<object name="Bob" type="guard" x="-90"/>)")).text(),
                HasSubstr(R"(a.tmx:3:1: warning: "Bob": its position)"));

    const auto keys = [&](const std::string& text) { return sceneWith(folder.path(), text).diagnostics().text(); };
    EXPECT_THAT(keys(R"("rows": ["."], "objects": true)"), HasSubstr("only to a Tiled map or a glTF file"));
    EXPECT_THAT(keys(R"("map": "a.tmx", "objects": 1)"), HasSubstr("true, false or an object"));
    EXPECT_THAT(keys(R"("map": "a.tmx", "objects": {"Torch": "light"})"), HasSubstr("a component or a list"));
    EXPECT_THAT(keys(R"("map": "a.tmx", "objects": {"Torch": {"range": 3}})"), HasSubstr("must be a component"));
}

TEST_F(TiledNodes, ATemplateCannotMultiplyASmallFileWithoutLimit) {
    EXPECT_THAT(problems("guard", "name=\"" + std::string(300, '.') + '"'), HasSubstr("limit of 256 properties"));
    folder.write("big.tx",
                 "<template>" +
                     object(R"(type="player")", {R"(name="team" value=")" + std::string(1 << 20, 'x') + '"'}) +
                     "</template>");
    std::string copies;
    for (int copy = 0; copy < 20; ++copy) copies += R"(<object template="big.tx"/>)";
    EXPECT_THAT(read(copies).diagnostics().text(), HasSubstr("past the limit of 16 MiB"));
}

TEST_F(TiledNodes, AMapWithNodesAndNoWallsIsAnOpenField) {
    const std::string start = R"(<map width="3" height="3" tilewidth="8" tileheight="8"><objectgroup name="People">)";
    const Result<Scene> scene =
        readScene(folder.write("a.tmx", start + R"(<object type="player"/></objectgroup></map>)"));
    EXPECT_TRUE(scene);
    EXPECT_THAT(scene.diagnostics().text(), HasSubstr(R"(warning: no layer is called "collision")"));
    EXPECT_FALSE(readScene(folder.write("a.tmx", start + "</objectgroup></map>")));
}

class GltfNodes : public testing::Test {
protected:
    /// Writes a file whose mesh 0 is a floor of 20 x 20 m, and whose mesh 1 is an upright panel from x 0 to 2, 3 m
    /// high.
    std::string write(const std::string& roots, const std::string& nodes) const {
        const std::string corners =
            bytesOf<float>({0, 0, 0, 0, 0, 20, 20, 0, 20, 20, 0, 0, 0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 3, 0});
        return folder.write("a.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [{}]}}],
"nodes": [{{"mesh": 0}},
{}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 6}}]}},
                {{"primitives": [{{"attributes": {{"POSITION": 1}}, "mode": 6}}]}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
              {{"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC3"}}],
"bufferViews": [{{"buffer": 0, "byteLength": 96}}],
"buffers": [{{"byteLength": 96, "uri": "data:application/octet-stream;base64,{}"}}]}})",
                                                  roots, nodes, toBase64(corners)));
    }

    Scratch folder;
};

TEST_F(GltfNodes, ExtrasMakeNodesThatAreNotLevelGeometry) {
    const std::string path = write("0, 1, 3, 6", R"(
        {"name": "Bob", "translation": [2, 0, 2], "rotation": [0, 0.7071068, 0, 0.7071068], "children": [2],
         "extras": {"class": "guard", "route": {"name": "Path", "type": "Object"}, "settings.move.walk": 3}},
        {"mesh": 1},
        {"name": "Path", "translation": [0, 0, 2], "children": [4, 5]}, {"translation": [2, 0, 0]}, {"translation": [8, 0, 0]},
        {"name": "Gate", "mesh": 1, "translation": [10, 0, 10], "rotation": [0, 0.7071068, 0, 0.7071068], "children": [7],
         "extras": {"class": "door", "open": true}},
        {"translation": [0, 4, 0], "extras": {"class": "light", "color": [1, 0.5, 0, 1]}})");
    const Result<Scene> scene = readScene(path);
    EXPECT_EQ(scene.diagnostics().text(), "");
    EXPECT_THAT(spawnedNames(scene), ElementsAre("Bob", "Gate", "light#7"));
    EXPECT_EQ(scene->navigation.triangles.size(), 2);
    EXPECT_EQ(sceneWith(folder.path(), R"("mesh": "a.gltf")")->navigation.triangles.size(), 6);

    EXPECT_THAT(forward(spawnedNode(scene, "Bob").transform.rotation.y), isAbout({1, 0, 0}));
    EXPECT_THAT(spawnedComponent<component::Brain>(scene, "Bob").route.stops,
                ElementsAre(Vec3{2, 0, 2}, Vec3{8, 0, 2}));
    EXPECT_THAT(spawnedNode(scene, "Gate").transform.position, isAbout({10, 1.5F, 9}));
    EXPECT_THAT(spawnedComponent<component::Door>(scene, "Gate").halfExtents, isAbout({1, 1.5F, 0.05F}));
    EXPECT_THAT(spawnedNode(scene, "light#7").transform.position, isAbout({10, 4, 10}));
    Sim sim(makeWorld(*scene));
    EXPECT_TRUE(sim.runUntil(5, [&] { return groundDistance(sim.at("Bob"), {8, 0, 2}) < 0.5F; }));
}

TEST_F(GltfNodes, ScaleAndUpApplyToNodes) {
    write("0, 1", R"({"name": "Me", "translation": [1, 2, 3], "rotation": [0, 0, 0.7071068, 0.7071068],
                      "extras": {"class": "player"}})");
    const Node node =
        spawnedNode(sceneWith(folder.path(), R"("mesh": "a.gltf", "objects": true, "scale": 2, "up": "z")"), "Me");
    EXPECT_THAT(node.transform.position, isAbout({2, 6, -4}));
    EXPECT_THAT(forward(node.transform.rotation.y), isAbout({1, 0, 0}));
}

TEST_F(GltfNodes, AProblemNamesTheFileTheLineAndTheNode) {
    const auto problems = [&](const std::string& keys) {
        return checkPath(write("0, 1", R"({"name": "Bob", "extras": {"class": "guard", )" + keys + "}}")).text();
    };
    EXPECT_THAT(problems(R"("seed": "one")"), containsPattern(R"(a.gltf:3:1: error: "seed" must be .*in Bob/brain)"));
    EXPECT_THAT(problems(R"("route": "Path")"), HasSubstr("no node of the scene has that name (in Bob)"));
    EXPECT_THAT(problems(R"("route": "Bob")"), HasSubstr("no children to be its waypoints"));
}

} // namespace
} // namespace wits
