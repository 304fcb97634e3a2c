#include "net/transports/mesh.hpp"

#include <fmt/format.h>

namespace wits::net {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr auto closesWithin = std::chrono::milliseconds(500);

} // namespace

PeerMesh::PeerMesh(ENetHost* socket, const UdpOptions& options, const std::optional<ENetAddress>& door)
    : socket_(socket), key_(secretOf(options.key)), patience_(std::lround(options.patience.inSeconds() * 1000)) {
    // With some to spare, so that the room can say why it drops a peer whose message is too long.
    socket_->maximumPacketSize = 2 * longestMessage;
    socket_->maximumWaitingData = 8 * longestMessage;
    if (door) {
        wanted_[0] = {*door, SteadyClock::now() + 2 * patience_};
    } else {
        room_ = freshSecret();
        self_ = highest_ = 1;
    }
}

PeerMesh::~PeerMesh() {
    for (auto& [slot, call] : calls_) hangUp(call);
    const auto closing = [&] {
        return std::ranges::any_of(std::span(socket_->peers, socket_->peerCount), [](const ENetPeer& line) {
            return line.state == ENET_PEER_STATE_DISCONNECT_LATER || line.state == ENET_PEER_STATE_DISCONNECTING;
        });
    };
    for (const Time end = SteadyClock::now() + closesWithin; closing() && SteadyClock::now() < end;) {
        ENetEvent event{};
        if (enet_host_service(socket_, &event, 10) > 0 && event.packet != nullptr) enet_packet_destroy(event.packet);
    }
    enet_host_destroy(socket_);
    enet_deinitialize();
}

PeerMesh::Call* PeerMesh::openCall(PeerId peer) {
    for (auto& [slot, call] : calls_) {
        if (call.peer == peer && call.sim == Call::Stage::open) return &call;
    }
    return nullptr;
}

void PeerMesh::send(PeerId to, Delivery delivery, ByteView bytes) {
    if (Call* call = openCall(to)) say(*call, Word::message, bytes, delivery);
}

void PeerMesh::say(Call& call, Word word, ByteView bytes, Delivery delivery) {
    transmit(call, delivery,
             call.cipher->encrypt(delivery, WireWriter().byte(static_cast<std::uint8_t>(word)).raw(bytes).bytes));
}

void PeerMesh::transmit(const Call& call, Delivery delivery, ByteView bytes) {
    ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(),
                                            delivery == Delivery::reliable ? ENET_PACKET_FLAG_RELIABLE
                                                                           : ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
    if (packet != nullptr && enet_peer_send(call.line, static_cast<enet_uint8>(delivery), packet) != 0)
        enet_packet_destroy(packet);
}

void PeerMesh::drop(PeerId peer, std::string_view reason) {
    barred_.insert(peer);
    wanted_.erase(peer);
    if (Call* call = openCall(peer)) {
        say(*call, Word::refusal, WireWriter().text(reason).bytes);
        hangUp(*call);
    }
}

void PeerMesh::hangUp(Call& call, Farewell farewell) {
    if (std::exchange(call.sim, Call::Stage::closing) == Call::Stage::closing) return;
    call.deadline = SteadyClock::now() + patience_;
    enet_peer_disconnect_later(call.line,
                               static_cast<enet_uint32>(farewell) | static_cast<enet_uint32>(protocolVersion << 8U));
}

void PeerMesh::report(const Call& call, Arrival::Kind kind, std::string reason) {
    if (call.calling) wanted_.erase(call.peer);
    if (call.sim == Call::Stage::open || (call.calling && self_ == 0)) {
        inbox_.push_back({self_ == 0 ? Arrival::Kind::refused : kind, call.peer, {}, std::move(reason)});
    } else if (!call.calling && !reason.empty()) {
        const std::string news = fmt::format("Turned away {}: {}", spellAddress(call.line->address), reason);
        inbox_.push_back({Arrival::Kind::left, 0, {}, news});
    }
}

void PeerMesh::lose(Call& call, const std::string& why) {
    if (call.sim == Call::Stage::open) {
        report(call, Arrival::Kind::left, why);
        // The lower id waits, so that the two seldom dial at once. It must dial too: after a long pause of this
        // process, the other end has given up.
        const Time now = SteadyClock::now();
        wanted_[call.peer] = {call.line->address, now + redialPeriod, call.peer < self_ ? now : now + patience_};
    }
    ENetPeer* line = call.line;
    calls_.erase(line->incomingPeerID);
    enet_peer_reset(line);
}

std::optional<Arrival> PeerMesh::receive() {
    constexpr int mostUnwantedEvents = 1024;
    int served = 1;
    for (int count = 0; inbox_.empty() && served > 0 && count < mostUnwantedEvents; ++count) {
        ENetEvent event{};
        served = enet_host_service(socket_, &event, 0);
        if (served > 0) handle(event);
    }
    if (inbox_.empty()) tend();
    if (inbox_.empty()) return std::nullopt;
    Arrival next = std::move(inbox_.front());
    inbox_.pop_front();
    return next;
}

void PeerMesh::handle(const ENetEvent& event) {
    const std::uint16_t slot = event.peer->incomingPeerID;
    auto found = calls_.find(slot);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
        if (found == calls_.end() || !found->second.calling || found->second.sim != Call::Stage::knocking)
            found = calls_.insert_or_assign(slot, Call{event.peer, false, 0, SteadyClock::now() + patience_}).first;
        // ENet would give up by its own rules, and thin out positions whenever a round trip is slow.
        const auto ages = static_cast<enet_uint32>(4 * patience_.count());
        enet_peer_timeout(event.peer, 0, ages, ages);
        enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, ENET_PEER_PACKET_THROTTLE_SCALE,
                                     0);
        knock(found->second);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
        if (found != calls_.end())
            hear(found->second, event.channelID == 0 ? Delivery::reliable : Delivery::unreliable,
                 std::as_bytes(std::span(event.packet->data, event.packet->dataLength)));
        enet_packet_destroy(event.packet);
    } else if (found != calls_.end()) {
        hearFarewell(found->second, event.data);
    }
}

void PeerMesh::hear(Call& call, Delivery delivery, ByteView bytes) {
    const bool open = call.sim == Call::Stage::open;
    if (call.sim == Call::Stage::closing || (!open && delivery == Delivery::unreliable)) return;
    if (call.sim == Call::Stage::knocking) {
        hearKnock(call, bytes);
        return;
    }
    const std::optional<Bytes> plain = call.cipher->decrypt(delivery, bytes);
    if (!plain) {
        // Anyone can forge a datagram, so it is no fault of the peer's; but the reliable stream now has a gap.
        if (!open) turnAway(call, Farewell::wrongKey, "the room key is wrong");
        if (open && delivery == Delivery::reliable) lose(call, "a message was tampered with");
        return;
    }
    WireReader in(*plain);
    const auto word = static_cast<Word>(in.byte());
    if (word == Word::message && open) {
        inbox_.push_back({Arrival::Kind::message, call.peer, Bytes(plain->begin() + 1, plain->end())});
    } else if (word == Word::refusal) {
        if (open) barred_.insert(call.peer);
        report(call, Arrival::Kind::refused, std::string(in.text()));
        hangUp(call);
    } else if (word == Word::introduction && !open && !call.calling) {
        hearIntroduction(call, in.rest());
    } else if (word == Word::welcome && !open && call.calling) {
        hearWelcome(call, in.rest());
    } else {
        report(call, Arrival::Kind::left, "it sent a malformed message");
        hangUp(call);
    }
}

void PeerMesh::dial(PeerId peer, const ENetAddress& address) {
    if (ENetPeer* line = enet_host_connect(socket_, &address, 2, 0))
        calls_.insert_or_assign(line->incomingPeerID, Call{line, true, peer, SteadyClock::now() + patience_});
}

void PeerMesh::tend() {
    const Time now = SteadyClock::now();
    // ENet counts only acknowledgements as signs of life, and its own pings back off when one is lost.
    const bool pings = now >= nextPing_;
    if (pings) nextPing_ = now + patience_ / 12;
    for (auto next = calls_.begin(); next != calls_.end();) {
        Call& call = next++->second;
        if (pings && call.sim == Call::Stage::open) enet_peer_ping(call.line);
        const std::chrono::milliseconds silence(ENET_TIME_DIFFERENCE(socket_->serviceTime, call.line->lastReceiveTime));
        if (call.sim == Call::Stage::open ? silence > patience_ : now > call.deadline)
            lose(call, "it stopped answering");
    }
    if (pings) expireHalfOpenConnections();
    redial(now);
}

/// Connection requests pile up while this process is paused, and their senders have abandoned most of them. By default
/// ENet would keep a slot for each, and go on answering it, for 30 s.
void PeerMesh::expireHalfOpenConnections() {
    const auto timeout = static_cast<enet_uint32>(patience_.count());
    for (ENetPeer& line : std::span(socket_->peers, socket_->peerCount)) {
        if (line.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) enet_peer_timeout(&line, 0, timeout, timeout);
    }
}

void PeerMesh::redial(Time now) {
    // Time for which this process was paused does not count towards giving up.
    if (const auto pause = now - std::exchange(lastRedialCheck_, now); pause > patience_) {
        for (auto& [peer, wanted] : wanted_)
            wanted.until = std::min(wanted.until + pause - patience_, now + redialPeriod);
    }
    for (auto next = wanted_.begin(); next != wanted_.end();) {
        const PeerId peer = next->first;
        Wanted& wanted = next++->second;
        const auto isToIt = [&](const auto& call) { return call.second.calling && call.second.peer == peer; };
        if (now < wanted.nextDial || std::ranges::any_of(calls_, isToIt)) continue;
        if (now < wanted.until) {
            wanted.nextDial = now + patience_ / 4;
            dial(peer, wanted.address);
            continue;
        }
        if (peer == 0)
            inbox_.push_back({Arrival::Kind::refused, 0, {}, "nobody answers at " + spellAddress(wanted.address)});
        wanted_.erase(peer);
    }
}

} // namespace wits::net
