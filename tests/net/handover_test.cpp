// Transfers of authority over NPCs.
#include "intercepting_transport.hpp"
#include "net_fixture.hpp"

namespace wits {
namespace {

/// Leaves the guard hurt, and running after Bob, who runs along +Z just as fast.
void startChase(NetFixture& fixture) {
    World& bobs = fixture[2].world;
    bobs.send(Teleport{"Bob", Vec3{0, 0, 6}});
    bobs.send(Damage{"Guard", 35, "Bob"});
    ASSERT_TRUE(fixture.runUntil(6, [&] { return fixture[2].state("Guard") != "patrol"; }));
    bobs.send(Walk{"Bob", {0, 0, 58}, 4});
    fixture.run(1);
}

bool chasesBob(const NetFixture::Member& peer) {
    const std::span<const Spot> spots = peer.spots("Guard");
    return !spots.empty() && spots[0].who == peer.world.find("Bob") && spots[0].attacker &&
           (peer.state("Guard") == "chase" || peer.state("Guard") == "attack");
}

/// Once Bob has gone, only a guard that knows its home goes back to it.
void expectGoesHome(NetFixture& fixture) {
    fixture[2].world.send(Teleport{"Bob", Vec3{55, 0, -55}});
    EXPECT_TRUE(fixture.runUntil(70, [&] { return fixture[2].state("Guard") == "patrol"; }));
    fixture.run(3);
    for (const auto& [id, peer] : fixture.members) {
        EXPECT_LT(groundDistance(peer.at("Guard"), {}), 1);
        EXPECT_EQ(peer.health("Guard"), 65);
    }
}

TEST(Handover, HomeIsWhereTheRoomFirstHadItAndNotWhereALateGuestFindsIt) {
    const Vec3 post{20, 0, 20};
    NetFixture fixture(yard());
    NetFixture::Member& host = fixture.arrive();
    host.world.send(Spawn{{"Sentry", {post}, {component::Brain{}}}});
    fixture.run(1);
    host.world.send(Teleport{"Sentry", Vec3{20, 0, 45}});
    NetFixture::Member& guest = fixture.arrive();
    fixture.run(1);
    host.world.send(SetOwner{"Sentry", 2});
    ASSERT_TRUE(fixture.runUntil(5, [&] { return guest.runner("Sentry") == 2; }));
    EXPECT_GT(groundDistance(guest.at("Sentry"), post), 10);
    fixture.run(20);
    EXPECT_LT(groundDistance(guest.at("Sentry"), post), 1);
}

TEST(Handover, WhenTheHostVanishesInMidChaseTheLowestPeerGoesOn) {
    NetFixture fixture(yard(), {.delay = Duration::seconds(0.05)});
    fixture.gather({"Ann", "Bob", "Cy"});
    startChase(fixture);
    const Vec3 left = fixture[1].at("Guard");
    fixture.crash(1);

    ASSERT_TRUE(
        fixture.runUntil(3, [&] { return fixture[3].runner("Guard") == 2 && fixture[2].runner("Guard") == 2; }));
    EXPECT_LT(length(fixture[2].at("Guard") - left), 2);
    fixture.run(0.5);
    EXPECT_TRUE(chasesBob(fixture[2]));
    EXPECT_EQ(fixture[2].count(EventType::spotted, "Guard"), 0) << "it goes on, and does not start again";
    EXPECT_THAT(fixture[3].news,
                testing::IsSupersetOf({"Peer 1 is lost: it stopped answering", "Peer 2 is now the host"}));
    expectGoesHome(fixture);
}

TEST(Handover, WhenAnOwnerVanishesTheHostStandsInAndYieldsOnItsReturn) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob", "Cy"});
    fixture[1].world.send(SetOwner{"Guard", 3});
    startChase(fixture);
    fixture.network.setSide(3, 1);
    ASSERT_TRUE(
        fixture.runUntil(3, [&] { return fixture[1].runner("Guard") == 1 && fixture[2].runner("Guard") == 1; }));
    fixture.run(0.5);
    EXPECT_TRUE(chasesBob(fixture[1]));
    EXPECT_EQ(fixture[3].runner("Guard"), 3);

    fixture.network.setSide(3, 0);
    fixture.run(1);
    for (const auto& [id, peer] : fixture.members) EXPECT_EQ(peer.runner("Guard"), 3);
    expectGoesHome(fixture);
}

TEST(Handover, ThereAndBackInMidChaseNeverJumps) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        NetFixture fixture(yard(), seed == 0 ? NetworkConditions{} : badNetwork(seed));
        fixture.gather({"Ann", "Bob", "Cy"});
        startChase(fixture);
        std::map<PeerId, Vec3> before;
        const auto watch = [&] {
            for (const auto& [id, peer] : fixture.members) {
                const Vec3 now = peer.at("Guard");
                // It runs 0.15 m in a step.
                EXPECT_LT(length(now - std::exchange(before.try_emplace(id, now).first->second, now)), 0.4F) << id;
            }
        };
        for (const PeerId owner : {3, 1}) {
            fixture[2].world.send(SetOwner{"Guard", owner});
            ASSERT_TRUE(fixture.runUntil(5, [&] {
                watch();
                return fixture[owner].runner("Guard") == owner;
            }));
            fixture.run(1.5, watch);
            EXPECT_TRUE(chasesBob(fixture[owner]));
        }
        expectGoesHome(fixture);
        for (const auto& [id, peer] : fixture.members) EXPECT_EQ(peer.count(EventType::ownerChanged, "Guard"), 2);
    }
}

TEST(Handover, LateMessagesFromTheOldOwnerAreIgnored) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    auto transport = std::make_unique<InterceptingTransport>(fixture.network.connect());
    InterceptingTransport& tap = *transport;
    NetFixture::Member& onlooker = fixture.arrive({}, std::move(transport));
    fixture.gather({});
    startChase(fixture);

    // Peer 1's last second of updates about the guard arrives two seconds after peer 2 has taken it over.
    tap.shouldHold = [](const Arrival& arrival) { return arrival.peer == 1; };
    fixture.run(1);
    fixture[1].world.send(SetOwner{"Guard", 2});
    fixture[1].world.send(Damage{"Guard", 5});
    fixture.run(2);
    ASSERT_EQ(onlooker.runner("Guard"), 2);
    ASSERT_GT(tap.held.size(), 10);
    tap.shouldHold = nullptr;
    fixture.run(1, [&] {
        EXPECT_EQ(onlooker.runner("Guard"), 2);
        EXPECT_EQ(onlooker.health("Guard"), 60);
        EXPECT_LT(length(onlooker.at("Guard") - fixture[2].at("Guard")), 0.5F);
    });
}

TEST(Handover, CarriesTheBlackboardAndCooldowns) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture[2].world.send(Set{"Guard", "orders", "hold", Duration::seconds(4)});
    fixture[2].world.send(Teleport{"Bob", Vec3{0, 0, 1.2F}});
    fixture.run(1.5);
    for (int turn = 0; turn < 10; ++turn) {
        fixture[1].world.send(SetOwner{"Guard", 2 - turn % 2});
        fixture.run(0.2);
        EXPECT_EQ(fixture[2 - turn % 2].key("Guard", "orders").text(), "hold");
    }
    fixture.run(2);
    EXPECT_EQ(fixture[1].key("Guard", "orders"), Value());
    const auto blows = fixture[1].all(EventType::acted, "Guard");
    ASSERT_GE(blows.size(), 3);
    for (std::size_t hit = 1; hit < blows.size(); ++hit) EXPECT_GT(blows[hit].time - blows[hit - 1].time, 0.9);
}

TEST(Handover, BothSidesOfAPartitionPlayOnAndHealIntoOne) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob", "Cy"});
    fixture.network.setSide(1, 1);
    fixture.run(3);
    EXPECT_EQ(fixture[1].runner("Dummy"), 1);
    EXPECT_EQ(fixture[3].runner("Dummy"), 2);
    fixture[1].world.send(Damage{"Dummy", 1});
    fixture[3].world.send(Damage{"Dummy", 20});
    fixture[3].world.send(TunePreset{"guard", json(R"({"combat": {"health": {"max": 250}}})")});
    fixture[3].world.send(Despawn{"Gate"});
    for (const PeerId side : {1, 3}) {
        fixture[side].world.send(Spawn{{"Twin", {{20, 0, 20}}, {component::Body{}}}});
        fixture[side].world.send(Spawn{{"Own" + std::to_string(side)}});
    }
    fixture.run(1);
    fixture.network.setSide(1, 0);
    fixture.run(5);

    EXPECT_THAT(fixture.disagreements(), IsEmpty());
    EXPECT_EQ(fixture[1].runner("Dummy"), 1);
    EXPECT_EQ(fixture[1].health("Dummy"), 1'000'000 - 21);
    EXPECT_EQ(fixture[1].bearing("Guard").maxHealth, 250);
    EXPECT_FALSE(fixture[1].world.find("Gate"));
    for (const char* name : {"Twin", "Own1", "Own3"}) EXPECT_TRUE(fixture[1].world.find(name)) << name;
}

TEST(Handover, ADedicatedServersStateWinsAfterAPartition) {
    NetFixture fixture(yard());
    fixture.gather({"", "Bob"});
    fixture.network.setSide(2, 1);
    fixture.run(3);
    fixture[2].world.send(Despawn{"Gate"});
    fixture[2].world.send(SetOwner{"Guard", 2});
    fixture[2].world.send(Spawn{{"Loot"}});
    fixture.run(1);
    ASSERT_TRUE(fixture[2].world.find("Loot"));
    fixture.network.setSide(2, 0);
    fixture.run(5);

    EXPECT_THAT(fixture.disagreements(), IsEmpty());
    EXPECT_TRUE(fixture[2].world.find("Gate"));
    EXPECT_FALSE(fixture[2].world.find("Loot"));
    EXPECT_EQ(fixture[2].runner("Guard"), 1);
    EXPECT_EQ(fixture[1].runner("Bob"), 2);
}

TEST(Handover, AWorldThatLeavesItsRoomRunsEverythingAgain) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    startChase(fixture);
    EXPECT_THAT(fixture[2].world.restore(fixture[2].world.save()).diagnostics().text(),
                HasSubstr("while it is shared"));
    fixture[2].room.reset();
    fixture.run(0.5);
    EXPECT_THAT(fixture[1].news, Contains("Peer 2 leaves"));
    EXPECT_EQ(fixture[1].runner("Bob"), 1);
    EXPECT_EQ(fixture[2].runner("Guard"), 0);
    EXPECT_TRUE(chasesBob(fixture[2]));
    EXPECT_TRUE(fixture[2].world.restore(fixture[2].world.save()));
}

} // namespace
} // namespace wits
