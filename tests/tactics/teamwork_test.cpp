// Tokens, formations, and the companion's manners.
#include "fights/arena.hpp"

namespace wits {
namespace {

constexpr std::array followers{"A", "B", "C", "D"};

std::ptrdiff_t countIn(const Sim& sim, const std::string& state) {
    return std::ranges::count(followers, state, [&](const std::string& name) { return sim.state(name); });
}

/// Four NPCs with no enemy, each of which works for 2 s whenever it gets a token.
Arena workers(const std::string& tokens, const std::string& squad = "Crew") {
    Arena arena;
    arena.apply(Define{"work", json(R"({"root": {"kind": "ai.selector", "params": {"reactive": true}, "children": [
        {"kind": "ai.cooldown", "params": {"seconds": 5}, "children": [{"kind": "ai.token", "params": {"name": "work"},
         "children": [{"kind": "ai.wait", "label": "work", "params": {"seconds": 2}}]}]},
        {"kind": "ai.status", "label": "rest", "params": {"status": "running"}}]}})")});
    arena.add("Crew", {}, R"({"component": "squad", "tokens": )" + tokens + "}");
    for (const std::string name : followers)
        arena.npc(name, "guard", {static_cast<float>(name[0] - 'A'), 0, 0},
                  R"(, "settings": {"brain": "work"}, "squad": ")" + squad + '"');
    arena.run(0.5);
    return arena;
}

TEST(Tokens, LimitHowManyMembersRunABranch) {
    EXPECT_EQ(countIn(workers("{}"), "work"), 1);
    EXPECT_EQ(countIn(workers(R"({"work": 0})"), "work"), 0);
    EXPECT_EQ(countIn(workers("{}", ""), "work"), 4);
    Arena arena = workers(R"({"work": 2})");
    EXPECT_EQ(countIn(arena, "work"), 2);
    arena.run(4.5);
    for (const std::string name : followers) EXPECT_THAT(arena.statesEntered(name), Contains("rest"));
    EXPECT_EQ(countIn(arena, "rest"), 4) << "all have had a turn";
}

TEST(Tokens, AreReleasedWhenTheirHolderStopsForAnyReason) {
    const std::vector<std::function<Command(const std::string&)>> stops{
        [](const std::string& name) { return Damage{name, 1'000}; },
        [](const std::string& name) { return Despawn{name}; },
        [](const std::string& name) { return SetActive{name, false}; },
        [](const std::string& name) { return SetPreset{name, "dummy"}; },
        [](const std::string& name) { return LeaveSquad{name}; }};
    for (const auto& stop : stops) {
        Arena arena = workers("{}");
        Texts others(followers.begin(), followers.end());
        const std::string holder =
            *std::ranges::find(others, "work", [&](const std::string& name) { return arena.state(name); });
        std::erase(others, holder);
        arena.apply(stop(holder));
        arena.run(1.3);
        EXPECT_EQ(std::ranges::count(others, "work", [&](const std::string& name) { return arena.state(name); }), 1);
    }
}

TEST(Tokens, ADecoratorNeedsOneChild) {
    Arena arena;
    arena.apply(Define{"bare", json(R"({"root": {"kind": "ai.token", "params": {"name": "work"}}})")});
    EXPECT_THAT(arena.rejections(), ElementsAre(HasSubstr("needs exactly one child")));
}

/// A leader that walks north from z = -20, and four followers that start behind it.
Arena marchers(const std::string& formation, Variant variant = {}) {
    Arena arena(variant);
    arena.add("Unit", {}, R"({"component": "squad", "formationLeader": "Leader", "formation": )" + formation + "}");
    for (const std::string name : followers)
        arena.npc(name, "guard", {1.5F - static_cast<float>(name[0] - 'A'), 0, -23}, R"(, "squad": "Unit")");
    arena.npc("Leader", "guard", {0, 0, -20}, R"(, "squad": "Unit")" + arena.route({{0, 0, 25}}));
    return arena;
}

/// Returns how far the furthest of `offsets` from the leader is from any living follower.
float formationError(const Arena& arena, const std::vector<Vec3>& offsets, const std::string& leader = "Leader") {
    float worst = 0;
    for (const Vec3 offset : offsets) {
        float nearest = INFINITY;
        for (const std::string name : followers) {
            if (arena.world.find(name))
                nearest = std::min(nearest, groundDistance(arena.at(name), arena.at(leader) + offset));
        }
        worst = std::max(worst, nearest);
    }
    return worst;
}

std::vector<Vec3> wedge() {
    return {{1.6F, 0, -1.6F}, {-1.6F, 0, -1.6F}, {3.2F, 0, -3.2F}, {-3.2F, 0, -3.2F}};
}

TEST(Formation, MembersKeepTheirPlacesWithoutCrossing) {
    const std::vector<std::pair<std::string, std::vector<Vec3>>> shapes{
        {R"("wedge")", wedge()},
        {R"("line")", {{1.6F, 0, 0}, {-1.6F, 0, 0}, {3.2F, 0, 0}, {-3.2F, 0, 0}}},
        {R"("column")", {{0, 0, -1.6F}, {0, 0, -3.2F}, {0, 0, -4.8F}, {0, 0, -6.4F}}},
        {"[[2, 0, 2], [-2, 0, 2], [0, 0, -2]]", {{2, 0, 2}, {-2, 0, 2}, {0, 0, -2}, {0, 0, -3.6F}}}};
    for (const auto& [formation, offsets] : shapes) {
        SCOPED_TRACE(formation);
        Arena arena = marchers(formation);
        arena.run(8);
        const Vec3 place = arena.at("A") - arena.at("Leader");
        arena.run(10, [&, &expected = offsets] { ASSERT_LT(formationError(arena, expected), 0.4F); });
        EXPECT_LT(length(arena.at("A") - arena.at("Leader") - place), 0.3F);
        EXPECT_GT(arena.at("Leader").z, 8);
        EXPECT_GT(arena.at("A").x, arena.at("D").x - 0.1F);
    }
}

TEST(Formation, NarrowsToAColumnAtADoorAndFormsAgain) {
    for (const Variant variant : {Variant{}, Variant{.mesh = true}}) {
        SCOPED_TRACE(variant);
        Arena arena = marchers(R"("wedge")", variant);
        for (const float side : {-1.F, 1.F}) arena.box({15.8F * side, 1.5F, 0}, {15, 1.5F, 0.2F});
        ASSERT_TRUE(arena.runUntil(20, [&] { return arena.at("Leader").z > 2.5F; }));
        for (const std::string name : followers) EXPECT_LT(std::abs(arena.at(name).x), 0.8F) << name;
        ASSERT_TRUE(arena.runUntil(20, [&] { return arena.at("Leader").z > 17; }));
        EXPECT_LT(formationError(arena, wedge()), 0.4F);
        EXPECT_EQ(arena.count(EventType::stuck), 0);
    }
}

TEST(Formation, ClosesGapsAndOutlivesItsLeader) {
    Arena arena = marchers(R"("column")");
    arena.run(6);
    arena.apply(Despawn{"B"});
    arena.run(5);
    EXPECT_LT(formationError(arena, {{0, 0, -1.6F}, {0, 0, -3.2F}, {0, 0, -4.8F}}), 0.4F);
    arena.apply(Despawn{"Leader"});
    arena.run(30);
    EXPECT_NEAR(arena.at("A").z, 25, 0.5);
    EXPECT_LT(formationError(arena, {{0, 0, -1.6F}, {0, 0, -3.2F}}, "A"), 0.5F);
}

TEST(Formation, TheLeaderWaitsForAStraggler) {
    Arena arena = marchers(R"("wedge")");
    arena.run(10);
    arena.apply(Teleport{"C", Vec3{-20, 0, -28}});
    arena.run(1);
    const float stoppedAt = arena.at("Leader").z;
    arena.run(3);
    EXPECT_NEAR(arena.at("Leader").z, stoppedAt, 0.01);
    arena.run(8);
    EXPECT_GT(arena.at("Leader").z, stoppedAt + 5);
    EXPECT_LT(formationError(arena, wedge()), 0.4F);
}

TEST(Formation, ResumesExactlyFromASaveAtAnyStep) {
    expectResumesExactly([]() -> Sim { return marchers(R"("wedge")"); }, 30, 20);
}

TEST(Companion, StepsOutOfThePlayersLineOfFireAndFightsOn) {
    Arena arena;
    arena.player("Player", {0, 0, -5});
    arena.npc("Friend", "companion", {0, 0, -1}, R"(, "leader": "Player")");
    arena.npc("Foe", "dummy", {0, 0, 2}, R"(, "team": "enemies")" + withHealth(1e6F));
    arena.run(2);
    arena.run(6, [&] { ASSERT_GT(std::abs(arena.at("Friend").x), 0.45F); });
    EXPECT_GE(arena.hits("Friend", "Foe"), 5);
}

TEST(Companion, LetsThePlayerThroughInTheOpenAndInACorridor) {
    for (const float width : {40.F, 2.F, 1.F}) {
        SCOPED_TRACE(width);
        Arena arena;
        for (const float side : {-1.F, 1.F}) arena.box({side * (width / 2 + 0.5F), 1.5F, -5}, {0.5F, 1.5F, 10});
        arena.player("Player", {0, 0, -12});
        arena.npc("Friend", "companion", {0, 0, -9.8F}, R"(, "leader": "Player")");
        // The game moves the player, who would walk straight into anyone in the way.
        Vec3 position{0, 0, -12};
        arena.run(9, [&] {
            arena.world.send(SetPose{"Player", position += Vec3{0, 0, 3.F / 30}, 0.F});
            ASSERT_GT(groundDistance(arena.at("Friend"), arena.at("Player")), 0.81F);
        });
        arena.run(3);
        EXPECT_LT(groundDistance(arena.at("Friend"), position), 3.1F);
        EXPECT_GT(std::abs(arena.at("Friend").x) + (arena.at("Friend").z < position.z ? 1 : 0), 0.45F);
    }
}

TEST(Companion, DucksWhereItCannotStepAside) {
    Arena arena;
    for (const float side : {-1.F, 1.F}) arena.box({side, 1.5F, 0}, {0.5F, 1.5F, 12});
    arena.player("Player", {});
    arena.npc("Friend", "companion", {0, 0, 2}, R"(, "leader": "Player")");
    arena.run(2);
    EXPECT_TRUE(arena.world.bearing(arena.world.find("Friend")).crouched);
}

} // namespace
} // namespace wits
