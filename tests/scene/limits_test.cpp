// Input at a limit is accepted. Input past it is rejected with a message that names the limit.
#include "support/levels.hpp"
#include "wits/scripts.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <numeric>

namespace wits {
namespace {

/// `{0}` in the pattern is each number in turn, and `{1}` the next.
std::string numbered(int count, std::string_view pattern) {
    std::string all;
    for (int index = 0; index < count; ++index) all += fmt::format(fmt::runtime(pattern), index, index + 1);
    return all;
}

class Limits : public testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(addScripts(registry)); }

    std::string check(const std::string& name, const std::string& text) const {
        return checkPath(folder.write(name, text), registry).text();
    }
    std::string checkNodes(const std::string& nodes) const {
        return check("a.scene.json", R"({"nodes": [)" + nodes + "]}");
    }

    Scratch folder;
    Registry registry;
};

TEST_F(Limits, TheNamedEntriesOfPresetsAndSmartObjects) {
    for (const auto& [start, entry, end] :
         {std::tuple{R"("brain", "settings": {"brain": "fighter", "abilities": {)", R"("k{0}": {{}}, )", "}}"},
          {R"("brain", "settings": {"barks": {)", R"("k{0}": ["Hello"], )", "}}"},
          {R"("smart_object", "blackboard": {)", R"("k{0}": 1, )", "}"},
          {R"("smart_object", "satisfies": {)", R"("k{0}": 1, )", "}"},
          {R"("smart_object", "actions": [{"name": "a", "effects": {)", R"("k{0}": 1, )", "}}]"}}) {
        const std::string node = R"({"components": [{"component": "navigation", "size": [9, 0, 9]}, {"component": )";
        EXPECT_EQ(checkNodes(node + start + numbered(256, entry) + end + "}]}"), "") << start;
        EXPECT_THAT(checkNodes(node + start + numbered(257, entry) + end + "}]}"), HasSubstr("limit of 256")) << start;
    }
}

TEST_F(Limits, LevelChunks) {
    const char* chunk =
        R"({{"transform": {{"position": [{0}, 0, 0]}}, "components": [{{"component": "level_chunk", "rows": ["."]}}]}},)";
    const std::string problems = checkNodes(numbered(2'049, chunk));
    EXPECT_THAT(problems, HasSubstr("limit of 2048 level chunks"));
    EXPECT_EQ(std::ranges::count(problems, '\n'), 1);
}

TEST_F(Limits, TheExpectationsOfATest) {
    checkNodes("");
    const std::string start = R"({"scene": "a.scene.json", "seconds": 1, "expect": [)";
    const char* event = R"({{"event": "died"}},)";
    EXPECT_EQ(check("a.test.json", start + numbered(256, event) + "]}"), "");
    EXPECT_THAT(check("a.test.json", start + numbered(257, event) + "]}"), HasSubstr("limit of 256 expectations"));
    EXPECT_THAT(check("a.test.json", start + R"({"inOrder": [)" + numbered(257, event) + "]}]}"),
                HasSubstr("limit of 256 items"));
}

TEST_F(Limits, ADocument) {
    for (const char* name : {"a.scene.json", "a.tree.json", "a.preset.json", "a.tmx"}) {
        std::filesystem::resize_file(toNativePath(folder.write(name, "")), (64U << 20U) + 1);
        EXPECT_THAT(checkPath(folder.path(name)).text(), HasSubstr("limit of 64 MiB")) << name;
    }
}

TEST_F(Limits, AScript) {
    std::string script = "return {}";
    script.resize(256U << 10U, ' ');
    EXPECT_EQ(check("scripts/a.lua", script), "");
    EXPECT_THAT(check("scripts/a.lua", script + ' '), HasSubstr("limit of 256 KiB"));
}

TEST_F(Limits, AGridSide) {
    const auto map = [](int side) { return fmt::format("height 1\nwidth {}\nmap\n{}", side, std::string(side, '.')); };
    const auto png = [](int side) { return pngOf(side, 1, 8, std::string(side + 1, '\0')); };
    const auto tmx = [](int side) {
        return fmt::format(
            R"(<map width="{}" height="1"><layer name="collision" width="1" height="1"><data><tile/></data></layer></map>)",
            side);
    };
    for (const auto& [name, textOf] :
         {std::pair<const char*, std::string (*)(int)>{"a.map", map}, {"a.png", png}, {"a.tmx", tmx}}) {
        EXPECT_EQ(check(name, textOf(8'192)), "");
        EXPECT_THAT(check(name, textOf(8'193)), HasSubstr("8192 cells a grid side")) << name;
    }
}

TEST_F(Limits, EntitiesAreCountedBeforeAnyIsMade) {
    EXPECT_THAT(checkNodes(R"({"components": [{"component": "spawner", "count": 600000}], "children": [
{"components": [{"component": "spawner", "count": 399999}]}]})"),
                HasSubstr(":2:1: error: past the limit of 1000000 entities"));
}

TEST_F(Limits, TrianglesAreCountedBeforeAnyIsMade) {
    EXPECT_THAT(check("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [)" + numbered(6, R"({{"mesh": 0}},)") + R"(],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3000000}]})"),
                HasSubstr("limit of 5 million triangles"));
}

TEST_F(Limits, AChainOfPresetsOrSubtrees) {
    const auto presets = [&](int count) {
        return checkNodes(R"({"components": [{"component": "presets", "definitions": {)" +
                          numbered(count - 1, R"("p{}": {{"base": "p{}"}},)") +
                          fmt::format(R"("p{}": {{}})", count - 1) + "}}]}");
    };
    EXPECT_EQ(presets(256), "");
    EXPECT_THAT(presets(257), HasSubstr("limit of 256 levels"));

    registry.addLogic("0", Tree{build::node("ai.status", json(R"({"status": "success"})"))});
    for (int level = 1; level <= 256; ++level)
        registry.addLogic(std::to_string(level),
                          Tree{build::node("ai.subtree", Json::object({{"asset", std::to_string(level - 1)}}))});
    EXPECT_TRUE(compile(registry.logic.at("255"), registry));
    EXPECT_THAT(compile(registry.logic.at("256"), registry).diagnostics().text(), HasSubstr("limit of 256 levels"));
}

TEST_F(Limits, AMachinesStatesAndTransitions) {
    const auto machine = [&](int states, int transitions) {
        return check("a.machine.json", R"({"initial": "0", "states": [)" + numbered(states, R"({{"name": "{}"}},)") +
                                           R"(], "transitions": [)" +
                                           numbered(transitions, R"({{"to": "0", "after": {}}},)") + "]}");
    };
    EXPECT_EQ(machine(9'999, 100), "");
    EXPECT_THAT(machine(10'000, 0), HasSubstr("limit of 10000 nodes"));
    EXPECT_THAT(machine(1'000, 1'001), HasSubstr("limit of 1000000 transitions"));
}

TEST_F(Limits, ALargeSubtreeThatIsNamedManyTimes) {
    folder.write("b.tree.json",
                 R"({"root": {"kind": "ai.status", "params": {"status": "success"}}, "blackboard": {"k": ")" +
                     std::string(1U << 20U, 'x') + R"("}})");
    EXPECT_THAT(check("a.tree.json",
                      R"({"root": {"kind": "ai.sequence", "children": [)" +
                          numbered(65, R"({{"kind": "ai.subtree", "params": {{"asset": "b.tree.json"}}}},)") + "]}}"),
                HasSubstr("limit of 64 MiB"));
}

TEST_F(Limits, AFloodOfWarningsHidesNoError) {
    const Diagnostics all =
        parseScene("{" + numbered(10'050, R"("key{}": 0,)") + R"("nodes": [{"name": 1}]})").diagnostics();
    EXPECT_EQ(all.errors(), 1);
    EXPECT_EQ(all.size(), 10'002);
    EXPECT_THAT(all.text(), HasSubstr("limit of 10000 warnings"));
    EXPECT_THAT(checkNodes(numbered(10'050, "{},")), HasSubstr("limit of 10000 errors"));
}

TEST_F(Limits, RunningOutOfMemoryIsAnError) {
    static bool isMemoryFull = false;
    struct ThrowsOnCopy {
        ThrowsOnCopy() = default;
        ThrowsOnCopy(const ThrowsOnCopy& /*other*/) {
            if (isMemoryFull) throw std::bad_alloc();
        }
        static bool test(Tick& /*tick*/) { return true; }
    };
    isMemoryFull = false;
    registry.addKind<ThrowsOnCopy>("greedy");
    isMemoryFull = true;
    EXPECT_THAT(check("a.tree.json", R"({"root": {"kind": "greedy"}})"), HasSubstr("not enough memory"));
}

TEST(Timeline, KeepsFileOrderAmongWhatIsDueAcrossSaves) {
    const auto make = [] {
        Sim sim = Sim::of(R"({"name": "A", "components": [{"component": "player"}]})");
        for (int index = 0; index < 40; ++index)
            sim.world.schedule({Say{"A", std::to_string(index)}, Duration::seconds(index * 7 % 40 * 0.01)});
        sim.hz = 10;
        return sim;
    };
    std::vector<int> expected(40);
    std::iota(expected.begin(), expected.end(), 0);
    std::ranges::stable_sort(expected, {}, [](int index) { return (index * 7 % 40 + 9) / 10; });
    Sim sim = make();
    sim.step(6);
    std::vector<int> said;
    for (const Sim::Happening& each : sim.all(EventType::said))
        said.push_back(std::stoi(std::string(each.event.text())));
    EXPECT_EQ(said, expected);
    expectResumesExactly(make, 5, 5);
}

} // namespace
} // namespace wits
