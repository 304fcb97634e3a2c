// What every screen shows, and what is sent for it.
#include "party.hpp"

#include "wits/scene.hpp"

namespace wits {
namespace {

TEST(Sharing, AGuardOfTheHostChasesAJoinersPlayerWhoHurtsIt) {
    Party party(yard());
    party.gather({"Ann", "Bob", ""});
    party[2].world.send(Teleport{"Bob", Vec3{0, 0, 9}});
    ASSERT_TRUE(party.runUntil(3, [&] { return party[3].state("Guard") == "chase"; }));
    party[2].world.send(Shoot{"Bob", EntityRef("Guard"), 30});
    ASSERT_TRUE(party.runUntil(6, [&] { return party[3].health("Bob") < 100; }));
    party[1].world.send(SetActive{"Guard", false});
    party.run(2);

    for (const auto& [id, peer] : party.members) {
        EXPECT_EQ(peer.health("Guard"), 70);
        EXPECT_EQ(peer.runner("Guard"), 1);
        EXPECT_EQ(peer.runner("Bob"), 2);
        EXPECT_EQ(peer.count(EventType::damaged, "Guard"), 1);
        EXPECT_EQ(peer.count(EventType::acted, "Bob"), 1);
        EXPECT_EQ(peer.count(EventType::acted, "Guard"), party[1].count(EventType::acted, "Guard"));
        EXPECT_EQ(peer.count(EventType::spotted), id == 1 ? 1 : 0);
        EXPECT_EQ(peer.count(EventType::stateChanged) > 0, id == 1);
    }
    EXPECT_THAT(party.disagreements(), IsEmpty());
}

TEST(Sharing, ScreensAgreeOnPhasePoseAndAim) {
    Party party(yard(
        R"({"name": "Boss", "transform": {"position": [30, 0, 0]}, "components": [{"component": "brain", "preset": "boss"}]},
        {"name": "Sniper", "transform": {"position": [30, 0, -8]}, "components": [{"component": "brain", "preset": "sniper"}]})"));
    party.gather({"Ann", "Bob"});
    party[2].world.send(SetComponent{"Bob", Health{.most = 5000}});
    party[2].world.send(Teleport{"Bob", Vec3{30, 0, 6}});
    party[2].world.send(Damage{"Boss", party[2].health("Boss") * 0.5F, "Bob"});
    int posed = 0;
    int aimed = 0;
    Bearing boss = party[1].bearing("Boss");
    Bearing sniper = party[1].bearing("Sniper");
    party.run(10, [&] {
        const Bearing shownBoss = party[2].bearing("Boss");
        const Bearing shownSniper = party[2].bearing("Sniper");
        // Word takes a step to come.
        EXPECT_EQ(shownBoss.state, boss.state);
        EXPECT_EQ(shownBoss.phase, boss.phase);
        EXPECT_EQ(shownBoss.pose, boss.pose);
        EXPECT_EQ(shownSniper.aimPoint.has_value(), sniper.aimPoint.has_value());
        if (shownSniper.aimPoint && sniper.aimPoint) {
            EXPECT_LT(length(*shownSniper.aimPoint - *sniper.aimPoint), 0.5F);
        }
        posed += shownBoss.pose ? 1 : 0;
        aimed += shownSniper.aimPoint ? 1 : 0;
        boss = party[1].bearing("Boss");
        sniper = party[1].bearing("Sniper");
    });
    EXPECT_GT(posed, 0);
    EXPECT_GT(aimed, 0);
    EXPECT_GT(party[2].bearing("Boss").phase, 0);
}

TEST(Sharing, ALateJoinerSeesThePresentAndWhatItTakesOverStaysPut) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    World& host = party[1].world;
    host.send(DefinePreset{"brute", json(R"({"base": "guard", "combat": {"health": {"max": 400}}})")});
    host.send(TunePreset{"guard", json(R"({"combat": {"health": {"max": 200}}})")});
    host.send(Spawn{{"Brute", {{20, 0, 20}}, {component::Brain{.preset = "brute"}}, {{"Lantern"}}}});
    host.send(SetDoor{"Gate", true});
    host.send(Despawn{"Cy"});
    host.send(SetRoute{"Guard", {{{12, 0, 7}}}});
    host.send(SetOwner{"Brute", 2});
    host.send(Damage{"Brute", 100});
    party.run(12);

    Party::Member& late = party.arrive();
    ASSERT_TRUE(party.runUntil(1, [&] { return late.room->ready(); }));
    EXPECT_EQ(late.health("Brute"), 300);
    EXPECT_EQ(late.bearing("Guard").maxHealth, 200);
    EXPECT_FALSE(late.world.find("Cy"));
    EXPECT_TRUE(late.world.clear({40, 1, 38}, {40, 1, 42}));
    const Vec3 stood = party[1].at("Guard");
    EXPECT_LT(groundDistance(stood, {12, 0, 7}), 1);
    EXPECT_EQ(late.at("Guard"), stood);

    late.world.send(SetOwner{"Guard", 3});
    party.run(3, [&] { EXPECT_LT(length(late.at("Guard") - stood), 0.01F); });
    EXPECT_EQ(party[2].runner("Guard"), 3);
    EXPECT_THAT(party.disagreements(), IsEmpty());
    late.world.send(Despawn{"Brute"});
    party.run(1);
    for (const auto& [id, peer] : party.members) EXPECT_FALSE(peer.world.find("Lantern"));
}

TEST(Sharing, MovementIsSmoothAndCloseOnABadNetwork) {
    Party party(yard(), badNetwork());
    party.gather({"Ann", "Bob"});
    party[2].world.send(Teleport{"Bob", Vec3{0, 0, -20}});
    party[1].world.send(SetRoute{"Guard", {{{6, 0, 0}, {6, 0, 6}, {0, 0, 6}, {0, 0, 0}}}});
    Vec3 before = party[2].at("Guard");
    float travelled = 0;
    party.run(30, [&] {
        const float stride = length(party[2].at("Guard") - std::exchange(before, party[2].at("Guard")));
        EXPECT_LT(stride, 0.2F);
        travelled += stride;
        EXPECT_LT(length(party[2].at("Guard") - party[1].at("Guard")), 1.5F);
    });
    EXPECT_GT(travelled, 30);
}

TEST(Sharing, ATeleportIsNotGlided) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party[2].world.send(Teleport{"Dummy", Vec3{-36, 0, 40}});
    party.run(1, [&] { EXPECT_THAT(party[2].at("Dummy").x, testing::AnyOf(-40, -36)); });
    EXPECT_EQ(party[2].at("Dummy").x, -36);
}

TEST(Sharing, ThoseFarFromAPlayerCostLess) {
    const auto bytesWith = [](Vec3 player) {
        Party party(
            yard(R"({"name": "Crowd", "transform": {"position": [45, 0, 45]}, "components": [{"component": "spawner",
            "count": 30, "radius": 8, "routeStops": 4, "routeRadius": 6, "components": [{"component": "brain", "team": "players"}]}]})"));
        party.gather({"Ann", "Bob"});
        party[2].world.send(Teleport{"Bob", player});
        party[1].world.send(Despawn{"Guard"});
        party.run(1);
        const std::uint64_t before = party[1].room->traffic().state;
        party.run(10);
        return party[1].room->traffic().state - before;
    };
    EXPECT_LT(bytesWith({-50, 0, -40}) * 2, bytesWith({30, 0, 30}));
}

TEST(Sharing, CharactersHearEachFootstepOfAnotherPeersPlayerOnce) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party[1].world.send(SetPreset{"Guard", "listener"});
    party[1].world.send(TunePreset{"listener", json(R"({"brain": "dummy"})")});
    party[2].world.send(Teleport{"Bob", Vec3{-3, 0, -3}});
    party.run(1);
    party[2].world.send(Walk{"Bob", {3, 0, -3}, 2});
    party.run(5);
    // Three seconds of walking, at a footstep every 0.3 s.
    EXPECT_EQ(party[1].count(EventType::heard, "Guard"), 10);
    EXPECT_EQ(party[2].count(EventType::heard), 0);
}

TEST(Sharing, TheDeadFallAndRespawnOnEveryScreen) {
    Party party(yard());
    party.gather({"Ann", "Bob", "Cy"});
    party[2].world.send(
        SetComponent{"Bob", Health{.death = Health::Death::respawn, .respawnAfter = Duration::seconds(1)}});
    party[2].world.send(Teleport{"Bob", Vec3{4, 0, -50}});
    party[3].world.send(Damage{"Bob", 500});
    party[3].world.send(Damage{"Guard", 500, "Cy"});
    party.run(0.5);
    for (const auto& [id, peer] : party.members) EXPECT_TRUE(peer.bearing("Bob").dead);
    party.run(2);
    for (const auto& [id, peer] : party.members) {
        EXPECT_EQ(peer.count(EventType::died), 2);
        EXPECT_EQ(peer.count(EventType::respawned), 1);
        EXPECT_EQ(peer.at("Bob"), (Vec3{0, 0, -50}));
        EXPECT_EQ(peer.state("Guard"), "dead");
    }
    EXPECT_THAT(party.disagreements(), IsEmpty());
}

TEST(Sharing, AHazardBurnsEachOnceAndThenGoesEverywhere) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party[1].world.send(Spawn{{"Fire", {{0, 0, -50}}, {component::Hazard{.lifetime = Duration::seconds(3)}}}});
    party.run(5);
    EXPECT_NEAR(party[1].health("Bob"), 70, 5.1);
    EXPECT_FALSE(party[2].world.find("Fire"));
    EXPECT_THAT(party.disagreements(), IsEmpty());
}

TEST(Sharing, ATimelineRunsOnceByTheRoomsClockWhoeverComesAndGoes) {
    Party party(yard(R"({"components": [{"component": "timeline", "commands": [
        {"at": 1, "do": "damage", "entity": "Dummy", "amount": 1},
        {"at": 3, "do": "damage", "entity": "Bob", "amount": 10},
        {"at": 3, "do": "spawn", "node": {"name": "Crate"}},
        {"at": 5, "do": "damage", "entity": "Dummy", "amount": 20},
        {"at": 9, "do": "damage", "entity": "Dummy", "amount": 300}]}]})"));
    party.gather({"Ann"});
    party.run(2);
    party.gather({"Bob", "Cy"});
    party.run(2);
    party.crash(1);
    party.run(6);
    for (const auto& [id, peer] : party.members) {
        EXPECT_EQ(peer.health("Dummy"), 1'000'000 - 321);
        EXPECT_EQ(peer.health("Bob"), 90);
        EXPECT_TRUE(peer.world.find("Crate"));
        EXPECT_THAT(peer.rejections(), IsEmpty());
    }
}

TEST(Quiet, NothingIsSentWhileAloneAndTheWorldRunsAsItWouldUnshared) {
    const std::string courtyard = sourcePath("examples/courtyard/courtyard.scene.json");
    Party party({});
    Party::Member& host = party.arrive(Sim(loadScene(courtyard)), {"Player"});
    Sim unshared(loadScene(courtyard));
    party.run(20, [&] {
        unshared.step();
        ASSERT_EQ(host.at("Guard"), unshared.at("Guard"));
    });
    EXPECT_THAT(host.statesEntered("Guard"), Contains("chase"));
    EXPECT_EQ(host.room->traffic().total(), 0);

    party.arrive(Sim(loadScene(courtyard)), {});
    party.run(1);
    party.leave(2);
    party.run(0.2);
    const std::uint64_t sent = host.room->traffic().total();
    EXPECT_GT(sent, 0);
    party.run(5);
    EXPECT_EQ(host.room->traffic().total(), sent);
}

TEST(Quiet, SpotsGoOnlyToAnOpenDebugViewThreeTimesASecond) {
    Party party(yard());
    party.gather({"Ann", "Bob", "Cy"});
    party[2].world.send(SetComponent{"Bob", Health{.most = 5000}});
    party[2].world.send(Teleport{"Bob", Vec3{0, 0, 5}});
    party.run(3);
    ASSERT_THAT(party[1].spots("Guard"), Not(IsEmpty()));
    for (const auto& [id, peer] : party.members) EXPECT_EQ(peer.room->traffic().debug, 0);
    EXPECT_THAT(party[3].spots("Guard"), IsEmpty());

    party[3].room->setDebugView(true);
    party.run(0.5);
    int sendings = 0;
    std::uint64_t sent = party[1].room->traffic().debug;
    party.run(4, [&] { sendings += std::exchange(sent, party[1].room->traffic().debug) != sent ? 1 : 0; });
    EXPECT_EQ(sendings, 12);
    ASSERT_EQ(party[3].spots("Guard").size(), 1);
    EXPECT_EQ(party[3].spots("Guard")[0].who, party[3].world.find("Bob"));
    EXPECT_THAT(party[2].spots("Guard"), IsEmpty());

    party[3].room->setDebugView(false);
    party.run(0.2);
    sent = party[1].room->traffic().debug;
    party.run(2);
    EXPECT_EQ(party[1].room->traffic().debug, sent);
    EXPECT_THAT(party[3].spots("Guard"), IsEmpty());
}

} // namespace
} // namespace wits
