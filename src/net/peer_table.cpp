#include "net/peer_table.hpp"

namespace wits::net {
namespace {

constexpr std::int64_t flicksPerMillisecond = Duration::flicksPerSecond / 1000;
constexpr std::size_t targetPacketBytes = std::size_t{1} << 15U;

std::uint64_t& counterFor(Traffic& traffic, MessageType type) {
    if (type < MessageType::checkpoint) return traffic.upkeep;
    if (type < MessageType::visualStates) return traffic.checkpoints;
    if (type < MessageType::command) return traffic.state;
    return type < MessageType::perception ? traffic.commands : traffic.debug;
}

} // namespace

void Peer::pruneBaselines(const Manifest& manifest) {
    std::erase_if(baselines, [&](const auto& each) {
        if (manifest.contains(each.first)) return false;
        if (each.second.checkpoint) baselineBytes -= each.second.checkpoint->bytes.size();
        return true;
    });
}

Peer* PeerTable::find(PeerId id) {
    const auto found = all.find(id);
    return found != all.end() ? &found->second : nullptr;
}

bool PeerTable::present(PeerId id) const {
    if (id == self()) return ready;
    const auto found = all.find(id);
    return found != all.end() && found->second.ready;
}

PeerId PeerTable::host() const {
    for (const auto& [id, peer] : all) {
        if (peer.ready) return ready ? std::min(id, self()) : id;
    }
    return ready ? self() : 0;
}

void PeerTable::send(Peer& peer, MessageType type, const WireWriter& body) {
    // Only data that another peer has inflated can be this large, and relaying it would get this peer kicked.
    if (body.size() > longestMessage - 2 * targetPacketBytes) return;
    counterFor(traffic, type) += 1 + body.size();
    if (isUnreliable(type)) {
        transmit(peer, Delivery::unreliable, WireWriter().byte(static_cast<std::uint8_t>(type)).raw(body.bytes));
        return;
    }
    peer.sendBuffer.byte(static_cast<std::uint8_t>(type)).raw(body.bytes);
    if (peer.sendBuffer.size() > targetPacketBytes)
        transmit(peer, Delivery::reliable, std::exchange(peer.sendBuffer, {}));
}

void PeerTable::broadcast(MessageType type, const WireWriter& body) {
    for (auto& [id, peer] : all) {
        if (peer.subscribed) send(peer, type, body);
    }
}

void PeerTable::flush() {
    for (auto& [id, peer] : all) {
        if (peer.sendBuffer.size() > 0) transmit(peer, Delivery::reliable, std::exchange(peer.sendBuffer, {}));
        peer.commandBytes = 0;
    }
    transport.flush();
}

void PeerTable::transmit(const Peer& peer, Delivery delivery, const WireWriter& messages) {
    WireWriter packet;
    traffic.upkeep += packet.varint(static_cast<std::uint64_t>(world_.now().flicks / flicksPerMillisecond)).size();
    transport.send(peer.id, delivery, packet.raw(messages.bytes).bytes);
}

Duration readPacketTime(WireReader& in) {
    return {static_cast<std::int64_t>(in.varint(std::uint64_t{1} << 38U)) * flicksPerMillisecond};
}

} // namespace wits::net
