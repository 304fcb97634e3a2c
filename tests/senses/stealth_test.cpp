#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

constexpr const char* intruder = R"({"component": "player"})";

std::string presetOf(const std::string& name, const std::string& more = {}) {
    return fmt::format(R"({{"component": "brain", "preset": "{}", {}}})", name, more);
}

TEST(Light, SumsAmbientAndEachLampOrSunThatIsNotBlocked) {
    Sim sim;
    EXPECT_EQ(sim.world.lightAt({}), 1) << "a scene with no lights is fully lit";
    sim.add("Dusk", {}, R"({"component": "light", "type": "Ambient", "intensity": 0.1})");
    sim.add("Lamp", {0, 1, 0}, R"({"component": "light", "intensity": 0.8, "range": 10})");
    sim.add("Spot", {20, 5, 0},
            R"({"component": "light", "type": "spot", "range": 100, "angle": 40, "color": {"g": 0.5}})");
    sim.addWall("Wall", {0, 1, -2}, {3, 2, 0.2F});
    EXPECT_NEAR(sim.world.lightAt({0, 1, 5}), 0.7, 0.01);
    EXPECT_NEAR(sim.world.lightAt({0, 1, -5}), 0.1, 1e-6);
    EXPECT_NEAR(sim.world.lightAt({21, 0, 0}), 0.457, 0.01);
    EXPECT_NEAR(sim.world.lightAt({23, 0, 0}), 0.1, 1e-6);
    sim.add("Sun", {}, R"({"component": "light", "type": "directional", "direction": [0, 1, 1]})");
    EXPECT_EQ(sim.world.lightAt({0, 1, -15}), 1);
    EXPECT_NEAR(sim.world.lightAt({0, 1, -3}), 0.1, 1e-6);
}

TEST(Nightwatch, IgnoresAPlayerInTheDarkUntilALampComesOn) {
    Sim sim;
    sim.add("Watch", {}, presetOf("nightwatch"));
    sim.add("Player", {0, 0, 8}, intruder);
    sim.add("Lamp", {0, 3, 8}, R"({"component": "light", "on": false})");
    sim.run(10);
    EXPECT_THAT(sim.spots("Watch"), IsEmpty());
    sim.apply(SetLight{"Lamp", true});
    sim.run(1.5);
    EXPECT_EQ(sim.count(EventType::spotted), 1);
}

TEST(Nightwatch, MoreLightOrLessDistanceNeverSlowsDetection) {
    const std::vector<float> distances{17, 12, 8, 4, 2.1F, 1.9F};
    std::vector<double> dimmer(distances.size(), HUGE_VAL);
    for (const double light : {0.0, 0.2, 0.31, 0.5, 0.8, 1.0}) {
        double further = HUGE_VAL;
        for (std::size_t index = 0; index < distances.size(); ++index) {
            Sim sim;
            sim.add("Watch", {}, presetOf("nightwatch"));
            sim.add("Player", {0, 0, distances[index]}, intruder);
            sim.add("Sky", {}, fmt::format(R"({{"component": "light", "type": "ambient", "intensity": {}}})", light));
            sim.run(4);
            const double time = sim.firstTime(EventType::spotted);
            EXPECT_EQ(std::isfinite(time), light > 0.3 || distances[index] < 2);
            EXPECT_LE(time, std::exchange(further, time));
            EXPECT_LE(time, std::exchange(dimmer[index], time));
        }
    }
}

Sim behindADoor(const std::string& brain) {
    Sim sim;
    for (const float side : {-1.F, 1.F})
        sim.addWall(side < 0 ? "West" : "East", {side * 20.5F, 1.5, 0}, {19.5, 1.5, 0.25});
    sim.add("Door", {0, 1.5, 0}, R"({"component": "door", "halfExtents": [1, 1.5, 0.1]})");
    sim.add("Guard", {0, 0, -4}, brain);
    return sim;
}

TEST(Hearing, ANoiseStopsAtAShutDoorAndComesRoundTheCornerOfAnOpenOne) {
    Sim sim = behindADoor(presetOf("guard"));
    const Noise bottle{{6.7F, 0, 2}, "bottle"}; // 9 m away, and audible to 12 m.
    sim.world.send(bottle);
    sim.step();
    EXPECT_EQ(sim.count(EventType::heard), 0);
    sim.world.send(SetDoor{"Door", true});
    sim.world.send(bottle);
    sim.step();
    EXPECT_FALSE(sim.world.clear({0, 1, -4}, {6.7F, 1, 2}));
    ASSERT_EQ(sim.count(EventType::heard), 1);
    EXPECT_NEAR(sim.all(EventType::heard)[0].event.strength(), 0.1, 0.06);
}

TEST(Sight, ATargetBehindADoorIsSeenOnlyWhileItIsOpen) {
    Sim sim = behindADoor(presetOf("guard", R"("settings": {"brain": ""})"));
    sim.add("Player", {0, 0, 4}, intruder);
    for (const bool open : {false, true, false, true}) {
        sim.apply(SetDoor{"Door", open});
        sim.run(2);
        EXPECT_EQ(!sim.spots("Guard").empty() && sim.spots("Guard")[0].inSight(), open);
    }
    EXPECT_EQ(sim.count(EventType::spotted), 2);
}

TEST(Listener, GoesToWhereABottleLandsAndLearnsNothingOfTheThrower) {
    Sim sim;
    sim.add("Listener", {}, presetOf("listener"));
    sim.add("Player", {0, 0, 5}, intruder);
    sim.apply(Throw{"Player", Vec3{15, 0, -10}});
    EXPECT_TRUE(sim.runUntil(15, [&] {
        for (const Spot& spot : sim.spots("Listener")) EXPECT_FALSE(spot.who);
        return groundDistance(sim.at("Listener"), {15, 0, -10}) < 1;
    }));
}

TEST(Touch, EvenTheBlindFeelWhoeverIsCloseButNotThroughAWall) {
    for (const bool walled : {false, true}) {
        Sim sim;
        sim.add("Listener", {0, 0, -0.5}, presetOf("listener"));
        sim.add("Player", {0, 0, 0.6F}, intruder);
        if (walled) sim.addWall("Wall", {0, 1, 0.1F}, {9, 1, 0.05F});
        sim.run(2);
        EXPECT_EQ(sim.count(EventType::damaged, "Player") > 0, !walled);
    }
}

TEST(Sharing, ReachesAlliesInRangeAndKeepsTheTimestamp) {
    Sim sim;
    const std::string still = presetOf("guard", R"("settings": {"brain": ""})");
    sim.add("Seer", {}, still);
    sim.add("Near", {0, 0, -14}, still, 3.14F);
    sim.add("Far", {0, 0, -27}, still, 3.14F);
    sim.add("Player", {0, 0, 5}, intruder);
    sim.run(2);
    sim.apply(Teleport{"Player", Vec3{30, 0, 30}});
    sim.run(10);
    ASSERT_EQ(sim.spots("Near").size(), 1);
    EXPECT_EQ(sim.spots("Near")[0].source, "told");
    EXPECT_LE(sim.spots("Near")[0].time, Duration::seconds(2));
    EXPECT_THAT(sim.spots("Far"), IsEmpty());
    sim.run(11);
    EXPECT_THAT(sim.spots("Near"), IsEmpty());
}

TEST(Territory, IsNotLeftAndWhatIsOutsideItIsIgnored) {
    for (const char* leash : {R"("leash": 8)", R"("leash": [[-8,0,-8], [8,0,-8], [8,0,8], [-8,0,8]])"}) {
        Sim sim;
        sim.add("Guard", {}, presetOf("guard", leash));
        sim.add("Player", {0, 0, 10}, intruder);
        sim.run(3);
        EXPECT_THAT(sim.spots("Guard"), IsEmpty());
        sim.apply(Teleport{"Player", Vec3{0, 0, 7}});
        sim.run(1.2);
        sim.apply(Walk{"Player", {0, 0, 30}, 5});
        sim.run(25, [&] { ASSERT_LT(sim.at("Guard").z, 8.05); });
        EXPECT_THAT(sim.statesEntered("Guard"), Contains("chase"));
    }
}

TEST(NoiseMaker, MakesANoiseOnATimer) {
    Sim sim;
    sim.add("Ear", {}, R"({"component": "perceiver"})");
    sim.add("Drip", {3, 0, 0}, R"({"component": "noise_maker", "interval": 2, "scatter": 1})");
    sim.run(9);
    const auto heard = sim.all(EventType::heard);
    ASSERT_EQ(heard.size(), 4);
    EXPECT_NE(heard[0].event.position(), heard[1].event.position());
    EXPECT_LE(groundDistance(heard[3].event.position(), {3, 0, 0}), 1);
}

TEST(Commands, WriteAndEraseSpotsAndChangeRelations) {
    Sim sim;
    sim.add("Guard", {}, presetOf("guard"));
    sim.add("Mate", {0, 0, 6}, presetOf("guard"));
    sim.add("Player", {0, 0, -25}, intruder);
    sim.apply(Stimulus{"Guard", "smell", {5, 0, 5}, {}, 0.4F});
    sim.apply(Alert{"Guard", "Player"});
    ASSERT_EQ(sim.spots("Guard").size(), 2);
    EXPECT_EQ(sim.spots("Guard")[0].source, "smell");
    EXPECT_EQ(sim.spots("Guard")[1].position, sim.at("Player"));
    sim.apply(Forget{"Guard"});
    EXPECT_EQ(sim.count(EventType::forgot), 2);
    sim.apply(SetRelation{"Guard", "Mate", Relation::hostile, false});
    sim.run(4);
    EXPECT_GT(sim.count(EventType::damaged, "Mate"), 0);
}

TEST(TheDead, AreDroppedByTheNextThinkAndABodyThatCanBeFoundStartsASearch) {
    Sim sim;
    sim.add("Guard", {}, presetOf("guard"));
    sim.add("Player", {0, 0, 15}, intruder);
    ASSERT_TRUE(sim.runUntil(3, [&] { return sim.state("Guard") == "chase"; }));
    sim.apply(Damage{"Player", 100});
    sim.step(4);
    EXPECT_THAT(sim.spots("Guard"), IsEmpty());
    EXPECT_NE(sim.state("Guard"), "chase");

    ASSERT_TRUE(sim.runUntil(30, [&] { return sim.state("Guard") == "patrol"; }));
    sim.run(1);
    sim.log.clear();
    sim.add("Mate", {0, 0, 8}, presetOf("guard") + R"(, {"component": "perceivable", "whenDead": true})");
    sim.apply(Damage{"Mate", 100});
    sim.run(40);
    EXPECT_THAT(sim.statesEntered("Guard"), ElementsAre("search", "return", "patrol"));
}

} // namespace
} // namespace wits
