// A guest of a dedicated server that sends hand-made messages.
#include "net_fixture.hpp"

#include "net/peer_table.hpp"
#include "support/blocks.hpp"
#include "support/keep.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

struct Forgery : testing::Test {
    Forgery() { fixture.gather({"", "Bob", "Cy"}); }

    /// Returns the serialized state of the entity `name` in the guest's world.
    Block stateOf(const std::string& name) {
        WorldState& world = WorldState::of(fixture[3].world);
        Archive archive(Archive::Purpose::wire);
        world.serialize(archive, world.sim.entities.findByName(name));
        return Block::of(archive.bytes());
    }

    /// Sends a checkpoint from the guest, which then falls silent.
    void send(const net::Checkpoint::Header& header, const Block& state) {
        net::WireWriter out;
        out.varint(0).byte(static_cast<std::uint8_t>(net::MessageType::checkpoint)).flag(true).entity({UINT32_MAX});
        net::writeCheckpoint(out, *net::makeCheckpoint(header, state.contents()), nullptr);
        for (const PeerId peer : {1, 2}) fixture[3].transport->send(peer, Delivery::reliable, out.bytes);
        stepOtherPeers();
    }

    void sendAsCy(const Block& state, net::Ownership ownership = {1, 1, 3}, net::AckTable acks = {}) {
        send({fixture[1].world.find("Cy"), ownership, std::move(acks), 99, fixture[3].world.now(), "Cy"}, state);
    }

    void stepOtherPeers() {
        for (int step = 0; step < 15; ++step) {
            fixture.network.advance(Duration::hz(30));
            for (const PeerId peer : {1, 2}) fixture[peer].step();
        }
    }

    void expectPresent(const std::vector<PeerId>& peers) {
        for (const PeerId peer : {1, 2}) EXPECT_EQ(fixture[peer].room->peers(), peers);
    }

    NetFixture fixture{yard()};
};

TEST_F(Forgery, AnHonestCheckpointIsBelieved) {
    Block state = stateOf("Cy");
    state.at("entities/identity/userData").set(0, 42);
    sendAsCy(state);
    expectPresent({1, 2, 3});
    EXPECT_EQ(fixture[2].body("Cy").userData, 42);
}

TEST_F(Forgery, AMalformedCheckpointHasItsSenderDroppedAndIsNotTakenOver) {
    Block state = stateOf("Cy");
    state.at("entities/pose/position").set(0, NAN);
    sendAsCy(state, {2, 3, 1});
    expectPresent({1, 2});
    EXPECT_EQ(fixture[1].at("Cy"), (Vec3{50, 0, -50}));
    EXPECT_EQ(fixture[2].runner("Cy"), 1);
}

TEST_F(Forgery, APlayerCannotMakeItselfSomethingElse) {
    for (const char* other : {"Guard", "Gate"}) {
        sendAsCy(stateOf(other));
        for (const PeerId peer : {1, 2}) {
            EXPECT_TRUE(fixture[peer].bearing("Cy").player) << other;
            EXPECT_FALSE(fixture[peer].bearing("Cy").preset) << other;
        }
    }
}

TEST_F(Forgery, NorIsAnHonestGuestAskedTo) {
    fixture[1].world.send(SetComponent{"Cy", component::Brain{}});
    fixture[1].world.send(SetComponent{"Cy", Health{.most = 40}});
    fixture.run(1);
    EXPECT_THAT(fixture[1].rejections(), ElementsAre(HasSubstr("give it to the host first")));
    EXPECT_EQ(fixture[2].health("Cy"), 40);
}

TEST_F(Forgery, AnEntityCannotBePutBeyondTheHostsReach) {
    sendAsCy(stateOf("Cy"), {UINT64_MAX, 3, 3});
    sendAsCy(stateOf("Cy"), {1, 1, 3}, {{1, UINT64_MAX}});
    fixture.leave(3);
    fixture[1].world.send(SetOwner{"Cy", 2});
    fixture.run(1);
    EXPECT_EQ(fixture[2].runner("Cy"), 2);
}

TEST_F(Forgery, WhatIsHandedOverAtTheEdgeOfItsRangeDoesNotGetTheHostDropped) {
    fixture[1].world.send(SetOwner{"Guard", 3});
    fixture.run(0.5);
    Block state = stateOf("Guard");
    state.at("characters/target").set(0, UINT64_MAX);
    state.at("characters/clockLead").set(0, distantPast.flicks);
    state.at("entities/pose/position").set(0, 4e6F);
    send({fixture[1].world.find("Guard"), {2, 3, 1}, {{1, 1}}, 99, Duration::seconds(-1e8), "Guard"}, state);
    for (int round = 0; round < 4; ++round) stepOtherPeers();
    expectPresent({1, 2, 3});
    EXPECT_EQ(fixture[2].runner("Guard"), 1);
}

TEST(ForgedSpeech, CarriesNoFurtherThanAScriptCanHear) {
    NetFixture fixture("");
    fixture.arrive(Sim(keepAfter(0)), {});
    fixture.arrive(Sim(keepAfter(0)), {"Player"});
    fixture.run(1);
    net::WireWriter out;
    out.varint(0)
        .byte(static_cast<std::uint8_t>(net::MessageType::effect))
        .byte(static_cast<std::uint8_t>(EventType::said));
    out.entity(fixture[1].world.find("Player")).entity({}).vec3({8, 0, 10}).amount(1e9F);
    out.symbol({}).symbol({}).text("Loud");
    fixture[2].transport->send(1, Delivery::reliable, out.bytes);
    fixture.run(0.5);
    EXPECT_THAT(std::string(fixture[1].all(EventType::said, "Scribe").back().event.text()), HasSubstr("Loud"));
}

} // namespace
} // namespace wits
