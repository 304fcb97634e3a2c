// Peers that are refused or kicked.
#include "intercepting_transport.hpp"
#include "net_fixture.hpp"

#include "core/random.hpp"

namespace wits {
namespace {

using Message = std::vector<std::byte>;

/// Two ordinary peers, and a third whose messages a test may change.
struct BadPeer : testing::Test {
    BadPeer() {
        fixture.gather({"Ann", "Bob"});
        auto transport = std::make_unique<InterceptingTransport>(fixture.network.connect());
        tap = transport.get();
        spare = std::move(transport);
    }

    NetFixture::Member& enter(const std::string& nodes = yard(), WorldOptions options = {}) {
        return fixture.arrive(Sim::of(nodes, std::move(options)), {"Cy"}, std::move(spare));
    }

    void expectPutOut(const std::string& reason) {
        fixture.run(1);
        EXPECT_THAT(std::string(fixture[3].room->refusal()), HasSubstr(reason));
        EXPECT_THAT(fixture[1].news, Contains(HasSubstr(reason)));
        fixture.leave(3);
        fixture[2].world.send(Damage{"Guard", 10});
        fixture.run(1);
        for (const auto& [id, peer] : fixture.members) {
            EXPECT_THAT(peer.room->peers(), ElementsAre(1, 2));
            EXPECT_EQ(peer.health("Guard"), 90);
        }
        EXPECT_THAT(fixture.disagreements(), IsEmpty());
    }

    NetFixture fixture{yard()};
    InterceptingTransport* tap = nullptr;
    std::unique_ptr<Transport> spare;
};

TEST_F(BadPeer, AnotherSceneIsRefused) {
    enter(yard(R"({"name": "Extra"})"));
    expectPutOut("the scenes differ");
}

TEST_F(BadPeer, ASceneThatDiffersInOneSettingIsRefused) {
    std::string nodes = yard();
    enter(nodes.replace(nodes.find("1000000"), 1, "2"));
    expectPutOut("the scenes differ");
}

TEST_F(BadPeer, AnotherSeedIsRefused) {
    enter(yard(), {.seed = 5});
    expectPutOut("the seeds differ: the room has 1, not 5");
}

TEST_F(BadPeer, AnotherVersionIsRefused) {
    tap->modifyOutgoing = [](Message& hello) {
        if (hello.at(1) == std::byte{0}) hello.at(2) = std::byte{99};
    };
    enter();
    expectPutOut("the protocol versions differ: one end has 3 and the other 99");
}

TEST_F(BadPeer, AMalformedMessageToTheHostAloneHasItDroppedByAll) {
    enter();
    fixture.run(1);
    tap->send(1, Delivery::unreliable, Message(9, std::byte{0xFF}));
    fixture.run(0.1);
    EXPECT_THAT(fixture[2].news, Contains("Peer 3 is dropped: it sent a malformed message"));
    expectPutOut("malformed");
}

TEST_F(BadPeer, AnOversizedMessageHasItDropped) {
    enter();
    fixture.run(1);
    tap->send(1, Delivery::reliable, Message(longestMessage + 1));
    expectPutOut("too long");
}

TEST_F(BadPeer, AFloodOfWellFormedMessagesHasItDropped) {
    NetFixture::Member& guest = enter();
    fixture.run(1);
    Message last;
    tap->modifyOutgoing = [&](Message& message) { last = message; };
    guest.world.send(Say{"Cy", "hello"});
    fixture.step();
    const Message speech = last;
    for (int count = 0; count < 10'000; ++count) tap->send(1, Delivery::reliable, speech);
    expectPutOut("too much too fast");
}

TEST(Damaged, MessagesOfEveryKindHarmNobodyOnADedicatedServer) {
    int dropped = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        NetFixture fixture(yard());
        fixture.gather({"", "Bob"});
        auto transport = std::make_unique<InterceptingTransport>(fixture.network.connect());
        Random random(seed);
        transport->modifyOutgoing = [&](Message& message) {
            if (random.below(24) != 0) return;
            const std::uint32_t at = random.below(static_cast<std::uint32_t>(message.size()));
            message[at] = static_cast<std::byte>(random.bits());
            if (random.below(4) == 0) message.resize(at);
        };
        NetFixture::Member& guest = fixture.arrive({"Cy"}, std::move(transport));
        fixture[1].room->setDebugView(true);
        fixture[1].world.send(SetOwner{"Guard", 3});
        fixture.run(0.3);
        guest.world.send(Walk{"Cy", {45, 0, -50}, 5});
        guest.world.send(Say{"Cy", "hello"});
        guest.world.send(Noise{{-40, 0, 38}, "bottle"});
        guest.world.send(SetDoor{"Gate", true});
        fixture.run(1.5);
        dropped += guest.room->refusal().empty() ? 0 : 1;
        fixture.crash(3);
        fixture.run(3);
        fixture[2].world.send(Damage{"Dummy", 10, "Bob"});
        fixture.run(0.2);
        ASSERT_THAT(fixture[1].room->peers(), ElementsAre(1, 2)) << seed;
        ASSERT_EQ(fixture[2].health("Dummy"), 1'000'000 - 10) << seed;
    }
    EXPECT_GT(dropped, 10);
}

} // namespace
} // namespace wits
