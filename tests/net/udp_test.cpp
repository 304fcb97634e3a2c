// The ENet transport, on loopback.
#include "support/files.hpp"
#include "wits/transport.hpp"

#include <enet/enet.h>

#include <chrono>
#include <list>
#include <thread>

namespace wits {
namespace {

using Kind = Arrival::Kind;

struct End {
    std::unique_ptr<UdpTransport> transport;
    std::vector<Arrival> arrivals;
    bool frozen = false;

    [[nodiscard]] std::vector<Arrival> all(Kind kind) const {
        std::vector<Arrival> found;
        std::ranges::copy_if(arrivals, std::back_inserter(found),
                             [&](const Arrival& each) { return each.kind == kind; });
        return found;
    }
    [[nodiscard]] std::size_t count(Kind kind) const { return all(kind).size(); }
};

struct Udp : testing::Test {
    End& open(const std::string& key, double patience = 10) {
        const Duration wait = Duration::seconds(patience);
        auto made = ends.empty() ? UdpTransport::host({"127.0.0.1:0", key, wait})
                                 : UdpTransport::join({ends.front().transport->address(), key, wait});
        if (!made) throw std::runtime_error(made.diagnostics().text());
        return ends.emplace_back(*std::move(made));
    }

    bool serveUntil(const std::function<bool()>& done) {
        for (int round = 0; round < 10'000 && !done(); ++round) {
            for (End& end : ends) {
                while (auto arrival = end.frozen ? std::nullopt : end.transport->receive())
                    end.arrivals.push_back(*std::move(arrival));
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
        return done();
    }

    void serveFor(std::chrono::milliseconds time) {
        const auto end = std::chrono::steady_clock::now() + time;
        serveUntil([&] { return std::chrono::steady_clock::now() >= end; });
    }

    std::list<End> ends;
};

TEST_F(Udp, ConnectsEveryPairAndCarriesTheLongestMessage) {
    End& host = open("secret");
    End& second = open("secret");
    ASSERT_TRUE(serveUntil([&] { return second.transport->self() == 2; }));
    End& third = open("secret");
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::joined) == 2 && third.count(Kind::joined) == 2; }));
    EXPECT_EQ(host.transport->self(), 1);
    EXPECT_EQ(third.transport->self(), 3);

    const std::vector<std::byte> longest(longestMessage, std::byte{7});
    third.transport->send(2, Delivery::reliable, longest);
    third.transport->send(2, Delivery::reliable, std::span(longest).first(1));
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::message) == 2; }));
    EXPECT_EQ(second.all(Kind::message)[0].peer, 3);
    EXPECT_TRUE(second.all(Kind::message)[0].bytes == longest);

    host.transport->drop(3, "it cheats");
    ASSERT_TRUE(serveUntil([&] { return third.count(Kind::refused) == 1; }));
    EXPECT_EQ(third.all(Kind::refused)[0].reason, "it cheats");
}

TEST_F(Udp, AWrongKeyIsRefusedWithTheReasonAtBothEnds) {
    End& host = open("secret");
    for (const char* key : {"guess", ""}) {
        End& stranger = open(key);
        ASSERT_TRUE(serveUntil([&] { return !stranger.arrivals.empty(); }));
        EXPECT_EQ(stranger.arrivals[0].kind, Kind::refused);
        EXPECT_EQ(stranger.arrivals[0].reason, "the room key is wrong");
    }
    EXPECT_EQ(host.count(Kind::joined), 0);
    EXPECT_THAT(host.all(Kind::left).at(0).reason, HasSubstr("the room key is wrong"));
}

TEST_F(Udp, AnotherVersionOrProgramIsTurnedAway) {
    End& host = open("secret");
    const std::string address = host.transport->address();
    ENetAddress door{ENET_HOST_TO_NET_32(0x7F000001), 0};
    const std::unique_ptr<ENetHost, void (*)(ENetHost*)> socket(enet_host_create(&door, 2, 2, 0, 0), enet_host_destroy);
    door.port = static_cast<enet_uint16>(std::stoi(address.substr(address.find(':') + 1)));
    for (const std::string knock : {"\x08WITSROOM\x63", "GET / HTTP/1.1"}) {
        enet_host_connect(socket.get(), &door, 2, 0);
        ASSERT_TRUE(serveUntil([&, over = false]() mutable {
            for (ENetEvent event{}; !over && enet_host_service(socket.get(), &event, 0) > 0;) {
                if (event.type == ENET_EVENT_TYPE_CONNECT)
                    enet_peer_send(event.peer, 0,
                                   enet_packet_create(knock.data(), knock.size(), ENET_PACKET_FLAG_RELIABLE));
                if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
                over = event.type == ENET_EVENT_TYPE_DISCONNECT;
            }
            return over;
        }));
    }
    ASSERT_EQ(host.arrivals.size(), 2);
    EXPECT_THAT(host.arrivals[0].reason, HasSubstr("one end has 2 and the other 99"));
    EXPECT_THAT(host.arrivals[1].reason, HasSubstr("not a Wits peer"));
}

TEST_F(Udp, APeerThatFallsSilentIsLostAndComesBackUnderItsId) {
    End& host = open("", 1);
    End& guest = open("", 1);
    ASSERT_TRUE(serveUntil([&] { return guest.count(Kind::joined) == 1; }));
    guest.frozen = true;
    ASSERT_TRUE(serveUntil([&] { return host.count(Kind::left) == 1; }));
    guest.frozen = false;
    ASSERT_TRUE(serveUntil([&] { return host.count(Kind::joined) == 2 && guest.count(Kind::joined) == 2; }));
    EXPECT_EQ(host.all(Kind::joined)[1].peer, 2);
}

TEST_F(Udp, EitherEndComesBackFromAPauseThatOutlastsSeveralDialsAndENetsOwnTimeout) {
    End& host = open("", 0.4);
    End& guest = open("", 0.4);
    const auto isReachable = [&] {
        return std::ranges::all_of(ends,
                                   [](const End& end) { return end.count(Kind::joined) > end.count(Kind::left); });
    };
    ASSERT_TRUE(serveUntil(isReachable));
    for (End* paused : {&host, &guest}) {
        // An unacknowledged message starts ENet's timeout.
        paused->transport->send(paused == &host ? 2 : 1, Delivery::reliable, std::vector<std::byte>(1));
        paused->transport->flush();
        paused->frozen = true;
        const std::size_t joins = paused->count(Kind::joined);
        serveFor(std::chrono::seconds(2));
        paused->frozen = false;
        ASSERT_TRUE(serveUntil([&] { return paused->count(Kind::joined) > joins && isReachable(); }));
    }
}

TEST_F(Udp, TheHostDialsAGuestThatWasLostButNotOneThatLeft) {
    End& host = open("", 0.4);
    for (const bool lost : {false, true}) {
        End& guest = open("", 0.4);
        ASSERT_TRUE(serveUntil([&] { return guest.count(Kind::joined) == 1; }));
        const std::string address = guest.transport->address();
        guest.frozen = true;
        ASSERT_TRUE(!lost || serveUntil([&] { return host.count(Kind::left) == 2; }));
        ends.pop_back();
        // Another room at the guest's address reports whoever dials it.
        const End& listener = ends.emplace_back(*UdpTransport::host({address}));
        serveFor(std::chrono::seconds(1));
        if (lost) {
            ASSERT_TRUE(serveUntil([&] { return !listener.arrivals.empty(); }));
            EXPECT_THAT(listener.arrivals[0].reason, HasSubstr("this is another room"));
        }
        EXPECT_EQ(listener.arrivals.size(), lost ? 1 : 0);
    }
}

TEST_F(Udp, APauseDoesNotUseUpTheTimeForDialling) {
    open("", 0.4);
    const End& guest = open("", 0.4);
    std::this_thread::sleep_for(std::chrono::seconds(1));
    ASSERT_TRUE(serveUntil([&] { return !guest.arrivals.empty(); }));
    EXPECT_EQ(guest.arrivals[0].kind, Kind::joined) << guest.arrivals[0].reason;
}

TEST_F(Udp, BothPartsOfASplitRoomLetPeersInUnderIdsOfTheirOwnWhoThenMeet) {
    End& first = open("", 1);
    End& second = open("", 1);
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::joined) == 1; }));
    const auto letIn = [&](const End& host) -> End& {
        End& newcomer = ends.emplace_back(*UdpTransport::join({host.transport->address(), "", Duration::seconds(1)}));
        EXPECT_TRUE(serveUntil([&] { return newcomer.transport->self() != 0; }));
        return newcomer;
    };
    // The two partitions take turns to be paused, which has the same effect as a network split.
    first.frozen = true;
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::left) == 1; }));
    End& ofTheSecond = letIn(second);
    second.frozen = ofTheSecond.frozen = true;
    first.frozen = false;
    End& ofTheFirst = letIn(first);
    EXPECT_EQ(ofTheFirst.transport->self(), 3);
    EXPECT_GT(ofTheSecond.transport->self(), 100);

    second.frozen = ofTheSecond.frozen = false;
    const auto hasMetAll = [](const End& end) {
        std::set<PeerId> met;
        for (const Arrival& arrival : end.arrivals) {
            if (arrival.kind == Kind::joined) met.insert(arrival.peer);
            if (arrival.kind == Kind::left) met.erase(arrival.peer);
        }
        return met.size() == 3;
    };
    ASSERT_TRUE(serveUntil([&] { return std::ranges::all_of(ends, hasMetAll); }));
    EXPECT_EQ(letIn(first).transport->self(), ofTheSecond.transport->self() + 1);
}

TEST(UdpAddress, IsLoopbackUnlessGivenAndAnyOtherNeedsAKey) {
    const auto whyNot = [](const std::string& address) { return UdpTransport::host({address}).diagnostics().text(); };
    const auto host = UdpTransport::host({"0"});
    ASSERT_TRUE(host);
    EXPECT_THAT((*host)->address(), testing::StartsWith("127.0.0.1:"));
    EXPECT_THAT(whyNot((*host)->address()), HasSubstr("the port is taken"));
    EXPECT_THAT(whyNot("0.0.0.0:0"), HasSubstr("needs a room key"));
    for (const char* address : {"", "127.0.0.1", "127.0.0.1:70000", "127.0.0.1:12x"})
        EXPECT_THAT(whyNot(address), HasSubstr("is not ADDR:PORT"));
}

} // namespace
} // namespace wits
