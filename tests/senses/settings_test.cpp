// Each setting of the senses has its effect.
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

std::string stillGuard(const std::string& settings = {}) {
    return R"({"component": "brain", "settings": {"brain": "", )" + settings + "}}";
}

TEST(Noises, EachNamedNoiseHasItsRadiusAndOnlySomeAlarm) {
    for (const auto& [kind, radius] : {std::pair{"footstep", 5.F},
                                       {"run", 11},
                                       {"door", 8},
                                       {"bottle", 12},
                                       {"shout", 25},
                                       {"gunshot", 40},
                                       {"explosion", 60}}) {
        Sim sim;
        sim.add("Guard", {}, stillGuard());
        sim.add("Ally", {0, 0, -39}, stillGuard(R"("senses": {"hearing": false})"));
        sim.world.send(Noise{{radius / 2, 0, 0}, kind});
        sim.world.send(Noise{.position = {1, 0, 0}, .kind = kind, .by = "Ally"});
        sim.step();
        EXPECT_FLOAT_EQ(sim.all(EventType::heard).at(0).event.strength(), 0.5F) << kind;
        EXPECT_EQ(sim.count(EventType::heard), radius >= 25 ? 2 : 1) << kind;
    }
}

TEST(Noises, NoneIsMissedBetweenUpdatesAndANoiseMakerAtZeroIsOff) {
    Sim sim;
    sim.add("Rules", {}, R"({"component": "settings", "senseRate": 0.2})");
    sim.add("Guard", {}, stillGuard());
    sim.add("Drip", {2, 0, 0}, R"({"component": "noise_maker", "interval": 0})");
    for (int count = 0; count < 7; ++count) {
        sim.world.send(Noise{{3, 0, 0}});
        sim.run(1.1);
    }
    EXPECT_EQ(sim.count(EventType::heard), 7);
}

TEST(Noises, APerceiverHearsAFractionThroughAWallAndNothingRoundACorner) {
    Sim sim;
    sim.addWall("Screen", {0, 1, 2}, {0.5F, 2, 0.2F});
    sim.add("Ear", {}, R"({"component": "perceiver", "settings": {"hearing": {"range": 20, "muffledBy": 0.25}}})");
    sim.world.send(Noise{.position = {0, 0, 4}, .radius = 10});
    sim.step();
    EXPECT_NEAR(sim.all(EventType::heard).at(0).event.strength(), 1 - 4 / (20 * 0.25), 1e-5);
}

TEST(Footsteps, AreNotMadeByATeleport) {
    Sim sim;
    sim.add("Guard", {}, stillGuard());
    sim.add("Player", {-3, 0, -3}, R"({"component": "player"})");
    sim.run(1, [&] { sim.world.send(Teleport{"Player", sim.at("Player") + Vec3{0.2F, 0, 0}}); });
    EXPECT_EQ(sim.count(EventType::heard), 0);
}

TEST(Sight, GoesFromEyeHeightToAnySamplePointUnlessItNeedsNoLine) {
    const auto seesOverTheWall = [](const std::string& sight, const std::string& target) {
        Sim sim;
        sim.addWall("Wall", {0, 1, 4}, {4, 1, 0.1F});
        sim.add("Eye", {}, R"({"component": "perceiver", "settings": {"sight": {)" + sight + "}}}");
        sim.add("Target", {0, 0, 8}, R"({"component": "perceivable", )" + target + "}");
        sim.step();
        return sim.count(EventType::spotted) == 1;
    };
    EXPECT_FALSE(seesOverTheWall("", ""));
    EXPECT_TRUE(seesOverTheWall(R"("eyeHeight": 4)", ""));
    EXPECT_TRUE(seesOverTheWall("", R"("height": 4)"));
    EXPECT_TRUE(seesOverTheWall("", R"("samplePoints": [[0, 0.5, 0], [0, 3, 0]])"));
    EXPECT_TRUE(seesOverTheWall(R"("lineOfSight": false)", ""));
}

TEST(PerceptionSystem, TouchAndSharingCanBeDropped) {
    const auto contains = [](const std::string& name, const std::string& settings) {
        Sim sim;
        sim.add("Guard", {}, stillGuard(settings));
        sim.add("Ally", {10, 0, 0}, stillGuard(), 1.57F);
        sim.add("Player", {0, 0, -0.9F}, R"({"component": "player"})");
        sim.run(2);
        return !sim.spots(name).empty();
    };
    EXPECT_TRUE(contains("Ally", ""));
    EXPECT_FALSE(contains("Ally", R"("memory": {"share": 0})"));
    EXPECT_FALSE(contains("Guard", R"("senses": {"touch": false})"));
}

TEST(Perceiver, LooksOnItsFirstStepAndIsStaggeredAfterThat) {
    Sim sim;
    sim.add("Eye", {}, R"({"component": "spawner", "count": 60, "components": [{"component": "perceiver"}]})");
    sim.step();
    EXPECT_EQ(sim.world.stats().looks, 60);
    sim.step(12);
    std::size_t looks = 0;
    sim.run(1, [&] {
        EXPECT_LE(sim.world.stats().looks, 20);
        looks += sim.world.stats().looks;
    });
    EXPECT_EQ(looks, 60 * 5);
}

TEST(Perceiver, NamesTheNearestHostileInSightAndElseTheLastSensed) {
    Sim sim;
    sim.add("Eye", {}, R"({"component": "perceiver", "faction": "watch", "settings": {"updateInterval": 0}})");
    const Entity far = sim.add("Far", {0, 0, 12}, R"({"component": "perceivable", "faction": "thieves"})");
    const Entity near = sim.add("Near", {1, 0, 6}, R"({"component": "perceivable", "faction": "thieves"})");
    for (const Entity expected : {near, far, far}) {
        sim.step(3);
        EXPECT_EQ(sim.key("Eye", "perception.target"), Value(expected));
        sim.apply(Teleport{expected, Vec3{0, 0, -30}});
    }
    EXPECT_EQ(sim.key("Eye", "perception.hostiles"), Value(0));
    sim.apply(Teleport{"Eye", Vec3{0, 0, 20}});
    sim.add(
        "Rat", {0, 0, 30},
        R"({"component": "spawner", "count": 12, "radius": 3, "components": [{"component": "perceivable", "faction": "thieves"}]})");
    sim.step(5);
    EXPECT_EQ(sim.key("Eye", "perception.hostiles"), Value(8)) << "it keeps no more spots";
}

TEST(Spots, AreMarkedYellowAsAGlimpseAndRedOnceSure) {
    Sim sim;
    sim.add("Guard", {}, stillGuard());
    sim.add("Player", {0, 0, 17}, R"({"component": "player"})");
    for (const bool sure : {false, true}) {
        sim.run(0.9);
        DebugView view;
        view.draw(sim.world, {});
        const auto marker = std::ranges::find(view.fills, DebugView::Topic::spot, &DebugView::Shape::topic);
        ASSERT_NE(marker, view.fills.end());
        EXPECT_TRUE(marker->color.r > 200 && marker->color.b < 120 &&
                    (sure ? marker->color.g < 120 : marker->color.g > 180))
            << sure;
    }
}

TEST(Factions, MayTurnATeamOnItselfAndOnEveryoneElse) {
    Sim sim;
    sim.add("Rules", {}, R"({"component": "factions", "sameFaction": "hostile", "otherwise": "friendly"})");
    sim.add("Eye", {}, R"({"component": "perceiver", "faction": "rats"})");
    sim.add("Kin", {0, 0, 5}, R"({"component": "perceivable", "faction": "rats"})");
    sim.add("Cat", {1, 0, 8}, R"({"component": "perceivable", "faction": "cats"})");
    sim.step();
    ASSERT_EQ(sim.spots("Eye").size(), 2);
    for (const Spot& spot : sim.spots("Eye"))
        EXPECT_EQ(spot.relation, spot.who == sim.world.find("Kin") ? Relation::hostile : Relation::friendly);
}

TEST(Factions, ALaterUpdateReplacesARowAndASaveKeepsBoth) {
    Sim sim;
    sim.add("Rules", {}, R"({"component": "factions", "relations": [
        {"from": "rats", "to": "cats", "relation": "hostile"}, {"from": "rats", "to": "mice", "relation": "neutral"}]})");
    sim.apply(
        readCommand(json(R"({"do": "setRelation", "from": "rats", "to": "cats", "relation": "friendly"})"))->command);
    Sim loaded;
    ASSERT_TRUE(loaded.world.restore(sim.world.save()));
    loaded.add("Eye", {}, R"({"component": "perceiver", "faction": "rats"})");
    loaded.add("Mouse", {0, 0, 5}, R"({"component": "perceivable", "faction": "mice"})");
    const Entity cat = loaded.add("Cat", {1, 0, 8}, R"({"component": "perceivable", "faction": "cats"})");
    loaded.step();
    ASSERT_EQ(loaded.spots("Eye").size(), 2);
    for (const Spot& spot : loaded.spots("Eye"))
        EXPECT_EQ(spot.relation, spot.who == cat ? Relation::friendly : Relation::neutral);
}

TEST(BrainSystem, SightAndTicksRunAtTheWorldsRatesAndAreStaggered) {
    Sim sim;
    sim.add("Rules", {}, R"({"component": "settings", "senseRate": 3, "thinkRate": 5})");
    sim.add("Guard", {}, R"({"component": "spawner", "count": 120, "components": [{"component": "brain"}]})");
    sim.run(1);
    std::size_t looks = 0;
    std::size_t thinks = 0;
    sim.run(2, [&] {
        EXPECT_LE(sim.world.stats().looks, 24);
        EXPECT_LE(sim.world.stats().thinks, 40);
        looks += sim.world.stats().looks;
        thinks += sim.world.stats().thinks;
    });
    EXPECT_EQ(looks, 120 * 6);
    EXPECT_EQ(thinks, 120 * 10);
}

TEST(Light, IsScaledByAColourInAnyNotation) {
    for (const char* green : {R"({"g": 1})", R"({"y": 1})", "[0, 1, 0]", "[0, 1, 0, 0.5]", R"("#00FF00")", R"("#0f0")",
                              R"("#00ff0080")", R"("#0f08")"}) {
        Sim sim;
        sim.add("Sky", {}, fmt::format(R"({{"component": "light", "type": "ambient", "color": {}}})", green));
        EXPECT_NEAR(sim.world.lightAt({}), 0.715, 0.001) << green;
    }
    for (const char* bad : {"green", "#", "#12345", "#00gg00", "#-0f", "00ff00"}) {
        const std::string scene =
            fmt::format(R"({{"nodes": [{{"components": [{{"component": "light", "color": "{}"}}]}}]}})", bad);
        EXPECT_THAT(parseScene(scene).diagnostics().text(), HasSubstr("#rrggbb")) << bad;
    }
}

TEST(Light, ComesFromAHazardThatShines) {
    Sim sim;
    sim.add("Night", {}, R"({"component": "light", "type": "ambient", "intensity": 0})");
    sim.add("Gas", {20, 0, 0}, R"({"component": "hazard"})");
    sim.add("Fire", {}, R"({"component": "hazard", "light": true})");
    EXPECT_GT(sim.world.lightAt({1, 1, 0}), 0.5);
    EXPECT_EQ(sim.world.lightAt({21, 1, 0}), 0);
}

} // namespace
} // namespace wits
