// Both ends knock with a fresh number, in the clear. Then the caller introduces itself and is welcomed, both under the
// keys that those numbers and the room's key give, which proves that each end has it.
#include "net/transports/mesh.hpp"

#include <fmt/format.h>

namespace wits::net {

void PeerMesh::knock(const Call& call) {
    transmit(call, Delivery::reliable, encode(Hello{.nonce = call.nonce}));
}

void PeerMesh::hearKnock(Call& call, ByteView bytes) {
    const std::optional<Hello> heard = readHello(bytes);
    if (!heard) {
        turnAway(call, Farewell::none, "the other end is not a Wits peer");
    } else if (heard->version != protocolVersion) {
        turnAway(call, Farewell::wrongVersion, versionMismatchReason(heard->version));
    } else {
        call.cipher.emplace(key_, call.calling ? call.nonce : heard->nonce, call.calling ? heard->nonce : call.nonce,
                            call.calling);
        call.sim = Call::Stage::proving;
        if (call.calling) say(call, Word::introduction, encode(JoinRequest{self_, highest_, room_}));
    }
}

void PeerMesh::turnAway(Call& call, Farewell farewell, const std::string& reason) {
    report(call, Arrival::Kind::refused, reason);
    hangUp(call, farewell);
}

void PeerMesh::hearFarewell(Call& call, std::uint32_t data) {
    const auto farewell = static_cast<Farewell>(data & 0xFFU);
    if (farewell == Farewell::none || call.sim == Call::Stage::closing) {
        lose(call, "the connection broke");
        return;
    }
    std::string reason = self_ == 0 ? "the host hung up" : "";
    if (farewell == Farewell::wrongKey) reason = "the room key is wrong";
    if (farewell == Farewell::wrongVersion) reason = versionMismatchReason(data >> 8U);
    report(call, Arrival::Kind::left, reason);
    calls_.erase(call.line->incomingPeerID);
}

/// Whether a member of the room has called too early: before this peer's own welcome has arrived, or from a new address
/// before its old connection has timed out. It gets no refusal, so it dials again.
bool PeerMesh::mustWait(const Call& call, PeerId peer) {
    if (peer == 0) return false;
    const Call* other = openCall(peer);
    return self_ == 0 || (other != nullptr && spellAddress(other->line->address) != spellAddress(call.line->address));
}

std::string PeerMesh::objectionTo(const Call& call, const JoinRequest& caller) {
    const PeerId peer = caller.self;
    if (self_ == 0) return "the peer at that address is not in a room yet";
    if (peer != 0) {
        const Call* other = openCall(peer);
        const bool elsewhere =
            other != nullptr && spellAddress(other->line->address) != spellAddress(call.line->address);
        if (caller.room != room_) return "this is another room";
        if (peer == self_ || elsewhere) return fmt::format("there is already a peer {}", peer);
        return barred_.contains(peer) ? "it was dropped from this room" : "";
    }
    // Only one peer gives out ids.
    for (const auto& [slot, other] : calls_) {
        if (other.sim == Call::Stage::open && other.peer < self_)
            return fmt::format("that is not the host; ask peer {} at {}", other.peer,
                               spellAddress(other.line->address));
    }
    const auto takesPlace = [](const auto& each) {
        return !each.second.calling || each.second.sim == Call::Stage::open;
    };
    const auto taken = static_cast<std::size_t>(std::ranges::count_if(calls_, takesPlace));
    return nextId() > highestPeer || taken > socket_->peerCount / 2 ? "the room is full" : "";
}

/// A host that has lost a lower peer may only be cut off from it, and then both give out ids. So it first leaves a gap,
/// whose length tells it from the hosts of any other parts.
PeerId PeerMesh::nextId() const {
    constexpr PeerId idsForAPart = 128;
    constexpr PeerId mostParts = 64;
    const bool mayBeCutOff = !wanted_.empty() && wanted_.begin()->first < self_;
    return highest_ + 1 + (mayBeCutOff && !leftGap_ ? idsForAPart * (1 + self_ % mostParts) : 0);
}

bool PeerMesh::prevails(const Call& call, PeerId peer) {
    Call* other = openCall(peer);
    if (other == nullptr) return true;
    const auto byHigher = [&](const Call& each) { return each.calling == (self_ > peer); };
    if (byHigher(*other) && !byHigher(call)) return false;
    lose(*other, "it called again");
    return true;
}

void PeerMesh::admit(Call& call, PeerId peer) {
    wanted_.erase(call.peer);
    wanted_.erase(peer);
    call.peer = peer;
    call.sim = Call::Stage::open;
    highest_ = std::max(highest_, peer);
    if (peer < self_) leftGap_ = false;
    inbox_.push_back({Arrival::Kind::joined, peer});
}

void PeerMesh::hearIntroduction(Call& call, ByteView bytes) {
    const std::optional<JoinRequest> caller = readJoinRequest(bytes);
    const std::string objection = caller ? objectionTo(call, *caller) : "its introduction makes no sense";
    if (!objection.empty() && !(caller && mustWait(call, caller->self)))
        say(call, Word::refusal, WireWriter().text(objection).bytes);
    if (!objection.empty() || !prevails(call, caller->self)) {
        turnAway(call, Farewell::none, objection);
        return;
    }
    const PeerId peer = caller->self != 0 ? caller->self : nextId();
    if (caller->self == 0) leftGap_ = leftGap_ || peer > highest_ + 1;
    if (caller->self != 0) highest_ = std::max(highest_, caller->highest);
    say(call, Word::welcome, encode(Welcome{{self_, highest_, room_}, peer, othersToCall()}));
    admit(call, peer);
}

/// Those who are lost too, or one who joins a part of a split room would never meet the rest.
std::vector<Welcome::Other> PeerMesh::othersToCall() const {
    std::vector<Welcome::Other> others;
    for (const auto& [slot, other] : calls_) {
        if (other.sim == Call::Stage::open)
            others.push_back(
                {other.peer, other.line->address.host, other.line->address.port, redialPeriod + patience_});
    }
    const Time now = std::chrono::steady_clock::now();
    for (const auto& [peer, wanted] : wanted_) {
        const auto left = std::chrono::floor<std::chrono::milliseconds>(wanted.until - now);
        if (peer != 0 && left.count() > 0) others.push_back({peer, wanted.address.host, wanted.address.port, left});
    }
    return others;
}

void PeerMesh::hearWelcome(Call& call, ByteView bytes) {
    const std::optional<Welcome> welcome = readWelcome(bytes);
    const bool expected = welcome && (self_ == 0 || (welcome->answerer.self == call.peer && welcome->given == self_));
    if (!expected || !prevails(call, welcome->answerer.self)) {
        turnAway(call, Farewell::none, "the other end's welcome makes no sense");
        return;
    }
    self_ = welcome->given;
    room_ = welcome->answerer.room;
    highest_ = std::max({highest_, welcome->answerer.highest, self_});
    admit(call, welcome->answerer.self);
    for (const auto& [other, host, port, worthCallingFor] : welcome->others) {
        if (other == self_ || openCall(other) != nullptr || barred_.contains(other)) continue;
        if (wanted_.size() >= socket_->peerCount / 2) return;
        Wanted& wanted = wanted_[other];
        wanted = {{host, port}, std::max(wanted.until, std::chrono::steady_clock::now() + worthCallingFor)};
    }
}

} // namespace wits::net
