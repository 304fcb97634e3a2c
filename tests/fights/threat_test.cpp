// Threat tables and evading.
#include "fights/arena.hpp"

namespace wits {
namespace {

class Threat : public testing::Test {
protected:
    /// Adds a boss that stands still unless `settings` say otherwise.
    void boss(const std::string& settings = R"("threat": {}, "move": {"walk": 0, "run": 0})",
              const std::string& name = "Boss", Vec3 position = {}, const std::string& keys = {}) {
        sim.npc(name, "melee", position,
                fmt::format(R"({}, "settings": {{"character": {{"selfPreservation": 0}},
            "combat": {{"health": {{"max": 10000}}, "damage": 1}}, {}}})",
                            keys, settings));
    }
    /// Applies a command, and returns the boss's target a moment later.
    std::string targetAfter(Command command, double seconds = 0.3) {
        sim.apply(std::move(command));
        sim.run(seconds);
        return std::string(sim.world.name(sim.all(EventType::targetChanged, "Boss").back().event.who()));
    }
    [[nodiscard]] float threatOf(const std::string& who, const std::string& npc = "Boss") const {
        const std::vector<ThreatEntry> table = sim.world.threatTable(sim.world.find(npc));
        const auto entry = std::ranges::find(table, sim.world.find(who), &ThreatEntry::who);
        return entry != table.end() ? entry->threat : -1;
    }
    [[nodiscard]] float health(const std::string& name) const {
        return sim.world.bearing(sim.world.find(name)).health.value_or(-1);
    }

    Arena sim;
};

TEST_F(Threat, TheTargetChangesAbove110PercentInReachAnd130AtRange) {
    boss();
    sim.player("Tank", {0, 0, 1.2F});
    sim.player("Rogue", {0, 0, -1.2F});
    sim.player("Mage", {9, 0, 0});
    EXPECT_EQ(targetAfter(Damage{"Boss", 100, "Tank"}), "Tank");
    EXPECT_EQ(targetAfter(Damage{"Boss", 129, "Mage"}), "Tank");
    EXPECT_EQ(targetAfter(Damage{"Boss", 109, "Rogue"}), "Tank");
    EXPECT_EQ(targetAfter(Damage{"Boss", 2, "Rogue"}), "Rogue");
    EXPECT_EQ(targetAfter(AddThreat{"Boss", "Mage", 15}), "Rogue");
    EXPECT_EQ(targetAfter(AddThreat{"Boss", "Mage", 1}), "Mage");
    EXPECT_EQ(sim.world.threatTable(sim.world.find("Boss")).at(0).threat, 145);
    EXPECT_EQ(targetAfter(Damage{"Mage", 1e9}), "Rogue");
    EXPECT_EQ(threatOf("Mage"), -1);
}

TEST_F(Threat, ATauntHoldsForItsTimeAndMatchesTheHighestThreat) {
    boss();
    sim.player("Tank", {0, 0, 1.2F});
    sim.player("Mage", {9, 0, 0});
    EXPECT_EQ(targetAfter(Damage{"Boss", 100, "Mage"}), "Mage");
    EXPECT_EQ(targetAfter(Taunt{"Boss", "Tank", Duration::seconds(2)}), "Tank");
    EXPECT_EQ(threatOf("Tank"), 100);
    EXPECT_EQ(targetAfter(Damage{"Boss", 900, "Mage"}, 1.5), "Tank");
    EXPECT_EQ(targetAfter(Damage{"Boss", 1, "Tank"}, 0.5), "Mage");
    sim.apply(Taunt{"Tank", "Boss"});
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr("no threat table")));
}

TEST_F(Threat, HealingIsSharedAmongTheEnemiesOfWhoeverIsHealed) {
    const std::string still = R"("threat": {}, "move": {"walk": 0, "run": 0})";
    boss();
    boss(still, "Twin", {3, 0, 0});
    boss(still, "Bystander", {0, 0, 28});
    sim.player("Tank", {0, 0, -9});
    sim.player("Priest", {0, 0, -25});
    for (const char* name : {"Boss", "Twin"}) sim.apply(Damage{name, 10, "Tank"});
    sim.apply(Damage{"Tank", 400});
    EXPECT_EQ(targetAfter(Heal{"Tank", 1'000, "Priest"}), "Priest");
    EXPECT_EQ(threatOf("Priest"), 100) << "only what is really healed counts";
    EXPECT_EQ(threatOf("Priest", "Twin"), 100);
    EXPECT_EQ(threatOf("Priest", "Bystander"), -1);
}

TEST_F(Threat, ATableOutgrowsTheNpcsMemoryAndDecays) {
    boss(R"("threat": {"decay": 0.1, "damage": 2}, "move": {"walk": 0, "run": 0})");
    for (int index = 0; index < 100; ++index) {
        const std::string name = fmt::format("P{}", index);
        sim.player(name, forward(static_cast<float>(index)) * 20);
        sim.apply(Damage{"Boss", index == 0 ? 50.F : 1.F, name});
    }
    EXPECT_EQ(targetAfter(Damage{"Boss", 1, "P99"}, 10), "P0");
    EXPECT_EQ(sim.world.threatTable(sim.world.find("Boss")).size(), 100);
    EXPECT_NEAR(threatOf("P0"), 100 * std::exp(-1), 1);
}

TEST_F(Threat, AttackingOneOfASquadPullsTheRest) {
    sim.box({0, 1.5F, 4}, {5, 1.5F, 0.5F});
    boss(R"("threat": {})", "Boss", {}, R"(, "squad": "Pack")");
    boss(R"("threat": {})", "Mate", {0, 0, 25}, R"(, "squad": "Pack")");
    boss(R"("threat": {})", "Stranger", {3, 0, 25});
    sim.player("Player", {0, 0, -15});
    sim.apply(Damage{"Boss", 1, "Player"});
    sim.run(15);
    EXPECT_GT(sim.hits("Mate", "Player"), 0);
    EXPECT_EQ(threatOf("Player", "Stranger"), -1);
}

constexpr const char* evader = R"("threat": {}, "evade": {"after": 2}, "abilities": {"call": {"target": "self",
    "cooldown": 999, "spawn": {"name": "Add", "components": [{"component": "brain", "preset": "dummy"}],
    "transform": {"position": [3, 0, 0]}}}})";

TEST_F(Threat, ABossThatCannotReachAnyoneGoesHomeUnharmableAndResets) {
    sim.box({0, 1.5F, 24}, {2, 1.5F, 2});
    boss(evader);
    sim.player("Player", {0, 0, 20});
    sim.apply(Damage{"Boss", 500, "Player"});
    sim.run(0.5);
    sim.apply(UseAbility{"Boss", "call"});
    sim.run(7);
    ASSERT_TRUE(sim.world.find("Add"));
    ASSERT_EQ(sim.count(EventType::evaded), 0);
    sim.apply(Teleport{"Player", Vec3{0, 3, 24}});
    const double left = sim.now();
    ASSERT_TRUE(sim.runUntil(6, [&] { return sim.count(EventType::evaded, "Boss") > 0; }));
    EXPECT_GT(sim.now() - left, 2);
    sim.step(2);
    sim.apply(Damage{"Boss", 500, "Player"});
    EXPECT_EQ(health("Boss"), 10'000);
    EXPECT_FALSE(sim.world.find("Add"));
    sim.run(10);
    EXPECT_LT(length(sim.at("Boss")), 0.5);
    EXPECT_THAT(sim.world.threatTable(sim.world.find("Boss")), IsEmpty());
    EXPECT_THAT(sim.spots("Boss"), IsEmpty());
    sim.apply(UseAbility{"Boss", "call"});
    sim.apply(Damage{"Boss", 500, "Player"});
    EXPECT_THAT(sim.rejections(), IsEmpty()) << "its cooldowns are reset";
    EXPECT_EQ(health("Boss"), 9'500);
}

TEST_F(Threat, ABossDoesNotEvadeWhileItCanReachSomeoneElse) {
    sim.box({0, 1.5F, 14}, {2, 1.5F, 2});
    boss(evader);
    sim.player("Sniper", {0, 3, 14});
    sim.player("Tank", {0, 0, 5});
    sim.apply(Damage{"Boss", 500, "Sniper"});
    sim.apply(Damage{"Boss", 1, "Tank"});
    sim.run(10);
    EXPECT_EQ(sim.count(EventType::evaded), 0);
    sim.apply(Despawn{"Tank"});
    sim.run(4);
    EXPECT_EQ(sim.count(EventType::evaded), 1);
}

TEST_F(Threat, AnNpcEvadesAtItsLeashOrWithNoEnemyLeftEvenWithoutATable) {
    for (const bool flees : {false, true}) {
        sim = Arena();
        boss(R"("evade": {"after": 60}, "leash": 10)");
        sim.player("Player", {0, 0, 5});
        sim.apply(Damage{"Boss", 500, "Player"});
        sim.run(3);
        sim.apply(flees ? Command(Walk{"Player", {0, 0, 28}, 2}) : Damage{"Player", 1e9});
        sim.run(14);
        EXPECT_EQ(sim.count(EventType::evaded, "Boss"), 1) << flees;
        EXPECT_EQ(health("Boss"), 10'000) << flees;
        EXPECT_LT(length(sim.at("Boss")), 0.5) << flees;
    }
}

} // namespace
} // namespace wits
