#include "core/random.hpp"
#include "support/sim.hpp"
#include "wits/inspect.hpp"

#include <fmt/format.h>

#include <set>

namespace wits {
namespace {

using Verdict = SightReport::Verdict;

SightReport whyNot(const Sim& sim, const std::string& watcher = "Guard", const std::string& target = "Player") {
    return explainSight(sim.world, sim.world.find(watcher), sim.world.find(target));
}

TEST(ExplainSight, NamesEachReason) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain", "settings": {"senses": {"sight": {"needsLight": true}}}})");
    sim.add("Player", {0, 0, 25}, R"({"component": "player"})");
    EXPECT_EQ(whyNot(sim).text, "Player is 25.0 m away, and Guard sees 18 m");
    sim.apply(Teleport{"Player", Vec3{10, 0, 0}});
    EXPECT_EQ(whyNot(sim).text, "Player is 90 degrees from straight ahead, and Guard sees 55 to each side");
    sim.apply(Teleport{"Player", Vec3{0, 0, 10}});
    EXPECT_EQ(whyNot(sim).verdict, Verdict::inView);

    sim.add("Moon", {}, R"({"component": "light", "type": "ambient", "intensity": 0.1})");
    EXPECT_EQ(whyNot(sim).text, "The light on Player is 0.10, and Guard needs 0.3");
    sim.addWall("Shed", {0, 1.5F, 8}, {1, 1.5F, 0.5F});
    const Entity hedge = sim.addWall("Hedge", {0, 1.5F, 5}, {1, 1.5F, 0.5F});
    EXPECT_EQ(whyNot(sim).text, "Hedge is in the way");
    EXPECT_EQ(whyNot(sim).blocker, hedge);
    EXPECT_NEAR(whyNot(sim).blockedAt.value_or(Vec3{}).z, 4.5, 0.01);

    sim.apply(SetTeam{"Player", "enemies"});
    EXPECT_EQ(whyNot(sim).verdict, Verdict::ignored);
    EXPECT_EQ(whyNot(sim, "Guard", "Hedge").verdict, Verdict::invisible);
    EXPECT_EQ(whyNot(sim, "Player", "Guard").verdict, Verdict::noEyes);
    EXPECT_EQ(whyNot(sim, "Nobody").verdict, Verdict::noEyes);
    sim.apply(SetActive{"Guard", false});
    EXPECT_EQ(whyNot(sim).verdict, Verdict::inactive);
}

TEST(ExplainSight, AgreesWithPerception) {
    Random random(5);
    const auto between = [&](int least, int most) {
        return static_cast<float>(least) + static_cast<float>(random.below(1000 * (most - least))) / 1000;
    };
    Sim sim;
    sim.add("Guard", {}, R"({"component": "perceiver", "settings": {"updateInterval": 0,
        "sight": {"focusRange": 12, "focusAngle": 150, "peripheralAngle": 250, "needsLight": true}}})");
    const Entity player = sim.add("Player", {}, R"({"component": "player"})");
    sim.add("Lamp", {2, 3, 4}, R"({"component": "light", "range": 9})");
    for (int wall = 0; wall < 14; ++wall) { // Some hide the chest or the head alone.
        sim.addWall(fmt::format("Wall {}", wall), {between(-9, 9), between(0, 3), between(-9, 9)},
                    {between(1, 2), 0.7F, 0.3F});
    }
    std::set<Verdict> met;
    for (int trial = 0; trial < 1500; ++trial) {
        sim.world.send(Teleport{"Player", Vec3{between(-11, 11), 0, between(-11, 11)}});
        sim.world.send(Teleport{"Guard", {}, between(-3, 3)});
        sim.step();
        const bool inView = std::ranges::any_of(sim.spots("Guard"),
                                                [&](const Spot& spot) { return spot.who == player && spot.inView; });
        ASSERT_EQ(whyNot(sim).verdict == Verdict::inView, inView) << whyNot(sim).text << " at " << sim.at("Player");
        met.insert(whyNot(sim).verdict);
    }
    EXPECT_THAT(
        met, ElementsAre(Verdict::inView, Verdict::tooFar, Verdict::outsideCone, Verdict::blocked, Verdict::tooDark));
}

} // namespace
} // namespace wits
