#include "fights/arena.hpp"
#include "support/skirmish.hpp"

namespace wits {
namespace {

/// What one fight between four soldiers and four archers came to.
struct SkirmishTally {
    int wins = 0;
    /// The steps in which a soldier had a target and was not firing, and those of them in which it was hidden from it.
    int idleSteps = 0;
    int hiddenSteps = 0;
    /// For how many steps in a row two soldiers have stood within a metre of each other in cover, and the most so far.
    int sharedSteps = 0;
    int longestShare = 0;
};

bool isHiddenFrom(const World& world, Entity soldier, Entity enemy) {
    const Vec3 eye = raised(world.body(enemy).value_or(Body{}).position, 1.6F);
    const float height = world.bearing(soldier).crouched ? 0.99F : 1.8F;
    return !world.clear(eye, raised(world.body(soldier).value_or(Body{}).position, 0.95F * height));
}

void tallyStep(const World& world, std::span<const Entity> soldiers, const std::map<Entity, Entity>& targets,
               SkirmishTally& tally) {
    std::vector<Vec3> covers;
    bool shares = false;
    for (const Entity soldier : soldiers) {
        const Bearing bearing = world.bearing(soldier);
        const auto target = targets.find(soldier);
        if (bearing.dead || target == targets.end() || !target->second || world.bearing(target->second).dead) continue;
        const Body body = world.body(soldier).value_or(Body{});
        if (bearing.state == "cover" && body.velocity == Vec3{}) {
            shares |= std::ranges::any_of(covers, [&](Vec3 other) { return length(other - body.position) < 1; });
            covers.push_back(body.position);
        }
        if (bearing.aimPoint) continue;
        ++tally.idleSteps;
        tally.hiddenSteps += isHiddenFrom(world, soldier, target->second) ? 1 : 0;
    }
    tally.sharedSteps = shares ? tally.sharedSteps + 1 : 0;
    tally.longestShare = std::max(tally.longestShare, tally.sharedSteps);
}

/// The soldiers get the archers' health, weapon, senses and speed, and no grenades.
void fightSkirmish(std::uint64_t seed, float side, SkirmishTally& tally) {
    World world = *World::create({.size = Vec3{44, 0, 44}}, {.seed = seed});
    addScatteredCover(world, {}, seed);
    const Json equal = json(R"({"abilities": {"grenade": false}, "senses": {"sight": {"range": 24}}, "move": {"run": 4},
        "combat": {"health": {"max": 70}, "damage": 12, "interval": 1.3, "windUp": 0.3, "range": 16, "shotSpeed": 30}})");
    const std::vector<Entity> soldiers =
        addFireteam(world, "Red", {.preset = "soldier", .settings = equal, .team = "red"}, {}, side);
    const std::vector<Entity> archers = addFireteam(world, "Blue", {.preset = "ranged", .team = "blue"}, {}, -side);
    world.send(SetRelation{"red", "blue", Relation::hostile});
    const auto survives = [&](std::span<const Entity> squad) {
        return std::ranges::any_of(squad, [&](Entity each) { return !world.bearing(each).dead; });
    };
    std::map<Entity, Entity> targets;
    while (world.now() < Duration::seconds(120) && survives(soldiers) && survives(archers)) {
        world.step(Duration::hz(30));
        for (const Event& event : world.events()) {
            if (event.type == EventType::targetChanged) targets[event.entity] = event.who();
        }
        tallyStep(world, soldiers, targets, tally);
    }
    tally.wins += survives(archers) ? 0 : 1;
}

TEST(Soldiers, BeatAsManyArchersFromEitherSideAndKeepHidden) {
    for (const float side : {1.F, -1.F}) {
        SkirmishTally tally;
        for (std::uint64_t seed = 1; seed <= 100; ++seed) fightSkirmish(seed, side, tally);
        fmt::print("side {}: {} wins, hidden {:.0f}% of the time\n", side, tally.wins,
                   100.0 * tally.hiddenSteps / tally.idleSteps);
        EXPECT_GE(tally.wins, 80);
        EXPECT_GE(2 * tally.hiddenSteps, tally.idleSteps);
        EXPECT_LT(tally.longestShare, 6) << "one may brush past another, but never stay";
    }
}

/// A soldier behind a low wall, and a player who stands 12 m in front of it.
Arena loneSoldier(const std::string& settings = "{}") {
    Arena arena;
    arena.box({0, 0.55F, -6}, {2, 0.55F, 0.3F});
    arena.npc("S", "soldier", {0, 0, -7}, R"(, "settings": )" + settings);
    arena.player("Player", {0, 0, 5});
    return arena;
}

TEST(Soldier, FiresBurstsAtTheRateOfSingleShotsAndReloadsInCover) {
    Arena arena = loneSoldier(R"({"abilities": {"grenade": false}})");

    std::vector<double> shots;
    arena.run(60, [&] {
        for (const Event& event : arena.world.events()) {
            if (event.type != EventType::acted) continue;
            if (event.action() == "shoot") shots.push_back(arena.now());
            EXPECT_TRUE(event.action() != "reload" || arena.world.bearing(event.entity).crouched);
        }
    });
    ASSERT_GT(shots.size(), 30);
    EXPECT_LE(shots.size(), 60 / 1.3 + 3);
    for (std::size_t shot = 1; shot < shots.size(); ++shot)
        EXPECT_EQ(shots[shot] - shots[shot - 1] < 0.2, shot % 3 != 0) << shot;
    EXPECT_GE(arena.actions("S", "reload"), 3);
}

TEST(Soldier, KeepsItsHeadDownWhileItIsSuppressed) {
    Arena arena = loneSoldier();
    ASSERT_TRUE(arena.runUntil(4, [&] { return arena.actions("S", "shoot") == 3; }));
    arena.run(0.5);
    ASSERT_TRUE(arena.world.bearing(arena.world.find("S")).crouched);
    const int before = arena.actions("S", "shoot");
    const auto suppress = [&](int steps) {
        for (int step = 0; step < steps; step += 10) {
            arena.world.send(Shoot{"Player", raised(arena.at("S"), 1.4F)});
            arena.step(10);
        }
    };
    suppress(300);
    EXPECT_EQ(arena.actions("S", "shoot"), before);
    EXPECT_EQ(arena.hits("Player", "S"), 0);
    arena.run(4);
    EXPECT_GT(arena.actions("S", "shoot"), before);
}

TEST(Soldier, FallsBackWhenBadlyWounded) {
    Arena arena = loneSoldier();
    arena.box({1, 0.55F, -12}, {2, 0.55F, 0.3F});
    arena.run(2);
    arena.apply(Damage{"S", 50, "Player"});
    arena.run(4);
    EXPECT_THAT(arena.statesEntered("S"), Contains("fall-back"));
    EXPECT_LT(arena.place("S").z, -12);
}

/// A fireteam that has seen a player, who has then gone behind a wall.
Arena besiegedCamper(Variant variant, float wallHeight, const std::string& tokens = "{}") {
    Arena arena(variant);
    arena.box({0, wallHeight / 2, 8}, {3, wallHeight / 2, 0.3F});
    for (const Vec3 centre : {Vec3{-3, 0.55F, -5}, Vec3{3, 0.55F, -4}, Vec3{-9, 0.55F, 3}})
        arena.box(centre, {1.5F, 0.55F, 0.6F});
    arena.box({9, 1.5F, 4}, {0.6F, 1.5F, 4});
    arena.add("Team", {}, R"({"component": "squad", "tactic": "fireteam", "tokens": )" + tokens + "}");
    for (const float x : {-3.F, -1.F, 1.F, 3.F})
        arena.npc(fmt::format("S{}", x), "soldier", {x, 0, -9}, R"(, "squad": "Team")");
    arena.add("Player", arena.mirror({5, 0, 9}), R"({"component": "player"}, {"component": "health", "max": 1e6})");
    arena.run(0.7);
    arena.walk("Player", {1.5F, 0, 8.8F}, 5);
    arena.run(1);
    arena.apply(SetComponent{"Player", component::Body{.height = std::min(1.8F, wallHeight - 0.1F)}});
    arena.log.clear();
    return arena;
}

TEST(Fireteam, FlanksOrFlushesOutACamper) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const Variant variant{.mesh = seed <= 2, .mirrored = seed % 4 < 2, .seed = seed};
        Arena arena = besiegedCamper(variant, seed % 2 == 0 ? 3 : 1.1F);
        EXPECT_TRUE(arena.runUntil(30, [&] { return arena.count(EventType::damaged, "Player") > 0; })) << variant;
    }
}

TEST(Fireteam, SuppressesWhileOneFlanksAndSaysSo) {
    Arena arena = besiegedCamper({}, 3, R"({"grenade": 0})");
    int together = 0;
    arena.runUntil(30, [&] {
        Texts states;
        for (const char* name : {"S-3", "S-1", "S1", "S3"}) states.push_back(arena.state(name));
        EXPECT_LE(std::ranges::count(states, "flank"), 1);
        EXPECT_LE(std::ranges::count(states, "suppress"), 2);
        together += std::ranges::count(states, "flank") > 0 && std::ranges::count(states, "suppress") > 0 ? 1 : 0;
        return arena.count(EventType::damaged, "Player") > 0;
    });
    EXPECT_GT(together, 0);
    EXPECT_EQ(arena.all(EventType::damaged, "Player").at(0).event.damageType(), "physical");
    Texts said;
    for (const Sim::Happening& each : arena.all(EventType::said)) said.emplace_back(each.event.text());
    EXPECT_THAT(said, Contains(containsPattern("Flanking|round the side")));
}

TEST(Fireteam, ThrowsAGrenadeIfItCannotFlank) {
    Arena arena = besiegedCamper({}, 3, R"({"flank": 0})");
    ASSERT_TRUE(arena.runUntil(15, [&] { return arena.count(EventType::damaged, "Player") > 0; }));
    EXPECT_EQ(arena.all(EventType::damaged, "Player").at(0).event.damageType(), "explosion");
    arena.run(1.5);
    EXPECT_EQ(arena.count(EventType::damaged, "Player"), 1) << "they do not all throw at once";
}

TEST(Fireteam, AdvancesInTurns) {
    Arena arena;
    for (const float z : {-12.F, -5.F, 1.F}) {
        for (const float x : {-6.F, -2.F, 2.F, 6.F}) arena.box({x, 0.55F, z}, {1, 0.55F, 0.3F});
    }
    arena.add("Team", {}, R"({"component": "squad", "tactic": "fireteam", "tokens": {"flank": 0}})");
    const Texts names{"S-6", "S-2", "S2", "S6"};
    for (const float x : {-6.F, -2.F, 2.F, 6.F})
        arena.npc(fmt::format("S{}", x), "soldier", {x, 0, -13}, R"(, "squad": "Team")");
    arena.player("Player", {0, 0, 13});
    arena.run(20, [&] {
        EXPECT_LE(std::ranges::count(names, "advance", [&](const std::string& name) { return arena.state(name); }), 2);
    });
    for (const std::string& name : names) EXPECT_GT(arena.place(name).z, -1) << name;
}

TEST(Fireteam, ResumesExactlyFromASaveAtAnyStep) {
    const auto make = []() -> Sim {
        Arena arena = besiegedCamper({}, 3);
        arena.run(2.5);
        return arena;
    };
    expectResumesExactly(make, 40, 30);
}

} // namespace
} // namespace wits
