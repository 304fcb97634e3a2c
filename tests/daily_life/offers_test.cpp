#include "daily_life/village.hpp"

namespace wits {
namespace {

constexpr const char* cookTree = R"({"root": {"kind": "ai.plan", "params": {
    "goals": [{"name": "fly", "wants": {"flying": true}}, {"name": "eat", "wants": {"fed": true}}, {"name": "rest", "wants": {"rested": true}}],
    "actions": [{"name": "eat", "requires": {"soup": true}, "effects": {"fed": true}},
                {"name": "buy", "effects": {"soup": true}, "cost": 9, "tree": {"kind": "ai.wait", "params": {"seconds": 60}}}]}}})";

std::string offering(const std::string& action) {
    return objectWith("any", fmt::format(R"("actions": [{}])", action));
}

Sim kitchen() {
    Sim sim = Sim::of(villageNodes("08:00"));
    const std::string draw = offering(R"({"name": "draw", "effects": {"water": true}})");
    sim.add("River", {0, 0, -20}, draw);
    sim.add("Well", {0, 0, 8}, draw);
    sim.add("Pot", {4, 0, 0}, offering(R"({"name": "boil", "requires": {"water": true}, "effects": {"soup": true}})"));
    sim.apply(Define{"cook", json(cookTree)});
    sim.add("Cook", {}, villagerWith(R"("brain": "cook")"));
    return sim;
}

TEST(Offers, APlanUsesTheNearestObjectOfEachActionAndTheViewerSaysWhy) {
    Sim sim = kitchen();
    sim.run(1);
    const std::uint64_t hash = sim.world.hash();
    EXPECT_THAT(
        shownOf(sim, "Cook"),
        testing::IsSupersetOf({"goal fly: no plan: no usable action leads to flying = true", "goal eat: chosen",
                               "goal rest: has a lower priority", "1. draw: running; else buy, eat, at a cost of 10",
                               "3. eat: no other way", "cost left: 3"}));
    EXPECT_EQ(sim.world.hash(), hash);
    sim.run(20);
    EXPECT_THAT(objectsUsedBy(sim, "Cook"), ElementsAre("Well", "Pot"));
    EXPECT_EQ(sim.key("Cook", "fed"), Value(true));
}

TEST(Offers, APlanChangesAsSoonAsAnObjectThatItNeedsHasGone) {
    Sim sim = kitchen();
    sim.run(1);
    sim.apply(Despawn{"Well"});
    sim.run(5);
    EXPECT_LT(sim.at("Cook").z, -3);
    sim.apply(Despawn{"Pot"});
    sim.run(0.5);
    EXPECT_EQ(sim.state("Cook"), "buy");
    EXPECT_LT(length(sim.body("Cook").velocity), 0.01);
}

TEST(Offers, ResumeExactlyFromAnyStep) {
    const auto make = [] {
        Sim sim = kitchen();
        sim.hz = 5;
        return sim;
    };
    expectResumesExactly(make, 80, 10);
}

TEST(Offers, CheckWarnsOfAGoalThatNoActionCanReach) {
    const Scratch folder;
    const std::string tree = folder.write("cook.tree.json", cookTree);
    EXPECT_THAT(
        checkPath(tree).text(),
        containsPattern(
            R"(cook.tree.json:2:.*no action can reach the goal "fly": no action has the effect "flying": true)"));

    const std::string nodes =
        fmt::format(R"({{"components": [{}]}}, {{"components": [{}]}}, {{"components": [{}]}})",
                    offering(R"({"name": "nap", "effects": {"rested": true}})"),
                    offering(R"({"name": "jump", "requires": {"restd": true}, "effects": {"flying": true}})"),
                    villagerWith(R"("brain": "cook.tree.json")"));
    folder.write("a.scene.json", fmt::format(R"({{"nodes": [{}]}})", villageNodes("08:00", nodes)));
    const Diagnostics warnings = checkPath(folder.path());
    ASSERT_EQ(warnings.size(), 1) << warnings.text();
    EXPECT_EQ(warnings.begin()->file, tree);
    EXPECT_THAT(warnings.text(),
                HasSubstr(R"("jump" requires "restd": true, which nothing brings about (did you mean "rested"?))"));
}

} // namespace
} // namespace wits
