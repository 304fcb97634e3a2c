// Each preset does in the showcase what the catalogue says of it.
#include "support/sim.hpp"

#include <set>

namespace wits {
namespace {

Sim showcase() {
    return Sim(loadScene(sourcePath("examples/showcase/showcase.scene.json")));
}

class Showcase : public testing::Test {
protected:
    [[nodiscard]] float apart(const std::string& a, const std::string& b) const {
        return groundDistance(sim.at(a), sim.at(b));
    }
    [[nodiscard]] Bearing shown(const std::string& name) const { return sim.world.bearing(sim.world.find(name)); }
    bool reaches(const std::string& name, const std::string& state, double seconds) {
        return sim.runUntil(seconds, [&] { return sim.state(name) == state; });
    }

    Sim sim = showcase();
};

TEST_F(Showcase, HasEveryPreset) {
    std::set<std::string_view> presets;
    for (const Entity entity : sim.world.entities()) presets.insert(sim.world.bearing(entity).preset.text());
    for (const CatalogueEntry& entry : builtInPresets()) EXPECT_TRUE(presets.contains(entry.name)) << entry.name;
    sim.run(40);
    EXPECT_THAT(sim.rejections(), IsEmpty());
}

TEST_F(Showcase, GuardGoesThroughItsStates) {
    sim.run(45);
    for (const char* state : {"suspicious", "chase", "search", "return", "patrol"})
        EXPECT_THAT(sim.statesEntered("Guard"), Contains(state));
}

TEST_F(Showcase, SentryIsDeafAndSeesFarAndHitsForTenOnceASecond) {
    sim.run(20);
    EXPECT_EQ(sim.count(EventType::heard, "Sentry"), 0);
    EXPECT_NEAR(sim.firstTime(EventType::spotted, "Sentry"), 6, 0.3);
    const auto blows = sim.all(EventType::damaged, "Runner");
    EXPECT_NEAR(blows.at(4).time - blows.at(1).time, 3, 0.01);
    EXPECT_EQ(blows[0].event.amount(), 10);
}

TEST_F(Showcase, ListenerIsBlindAndFollowsItsEars) {
    const Vec3 landing = sim.at("Listener") + Vec3{8, 0, -8};
    EXPECT_TRUE(sim.runUntil(12, [&] { return groundDistance(sim.at("Listener"), landing) < 1; }));
    sim.run(20);
    EXPECT_EQ(sim.count(EventType::spotted, "Listener"), 0);
}

TEST_F(Showcase, NightwatchSeesOnlyWhatIsLit) {
    sim.run(9);
    EXPECT_NEAR(sim.firstTime(EventType::spotted, "Nightwatch"), 6.9, 0.5);
}

TEST_F(Showcase, ChaserHuntsWhatItHears) {
    sim.run(25);
    EXPECT_LT(sim.firstTime(EventType::heard, "Chaser"), sim.firstTime(EventType::spotted, "Chaser"));
    EXPECT_EQ(sim.count(EventType::died, "Quarry"), 1);
}

TEST_F(Showcase, WandererStrollsNearHome) {
    const Vec3 home = sim.at("Wanderer");
    sim.run(40, [&] { ASSERT_LT(groundDistance(sim.at("Wanderer"), home), 6.5); });
    EXPECT_GT(sim.count(EventType::arrived, "Wanderer"), 3);
    EXPECT_THAT(sim.statesEntered("Wanderer"), Not(Contains("flee")));
}

TEST_F(Showcase, CowardRunsAndHides) {
    sim.run(10);
    EXPECT_EQ(sim.state("Coward"), "hide");
    EXPECT_FALSE(sim.world.clear(sim.at("Coward") + Vec3{0, 1.5, 0}, sim.at("Stranger") + Vec3{0, 1.5, 0}));
}

TEST_F(Showcase, MeleeWindsUpAndCanBeDodged) {
    ASSERT_TRUE(sim.runUntil(4, [&] { return shown("Brawler").pose == "windUp"; }));
    sim.run(10);
    EXPECT_GT(sim.count(EventType::damaged, "Dodger"), 2);
    EXPECT_EQ(sim.count(EventType::acted, "Brawler"), sim.count(EventType::damaged, "Dodger") + 1);
}

TEST_F(Showcase, RangedBacksOffTakesCoverAndMovesForAClearShot) {
    sim.run(13);
    EXPECT_THAT(sim.statesEntered("Archer"), Contains("retreat"));
    EXPECT_GT(apart("Archer", "Rusher"), 6);
    EXPECT_GT(sim.count(EventType::damaged, "Rusher"), 3);
    ASSERT_TRUE(reaches("Archer", "cover", 2));
    sim.run(3.5);
    EXPECT_FALSE(sim.world.clear(sim.at("Archer") + Vec3{0, 1.5, 0}, sim.at("Rusher") + Vec3{0, 1.5, 0}));
    EXPECT_TRUE(reaches("Archer", "attack", 8));
}

TEST_F(Showcase, SniperShowsItsAimAndLosesTheShotWhenSightBreaks) {
    const Vec3 perch = sim.at("Sniper");
    ASSERT_TRUE(sim.runUntil(3, [&] { return shown("Sniper").aimPoint.has_value(); }));
    sim.run(20);
    EXPECT_THAT(sim.statesEntered("Sniper"), Contains("wait"));
    EXPECT_GT(sim.firstTime(EventType::acted, "Sniper"), 8);
    EXPECT_GT(sim.count(EventType::damaged, "Mark"), 0);
    EXPECT_EQ(sim.at("Sniper"), perch);
}

TEST_F(Showcase, TurretSweepsLocksAndFires) {
    const Vec3 mount = sim.at("Turret");
    sim.run(40);
    EXPECT_THAT(sim.statesEntered("Turret"), ElementsAre("lock", "fire", "lock", "sweep"));
    EXPECT_EQ(sim.count(EventType::died, "Trespasser"), 1);
    EXPECT_EQ(sim.at("Turret"), mount);
}

TEST_F(Showcase, SwarmFlocksAndAllKnowWhatOneSees) {
    const Vec3 start = sim.at("Swarm#1");
    sim.run(8);
    EXPECT_GT(groundDistance(sim.at("Swarm#1"), start), 1);
    for (int number = 2; number <= 8; ++number) EXPECT_LT(apart("Swarm#1", "Swarm#" + std::to_string(number)), 6);
    ASSERT_TRUE(reaches("Swarm#1", "chase", 40));
    sim.run(0.3);
    for (int number = 2; number <= 8; ++number) EXPECT_EQ(sim.state("Swarm#" + std::to_string(number)), "chase");
}

TEST_F(Showcase, BossHasThreePhasesAndSignalsItsSlam) {
    ASSERT_TRUE(sim.runUntil(9, [&] { return shown("Boss").pose == "slam"; }));
    const double signalled = sim.now();
    EXPECT_EQ(shown("Boss").phase, 1);
    sim.run(22);
    EXPECT_NEAR(sim.firstTime(EventType::damaged, "Hero") - signalled, 1.2, 0.1);
    EXPECT_THAT(sim.statesEntered("Boss"), ElementsAre("angry", "frenzy"));
    EXPECT_EQ(shown("Boss").phase, 3);
}

TEST_F(Showcase, HealerStaysBehindAndHeals) {
    sim.run(16);
    EXPECT_EQ(shown("Soldier").health, 120);
    EXPECT_GT(apart("Healer", "Rival"), apart("Soldier", "Rival") + 3);
}

TEST_F(Showcase, CompanionCatchesUpAndFightsForItsLeader) {
    sim.run(30);
    for (const char* state : {"catch-up", "attack"}) EXPECT_THAT(sim.statesEntered("Companion"), Contains(state));
    EXPECT_EQ(sim.count(EventType::died, "Bandit"), 1);
    EXPECT_LT(apart("Companion", "Leader"), 3);
}

TEST_F(Showcase, DummyRecovers) {
    sim.run(11);
    EXPECT_EQ(shown("Dummy").health, 100);
    sim.run(4);
    EXPECT_EQ(sim.count(EventType::respawned, "Dummy"), 1);
}

TEST_F(Showcase, ResumesExactlyFromASaveAtAnyStep) {
    expectResumesExactly(showcase, 750, 2);
}

} // namespace
} // namespace wits
