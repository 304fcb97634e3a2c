// Joining the mesh. DTLS has proved that both ends have the room key. Both send their protocol version, and the
// initiator then sends a join request and gets a welcome.
#include "net/udp/peer_mesh.hpp"

#include <fmt/format.h>

#include <bitset>

namespace wits::net {
namespace {

// When a network splits, each side has a host that assigns ids. These rules keep the ids apart without an agreement:
// - A peer's seat is its id modulo `seats`. A host gives a new peer a seat that no peer it knows of has.
// - The ids from `firstSharedId` on are in blocks of `seats`, which belong to each seat in turn. A host assigns only
//   ids of its own seat's blocks. The lower ids are for the first host alone.
// - A host that cannot rule out another host with its seat assigns none.
constexpr PeerId seats = 64;
constexpr PeerId firstSharedId = 1 << 21;

} // namespace

void PeerMesh::sendHello(const Connection& connection) {
    transmit(connection, Delivery::reliable, encode(Hello{}));
}

void PeerMesh::receiveHello(Connection& connection, ByteView bytes) {
    const std::optional<Hello> hello = readHello(bytes);
    if (!hello) {
        refuse(connection, DisconnectReason::none, "the other end is not a Wits peer");
    } else if (hello->version != protocolVersion) {
        refuse(connection, DisconnectReason::wrongVersion, versionMismatchReason(hello->version));
    } else {
        connection.state = Connection::State::joining;
        if (connection.outgoing)
            sendPacket(connection, PacketType::joinRequest, encode(JoinRequest{self_, highestId_, roomId_}));
    }
}

void PeerMesh::refuse(Connection& connection, DisconnectReason code, const std::string& reason) {
    report(connection, Arrival::Kind::refused, reason);
    disconnect(connection, code);
}

void PeerMesh::onDisconnected(Connection& connection, std::uint32_t data) {
    const auto code = static_cast<DisconnectReason>(data & 0xFFU);
    if (code == DisconnectReason::none || connection.state == Connection::State::closing) {
        abortConnection(connection, "the connection broke");
        return;
    }
    std::string reason = self_ == 0 ? "the host hung up" : "";
    if (code == DisconnectReason::wrongVersion) reason = versionMismatchReason(data >> 8U);
    report(connection, Arrival::Kind::left, reason);
    connections_.erase(connection.enetPeer->incomingPeerID);
}

/// Returns whether a member of the room has connected too early: before this peer's own welcome has arrived, or from a
/// new address before its old connection has timed out. It is sent no refusal, so it dials again.
bool PeerMesh::mustWait(const Connection& connection, PeerId peer) {
    if (peer == 0) return false;
    const Connection* other = findOpen(peer);
    return self_ == 0 || (other != nullptr && other->endpoint != connection.endpoint);
}

std::string PeerMesh::checkJoinRequest(const Connection& connection, const JoinRequest& request) {
    const PeerId peer = request.self;
    if (self_ == 0) return "the peer at that address is not in a room yet";
    if (peer != 0) {
        const Connection* other = findOpen(peer);
        const bool elsewhere = other != nullptr && other->endpoint != connection.endpoint;
        if (request.room != roomId_) return "this is another room";
        if (peer == self_ || elsewhere) return fmt::format("there is already a peer {}", peer);
        return banned_.contains(peer) ? "it was dropped from this room" : "";
    }
    // Only the host assigns ids.
    for (const auto& [slot, other] : connections_) {
        if (other.state == Connection::State::open && other.peer < self_)
            return fmt::format("that is not the host; ask peer {} at {}", other.peer, other.endpoint.text());
    }
    const auto occupiesSlot = [](const auto& each) {
        return !each.second.outgoing || each.second.state == Connection::State::open;
    };
    const auto taken = static_cast<std::size_t>(std::ranges::count_if(connections_, occupiesSlot));
    if (mayShareSeat()) return "the room may be split, so it takes no new peer for up to a minute";
    return nextId() == 0 || taken > host_->peerCount / 2 ? "the room is full" : "";
}

/// Two peers that different sides of a split have admitted may have the same seat. The higher one gives way, and so
/// does one that has yet to hear from the other side.
bool PeerMesh::mayShareSeat() const {
    return std::ranges::any_of(reconnectTargets_, [&](const auto& each) {
        const auto& [peer, target] = each;
        return peer < self_ && (peer % seats == self_ % seats || !target.hasMet);
    });
}

PeerId PeerMesh::nextId() const {
    std::bitset<seats> taken;
    taken.set(self_ % seats);
    for (const auto& [peer, target] : reconnectTargets_) taken.set(peer % seats);
    for (const auto& [slot, other] : connections_) {
        if (other.state == Connection::State::open) taken.set(other.peer % seats);
    }
    for (PeerId id = std::max(highestId_ + 1, self_ == 1 ? 0 : firstSharedId); id <= highestPeer && !taken.all();
         ++id) {
        if ((id < firstSharedId || id / seats % seats == self_ % seats) && !taken[id % seats]) return id;
    }
    return 0;
}

bool PeerMesh::resolveDuplicate(const Connection& connection, PeerId peer) {
    Connection* other = findOpen(peer);
    if (other == nullptr) return true;
    const auto openedByHigherId = [&](const Connection& each) { return each.outgoing == (self_ > peer); };
    if (openedByHigherId(*other) && !openedByHigherId(connection)) return false;
    abortConnection(*other, "it called again");
    return true;
}

void PeerMesh::admit(Connection& connection, PeerId peer) {
    reconnectTargets_.erase(connection.peer);
    reconnectTargets_.erase(peer);
    connection.peer = peer;
    connection.state = Connection::State::open;
    highestId_ = std::max(highestId_, peer);
    inbox_.push_back({Arrival::Kind::joined, peer});
}

void PeerMesh::receiveJoinRequest(Connection& connection, ByteView bytes) {
    const std::optional<JoinRequest> request = readJoinRequest(bytes);
    const std::string refusal = request ? checkJoinRequest(connection, *request) : "its introduction makes no sense";
    if (!refusal.empty() && !(request && mustWait(connection, request->self)))
        sendPacket(connection, PacketType::refusal, WireWriter().text(refusal).bytes);
    if (!refusal.empty() || !resolveDuplicate(connection, request->self)) {
        refuse(connection, DisconnectReason::none, refusal);
        return;
    }
    const PeerId peer = request->self != 0 ? request->self : nextId();
    if (request->self != 0) highestId_ = std::max(highestId_, request->highest);
    sendPacket(connection, PacketType::welcome, encode(Welcome{{self_, highestId_, roomId_}, peer, listOtherPeers()}));
    admit(connection, peer);
}

/// The list includes lost peers, so that a peer that joins one partition meets the rest when it heals.
std::vector<Welcome::OtherPeer> PeerMesh::listOtherPeers() const {
    std::vector<Welcome::OtherPeer> others;
    for (const auto& [slot, other] : connections_) {
        if (other.state == Connection::State::open)
            others.push_back({other.peer, other.endpoint, redialPeriod + timeout_});
    }
    const Time now = std::chrono::steady_clock::now();
    for (const auto& [peer, target] : reconnectTargets_) {
        const auto left = std::chrono::floor<std::chrono::milliseconds>(target.until - now);
        if (peer != 0 && left.count() > 0) others.push_back({peer, target.endpoint, left});
    }
    return others;
}

void PeerMesh::receiveWelcome(Connection& connection, ByteView bytes) {
    const std::optional<Welcome> welcome = readWelcome(bytes);
    const bool expected =
        welcome && (self_ == 0 || (welcome->responder.self == connection.peer && welcome->assignedId == self_));
    if (!expected || !resolveDuplicate(connection, welcome->responder.self)) {
        refuse(connection, DisconnectReason::none, "the other end's welcome makes no sense");
        return;
    }
    self_ = welcome->assignedId;
    roomId_ = welcome->responder.room;
    highestId_ = std::max({highestId_, welcome->responder.highest, self_});
    admit(connection, welcome->responder.self);
    for (const auto& [other, endpoint, retryFor] : welcome->others) {
        if (other == self_ || findOpen(other) != nullptr || banned_.contains(other)) continue;
        if (reconnectTargets_.size() >= host_->peerCount / 2) return;
        ReconnectTarget& target = reconnectTargets_[other];
        target = {endpoint, std::max(target.until, std::chrono::steady_clock::now() + retryFor), {}, target.hasMet};
    }
}

} // namespace wits::net
