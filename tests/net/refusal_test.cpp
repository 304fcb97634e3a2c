// Peers that are not let in, or are put out.
#include "party.hpp"
#include "tap.hpp"

#include "core/random.hpp"

namespace wits {
namespace {

using Message = std::vector<std::byte>;

/// Two peers at play, and a third whose messages a test may change.
struct Unruly : testing::Test {
    Unruly() {
        party.gather({"Ann", "Bob"});
        auto transport = std::make_unique<Tap>(party.network.connect());
        tap = transport.get();
        spare = std::move(transport);
    }

    Party::Member& enter(const std::string& nodes = yard(), WorldOptions options = {}) {
        return party.arrive(Sim::of(nodes, std::move(options)), {"Cy"}, std::move(spare));
    }

    void expectPutOut(const std::string& reason) {
        party.run(1);
        EXPECT_THAT(std::string(party[3].room->refusal()), HasSubstr(reason));
        EXPECT_THAT(party[1].news, Contains(HasSubstr(reason)));
        party.leave(3);
        party[2].world.send(Damage{"Guard", 10});
        party.run(1);
        for (const auto& [id, peer] : party.members) {
            EXPECT_THAT(peer.room->peers(), ElementsAre(1, 2));
            EXPECT_EQ(peer.health("Guard"), 90);
        }
        EXPECT_THAT(party.disagreements(), IsEmpty());
    }

    Party party{yard()};
    Tap* tap = nullptr;
    std::unique_ptr<Transport> spare;
};

TEST_F(Unruly, AnotherSceneIsRefused) {
    enter(yard(R"({"name": "Extra"})"));
    expectPutOut("the scenes differ");
}

TEST_F(Unruly, ASceneThatDiffersInOneSettingIsRefused) {
    std::string nodes = yard();
    enter(nodes.replace(nodes.find("1000000"), 1, "2"));
    expectPutOut("the scenes differ");
}

TEST_F(Unruly, AnotherSeedIsRefused) {
    enter(yard(), {.seed = 5});
    expectPutOut("the seeds differ: the room has 1, not 5");
}

TEST_F(Unruly, AnotherVersionIsRefused) {
    tap->alters = [](Message& hello) {
        if (hello.at(1) == std::byte{0}) hello.at(2) = std::byte{99};
    };
    enter();
    expectPutOut("the protocol versions differ: one end has 1 and the other 99");
}

TEST_F(Unruly, AMalformedMessageToTheHostAloneHasItDroppedByAll) {
    enter();
    party.run(1);
    tap->send(1, Delivery::unreliable, Message(9, std::byte{0xFF}));
    party.run(0.1);
    EXPECT_THAT(party[2].news, Contains("Peer 3 is dropped: it sent a malformed message"));
    expectPutOut("malformed");
}

TEST_F(Unruly, AnOversizedMessageHasItDropped) {
    enter();
    party.run(1);
    tap->send(1, Delivery::reliable, Message(longestMessage + 1));
    expectPutOut("too long");
}

TEST_F(Unruly, AFloodOfWellFormedMessagesHasItDropped) {
    Party::Member& guest = enter();
    party.run(1);
    Message last;
    tap->alters = [&](Message& message) { last = message; };
    guest.world.send(Say{"Cy", "hello"});
    party.step();
    const Message speech = last;
    for (int count = 0; count < 10'000; ++count) tap->send(1, Delivery::reliable, speech);
    expectPutOut("too much too fast");
}

TEST(Damaged, MessagesOfEveryKindHarmNobodyOnADedicatedServer) {
    int dropped = 0;
    for (std::uint64_t seed = 1; seed <= 40; ++seed) {
        Party party(yard());
        party.gather({"", "Bob"});
        auto transport = std::make_unique<Tap>(party.network.connect());
        Random random(seed);
        transport->alters = [&](Message& message) {
            if (random.below(24) != 0) return;
            const std::uint32_t at = random.below(static_cast<std::uint32_t>(message.size()));
            message[at] = static_cast<std::byte>(random.bits());
            if (random.below(4) == 0) message.resize(at);
        };
        Party::Member& guest = party.arrive({"Cy"}, std::move(transport));
        party[1].room->setDebugView(true);
        party[1].world.send(SetOwner{"Guard", 3});
        party.run(0.3);
        guest.world.send(Walk{"Cy", {45, 0, -50}, 5});
        guest.world.send(Say{"Cy", "hello"});
        guest.world.send(Noise{{-40, 0, 38}, "bottle"});
        guest.world.send(SetDoor{"Gate", true});
        party.run(1.5);
        dropped += guest.room->refusal().empty() ? 0 : 1;
        party.crash(3);
        party.run(3);
        party[2].world.send(Damage{"Dummy", 10, "Bob"});
        party.run(0.2);
        ASSERT_THAT(party[1].room->peers(), ElementsAre(1, 2)) << seed;
        ASSERT_EQ(party[2].health("Dummy"), 1'000'000 - 10) << seed;
    }
    EXPECT_GT(dropped, 10);
}

} // namespace
} // namespace wits
