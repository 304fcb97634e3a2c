#pragma once

#include "net/protocol/checkpoint.hpp"
#include "net/protocol/visual_state.hpp"
#include "wits/net.hpp"

namespace wits::net {

/// A packet is its sender's time followed by messages, each starting with one of these bytes. `hello` and its first
/// number, the protocol version, keep their place in every version. The order also groups the types for `Traffic`.
enum class MessageType : std::uint8_t {
    hello = 0,
    ready,
    welcomeRequest,
    welcome,
    welcomeEnd,
    goodbye,
    kick,
    manifest,
    debugView,
    checkpoint,
    /// A checkpoint of an entity that the sender does not simulate.
    relayedCheckpoint,
    tombstone,
    visualStates,
    motion,
    /// A negative acknowledgement: a range of motion datagrams that did not arrive.
    nack,
    command,
    commandRejected,
    effect,
    footstep,
    report,
    perception,
};

constexpr bool isUnreliable(MessageType type) {
    return type == MessageType::motion || type == MessageType::nack;
}

/// What one peer last sent about an entity. It is kept even if the peer is not believed, because later deltas build on
/// it and because that peer may turn out to be the authority.
struct ReceivedBaseline {
    CheckpointRef checkpoint;
    std::optional<VisualState> visual;
    std::optional<DeadReckoningState> motion;
};

/// The state of one connection. A reconnection starts with a new one.
struct Peer {
    /// `clock` runs at most this far past `latestTime`, so that a silent peer's entities stop moving.
    static constexpr Duration maxSilence = Duration::seconds(0.3);
    /// What each packet adds to `rateCost`, in addition to its size.
    static constexpr double packetCost = 1'000;

    PeerId id = 0;
    /// Whether its `hello` has arrived and matches this peer's.
    bool helloReceived = false;
    /// Whether it has the room's state, and so counts as present.
    bool ready = false;
    /// Whether it has been sent every locally simulated entity, and now gets the changes.
    bool subscribed = false;
    bool needsWelcome = false;
    bool debugViewOpen = false;
    /// How many of its consecutive manifests have listed an entity that is unknown here.
    int unknownManifests = 0;

    std::map<Entity, ReceivedBaseline> baselines;
    /// The total size of the checkpoints in `baselines`.
    std::size_t baselineBytes = 0;
    /// A checkpoint with no baseline of its own is a delta from the connection's previous checkpoint, of any entity.
    CheckpointRef lastCheckpointSent;
    CheckpointRef lastCheckpointReceived;

    /// The time on its newest packet.
    Duration latestTime;
    /// The estimate of its clock.
    Duration clock;
    /// A leaky bucket of the work that its packets have caused, in bytes.
    double rateCost = 0;

    WireWriter sendBuffer;
    /// The bytes of commands sent since the last flush.
    std::size_t commandBytes = 0;
    /// Motion datagrams are numbered and the receiver reports gaps, so nothing has to be sent redundantly.
    std::uint64_t datagramsSent = 0;
    std::uint64_t datagramsReceived = 0;
    /// The first and last numbers of the datagrams that it has reported lost since the last update.
    std::optional<std::pair<std::uint64_t, std::uint64_t>> lostDatagrams;
    /// Until this time it is sent a motion datagram regularly, even an empty one.
    Duration heartbeatsEnd;
    Duration nextHeartbeat;

    [[nodiscard]] bool stalled() const { return clock >= latestTime + maxSilence; }
    /// Drops the baselines of the entities that `manifest` does not list.
    void pruneBaselines(const Manifest& manifest);
};

/// The connected peers, and the outgoing stream of messages to each.
class PeerTable {
public:
    PeerTable(Transport& given, const world::NetworkAccess& world) : transport(given), world_(world) {}

    [[nodiscard]] PeerId self() const { return transport.self(); }
    Peer* find(PeerId id);
    [[nodiscard]] bool present(PeerId id) const;
    /// Returns the lowest id that is present, or 0.
    [[nodiscard]] PeerId host() const;
    /// Returns the peer that should simulate an entity: its owner if connected, and otherwise the host. Only a ready
    /// peer is made an owner, so a connected owner counts even before its `ready` message has arrived here.
    [[nodiscard]] PeerId authorityFor(const Ownership& ownership) const {
        const PeerId owner = ownership.owner;
        return owner != 0 && (owner == self() || all.contains(owner)) ? owner : host();
    }

    /// Reliable messages are batched until `flush`. Unreliable ones go to the transport at once.
    void send(Peer& peer, MessageType type, const WireWriter& body = {});
    /// Sends to every subscribed peer.
    void broadcast(MessageType type, const WireWriter& body = {});
    void flush();

    Transport& transport;
    std::map<PeerId, Peer> all;
    /// Whether this peer has the room's state.
    bool ready = false;
    Traffic traffic;

private:
    void transmit(const Peer& peer, Delivery delivery, const WireWriter& messages);

    const world::NetworkAccess& world_;
};

/// Reads the time at the start of a packet.
Duration readPacketTime(WireReader& in);

} // namespace wits::net
