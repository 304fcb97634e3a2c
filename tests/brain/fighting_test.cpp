// Combat cases that the showcase scene does not cover.
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

TEST(Fighting, BodiesOfAnySizeCanStrikeEachOther) {
    struct Matchup {
        const char* attacker;
        float targetRadius;
    };
    for (const auto& [attacker, targetRadius] :
         {Matchup{R"("preset": "guard")", 1.2F}, Matchup{R"("preset": "swarm")", 1},
          Matchup{R"("preset": "melee", "squad": "pack")", 3},
          Matchup{R"("settings": {"move": {"radius": 1.5}})", 0.4F},
          Matchup{R"("preset": "chaser", "settings": {"combat": {"reach": 0.5}})", 0.4F}}) {
        Sim sim;
        sim.add("Target", {0, 0, 7},
                fmt::format(R"({{"component": "player"}}, {{"component": "body", "radius": {}}})", targetRadius));
        sim.add("Attacker", {}, fmt::format(R"({{"component": "brain", {}}})", attacker));
        sim.run(10);
        EXPECT_GE(sim.count(EventType::damaged, "Target"), 3) << attacker;
        EXPECT_EQ(sim.count(EventType::stuck), 0) << attacker;
    }
}

TEST(Fighting, AShooterWaitsCalmlyBehindGlassUntilItHasAShot) {
    for (const char* preset : {"sniper", "turret"}) {
        Sim sim;
        sim.add("Player", {0, 0, 8}, R"({"component": "player"})");
        sim.add(
            "Glass", {0, 1.5F, 5},
            R"({"component": "physics_body", "shape": {"halfExtents": [9, 1.5, 0.1]}, "blocks": ["walk", "shot"]})");
        sim.add("Shooter", {}, fmt::format(R"({{"component": "brain", "preset": "{}"}})", preset));
        sim.run(15);
        EXPECT_EQ(sim.statesEntered("Shooter").size(), 1) << preset;
        sim.apply(Despawn{"Glass"});
        sim.run(5);
        EXPECT_GT(sim.count(EventType::acted, "Shooter"), 0) << preset;
    }
}

TEST(Fighting, ACompanionTurnsOnWhoeverHurtsItsLeaderNearby) {
    for (const bool told : {true, false}) {
        Sim sim;
        sim.add("Player", {}, R"({"component": "player"})");
        sim.add("Dog", {2, 0, 0},
                fmt::format(R"({{"component": "brain", "preset": "companion", "leader": "Player",
                                 "settings": {{"memory": {{"share": {}}}}}}})",
                            told ? 15 : 0));
        sim.add("Lout", {0, 0, 4}, R"({"component": "brain", "preset": "dummy"})");
        sim.run(2);
        EXPECT_EQ(sim.count(EventType::damaged, "Lout"), 0);
        ASSERT_TRUE(sim.world.restore(sim.world.save()));
        sim.apply(Damage{"Player", 5, "Lout"});
        sim.run(4);
        EXPECT_EQ(sim.count(EventType::damaged, "Lout") > 0, told);
    }
}

TEST(Fighting, ABossThatIsPausedStandsStillAndGoesOnInItsPhase) {
    Sim sim;
    sim.add("Player", {0, 0, 14}, R"({"component": "player"})");
    sim.add("Boss", {}, R"({"component": "brain", "preset": "boss"})");
    sim.apply(Damage{"Boss", 500, "Player"});
    sim.run(2);
    ASSERT_EQ(sim.state("Boss"), "frenzy");
    const auto changes = sim.count(EventType::stateChanged);
    sim.apply(SetActive{"Boss", false});
    const Vec3 paused = sim.at("Boss");
    sim.run(1);
    EXPECT_EQ(sim.at("Boss"), paused);
    sim.apply(SetActive{"Boss", true});
    sim.run(3, [&] { ASSERT_EQ(sim.state("Boss"), "frenzy"); });
    EXPECT_NE(sim.at("Boss"), paused);
    EXPECT_EQ(sim.count(EventType::stateChanged), changes);

    sim.apply(SetComponent{"Boss", component::Brain{.preset = "guard"}});
    EXPECT_EQ(sim.statesEntered("Boss").back(), "patrol");
}

} // namespace
} // namespace wits
