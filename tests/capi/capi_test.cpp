// The C API, through the shared library.
#include "capi/fixture.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cmath>
#include <cstring>

namespace wits {
namespace {

TEST_F(CApi, RunsAGuardAndShowsWhatItKnows) {
    create();
    EXPECT_THAT(run(90), testing::IsSupersetOf({"0 ", "4 chase", "11 "}));
    WitsBearing bearing{.size = sizeof bearing};
    ASSERT_EQ(wits_bearing(world, find("Guard"), &bearing), WITS_OK);
    EXPECT_THAT((Texts{bearing.name, bearing.preset, bearing.state}), ElementsAre("Guard", "guard", "attack"));
    WitsSpot spot{};
    std::size_t count = 0;
    ASSERT_EQ(wits_spots(world, find("Guard"), &spot, 1, sizeof spot, &count), WITS_OK);
    EXPECT_EQ(spot.who, find("Player"));
    EXPECT_EQ(spot.position.z, 6);

    std::array<WitsShape, 64> shapes{};
    ASSERT_EQ(wits_debug_shapes(world, {}, WITS_STYLE_FULL, shapes.data(), shapes.size(), sizeof(WitsShape), &count),
              WITS_OK);
    EXPECT_EQ(shapes[0].form, WITS_FORM_FILL);
    EXPECT_GT(shapes[0].count, 3);
    EXPECT_EQ(shapes.at(count - 1).form, WITS_FORM_LABEL);
}

TEST_F(CApi, ArraysKeepToTheirCapacityAndToAnOlderOrNewerStride) {
    create();
    WitsEntity crate = 0;
    ASSERT_EQ(wits_spawn(world, R"({"components": [{"component": "body", "movedBy": "host"}]})", UINT64_MAX, &crate),
              WITS_OK);
    struct NewerPose {
        WitsPose pose;
        double more;
    };
    const std::array<NewerPose, 2> poses{{{{find("Player"), {1, 0, -9}, 0}, 7}, {{crate, {5, 0, 5}, 0}, 7}}};
    ASSERT_EQ(wits_set_poses(world, &poses[0].pose, 2, sizeof(NewerPose)), WITS_OK);
    ASSERT_EQ(wits_step(world, 0), WITS_OK);

    std::array<WitsBody, 3> bodies{};
    std::size_t count = 0;
    ASSERT_EQ(wits_bodies(world, bodies.data(), 3, sizeof(WitsBody), &count), WITS_OK);
    EXPECT_EQ(bodies[1].position.z, -9);
    EXPECT_EQ(bodies[2].position.x, 5);
    EXPECT_EQ(bodies[2].user_data, UINT64_MAX);

    std::array<WitsEntity, 3> older{0, 0, 99}; // As if the body struct had only its first field.
    ASSERT_EQ(wits_bodies(world, reinterpret_cast<WitsBody*>(older.data()), 2, sizeof(WitsEntity), &count), WITS_OK);
    EXPECT_EQ(count, 3);
    EXPECT_THAT(older, ElementsAre(find("Guard"), find("Player"), 99));
}

TEST_F(CApi, SavesAndRestores) {
    create();
    const void* bytes = nullptr;
    std::size_t size = 0;
    ASSERT_EQ(wits_save(world, &bytes, &size), WITS_OK);
    const Texts story = run(60);
    const std::uint64_t after = hash();
    EXPECT_EQ(wits_restore(world, bytes, size / 2, 0), WITS_BAD_INPUT);
    EXPECT_THAT(wits_message(), HasSubstr("cut short"));
    EXPECT_EQ(hash(), after);
    ASSERT_EQ(wits_restore(world, bytes, size, 0), WITS_OK);
    EXPECT_EQ(run(60), story);
    EXPECT_EQ(hash(), after);
}

TEST_F(CApi, RestoresACharacterAtAnOffset) {
    create();
    const void* bytes = nullptr;
    std::size_t size = 0;
    ASSERT_EQ(wits_save_character(world, find("Guard"), &bytes, &size), WITS_OK);
    const std::string saved(static_cast<const char*>(bytes), size);
    wits_destroy(world);
    options.scene_text = R"({"nodes": [{"components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]}]})";
    create();
    WitsEntity guard = 0;
    ASSERT_EQ(wits_restore_character(world, saved.data(), saved.size(), {5, 0, -3}, &guard), WITS_OK);
    WitsBody body{};
    std::size_t count = 0;
    ASSERT_EQ(wits_bodies(world, &body, 1, sizeof body, &count), WITS_OK);
    EXPECT_EQ(std::tuple(body.entity, body.position.x, body.position.z), std::tuple(guard, 5, -3));
}

struct NodeData {
    WitsWorld* world;
    WitsMind kept = 0;
    WitsStatus reentry = WITS_OK;
    WitsStatus timed = WITS_OK;
    std::string params;
    int ticks = 0;
    int aborts = 0;
};

TEST_F(CApi, RunsAKindWithItsOwnPointerParamsAndState) {
    NodeData errand{&world};
    const auto tick = [](const WitsTick* given) {
        NodeData& own = *static_cast<NodeData*>(given->user);
        own = {own.world,
               given->mind,
               wits_destroy(*own.world),
               wits_mind_send(given->mind, R"({"do": "despawn", "entity": "Guard", "at": 9})"),
               given->params,
               ++*static_cast<int*>(given->state),
               own.aborts};
        std::int32_t status = WITS_TICK_FAILURE;
        wits_mind_move_to(given->mind, {-3, 0, 0}, 3, &status);
        if (status == WITS_TICK_SUCCESS)
            wits_mind_send(given->mind, R"({"do": "say", "entity": "Guard", "text": "Done"})");
        return status;
    };
    const auto abort = [](const WitsTick* given) { ++static_cast<NodeData*>(given->user)->aborts; };
    const WitsKind kind{"game.errand", R"({"haste": 1, "why": "milk"})", sizeof(int), &errand, tick, abort};
    options.kinds = &kind;
    options.kind_count = 1;
    options.kind_stride = sizeof kind;
    create();
    const auto define = [&](const std::string& params) {
        const std::string command =
            R"({"do": "define", "name": "errand", "document": {"root": {"kind": "game.errand", "params": )" + params +
            "}}}";
        EXPECT_EQ(wits_send(world, command.c_str(), nullptr), WITS_OK) << wits_message();
    };
    define(R"({"hast": 2})");
    EXPECT_THAT(run(1), Contains(HasSubstr("haste")));
    define(R"({"haste": 2})");
    ASSERT_EQ(wits_send(world, R"({"do": "tunePreset", "name": "guard", "settings": {"brain": "errand"}})", nullptr),
              WITS_OK);
    EXPECT_THAT(run(40), Contains("15 Done"));
    EXPECT_EQ(errand.params, R"({"haste":2,"why":"milk"})");
    EXPECT_EQ(errand.ticks, 20);
    EXPECT_EQ(errand.reentry, WITS_BUSY);
    EXPECT_EQ(errand.timed, WITS_BAD_INPUT);
    EXPECT_EQ(wits_mind_face(errand.kept, {}), WITS_STALE);

    wits_send(world, R"({"do": "teleport", "entity": "Guard", "to": [9, 0, 0]})", nullptr);
    wits_send(world, R"({"do": "despawn", "entity": "Guard", "at": 1.6})", nullptr);
    EXPECT_THAT(run(15), Not(Contains("15 Done")));
    EXPECT_EQ(errand.aborts, 1);
}

TEST_F(CApi, AsksTheHostAndReadsItsFiles) {
    Texts logged;
    options = {.size = sizeof options, .scene_path = "pak/yard.scene.json", .user = &logged};
    options.read_file = [](void*, const char* path, size_t* size) -> const void* {
        *size = std::strlen(yard);
        return std::string_view(path) == "pak/yard.scene.json" ? yard : nullptr;
    };
    options.log = [](void* user, int32_t, const char* text) { static_cast<Texts*>(user)->emplace_back(text); };
    options.rays = [](void*, WitsRay* rays, size_t count, size_t) {
        for (WitsRay& ray : std::span(rays, count)) ray.blocked = ray.to.x > 0 ? 1 : 0;
    };
    options.routes = [](void*, WitsRoute* routes, size_t count, size_t) {
        for (WitsRoute& route : std::span(routes, count)) route.corners[route.count++] = route.to;
    };
    options.damage = [](void*, WitsBlow* blows, size_t, size_t) { blows[0].amount = 1000; };
    create();
    wits_send(world, R"({"do": "teleport", "entity": "Player", "to": [1, 0, 6]})", nullptr);
    wits_send(world, R"({"do": "despawn", "entity": "Ghost"})", nullptr);
    EXPECT_THAT(run(60), Not(Contains("0 ")));
    EXPECT_THAT(logged, ElementsAre(HasSubstr("Ghost")));
    wits_send(world, R"({"do": "teleport", "entity": "Player", "to": [-1, 0, 6]})", nullptr);
    EXPECT_THAT(run(90), testing::IsSupersetOf({"0 ", "13 "}));
}

TEST_F(CApi, BadInputSaysWhereAndWhy) {
    options.scene_text = "{\"nodes\":\n 3}";
    options.scene_path = "bad.scene.json";
    EXPECT_EQ(wits_create(&options, &world), WITS_BAD_INPUT);
    EXPECT_THAT(wits_message(), HasSubstr("bad.scene.json:2:"));
    options.scene_text = yard;
    create();
    EXPECT_STREQ(wits_message(), "");
    EXPECT_EQ(wits_send(world, R"({"do": "despwan"})", nullptr), WITS_BAD_INPUT);
    EXPECT_THAT(wits_message(), HasSubstr("despawn"));
    EXPECT_EQ(wits_step(world, NAN), WITS_BAD_ARGUMENT);
}

TEST_F(CApi, NullPointersGiveErrors) {
    create();
    std::size_t count = 0;
    WitsEntity entity = 0;
    WitsBearing unsized{};
    const WitsKind nameless{};
    const WitsOptions noKinds{.size = sizeof noKinds, .kind_count = 1, .kind_stride = sizeof nameless};
    const WitsOptions badKind{
        .size = sizeof badKind, .kinds = &nameless, .kind_count = 1, .kind_stride = sizeof nameless};
    const std::vector<WitsStatus> statuses{wits_create(nullptr, &entity),
                                           wits_create(&options, nullptr),
                                           wits_create(&noKinds, &entity),
                                           wits_create(&badKind, &entity),
                                           wits_send(world, nullptr, nullptr),
                                           wits_spawn(world, nullptr, 0, &entity),
                                           wits_spawn(world, "{}", 0, nullptr),
                                           wits_set_poses(world, nullptr, 1, 8),
                                           wits_find(world, nullptr, &entity),
                                           wits_find(world, "Guard", nullptr),
                                           wits_bodies(world, nullptr, 1, 8, &count),
                                           wits_events(world, nullptr, 0, 0, nullptr),
                                           wits_bearing(world, find("Guard"), nullptr),
                                           wits_bearing(world, find("Guard"), &unsized),
                                           wits_spots(world, find("Guard"), nullptr, 1, 8, &count),
                                           wits_hash(world, nullptr),
                                           wits_debug_shapes(world, {}, 0, nullptr, 1, 8, &count),
                                           wits_debug_shapes(world, {}, 9, nullptr, 0, 0, &count),
                                           wits_save(world, nullptr, &count),
                                           wits_restore(world, nullptr, 5, 0),
                                           wits_mind_send(1, nullptr),
                                           wits_mind_move_to(1, {}, 1, nullptr)};
    EXPECT_THAT(statuses, testing::Each(WITS_BAD_ARGUMENT));
}

TEST_F(CApi, AnInvalidStructSizeGivesAnError) {
    create();
    std::size_t count = 0;
    std::array<WitsBody, 3> bodies{};
    const WitsPose pose{find("Player")};
    const WitsOptions cut{.size = offsetof(WitsOptions, scene_text) + 2, .scene_text = yard};
    WitsWorld other = 0;
    const std::vector<WitsStatus> statuses{wits_create(&cut, &other),
                                           wits_bodies(world, bodies.data(), sizeof(WitsBody), 3, &count),
                                           wits_set_poses(world, &pose, 1, sizeof pose.entity)};
    EXPECT_THAT(statuses, testing::Each(WITS_BAD_ARGUMENT));
}

// Compiled games rely on these offsets. A new field goes after the one named here.
TEST_F(CApi, FieldsKeepTheirOffsets) {
    if (sizeof(void*) != 8) GTEST_SKIP() << "These are for 64 bits";
    EXPECT_THAT((std::array{offsetof(WitsTick, sees_target), offsetof(WitsKind, abort), offsetof(WitsRay, blocked),
                            offsetof(WitsLightProbe, level), offsetof(WitsRoute, corners), offsetof(WitsBlow, amount),
                            offsetof(WitsOptions, list_files), offsetof(WitsTicket, entity), offsetof(WitsPose, yaw),
                            offsetof(WitsBody, wanted_yaw), offsetof(WitsEvent, file), offsetof(WitsBearing, aim_point),
                            offsetof(WitsSpot, in_sight), offsetof(WitsShape, text)}),
                ElementsAre(100, 40, 28, 12, 44, 24, 136, 16, 20, 64, 80, 80, 36, 40));
}

TEST_F(CApi, RepeatedQueriesInOneStepRetainNoMoreStrings) {
    create();
    WitsBearing first{.size = sizeof first};
    WitsBearing second = first;
    ASSERT_EQ(wits_bearing(world, find("Guard"), &first), WITS_OK);
    ASSERT_EQ(wits_bearing(world, find("Guard"), &second), WITS_OK);
    EXPECT_EQ(static_cast<const void*>(first.name), second.name);
}

TEST_F(CApi, AFailedScriptSaysWhere) {
    create();
    wits_send(world,
              R"({"do": "define", "name": "scripts/odd.lua", "document": "return {f = function()\nerror('odd') end}"})",
              nullptr);
    wits_send(
        world,
        R"({"do": "define", "name": "odd", "document": {"root": {"kind": "ai.script", "params": {"script": "odd", "function": "f"}}}})",
        nullptr);
    WitsEntity entity = 0;
    wits_spawn(world, R"({"components": [{"component": "behavior_tree", "asset": "odd"}]})", 0, &entity);
    ASSERT_EQ(wits_step(world, 0.01), WITS_OK);
    std::array<WitsEvent, 8> events{};
    std::size_t count = 0;
    ASSERT_EQ(wits_events(world, events.data(), events.size(), sizeof(WitsEvent), &count), WITS_OK);
    const auto* failed = std::ranges::find(events, WITS_EVENT_SCRIPT_FAILED, &WitsEvent::type);
    ASSERT_NE(failed, events.end());
    EXPECT_THAT((Texts{failed->file, std::to_string(failed->line), failed->text}),
                ElementsAre("scripts/odd.lua", "2", "odd"));
}

#ifdef F_OFD_SETLK
TEST_F(CApi, WarnsThatALockedMemoryFileWillNotBeWritten) {
    const Scratch scratch;
    const std::string path = scratch.write("held.db", "");
    const int holder = open(path.c_str(), O_RDWR);
    struct flock whole{.l_type = F_WRLCK};
    ASSERT_EQ(fcntl(holder, F_OFD_SETLK, &whole), 0);
    options.memory_file = path.c_str();
    create();
    EXPECT_THAT(wits_message(), HasSubstr("memory lasts only for this run"));
    close(holder);
}
#endif

TEST_F(CApi, StaleHandlesGiveErrors) {
    create();
    const WitsEntity guard = find("Guard");
    WitsBearing bearing{.size = sizeof bearing};
    std::size_t count = 0;
    wits_send(world, R"({"do": "despawn", "entity": "Guard"})", nullptr);
    ASSERT_EQ(wits_step(world, 0), WITS_OK);
    EXPECT_EQ(wits_bearing(world, guard, &bearing), WITS_STALE);
    EXPECT_EQ(wits_spots(world, guard, nullptr, 0, 0, &count), WITS_STALE);

    const WitsWorld old = world;
    ASSERT_EQ(wits_destroy(old), WITS_OK);
    create();
    for (const WitsWorld stale : {old, WitsWorld{0}, WitsWorld{UINT64_MAX}}) {
        std::uint64_t number = 0;
        const std::vector<WitsStatus> statuses{wits_destroy(stale),
                                               wits_step(stale, 0.1),
                                               wits_send(stale, "{}", nullptr),
                                               wits_find(stale, "Guard", &number),
                                               wits_hash(stale, &number),
                                               wits_bodies(stale, nullptr, 0, 0, &count),
                                               wits_restore(stale, "", 0, 0),
                                               wits_mind_face(stale, {})};
        EXPECT_THAT(statuses, testing::Each(WITS_STALE));
    }
}

} // namespace
} // namespace wits
