// The handshake. Both ends send a random nonce unencrypted. The initiator then sends a join request and gets a welcome,
// both under keys derived from the nonces and the room key, which proves that each end has that key.
#include "net/udp/peer_mesh.hpp"

#include <fmt/format.h>

namespace wits::net {

void PeerMesh::sendHello(const Connection& connection) {
    transmit(connection, Delivery::reliable, encode(Hello{.nonce = connection.nonce}));
}

void PeerMesh::receiveHello(Connection& connection, ByteView bytes) {
    const std::optional<Hello> hello = readHello(bytes);
    if (!hello) {
        refuse(connection, DisconnectReason::none, "the other end is not a Wits peer");
    } else if (hello->version != protocolVersion) {
        refuse(connection, DisconnectReason::wrongVersion, versionMismatchReason(hello->version));
    } else {
        connection.cipher.emplace(key_, connection.outgoing ? connection.nonce : hello->nonce,
                                  connection.outgoing ? hello->nonce : connection.nonce, connection.outgoing);
        connection.state = Connection::State::authenticating;
        if (connection.outgoing)
            sendEncrypted(connection, PacketType::joinRequest, encode(JoinRequest{self_, highestId_, roomId_}));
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
    if (code == DisconnectReason::wrongKey) reason = "the room key is wrong";
    if (code == DisconnectReason::wrongVersion) reason = versionMismatchReason(data >> 8U);
    report(connection, Arrival::Kind::left, reason);
    connections_.erase(connection.enetPeer->incomingPeerID);
}

/// Returns whether a member of the room has connected too early: before this peer's own welcome has arrived, or from a
/// new address before its old connection has timed out. It is sent no refusal, so it dials again.
bool PeerMesh::mustWait(const Connection& connection, PeerId peer) {
    if (peer == 0) return false;
    const Connection* other = findOpen(peer);
    return self_ == 0 ||
           (other != nullptr && formatAddress(other->enetPeer->address) != formatAddress(connection.enetPeer->address));
}

std::string PeerMesh::checkJoinRequest(const Connection& connection, const JoinRequest& request) {
    const PeerId peer = request.self;
    if (self_ == 0) return "the peer at that address is not in a room yet";
    if (peer != 0) {
        const Connection* other = findOpen(peer);
        const bool elsewhere =
            other != nullptr && formatAddress(other->enetPeer->address) != formatAddress(connection.enetPeer->address);
        if (request.room != roomId_) return "this is another room";
        if (peer == self_ || elsewhere) return fmt::format("there is already a peer {}", peer);
        return banned_.contains(peer) ? "it was dropped from this room" : "";
    }
    // Only the host assigns ids.
    for (const auto& [slot, other] : connections_) {
        if (other.state == Connection::State::open && other.peer < self_)
            return fmt::format("that is not the host; ask peer {} at {}", other.peer,
                               formatAddress(other.enetPeer->address));
    }
    const auto occupiesSlot = [](const auto& each) {
        return !each.second.outgoing || each.second.state == Connection::State::open;
    };
    const auto taken = static_cast<std::size_t>(std::ranges::count_if(connections_, occupiesSlot));
    return nextId() > highestPeer || taken > socket_->peerCount / 2 ? "the room is full" : "";
}

/// Returns the id for a new peer. A host that has lost a lower peer may only be partitioned from it, and then both
/// assign ids. So it first skips a range of ids, whose length depends on its own id so that each partition's ids
/// differ.
PeerId PeerMesh::nextId() const {
    constexpr PeerId idsPerPartition = 128;
    constexpr PeerId maxPartitions = 64;
    const bool mayBeCutOff = !reconnectTargets_.empty() && reconnectTargets_.begin()->first < self_;
    return highestId_ + 1 + (mayBeCutOff && !skippedIds_ ? idsPerPartition * (1 + self_ % maxPartitions) : 0);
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
    if (peer < self_) skippedIds_ = false;
    inbox_.push_back({Arrival::Kind::joined, peer});
}

void PeerMesh::receiveJoinRequest(Connection& connection, ByteView bytes) {
    const std::optional<JoinRequest> request = readJoinRequest(bytes);
    const std::string refusal = request ? checkJoinRequest(connection, *request) : "its introduction makes no sense";
    if (!refusal.empty() && !(request && mustWait(connection, request->self)))
        sendEncrypted(connection, PacketType::refusal, WireWriter().text(refusal).bytes);
    if (!refusal.empty() || !resolveDuplicate(connection, request->self)) {
        refuse(connection, DisconnectReason::none, refusal);
        return;
    }
    const PeerId peer = request->self != 0 ? request->self : nextId();
    if (request->self == 0) skippedIds_ = skippedIds_ || peer > highestId_ + 1;
    if (request->self != 0) highestId_ = std::max(highestId_, request->highest);
    sendEncrypted(connection, PacketType::welcome,
                  encode(Welcome{{self_, highestId_, roomId_}, peer, listOtherPeers()}));
    admit(connection, peer);
}

/// The list includes lost peers, so that a peer that joins one partition meets the rest when it heals.
std::vector<Welcome::OtherPeer> PeerMesh::listOtherPeers() const {
    std::vector<Welcome::OtherPeer> others;
    for (const auto& [slot, other] : connections_) {
        if (other.state == Connection::State::open)
            others.push_back(
                {other.peer, other.enetPeer->address.host, other.enetPeer->address.port, redialPeriod + timeout_});
    }
    const Time now = std::chrono::steady_clock::now();
    for (const auto& [peer, target] : reconnectTargets_) {
        const auto left = std::chrono::floor<std::chrono::milliseconds>(target.until - now);
        if (peer != 0 && left.count() > 0) others.push_back({peer, target.address.host, target.address.port, left});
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
    for (const auto& [other, host, port, retryFor] : welcome->others) {
        if (other == self_ || findOpen(other) != nullptr || banned_.contains(other)) continue;
        if (reconnectTargets_.size() >= socket_->peerCount / 2) return;
        ReconnectTarget& target = reconnectTargets_[other];
        target = {{host, port}, std::max(target.until, std::chrono::steady_clock::now() + retryFor)};
    }
}

} // namespace wits::net
