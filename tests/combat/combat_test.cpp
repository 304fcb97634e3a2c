#include "support/sim.hpp"

#include <fmt/format.h>

#include <set>

namespace wits {
namespace {

constexpr const char* sturdyPlayer = R"({"component": "player"}, {"component": "health", "max": 1e6})";

float healthOf(const Sim& sim, const std::string& name) {
    return sim.world.bearing(sim.world.find(name)).health.value();
}

TEST(Health, ResistsRegeneratesAndHealsUpToFull) {
    Sim sim;
    sim.add("A", {}, R"({"component": "health", "max": 50, "regen": 2, "resistances": {"fire": 0.5}})");
    sim.apply(Damage{"A", 40, {}, "fire"});
    EXPECT_EQ(healthOf(sim, "A"), 30);
    sim.run(5);
    EXPECT_FLOAT_EQ(healthOf(sim, "A"), 40);
    sim.apply(Heal{"A", 99});
    EXPECT_FLOAT_EQ(sim.all(EventType::healed).at(0).event.amount(), 10);
}

TEST(Health, ANewRateOfRegenerationCountsFromTheChange) {
    Sim sim;
    sim.add("A", {}, R"({"component": "health", "max": 100, "regen": 2})");
    sim.apply(Damage{"A", 80});
    sim.run(5);
    sim.apply(SetComponent{"A", {Health{.most = 200}}});
    EXPECT_FLOAT_EQ(healthOf(sim, "A"), 60);
    sim.run(5);
    sim.apply(SetComponent{"A", {Health{.most = 200, .regen = 10}}});
    EXPECT_FLOAT_EQ(healthOf(sim, "A"), 60);
    sim.run(1);
    EXPECT_FLOAT_EQ(healthOf(sim, "A"), 70);
}

TEST(Health, TheDeadRemainDespawnOrRespawnAtHomeWithNoMemory) {
    Sim sim;
    sim.add("Player", {0, 0, 12}, sturdyPlayer);
    float x = 0;
    for (const char* death : {"stay", "remove", "respawn"}) {
        sim.add(death, {x += 2, 0, 0},
                fmt::format(R"({{"component": "brain"}}, {{"component": "health", "death": "{}", "respawnAfter": 2}})",
                            death));
    }
    sim.run(2.5);
    for (const char* name : {"stay", "remove", "respawn"}) sim.apply(Damage{name, 500, "Player"});
    const Vec3 fell = sim.at("stay");
    ASSERT_TRUE(sim.runUntil(3, [&] { return sim.count(EventType::respawned) == 1; }));
    EXPECT_EQ(sim.count(EventType::died), 3);
    EXPECT_EQ(sim.state("stay"), "dead");
    EXPECT_EQ(sim.at("stay"), fell);
    EXPECT_FALSE(sim.world.find("remove"));
    EXPECT_EQ(sim.at("respawn"), (Vec3{6, 0, 0}));
    EXPECT_EQ(sim.state("respawn"), "patrol");
    EXPECT_THAT(sim.spots("respawn"), IsEmpty());
}

TEST(Shots, HitTheFirstBodyStopAtWallsAndSpareFriends) {
    Sim sim;
    sim.add("Player", {}, sturdyPlayer);
    sim.add("Friend", {0, 0, 3}, sturdyPlayer);
    sim.add("Guard", {0, 0, 30}, R"({"component": "brain", "settings": {"senses": {"hearing": false}}})");
    sim.add("Behind", {0, 0, 35}, R"({"component": "brain", "preset": "dummy"})");
    sim.world.send(Shoot{"Player", Vec3{0, 0, 9}});
    sim.step();
    EXPECT_EQ(healthOf(sim, "Guard"), 75);
    EXPECT_EQ(sim.count(EventType::damaged), 1);
    EXPECT_EQ(sim.spots("Guard")[0].who, sim.world.find("Player")) << "being hit writes a spot";

    sim.addWall("Wall", {0, 1, 10}, {2, 1, 0.1F});
    sim.world.send(Shoot{"Player", EntityRef("Guard")});
    sim.step();
    EXPECT_EQ(sim.count(EventType::damaged), 1);
    sim.add("Rules", {}, R"({"component": "settings", "friendlyFire": true})");
    sim.world.send(Shoot{"Player", EntityRef("Guard")});
    sim.step();
    EXPECT_EQ(sim.count(EventType::damaged, "Friend"), 1);
}

TEST(Hazard, BurnsThoseInItForItsLifetime) {
    Sim sim;
    sim.add("In", {1, 0, 0}, R"({"component": "player"})");
    sim.add("Out", {3, 0, 0}, R"({"component": "player"})");
    sim.add("Fire", {}, R"({"component": "hazard", "radius": 2, "damagePerSecond": 10, "lifetime": 3.2})");
    sim.run(5);
    EXPECT_NEAR(healthOf(sim, "In"), 68, 0.01);
    EXPECT_EQ(healthOf(sim, "Out"), 100);
    EXPECT_FALSE(sim.world.find("Fire"));
}

TEST(Host, MayKeepHealthItself) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain"})");
    sim.add("Player", {0, 0, 1.2F}, R"({"component": "player"}, {"component": "health", "keptBy": "host"})");
    sim.run(3);
    EXPECT_EQ(sim.all(EventType::hit).at(0).event.amount(), 10);
    EXPECT_EQ(healthOf(sim, "Player"), 100);
}

TEST(Host, FinishesActionsOrTheyTimeOutOrAreCancelled) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain", "actedBy": "host"})");
    sim.add("Player", {0, 0, 1.2F}, sturdyPlayer);
    sim.run(3);
    ASSERT_EQ(sim.count(EventType::actionRequested), 1);
    EXPECT_EQ(sim.count(EventType::damaged), 0);
    const std::uint64_t ticket = sim.all(EventType::actionRequested)[0].event.ticket();
    sim.apply(FinishAction{ticket});
    sim.run(7);
    EXPECT_EQ(sim.count(EventType::damaged), 1);
    EXPECT_EQ(sim.count(EventType::actionCancelled), 1) << "the second timed out";
    sim.apply(SetPreset{"Guard", "dummy"});
    EXPECT_EQ(sim.count(EventType::actionCancelled), 2);
    sim.apply(FinishAction{ticket});
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("no action")));
}

/// A turret with a player 10 m in front of it.
Sim firingRange(const std::string& character, const std::string& combat = R"({"interval": 0})",
                std::uint64_t seed = 1) {
    Sim sim(World::create({.size = Vec3{80, 0, 80}}, {.seed = seed}));
    sim.apply(DefinePreset{
        "gun", json(fmt::format(R"({{"brain": "turret", "character": {}, "combat": {}}})", character, combat))});
    sim.add("Gun", {}, R"({"component": "brain", "preset": "gun"})");
    sim.add("Player", {0, 0, 10}, sturdyPlayer);
    return sim;
}

std::vector<double> timesOf(const Sim& sim, EventType type) {
    std::vector<double> times;
    for (const Sim::Happening& each : sim.all(type)) times.push_back(each.time);
    return times;
}

TEST(Traits, HitRatesRiseFromEasyToNightmareAndASeedGivesTheSameMisses) {
    const auto hitsOf = [](const std::string& character, std::uint64_t seed) {
        Sim sim = firingRange(character, R"({"interval": 0})", seed);
        std::ptrdiff_t shots = 0;
        EXPECT_TRUE(sim.runUntil(200, [&] {
            return (shots += std::ranges::count(sim.world.events(), EventType::acted, &Event::type)) == 1'000;
        }));
        return timesOf(sim, EventType::damaged);
    };
    std::size_t easier = 0;
    for (const char* character : {R"("easy")", R"("normal")", R"("hard")", R"("nightmare")"}) {
        const std::size_t hits = hitsOf(character, 1).size();
        EXPECT_GE(hits, std::min<std::size_t>(1'000, std::exchange(easier, hits) + 100)) << character;
    }
    EXPECT_EQ(hitsOf(R"("easy")", 1), hitsOf(R"("easy")", 1));
    EXPECT_NE(hitsOf(R"("easy")", 1), hitsOf(R"("easy")", 2));
}

TEST(Traits, TwentyShootersDoNotFireTogether) {
    Sim sim;
    sim.add("Player", {0, 0, 12}, sturdyPlayer);
    for (int count = 0; count < 20; ++count)
        sim.add(std::to_string(count), {static_cast<float>(count) - 9.5F, 0, 0},
                R"({"component": "brain", "preset": "ranged"})");
    sim.run(10);
    const std::vector<double> times = timesOf(sim, EventType::acted);
    EXPECT_GT(times.size(), 100);
    for (const double time : times) EXPECT_LE(std::ranges::count(times, time), 6);
}

TEST(Traits, ReactionTimeDelaysTheFirstShotAndAggressionHastensTheRest) {
    const auto shotsOf = [](const std::string& character) {
        Sim sim = firingRange(character, R"({"interval": 1})");
        sim.run(20);
        return timesOf(sim, EventType::acted);
    };
    EXPECT_NEAR(shotsOf(R"({"reactionTime": 3})").front() - shotsOf(R"({"reactionTime": 1})").front(), 2, 0.1);
    EXPECT_GT(shotsOf(R"({"aggression": 1})").size(), 2 * shotsOf(R"({"aggression": 0})").size());
}

TEST(Traits, AimSkillLeadsAMovingTarget) {
    const auto hitsWith = [](int skill) {
        Sim sim = firingRange(fmt::format(R"({{"aimAccuracy": 1, "aimSkill": {}}})", skill),
                              R"({"interval": 0.2, "shotSpeed": 20})");
        sim.apply(SetComponent{
            "Player", component::Patrol{.stops = {{9, 0, 10}, {-9, 0, 10}}, .dwellSeconds = {}, .speed = 2.5}});
        sim.run(30);
        return sim.count(EventType::damaged);
    };
    EXPECT_GT(hitsWith(1), 50 + hitsWith(0));
}

TEST(Traits, ViewTurnRateSetsHowFastItTurnsToFace) {
    for (const float rate : {90.F, 180.F}) {
        Sim sim;
        sim.add("Guard", {},
                fmt::format(R"({{"component": "brain", "settings": {{"character": {{"viewTurnRate": {}}}}}}})", rate));
        sim.world.send(Noise{{1, 0, -5}, "bottle"});
        sim.run(0.7);
        EXPECT_NEAR(sim.body("Guard").yaw * 57.3, rate * 0.6, rate * 0.08);
    }
}

Sim archerWith(const std::string& character) {
    Sim sim;
    sim.add("Archer", {},
            R"({"component": "brain", "preset": "ranged", "settings": {"character": )" + character + "}}");
    sim.add("Player", {0, 0, 10}, sturdyPlayer);
    sim.run(2);
    return sim;
}

TEST(Traits, SelfPreservationSetsHowEarlyItRetreats) {
    for (const bool careful : {true, false}) {
        Sim sim = archerWith(careful ? R"({"selfPreservation": 0.9})" : R"({"selfPreservation": 0.1})");
        sim.apply(Damage{"Archer", 35});
        sim.run(1);
        EXPECT_EQ(sim.state("Archer"), careful ? "cover" : "attack");
    }
}

TEST(Traits, VengefulnessPrefersWhoeverHurtIt) {
    for (const bool vengeful : {true, false}) {
        Sim sim = archerWith(vengeful ? R"({"vengefulness": 1})" : R"({"vengefulness": 0})");
        const Entity sniper = sim.add("Sniper", {4, 0, 14}, sturdyPlayer);
        sim.apply(Damage{"Archer", 1, sniper});
        sim.run(4);
        EXPECT_EQ(sim.all(EventType::acted).back().event.target() == sniper, vengeful);
    }
}

TEST(Traits, CampingHoldsItsPositionWhenSightBreaks) {
    for (const bool camper : {true, false}) {
        Sim sim = archerWith(camper ? R"({"camping": 1})" : R"({"camping": 0})");
        const Vec3 stood = sim.at("Archer");
        sim.addWall("Wall", {0, 2, 8}, {3, 2, 0.5});
        sim.run(3);
        EXPECT_EQ(sim.at("Archer") == stood, camper);
    }
}

} // namespace
} // namespace wits
