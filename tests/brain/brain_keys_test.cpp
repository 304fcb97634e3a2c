// The keys of a `brain` component, and the commands that change them.
#include "support/sim.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

TEST(Brain, SetLeaderChangesAndClearsACompanionsLeader) {
    Sim sim;
    sim.add("West", {-12, 0, 0}, R"({"component": "player"})");
    sim.add("East", {12, 0, 0}, R"({"component": "player"})");
    sim.add("Dog", {}, R"({"component": "brain", "preset": "companion", "leader": "West"})");
    sim.run(8);
    EXPECT_LT(groundDistance(sim.at("Dog"), sim.at("West")), 3.5);
    sim.apply(SetLeader{"Dog", "East"});
    sim.run(12);
    EXPECT_LT(groundDistance(sim.at("Dog"), sim.at("East")), 3.5);
    sim.apply(SetLeader{"Dog"});
    sim.apply(Teleport{"East", Vec3{30, 0, 30}});
    sim.run(8);
    EXPECT_GT(groundDistance(sim.at("Dog"), sim.at("East")), 25);
}

TEST(Brain, SetPresetKeepsHomeSpotsAndHealthFraction) {
    Sim sim;
    sim.apply(DefinePreset{"giant", json(R"({"base": "guard", "combat": {"health": {"max": 400}}})")});
    sim.add("Guard", {3, 0, 0}, R"({"component": "brain"})");
    const Entity player = sim.add("Player", {0, 0, 15}, R"({"component": "player"})");
    sim.run(3);
    ASSERT_GT(sim.at("Guard").z, 3);
    sim.apply(Damage{"Guard", 25});
    sim.apply(SetPreset{"Guard", "giant"});
    EXPECT_EQ(sim.world.bearing(sim.world.find("Guard")).health, 300);
    ASSERT_EQ(sim.spots("Guard").size(), 1);
    EXPECT_EQ(sim.spots("Guard")[0].who, player);
    sim.apply(Despawn{player});
    sim.run(35);
    EXPECT_LT(groundDistance(sim.at("Guard"), {3, 0, 0}), 0.35);
}

TEST(Brain, MayHaveNoHealthAndMayHaveARole) {
    Sim sim;
    const Bearing shown = sim.world.bearing(
        sim.add("A", {}, R"({"component": "brain", "addHealth": false, "squad": "S", "role": "healer"})"));
    EXPECT_FALSE(shown.health);
    EXPECT_EQ(shown.role, "healer");
}

TEST(Brain, ItsSeedDecidesItsChoicesWhateverItsHandle) {
    const auto endOfStroll = [](int spawnedBefore, const std::string& keys) {
        Sim sim;
        for (int count = 0; count < spawnedBefore; ++count) sim.add(std::to_string(count), {}, "");
        sim.add("A", {}, R"({"component": "brain", "preset": "wanderer", )" + keys + "}");
        sim.runUntil(20, [&] { return sim.count(EventType::arrived) > 0; });
        return sim.all(EventType::arrived).at(0).event.position();
    };
    EXPECT_LT(length(endOfStroll(0, R"("seed": 7)") - endOfStroll(3, R"("seed": 7)")), 0.2);
    EXPECT_GT(length(endOfStroll(0, R"("seed": 7)") - endOfStroll(0, R"("seed": 8)")), 0.5);
    EXPECT_GT(length(endOfStroll(0, "") - endOfStroll(3, "")), 0.5);
}

TEST(Brain, ALeashMayBeCentredAwayFromHome) {
    for (const float z : {9.F, -4.F}) {
        Sim sim;
        sim.add("Guard", {}, R"({"component": "brain", "leash": 6, "leashCenter": [0, 0, 5]})", z > 0 ? 0 : 3.14F);
        sim.add("Player", {0, 0, z}, R"({"component": "player"})");
        sim.run(2);
        EXPECT_EQ(sim.count(EventType::spotted), z > 0 ? 1 : 0);
    }
}

/// Returns a world in which a guard with those engagement rules has run for a while, with a bystander 8 m ahead.
Sim guardWithRules(const std::string& engagement, const std::string& bystander) {
    Sim sim;
    sim.add("Guard", {}, fmt::format(R"({{"component": "brain", "settings": {{"engagement": {}}}}})", engagement));
    sim.add("Other", {0, 0, 8}, fmt::format(R"({{"component": "brain", "preset": "dummy", {}}})", bystander));
    sim.run(6);
    return sim;
}

TEST(Rules, MatchByTagTeamAndRelationAndTheFirstWins) {
    const auto strikes = [](const std::string& rules, const std::string& bystander) {
        return guardWithRules(R"({"rules": [)" + rules + "]}", bystander).count(EventType::damaged, "Other") > 0;
    };
    const std::string tagged = R"({"when": {"tag": "witch"}, "do": "attack"})";
    EXPECT_TRUE(strikes(tagged, R"("tags": ["witch"])"));
    EXPECT_FALSE(strikes(tagged, ""));
    EXPECT_TRUE(strikes(R"({"when": {"relation": "neutral"}, "do": "attack"})", ""));
    const std::string sparing = R"({"when": {"team": "monks"}, "do": "ignore"}, )" + tagged;
    EXPECT_FALSE(strikes(sparing, R"("team": "monks", "tags": ["witch"])"));
    EXPECT_TRUE(strikes(sparing, R"("team": "bandits")")) << "with no match it attacks what is hostile";
}

TEST(Rules, ApproachGoesUpToSomeoneAndNeitherHurtsNorShovesThem) {
    for (const char* preset : {"guard", "chaser", "melee", "ranged", "swarm", "boss"}) {
        Sim sim;
        sim.add("A", {},
                fmt::format(R"({{"component": "brain", "preset": "{}",
            "settings": {{"engagement": {{"rules": [{{"when": {{"tag": "odd"}}, "do": "approach"}}]}}}}}})",
                            preset));
        sim.add("Other", {0, 0, 8}, R"({"component": "brain", "preset": "dummy", "tags": ["odd"]})");
        float nearest = INFINITY;
        sim.run(12, [&] { nearest = std::min(nearest, groundDistance(sim.at("A"), sim.at("Other"))); });
        EXPECT_LT(nearest, 3) << preset;
        EXPECT_LT(groundDistance(sim.at("Other"), {0, 0, 8}), 0.5) << preset;
        EXPECT_EQ(sim.count(EventType::damaged), 0) << preset;
    }
}

TEST(Rules, AnAttackerIsIgnoredIfItSaysSoAndElseFoughtUntilForgotten) {
    Sim meek = guardWithRules(R"({"whenAttacked": "ignore"})", "");
    Sim proud = guardWithRules("{}", "");
    for (Sim* sim : {&meek, &proud}) {
        sim->apply(Damage{"Guard", 1, "Other"});
        sim->run(4);
    }
    EXPECT_EQ(meek.count(EventType::damaged, "Other"), 0);
    const std::size_t blows = proud.count(EventType::damaged, "Other");
    EXPECT_GT(blows, 0);
    proud.apply(Forget{"Guard", "Other"});
    proud.run(4);
    EXPECT_EQ(proud.count(EventType::damaged, "Other"), blows);
}

TEST(Styles, DescribeTheirSensesUsesAndCounters) {
    std::map<std::string, Style> styles;
    for (const Style& style : builtInStyles()) {
        styles[style.id] = style;
        EXPECT_THAT(style.suits, Contains("stealth"));
        EXPECT_EQ(style.tags.size(), style.perceives.size() + style.suits.size() + style.beatenBy.size());
        EXPECT_FALSE(style.label.empty() || style.description.empty());
    }
    EXPECT_EQ(styles.at("sight").preset + styles.at("hearing").preset, "sentrylistener");
    EXPECT_THAT(styles.at("light").perceives, testing::UnorderedElementsAre("light", "sight"));
    EXPECT_THAT(styles.at("sight").beatenBy, Contains("hide-behind-walls"));
    EXPECT_THAT(styles.at("hearing").beatenBy, Contains("stay-quiet"));
    EXPECT_EQ(builtInStyles({"night levels"}).at(0).id, "light");
    EXPECT_EQ(builtInStyles({"guard-posts"}).at(0).id, "sight");
}

TEST(Flee, KeepsTryingWhileItIsCorneredAndCanBeGivenAnotherThreat) {
    Sim sim = Sim::onRows({"....................."});
    sim.add("Wolf", {}, "");
    sim.add("Gate", {3, 1, 0}, R"({"component": "door", "halfExtents": [0.4, 1, 1]})");
    sim.add("Deer", {2, 0, 0}, R"({"component": "flee"})");
    sim.apply(SetTarget{"Deer", "Wolf"});
    sim.run(4);
    EXPECT_LT(sim.at("Deer").x, 3);
    sim.apply(SetDoor{"Gate", true});
    sim.run(5);
    EXPECT_GE(sim.at("Deer").x, 12);
}

} // namespace
} // namespace wits
