// Reads packets from the transport, enforces the rate limit, and routes each message to its handler.
#include "core/text.hpp"
#include "net/session.hpp"

namespace wits {
namespace {

/// Moves the estimate of a peer's clock forward at once, but back only gradually, which filters out jitter.
void updatePeerClock(net::Peer& peer, Duration time) {
    if (time <= peer.latestTime) return;
    peer.latestTime = time;
    peer.clock = peer.clock < time ? time : peer.clock - Duration{(peer.clock - time).flicks / 8};
}

} // namespace

void Session::receiveAll() {
    const double allowance = context_.rateLimit() * context_.timeoutSeconds();
    for (auto& [id, peer] : context_.peers.all) {
        peer.rateCost = std::max(0.0, peer.rateCost - allowance);
        peer.clock = std::min(peer.clock + context_.stepLength, peer.latestTime + net::Peer::maxSilence);
    }
    // The bound lets a step end however fast packets come. The rest wait for the next step.
    constexpr int maxArrivals = 20'000;
    for (int count = 0; count < maxArrivals; ++count) {
        const std::optional<Arrival> arrival = context_.peers.transport.receive();
        if (!arrival) break;
        if (membership_.refusal().empty()) receiveArrival(*arrival);
    }
}

void Session::receiveArrival(const Arrival& arrival) {
    net::PeerTable& table = context_.peers;
    net::Peer* peer = table.find(arrival.peer);
    const bool fromHost = (!table.ready || arrival.peer < table.self()) &&
                          (table.all.empty() || arrival.peer <= table.all.begin()->first);
    if (arrival.kind == Arrival::Kind::joined) {
        membership_.addPeer(arrival.peer);
    } else if (arrival.kind == Arrival::Kind::refused && fromHost) {
        membership_.leaveRefused(arrival.reason);
    } else if (arrival.kind != Arrival::Kind::message) {
        if (arrival.peer == 0) context_.news.push_back(printable(arrival.reason));
        membership_.removePeer(arrival.peer, arrival.reason.empty() ? "it hung up" : arrival.reason);
    } else if (const auto reason = peer != nullptr ? receivePacket(*peer, arrival.bytes) : std::nullopt) {
        if (reason->empty()) {
            membership_.removePeer(arrival.peer, {});
        } else {
            membership_.kick(arrival.peer, *reason);
        }
    }
}

std::optional<std::string> Session::receivePacket(net::Peer& peer, net::ByteView bytes) {
    constexpr double burstSeconds = 4;
    if (bytes.size() > longestMessage) return "it sent a message that is too long";
    peer.rateCost += net::Peer::packetCost + static_cast<double>(bytes.size());
    net::WireReader in(bytes);
    net::MessageContext message{peer, in, net::readPacketTime(in)};
    in.require(in.more());
    updatePeerClock(peer, message.time);
    while (in.more() && !message.disconnectReason) {
        // The host is exempt: it has the whole room to send, and a guest can always leave.
        if (peer.rateCost > burstSeconds * context_.rateLimit() && peer.id != context_.peers.host())
            return "it sent too much too fast";
        const auto type = static_cast<net::MessageType>(in.byte());
        if (net::isUnreliable(type) && !peer.helloReceived) return {}; // The datagram has overtaken the `hello`.
        in.require((type == net::MessageType::hello) != peer.helloReceived);
        if (!in.failed()) receiveMessage(message, type);
    }
    return in.failed() ? "it sent a malformed message" : message.disconnectReason;
}

void Session::receiveMessage(net::MessageContext& message, net::MessageType type) {
    using Type = net::MessageType;
    switch (type) {
    case Type::hello: membership_.receiveHello(message); break;
    case Type::ready: membership_.onPeerReady(message.sender); break;
    case Type::welcomeRequest: membership_.scheduleWelcome(message.sender); break;
    case Type::welcome: membership_.receiveWelcome(message); break;
    case Type::welcomeEnd: membership_.receiveWelcomeEnd(message); break;
    case Type::goodbye: message.disconnectReason = ""; break;
    case Type::kick: membership_.receiveKick(message); break;
    case Type::manifest: authority_.receiveManifest(message); break;
    case Type::debugView: message.sender.debugViewOpen = message.in.flag(); break;
    case Type::checkpoint: replication_.receiveCheckpoint(message); break;
    case Type::relayedCheckpoint: replication_.receiveRelayedCheckpoint(message); break;
    case Type::tombstone: authority_.receiveTombstone(message); break;
    case Type::visualStates: replication_.receiveVisualStates(message); break;
    case Type::motion: replication_.receiveMotion(message); break;
    case Type::nack: net::Replication::receiveNack(message); break;
    case Type::command: commands_.receiveCommand(message); break;
    case Type::commandRejected: commands_.receiveRejection(message); break;
    case Type::effect: replication_.receiveEffect(message); break;
    case Type::footstep: replication_.receiveFootstep(message); break;
    case Type::perception: replication_.receivePerception(message); break;
    case Type::report: replication_.receiveReport(message); break;
    default: message.in.require(false);
    }
}

} // namespace wits
