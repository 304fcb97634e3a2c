#include "fights/arena.hpp"
#include "support/skirmish.hpp"

namespace wits {
namespace {

constexpr const char* hidingQuery = R"({
    "points": {"shape": "ring", "around": {"known": "target"}, "radius": 10},
    "tests": [{"test": "visibleFrom", "of": {"known": "target"}, "require": false}, {"test": "pathLength", "weight": -1}]})";

/// The keys of a `brain` component that sees all around, and does nothing.
constexpr const char* watchful =
    R"(, "settings": {"brain": "dummy", "senses": {"sight": {"noticeTime": 0, "angle": 360}}})";

PositionQuery queryOf(const std::string& text, const Registry& registry = {}) {
    const Result<PositionQuery> parsed = PositionQuery::parse(text, registry);
    EXPECT_TRUE(parsed) << parsed.diagnostics().text();
    return parsed ? *parsed : PositionQuery();
}

std::string askingTree(const std::string& query, bool claim = false) {
    return fmt::format(R"({{"root": {{"kind": "ai.sequence", "children": [{{"kind": "ai.has-target"}},
        {{"kind": "ai.query", "params": {{"into": "place", "claim": {}, "query": {}}}}},
        {{"kind": "ai.move-to", "params": {{"target": {{"key": "place"}}, "arriveRadius": 0.1}}}},
        {{"kind": "ai.status", "label": "there", "params": {{"status": "running"}}}}]}}}})",
                       claim, query);
}

/// An NPC at (0, 0, -8) that watches a player at the origin.
Arena watchedPlayer(Variant variant = {}, Registry registry = {}) {
    Arena arena(variant, std::move(registry));
    arena.npc("Npc", "ranged", {0, 0, -8}, watchful);
    arena.player("Player", {});
    arena.run(0.3);
    return arena;
}

/// Returns the value of one test at a point.
float valueAt(const Arena& arena, Vec3 point, const std::string& test, const Registry& registry = {}) {
    const std::vector<QueryPoint> points = arena.world.runQuery(
        arena.world.find("Npc"), queryOf(fmt::format(R"({{"points": {{"shape": "ring", "count": 1, "radius": 0.001,
            "around": {{"point": [{}, 0, {}]}}}}, "tests": [{{{}, "weight": 1}}]}})",
                                                     point.x, point.z, test),
                                         registry));
    return points.empty() ? NAN : points[0].score;
}

TEST(PositionQuery, WritesTheNearestHiddenPointOrFails) {
    for (const Variant variant : {Variant{}, Variant{.mirrored = true}, Variant{.mesh = true}}) {
        SCOPED_TRACE(variant);
        Arena arena(variant);
        arena.apply(Define{"ask", json(askingTree(hidingQuery))});
        arena.npc("Npc", "ranged", {0, 0, -8}, R"(, "settings": {"brain": "ask"})");
        arena.player("Player", {});
        arena.run(2);
        EXPECT_TRUE(arena.key("Npc", "place").is(Value::Type::none));

        arena.box({5, 1.5F, -5}, {1, 1.5F, 1});
        arena.box({-7, 1.5F, 0}, {1, 1.5F, 1});
        arena.run(1);
        EXPECT_LT(groundDistance(arena.mirror(arena.key("Npc", "place").vector()), {7.07F, 0, -7.07F}), 0.1F);
    }
}

TEST(PositionQuery, EachTestMeasuresWhatItSays) {
    Arena arena = watchedPlayer();
    arena.box({6, 0.55F, 0}, {0.3F, 0.55F, 2});
    arena.box({-6, 1.5F, 0}, {0.3F, 1.5F, 2});
    arena.npc("Friend", "dummy", {10, 0, -10}, R"(, "team": "enemies")");
    arena.add("Fire", {0, 0, -14}, R"({"component": "hazard", "radius": 2, "damagePerSecond": 0})");
    arena.apply(
        TunePreset{"ranged", json(R"({"engagement": {"rules": [{"when": {"tag": "fire"}, "do": "approach"}]}})")});
    arena.run(0.3);
    const Vec3 behindLow{7, 0, 0};
    const Vec3 behindHigh{-7, 0, 0};
    const std::vector<std::tuple<std::string, Vec3, float>> expected{
        {R"("test": "distance")", {3, 0, -4}, 5},
        {R"("test": "distance", "of": {"known": "target"})", behindLow, 7},
        {R"("test": "distance", "curve": [[0, 10], [10, 0]])", {0, 0, -6}, 8},
        {R"("test": "pathLength")", {3, 0, -4}, 5},
        {R"("test": "angle")", behindLow, 90},
        {R"("test": "angle", "of": {"known": "self"}, "from": {"known": "target"})", {0, 0, -11}, 180},
        {R"("test": "height", "of": {"point": [0, 2, 0]})", behindLow, -2},
        {R"("test": "visibleFrom")", behindLow, 1},
        {R"("test": "visibleFrom", "crouched": true)", behindLow, 0},
        {R"("test": "visibleFrom")", behindHigh, 0},
        {R"("test": "canShoot")", behindLow, 1},
        {R"("test": "canShoot")", {-7, 0, 1.5F}, 0},
        {R"("test": "canShoot", "peeking": true)", {-7, 0, 1.5F}, 1},
        {R"("test": "canShoot")", {0, 0, 20}, 0},
        {R"("test": "hazard")", {0, 0, -13}, 1},
        {R"("test": "hazard")", {0, 0, -10}, 0},
        {R"("test": "allySpacing")", {10, 0, -6}, 4},
        {R"("test": "inLineOfFire")", {10, 0, -4}, 1},
        {R"("test": "inLineOfFire")", {12, 0, -4}, 0},
        {R"("test": "light")", behindLow, 1},
        {R"("test": "pathExposure")", {3, 0, -4}, 5},
        {R"("test": "pathExposure", "of": {"point": [-12, 0, 4]})", {1, 0, -8}, 0}};
    for (const auto& [test, point, value] : expected) EXPECT_NEAR(valueAt(arena, point, test), value, 0.05) << test;
    EXPECT_GT(valueAt(arena, {7, 0, 1}, R"("test": "pathLength")"), groundDistance({7, 0, 1}, {0, 0, -8}) + 0.1F);
}

TEST(PositionQuery, UsesOnlyWhatTheNpcKnows) {
    Arena arena;
    arena.box({0, 1.5F, 0}, {6, 1.5F, 0.3F});
    arena.npc("Npc", "ranged", {0, 0, -8}, watchful);
    arena.player("Player", {0, 0, 3});
    arena.add("Fire", {3, 0, 3}, R"({"component": "hazard", "radius": 1})");
    arena.run(1);
    const Entity npc = arena.world.find("Npc");
    const PositionQuery enemies = queryOf(R"({"points": {"shape": "entities", "radius": 50}})");
    EXPECT_THAT(arena.world.runQuery(npc, queryOf(hidingQuery), true), IsEmpty());
    EXPECT_THAT(arena.world.runQuery(npc, enemies), IsEmpty());
    EXPECT_EQ(valueAt(arena, {3, 0, 3}, R"("test": "hazard")"), 0);

    arena.apply(Teleport{"Player", Vec3{8, 0, -3}});
    arena.run(0.3);
    arena.apply(Teleport{"Player", Vec3{0, 0, 3}});
    arena.run(1);
    EXPECT_EQ(arena.world.runQuery(npc, enemies).at(0).position, (Vec3{8, 0, -3}));
}

TEST(PositionQuery, ListsSmartObjectsByTagAndSaysWhyEachLost) {
    Arena arena = watchedPlayer();
    arena.room({20, 0, 0}, 2, 2);
    for (const float x : {2.F, 6.F, 12.F, 20.F})
        arena.add(fmt::format("Post{}", x), {x, 0, 0}, R"({"component": "smart_object", "tags": ["post"]})");
    arena.add("Bed", {4, 0, 0}, R"({"component": "smart_object", "tags": ["bed"]})");
    Texts verdicts;
    for (const QueryPoint& point : arena.world.runQuery(arena.world.find("Npc"), queryOf(R"({
        "points": {"shape": "objects", "tag": "post", "radius": 30},
        "tests": [{"test": "distance", "of": {"known": "target"}, "min": 3, "weight": -1}]})"),
                                                        true))
        verdicts.push_back(fmt::format("{} {} {}", point.position.x, point.passed, point.lostOn.text()));
    EXPECT_THAT(verdicts, ElementsAre("6 true ", "12 true distance", "2 false distance", "20 false reachable"));
}

TEST(PositionQuery, FindsTheSameWinnerAsTestingEveryPoint) {
    const Texts shapes{R"("ring", "count": 40)", R"("disc")", R"("grid", "spacing": 1.5)", R"("cover")"};
    const Texts tests{R"("distance", "of": {"known": "target"})",
                      R"("pathLength")",
                      R"("pathExposure")",
                      R"("angle")",
                      R"("canShoot")",
                      R"("visibleFrom", "crouched": true)",
                      R"("pathLength", "max": 9, "curve": [[0, 0], [5, 3], [9, 1]])"};
    int found = 0;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Arena arena = watchedPlayer({.mesh = seed == 1});
        addScatteredCover(arena.world, {3, 0, 3}, seed);
        arena.step();
        Random random(seed);
        for (int round = 0; round < 12; ++round) {
            Texts chosen;
            for (int count = 0; count < 3; ++count)
                chosen.push_back(
                    fmt::format(R"({{"test": {}, "weight": {}}})", tests[random.below(7)], random.between(-3, 2)));
            const std::string text = fmt::format(R"({{"points": {{"shape": {}, "radius": 9}}, "tests": [{}]}})",
                                                 shapes[random.below(4)], fmt::join(chosen, ", "));
            const std::vector<QueryPoint> best = arena.world.runQuery(arena.world.find("Npc"), queryOf(text));
            const std::vector<QueryPoint> all = arena.world.runQuery(arena.world.find("Npc"), queryOf(text), true);
            ASSERT_EQ(!best.empty(), !all.empty() && all[0].passed) << text;
            if (best.empty()) continue;
            EXPECT_EQ(best[0].position, all[0].position) << text;
            ++found;
        }
    }
    EXPECT_GT(found, 60);
}

Sim queuedQueries(int budget) {
    Arena arena;
    arena.add("Settings", {}, fmt::format(R"({{"component": "settings", "queryBudget": {}}})", budget));
    arena.apply(
        Define{"ask", json(askingTree(R"({"points": {"shape": "grid", "around": {"known": "target"}, "radius": 6},
        "tests": [{"test": "distance", "of": {"known": "target"}, "min": 4}, {"test": "pathLength", "weight": 1}]})",
                                      true))});
    for (const float x : {-0.9F, 0.F, 0.9F})
        arena.npc(fmt::format("Npc{}", x), "ranged", {x, 0, -8}, R"(, "settings": {"brain": "ask"})");
    arena.player("Player", {});
    return arena;
}

TEST(PositionQuery, SpansStepsUnderItsBudgetAndClaimsDistinctPoints) {
    const auto hasAllAnswers = [](const Sim& sim) {
        return std::ranges::all_of(Texts{"Npc-0.9", "Npc0", "Npc0.9"}, [&](const std::string& name) {
            return sim.key(name, "place").is(Value::Type::vector);
        });
    };
    Sim quick = queuedQueries(1'000'000);
    Sim slow = queuedQueries(300);
    ASSERT_TRUE(quick.runUntil(1, [&] { return hasAllAnswers(quick); }));
    ASSERT_TRUE(slow.runUntil(10, [&] { return hasAllAnswers(slow); }));
    EXPECT_GT(slow.world.steps(), quick.world.steps() + 15);
    for (const auto& [first, second] : {std::pair("Npc0", "Npc0.9"), {"Npc0", "Npc-0.9"}, {"Npc0.9", "Npc-0.9"}}) {
        EXPECT_GT(length(slow.key(first, "place").vector() - slow.key(second, "place").vector()), 1.39F);
        EXPECT_GT(slow.key(first, "place").vector().z, 4);
    }
}

TEST(PositionQuery, ResumesExactlyFromASaveAtAnyStep) {
    expectResumesExactly([] { return queuedQueries(300); }, 40, 25);
}

TEST(PositionQuery, RunsAGamesOwnTest) {
    Registry registry;
    registry.queryTests["eastward"] = [](const Mind& mind, const QuerySample& sample) {
        const Vec3 point = sample.position;
        return point.z > 5 ? throw std::runtime_error("too far north") : point.x - mind.position().x;
    };
    const Arena arena = watchedPlayer({}, registry);
    EXPECT_NEAR(valueAt(arena, {4, 0, 0}, R"("test": "eastward")", registry), 4, 0.01);
    EXPECT_TRUE(std::isnan(valueAt(arena, {-4, 0, 0}, R"("test": "eastward", "require": true)", registry)));
    EXPECT_TRUE(std::isnan(valueAt(arena, {4, 0, 6}, R"("test": "eastward")", registry)));
}

TEST(PositionQuery, NamesThePlaceAndCauseOfEachMistake) {
    const auto withTest = [](const std::string& keys) {
        return R"({"points": {"shape": "ring"}, "tests": [{)" + keys + "}]}";
    };
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {withTest(R"("test": "pathLenght", "weight": 1)"), R"(unknown test "pathLenght"; did you mean "pathLength"?)"},
        {withTest(R"("test": "distance")"), "does nothing"},
        {withTest(R"("test": "distance", "require": true)"), R"("require" does not apply to "distance")"},
        {withTest(R"("test": "canShoot", "max": 3)"), R"("max" does not apply to "canShoot")"},
        {withTest(R"("test": "distance", "min": 3, "max": 2)"), R"(must not be below "min")"},
        {withTest(R"("test": "light", "curve": [[1, 0], [0, 1]])"), "ascending order"},
        {withTest(R"("test": "light", "curve": [[1, 0, 2], [3, 1]])"), "must be a pair"},
        {R"({"points": {"shape": "objects"}})", R"(needs a "tag")"},
        {R"({"points": {"shape": "grid", "radius": 100}})", "past the limit"},
        {R"({"points": {"shape": "ring", "spacing": 2}})", R"("spacing" does not apply to "ring")"},
        {R"({"tests": []})", R"("points" is missing)"}};
    for (const auto& [text, message] : mistakes) {
        const std::string problems = PositionQuery::parse(text, {}, "a.query.json").diagnostics().text();
        EXPECT_THAT(problems, HasSubstr(message));
        EXPECT_THAT(problems, HasSubstr("a.query.json:1:"));
    }
}

TEST(PositionQuery, AFileIsLoadedCheckedReloadedAndRunByTheProgram) {
    const Scratch folder;
    const auto ringOf = [](const std::string& radius) {
        return R"({"points": {"shape": "ring", "around": {"known": "target"},)"
               "\n\"radius\": " +
               radius + R"(}, "tests": [{"test": "distance", "weight": -1}]})";
    };
    const std::string query = folder.write("near.query.json", ringOf("3"));
    folder.write("ask.tree.json", askingTree(R"("near.query.json")"));
    const std::string scene = folder.write("a.scene.json", R"({"nodes": [
        {"components": [{"component": "navigation", "size": {"x": 40, "z": 40}}]},
        {"name": "Npc", "transform": {"position": [0, 0, -8]},
         "components": [{"component": "brain", "preset": "ranged", "settings": {"brain": "ask.tree.json"}}]},
        {"name": "Player", "components": [{"component": "player"}]}]})");
    Sim sim(loadScene(scene));
    sim.run(1);
    EXPECT_NEAR(sim.key("Npc", "place").vector().z, -3, 0.01);
    sim.apply(Define{"near.query.json", json(ringOf("5"))});
    sim.run(1);
    EXPECT_NEAR(sim.key("Npc", "place").vector().z, -5, 0.01);

    const Json printed = json(runWits({"query", scene, query, "--as", "Npc", "--all", "--json"}).out);
    ASSERT_EQ(printed.items().size(), 16);
    EXPECT_NEAR(printed.items()[0]["position"].items()[2].number(), -3, 0.01);
    EXPECT_EQ(printed.items()[1]["lostOn"].text(), "distance");
    EXPECT_THAT(runWits({"query", scene, query, "--as", "Nps"}).err, HasSubstr(R"(did you mean "Npc")"));

    folder.write("near.query.json", ringOf("-1"));
    EXPECT_THAT(checkPath(query).text(), HasSubstr("near.query.json:2:"));
    EXPECT_THAT(checkPath(scene).text(), HasSubstr("near.query.json:2:"));
}

TEST(PositionQuery, TheDebugViewShowsTheSelectedNpcsPoints) {
    Arena arena;
    arena.box({5, 1.5F, -5}, {1, 1.5F, 1});
    arena.apply(Define{"ask", json(askingTree(hidingQuery))});
    arena.npc("Npc", "ranged", {0, 0, -8}, R"(, "settings": {"brain": "ask"})");
    arena.player("Player", {});
    arena.run(1);
    const std::uint64_t hash = arena.world.hash();
    DebugView view;
    view.draw(arena.world, {.also = arena.world.find("Npc")});
    EXPECT_EQ(std::ranges::count(view.labels, "fails visibleFrom", &DebugView::Label::text), 15);
    EXPECT_THAT(view.labels, Contains(testing::Field(&DebugView::Label::text, HasSubstr(" best"))));
    EXPECT_EQ(arena.world.hash(), hash);
}

} // namespace
} // namespace wits
