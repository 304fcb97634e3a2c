#include "net/membership/membership.hpp"

#include "core/text.hpp"
#include "net/authority/authority.hpp"
#include "net/replication/replication.hpp"

#include <fmt/format.h>

namespace wits::net {

void Membership::start(std::uint64_t sceneHash, const std::optional<PlayerRequest>& player, bool createsRoom) {
    sceneHash_ = sceneHash;
    playerRequest_ = player;
    world_.useIdRangeOf(peers_.self());
    if (createsRoom) becomeReady();
}

void Membership::update() {
    if (pendingJoin_) finishJoinIfMet();
    if (!pendingRefusal_.empty()) leaveRefused(std::exchange(pendingRefusal_, {}));
}

void Membership::addPeer(PeerId id) {
    if (id < 1 || id > highestPeer || id == peers_.self()) return;
    removePeer(id, "it called again");
    world_.useIdRangeOf(peers_.self()); // A joining peer may have no id until its first connection.
    everConnected_ = true;
    Peer& peer = peers_.all[id] = {id};
    WireWriter hello;
    hello.varint(protocolVersion).varint(world_.seed()).varint(sceneHash_);
    peers_.send(peer, MessageType::hello, hello.flag(peers_.ready).flag(replication_.debugViewOpen()));
    // Flush now, so that the other end can report a mismatch even if this peer removes it in the same step.
    peers_.flush();
    context_.needsReview = true;
}

void Membership::receiveHello(MessageContext& message) {
    WireReader& in = message.in;
    std::string mismatch;
    if (const std::uint64_t version = in.varint(); version != protocolVersion) {
        mismatch = versionMismatchReason(version);
    } else if (const std::uint64_t seed = in.varint(); seed != world_.seed()) {
        mismatch = fmt::format("the seeds differ: the room has {}, not {}", world_.seed(), seed);
    } else if (in.varint() != sceneHash_) {
        mismatch = "the scenes differ";
    }
    if (!mismatch.empty()) {
        // Only a member of the room refuses a peer. A joining peer cannot tell which end is wrong.
        message.disconnectReason = peers_.ready ? mismatch : "";
        return;
    }
    const bool ready = in.flag();
    message.sender.debugViewOpen = in.flag();
    message.sender.helloReceived = !in.failed();
    if (ready && !in.failed()) onPeerReady(message.sender);
}

void Membership::onPeerReady(Peer& peer) {
    if (std::exchange(peer.ready, true)) return;
    const bool returned = goneSince_.erase(peer.id) > 0;
    if (peers_.ready) context_.news.push_back(fmt::format("Peer {} {}", peer.id, returned ? "is back" : "joins"));
    onMembersChanged();
}

void Membership::onMembersChanged() {
    const PeerId host = peers_.host();
    const PeerId previous = std::exchange(knownHost_, host);
    if (host != previous && previous != 0 && peers_.ready)
        context_.news.push_back(fmt::format("Peer {} is now the host", host));
    // A host with a lower id is one that this peer has not been following, so it may have state that this peer lacks.
    Peer* peer = peers_.find(host);
    if (peer != nullptr && host != previous && (host < previous || !peers_.ready))
        peers_.send(*peer, MessageType::welcomeRequest);
    authority_.reviewAll();
}

void Membership::removePeer(PeerId id, const std::string& reason) {
    const bool wasPresent = id != peers_.self() && peers_.present(id);
    if (peers_.all.erase(id) == 0) return;
    for (auto& [entity, entry] : context_.entities) entry.forgetPeer(id);
    if (pendingJoin_) pendingJoin_->awaitedPeers.erase(id);
    context_.needsReview = true;
    if (!wasPresent) return;
    goneSince_[id] = reason.empty() ? distantPast : world_.now();
    context_.news.push_back(reason.empty() ? fmt::format("Peer {} leaves", id)
                                           : fmt::format("Peer {} is lost: {}", id, printable(reason)));
    onMembersChanged();
}

void Membership::kick(PeerId id, const std::string& reason) {
    const PeerId host = peers_.host();
    peers_.transport.drop(id, reason);
    if (id == host) {
        leaveRefused("the host had to be dropped: " + reason);
        return;
    }
    context_.news.push_back(fmt::format("Peer {} is dropped: {}", id, printable(reason)));
    const std::size_t newsCount = context_.news.size();
    removePeer(id, {});
    context_.news.resize(newsCount);
    if (host == peers_.self()) peers_.broadcast(MessageType::kick, WireWriter().peer(id).text(reason));
}

void Membership::receiveKick(MessageContext& message) {
    const PeerId id = message.in.peer();
    const std::string reason(message.in.text());
    message.in.require(id != message.sender.id);
    if (!message.in.failed() && message.sender.id == peers_.host() && peers_.find(id) != nullptr) kick(id, reason);
}

void Membership::sayGoodbye() {
    for (auto& [id, peer] : peers_.all) peers_.send(peer, MessageType::goodbye);
    peers_.flush();
}

void Membership::leaveRefused(const std::string& reason) {
    refusal_ = reason.empty() ? "no reason was given" : printable(reason);
    sayGoodbye();
    while (!peers_.all.empty()) removePeer(peers_.all.rbegin()->first, {});
    context_.news.clear();
}

Entity Membership::player() const {
    const NetEntity* entry = playerRequest_ ? context_.find(playerRequest_->player) : nullptr;
    return entry != nullptr && entry->local && entry->ownership.owner == peers_.self() ? entry->entity : Entity{};
}

bool Membership::hasBeenGoneFor(PeerId id, Duration duration) const {
    const auto found = goneSince_.find(id);
    return found != goneSince_.end() && world_.now() >= found->second + duration;
}

} // namespace wits::net
