// A guest of a dedicated server that writes its own messages.
#include "party.hpp"

#include "net/peer_table.hpp"
#include "support/blocks.hpp"
#include "support/keep.hpp"
#include "world/world_state.hpp"

namespace wits {
namespace {

struct Forgery : testing::Test {
    Forgery() { party.gather({"", "Bob", "Cy"}); }

    /// That of `name` as the guest has it.
    Block stateOf(const std::string& name) {
        WorldState& world = WorldState::of(party[3].world);
        Archive archive(Archive::Purpose::wire);
        world.serialize(archive, world.sim.entities.findByName(name));
        return Block::of(archive.bytes());
    }

    /// The guest says nothing more after that.
    void send(const net::Checkpoint::Header& header, const Block& state) {
        net::WireWriter out;
        out.varint(0).byte(static_cast<std::uint8_t>(net::MessageType::checkpoint)).flag(true).entity({UINT32_MAX});
        net::writeCheckpoint(out, *net::makeCheckpoint(header, state.contents()), nullptr);
        for (const PeerId peer : {1, 2}) party[3].transport->send(peer, Delivery::reliable, out.bytes);
        runTheOthers();
    }

    void sendAsCy(const Block& state, net::Ownership ownership = {1, 1, 3}, net::AckTable acks = {}) {
        send({party[1].world.find("Cy"), ownership, std::move(acks), 99, party[3].world.now(), "Cy"}, state);
    }

    void runTheOthers() {
        for (int step = 0; step < 15; ++step) {
            party.network.advance(Duration::hz(30));
            for (const PeerId peer : {1, 2}) party[peer].step();
        }
    }

    void expectPresent(const std::vector<PeerId>& peers) {
        for (const PeerId peer : {1, 2}) EXPECT_EQ(party[peer].room->peers(), peers);
    }

    Party party{yard()};
};

TEST_F(Forgery, AnHonestCheckpointIsBelieved) {
    Block state = stateOf("Cy");
    state.at("entities/identity/userData").set(0, 42);
    sendAsCy(state);
    expectPresent({1, 2, 3});
    EXPECT_EQ(party[2].body("Cy").userData, 42);
}

TEST_F(Forgery, AMalformedCheckpointHasItsSenderDroppedAndIsNotTakenOver) {
    Block state = stateOf("Cy");
    state.at("entities/pose/position").set(0, NAN);
    sendAsCy(state, {2, 3, 1});
    expectPresent({1, 2});
    EXPECT_EQ(party[1].at("Cy"), (Vec3{50, 0, -50}));
    EXPECT_EQ(party[2].runner("Cy"), 1);
}

TEST_F(Forgery, APlayerCannotMakeItselfSomethingElse) {
    for (const char* other : {"Guard", "Gate"}) {
        sendAsCy(stateOf(other));
        for (const PeerId peer : {1, 2}) {
            EXPECT_TRUE(party[peer].bearing("Cy").player) << other;
            EXPECT_FALSE(party[peer].bearing("Cy").preset) << other;
        }
    }
}

TEST_F(Forgery, NorIsAnHonestGuestAskedTo) {
    party[1].world.send(SetComponent{"Cy", component::Brain{}});
    party[1].world.send(SetComponent{"Cy", Health{.most = 40}});
    party.run(1);
    EXPECT_THAT(party[1].rejections(), ElementsAre(HasSubstr("give it to the host first")));
    EXPECT_EQ(party[2].health("Cy"), 40);
}

TEST_F(Forgery, AnEntityCannotBePutBeyondTheHostsReach) {
    sendAsCy(stateOf("Cy"), {UINT64_MAX, 3, 3});
    sendAsCy(stateOf("Cy"), {1, 1, 3}, {{1, UINT64_MAX}});
    party.leave(3);
    party[1].world.send(SetOwner{"Cy", 2});
    party.run(1);
    EXPECT_EQ(party[2].runner("Cy"), 2);
}

TEST_F(Forgery, WhatIsHandedOverAtTheEdgeOfItsRangeDoesNotGetTheHostDropped) {
    party[1].world.send(SetOwner{"Guard", 3});
    party.run(0.5);
    Block state = stateOf("Guard");
    state.at("characters/target").set(0, UINT64_MAX);
    state.at("characters/clockLead").set(0, distantPast.flicks);
    state.at("entities/pose/position").set(0, 4e6F);
    send({party[1].world.find("Guard"), {2, 3, 1}, {{1, 1}}, 99, Duration::seconds(-1e8), "Guard"}, state);
    for (int round = 0; round < 4; ++round) runTheOthers();
    expectPresent({1, 2, 3});
    EXPECT_EQ(party[2].runner("Guard"), 1);
}

TEST(ForgedSpeech, CarriesNoFurtherThanAScriptCanHear) {
    Party party("");
    party.arrive(Sim(keepAfter(0)), {});
    party.arrive(Sim(keepAfter(0)), {"Player"});
    party.run(1);
    net::WireWriter out;
    out.varint(0)
        .byte(static_cast<std::uint8_t>(net::MessageType::effect))
        .byte(static_cast<std::uint8_t>(EventType::said));
    out.entity(party[1].world.find("Player")).entity({}).vec3({8, 0, 10}).amount(1e9F).symbol({}).text("Loud");
    party[2].transport->send(1, Delivery::reliable, out.bytes);
    party.run(0.5);
    EXPECT_THAT(std::string(party[1].all(EventType::said, "Scribe").back().event.text()), HasSubstr("Loud"));
}

} // namespace
} // namespace wits
