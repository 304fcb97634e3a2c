// The network transport under a multiplayer session. A session knows nothing about addresses or keys. Use
// `UdpTransport` or `SimulatedNetwork`, or implement `Transport` on top of the game's own networking.
#pragma once

#include "wits/result.hpp"
#include "wits/types.hpp"

#include <cstddef>
#include <memory>
#include <span>

namespace wits {

/// Identifies a peer: from 1 to `highestPeer`, or 0 for none. A peer keeps its id when it reconnects, and an id is
/// never given to another peer. The lowest id in a session is its host, so assign ids in the order in which peers join.
using PeerId = int;
/// The largest valid peer id.
inline constexpr PeerId highestPeer = (1 << 22) - 1;

/// The maximum size of a reliable message, in bytes. A session disconnects a peer that sends a longer one. Unreliable
/// messages are smaller than 4 KiB.
inline constexpr std::size_t longestMessage = std::size_t{1} << 20U;

/// The delivery guarantee that a message requires.
enum class Delivery : std::uint8_t {
    /// Delivered exactly once, in order and without gaps, between the `joined` and `left` events.
    reliable = 0,
    /// May be delayed, reordered, duplicated or lost.
    unreliable = 1,
};

/// A network event: a connection, a disconnection or a message.
struct Arrival {
    enum class Kind : std::uint8_t {
        /// A peer has connected. Both ends get this before any message, and get `left` before they get it again.
        joined = 0,
        /// A peer has disconnected. If `peer` is 0, an unknown client's attempt to connect was rejected.
        left = 1,
        /// Like `left`, but the other end has dropped this peer or refused to admit it.
        refused = 2,
        /// A peer has sent `bytes`.
        message = 3,
    };

    Kind kind = Kind::message;
    /// The peer at the other end.
    PeerId peer = 0;
    /// The payload of a `message`.
    std::vector<std::byte> bytes;
    /// For `left` and `refused`, a human-readable explanation, if there is one.
    std::string reason;
};

/// The interface that connects this peer to every other peer. An implementation is responsible for authenticating the
/// sender of each message. No function may block.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// Returns this peer's id, or 0 until it has been admitted.
    [[nodiscard]] virtual PeerId self() const = 0;
    /// Sends a message. `bytes` is valid only during the call. Does nothing if the peer `to` is not connected.
    virtual void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) = 0;
    /// Called after the messages of each step have been sent, so that buffered data can be transmitted.
    virtual void flush() {}
    /// Returns the next network event, or `std::nullopt` if none is waiting.
    virtual std::optional<Arrival> receive() = 0;
    /// Disconnects a peer permanently. That peer receives `refused` with `reason`. No further events need be delivered
    /// from it, not even `left`.
    virtual void drop(PeerId peer, std::string_view reason) = 0;
};

/// Options for a `UdpTransport`.
struct UdpOptions {
    /// The address to listen on or connect to: `ADDR:PORT`, `[IPv6]:PORT`, or only a port for loopback. A host that is
    /// given port 0 picks a free port.
    std::string address;
    /// The session's shared secret. It is required for any address other than loopback.
    std::string key;
    /// The timeout after which a silent peer counts as disconnected. A joining peer waits twice as long for the first
    /// reply.
    Duration patience = Duration::seconds(2.5);
};

/// A full mesh of ENet connections between up to 64 peers, over DTLS with the session's key. No datagram is
/// longer than 1,200 bytes.
class UdpTransport : public Transport {
public:
    /// Listens as peer 1 of a new session. Fails if `options` is invalid or the address cannot be bound.
    static Result<std::unique_ptr<UdpTransport>> host(const UdpOptions& options);
    /// Starts to connect to a host, and returns without waiting. If the host does not admit this peer, `receive` later
    /// returns a `refused` event.
    static Result<std::unique_ptr<UdpTransport>> join(const UdpOptions& options);

    /// Returns the local address that the transport listens on, as `ADDR:PORT`.
    [[nodiscard]] virtual std::string address() const = 0;
};

/// The latency and faults of a `SimulatedNetwork`.
struct NetworkConditions {
    /// The one-way latency.
    Duration delay;
    /// The maximum random extra delay of each message. It can reorder messages.
    Duration jitter;
    /// The fraction of messages that are lost, from 0 to 1. A lost reliable message is retransmitted, and delays those
    /// behind it.
    float loss = 0;
    /// The fraction of messages that are duplicated, from 0 to 1.
    float duplication = 0;
    /// The timeout after which an unreachable peer counts as disconnected.
    Duration patience = Duration::seconds(2.5);
    /// The seed for jitter, loss and duplication.
    std::uint64_t seed = 1;
};

/// An in-process network for tests. It is deterministic: the same seed and the same calls produce the same events.
class SimulatedNetwork {
public:
    explicit SimulatedNetwork(const NetworkConditions& conditions = {});

    /// Adds a peer and returns its transport. Ids count from 1. Destroying the transport disconnects the peer cleanly.
    [[nodiscard]] std::unique_ptr<Transport> connect();
    /// Advances the network's clock by `dt`, so that the messages that are due can be received.
    void advance(Duration dt);
    /// Simulates a network partition: only peers on the same side can reach each other. All peers start on side 0. To
    /// simulate a crash, move a peer to a side of its own and leave it there.
    void setSide(PeerId peer, int side);

    struct Wires;

private:
    std::shared_ptr<Wires> wires_;
};

} // namespace wits
