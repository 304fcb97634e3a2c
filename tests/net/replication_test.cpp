// What each peer displays, and the traffic that this takes.
#include "net_fixture.hpp"

#include "wits/scene.hpp"

namespace wits {
namespace {

TEST(Replication, AGuardOfTheHostChasesAJoinersPlayerWhoHurtsIt) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob", ""});
    fixture[2].world.send(Teleport{"Bob", Vec3{0, 0, 9}});
    ASSERT_TRUE(fixture.runUntil(3, [&] { return fixture[3].state("Guard") == "chase"; }));
    fixture[2].world.send(Shoot{"Bob", EntityRef("Guard"), 30});
    ASSERT_TRUE(fixture.runUntil(6, [&] { return fixture[3].health("Bob") < 100; }));
    fixture[1].world.send(SetActive{"Guard", false});
    fixture.run(2);

    for (const auto& [id, peer] : fixture.members) {
        EXPECT_EQ(peer.health("Guard"), 70);
        EXPECT_EQ(peer.runner("Guard"), 1);
        EXPECT_EQ(peer.runner("Bob"), 2);
        EXPECT_EQ(peer.count(EventType::damaged, "Guard"), 1);
        EXPECT_EQ(peer.count(EventType::acted, "Bob"), 1);
        EXPECT_EQ(peer.count(EventType::acted, "Guard"), fixture[1].count(EventType::acted, "Guard"));
        EXPECT_EQ(peer.count(EventType::spotted), id == 1 ? 1 : 0);
        EXPECT_EQ(peer.count(EventType::stateChanged) > 0, id == 1);
    }
    EXPECT_THAT(fixture.disagreements(), IsEmpty());
}

TEST(Replication, ScreensAgreeOnPhasePoseAndAim) {
    NetFixture fixture(yard(
        R"({"name": "Boss", "transform": {"position": [30, 0, 0]}, "components": [{"component": "brain", "preset": "boss"}]},
        {"name": "Sniper", "transform": {"position": [30, 0, -8]}, "components": [{"component": "brain", "preset": "sniper"}]})"));
    fixture.gather({"Ann", "Bob"});
    fixture[2].world.send(SetComponent{"Bob", Health{.most = 5000}});
    fixture[2].world.send(Teleport{"Bob", Vec3{30, 0, 6}});
    fixture[2].world.send(Damage{"Boss", fixture[2].health("Boss") * 0.5F, "Bob"});
    int posed = 0;
    int aimed = 0;
    Bearing boss = fixture[1].bearing("Boss");
    Bearing sniper = fixture[1].bearing("Sniper");
    fixture.run(10, [&] {
        const Bearing shownBoss = fixture[2].bearing("Boss");
        const Bearing shownSniper = fixture[2].bearing("Sniper");
        // An update takes one step to arrive.
        EXPECT_EQ(shownBoss.state, boss.state);
        EXPECT_EQ(shownBoss.phase, boss.phase);
        EXPECT_EQ(shownBoss.pose, boss.pose);
        EXPECT_EQ(shownSniper.aimPoint.has_value(), sniper.aimPoint.has_value());
        if (shownSniper.aimPoint && sniper.aimPoint) {
            EXPECT_LT(length(*shownSniper.aimPoint - *sniper.aimPoint), 0.5F);
        }
        posed += shownBoss.pose ? 1 : 0;
        aimed += shownSniper.aimPoint ? 1 : 0;
        boss = fixture[1].bearing("Boss");
        sniper = fixture[1].bearing("Sniper");
    });
    EXPECT_GT(posed, 0);
    EXPECT_GT(aimed, 0);
    EXPECT_GT(fixture[2].bearing("Boss").phase, 0);
}

TEST(Replication, ALateJoinerSeesThePresentAndWhatItTakesOverStaysPut) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    World& host = fixture[1].world;
    host.send(DefinePreset{"brute", json(R"({"base": "guard", "combat": {"health": {"max": 400}}})")});
    host.send(TunePreset{"guard", json(R"({"combat": {"health": {"max": 200}}})")});
    host.send(Spawn{{"Brute", {{20, 0, 20}}, {component::Brain{.preset = "brute"}}, {{"Lantern"}}}});
    host.send(SetDoor{"Gate", true});
    host.send(Despawn{"Cy"});
    host.send(SetRoute{"Guard", {{{12, 0, 7}}}});
    host.send(SetOwner{"Brute", 2});
    host.send(Damage{"Brute", 100});
    fixture.run(12);

    NetFixture::Member& late = fixture.arrive();
    ASSERT_TRUE(fixture.runUntil(1, [&] { return late.room->ready(); }));
    EXPECT_EQ(late.health("Brute"), 300);
    EXPECT_EQ(late.bearing("Guard").maxHealth, 200);
    EXPECT_FALSE(late.world.find("Cy"));
    EXPECT_TRUE(late.world.clear({40, 1, 38}, {40, 1, 42}));
    const Vec3 stood = fixture[1].at("Guard");
    EXPECT_LT(groundDistance(stood, {12, 0, 7}), 1);
    EXPECT_EQ(late.at("Guard"), stood);

    late.world.send(SetOwner{"Guard", 3});
    fixture.run(3, [&] { EXPECT_LT(length(late.at("Guard") - stood), 0.01F); });
    EXPECT_EQ(fixture[2].runner("Guard"), 3);
    EXPECT_THAT(fixture.disagreements(), IsEmpty());
    late.world.send(Despawn{"Brute"});
    fixture.run(1);
    for (const auto& [id, peer] : fixture.members) EXPECT_FALSE(peer.world.find("Lantern"));
}

TEST(Replication, MovementIsSmoothAndCloseOnABadNetwork) {
    NetFixture fixture(yard(), badNetwork());
    fixture.gather({"Ann", "Bob"});
    fixture[2].world.send(Teleport{"Bob", Vec3{0, 0, -20}});
    fixture[1].world.send(SetRoute{"Guard", {{{6, 0, 0}, {6, 0, 6}, {0, 0, 6}, {0, 0, 0}}}});
    Vec3 before = fixture[2].at("Guard");
    float travelled = 0;
    fixture.run(30, [&] {
        const float stride = length(fixture[2].at("Guard") - std::exchange(before, fixture[2].at("Guard")));
        EXPECT_LT(stride, 0.2F);
        travelled += stride;
        EXPECT_LT(length(fixture[2].at("Guard") - fixture[1].at("Guard")), 1.5F);
    });
    EXPECT_GT(travelled, 30);
}

TEST(Replication, ATeleportIsNotSmoothed) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture[2].world.send(Teleport{"Dummy", Vec3{-36, 0, 40}});
    fixture.run(1, [&] { EXPECT_THAT(fixture[2].at("Dummy").x, testing::AnyOf(-40, -36)); });
    EXPECT_EQ(fixture[2].at("Dummy").x, -36);
}

TEST(Replication, ThoseFarFromAPlayerCostLess) {
    const auto bytesWith = [](Vec3 player) {
        NetFixture fixture(
            yard(R"({"name": "Crowd", "transform": {"position": [45, 0, 45]}, "components": [{"component": "spawner",
            "count": 30, "radius": 8, "routeStops": 4, "routeRadius": 6, "components": [{"component": "brain", "team": "players"}]}]})"));
        fixture.gather({"Ann", "Bob"});
        fixture[2].world.send(Teleport{"Bob", player});
        fixture[1].world.send(Despawn{"Guard"});
        fixture.run(1);
        const std::uint64_t before = fixture[1].room->traffic().state;
        fixture.run(10);
        return fixture[1].room->traffic().state - before;
    };
    EXPECT_LT(bytesWith({-50, 0, -40}) * 2, bytesWith({30, 0, 30}));
}

TEST(Replication, CharactersHearEachFootstepOfAnotherPeersPlayerOnce) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture[1].world.send(SetPreset{"Guard", "listener"});
    fixture[1].world.send(TunePreset{"listener", json(R"({"brain": "dummy"})")});
    fixture[2].world.send(Teleport{"Bob", Vec3{-3, 0, -3}});
    fixture.run(1);
    fixture[2].world.send(Walk{"Bob", {3, 0, -3}, 2});
    fixture.run(5);
    // Three seconds of walking, at a footstep every 0.3 s.
    EXPECT_EQ(fixture[1].count(EventType::heard, "Guard"), 10);
    EXPECT_EQ(fixture[2].count(EventType::heard), 0);
}

TEST(Replication, TheDeadFallAndRespawnOnEveryScreen) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob", "Cy"});
    fixture[2].world.send(
        SetComponent{"Bob", Health{.death = Health::Death::respawn, .respawnAfter = Duration::seconds(1)}});
    fixture[2].world.send(Teleport{"Bob", Vec3{4, 0, -50}});
    fixture[3].world.send(Damage{"Bob", 500});
    fixture[3].world.send(Damage{"Guard", 500, "Cy"});
    fixture.run(0.5);
    for (const auto& [id, peer] : fixture.members) EXPECT_TRUE(peer.bearing("Bob").dead);
    fixture.run(2);
    for (const auto& [id, peer] : fixture.members) {
        EXPECT_EQ(peer.count(EventType::died), 2);
        EXPECT_EQ(peer.count(EventType::respawned), 1);
        EXPECT_EQ(peer.at("Bob"), (Vec3{0, 0, -50}));
        EXPECT_EQ(peer.state("Guard"), "dead");
    }
    EXPECT_THAT(fixture.disagreements(), IsEmpty());
}

TEST(Replication, AHazardBurnsEachOnceAndThenGoesEverywhere) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture[1].world.send(Spawn{{"Fire", {{0, 0, -50}}, {component::Hazard{.lifetime = Duration::seconds(3)}}}});
    fixture.run(5);
    EXPECT_NEAR(fixture[1].health("Bob"), 70, 5.1);
    EXPECT_FALSE(fixture[2].world.find("Fire"));
    EXPECT_THAT(fixture.disagreements(), IsEmpty());
}

TEST(Replication, ATimelineRunsOnceByTheRoomsClockWhoeverComesAndGoes) {
    NetFixture fixture(yard(R"({"components": [{"component": "timeline", "commands": [
        {"at": 1, "do": "damage", "entity": "Dummy", "amount": 1},
        {"at": 3, "do": "damage", "entity": "Bob", "amount": 10},
        {"at": 3, "do": "spawn", "node": {"name": "Crate"}},
        {"at": 5, "do": "damage", "entity": "Dummy", "amount": 20},
        {"at": 9, "do": "damage", "entity": "Dummy", "amount": 300}]}]})"));
    fixture.gather({"Ann"});
    fixture.run(2);
    fixture.gather({"Bob", "Cy"});
    fixture.run(2);
    fixture.crash(1);
    fixture.run(6);
    for (const auto& [id, peer] : fixture.members) {
        EXPECT_EQ(peer.health("Dummy"), 1'000'000 - 321);
        EXPECT_EQ(peer.health("Bob"), 90);
        EXPECT_TRUE(peer.world.find("Crate"));
        EXPECT_THAT(peer.rejections(), IsEmpty());
    }
}

TEST(Quiet, NothingIsSentWhileAloneAndTheWorldRunsAsItWouldUnshared) {
    const std::string courtyard = sourcePath("examples/courtyard/courtyard.scene.json");
    NetFixture fixture({});
    NetFixture::Member& host = fixture.arrive(Sim(loadScene(courtyard)), {"Player"});
    Sim unshared(loadScene(courtyard));
    fixture.run(20, [&] {
        unshared.step();
        ASSERT_EQ(host.at("Guard"), unshared.at("Guard"));
    });
    EXPECT_THAT(host.statesEntered("Guard"), Contains("chase"));
    EXPECT_EQ(host.room->traffic().total(), 0);

    fixture.arrive(Sim(loadScene(courtyard)), {});
    fixture.run(1);
    fixture.leave(2);
    fixture.run(0.2);
    const std::uint64_t sent = host.room->traffic().total();
    EXPECT_GT(sent, 0);
    fixture.run(5);
    EXPECT_EQ(host.room->traffic().total(), sent);
}

TEST(Quiet, SpotsGoOnlyToAnOpenDebugViewThreeTimesASecond) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob", "Cy"});
    fixture[2].world.send(SetComponent{"Bob", Health{.most = 5000}});
    fixture[2].world.send(Teleport{"Bob", Vec3{0, 0, 5}});
    fixture.run(3);
    ASSERT_THAT(fixture[1].spots("Guard"), Not(IsEmpty()));
    for (const auto& [id, peer] : fixture.members) EXPECT_EQ(peer.room->traffic().debug, 0);
    EXPECT_THAT(fixture[3].spots("Guard"), IsEmpty());

    fixture[3].room->setDebugView(true);
    fixture.run(0.5);
    int sendings = 0;
    std::uint64_t sent = fixture[1].room->traffic().debug;
    fixture.run(4, [&] { sendings += std::exchange(sent, fixture[1].room->traffic().debug) != sent ? 1 : 0; });
    EXPECT_EQ(sendings, 12);
    ASSERT_EQ(fixture[3].spots("Guard").size(), 1);
    EXPECT_EQ(fixture[3].spots("Guard")[0].who, fixture[3].world.find("Bob"));
    EXPECT_THAT(fixture[2].spots("Guard"), IsEmpty());

    fixture[3].room->setDebugView(false);
    fixture.run(0.2);
    sent = fixture[1].room->traffic().debug;
    fixture.run(2);
    EXPECT_EQ(fixture[1].room->traffic().debug, sent);
    EXPECT_THAT(fixture[3].spots("Guard"), IsEmpty());
}

} // namespace
} // namespace wits
