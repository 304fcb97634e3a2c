// Commands, hits and noises between peers, and who may send them.
#include "net_fixture.hpp"

namespace wits {
namespace {

TEST(ReliableCommands, ApplyOnceAndInOrderWhileTheirCharacterIsPassedRound) {
    NetFixture fixture(yard(), badNetwork());
    fixture.gather({"Ann", "Bob", "Cy"});
    fixture[1].world.send(TunePreset{"guard", json(R"({"brain": "dummy"})")});
    constexpr int rounds = 40;
    for (int round = 1; round <= rounds; ++round) {
        fixture[1].world.send(SetOwner{"Dummy", round % 3 + 1});
        fixture[1].world.send(SetOwner{"Guard", round % 3 + 1});
        fixture[2].world.send(Damage{"Dummy", 1});
        fixture[2].world.send(Set{"Dummy", "round", round});
        fixture[3].world.send(Noise{{0, 0, -3}, "bottle"});
        fixture.run(0.4);
    }
    fixture.run(20);
    std::size_t heard = 0;
    for (const auto& [id, peer] : fixture.members) {
        EXPECT_EQ(peer.health("Dummy"), 1'000'000 - rounds);
        EXPECT_EQ(peer.count(EventType::damaged), rounds);
        EXPECT_EQ(peer.key("Dummy", "round").integer(), rounds);
        heard += peer.count(EventType::heard, "Guard");
    }
    EXPECT_EQ(heard, rounds);
}

TEST(ReliableCommands, OutlastAReconnection) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    fixture.network.setSide(2, 1);
    for (int second = 0; second < 6; ++second) {
        fixture[2].world.send(Damage{"Ann", 1});
        fixture.run(1);
    }
    fixture.network.setSide(2, 0);
    fixture.run(1);
    EXPECT_EQ(fixture[1].count(EventType::damaged), 6);
    EXPECT_EQ(fixture[2].health("Ann"), 94);
    EXPECT_THAT(fixture[1].news, Contains("Peer 2 is back"));
}

TEST(ReliableCommands, MayNameWhatAnEarlierOneMakes) {
    NetFixture fixture(yard(), badNetwork());
    fixture.gather({"Ann", "Bob", "Cy"});
    fixture[1].world.send(SetOwner{"Guard", 3});
    World& guest = fixture[2].world;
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
    fixture.run(12);
    for (const auto& [id, peer] : fixture.members) {
        EXPECT_THAT(peer.rejections(), IsEmpty());
        EXPECT_EQ(peer.world.find("Newcomer"), spawned);
        EXPECT_EQ(peer.count(EventType::damaged, "Newcomer"), 1);
        EXPECT_EQ(peer.state("Guard"), "waving");
    }
}

TEST(ReliableCommands, ARejectionComesBackToItsSenderAlone) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    const Ticket ticket = fixture[2].world.schedule({SetPreset{"Guard", "gaurd"}, {}, "orders.jsonl", 7});
    fixture[2].world.send(SetOwner{"Guard", 9});
    fixture[2].world.send(Despawn{"Nobody"});
    fixture.run(1);
    EXPECT_THAT(fixture[1].rejections(), IsEmpty());
    EXPECT_THAT(fixture[2].rejections(),
                ElementsAre(HasSubstr("no entity called \"Nobody\""), HasSubstr("did you mean \"guard\""),
                            "there is no peer 9 in this room"));
    const Event rejected = fixture[2].all(EventType::rejected, "Guard").at(0).event;
    EXPECT_EQ(rejected.ticket(), ticket.number);
    EXPECT_EQ(rejected.file(), "orders.jsonl");
    EXPECT_EQ(rejected.line(), 7);

    fixture[1].world.send(Despawn{"Guard"});
    fixture[2].world.send(Heal{"Guard", 1});
    fixture[2].world.send(Despawn{"Dummy"});
    fixture[2].world.send(Say{"Bob", std::string(300'000, 'a')});
    fixture.run(1);
    EXPECT_THAT(fixture[2].rejections(), testing::IsSupersetOf({HasSubstr("despawned"), HasSubstr("256 KiB")}));
    EXPECT_EQ(fixture[2].rejections().size(), 5);
}

TEST(ReliableCommands, HitsPassThePipelineWhereTheyLandAndAreCapped) {
    NetFixture fixture(yard(R"({"components": [{"component": "settings", "maxRemoteDamage": 40}]})"));
    fixture.gather({"Ann", "Bob"});
    fixture[1].world.send(SetComponent{"Dummy", Health{.most = 1000, .resistances = {{"fire", 0.5F}}}});
    fixture[2].world.send(Damage{"Dummy", 900, "Bob", "fire"});
    fixture[2].world.send(Damage{"Ann", 10, "Bob"});
    fixture.run(0.5);
    EXPECT_EQ(fixture[2].health("Dummy"), 980);
    EXPECT_EQ(fixture[2].health("Ann"), 100) << "friendly fire is off";
    fixture[2].world.send(Teleport{"Bob", Vec3{-40, 0, 35}});
    fixture[2].world.send(Shoot{"Bob", EntityRef("Dummy"), 900});
    fixture[1].world.send(Damage{"Dummy", 500});
    fixture.run(0.5);
    EXPECT_EQ(fixture[2].health("Dummy"), 440);
    fixture[2].world.send(Heal{"Dummy", 900});
    fixture.run(0.5);
    EXPECT_EQ(fixture[2].health("Dummy"), 480);
}

TEST(ReliableCommands, RelationsAndSquadsChangeForEveryone) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    World& guest = fixture[2].world;
    guest.send(SetOwner{"Guard", 2});
    guest.send(JoinSquad{"Guard", "red"});
    guest.send(JoinSquad{"Dummy", "red"});
    fixture[1].world.send(SetRelation{"enemies", "players", Relation::neutral});
    fixture.run(0.5);
    guest.send(MergeSquads{"red", "blue"});
    guest.send(Teleport{"Bob", Vec3{0, 0, 5}});
    fixture.run(3);
    EXPECT_EQ(fixture[2].state("Guard"), "patrol");
    EXPECT_EQ(fixture[1].bearing("Guard").squad, Symbol("blue"));
    EXPECT_EQ(fixture[2].bearing("Dummy").squad, Symbol("blue"));
}

TEST(ReliableCommands, AGreatManyAtOnceAreNotTakenForAFlood) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    const std::string text(2'000, 'x');
    for (int count = 0; count < 3'000; ++count)
        fixture[2].world.send(Set{"Dummy", "note", text + std::to_string(count)});
    EXPECT_TRUE(fixture.runUntil(20, [&] { return fixture[1].key("Dummy", "note").text() == text + "2999"; }));
    EXPECT_THAT(fixture[1].room->peers(), ElementsAre(1, 2));
}

TEST(Rights, OnADedicatedServerAGuestOnlyPlaysItsOwnPlayer) {
    NetFixture fixture(yard());
    fixture.gather({"", "Bob", "Cy"});
    World& guest = fixture[2].world;
    guest.send(Teleport{"Bob", Vec3{0, 0, -8}});
    guest.send(Say{"Bob", "hello"});
    guest.send(Noise{{0, 0, -5}, "bottle"});
    guest.send(Damage{"Guard", 5, "Bob"});
    guest.send(Shoot{"Bob", EntityRef("Guard"), 10});
    fixture.run(0.5);
    EXPECT_THAT(fixture[2].rejections(), IsEmpty());
    EXPECT_EQ(fixture[3].health("Guard"), 85);
    EXPECT_EQ(fixture[3].all(EventType::said).at(0).event.text(), "hello");
    EXPECT_EQ(fixture[1].count(EventType::heard, "Guard"), 2);

    const std::vector<Command> forbidden{Despawn{"Guard"},          SetOwner{"Guard", 2},
                                         Teleport{"Cy", Vec3{}},    Damage{"Guard", 5, "Cy"},
                                         Heal{"Bob", 5, "Bob"},     Say{"Guard", "I yield"},
                                         Spawn{{"Loot"}},           TunePreset{"guard", json("{}")},
                                         SetTeam{"Bob", "enemies"}, Noise{{}, "bottle", {}, "Cy"}};
    for (const Command& command : forbidden) guest.send(command);
    fixture.run(1);
    EXPECT_EQ(fixture[2].rejections().size(), forbidden.size());
    EXPECT_THAT(fixture[2].rejections(), testing::Each(HasSubstr("the host does not let a guest")));
    EXPECT_EQ(fixture[1].health("Guard"), 85);
}

TEST(Rights, AServerMayLendAGuestACharacterAndAllowSomeCommands) {
    NetFixture fixture(yard());
    fixture.arrive({.guestsMay = Texts{"setDoor"}});
    fixture.gather({"Bob", "Cy"});
    fixture[1].world.send(SetOwner{"Guard", 2});
    fixture[3].world.send(Teleport{"Cy", Vec3{0, 0, 3}});
    fixture[3].world.send(SetDoor{"Gate", true});
    EXPECT_TRUE(fixture.runUntil(5, [&] { return fixture[1].health("Cy") < 100; }));
    EXPECT_EQ(fixture[3].runner("Guard"), 2);
    EXPECT_TRUE(fixture[2].world.clear({40, 1, 38}, {40, 1, 42}));
}

TEST(Players, OneIsSpawnedForAPeerThatNamesNoneAndGoesWithIt) {
    NetFixture fixture(yard());
    fixture.gather({""});
    NetFixture::Member& guest = fixture.arrive({.spawnPlayerAt = Vec3{20, 0, -30}});
    ASSERT_TRUE(fixture.runUntil(1, [&] { return static_cast<bool>(guest.room->player()); }));
    guest.world.send(SetPose{guest.room->player(), Vec3{20.1F, 0, -30}});
    fixture.run(2.5);
    EXPECT_EQ(fixture[1].at("Player 2"), (Vec3{20.1F, 0, -30}));
    fixture.leave(2);
    fixture.run(3);
    EXPECT_FALSE(fixture[1].world.find("Player 2"));
}

TEST(Players, OneThatIsTakenIsRefusedUntilItsPeerHasGone) {
    NetFixture fixture(yard());
    fixture.gather({"Ann", "Bob"});
    NetFixture::Member& rival = fixture.arrive({"Bob"});
    fixture.run(1);
    EXPECT_EQ(rival.room->refusal(), "it cannot have that player: peer 2 has it");
    EXPECT_THAT(fixture[1].room->peers(), ElementsAre(1, 2));
    fixture.leave(3);
    fixture.leave(2);
    fixture.gather({"Bob"});
    EXPECT_EQ(fixture[1].runner("Bob"), 4);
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
