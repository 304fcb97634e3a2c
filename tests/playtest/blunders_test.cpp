// Each detector against a deliberately bad brain, and against a near miss.
#include "fights/arena.hpp"

namespace wits {
namespace {

/// An arena that a detector watches.
class WatchedArena : public Arena {
public:
    using Arena::Arena;

    /// Spawns a guard whose brain is the tree with that root. `settings` are more preset keys, each after a comma.
    void npcWithTree(const std::string& name, Vec3 position, const std::string& root, const std::string& settings = {},
                     const std::string& keys = {}) {
        apply(Define{name + ".tree.json", json(R"({"root": )" + root + "}")});
        npc(name, "guard", position,
            fmt::format(R"(, "settings": {{"brain": "{}.tree.json"{}}}{})", name, settings, keys));
    }

    /// Runs for `seconds`, and returns the kinds of all the blunders so far, each once.
    Texts watch(int seconds, const std::function<void(int)>& eachSecond = {}) {
        for (int second = 0; second < seconds; ++second) {
            if (eachSecond) eachSecond(second);
            run(1, [&] { std::ranges::copy(detector.observe(world), std::back_inserter(blunders)); });
        }
        EXPECT_THAT(rejections(), IsEmpty());
        std::set<std::string> kinds;
        for (const Blunder& each : blunders) kinds.emplace(nameOf(each.kind));
        return {kinds.begin(), kinds.end()};
    }

    /// Watches while the player hits "Npc" once a second.
    Texts watchUnderFire(int seconds, float damage = 8) {
        return watch(seconds, [&](int) { world.send(Shoot{"Player", EntityRef("Npc"), damage}); });
    }

    BlunderDetector detector;
    std::vector<Blunder> blunders;
};

constexpr const char* idleTree = R"({"kind": "ai.wait", "params": {"seconds": 1000}})";
constexpr const char* brawlTree = R"({"kind": "ai.subtree", "params": {"asset": "brawl"}})";

/// Returns a tree that runs two nodes in turn, each for `seconds`.
std::string inTurn(const std::string& first, const std::string& second, double seconds) {
    const auto timed = [&](const std::string& node) {
        return fmt::format(
            R"({{"kind": "ai.succeeder", "children": [{{"kind": "ai.timeout", "params": {{"seconds": {}}}, "children": [{}]}}]}})",
            seconds, node);
    };
    return fmt::format(R"({{"kind": "ai.sequence", "label": "busy", "children": [{}, {}]}})", timed(first),
                       timed(second));
}

std::string moveToNode(const std::string& target) {
    return fmt::format(R"({{"kind": "ai.move-to", "params": {{"target": {}}}}})", target);
}

TEST(Blunders, JitterIsMovingBackAndForthRapidly) {
    for (const auto& [seconds, expected] : {std::pair{0.15, Texts{"jitter"}}, {1.0, Texts{}}}) {
        WatchedArena arena;
        arena.npcWithTree(
            "Npc", {}, inTurn(moveToNode(R"({"point": [9, 0, 0]})"), moveToNode(R"({"point": [-9, 0, 0]})"), seconds));
        EXPECT_EQ(arena.watch(8), expected) << seconds;
    }
}

TEST(Blunders, JitterIsAlsoTurningBackAndForthRapidly) {
    const auto face = [](int x) {
        return fmt::format(R"({{"kind": "ai.face", "params": {{"hold": true, "target": {{"point": [{}, 0, 9]}}}}}})",
                           x);
    };
    for (const auto& [seconds, expected] : {std::pair{0.15, Texts{"jitter"}}, {1.0, Texts{}}}) {
        WatchedArena arena;
        arena.npcWithTree("Npc", {}, inTurn(face(9), face(-9), seconds));
        EXPECT_EQ(arena.watch(8), expected) << seconds;
    }
}

TEST(Blunders, StateFlickerIsChangingStateRapidly) {
    for (const auto& [seconds, expected] : {std::pair{0.2, Texts{"stateFlicker"}}, {0.7, Texts{}}}) {
        WatchedArena arena;
        arena.npcWithTree(
            "Npc", {},
            fmt::format(
                R"({{"kind": "ai.sequence", "children": [{{"kind": "ai.wait", "label": "calm", "params": {{"seconds": {0}}}}},
            {{"kind": "ai.wait", "label": "alert", "params": {{"seconds": {0}}}}}]}})",
                seconds));
        EXPECT_EQ(arena.watch(8), expected) << seconds;
    }
}

struct Rammer {
    struct State {};
    static void think(Mind& mind, State& /*state*/) { mind.steer({0, 0, 2}); }
};

TEST(Blunders, StuckIsSteeringIntoAWall) {
    Registry registry;
    registry.addBrain<Rammer>("rammer");
    WatchedArena arena({}, registry);
    arena.box({0, 1, 10}, {9, 1, 0.5F});
    arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "rammer"})");
    EXPECT_THAT(arena.watch(8), IsEmpty()) << "it has pushed at the wall for only 3 s";
    EXPECT_THAT(arena.watch(3), ElementsAre("stuck"));
}

TEST(Blunders, StuckIsAlsoWaitingBehindABodyThatIsNoOpponent) {
    for (const bool blockedByPlayer : {false, true}) {
        WatchedArena arena;
        arena.box({-15.5F, 1, 5}, {15, 1, 1});
        arena.box({15.5F, 1, 5}, {15, 1, 1});
        if (blockedByPlayer) arena.player("Player", {0, 0, 5});
        if (!blockedByPlayer) arena.npc("Statue", "dummy", {0, 0, 5});
        arena.npcWithTree("Npc", {}, moveToNode(R"({"point": [0, 0, 12]})"));
        EXPECT_EQ(arena.watch(10), blockedByPlayer ? Texts{} : Texts{"stuck"});
        EXPECT_GT(arena.count(EventType::stuck, "Npc"), 0);
    }
}

/// Adds the top and the four sides of a block, facing outward.
void addClosedShape(std::vector<Triangle>& triangles, Vec3 low, Vec3 high) {
    addFloor(triangles, {low.x, high.y, low.z}, high);
    const std::array<Vec3, 5> feet{{low, {low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}, low}};
    const Vec3 up{0, high.y - low.y, 0};
    for (std::size_t side = 0; side < 4; ++side) {
        triangles.push_back({feet[side], feet[side + 1], feet[side + 1] + up});
        triangles.push_back({feet[side], feet[side + 1] + up, feet[side] + up});
    }
}

TEST(Blunders, InsideGeometryIsStandingInABoxOrAClosedShapeOfAMesh) {
    Navigation level{.cellSize = 0.2F};
    addFloor(level.triangles, {-15, 0, -15}, {15, 0, 15});
    addClosedShape(level.triangles, {5, 0, -3}, {11, 3, 3});
    for (const auto& [x, expected] : {std::pair{-5.F, true}, {-3.5F, false}, {8.F, true}, {4.5F, false}}) {
        Sim sim(World::create(level));
        sim.addWall("Crate", {-5, 1, 0}, {1, 1, 1});
        sim.add("Npc", {x, 0, 0}, R"({"component": "brain"}, {"component": "body", "movedBy": "host"})");
        BlunderDetector detector;
        Texts found;
        sim.run(2, [&] {
            for (const Blunder& each : detector.observe(sim.world)) found.emplace_back(nameOf(each.kind));
        });
        EXPECT_EQ(found, expected ? Texts{"insideGeometry"} : Texts{}) << x;
    }
}

/// Puts the player on a box that is too high to strike up to.
void addPerch(Arena& arena) {
    arena.box({0, 1.5F, 8}, {1, 1.5F, 1});
    arena.player("Player", {0, 3, 7.1F});
}

TEST(Blunders, AFreeKillIsStandingBelowAPerch) {
    WatchedArena arena;
    addPerch(arena);
    arena.npcWithTree("Npc", {}, R"({"kind": "ai.chase"})");
    ASSERT_THAT(arena.watchUnderFire(10), Contains("freeKill"));
    const Blunder& blunder = *std::ranges::find(arena.blunders, BlunderKind::freeKill, &Blunder::kind);
    EXPECT_EQ(blunder.entity, arena.world.find("Npc"));
    EXPECT_LT(length(blunder.position - arena.at("Npc")), 0.1F);
    EXPECT_EQ(blunder.step, std::llround(blunder.time.inSeconds() * 30));
    EXPECT_THAT(blunder.text, HasSubstr("to Player at (0.0, 3.0, 7.1)"));
}

TEST(Blunders, AFreeKillIsAlsoPacingOrPatrollingUnderFire) {
    WatchedArena pacing;
    addPerch(pacing);
    pacing.npcWithTree("Npc", {},
                       inTurn(moveToNode(R"({"point": [9, 0, 0]})"), moveToNode(R"({"point": [-9, 0, 0]})"), 1),
                       R"(, "move": {"walk": 1})");
    EXPECT_THAT(pacing.watchUnderFire(12), Contains("freeKill"));

    WatchedArena patrolling;
    patrolling.player("Player", {0, 0, 8});
    patrolling.npcWithTree("Npc", {}, R"({"kind": "ai.patrol"})", {}, patrolling.route({{0, 0, -25}, {}}));
    EXPECT_THAT(patrolling.watchUnderFire(10), ElementsAre("freeKill", "ignoredDamage"));
}

TEST(Blunders, LosingAFightOrFleeingOrDyingAtOnceIsNoFreeKill) {
    for (const char* preset : {"guard", "melee", "ranged", "sniper", "turret", "coward", "wanderer", "boss"}) {
        WatchedArena arena;
        arena.player("Player", {0, 0, 8});
        arena.npc("Npc", preset, {}, R"(, "team": "enemies")");
        arena.run(0.1);
        EXPECT_THAT(arena.watchUnderFire(9, arena.world.bearing(arena.world.find("Npc")).maxHealth / 8), IsEmpty())
            << preset;
        EXPECT_TRUE(arena.isDead("Npc")) << preset;
    }
    WatchedArena ambushed;
    ambushed.player("Player", {0, 0, -8});
    ambushed.npcWithTree("Npc", {}, idleTree);
    EXPECT_THAT(ambushed.watchUnderFire(1, 500), IsEmpty());
}

TEST(Blunders, WaitingBehindAlliesThatSurroundTheAttackerIsNoFreeKill) {
    WatchedArena arena;
    arena.player("Player", {0, 0, 4});
    for (int index = 0; index < 16; ++index)
        arena.npc(fmt::format("Rat{}", index), "swarm",
                  Vec3{0, 0, 4} + forward(static_cast<float>(index) * pi / 8) * 1.5F);
    arena.npc("Npc", "swarm", {0, 0, -2});
    arena.run(3);
    EXPECT_THAT(arena.watchUnderFire(9, 1), IsEmpty());
    EXPECT_EQ(arena.count(EventType::acted, "Npc"), 0);
}

TEST(Blunders, AFreeKillIsFoundWhenDeathRemovesTheNpc) {
    WatchedArena arena;
    arena.player("Player", {0, 0, 8});
    arena.npcWithTree("Npc", {}, idleTree, R"(, "combat": {"health": {"death": "remove"}})");
    EXPECT_THAT(arena.watchUnderFire(3, 34), ElementsAre("freeKill"));
    EXPECT_FALSE(arena.world.find("Npc"));
    EXPECT_EQ(arena.blunders.at(0).name, "Npc");
}

TEST(Blunders, WhatAPresetIsMeantToEndureIsNone) {
    WatchedArena dummy;
    dummy.player("Player", {0, 0, 8});
    dummy.npc("Npc", "dummy", {});
    EXPECT_THAT(dummy.watchUnderFire(8, 30), IsEmpty());
    EXPECT_GT(dummy.count(EventType::died, "Npc"), 0);

    WatchedArena outranged;
    outranged.player("Player", {0, 0, 28});
    outranged.npc("Npc", "turret", {});
    EXPECT_THAT(outranged.watchUnderFire(8, 15), IsEmpty());

    WatchedArena cutscene;
    cutscene.player("Player", {0, 0, 8});
    cutscene.npc("Npc", "guard", {}, R"(, "active": false)");
    EXPECT_THAT(cutscene.watchUnderFire(10), IsEmpty());
}

TEST(Blunders, IgnoredDamageIsShowingNoReactionToAHit) {
    const std::string turns = R"({"kind": "ai.face", "params": {"target": {"known": "attacker"}, "hold": true}})";
    for (const auto& [tree, expected] : {std::pair{std::string(idleTree), Texts{"ignoredDamage"}},
                                         {R"({"kind": "ai.look-around"})", Texts{"ignoredDamage"}},
                                         {turns, Texts{}}}) {
        WatchedArena arena;
        arena.player("Player", {0, 0, -8});
        arena.npcWithTree("Npc", {}, tree);
        arena.watch(1);
        arena.watchUnderFire(1);
        EXPECT_THAT(arena.watch(1), IsEmpty()) << "it still has time to react";
        EXPECT_EQ(arena.watch(4), expected);
    }
}

/// Attacks the player on every cooldown, wherever the player is.
struct Flailer {
    struct State {};
    bool shoots = false;

    void think(Mind& mind, State& /*state*/) const {
        const std::optional<Spot> player = mind.spotFor(mind.find("Player"));
        if (!player || mind.onCooldown()) return;
        if (shoots) mind.shoot(*player);
        if (!shoots) mind.attack(*player);
    }
};

Registry withFlailers() {
    Registry registry;
    registry.addBrain("swinger", Flailer{});
    registry.addBrain("shooter", Flailer{true});
    return registry;
}

TEST(Blunders, AFutileAttackIsOneThatCannotLand) {
    for (const auto& [brain, z, walled, reason] : {std::tuple{"swinger", 5.F, false, "out of reach"},
                                                   {"shooter", 8.F, true, "behind an obstacle"},
                                                   {"shooter", 29.F, false, "out of range"},
                                                   {"swinger", 1.2F, false, ""},
                                                   {"shooter", 20.F, false, ""}}) {
        WatchedArena arena({}, withFlailers());
        arena.player("Player", {0, 0, z});
        if (walled) arena.box({0, 1.5F, 4}, {2, 1.5F, 0.5F});
        arena.npc("Npc", "guard", {}, fmt::format(R"(, "settings": {{"brain": "{}"}})", brain));
        ASSERT_EQ(arena.watch(6), *reason != '\0' ? Texts{"futileAttack"} : Texts{}) << brain << " at " << z;
        for (const Blunder& each : arena.blunders) EXPECT_THAT(each.text, HasSubstr(reason));
    }
}

TEST(Blunders, AWalkingTargetDoesNotExcuseBlowsFromAfar) {
    WatchedArena arena({}, withFlailers());
    arena.player("Player", {0, 0, 12});
    arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "swinger"})");
    const auto stroll = [&](int second) {
        arena.world.send(Teleport{"Player", Vec3{static_cast<float>(second), 0, 12}});
    };
    EXPECT_THAT(arena.watch(6, stroll), ElementsAre("futileAttack"));
}

struct Stomper {
    struct State {};
    static void think(Mind& mind, State& /*state*/) {
        if (!mind.onCooldown()) mind.slam(2, 1);
    }
};

TEST(Blunders, SlammingEmptyGroundIsFutile) {
    for (const auto& [z, expected] : {std::pair{8.F, Texts{"futileAttack"}}, {1.5F, Texts{}}}) {
        Registry registry;
        registry.addBrain<Stomper>("stomper");
        WatchedArena arena({}, registry);
        arena.player("Player", {0, 0, z});
        arena.npc("Npc", "guard", {}, R"(, "settings": {"brain": "stomper"})");
        EXPECT_EQ(arena.watch(6), expected) << z;
    }
}

TEST(Blunders, ADodgedAttackIsNotFutile) {
    WatchedArena arena;
    arena.player("Player", {0, 0, 1.5F});
    arena.npc("Npc", "melee", {});
    arena.runUntil(15, [&] {
        std::ranges::copy(arena.detector.observe(arena.world), std::back_inserter(arena.blunders));
        if (arena.world.bearing(arena.world.find("Npc")).pose && length(arena.at("Player") - arena.at("Npc")) < 2)
            arena.world.send(Teleport{"Player", arena.at("Player") + Vec3{0, 0, 2.5F}});
        return false;
    });
    EXPECT_GE(arena.actions("Npc", "attack"), 4);
    EXPECT_EQ(arena.hits("Npc", "Player"), 0);
    EXPECT_THAT(arena.watch(0), IsEmpty());
}

TEST(Blunders, FriendlyFireIsShootingThroughAnAlly) {
    for (const auto& [brain, expected] : {std::pair{"shooter", Texts{"friendlyFire"}}, {"ranged", Texts{}}}) {
        WatchedArena arena({}, withFlailers());
        arena.add("Rules", {}, R"({"component": "settings", "friendlyFire": true})");
        arena.player("Player", {0, 0, 10});
        arena.npc("Ally", "dummy", {0, 0, 2}, R"(, "team": "enemies")");
        arena.npc("Npc", "ranged", {}, fmt::format(R"(, "settings": {{"brain": "{}"}})", brain));
        EXPECT_EQ(arena.watch(8), expected) << brain;
        EXPECT_GE(arena.actions("Npc", "shoot"), 3);
    }
}

TEST(Blunders, TargetThrashIsDitheringBetweenTwoEnemies) {
    for (const auto& [seconds, expected] : {std::pair{0.7, Texts{"targetThrash"}}, {3.0, Texts{}}}) {
        WatchedArena arena;
        arena.player("Left", {-8, 0, 12});
        arena.player("Right", {8, 0, 12});
        arena.npcWithTree("Npc", {},
                          inTurn(moveToNode(R"({"entity": "Left"})"), moveToNode(R"({"entity": "Right"})"), seconds),
                          R"(, "senses": {"sight": {"angle": 360, "noticeTime": 0}}, "move": {"walk": 1})");
        EXPECT_EQ(arena.watch(9), expected) << seconds;
    }
}

TEST(Blunders, AnUnreachableWaypointIsFoundBeforeItsTurn) {
    WatchedArena arena;
    arena.room({20, 0, 20}, 3, 3);
    arena.npc("Npc", "guard", {}, arena.route({{}, {-25, 0, 0}, {20, 0, 20}}));
    ASSERT_THAT(arena.watch(1), ElementsAre("unreachableWaypoint"));
    EXPECT_EQ(arena.blunders[0].position, (Vec3{20, 0, 20}));
}

TEST(Blunders, AWaypointBehindADoorIsUnreachableOnlyIfTheDoorStaysShut) {
    for (const bool opens : {true, false}) {
        WatchedArena arena;
        arena.add("Gate", {0, 1, 5}, R"({"component": "door", "halfExtents": [31, 1, 0.2]})");
        arena.npc("Npc", "guard", {}, arena.route({{6, 0, 0}, {0, 0, 9}}));
        arena.watch(1);
        arena.apply(SetDoor{"Gate", opens});
        EXPECT_EQ(arena.watch(8), opens ? Texts{} : Texts{"unreachableWaypoint"});
    }
}

TEST(Blunders, AWaiverCoversItsNpcOrItsPlaceOrTheScene) {
    const auto kindsWith = [](const std::string& owner, Vec3 position, const std::string& keys) {
        WatchedArena arena;
        arena.player("Player", {0, 0, 8});
        arena.npcWithTree("Npc", {}, idleTree);
        arena.npc("Other", "dummy", {20, 0, 0});
        arena.add("Sign", position, "");
        arena.apply(
            readCommand(
                json(fmt::format(
                    R"({{"do": "setComponent", "entity": "{}", "component": {{"component": "waiver", "blunders": ["freeKill"]{}}}}})",
                    owner, keys)))
                ->command);
        EXPECT_TRUE(arena.world.restore(arena.world.save())); // A waiver is saved.
        return arena.watchUnderFire(9);
    };
    EXPECT_THAT(kindsWith("Npc", {}, ""), IsEmpty());
    EXPECT_THAT(kindsWith("Sign", {25, 0, 25}, ""), IsEmpty());
    EXPECT_THAT(kindsWith("Sign", {3, 0, 0}, R"(, "radius": 4)"), IsEmpty());
    EXPECT_THAT(kindsWith("Sign", {0, 0, 9}, R"(, "radius": 2)"), IsEmpty()) << "the player shoots from there";
    EXPECT_THAT(kindsWith("Sign", {5, 0, 0}, R"(, "radius": 4)"), Contains("freeKill"));
    EXPECT_THAT(kindsWith("Other", {}, ""), Contains("freeKill"));
}

TEST(Blunders, TheDetectorFollowsAHotReloadAndChangesNothing) {
    const auto play = [](bool watched) {
        WatchedArena arena;
        arena.player("Player", {0, 0, 8});
        arena.npcWithTree("Npc", {}, brawlTree);
        const auto shoot = [&](int second) {
            if (second == 4)
                arena.world.send(Define{"Npc.tree.json", json(fmt::format(R"({{"root": {}}})", idleTree))});
            arena.world.send(Shoot{"Player", EntityRef("Npc"), 3});
        };
        if (!watched) arena.eachSecond(10, shoot);
        if (watched) {
            EXPECT_THAT(arena.watch(10, shoot), ElementsAre("ignoredDamage"));
            EXPECT_GT(arena.blunders.at(0).time, Duration::seconds(6));
        }
        return arena.world.hash();
    };
    EXPECT_EQ(play(true), play(false));
}

} // namespace
} // namespace wits
