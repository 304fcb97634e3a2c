// Situations in which NPCs of other games are known to fail, on grids and on meshes.
#include "arena.hpp"

namespace wits {
namespace {

class Situation : public testing::TestWithParam<Variant> {
protected:
    Arena arena{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(, Situation,
                         testing::Values(Variant{false, false, 1}, Variant{false, true, 2}, Variant{true, false, 3},
                                         Variant{true, true, 4}),
                         testing::PrintToStringParamName());

TEST_P(Situation, ShotsHitASmallTarget) {
    arena.npc("Rat", "dummy", {0, 0, 8}, R"(, "team": "players", "settings":
        {"look": {"height": 0.6}, "move": {"radius": 0.25}, "combat": {"health": {"max": 1e6}}})");
    arena.npc("Turret", "turret", {});
    arena.run(30);
    EXPECT_GT(arena.actions("Turret", "shoot"), 40);
    EXPECT_GT(5 * arena.hits("Turret", "Rat"), arena.actions("Turret", "shoot"));
}

TEST_P(Situation, AShooterAimsAtTheHeadOverALowWall) {
    arena.box({0, 0.7F, 9}, {3, 0.7F, 0.3F});
    arena.player("Player", {0, 0, 10});
    arena.npc("Sniper", "sniper", {});
    arena.run(20);
    EXPECT_GE(arena.hits("Sniper", "Player"), 3);
    EXPECT_LT(length(arena.place("Sniper")), 0.5F);
}

TEST_P(Situation, AShooterMovesWhenNoPartIsExposed) {
    arena.add("Glass", {0, 1.5F, 5},
              R"({"component": "physics_body", "shape": {"halfExtents": [1, 1.5, 0.1]}, "blocks": ["walk", "shot"]})");
    arena.player("Player", {0, 0, 12});
    arena.npc("Sniper", "sniper", {});
    arena.run(15);
    EXPECT_GE(arena.hits("Sniper", "Player"), 2);
}

TEST_P(Situation, ASniperKeepsOneOfTwoTargetsThatTakeTurnsBeingNearer) {
    arena.player("West", {-2, 0, 20});
    arena.player("East", {2, 0, 20});
    arena.npc("Sniper", "sniper", {});
    arena.eachSecond(30, [&](int second) {
        const float swing = second % 2 == 0 ? 1 : -1;
        arena.walk("West", {-2, 0, 20 - swing}, 1.8F);
        arena.walk("East", {2, 0, 20 + swing}, 1.8F);
    });
    EXPECT_GE(arena.actions("Sniper", "shoot"), 6);
}

TEST_P(Situation, AnEnemyThatCanBeAttackedBeatsANearerOneThatCannot) {
    arena.box({0, 1.5F, 3}, {1, 1.5F, 1});
    arena.player("Perched", {0, 3, 2.2F});
    arena.player("Far", {7, 0, 9});
    arena.npc("Npc", "chaser", {0, 0, -1});
    arena.run(8);
    EXPECT_GE(arena.hits("Npc", "Far"), 3);
}

TEST_P(Situation, ANinthPlayerWhoAttacksBecomesTheTarget) {
    for (int index = 0; index < 8; ++index)
        arena.player(fmt::format("Decoy{}", index), {1.2F * static_cast<float>(index) - 5, 0, 5});
    arena.player("Tank", {9, 0, 9});
    arena.npc("Boss", "boss", {});
    arena.run(2);
    arena.apply(Damage{"Boss", 100, "Tank"});
    arena.run(10);
    EXPECT_GE(arena.hits("Boss", "Tank"), 2);
}

TEST_P(Situation, ALeashedNpcFightsBackAcrossItsEdge) {
    arena.player("Player", {0, 0, 8.9F});
    arena.npc("Npc", "melee", {}, R"(, "leash": 8)" + withHealth(1'000));
    arena.eachSecond(15, [&](int) { arena.world.send(Damage{"Npc", 10, "Player"}); });
    EXPECT_GE(arena.hits("Npc", "Player"), 5);
    EXPECT_LT(length(arena.place("Npc")), 8.1F);
}

TEST_P(Situation, ALeashedNpcTakesCoverFromBeyondItsEdge) {
    arena.box({4, 1.5F, -2}, {1, 1.5F, 1});
    arena.player("Player", {0, 0, 14});
    arena.npc("Npc", "guard", {}, R"(, "leash": 8)" + withHealth(1'000));
    arena.eachSecond(15, [&](int) { arena.world.send(Shoot{"Player", EntityRef("Npc"), 10}); });
    EXPECT_EQ(arena.state("Npc"), "withdraw");
    EXPECT_LE(arena.hits("Player", "Npc"), 6);
}

TEST_P(Situation, AFighterWalksRoundAPaneOfGlass) {
    arena.add("Glass", {0, 1.5F, 0},
              R"({"component": "physics_body", "shape": {"halfExtents": [3, 1.5, 0.05]}, "blocks": ["walk", "shot"]})");
    arena.player("Player", {0, 0, 0.55F});
    arena.npc("Npc", "melee", {0, 0, -0.9F});
    arena.run(15);
    EXPECT_GE(arena.hits("Npc", "Player"), 5);
    EXPECT_EQ(arena.hits("Npc", "Player"), arena.actions("Npc", "attack"));
}

TEST_P(Situation, AFollowerComesRoundAWallToItsLeader) {
    arena.box({0, 1.5F, 0}, {4, 1.5F, 0.1F});
    arena.player("Player", {0, 0, 1});
    arena.npc("Npc", "companion", {0, 0, -1}, R"(, "leader": "Player")");
    arena.run(8);
    EXPECT_GT(arena.place("Npc").z, 0);
    EXPECT_LT(length(arena.place("Npc") - arena.place("Player")), 2.6F);
}

TEST_P(Situation, ACompanionKeepsUpWithARunningLeader) {
    arena.player("Player", {0, 0, -25});
    arena.npc("Npc", "companion", {0, 0, -27}, R"(, "leader": "Player")");
    arena.walk("Player", {0, 0, 28}, 5);
    arena.run(10, [&] { ASSERT_LT(length(arena.place("Npc") - arena.place("Player")), 6); });
}

TEST_P(Situation, MeleeLandsOnAPlayerWhoWalksAway) {
    for (const char* preset : {"melee", "boss", "chaser", "guard", "swarm"}) {
        SCOPED_TRACE(preset);
        Arena lane(GetParam());
        lane.player("Player", {0, 0, -20});
        lane.npc("Npc", preset, {0, 0, -25});
        lane.walk("Player", {0, 0, 28}, 1.2F);
        lane.run(30);
        EXPECT_GE(lane.hits("Npc", "Player"), 10);
        EXPECT_LE(lane.count(EventType::stateChanged, "Npc"), 20);
    }
}

TEST_P(Situation, MeleeLandsOnAPlayerWhoJogsAway) {
    for (const char* preset : {"melee", "chaser", "guard", "swarm"}) {
        Arena lane(GetParam());
        lane.player("Player", {0, 0, -25});
        lane.npc("Npc", preset, {0, 0, -27});
        lane.walk("Player", {0, 0, 28}, 3);
        lane.run(17);
        EXPECT_GE(lane.hits("Npc", "Player"), 6) << preset;
    }
}

TEST_P(Situation, ASquadOfArchersDoesNotDitherBehindAWalkingPlayer) {
    arena.player("Player", {0, 0, -10});
    arena.npc("A", "ranged", {-1, 0, -20}, R"(, "squad": "bows")");
    arena.npc("B", "ranged", {1, 0, -20}, R"(, "squad": "bows")");
    arena.walk("Player", {0, 0, 28}, 1.2F);
    arena.run(20);
    EXPECT_LE(arena.count(EventType::stateChanged, "A"), 30);
    EXPECT_GE(arena.actions("A", "shoot"), 6);
}

TEST_P(Situation, APlayerWhoBreaksIntoARunDodgesTheBlow) {
    arena.player("Player", {0, 0, -20});
    arena.npc("Npc", "melee", {0, 0, -25});
    arena.walk("Player", {0, 0, 28}, 1.2F);
    ASSERT_TRUE(arena.runUntil(10, [&] { return arena.world.bearing(arena.world.find("Npc")).pose == "windUp"; }));
    arena.walk("Player", {0, 0, 28}, 4.5F);
    arena.run(1);
    EXPECT_EQ(arena.actions("Npc", "attack"), 1);
    EXPECT_EQ(arena.hits("Npc", "Player"), 0);
}

TEST_P(Situation, AMobStandsStillAndStrikes) {
    for (const int size : {2, 12, 40}) {
        SCOPED_TRACE(size);
        Arena field(GetParam());
        field.player("Player", {});
        field.add("Mob", {},
                  fmt::format(R"({{"component": "spawner", "count": {}, "radius": 8,
            "components": [{{"component": "brain", "preset": "melee"}}]}})",
                              size));
        const auto nameOf = [](std::size_t index) { return fmt::format("Mob#{}", index + 1); };
        std::vector<ReversalCounter> counters(static_cast<std::size_t>(size));
        for (std::size_t index = 0; index < counters.size(); ++index) field.world.send(Alert{nameOf(index), "Player"});
        field.run(15);
        const std::size_t before = field.count(EventType::damaged);
        field.run(5, [&] {
            for (std::size_t index = 0; index < counters.size(); ++index) counters[index].add(field.at(nameOf(index)));
        });
        EXPECT_LE(std::ranges::max(counters, {}, &ReversalCounter::count).count, 4);
        EXPECT_GE(field.count(EventType::damaged) - before, 2 * std::min(size, 6));
    }
}

TEST_P(Situation, TheBackOfAMobMovesUpWhenTheFrontDies) {
    arena.player("Player", {});
    arena.add("Mob", {},
              R"({"component": "spawner", "count": 30, "radius": 8, "components": [{"component": "brain"}]})");
    const auto nameOf = [](int number) { return fmt::format("Mob#{}", number); };
    for (int number = 1; number <= 30; ++number) arena.world.send(Alert{nameOf(number), "Player"});
    arena.run(8);
    for (int number = 1; number <= 30; ++number) {
        if (length(arena.at(nameOf(number))) < 1.9F) arena.world.send(Damage{nameOf(number), 500});
    }
    arena.step();
    const std::size_t before = arena.count(EventType::damaged, "Player");
    arena.run(4);
    EXPECT_GE(arena.count(EventType::damaged, "Player") - before, 10);
}

TEST_P(Situation, ACorneredCowardBreaksOut) {
    arena.room({6, 0, 6}, 6, 6);
    arena.player("Player", {3.5F, 0, 3.5F});
    arena.npc("Npc", "coward", {0.5F, 0, 0.5F}, withHealth(1'000), 0.8F);
    arena.eachSecond(5, [&](int) { arena.world.send(Damage{"Npc", 10, "Player"}); });
    EXPECT_GT(length(arena.place("Npc")), 5);
}

TEST_P(Situation, ACowardKeepsRunningFromWhatItOnlyGlimpsed) {
    arena.player("Far", {0, 0, 7.5F});
    arena.player("Near", {-19, 0, -19});
    arena.npc("Npc", "coward", {},
              R"(, "settings": {"move": {"run": 0.2}, "senses": {"sight": {"noticeTime": 2, "angle": 360}}})");
    ASSERT_TRUE(arena.runUntil(8, [&] { return arena.count(EventType::spotted, "Npc") == 1; }));
    arena.world.send(Teleport{"Near", arena.at("Npc") + forward(arena.body("Npc").yaw) * 4});
    ASSERT_TRUE(arena.runUntil(1, [&] { return arena.state("Npc") == "flee"; }));
    arena.world.send(Teleport{"Near", arena.mirror({-19, 0, -19})});
    arena.run(2, [&] { ASSERT_EQ(arena.state("Npc"), "flee"); });
}

TEST_P(Situation, FootstepsDoNotEndAFlightFromAGlimpse) {
    arena.add("Player", {0, 0, 9}, R"({"component": "player", "tags": ["torch"]})");
    arena.npc("Npc", "chaser", {}, R"(, "settings": {"senses": {"sight": {"noticeTime": 2}},
        "engagement": {"rules": [{"when": {"tag": "torch"}, "do": "flee"}]}})");
    arena.walk("Player", {0, 0, -20}, 5);
    arena.run(3);
    EXPECT_GT(arena.count(EventType::heard, "Npc"), 3);
    EXPECT_THAT(arena.statesEntered("Npc"), ElementsAre("flee"));
}

TEST_P(Situation, ATrappedCowardFights) {
    arena.room({1, 0, 0.5F}, 1.1F, 0.75F);
    arena.player("Player", {1.5F, 0, 0.5F});
    arena.npc("Npc", "coward", {0.5F, 0, 0.5F}, withHealth(1'000), 1.57F);
    arena.eachSecond(6, [&](int) { arena.world.send(Damage{"Npc", 10, "Player"}); });
    EXPECT_GE(arena.hits("Npc", "Player"), 3);
}

constexpr const char* fire = R"({"component": "hazard", "radius": 2, "damagePerSecond": 4, "tags": ["fire"]})";

TEST_P(Situation, EveryPresetThatMovesStepsOutOfAFireAndStaysOut) {
    for (const CatalogueEntry& entry : builtInPresets()) {
        if (entry.preset.move.run == 0) continue;
        SCOPED_TRACE(entry.name);
        Arena field(GetParam());
        field.npc("Npc", entry.name, {});
        field.add("Fire", field.mirror({0.3F, 0, 0}), fire);
        field.run(20);
        EXPECT_LE(field.count(EventType::damaged, "Npc"), 3);
        if (entry.name != "wanderer") {
            EXPECT_LE(field.count(EventType::stateChanged, "Npc"), 10);
        }
    }
}

TEST_P(Situation, APatrolGoesRoundAFireThatHasBurntIt) {
    arena.npc("Npc", "guard", {-8, 0, 0}, arena.route({{-8, 0, 0}, {8, 0, 0}}));
    arena.add("Fire", {}, fire);
    arena.run(45);
    EXPECT_GE(arena.count(EventType::arrived, "Npc"), 4);
    EXPECT_THAT(arena.count(EventType::damaged, "Npc"), testing::AllOf(testing::Ge(1), testing::Le(2)));
}

TEST_P(Situation, AnNpcCrossesAFireInOneGoIfThereIsNoOtherWay) {
    arena.room({}, 12, 1);
    arena.add("Fire", {}, fire);
    arena.npc("Npc", "guard", {-8, 0, 0}, arena.route({{8, 0, 0}}));
    arena.run(15);
    EXPECT_GT(arena.place("Npc").x, 7);
    EXPECT_LE(arena.count(EventType::damaged, "Npc"), 7);
}

TEST_P(Situation, ARuleThatIgnoresAHazardKeepsAnNpcInIt) {
    arena.npc("Npc", "guard", {},
              R"(, "settings": {"engagement": {"rules": [{"when": {"tag": "fire"}, "do": "ignore"}]}})");
    arena.add("Fire", {}, fire);
    arena.run(5);
    EXPECT_EQ(arena.place("Npc").x, 0);
}

TEST_P(Situation, EveryPresetThatMovesAndSeesReactsToAnAllyWhoIsHurtInView) {
    for (const CatalogueEntry& entry : builtInPresets()) {
        if (entry.preset.move.run == 0 || !entry.preset.senses.sight || entry.name == "wanderer") continue;
        for (const float damage : {10.F, 500.F}) {
            SCOPED_TRACE(fmt::format("{} {}", entry.name, damage));
            Arena field(GetParam());
            field.player("Player", {28, 0, -28});
            field.npc("Friend", "dummy", {0, 0, 3}, R"(, "team": "red")");
            field.npc("Npc", entry.name, {0.5F, 0, 0}, R"(, "team": "red")");
            field.step(3);
            const std::string before = field.state("Npc");
            field.apply(Damage{"Friend", damage, "Player"});
            const auto isAlarmed = [&] { return field.world.bearing(field.world.find("Npc")).alert > 0.5F; };
            EXPECT_TRUE(field.runUntil(1, isAlarmed));
            const auto reacts = [&] { return field.state("Npc") != before || field.at("Npc").z > 1; };
            EXPECT_TRUE(entry.name == "sniper" || field.runUntil(1, reacts)) << "a sniper only turns";
            EXPECT_THAT(field.spots("Npc"), testing::Each(testing::Field(&Spot::who, Entity{})));
        }
    }
}

TEST_P(Situation, AnAllyWhoIsHurtOutOfSightGoesUnnoticed) {
    arena.box({0, 1.5F, 3}, {4, 1.5F, 0.5F});
    arena.npc("Hidden", "dummy", {0, 0, 6}, R"(, "team": "enemies")");
    arena.npc("Behind", "dummy", {0, 0, -6}, R"(, "team": "enemies")");
    arena.npc("Npc", "guard", {});
    for (const char* victim : {"Hidden", "Behind"}) arena.apply(Damage{victim, 500});
    arena.run(1.5);
    EXPECT_THAT(arena.statesEntered("Npc"), IsEmpty());
}

TEST_P(Situation, AnArcherDoesNotShootThroughAnAlly) {
    arena.add("Rules", {}, R"({"component": "settings", "friendlyFire": true})");
    arena.player("Player", {0, 0, 12});
    arena.npc("Ally", "melee", {0, 0, 8}, withHealth(1e6F));
    arena.npc("Npc", "ranged", {});
    arena.run(30);
    EXPECT_LE(arena.hits("Npc", "Ally"), 1);
    EXPECT_GE(arena.hits("Npc", "Player"), 3);
}

TEST_P(Situation, AWoundedArcherShootsFromBesideItsCover) {
    arena.box({4, 1.5F, -1}, {2.5F, 1.5F, 0.5F});
    arena.player("Player", {0, 0, 10});
    arena.npc("Npc", "ranged", {});
    arena.run(2);
    arena.apply(Damage{"Npc", 55, "Player"});
    arena.run(18);
    EXPECT_THAT(arena.statesEntered("Npc"), Contains("cover"));
    EXPECT_GE(arena.actions("Npc", "shoot"), 3);
    EXPECT_LT(length(arena.place("Npc") - Vec3{4, 0, -2}), 8);
    EXPECT_THAT(arena.statesEntered("Npc"), Not(Contains("chase")));
}

TEST_P(Situation, AGuardStopsBesideABodyOnItsWaypoint) {
    arena.npc("Occupant", "dummy", {8, 0, 0});
    arena.npc("Npc", "guard", {}, arena.route({{8, 0, 0}, {0, 0, 8}}));
    ASSERT_TRUE(arena.runUntil(5, [&] { return arena.count(EventType::arrived, "Npc") == 1; }));
    EXPECT_LT(length(arena.place("Npc") - Vec3{7, 0, 0}), 1);
}

TEST_P(Situation, AGuardTakesTheOtherWayRoundABlockedCorridor) {
    arena.room({0, 0, 3}, 8, 3.75F);
    arena.box({0, 1.5F, 3}, {6, 1.5F, 2.25F});
    arena.npc("Occupant", "turret", {});
    arena.npc("Npc", "guard", {-5, 0, 0}, arena.route({{5, 0, 0}, {-5, 0, 0}}));
    ASSERT_TRUE(arena.runUntil(25, [&] { return arena.count(EventType::arrived, "Npc") == 1; }));
    EXPECT_GT(arena.place("Npc").x, 4);
    EXPECT_EQ(arena.count(EventType::stuck), 0);

    arena.apply(Despawn{"Occupant"});
    EXPECT_TRUE(arena.runUntil(8, [&] { return arena.count(EventType::arrived, "Npc") == 2; })) << "the short way";
}

TEST_P(Situation, AFighterWithdrawsIfAnImmovableBodyBlocksTheOnlyWay) {
    arena.room({}, 0.75F, 12);
    arena.player("Player", {0, 0, 8});
    arena.npc("Blocker", "dummy", {0, 0, 2});
    arena.npc("Npc", "melee", {});
    EXPECT_TRUE(arena.runUntil(12, [&] { return arena.state("Npc") == "withdraw"; }));
}

TEST_P(Situation, ABodyInsideABoxIsPutOutside) {
    arena.box({0, 1.5F, 0}, {4, 1.5F, 4});
    arena.npc("Placed", "guard", {0.3F, 0, 0});
    arena.npc("Buried", "guard", {15, 0, 0});
    arena.box({15, 1.5F, 0}, {4, 1.5F, 4});
    for (const Vec3 offset : {arena.place("Placed"), arena.place("Buried") - Vec3{15, 0, 0}}) {
        EXPECT_NEAR(std::max(std::abs(offset.x), std::abs(offset.z)), 4.7F, 0.6F) << offset;
        EXPECT_LT(offset.y, 0.5F);
    }
}

TEST_P(Situation, AGuardDoesNotSearchForSomeoneThatItKilled) {
    for (const char* corpse : {"", R"(, {"component": "perceivable", "whenDead": true})"}) {
        Arena field(GetParam());
        field.add("Player", {0, 0, 6}, std::string(R"({"component": "player"})") + corpse);
        field.npc("Npc", "guard", {}, R"(, "settings": {"combat": {"damage": 100}})");
        field.run(10);
        EXPECT_TRUE(field.isDead("Player"));
        EXPECT_THAT(field.statesEntered("Npc"), ElementsAre("suspicious", "chase", "attack", "return", "patrol"));
    }
}

TEST_P(Situation, AGuardApproachesAClueOnce) {
    arena.add("Clue", {0, 0, 6}, R"({"component": "perceivable", "tags": ["clue"]})");
    arena.npc("Npc", "guard", {},
              R"(, "settings": {"engagement": {"rules": [{"when": {"tag": "clue"}, "do": "approach"}]}})");
    arena.run(40);
    EXPECT_THAT(arena.statesEntered("Npc"), ElementsAre("suspicious", "return", "patrol"));
}

} // namespace
} // namespace wits
