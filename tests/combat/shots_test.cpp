// The spread and the flight of projectiles.
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

/// A turret with those settings, and a player with a body of that radius 10 m ahead.
Sim shootingGallery(const std::string& settings, float radius = 0.4F) {
    Sim sim;
    sim.apply(DefinePreset{"gun", json(R"({"brain": "turret", )" + settings + "}")});
    sim.add("Gun", {}, R"({"component": "brain", "preset": "gun"})");
    sim.add("Player", {0, 0, 10},
            fmt::format(R"({{"component": "player"}}, {{"component": "health", "max": 1e6}},
        {{"component": "body", "radius": {}}})",
                        radius));
    return sim;
}

TEST(Shots, ScatterEvenlyInAConeThatAccuracyNarrows) {
    // At 10 m, a cone of half-angle 12 degrees x (1 - 0.9) is 0.21 m in radius.
    const auto hitFraction = [](float radius) {
        Sim sim = shootingGallery(R"("character": {"aimAccuracy": 0.9}, "combat": {"interval": 0})", radius);
        sim.run(40);
        return static_cast<double>(sim.count(EventType::damaged)) / static_cast<double>(sim.count(EventType::acted));
    };
    EXPECT_EQ(hitFraction(0.215F), 1);
    EXPECT_NEAR(hitFraction(0.105F), 0.61, 0.06)
        << "the share of a disc that lies within half its radius of a diameter";
}

TEST(Shots, ComeFromCloserTheMoreAggressiveTheShooter) {
    const auto distanceKept = [](int aggression) {
        Sim sim;
        sim.add(
            "Archer", {},
            fmt::format(
                R"({{"component": "brain", "preset": "ranged", "settings": {{"character": {{"aggression": {}}}}}}})",
                aggression));
        sim.add("Player", {0, 0, 2}, R"({"component": "player"}, {"component": "health", "max": 1e6})");
        sim.run(8);
        return groundDistance(sim.at("Archer"), sim.at("Player"));
    };
    EXPECT_GT(distanceKept(0), 2 * distanceKept(1));
}

TEST(Shots, ProjectilesTakeTimeAndHitAWallAddedInFlight) {
    for (const bool walled : {false, true}) {
        Sim sim = shootingGallery(R"("character": {"aimAccuracy": 1}, "combat": {"interval": 30, "shotSpeed": 5})");
        ASSERT_TRUE(sim.runUntil(5, [&] { return sim.count(EventType::acted) == 1; }));
        if (walled) sim.addWall("Wall", {0, 1, 6}, {2, 2, 0.05F});
        sim.run(1.7);
        EXPECT_EQ(sim.count(EventType::damaged), 0);
        sim.run(0.5);
        EXPECT_EQ(sim.count(EventType::damaged), walled ? 0 : 1);
    }
}

} // namespace
} // namespace wits
