#include "net/peers.hpp"

namespace wits::net {
namespace {

constexpr std::int64_t flicksInAMillisecond = Duration::flicksPerSecond / 1000;
constexpr std::size_t comfortableMessage = std::size_t{1} << 15U;

std::uint64_t& tallyOf(Traffic& traffic, MessageType item) {
    if (item < MessageType::checkpoint) return traffic.upkeep;
    if (item < MessageType::looks) return traffic.checkpoints;
    if (item < MessageType::letter) return traffic.state;
    return item < MessageType::spots ? traffic.commands : traffic.debug;
}

} // namespace

void Peer::forgetAllBut(const std::map<Entity, Ownership>& entities) {
    std::erase_if(heard, [&](const auto& each) {
        if (entities.contains(each.first)) return false;
        if (each.second.checkpoint) bytesKept -= each.second.checkpoint->bytes.size();
        return true;
    });
}

Peer* Peers::find(PeerId id) {
    const auto found = all.find(id);
    return found != all.end() ? &found->second : nullptr;
}

bool Peers::present(PeerId id) const {
    if (id == self()) return ready;
    const auto found = all.find(id);
    return found != all.end() && found->second.ready;
}

PeerId Peers::host() const {
    for (const auto& [id, peer] : all) {
        if (peer.ready) return ready ? std::min(id, self()) : id;
    }
    return ready ? self() : 0;
}

void Peers::send(Peer& peer, MessageType item, const WireWriter& body) {
    // Only what another peer has blown up is this long, and passing it on would get this one dropped.
    if (body.size() > longestMessage - 2 * comfortableMessage) return;
    tallyOf(traffic, item) += 1 + body.size();
    if (isUnreliable(item)) {
        transmit(peer, Delivery::unreliable, WireWriter().byte(static_cast<std::uint8_t>(item)).raw(body.bytes));
        return;
    }
    peer.unsent.byte(static_cast<std::uint8_t>(item)).raw(body.bytes);
    if (peer.unsent.size() > comfortableMessage) transmit(peer, Delivery::reliable, std::exchange(peer.unsent, {}));
}

void Peers::broadcast(MessageType item, const WireWriter& body) {
    for (auto& [id, peer] : all) {
        if (peer.served) send(peer, item, body);
    }
}

void Peers::flush() {
    for (auto& [id, peer] : all) {
        if (peer.unsent.size() > 0) transmit(peer, Delivery::reliable, std::exchange(peer.unsent, {}));
        peer.letterBytes = 0;
    }
    transport.flush();
}

void Peers::transmit(const Peer& peer, Delivery delivery, const WireWriter& items) {
    WireWriter message;
    traffic.upkeep += message.count(static_cast<std::uint64_t>(world_.now().flicks / flicksInAMillisecond)).size();
    transport.send(peer.id, delivery, message.raw(items.bytes).bytes);
}

Duration readMessageTime(WireReader& in) {
    return {static_cast<std::int64_t>(in.count(std::uint64_t{1} << 38U)) * flicksInAMillisecond};
}

} // namespace wits::net
