// Characters changing runners.
#include "party.hpp"
#include "tap.hpp"

namespace wits {
namespace {

/// Leaves the guard hurt, and running after Bob, who runs along +Z just as fast.
void startChase(Party& party) {
    World& bobs = party[2].world;
    bobs.send(Teleport{"Bob", Vec3{0, 0, 6}});
    bobs.send(Damage{"Guard", 35, "Bob"});
    ASSERT_TRUE(party.runUntil(6, [&] { return party[2].state("Guard") != "patrol"; }));
    bobs.send(Walk{"Bob", {0, 0, 58}, 4});
    party.run(1);
}

bool chasesBob(const Party::Member& peer) {
    const std::span<const Spot> spots = peer.spots("Guard");
    return !spots.empty() && spots[0].who == peer.world.find("Bob") && spots[0].attacker &&
           (peer.state("Guard") == "chase" || peer.state("Guard") == "attack");
}

/// Once Bob has gone, only a guard that knows its home goes back to it.
void expectGoesHome(Party& party) {
    party[2].world.send(Teleport{"Bob", Vec3{55, 0, -55}});
    EXPECT_TRUE(party.runUntil(70, [&] { return party[2].state("Guard") == "patrol"; }));
    party.run(3);
    for (const auto& [id, peer] : party.members) {
        EXPECT_LT(groundDistance(peer.at("Guard"), {}), 1);
        EXPECT_EQ(peer.health("Guard"), 65);
    }
}

TEST(Handover, HomeIsWhereTheRoomFirstHadItAndNotWhereALateGuestFindsIt) {
    const Vec3 post{20, 0, 20};
    Party party(yard());
    Party::Member& host = party.arrive();
    host.world.send(Spawn{{"Sentry", {post}, {component::Brain{}}}});
    party.run(1);
    host.world.send(Teleport{"Sentry", Vec3{20, 0, 45}});
    Party::Member& guest = party.arrive();
    party.run(1);
    host.world.send(SetOwner{"Sentry", 2});
    ASSERT_TRUE(party.runUntil(5, [&] { return guest.runner("Sentry") == 2; }));
    EXPECT_GT(groundDistance(guest.at("Sentry"), post), 10);
    party.run(20);
    EXPECT_LT(groundDistance(guest.at("Sentry"), post), 1);
}

TEST(Handover, WhenTheHostVanishesInMidChaseTheLowestPeerGoesOn) {
    Party party(yard(), {.delay = Duration::seconds(0.05)});
    party.gather({"Ann", "Bob", "Cy"});
    startChase(party);
    const Vec3 left = party[1].at("Guard");
    party.crash(1);

    ASSERT_TRUE(party.runUntil(3, [&] { return party[3].runner("Guard") == 2 && party[2].runner("Guard") == 2; }));
    EXPECT_LT(length(party[2].at("Guard") - left), 2);
    party.run(0.5);
    EXPECT_TRUE(chasesBob(party[2]));
    EXPECT_EQ(party[2].count(EventType::spotted, "Guard"), 0) << "it goes on, and does not start again";
    EXPECT_THAT(party[3].news,
                testing::IsSupersetOf({"Peer 1 is lost: it stopped answering", "Peer 2 is now the host"}));
    expectGoesHome(party);
}

TEST(Handover, WhenAnOwnerVanishesTheHostStandsInAndYieldsOnItsReturn) {
    Party party(yard());
    party.gather({"Ann", "Bob", "Cy"});
    party[1].world.send(SetOwner{"Guard", 3});
    startChase(party);
    party.network.setSide(3, 1);
    ASSERT_TRUE(party.runUntil(3, [&] { return party[1].runner("Guard") == 1 && party[2].runner("Guard") == 1; }));
    party.run(0.5);
    EXPECT_TRUE(chasesBob(party[1]));
    EXPECT_EQ(party[3].runner("Guard"), 3);

    party.network.setSide(3, 0);
    party.run(1);
    for (const auto& [id, peer] : party.members) EXPECT_EQ(peer.runner("Guard"), 3);
    expectGoesHome(party);
}

TEST(Handover, ThereAndBackInMidChaseNeverJumps) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Party party(yard(), seed == 0 ? NetworkConditions{} : badNetwork(seed));
        party.gather({"Ann", "Bob", "Cy"});
        startChase(party);
        std::map<PeerId, Vec3> before;
        const auto watch = [&] {
            for (const auto& [id, peer] : party.members) {
                const Vec3 now = peer.at("Guard");
                // It runs 0.15 m in a step.
                EXPECT_LT(length(now - std::exchange(before.try_emplace(id, now).first->second, now)), 0.4F) << id;
            }
        };
        for (const PeerId owner : {3, 1}) {
            party[2].world.send(SetOwner{"Guard", owner});
            ASSERT_TRUE(party.runUntil(5, [&] {
                watch();
                return party[owner].runner("Guard") == owner;
            }));
            party.run(1.5, watch);
            EXPECT_TRUE(chasesBob(party[owner]));
        }
        expectGoesHome(party);
        for (const auto& [id, peer] : party.members) EXPECT_EQ(peer.count(EventType::ownerChanged, "Guard"), 2);
    }
}

TEST(Handover, LateMessagesFromTheOldOwnerAreIgnored) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    auto transport = std::make_unique<Tap>(party.network.connect());
    Tap& tap = *transport;
    Party::Member& onlooker = party.arrive({}, std::move(transport));
    party.gather({});
    startChase(party);

    // All that peer 1 says of the guard in its last second with it comes after peer 2 has had it for two.
    tap.holds = [](const Arrival& arrival) { return arrival.peer == 1; };
    party.run(1);
    party[1].world.send(SetOwner{"Guard", 2});
    party[1].world.send(Damage{"Guard", 5});
    party.run(2);
    ASSERT_EQ(onlooker.runner("Guard"), 2);
    ASSERT_GT(tap.held.size(), 10);
    tap.holds = nullptr;
    party.run(1, [&] {
        EXPECT_EQ(onlooker.runner("Guard"), 2);
        EXPECT_EQ(onlooker.health("Guard"), 60);
        EXPECT_LT(length(onlooker.at("Guard") - party[2].at("Guard")), 0.5F);
    });
}

TEST(Handover, CarriesTheBlackboardAndCooldowns) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party[2].world.send(Set{"Guard", "orders", "hold", Duration::seconds(4)});
    party[2].world.send(Teleport{"Bob", Vec3{0, 0, 1.2F}});
    party.run(1.5);
    for (int turn = 0; turn < 10; ++turn) {
        party[1].world.send(SetOwner{"Guard", 2 - turn % 2});
        party.run(0.2);
        EXPECT_EQ(party[2 - turn % 2].key("Guard", "orders").text(), "hold");
    }
    party.run(2);
    EXPECT_EQ(party[1].key("Guard", "orders"), Value());
    const auto blows = party[1].all(EventType::acted, "Guard");
    ASSERT_GE(blows.size(), 3);
    for (std::size_t blow = 1; blow < blows.size(); ++blow) EXPECT_GT(blows[blow].time - blows[blow - 1].time, 0.9);
}

TEST(Handover, BothSidesOfAPartitionPlayOnAndHealIntoOne) {
    Party party(yard());
    party.gather({"Ann", "Bob", "Cy"});
    party.network.setSide(1, 1);
    party.run(3);
    EXPECT_EQ(party[1].runner("Dummy"), 1);
    EXPECT_EQ(party[3].runner("Dummy"), 2);
    party[1].world.send(Damage{"Dummy", 1});
    party[3].world.send(Damage{"Dummy", 20});
    party[3].world.send(TunePreset{"guard", json(R"({"combat": {"health": {"max": 250}}})")});
    party[3].world.send(Despawn{"Gate"});
    for (const PeerId side : {1, 3}) {
        party[side].world.send(Spawn{{"Twin", {{20, 0, 20}}, {component::Body{}}}});
        party[side].world.send(Spawn{{"Own" + std::to_string(side)}});
    }
    party.run(1);
    party.network.setSide(1, 0);
    party.run(5);

    EXPECT_THAT(party.disagreements(), IsEmpty());
    EXPECT_EQ(party[1].runner("Dummy"), 1);
    EXPECT_EQ(party[1].health("Dummy"), 1'000'000 - 21);
    EXPECT_EQ(party[1].bearing("Guard").maxHealth, 250);
    EXPECT_FALSE(party[1].world.find("Gate"));
    for (const char* name : {"Twin", "Own1", "Own3"}) EXPECT_TRUE(party[1].world.find(name)) << name;
}

TEST(Handover, ADedicatedServersWordStandsAfterAPartition) {
    Party party(yard());
    party.gather({"", "Bob"});
    party.network.setSide(2, 1);
    party.run(3);
    party[2].world.send(Despawn{"Gate"});
    party[2].world.send(SetOwner{"Guard", 2});
    party[2].world.send(Spawn{{"Loot"}});
    party.run(1);
    ASSERT_TRUE(party[2].world.find("Loot"));
    party.network.setSide(2, 0);
    party.run(5);

    EXPECT_THAT(party.disagreements(), IsEmpty());
    EXPECT_TRUE(party[2].world.find("Gate"));
    EXPECT_FALSE(party[2].world.find("Loot"));
    EXPECT_EQ(party[2].runner("Guard"), 1);
    EXPECT_EQ(party[1].runner("Bob"), 2);
}

TEST(Handover, AWorldThatLeavesItsRoomRunsEverythingAgain) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    startChase(party);
    EXPECT_THAT(party[2].world.restore(party[2].world.save()).diagnostics().text(), HasSubstr("while it is shared"));
    party[2].room.reset();
    party.run(0.5);
    EXPECT_THAT(party[1].news, Contains("Peer 2 leaves"));
    EXPECT_EQ(party[1].runner("Bob"), 1);
    EXPECT_EQ(party[2].runner("Guard"), 0);
    EXPECT_TRUE(chasesBob(party[2]));
    EXPECT_TRUE(party[2].world.restore(party[2].world.save()));
}

} // namespace
} // namespace wits
