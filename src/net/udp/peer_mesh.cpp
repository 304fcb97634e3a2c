#include "net/udp/peer_mesh.hpp"

#include "core/out_of_memory.hpp"

#include <fmt/format.h>

#include <thread>

namespace wits::net {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr auto closeTimeout = std::chrono::milliseconds(500);
/// Half are for the room's peers, and half for connections that are opening or closing.
constexpr std::size_t connectionSlots = 128;

} // namespace

PeerMesh::PeerMesh(std::unique_ptr<SecureSocket> socket, std::chrono::milliseconds timeout,
                   const std::optional<Endpoint>& hostAddress)
    : socket_(std::move(socket)), host_(enet_host_create(nullptr, connectionSlots, 2, 0, 0)), timeout_(timeout) {
    if (host_ == nullptr) throwOutOfMemory();
    host_->socket = socket_.get();
    host_->mtu = maxPayloadBytes;
    for (ENetPeer& enetPeer : std::span(host_->peers, host_->peerCount)) enetPeer.mtu = host_->mtu;
    // The limit is above the session's, so that the session can say why it kicks a peer whose message is too long.
    host_->maximumPacketSize = 2 * longestMessage;
    host_->maximumWaitingData = 8 * longestMessage;
    if (hostAddress) {
        reconnectTargets_[0] = {*hostAddress, SteadyClock::now() + 2 * timeout_};
    } else {
        roomId_ = socket_->randomSecret();
        self_ = highestId_ = 1;
    }
}

PeerMesh::~PeerMesh() {
    for (auto& [slot, connection] : connections_) disconnect(connection);
    const auto closing = [&] {
        return std::ranges::any_of(std::span(host_->peers, host_->peerCount), [](const ENetPeer& enetPeer) {
            return enetPeer.state == ENET_PEER_STATE_DISCONNECT_LATER ||
                   enetPeer.state == ENET_PEER_STATE_DISCONNECTING;
        });
    };
    for (const Time end = SteadyClock::now() + closeTimeout; closing() && SteadyClock::now() < end;) {
        ENetEvent event{};
        if (enet_host_service(host_, &event, 0) <= 0) std::this_thread::sleep_for(std::chrono::milliseconds(2));
        if (event.packet != nullptr) enet_packet_destroy(event.packet);
    }
    // A peer that is too busy to acknowledge must still learn that this one has left, or it would go on dialling.
    for (ENetPeer& enetPeer : std::span(host_->peers, host_->peerCount)) {
        if (enetPeer.state == ENET_PEER_STATE_DISCONNECT_LATER) enet_peer_disconnect_now(&enetPeer, enetPeer.eventData);
    }
    enet_host_destroy(host_);
}

PeerMesh::Connection* PeerMesh::findOpen(PeerId peer) {
    for (auto& [slot, connection] : connections_) {
        if (connection.peer == peer && connection.state == Connection::State::open) return &connection;
    }
    return nullptr;
}

void PeerMesh::send(PeerId to, Delivery delivery, ByteView bytes) {
    if (Connection* connection = findOpen(to)) sendPacket(*connection, PacketType::message, bytes, delivery);
}

void PeerMesh::sendPacket(const Connection& connection, PacketType type, ByteView bytes, Delivery delivery) {
    transmit(connection, delivery, WireWriter().byte(static_cast<std::uint8_t>(type)).raw(bytes).bytes);
}

void PeerMesh::transmit(const Connection& connection, Delivery delivery, ByteView bytes) {
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                            delivery == Delivery::reliable ? ENET_PACKET_FLAG_RELIABLE
                                                                           : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet != nullptr && enet_peer_send(connection.enetPeer, static_cast<enet_uint8>(delivery), packet) != 0)
        enet_packet_destroy(packet);
}

void PeerMesh::drop(PeerId peer, std::string_view reason) {
    banned_.insert(peer);
    reconnectTargets_.erase(peer);
    if (Connection* connection = findOpen(peer)) {
        sendPacket(*connection, PacketType::refusal, WireWriter().text(reason).bytes);
        disconnect(*connection);
    }
}

void PeerMesh::disconnect(Connection& connection, DisconnectReason code) {
    if (std::exchange(connection.state, Connection::State::closing) == Connection::State::closing) return;
    connection.deadline = SteadyClock::now() + timeout_;
    enet_peer_disconnect_later(connection.enetPeer,
                               static_cast<enet_uint32>(code) | static_cast<enet_uint32>(protocolVersion << 8U));
}

void PeerMesh::report(const Connection& connection, Arrival::Kind kind, std::string reason) {
    if (connection.outgoing) reconnectTargets_.erase(connection.peer);
    if (connection.state == Connection::State::open || (connection.outgoing && self_ == 0)) {
        inbox_.push_back({self_ == 0 ? Arrival::Kind::refused : kind, connection.peer, {}, std::move(reason)});
    } else if (!connection.outgoing && !reason.empty()) {
        const std::string news = fmt::format("Turned away {}: {}", connection.endpoint.text(), reason);
        inbox_.push_back({Arrival::Kind::left, 0, {}, news});
    }
}

void PeerMesh::abortConnection(Connection& connection, const std::string& reason) {
    if (connection.state == Connection::State::open) {
        report(connection, Arrival::Kind::left, reason);
        // The lower id waits, so that the two seldom dial at once. It must dial too: after a long pause of this
        // process, the other end has given up.
        const Time now = SteadyClock::now();
        reconnectTargets_[connection.peer] = {connection.endpoint, now + redialPeriod,
                                              connection.peer < self_ ? now : now + timeout_, true};
    }
    ENetPeer* enetPeer = connection.enetPeer;
    connections_.erase(enetPeer->incomingPeerID);
    enet_peer_reset(enetPeer);
}

std::optional<Arrival> PeerMesh::receive() {
    constexpr int maxEventsPerPoll = 1024;
    int serviced = 1;
    for (int count = 0; inbox_.empty() && serviced > 0 && count < maxEventsPerPoll; ++count) {
        ENetEvent event{};
        serviced = enet_host_service(host_, &event, 0);
        if (serviced > 0) handle(event);
    }
    for (const SecureSocket::Refusal& refusal : socket_->takeRefusals()) onRefusedByDtls(refusal);
    if (inbox_.empty()) maintainConnections();
    if (inbox_.empty()) return std::nullopt;
    Arrival next = std::move(inbox_.front());
    inbox_.pop_front();
    return next;
}

void PeerMesh::handle(const ENetEvent& event) {
    const std::uint16_t slot = event.peer->incomingPeerID;
    auto found = connections_.find(slot);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        if (found == connections_.end() || !found->second.outgoing ||
            found->second.state != Connection::State::awaitingHello)
            found = connections_
                        .insert_or_assign(slot, Connection{event.peer, socket_->endpointOf(event.peer->address.host)})
                        .first;
        // By default ENet would time out by its own rules, and drop unreliable packets whenever a round trip is slow.
        const auto enetTimeout = static_cast<enet_uint32>(4 * timeout_.count());
        enet_peer_timeout(event.peer, 0, enetTimeout, enetTimeout);
        enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                     0);
        found->second.deadline = SteadyClock::now() + timeout_;
        sendHello(found->second);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        if (found != connections_.end())
            receivePacket(found->second, event.channelID == 0 ? Delivery::reliable : Delivery::unreliable,
                          std::as_bytes(std::span(event.packet->data, event.packet->dataLength)));
        enet_packet_destroy(event.packet);
    } else if (found != connections_.end()) {
        onDisconnected(found->second, event.data);
    }
}

void PeerMesh::receivePacket(Connection& connection, Delivery delivery, ByteView bytes) {
    const bool open = connection.state == Connection::State::open;
    if (connection.state == Connection::State::closing || (!open && delivery == Delivery::unreliable)) return;
    if (connection.state == Connection::State::awaitingHello) {
        receiveHello(connection, bytes);
        return;
    }
    WireReader in(bytes);
    const auto type = static_cast<PacketType>(in.byte());
    if (type == PacketType::message && open) {
        inbox_.push_back({Arrival::Kind::message, connection.peer, Bytes(bytes.begin() + 1, bytes.end())});
    } else if (type == PacketType::refusal) {
        if (open) banned_.insert(connection.peer);
        report(connection, Arrival::Kind::refused, std::string(in.text()));
        disconnect(connection);
    } else if (type == PacketType::joinRequest && !open && !connection.outgoing) {
        receiveJoinRequest(connection, in.rest());
    } else if (type == PacketType::welcome && !open && connection.outgoing) {
        receiveWelcome(connection, in.rest());
    } else {
        report(connection, Arrival::Kind::left, "it sent a malformed message");
        disconnect(connection);
    }
}

void PeerMesh::dial(PeerId peer, const Endpoint& endpoint) {
    const ENetAddress address{socket_->connect(endpoint), 0};
    if (ENetPeer* enetPeer = enet_host_connect(host_, &address, 2, 0))
        connections_.insert_or_assign(enetPeer->incomingPeerID,
                                      Connection{enetPeer, endpoint, true, peer, SteadyClock::now() + timeout_});
}

void PeerMesh::onRefusedByDtls(const SecureSocket::Refusal& refusal) {
    if (!refusal.outgoing) report({.endpoint = refusal.endpoint}, Arrival::Kind::refused, refusal.reason);
    for (auto next = connections_.begin(); next != connections_.end();) {
        Connection& connection = next++->second;
        if (!refusal.outgoing || connection.endpoint != refusal.endpoint || !connection.outgoing ||
            connection.state != Connection::State::awaitingHello)
            continue;
        report(connection, Arrival::Kind::refused, refusal.reason);
        abortConnection(connection, refusal.reason);
    }
}

void PeerMesh::maintainConnections() {
    const Time now = SteadyClock::now();
    // ENet counts only acknowledgements as signs of life, and its own pings back off when one is lost.
    const bool pingDue = now >= nextPing_;
    if (pingDue) nextPing_ = now + timeout_ / 12;
    for (auto next = connections_.begin(); next != connections_.end();) {
        Connection& connection = next++->second;
        if (pingDue && connection.state == Connection::State::open) enet_peer_ping(connection.enetPeer);
        const std::chrono::milliseconds silence(
            ENET_TIME_DIFFERENCE(host_->serviceTime, connection.enetPeer->lastReceiveTime));
        if (connection.state == Connection::State::open ? silence > timeout_ : now > connection.deadline)
            abortConnection(connection, "it stopped answering");
    }
    if (pingDue) expireHalfOpenConnections();
    socket_->maintain();
    redial(now);
}

/// Connection requests pile up while this process is paused, and their senders have abandoned most of them. By default
/// ENet would keep a slot for each, and go on answering it, for 30 s.
void PeerMesh::expireHalfOpenConnections() {
    const auto timeout = static_cast<enet_uint32>(timeout_.count());
    for (ENetPeer& enetPeer : std::span(host_->peers, host_->peerCount)) {
        if (enetPeer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) enet_peer_timeout(&enetPeer, 0, timeout, timeout);
    }
}

void PeerMesh::redial(Time now) {
    // Time for which this process was paused does not count towards giving up.
    if (const auto pause = now - std::exchange(lastRedialCheck_, now); pause > timeout_) {
        for (auto& [peer, target] : reconnectTargets_)
            target.until = std::min(target.until + pause - timeout_, now + redialPeriod);
    }
    for (auto next = reconnectTargets_.begin(); next != reconnectTargets_.end();) {
        const PeerId peer = next->first;
        ReconnectTarget& target = next++->second;
        const auto isToPeer = [&](const auto& connection) {
            return connection.second.outgoing && connection.second.peer == peer;
        };
        if (now < target.nextDial || std::ranges::any_of(connections_, isToPeer)) continue;
        // A new peer goes on dialling a host that answers, because packet loss can make several attempts time out.
        const bool hostAnswers =
            peer == 0 && now < std::min(socket_->lastHeard() + 2 * timeout_, target.until + redialPeriod);
        if (now < target.until || hostAnswers) {
            target.nextDial = now + timeout_ / 4;
            dial(peer, target.endpoint);
            continue;
        }
        if (peer == 0) inbox_.push_back({Arrival::Kind::refused, 0, {}, "nobody answers at " + target.endpoint.text()});
        reconnectTargets_.erase(peer);
    }
}

} // namespace wits::net
