// Abilities: their timing, targeting, delivery and effects, and dodging them.
#include "fights/arena.hpp"

namespace wits {
namespace {

class Abilities : public testing::Test {
protected:
    /// Adds an NPC that sees all around and never misses. `abilities` is the inside of a JSON object.
    void fighter(const std::string& name, Vec3 position, const std::string& abilities, const std::string& keys = {},
                 const std::string& team = "enemies") {
        sim.npc(name, "guard", position,
                fmt::format(R"(, "team": "{}", "settings": {{"brain": "fighter",
            "senses": {{"sight": {{"range": 40, "angle": 360, "noticeTime": 0}}}}, "combat": {{"range": 40}},
            "character": {{"aimAccuracy": 1, "reactionTime": 0.1, "selfPreservation": 0}}, "abilities": {{{}}}{}}})",
                            team, abilities, keys));
    }
    void hero(const std::string& abilities) {
        sim.add("Hero", {}, fmt::format(R"({{"component": "player", "abilities": {{{}}}}})", abilities));
    }
    [[nodiscard]] Bearing shown(const std::string& name) const { return sim.world.bearing(sim.world.find(name)); }
    [[nodiscard]] std::vector<double> timesOf(EventType type, const std::string& name) const {
        std::vector<double> times;
        for (const Sim::Happening& each : sim.all(type, name)) times.push_back(each.time);
        return times;
    }
    bool startsWindUp(const std::string& name) {
        return sim.runUntil(3, [&] { return static_cast<bool>(shown(name).ability); });
    }

    Arena sim;
};

constexpr const char* breath =
    R"("breath": {"windUp": 2, "cooldown": 12, "range": 10, "area": {"cone": 60}, "damage": 80})";

TEST_F(Abilities, AConeIsTelegraphedAndHitsWhoeverIsInItWhenItLands) {
    fighter("Dragon", {}, breath);
    sim.player("Near", {0, 0, 4});
    sim.player("Inside", {3, 0, 8});
    sim.player("Beside", {6, 0, 4});
    sim.player("Beyond", {0, 0, 12});
    sim.player("Leaver", {-2, 0, 6});
    sim.npc("Friend", "dummy", {1, 0, 6}, R"(, "team": "enemies")");
    ASSERT_TRUE(startsWindUp("Dragon"));
    sim.walk("Leaver", {-9, 0, 6}, 6);
    sim.run(1);
    const Bearing warning = shown("Dragon");
    EXPECT_EQ(warning.ability, "breath");
    EXPECT_EQ(warning.areaShape, "cone");
    EXPECT_NEAR(warning.windUpProgress, 0.5, 0.05);
    EXPECT_EQ(warning.areaLength, 10);
    EXPECT_EQ(warning.areaAngle, 60);
    EXPECT_NEAR(warning.areaYaw, 0, 1e-3);
    sim.run(14.5);
    const std::vector<double> acts = timesOf(EventType::acted, "Dragon");
    ASSERT_EQ(acts.size(), 1);
    EXPECT_NEAR(acts[0] - sim.firstTime(EventType::abilityStarted, "Dragon"), 2, 0.04);
    EXPECT_NEAR(timesOf(EventType::abilityStarted, "Dragon").at(1) - acts[0], 12, 0.2);
    EXPECT_EQ(sim.all(EventType::damaged, "Near").at(0).event.amount(), 80);
    EXPECT_EQ(sim.hits("Dragon", "Inside"), 1);
    for (const char* spared : {"Beside", "Beyond", "Leaver", "Friend"})
        EXPECT_EQ(sim.hits("Dragon", spared), 0) << spared;
}

TEST_F(Abilities, ALineHitsEveryoneAlongItUpToAWall) {
    hero(R"("beam": {"range": 20, "area": {"line": 1}, "damage": 5})");
    sim.box({0, 1.5F, 12}, {3, 1.5F, 0.5F});
    for (const auto& [name, position] :
         {std::pair{"First", Vec3{0, 0, 3}}, {"Second", {0.3F, 0, 9}}, {"Aside", {2, 0, 5}}, {"Covered", {0, 0, 15}}})
        sim.npc(name, "dummy", position);
    sim.apply(UseAbility{"Hero", "beam"});
    sim.step(2);
    EXPECT_EQ(sim.hits("Hero", "First") + sim.hits("Hero", "Second"), 2);
    EXPECT_EQ(sim.count(EventType::damaged), 2);
}

TEST_F(Abilities, AMagazineEmptiesAndReloads) {
    fighter(
        "Gunner", {},
        R"("burst": {"delivery": "projectile", "speed": 40, "cooldown": 0.2, "charges": 3, "reload": 2, "damage": 1})");
    sim.player("Player", {0, 0, 10});
    sim.run(4.5);
    const std::vector<double> shots = timesOf(EventType::acted, "Gunner");
    ASSERT_EQ(shots.size(), 6);
    EXPECT_LT(shots[2] - shots[0], 0.8);
    EXPECT_NEAR(shots[3] - shots[2], 2.1, 0.11);
    EXPECT_EQ(sim.hits("Gunner", "Player"), 6);
    EXPECT_NEAR(sim.firstTime(EventType::damaged) - shots[0], 0.25, 0.1);
}

TEST_F(Abilities, ALobClearsAWallAndBurstsAfterItsFuse) {
    hero(
        R"("grenade": {"delivery": "lob", "speed": 10, "fuse": 1, "range": 15, "area": {"circle": 3}, "damage": 30, "noise": "explosion"})");
    sim.box({0, 1, 5}, {4, 1, 0.3F});
    sim.npc("Hidden", "dummy", {1, 0, 10});
    sim.npc("Listener", "listener", {0, 0, 20});
    sim.apply(UseAbility{.entity = "Hero", .ability = "grenade", .position = Vec3{0, 0, 10}});
    sim.run(3);
    EXPECT_THAT(sim.rejections(), IsEmpty());
    EXPECT_NEAR(sim.firstTime(EventType::damaged, "Hidden"), 2, 0.15);
    EXPECT_EQ(sim.all(EventType::heard, "Listener").back().event.kind(), "explosion");
}

TEST_F(Abilities, RulesChooseTheTarget) {
    fighter("Caster", {}, R"("far": {"target": "furthest", "range": 15, "cooldown": 99, "damage": 3},
        "near": {"target": "nearest", "minRange": 4, "range": 15, "cooldown": 99, "damage": 2},
        "any": {"target": "random", "range": 15, "cooldown": 0.1, "damage": 1})");
    const Texts names{"TooNear", "Near", "Far", "TooFar"};
    for (std::size_t index = 0; index < names.size(); ++index)
        sim.player(names[index], forward(static_cast<float>(index)) * (2 + 5 * static_cast<float>(index)));
    sim.run(8);
    const auto acts = sim.all(EventType::acted, "Caster");
    EXPECT_EQ(acts.at(0).event.action(), "far") << "the strongest comes first";
    EXPECT_EQ(acts.at(0).event.target(), sim.world.find("Far"));
    EXPECT_EQ(acts.at(1).event.target(), sim.world.find("Near"));
    for (const std::string& name : names) EXPECT_EQ(sim.hits("Caster", name) > 3, name != "TooFar") << name;
}

TEST_F(Abilities, AHealGoesToTheMostInjuredAlly) {
    fighter("Priest", {}, R"("mend": {"target": "ally", "range": 20, "windUp": 0.5, "heal": 30})");
    for (const char* name : {"Scratched", "Wounded"}) fighter(name, {name[0] == 'S' ? 2.F : 8.F, 0, 0}, "");
    sim.apply(Damage{"Scratched", 10});
    sim.apply(Damage{"Wounded", 25});
    sim.run(5);
    EXPECT_LT(sim.firstTime(EventType::healed, "Wounded"), sim.firstTime(EventType::healed, "Scratched"));
    EXPECT_EQ(sim.actions("Priest", "mend"), 2);
}

TEST_F(Abilities, AStunASlowAndAKnockbackEachWearOff) {
    hero(R"("stun": {"range": 30, "stun": 2}, "slow": {"range": 30, "slow": {"fraction": 0.75, "seconds": 2}},
            "push": {"range": 30, "knockback": 3})");
    sim.npc("Runner", "chaser", {0, 0, 28}, R"(, "settings": {"move": {"run": 2}, "senses": {"sight": {"range": 40}}})",
            3.14F);
    sim.run(3);
    const auto approach = [&](const char* ability, double seconds) {
        if (ability != nullptr) sim.apply(UseAbility{"Hero", ability, "Runner"});
        const float before = sim.at("Runner").z;
        sim.run(seconds);
        return before - sim.at("Runner").z;
    };
    EXPECT_LT(approach("stun", 1.9), 0.4);
    EXPECT_TRUE(shown("Runner").stunned);
    approach(nullptr, 1);
    EXPECT_NEAR(approach("slow", 2), 1, 0.3);
    approach(nullptr, 0.5);
    EXPECT_NEAR(approach("push", 0.3), -3, 0.3);
    approach(nullptr, 0.5);
    EXPECT_NEAR(approach(nullptr, 1), 2, 0.1);
}

TEST_F(Abilities, AnInterruptOrAStunCancelsAWindUpAndStartsItsCooldown) {
    for (const bool byStun : {false, true}) {
        sim = Arena();
        hero(R"("kick": {"range": 5, "stun": 0.1})");
        fighter("Dragon", {0, 0, 4}, breath);
        ASSERT_TRUE(startsWindUp("Dragon"));
        sim.apply(byStun ? Command(UseAbility{"Hero", "kick", "Dragon"}) : Interrupt{"Dragon"});
        sim.run(11);
        EXPECT_EQ(sim.all(EventType::abilityInterrupted, "Dragon").at(0).event.action(), "breath");
        EXPECT_EQ(sim.count(EventType::abilityStarted, "Dragon"), 1);
        EXPECT_EQ(sim.count(EventType::damaged), 0);
    }
}

TEST_F(Abilities, StockAttacksAreTelegraphedAndCanBeInterrupted) {
    for (const char* preset : {"melee", "sniper"}) {
        sim = Arena();
        sim.player("Player", {0, 0, 1.5F});
        sim.npc("Npc", preset, {});
        ASSERT_TRUE(startsWindUp("Npc")) << preset;
        sim.apply(Interrupt{"Npc"});
        const Duration windUp = Duration::seconds(std::string_view(preset) == "melee" ? 0.4 : 1.4);
        sim.run(windUp.inSeconds());
        EXPECT_EQ(sim.count(EventType::abilityInterrupted, "Npc"), 1) << preset;
        EXPECT_EQ(sim.count(EventType::acted, "Npc"), 0) << preset;
        EXPECT_TRUE(sim.runUntil(8, [&] { return sim.count(EventType::acted, "Npc") > 0; })) << preset;
    }
}

TEST_F(Abilities, CommandsThatCannotWorkSayWhy) {
    hero(R"("smite": {"windUp": 1, "cooldown": 5, "range": 5, "damage": 1, "interruptible": false})");
    sim.npc("Near", "dummy", {0, 0, 3});
    sim.npc("Far", "dummy", {0, 0, 9});
    for (const Command& command : std::vector<Command>{UseAbility{"Hero", "smit"}, UseAbility{"Hero", "smite", "Far"},
                                                       Interrupt{"Hero"}, UseAbility{"Hero", "smite", "Near"},
                                                       UseAbility{"Hero", "smite", "Near"}, Interrupt{"Hero"}})
        sim.apply(command);
    sim.run(2);
    sim.apply(UseAbility{"Hero", "smite", "Near"});
    EXPECT_THAT(sim.rejections(), ElementsAre(HasSubstr(R"(did you mean "smite")"), HasSubstr("out of range"),
                                              HasSubstr("not winding up"), HasSubstr("busy"),
                                              HasSubstr("cannot be interrupted"), HasSubstr("not ready")));
    EXPECT_EQ(sim.hits("Hero", "Near"), 1);
}

TEST_F(Abilities, ASpawnedHazardSparesItsOwnersSide) {
    fighter("Witch", {}, R"("pool": {"range": 20, "cooldown": 99, "spawn": {"components": [
        {"component": "hazard", "halfExtents": [4, 1, 1], "damagePerSecond": 10}]}})");
    sim.player("Player", {0, 0, 6});
    sim.player("AtTheEnd", {3.5F, 0, 6});
    sim.player("Behind", {0, 0, 8.5F});
    sim.npc("Friend", "dummy", {-2, 0, 6}, R"(, "team": "enemies")");
    sim.run(3);
    for (const char* name : {"Player", "AtTheEnd"}) EXPECT_GT(sim.count(EventType::damaged, name), 2) << name;
    for (const char* name : {"Behind", "Friend"}) EXPECT_EQ(sim.count(EventType::damaged, name), 0) << name;
}

TEST_F(Abilities, AnNpcThatDodgesLeavesAConeAndABlastThatItSees) {
    const std::string grenade =
        R"("grenade": {"delivery": "lob", "fuse": 1.5, "cooldown": 12, "range": 20, "area": {"circle": 3}, "damage": 30})";
    for (const std::string& attack : {std::string(breath), grenade}) {
        sim = Arena();
        fighter("Dragon", {}, attack);
        fighter("Nimble", {0, 0, 6}, "", R"(, "dodges": true)", "players");
        fighter("Stolid", {1.2F, 0, 6.5F}, "", "", "players");
        sim.run(4);
        EXPECT_EQ(sim.hits("Dragon", "Nimble"), 0) << attack;
        EXPECT_EQ(sim.hits("Dragon", "Stolid"), 1) << attack;
    }
}

TEST_F(Abilities, AnNpcDoesNotDodgeWhatItCannotSee) {
    hero(breath);
    sim.npc("Npc", "guard", {0, 0, 7}, R"(, "settings": {"dodges": true})");
    sim.apply(UseAbility{"Hero", "breath", "Npc"});
    sim.run(2.2);
    EXPECT_EQ(sim.hits("Hero", "Npc"), 1);
}

TEST_F(Abilities, AGameThatOwnsTheAnimationIsAskedBeforeAnAbilityLands) {
    sim.npc("Npc", "guard", {}, R"(, "actedBy": "host", "settings": {"brain": "fighter", "combat": {"range": 9},
        "abilities": {"zap": {"range": 9, "damage": 7, "cooldown": 20}}})");
    sim.player("Player", {0, 0, 4});
    ASSERT_TRUE(sim.runUntil(4, [&] { return sim.count(EventType::actionRequested) > 0; }));
    const Event request = sim.all(EventType::actionRequested).at(0).event;
    EXPECT_EQ(request.action(), "zap");
    sim.run(1);
    EXPECT_EQ(sim.count(EventType::damaged), 0);
    sim.apply(FinishAction{request.ticket()});
    sim.run(0.3);
    EXPECT_EQ(sim.hits("Npc", "Player"), 1);
}

} // namespace
} // namespace wits
