#pragma once

#include "net/udp/dtls_session.hpp"

#include <chrono>
#include <map>

namespace wits::net {

/// A UDP socket that has a DTLS session with each endpoint that it talks to, as a client or as a server.
class SecureSocket {
public:
    /// Identifies an endpoint for as long as the socket talks to it. It is never 0.
    using LinkId = std::uint32_t;

    struct Payload {
        LinkId link = 0;
        ByteView bytes;
    };
    struct Refusal {
        Endpoint endpoint;
        /// Whether this end began the handshake.
        bool outgoing = false;
        std::string reason;
    };

    /// A handshake is abandoned after `timeout`.
    SecureSocket(std::unique_ptr<UdpSocket> socket, std::unique_ptr<DtlsConfig> config,
                 std::chrono::milliseconds timeout)
        : socket_(std::move(socket)), config_(std::move(config)), timeout_(timeout) {}

    [[nodiscard]] const Endpoint& local() const { return socket_->local(); }
    [[nodiscard]] Endpoint endpointOf(LinkId link) const;
    /// Returns when the last DTLS record came from an endpoint that the socket talks to.
    [[nodiscard]] std::chrono::steady_clock::time_point lastHeard() const { return lastHeard_; }
    Secret randomSecret() { return config_->randomSecret(); }

    /// Begins a handshake, unless the endpoint has just been heard from or one is under way.
    LinkId connect(const Endpoint& endpoint);
    /// Sends at most `maxPayloadBytes`. During the first handshake, the last payload waits for it.
    void send(LinkId link, ByteView payload);
    /// Returns the next authentic payload, which is in `buffer`, and handles the handshakes that come before it.
    std::optional<Payload> receive(std::span<std::byte> buffer);
    /// Retransmits and expires handshakes, and forgets silent endpoints.
    void maintain();
    std::vector<Refusal> takeRefusals() { return std::exchange(refusals_, {}); }

private:
    using Time = std::chrono::steady_clock::time_point;

    struct Handshake {
        std::unique_ptr<DtlsSession> session;
        bool isClient = false;
        /// The random value of the client's hello, which identifies the attempt.
        Bytes random;
        Time deadline;
    };
    /// An endpoint that starts again gets a new handshake beside its old session, which lasts until the new one has
    /// proved the key (RFC 6347, section 4.2.8).
    struct Link {
        Endpoint endpoint;
        std::unique_ptr<DtlsSession> open{};
        Handshake handshake{};
        Bytes waiting{};
        Time heardAt{};
    };

    LinkId linkTo(const Endpoint& endpoint);
    Link* find(const Endpoint& endpoint);
    void receiveHello(const Endpoint& from, ByteView datagram);
    void advance(Link& link, ByteView datagram);
    void refuseStranger(const Endpoint& from);

    std::unique_ptr<UdpSocket> socket_;
    std::unique_ptr<DtlsConfig> config_;
    std::chrono::milliseconds timeout_;
    std::map<LinkId, Link> links_;
    std::map<Endpoint, LinkId> ids_;
    LinkId lastId_ = 0;
    std::vector<Refusal> refusals_;
    Time nextStranger_;
    Time lastHeard_;
};

} // namespace wits::net
