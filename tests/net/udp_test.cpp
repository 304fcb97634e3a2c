// The UDP transport, on loopback.
#include "net/udp/udp_socket.hpp"
#include "support/files.hpp"
#include "wits/transport.hpp"

#include <chrono>
#include <future>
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
        auto made = ends.empty() ? UdpTransport::host({hostAddress, key, wait})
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

    End& join(const std::string& address, double patience = 1) {
        End& newcomer = ends.emplace_back(*UdpTransport::join({address, "", Duration::seconds(patience)}));
        EXPECT_TRUE(serveUntil([&] { return !newcomer.arrivals.empty(); }));
        return newcomer;
    }

    std::string hostAddress = "127.0.0.1:0";
    std::list<End> ends;
};

net::Endpoint endpointOf(const End& end) {
    const std::string address = end.transport->address();
    return *net::Endpoint::resolve("127.0.0.1",
                                   static_cast<std::uint16_t>(std::stoi(address.substr(address.find(':') + 1))));
}

/// Passes datagrams between a host and one guest, which takes the relay for the host.
struct Relay {
    void pass() {
        std::vector<std::byte> buffer(65'536);
        net::Endpoint from;
        while (const auto datagram = socket->receive(from, buffer)) {
            if (from != host) guest = from;
            seen.emplace_back(reinterpret_cast<const char*>(datagram->data()), datagram->size());
            if (!isLost(seen.size())) socket->send(from == host ? guest : host, *datagram);
        }
    }

    net::Endpoint host;
    std::function<bool(std::size_t)> isLost = [](std::size_t /*number*/) { return false; };
    std::unique_ptr<net::UdpSocket> socket = net::UdpSocket::bind(*net::Endpoint::resolve("127.0.0.1", 0));
    net::Endpoint guest{};
    Texts seen{};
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

TEST_F(Udp, AnotherProgramIsTurnedAway) {
    End& host = open("secret");
    Relay stranger{endpointOf(host)};
    stranger.socket->send(stranger.host, std::as_bytes(std::span("GET / HTTP/1.1")));
    ASSERT_TRUE(serveUntil([&] { return !host.arrivals.empty(); }));
    EXPECT_THAT(host.arrivals[0].reason, HasSubstr("not a Wits peer"));
    stranger.pass();
    EXPECT_THAT(stranger.seen, IsEmpty());
}

TEST_F(Udp, SendsOnlyDtlsRecordsOfAtMost1200BytesAndIgnoresARepeatedOne) {
    End& host = open("secret");
    Relay relay{endpointOf(host)};
    End& guest = ends.emplace_back(*UdpTransport::join({relay.socket->local().text(), "secret"}));
    const auto relayUntil = [&](const std::function<bool()>& done) {
        return serveUntil([&] {
            relay.pass();
            return done();
        });
    };
    ASSERT_TRUE(relayUntil([&] { return guest.count(Kind::joined) == 1; }));
    std::string text;
    while (text.size() < 50'000) text += "meet me at the gate ";
    for (const Delivery delivery : {Delivery::reliable, Delivery::unreliable})
        guest.transport->send(1, delivery,
                              std::as_bytes(std::span(text).first(delivery == Delivery::reliable ? 50'000 : 4'000)));
    ASSERT_TRUE(relayUntil([&] { return host.count(Kind::message) == 2; }));

    std::size_t longest = 0;
    for (const std::string& datagram : relay.seen) {
        longest = std::max(longest, datagram.size());
        EXPECT_THAT(datagram[0], testing::AnyOf(20, 22, 23));
        EXPECT_EQ(datagram[1], '\xFE');
        EXPECT_THAT(datagram, Not(HasSubstr("the gate")));
        if (datagram[0] == 23) relay.socket->send(relay.host, std::as_bytes(std::span(datagram)));
    }
    EXPECT_THAT(longest, testing::AllOf(testing::Gt(1'100), testing::Le(1'200)));
    serveFor(std::chrono::milliseconds(100));
    EXPECT_EQ(host.arrivals.size(), 3);
}

TEST_F(Udp, TheHandshakeSurvivesTheLossOfAnyOneDatagram) {
    End& host = open("secret");
    for (std::size_t lost = 1; lost <= 8; ++lost) {
        Relay relay{endpointOf(host), [=](std::size_t number) { return number == lost; }};
        End& guest =
            ends.emplace_back(*UdpTransport::join({relay.socket->local().text(), "secret", Duration::seconds(10)}));
        ASSERT_TRUE(serveUntil([&] {
            relay.pass();
            return !guest.arrivals.empty();
        }));
        EXPECT_EQ(guest.arrivals[0].kind, Kind::joined) << lost << ": " << guest.arrivals[0].reason;
        host.transport->drop(guest.transport->self(), "");
        serveUntil([&, rounds = 0]() mutable { // The connection closes.
            relay.pass();
            return ++rounds > 20;
        });
    }
}

TEST_F(Udp, ANewPeerKeepsDiallingAHostThatAnswers) {
    End& host = open("secret");
    Relay relay{endpointOf(host)};
    const auto lossEnds = std::chrono::steady_clock::now() + std::chrono::milliseconds(3'200);
    relay.isLost = [&](std::size_t /*number*/) {
        const bool isApplicationData = relay.seen.back()[0] == 23;
        return isApplicationData && std::chrono::steady_clock::now() < lossEnds;
    };
    End& guest = ends.emplace_back(*UdpTransport::join({relay.socket->local().text(), "secret", Duration::seconds(1)}));
    ASSERT_TRUE(serveUntil([&] {
        relay.pass();
        return !guest.arrivals.empty();
    }));
    EXPECT_EQ(guest.arrivals[0].kind, Kind::joined) << guest.arrivals[0].reason;
}

TEST_F(Udp, ConnectsEveryPairOverIpv6) {
    if (!UdpTransport::host({"[::1]:0"})) GTEST_SKIP() << "this machine has no IPv6";
    hostAddress = "[::1]:0";
    EXPECT_THAT(open("").transport->address(), testing::StartsWith("[::1]:"));
    End& second = open("");
    End& third = open("");
    EXPECT_TRUE(serveUntil([&] { return second.count(Kind::joined) == 2 && third.count(Kind::joined) == 2; }));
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
        guest.transport->send(1, Delivery::reliable,
                              std::array{std::byte{1}}); // It leaves before this is acknowledged.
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
    EXPECT_GT(letIn(first).transport->self(), ofTheSecond.transport->self());
}

TEST_F(Udp, NoIdIsGivenTwiceHoweverManyPeersEachPartLetsIn) {
    End& first = open("", 1);
    End& second = open("", 1);
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::joined) == 1; }));
    std::set<PeerId> ids{1, 2};
    for (End* host : {&second, &first}) {
        first.frozen = host != &first;
        second.frozen = host != &second;
        ASSERT_TRUE(serveUntil([&] { return host->count(Kind::left) >= 1; }));
        for (int count = 0; count < 70; ++count) {
            End& newcomer = join(host->transport->address());
            ASSERT_TRUE(ids.insert(newcomer.transport->self()).second) << newcomer.arrivals.at(0).reason;
            // Its destructor waits for the host to acknowledge.
            const auto leaving = std::async(
                std::launch::async, [transport = std::move(newcomer.transport)]() mutable { transport.reset(); });
            ends.pop_back();
            serveUntil([&] { return leaving.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
        }
    }
}

TEST_F(Udp, AHostThatHasNeverMetTheOtherPartLetsNobodyIn) {
    End& first = open("", 1);
    End& second = open("", 1);
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::joined) == 1; }));
    first.frozen = true;
    ASSERT_TRUE(serveUntil([&] { return second.count(Kind::left) == 1; }));
    End& third = join(second.transport->address());
    second.frozen = true;
    ASSERT_TRUE(serveUntil([&] { return third.count(Kind::left) == 1; }));
    EXPECT_THAT(join(third.transport->address()).arrivals.at(0).reason, HasSubstr("may be split"));
}

TEST(UdpAddress, IsLoopbackUnlessGivenAndAnyOtherNeedsAKey) {
    const auto whyNot = [](const std::string& address) { return UdpTransport::host({address}).diagnostics().text(); };
    const auto host = UdpTransport::host({"0"});
    ASSERT_TRUE(host);
    EXPECT_THAT((*host)->address(), testing::StartsWith("127.0.0.1:"));
    EXPECT_THAT(whyNot((*host)->address()), HasSubstr("the port is taken"));
    for (const char* address : {"0.0.0.0:0", "[::]:0"}) EXPECT_THAT(whyNot(address), HasSubstr("needs a room key"));
    for (const char* address : {"", "127.0.0.1", "127.0.0.1:70000", "127.0.0.1:12x", "::1:7777", "[::1]"})
        EXPECT_THAT(whyNot(address), HasSubstr("is not ADDR:PORT"));
}

} // namespace
} // namespace wits
