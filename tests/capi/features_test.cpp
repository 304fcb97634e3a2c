// The C API's typed commands, levels, hot reload and argument checks. tests/csharp covers the rest through C#.
#include "capi/fixture.hpp"

#include <cmath>

namespace wits {
namespace {

TEST_F(CApi, SendsAnArrayOfCommandsOrNoneOfThem) {
    create();
    const WitsEntity player = find("Player");
    std::array<WitsSayCommand, 2> lines{{{player, "One"}, {player, nullptr}}};
    EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_SAY, lines.data(), 2, sizeof lines[0], nullptr),
              WITS_BAD_ARGUMENT);
    EXPECT_EQ(wits_send_commands(world, 999, lines.data(), 1, sizeof lines[0], nullptr), WITS_BAD_ARGUMENT);
    EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_SAY, lines.data(), 1, 3, nullptr), WITS_BAD_ARGUMENT);
    EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_SAY, nullptr, 1, sizeof lines[0], nullptr), WITS_BAD_ARGUMENT);
    const WitsSetRelationCommand odd{.from = {0, "a"}, .to = {0, "b"}, .relation = 3};
    EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_SET_RELATION, &odd, 1, sizeof odd, nullptr), WITS_BAD_ARGUMENT);
    const WitsSpawnCommand broken{R"({"name": 5})"};
    EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_SPAWN, &broken, 1, sizeof broken, nullptr), WITS_BAD_INPUT);
    lines[1].text = "Two";
    ASSERT_EQ(wits_send_commands(world, WITS_COMMAND_SAY, lines.data(), 2, sizeof lines[0], nullptr), WITS_OK);
    EXPECT_THAT(run(1), ElementsAre("15 One", "15 Two"));
}

TEST_F(CApi, RefusesACutStructAndValuesThatCouldNotBeRecorded) {
    create();
    const WitsDamageCommand hit{find("Player"), 10};
    EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_DAMAGE, &hit, 1, sizeof(void*), nullptr), WITS_BAD_ARGUMENT);
    for (const WitsValue value :
         {WitsValue{.type = WITS_VALUE_TEXT, .text = "caf\xe9"}, WitsValue{.type = WITS_VALUE_NUMBER, .number = NAN}}) {
        const WitsSetCommand set{find("Guard"), "key", value};
        EXPECT_EQ(wits_send_commands(world, WITS_COMMAND_SET, &set, 1, sizeof set, nullptr), WITS_BAD_ARGUMENT);
    }
}

TEST_F(CApi, ASensedEntityIsReplayedAsSensed) {
    create();
    ASSERT_EQ(wits_record(world, nullptr, 0), WITS_OK);
    const WitsSetCommand set{find("Guard"), "prey", {.type = WITS_VALUE_ENTITY, .sensed = 1, .entity = find("Player")}};
    ASSERT_EQ(wits_send_commands(world, WITS_COMMAND_SET, &set, 1, sizeof set, nullptr), WITS_OK);
    std::ignore = run(3);
    ASSERT_EQ(wits_seek(world, 2), WITS_OK);
    WitsValue value{};
    ASSERT_EQ(wits_blackboard_value(world, find("Guard"), "prey", &value), WITS_OK);
    EXPECT_EQ(value.sensed, 1);
}

TEST_F(CApi, AStructOfZerosIsSafeAsEveryCommand) {
    create();
    const std::array<std::uint64_t, 32> zeros{};
    for (std::int32_t type = 0; type <= WITS_COMMAND_SET_OWNER; ++type) {
        const WitsStatus status = wits_send_commands(world, type, zeros.data(), 1, sizeof zeros, nullptr);
        EXPECT_THAT(wits_message(), status == WITS_OK ? testing::Matcher<std::string>("") : HasSubstr("is null"))
            << type;
    }
    EXPECT_THAT(run(1), Contains(testing::StartsWith("9 ")).Times(testing::Gt(20)));
}

TEST_F(CApi, QueriesCheckTheirArguments) {
    create();
    WitsSightReport report{};
    std::int32_t isClear = 7;
    EXPECT_EQ(wits_explain_sight(world, 1, 2, nullptr, sizeof report), WITS_BAD_ARGUMENT);
    EXPECT_EQ(wits_explain_sight(world, 1, 2, &report, 5), WITS_BAD_ARGUMENT);
    EXPECT_EQ(wits_is_clear(world, {}, {1, 1, 1}, 5, &isClear), WITS_BAD_ARGUMENT);
    EXPECT_EQ(isClear, 7);
    WitsValue value{};
    EXPECT_EQ(wits_blackboard_value(world, 99, "key", &value), WITS_STALE);
    EXPECT_EQ(wits_seek(world, 0), WITS_BAD_ARGUMENT);
    EXPECT_EQ(wits_mind_stop(1), WITS_STALE);
    const char* preset = nullptr;
    ASSERT_EQ(wits_preset(world, "sniper", &preset), WITS_OK);
    EXPECT_EQ(json(preset)["brain"].text(), "sniper");
}

TEST_F(CApi, RunsAPositionQuery) {
    create();
    const char* query = R"({"points": {"shape": "ring", "radius": 2},
        "tests": [{"test": "distance", "of": {"entity": "Player"}, "weight": -1}]})";
    std::array<WitsQueryPoint, 16> points{};
    std::size_t count = 0;
    ASSERT_EQ(wits_run_query(world, find("Guard"), query, 1, points.data(), points.size(), sizeof points[0], &count),
              WITS_OK);
    EXPECT_EQ(count, 16);
    EXPECT_NEAR(points[0].position.z, 2, 0.01);
    EXPECT_NEAR(points[0].score, -4, 0.01);
    EXPECT_STREQ(points[1].lost_on, "distance");
    EXPECT_EQ(wits_run_query(world, find("Guard"), "{}", 0, points.data(), 1, sizeof points[0], &count),
              WITS_BAD_INPUT);
    EXPECT_THAT(wits_message(), HasSubstr(R"("points" is missing)"));
}

TEST_F(CApi, ALevelIsCheckedAndReadFromAVertexBuffer) {
    struct Vertex {
        WitsVec3 position;
        float u, v;
    };
    const std::array<Vertex, 4> vertices{{{{0, 2, 0}}, {{0, 2, 9}}, {{9, 2, 9}}, {{9, 2, 0}}}};
    std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 4};
    WitsLevel level{sizeof level, &vertices[0].position, 4, sizeof(Vertex), indices.data(), 2};
    options.level = &level;
    EXPECT_EQ(wits_create(&options, &world), WITS_BAD_INPUT);
    EXPECT_THAT(wits_message(), HasSubstr("a level of its own"));
    options.scene_text =
        R"({"nodes": [{"components": [{"component": "navigation", "providedBy": "host"}]},
        {"components": [{"component": "brain", "route": [[1, 2, 1], [8, 2, 8]]}], "transform": {"position": [1, 2, 1]}}]})";
    EXPECT_EQ(wits_create(&options, &world), WITS_BAD_INPUT);
    EXPECT_STREQ(wits_message(), "triangle 1 of the level names vertex 4, but there are only 4");
    indices[5] = 3;
    level.settings = R"({"maxSlope": 91})";
    EXPECT_EQ(wits_create(&options, &world), WITS_BAD_INPUT);
    level.settings = R"({"agentRadius": 0.5, "links": [{"from": [1, 2, 8], "to": [8, 2, 1]}]})";
    create();
    EXPECT_STREQ(wits_message(), "");

    WitsPath path{};
    ASSERT_EQ(wits_find_path(world, {1, 2, 1}, {4, 2, 5}, 0.4F, &path, sizeof path), WITS_OK);
    ASSERT_EQ(path.points_count, 2);
    EXPECT_NEAR(path.points[1].y, 2, 0.1);
    EXPECT_NEAR(path.length, 5, 0.01);
}

TEST_F(CApi, ReloadsAChangedTree) {
    const Scratch folder;
    const auto writeTree = [&](const std::string& label) {
        folder.write("a.tree.json",
                     R"({"root": {"kind": "ai.wait", "params": {"seconds": 9}, "label": ")" + label + "\"}}");
    };
    writeTree("old");
    const std::string path = folder.write(
        "a.scene.json", R"({"nodes": [{"components": [{"component": "behavior_tree", "asset": "a.tree.json"}]}]})");
    options = {.size = sizeof options, .scene_path = path.c_str(), .watch_files = 1};
    create();
    std::ignore = run(5);
    writeTree("changed");
    for (int poll = 0; poll < 2; ++poll) ASSERT_EQ(wits_reload(world, 0), WITS_OK);
    EXPECT_THAT(run(5), Contains("20 a.tree.json"));
    WitsBearing status{.size = sizeof status};
    ASSERT_EQ(wits_bearing(world, 1, &status), WITS_OK);
    EXPECT_STREQ(status.state, "changed");
}

TEST_F(CApi, ANodeChangesItsOwnComponentAndRejectsASavedState) {
    const auto think = [](const WitsTick* tick) {
        std::int32_t changed = 0;
        ++*static_cast<int*>(tick->state);
        wits_mind_show_phase(tick->mind, *static_cast<int*>(tick->state));
        return wits_mind_set_custom_json(tick->mind, "purse", R"({"gold": 9})", &changed);
    };
    const WitsKind miser{
        .name = "miser",
        .state_size = sizeof(int),
        .tick = think,
        .role = WITS_ROLE_BRAIN,
        .is_valid = [](void* /*user*/, const void* state) { return *static_cast<const int*>(state) < 5 ? 1 : 0; }};
    options = {.size = sizeof options,
               .scene_text =
                   R"({"nodes": [{"name": "Miser", "components": [{"component": "purse", "gold": 1, "holes": 2},
                   {"component": "brain", "settings": {"brain": "miser", "greed": {"price": 3}}}]}]})",
               .kinds = &miser,
               .kind_count = 1,
               .kind_stride = sizeof miser,
               .components = "purse\n",
               .preset_blocks = "greed"};
    create();
    std::ignore = run(30);
    for (const auto& [name, expected] :
         {std::pair{"purse", R"({"gold":9,"holes":2})"}, {"greed", R"({"price":3})"}, {"hat", "null"}}) {
        const char* text = nullptr;
        ASSERT_EQ(wits_custom_json(world, find("Miser"), name, &text), WITS_OK);
        EXPECT_STREQ(text, expected);
    }

    const void* bytes = nullptr;
    std::size_t size = 0;
    ASSERT_EQ(wits_save(world, &bytes, &size), WITS_OK);
    ASSERT_EQ(wits_restore(world, bytes, size, 0), WITS_OK);
    std::ignore = run(4);
    WitsBearing status{.size = sizeof status};
    ASSERT_EQ(wits_bearing(world, find("Miser"), &status), WITS_OK);
    EXPECT_LT(status.phase, 5) << "the count has started again";
}

TEST_F(CApi, StartsAndStopsADebugger) {
    create();
    const char* address = nullptr;
    EXPECT_EQ(wits_start_debugger(world, 70'000, &address), WITS_FAILED);
    EXPECT_THAT(wits_message(), testing::HasSubstr("port"));
    ASSERT_EQ(wits_start_debugger(world, 0, &address), WITS_OK) << wits_message();
    const std::string first = address;
    EXPECT_THAT(first, testing::StartsWith("http://127.0.0.1:"));
    std::int32_t wantsPause = 1;
    EXPECT_EQ(wits_debugger_wants_pause(world, &wantsPause), WITS_OK);
    EXPECT_EQ(wantsPause, 0);
    ASSERT_EQ(wits_start_debugger(world, 0, &address), WITS_OK);
    EXPECT_EQ(address, first);
    EXPECT_EQ(wits_stop_debugger(world), WITS_OK);
    ASSERT_EQ(wits_start_debugger(world, 0, &address), WITS_OK);
    EXPECT_NE(address, first);
}

TEST(Warehouse, PlaysTheSameInCAsInCpp) {
    Outcome cpp = runProgram(WITS_BINARY "/examples/warehouse", {sourcePath("examples/warehouse")});
    EXPECT_EQ(runProgram(WITS_BINARY "/examples/warehouse_c", {sourcePath("examples/warehouse")}).out, cpp.out);
    std::erase(cpp.out, '\r');
    EXPECT_THAT(cpp.out, containsPattern("fetch\nAfter frame 128: z 0, ticks 0, .*rest\n.*attack\n"))
        << "the porter walks round the oil";
    const std::string hash = cpp.out.substr(cpp.out.rfind("hash "));
    EXPECT_THAT(cpp.out, containsPattern(hash + ".*" + hash + "Replayed: " + hash))
        << "the save and the recording repeat the game";
}

} // namespace
} // namespace wits
