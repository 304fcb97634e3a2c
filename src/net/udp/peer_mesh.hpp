// A full mesh of ENet connections over DTLS. A new peer connects to the host, which gives it an id and the other peers'
// addresses, and it then connects to each of them. Both ends redial a connection that ends in any way other than a
// deliberate close or a refusal.
#pragma once

#include "net/udp/enet_api.hpp"
#include "net/udp/handshake_messages.hpp"

#include <algorithm>
#include <chrono>
#include <deque>
#include <map>
#include <set>

namespace wits::net {

class PeerMesh final : public UdpTransport {
public:
    /// With no `hostAddress`, it starts a new room.
    PeerMesh(std::unique_ptr<SecureSocket> socket, std::chrono::milliseconds timeout,
             const std::optional<Endpoint>& hostAddress);
    PeerMesh(const PeerMesh&) = delete;
    PeerMesh& operator=(const PeerMesh&) = delete;
    ~PeerMesh() override;

    [[nodiscard]] PeerId self() const override { return self_; }
    [[nodiscard]] std::string address() const override { return socket_->local().text(); }
    void send(PeerId to, Delivery delivery, ByteView bytes) override;
    void flush() override { enet_host_flush(host_); }
    std::optional<Arrival> receive() override;
    void drop(PeerId peer, std::string_view reason) override;

private:
    using Time = std::chrono::steady_clock::time_point;

    /// The first byte of each packet after the hello.
    enum class PacketType : std::uint8_t { joinRequest = 1, welcome = 2, message = 3, refusal = 4 };
    /// The low byte of ENet's disconnect data. The other bytes hold the protocol
    /// version. ENet also reports `none` for its own timeouts and failed connection attempts, so `none` never ends
    /// redialling.
    enum class DisconnectReason : std::uint8_t { none = 0, wrongVersion = 2, closed = 3 };

    static constexpr std::chrono::seconds redialPeriod{60};

    struct Connection {
        enum class State : std::uint8_t { awaitingHello, joining, open, closing };

        ENetPeer* enetPeer = nullptr;
        Endpoint endpoint;
        bool outgoing = false;
        /// The peer that was dialled, or that the other end has proved to be. It is 0 for an unidentified initiator,
        /// and for the host that a new peer dials.
        PeerId peer = 0;
        /// When the handshake or the close times out.
        Time deadline{};
        State state = State::awaitingHello;
    };

    /// A peer to keep dialling until it connects or the time runs out.
    struct ReconnectTarget {
        Endpoint endpoint;
        Time until;
        Time nextDial{};
        /// Whether this peer has ever been connected to it, and so knows the peers that it has admitted.
        bool hasMet = false;
    };

    // Connections: peer_mesh.cpp
    void handle(const ENetEvent& event);
    void maintainConnections();
    void expireHalfOpenConnections();
    void redial(Time now);
    void dial(PeerId peer, const Endpoint& endpoint);
    void onRefusedByDtls(const SecureSocket::Refusal& refusal);
    void receivePacket(Connection& connection, Delivery delivery, ByteView bytes);
    static void sendPacket(const Connection& connection, PacketType type, ByteView bytes,
                           Delivery delivery = Delivery::reliable);
    static void transmit(const Connection& connection, Delivery delivery, ByteView bytes);
    /// Tells the session that a connection has ended, and why.
    void report(const Connection& connection, Arrival::Kind kind, std::string reason);
    void disconnect(Connection& connection, DisconnectReason code = DisconnectReason::closed);
    /// Discards a connection that failed. An established one is redialled, and so is a peer that was being dialled.
    void abortConnection(Connection& connection, const std::string& reason);
    Connection* findOpen(PeerId peer);

    // The handshake: handshake.cpp
    static void sendHello(const Connection& connection);
    void receiveHello(Connection& connection, ByteView bytes);
    void receiveJoinRequest(Connection& connection, ByteView bytes);
    void receiveWelcome(Connection& connection, ByteView bytes);
    void onDisconnected(Connection& connection, std::uint32_t data);
    /// Returns the reason to refuse the request, or an empty string.
    [[nodiscard]] std::string checkJoinRequest(const Connection& connection, const JoinRequest& request);
    [[nodiscard]] bool mustWait(const Connection& connection, PeerId peer);
    /// Returns the id for a new peer, or 0 if there is none.
    [[nodiscard]] PeerId nextId() const;
    [[nodiscard]] bool mayShareSeat() const;
    [[nodiscard]] std::vector<Welcome::OtherPeer> listOtherPeers() const;
    void refuse(Connection& connection, DisconnectReason code, const std::string& reason);
    /// Of two connections between the same peers, keeps the one that the higher id opened. Returns whether that is
    /// `connection`.
    bool resolveDuplicate(const Connection& connection, PeerId peer);
    void admit(Connection& connection, PeerId peer);

    std::unique_ptr<SecureSocket> socket_;
    ENetHost* host_;
    /// Distinguishes this room from a later one at the same address.
    Secret roomId_{};
    std::chrono::milliseconds timeout_;
    Time nextPing_;
    Time lastRedialCheck_ = std::chrono::steady_clock::now();
    PeerId self_ = 0;
    PeerId highestId_ = 0;
    /// Keyed by ENet's index of the peer.
    std::map<std::uint16_t, Connection> connections_;
    std::map<PeerId, ReconnectTarget> reconnectTargets_;
    std::set<PeerId> banned_;
    std::deque<Arrival> inbox_;
};

} // namespace wits::net
