// Commands, hits and noises between peers, and who may send them.
#include "party.hpp"

namespace wits {
namespace {

TEST(Letters, ApplyOnceAndInOrderWhileTheirCharacterIsPassedRound) {
    Party party(yard(), badNetwork());
    party.gather({"Ann", "Bob", "Cy"});
    party[1].world.send(TunePreset{"guard", json(R"({"brain": "dummy"})")});
    constexpr int rounds = 40;
    for (int round = 1; round <= rounds; ++round) {
        party[1].world.send(SetOwner{"Dummy", round % 3 + 1});
        party[1].world.send(SetOwner{"Guard", round % 3 + 1});
        party[2].world.send(Damage{"Dummy", 1});
        party[2].world.send(Set{"Dummy", "round", round});
        party[3].world.send(Noise{{0, 0, -3}, "bottle"});
        party.run(0.4);
    }
    party.run(20);
    std::size_t heard = 0;
    for (const auto& [id, peer] : party.members) {
        EXPECT_EQ(peer.health("Dummy"), 1'000'000 - rounds);
        EXPECT_EQ(peer.count(EventType::damaged), rounds);
        EXPECT_EQ(peer.key("Dummy", "round").signedVarint(), rounds);
        heard += peer.count(EventType::heard, "Guard");
    }
    EXPECT_EQ(heard, rounds);
}

TEST(Letters, OutlastAReconnection) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    party.network.setSide(2, 1);
    for (int second = 0; second < 6; ++second) {
        party[2].world.send(Damage{"Ann", 1});
        party.run(1);
    }
    party.network.setSide(2, 0);
    party.run(1);
    EXPECT_EQ(party[1].count(EventType::damaged), 6);
    EXPECT_EQ(party[2].health("Ann"), 94);
    EXPECT_THAT(party[1].news, Contains("Peer 2 is back"));
}

TEST(Letters, MayNameWhatAnEarlierOneMakes) {
    Party party(yard(), badNetwork());
    party.gather({"Ann", "Bob", "Cy"});
    party[1].world.send(SetOwner{"Guard", 3});
    World& guest = party[2].world;
    guest.send(Define{
        "waves",
        json(
            R"({"formatVersion": 1, "id": "waves", "root": {"kind": "ai.status", "label": "waving", "params": {"status": "running"}}})")});
    guest.send(DefinePreset{"greeter", json(R"({"base": "dummy", "brain": "waves"})")});
    const Entity spawned =
        guest.send(Spawn{{"Newcomer", {{9, 0, 30}}, {component::Brain{.preset = "greeter"}}}}).entity;
    guest.send(Damage{spawned, 10});
    guest.send(SetPreset{"Guard", "greeter"});
    guest.send(SetLeader{"Guard", "Newcomer"});
    party.run(12);
    for (const auto& [id, peer] : party.members) {
        EXPECT_THAT(peer.rejections(), IsEmpty());
        EXPECT_EQ(peer.world.find("Newcomer"), spawned);
        EXPECT_EQ(peer.count(EventType::damaged, "Newcomer"), 1);
        EXPECT_EQ(peer.state("Guard"), "waving");
    }
}

TEST(Letters, ARejectionComesBackToItsSenderAlone) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    const Ticket ticket = party[2].world.schedule({SetPreset{"Guard", "gaurd"}, {}, "orders.jsonl", 7});
    party[2].world.send(SetOwner{"Guard", 9});
    party[2].world.send(Despawn{"Nobody"});
    party.run(1);
    EXPECT_THAT(party[1].rejections(), IsEmpty());
    EXPECT_THAT(party[2].rejections(),
                ElementsAre(HasSubstr("no entity called \"Nobody\""), HasSubstr("did you mean \"guard\""),
                            "there is no peer 9 in this room"));
    const Event rejected = party[2].all(EventType::rejected, "Guard").at(0).event;
    EXPECT_EQ(rejected.ticket(), ticket.number);
    EXPECT_EQ(rejected.file(), "orders.jsonl");
    EXPECT_EQ(rejected.line(), 7);

    party[1].world.send(Despawn{"Guard"});
    party[2].world.send(Heal{"Guard", 1});
    party[2].world.send(Despawn{"Dummy"});
    party[2].world.send(Say{"Bob", std::string(300'000, 'a')});
    party.run(1);
    EXPECT_THAT(party[2].rejections(), testing::IsSupersetOf({HasSubstr("despawned"), HasSubstr("256 KiB")}));
    EXPECT_EQ(party[2].rejections().size(), 5);
}

TEST(Letters, HitsPassThePipelineWhereTheyLandAndAreCapped) {
    Party party(yard(R"({"components": [{"component": "settings", "maxRemoteDamage": 40}]})"));
    party.gather({"Ann", "Bob"});
    party[1].world.send(SetComponent{"Dummy", Health{.most = 1000, .resistances = {{"fire", 0.5F}}}});
    party[2].world.send(Damage{"Dummy", 900, "Bob", "fire"});
    party[2].world.send(Damage{"Ann", 10, "Bob"});
    party.run(0.5);
    EXPECT_EQ(party[2].health("Dummy"), 980);
    EXPECT_EQ(party[2].health("Ann"), 100) << "friendly fire is off";
    party[2].world.send(Teleport{"Bob", Vec3{-40, 0, 35}});
    party[2].world.send(Shoot{"Bob", EntityRef("Dummy"), 900});
    party[1].world.send(Damage{"Dummy", 500});
    party.run(0.5);
    EXPECT_EQ(party[2].health("Dummy"), 440);
    party[2].world.send(Heal{"Dummy", 900});
    party.run(0.5);
    EXPECT_EQ(party[2].health("Dummy"), 480);
}

TEST(Letters, RelationsAndSquadsChangeForEveryone) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    World& guest = party[2].world;
    guest.send(SetOwner{"Guard", 2});
    guest.send(JoinSquad{"Guard", "red"});
    guest.send(JoinSquad{"Dummy", "red"});
    party[1].world.send(SetRelation{"enemies", "players", Relation::neutral});
    party.run(0.5);
    guest.send(MergeSquads{"red", "blue"});
    guest.send(Teleport{"Bob", Vec3{0, 0, 5}});
    party.run(3);
    EXPECT_EQ(party[2].state("Guard"), "patrol");
    EXPECT_EQ(party[1].bearing("Guard").squad, Symbol("blue"));
    EXPECT_EQ(party[2].bearing("Dummy").squad, Symbol("blue"));
}

TEST(Letters, AGreatManyAtOnceAreNotTakenForAFlood) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    const std::string text(2'000, 'x');
    for (int count = 0; count < 3'000; ++count) party[2].world.send(Set{"Dummy", "note", text + std::to_string(count)});
    EXPECT_TRUE(party.runUntil(20, [&] { return party[1].key("Dummy", "note").text() == text + "2999"; }));
    EXPECT_THAT(party[1].room->peers(), ElementsAre(1, 2));
}

TEST(Rights, OnADedicatedServerAGuestOnlyPlaysItsOwnPlayer) {
    Party party(yard());
    party.gather({"", "Bob", "Cy"});
    World& guest = party[2].world;
    guest.send(Teleport{"Bob", Vec3{0, 0, -8}});
    guest.send(Say{"Bob", "hello"});
    guest.send(Noise{{0, 0, -5}, "bottle"});
    guest.send(Damage{"Guard", 5, "Bob"});
    guest.send(Shoot{"Bob", EntityRef("Guard"), 10});
    party.run(0.5);
    EXPECT_THAT(party[2].rejections(), IsEmpty());
    EXPECT_EQ(party[3].health("Guard"), 85);
    EXPECT_EQ(party[3].all(EventType::said).at(0).event.text(), "hello");
    EXPECT_EQ(party[1].count(EventType::heard, "Guard"), 2);

    const std::vector<Command> forbidden{Despawn{"Guard"},          SetOwner{"Guard", 2},
                                         Teleport{"Cy", Vec3{}},    Damage{"Guard", 5, "Cy"},
                                         Heal{"Bob", 5, "Bob"},     Say{"Guard", "I yield"},
                                         Spawn{{"Loot"}},           TunePreset{"guard", json("{}")},
                                         SetTeam{"Bob", "enemies"}, Noise{{}, "bottle", {}, "Cy"}};
    for (const Command& command : forbidden) guest.send(command);
    party.run(1);
    EXPECT_EQ(party[2].rejections().size(), forbidden.size());
    EXPECT_THAT(party[2].rejections(), testing::Each(HasSubstr("the host does not let a guest")));
    EXPECT_EQ(party[1].health("Guard"), 85);
}

TEST(Rights, AServerMayLendAGuestACharacterAndAllowSomeCommands) {
    Party party(yard());
    party.arrive({.guestsMay = Texts{"setDoor"}});
    party.gather({"Bob", "Cy"});
    party[1].world.send(SetOwner{"Guard", 2});
    party[3].world.send(Teleport{"Cy", Vec3{0, 0, 3}});
    party[3].world.send(SetDoor{"Gate", true});
    EXPECT_TRUE(party.runUntil(5, [&] { return party[1].health("Cy") < 100; }));
    EXPECT_EQ(party[3].runner("Guard"), 2);
    EXPECT_TRUE(party[2].world.clear({40, 1, 38}, {40, 1, 42}));
}

TEST(Players, OneIsSpawnedForAPeerThatNamesNoneAndGoesWithIt) {
    Party party(yard());
    party.gather({""});
    Party::Member& guest = party.arrive({.spawnPlayerAt = Vec3{20, 0, -30}});
    ASSERT_TRUE(party.runUntil(1, [&] { return static_cast<bool>(guest.room->player()); }));
    guest.world.send(SetPose{guest.room->player(), Vec3{20.1F, 0, -30}});
    party.run(2.5);
    EXPECT_EQ(party[1].at("Player 2"), (Vec3{20.1F, 0, -30}));
    party.leave(2);
    party.run(3);
    EXPECT_FALSE(party[1].world.find("Player 2"));
}

TEST(Players, OneThatIsTakenIsRefusedUntilItsPeerHasGone) {
    Party party(yard());
    party.gather({"Ann", "Bob"});
    Party::Member& rival = party.arrive({"Bob"});
    party.run(1);
    EXPECT_EQ(rival.room->refusal(), "it cannot have that player: peer 2 has it");
    EXPECT_THAT(party[1].room->peers(), ElementsAre(1, 2));
    party.leave(3);
    party.leave(2);
    party.gather({"Bob"});
    EXPECT_EQ(party[1].runner("Bob"), 4);
}

TEST(Players, BadOptionsAreExplained) {
    SimulatedNetwork network;
    const std::unique_ptr<Transport> transport = network.connect();
    Sim sim = Sim::of(yard());
    const auto whyNot = [&](const RoomOptions& options) {
        return Room::host(sim.world, *transport, options).diagnostics().text();
    };
    EXPECT_THAT(whyNot({"Anne"}), HasSubstr("no player node called \"Anne\"; did you mean \"Ann\"?"));
    EXPECT_THAT(whyNot({"Guard"}), HasSubstr("no player node called \"Guard\""));
    EXPECT_THAT(whyNot({.spawnPlayerAt = Vec3{NAN, 0, 0}}), HasSubstr("not within the world"));
    EXPECT_THAT(whyNot({.guestsMay = Texts{"setDor"}}), HasSubstr("did you mean \"setDoor\"?"));
    const Result<Room> first = Room::host(sim.world, *transport);
    EXPECT_THAT(whyNot({}), HasSubstr("in a room already"));
}

} // namespace
} // namespace wits
