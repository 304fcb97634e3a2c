// The crypt's monsters keep to their rules of engagement.
#include "support/sim.hpp"

namespace wits {
namespace {

Sim crypt() {
    return Sim(loadScene(sourcePath("examples/crypt")));
}

class Crypt : public testing::Test {
protected:
    [[nodiscard]] double firstBlow(const std::string& by, const std::string& on) const {
        for (const Sim::Happening& each : sim.all(EventType::damaged, on)) {
            if (sim.world.name(each.event.by()) == by) return each.time;
        }
        return HUGE_VAL;
    }

    [[nodiscard]] double timeOf(const std::string& name, Symbol action) const {
        for (const Sim::Happening& each : sim.all(EventType::acted, name)) {
            if (each.event.action() == action) return each.time;
        }
        return HUGE_VAL;
    }

    float takesFromTen(const std::string& name) {
        sim.apply(Damage{name, 10});
        return sim.all(EventType::damaged, name).back().event.amount();
    }

    Sim sim = crypt();
    Vec3 fire = sim.at("Fire");
};

TEST_F(Crypt, SkeletonAttacksAZombieThatWalksPastAndItFightsBack) {
    sim.run(15);
    EXPECT_LT(firstBlow("Sentinel", "Shambler"), firstBlow("Shambler", "Sentinel"));
    EXPECT_LT(firstBlow("Shambler", "Sentinel"), 15);
    EXPECT_GE(sim.firstTime(EventType::spotted, "Shambler"), firstBlow("Sentinel", "Shambler"));
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

TEST_F(Crypt, SkeletonLeavesAZombieThatStandsStill) {
    sim.apply(SetActive{"Shambler", false});
    sim.apply(Teleport{"Shambler", sim.at("Sentinel") + Vec3{0, 0, -3}});
    sim.run(10);
    EXPECT_EQ(sim.count(EventType::damaged, "Shambler"), 0);
    EXPECT_EQ(sim.state("Sentinel"), "idle");
}

TEST_F(Crypt, SlimeRunsOnlyOnceItIsHit) {
    const float before = groundDistance(sim.at("Slime"), sim.at("Digger"));
    sim.run(1.9);
    EXPECT_EQ(groundDistance(sim.at("Slime"), sim.at("Digger")), before);
    sim.run(3);
    EXPECT_LT(firstBlow("Digger", "Slime"), 2.2);
    EXPECT_GT(groundDistance(sim.at("Slime"), sim.at("Digger")), before + 4);
}

TEST_F(Crypt, SpiderGoesRoundTheFire) {
    float nearest = INFINITY;
    EXPECT_TRUE(sim.runUntil(10, [&] {
        nearest = std::min(nearest, groundDistance(sim.at("Spider"), fire));
        return sim.at("Spider").x > 42.5F;
    }));
    EXPECT_GT(nearest, 2);
    EXPECT_EQ(sim.count(EventType::damaged, "Spider"), 0);
}

TEST_F(Crypt, ConstructTakesMoreBesideTheFire) {
    sim.run(1);
    EXPECT_EQ(takesFromTen("Construct"), 2.5F);
    ASSERT_TRUE(sim.runUntil(25, [&] { return groundDistance(sim.at("Construct"), fire) < 4; }));
    EXPECT_EQ(takesFromTen("Construct"), 20);
    sim.apply(Despawn{"Fire"});
    sim.run(4);
    EXPECT_EQ(takesFromTen("Construct"), 2.5F);
}

TEST_F(Crypt, SlimeExplodesInTheFireAndThenTheGoblinPutsItOut) {
    ASSERT_TRUE(sim.runUntil(45, [&] { return !sim.world.find("Fire"); }));
    EXPECT_NEAR(sim.firstTime(EventType::died, "Stray slime"), timeOf("Stray slime", "explode"), 0.1);
    EXPECT_LT(timeOf("Stray slime", "explode"), timeOf("Goblin", "extinguish"));
    EXPECT_NEAR(timeOf("Goblin", "extinguish"), sim.now(), 0.1);
    EXPECT_EQ(sim.count(EventType::damaged, "Goblin"), 0);
    // The blast catches the spider, which does not go after the remains.
    EXPECT_LT(firstBlow("Stray slime", "Spider"), sim.now());
    EXPECT_THAT(sim.statesEntered("Spider"), Not(Contains("chase")));
}

TEST_F(Crypt, ZombiesPileOnFromTheSideThatTheyCameFrom) {
    sim.run(8);
    for (int number = 1; number <= 6; ++number) {
        const Vec3 offset = sim.at("Zombie " + std::to_string(number)) - sim.at("Robber");
        EXPECT_LT(length(offset), 3) << number;
        EXPECT_LT(offset.z, 0.5F) << number;
    }
}

TEST(CryptSaves, ResumeExactlyFromAnyStep) {
    expectResumesExactly(crypt, 900, 3);
}

TEST(Engagement, EveryWalkingPresetRunsFromAnAttackerWhenToldTo) {
    for (const char* preset : {"guard", "chaser", "melee", "ranged", "swarm", "boss", "healer", "companion"}) {
        Sim sim;
        sim.add("Bully", {0, 0, -3}, R"({"component": "player"})");
        sim.add("Victim", {},
                R"({"component": "brain", "team": "enemies", "preset": ")" + std::string(preset) +
                    R"(", "settings": {"engagement": {"whenAttacked": "flee"}}})");
        sim.apply(Damage{"Victim", 1, "Bully"});
        sim.run(3);
        EXPECT_GT(groundDistance(sim.at("Victim"), sim.at("Bully")), 9) << preset;
        EXPECT_EQ(sim.count(EventType::damaged, "Bully"), 0) << preset;
    }
}

TEST(Engagement, AWandererFightsBackWhenToldTo) {
    Sim sim;
    sim.add("Bully", {0, 0, -3}, R"({"component": "player"})");
    sim.add("Farmer", {},
            R"({"component": "brain", "preset": "wanderer", "settings": {"engagement": {"whenAttacked": "fight"}}})");
    sim.apply(Damage{"Farmer", 1, "Bully"});
    sim.run(4);
    EXPECT_GT(sim.count(EventType::damaged, "Bully"), 0);
}

TEST(Engagement, NobodyPicksAFightWithAFireThatBurnsIt) {
    Sim sim;
    sim.add("Guard", {}, R"({"component": "brain"})");
    sim.add("Fire", {0, 0, 0.5F}, R"({"component": "hazard", "radius": 1.5})");
    sim.run(8);
    EXPECT_THAT(sim.statesEntered("Guard"), Not(Contains("attack")));
    EXPECT_GT(sim.count(EventType::damaged, "Guard"), 0);
}

} // namespace
} // namespace wits
