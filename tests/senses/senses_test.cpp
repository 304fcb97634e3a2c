#include "support/sim.hpp"

namespace wits {
namespace {

/// A guard that stands at the origin facing +Z and does nothing about what it senses.
constexpr const char* statue = R"({"component": "brain", "settings": {"brain": ""}})";
constexpr const char* aPlayer = R"({"component": "player"})";

double timeToSpot(Vec3 place, const std::string& target = aPlayer) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.add("Player", place, target);
    sim.run(8);
    return sim.firstTime(EventType::spotted);
}

TEST(Sight, TakesTheNoticeTimeAtFullRangeAndLessCloserIn) {
    EXPECT_NEAR(timeToSpot({0, 0, 17.99F}), 1.5, 0.11);
    EXPECT_EQ(timeToSpot({0, 0, 18.1F}), HUGE_VAL);
    EXPECT_LT(timeToSpot({0, 0, 9}), 0.9);
    EXPECT_LT(timeToSpot({0, 0, 2}), timeToSpot({0, 0, 9}));
}

TEST(Sight, HasAFocusAndASlowerPeripheralCone) {
    EXPECT_LT(timeToSpot(forward(0.94F) * 10), 2);
    EXPECT_EQ(timeToSpot(forward(0.98F) * 10), HUGE_VAL);
    EXPECT_GT(timeToSpot(forward(1.7F) * 4), timeToSpot({0, 0, 4}) * 1.5);
    EXPECT_LT(timeToSpot(forward(1.7F) * 4), 2);
    EXPECT_EQ(timeToSpot(forward(1.8F) * 4), HUGE_VAL);
}

TEST(Sight, IsSlowedByLowVisibilityAndBlindToTheInvisible) {
    const std::string both = std::string(aPlayer) + R"(, {"component": "perceivable", )";
    EXPECT_NEAR(timeToSpot({0, 0, 9}, both + R"("visibility": 0.25})"), 3, 0.11);
    EXPECT_EQ(timeToSpot({0, 0, 9}, both + R"("visible": false})"), HUGE_VAL);
}

TEST(Sight, PassesOverALowWallButNotAHighOne) {
    for (const float height : {1.F, 2.F}) {
        Sim sim;
        sim.add("Guard", {}, statue);
        sim.add("Player", {0, 0, 8}, aPlayer);
        sim.addWall("Wall", {0, height / 2, 6}, {4, height / 2, 0.2F});
        sim.run(3);
        EXPECT_EQ(sim.count(EventType::spotted), height < 1.5 ? 1 : 0);
    }
}

TEST(Sight, AGlimpseRunsBackDownWithNoSighting) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.add("Player", {0, 0, 17}, aPlayer);
    sim.run(0.7);
    ASSERT_EQ(sim.spots("Guard").size(), 1);
    EXPECT_EQ(sim.spots("Guard")[0].source, "glimpse");
    sim.apply(Teleport{"Player", Vec3{0, 0, -30}});
    sim.run(1);
    EXPECT_EQ(sim.spots("Guard")[0].awareness, 0);
    EXPECT_EQ(sim.count(EventType::spotted) + sim.count(EventType::lost), 0);
}

TEST(Memory, ASightingIsLostOnceThenFadesAndIsForgotten) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.add("Player", {0, 0, 5}, aPlayer);
    sim.run(2);
    sim.apply(Teleport{"Player", Vec3{0, 0, -30}});
    sim.run(10);
    EXPECT_EQ(sim.spots("Guard")[0].position, (Vec3{0, 0, 5}));
    EXPECT_NEAR(sim.spots("Guard")[0].strengthAt(sim.world.now()), 0.5, 0.02);
    sim.run(12);
    EXPECT_EQ(sim.count(EventType::lost), 1);
    EXPECT_NEAR(sim.firstTime(EventType::forgot), 22, 0.2);
    EXPECT_THAT(sim.spots("Guard"), IsEmpty());
}

TEST(Sight, APlayerInACrowdIsNoticedAsSoonAsOneAlone) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.add(
        "Crowd", {0, 0, 10},
        R"({"component": "spawner", "count": 40, "radius": 5, "components": [{"component": "perceivable", "faction": "rats"}]})");
    sim.run(3);
    const Entity player = sim.add("Player", {0, 0, 15}, aPlayer);
    EXPECT_TRUE(sim.runUntil(timeToSpot({0, 0, 15}) + 0.11, [&] {
        return std::ranges::any_of(sim.spots("Guard"),
                                   [&](const Spot& spot) { return spot.who == player && spot.sighting; });
    }));
    EXPECT_LE(sim.spots("Guard").size(), 8);
}

TEST(Teams, APresetLooksOnlyForHostiles) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.add("Ally", {1, 0, 4}, statue);
    sim.add("Cat", {-1, 0, 4}, R"({"component": "perceivable", "faction": "neutral"})");
    sim.run(2);
    EXPECT_THAT(sim.spots("Guard"), IsEmpty());
    sim.apply(SetTeam{"Ally", "rebels"});
    sim.run(2);
    EXPECT_EQ(sim.count(EventType::spotted, "Guard"), 1);
}

TEST(Teams, FactionsMayBeOneSidedAndMustNotContradict) {
    Sim sim;
    sim.add(
        "Rules", {},
        R"({"component": "factions", "relations": [{"from": "cats", "to": "mice", "relation": "hostile", "mutual": false}]})");
    sim.add("Cat", {}, R"({"component": "perceiver", "faction": "cats"}, {"component": "perceivable"})");
    sim.add("Mouse", {0, 0, 3}, R"({"component": "perceiver", "faction": "mice"}, {"component": "perceivable"})",
            3.14F);
    sim.step();
    EXPECT_EQ(sim.key("Cat", "perception.hostiles"), Value(1));
    EXPECT_EQ(sim.key("Mouse", "perception.sees-hostile"), Value(false));
    EXPECT_EQ(sim.spots("Mouse")[0].relation, Relation::neutral);

    sim.apply(
        SetComponent{"Rules", component::Factions{{{"a", "b", Relation::hostile}, {"b", "a", Relation::friendly}}}});
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("contradicts row 1")));
}

TEST(SightUpdates, AreCappedAndTheLongestWaitingGoFirst) {
    Sim sim;
    sim.add("Rules", {}, R"({"component": "settings", "maxLooksPerStep": 2})");
    sim.add("Player", {}, aPlayer);
    sim.add("Eye", {}, R"({"component": "spawner", "count": 10, "radius": 8, "components": [
        {"component": "perceiver", "faction": "eyes", "settings": {"updateInterval": 0, "sight": {"focusAngle": 360}}}]})");
    for (std::size_t step = 1; step <= 5; ++step) {
        sim.step();
        EXPECT_EQ(sim.count(EventType::spotted), 2 * step);
    }
}

TEST(Hearing, StrengthFallsWithDistanceAndAWallHalvesReach) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.addWall("Wall", {2, 1, 0}, {0.2F, 1, 30});
    for (const Vec3 place : {Vec3{0, 0, -3}, {0, 0, -12.1F}, {3, 0, 0}, {6.1F, 0, 0}})
        sim.world.send(Noise{place, "bottle"});
    sim.step();
    const auto heard = sim.all(EventType::heard);
    ASSERT_EQ(heard.size(), 2);
    EXPECT_FLOAT_EQ(heard[0].event.strength(), 0.75);
    EXPECT_FLOAT_EQ(heard[1].event.strength(), 0.5);
    EXPECT_FALSE(heard[0].event.who());
    sim.run(9);
    EXPECT_NEAR(sim.firstTime(EventType::forgot), 8, 0.2);
}

TEST(Hearing, HeedsOnlyAlarmsFromItsOwnTeamAndNothingFromItself) {
    Sim sim;
    sim.add("Guard", {}, statue);
    sim.add("Ally", {30, 0, 0}, statue);
    sim.world.send(Noise{.position = {1, 0, 0}, .kind = "door", .by = "Ally"});
    sim.world.send(Noise{.position = {1, 0, 0}, .kind = "shout", .by = "Guard"});
    sim.world.send(Noise{.position = {1, 0, 0}, .kind = "gunshot", .by = "Ally"});
    sim.step();
    ASSERT_EQ(sim.count(EventType::heard, "Guard"), 1);
    EXPECT_EQ(sim.all(EventType::heard, "Guard")[0].event.kind(), "gunshot");
}

TEST(Hearing, FootstepsCarryByHowFastAPlayerIsWalkedOrPosed) {
    const auto isHeard = [](float distance, float speed, bool posed) {
        Sim sim;
        sim.add("Guard", {}, statue);
        sim.add("Player", {-4, 0, -distance}, aPlayer);
        if (!posed) sim.world.send(Walk{"Player", {4, 0, -distance}, speed});
        sim.run(8 / speed, [&] {
            if (posed) sim.world.send(SetPose{"Player", sim.at("Player") + Vec3{speed / 30, 0, 0}});
        });
        return sim.count(EventType::heard) > 0;
    };
    for (const bool posed : {false, true}) {
        EXPECT_FALSE(isHeard(2, 1.15F, posed));
        EXPECT_TRUE(isHeard(4.9F, 1.8F, posed));
        EXPECT_FALSE(isHeard(5.1F, 3.9F, posed));
        EXPECT_TRUE(isHeard(10.8F, 4, posed));
        EXPECT_FALSE(isHeard(11.1F, 6, posed));
    }
}

TEST(Perceiver, WritesTheLatestNoiseUntilItIsForgotten) {
    Sim sim;
    sim.addWithTree(
        "Ear", {},
        R"({"kind": "ai.sequence", "children": [{"kind": "ai.perception.heard", "params": {"withinSeconds": 0.5}},
                                  {"kind": "ai.add", "params": {"key": "ticks"}}]})",
        R"({"component": "perceiver", "settings": {"hearing": {"range": 20}, "forgetAfter": 2}})");
    sim.world.send(Noise{.position = {15, 0, 0}, .radius = 8});
    sim.run(1.5);
    EXPECT_EQ(sim.key("Ear", "perception.noise.position").vector(), (Vec3{15, 0, 0}));
    EXPECT_EQ(sim.key("Ear", "ticks"), Value(16));
    sim.run(1);
    EXPECT_EQ(sim.key("Ear", "perception.noise.position"), Value());
}

} // namespace
} // namespace wits
