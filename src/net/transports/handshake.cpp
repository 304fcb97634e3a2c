// Both ends knock with a fresh number, in the clear. Then the caller introduces itself and is welcomed, both under the
// keys that those numbers and the room's key give, which proves that each end has it.
#include "net/transports/mesh.hpp"

#include <fmt/core.h>

namespace wits {
namespace {

constexpr std::string_view knockMagic = "WITSROOM";

ByteView bytesOf(const Secret& secret) {
    return std::as_bytes(std::span(secret));
}

Secret readSecret(WireReader& in) {
    Secret secret{};
    if (const ByteView bytes = in.raw(secret.size()); !in.failed())
        std::memcpy(secret.data(), bytes.data(), bytes.size());
    return secret;
}

} // namespace

void PeerMesh::knock(const Call& call) {
    transmit(call, Delivery::reliable,
             WireWriter().text(knockMagic).count(protocolVersion).raw(bytesOf(call.nonce)).bytes);
}

void PeerMesh::hearKnock(Call& call, ByteView bytes) {
    WireReader in(bytes);
    const bool ours = in.text() == knockMagic;
    const std::uint64_t version = in.count();
    const Secret nonce = readSecret(in);
    if (ours && version != protocolVersion) {
        turnAway(call, Farewell::wrongVersion, otherProtocol(version));
    } else if (!ours || in.failed()) {
        turnAway(call, Farewell::none, "the other end is not a Wits peer");
    } else {
        call.cipher.emplace(key_, call.calling ? call.nonce : nonce, call.calling ? nonce : call.nonce, call.calling);
        call.stage = Call::Stage::proving;
        if (call.calling) say(call, Word::introduction, WireWriter().peer(self_).raw(bytesOf(room_)).bytes);
    }
}

void PeerMesh::turnAway(Call& call, Farewell farewell, const std::string& reason) {
    report(call, Arrival::Kind::refused, reason);
    hangUp(call, static_cast<std::uint32_t>(farewell) | static_cast<std::uint32_t>(protocolVersion << 8U));
}

void PeerMesh::hearFarewell(const Call& call, std::uint32_t farewell) {
    std::string reason = self_ == 0 ? "the host hung up" : "";
    if (static_cast<Farewell>(farewell & 0xFFU) == Farewell::wrongKey) reason = "the room key is wrong";
    if (static_cast<Farewell>(farewell & 0xFFU) == Farewell::wrongVersion) reason = otherProtocol(farewell >> 8U);
    report(call, Arrival::Kind::left, reason);
}

std::string PeerMesh::objectionTo(const Call& call, PeerId peer, ByteView room) {
    if (self_ == 0) return "the peer at that address is not in a room yet";
    if (peer != 0) {
        const Call* other = openCall(peer);
        const bool elsewhere =
            other != nullptr && spellAddress(other->line->address) != spellAddress(call.line->address);
        if (!std::ranges::equal(room, bytesOf(room_))) return "this is another room";
        if (peer == self_ || elsewhere) return fmt::format("there is already a peer {}", peer);
        return barred_.contains(peer) ? "it was dropped from this room" : "";
    }
    // Only one peer gives out ids.
    for (const auto& [slot, other] : calls_) {
        if (other.stage == Call::Stage::open && other.peer < self_)
            return fmt::format("that is not the host; ask peer {} at {}", other.peer,
                               spellAddress(other.line->address));
    }
    return highest_ == highestPeer || calls_.size() > socket_->peerCount / 2 ? "the room is full" : "";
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
    call.stage = Call::Stage::open;
    highest_ = std::max(highest_, peer);
    inbox_.push_back({Arrival::Kind::joined, peer});
}

void PeerMesh::hearIntroduction(Call& call, WireReader& in) {
    PeerId peer = in.peer();
    const std::string objection = objectionTo(call, peer, in.rest());
    if (!objection.empty()) say(call, Word::refusal, WireWriter().text(objection).bytes);
    if (!objection.empty() || !prevails(call, peer)) {
        turnAway(call, Farewell::none, objection);
        return;
    }
    if (peer == 0) peer = highest_ + 1;
    WireWriter welcome;
    welcome.peer(self_).peer(peer).peer(highest_).raw(bytesOf(room_));
    for (const auto& [slot, other] : calls_) {
        if (other.stage == Call::Stage::open)
            welcome.peer(other.peer).count(other.line->address.host).count(other.line->address.port);
    }
    say(call, Word::welcome, welcome.bytes);
    admit(call, peer);
}

void PeerMesh::hearWelcome(Call& call, WireReader& in) {
    const PeerId peer = in.peer();
    const PeerId given = in.peer();
    const PeerId highest = in.peer();
    const Secret room = readSecret(in);
    const bool expected = self_ == 0 || (peer == call.peer && given == self_);
    if (in.failed() || peer == 0 || given == 0 || peer == given || !expected || !prevails(call, peer)) {
        turnAway(call, Farewell::none, "the other end's welcome makes no sense");
        return;
    }
    self_ = given;
    room_ = room;
    highest_ = std::max({highest_, highest, self_});
    admit(call, peer);
    while (in.more() && wanted_.size() < socket_->peerCount / 2) {
        const PeerId other = in.peer();
        const ENetAddress address{static_cast<enet_uint32>(in.count(UINT32_MAX)),
                                  static_cast<enet_uint16>(in.count(UINT16_MAX))};
        if (!in.failed() && other != 0 && other != self_ && openCall(other) == nullptr && !barred_.contains(other))
            wanted_[other] = {address, std::chrono::steady_clock::now() + 4 * patience_};
    }
}

} // namespace wits
