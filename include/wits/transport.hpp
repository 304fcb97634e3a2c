// How peers reach each other. A room knows nothing of addresses or keys: implement `Transport` to carry its messages
// over a game's own network code, or use one of the two here.
#pragma once

#include "wits/result.hpp"
#include "wits/types.hpp"

#include <cstddef>
#include <memory>
#include <span>

namespace wits {

/// From 1 to `highestPeer`, and 0 for nobody. A peer keeps its id when it reconnects, and no other is ever given it.
/// The lowest in a room is its host, so give them out in the order that peers come.
using PeerId = int;
inline constexpr PeerId highestPeer = (1 << 22) - 1;

/// A room sends no reliable message longer than this, and drops a peer that does. An unreliable one is under 4 KiB.
inline constexpr std::size_t longestMessage = std::size_t{1} << 20U;

enum class Delivery : std::uint8_t {
    /// Once and in order, with no gap, from `joined` until `left`.
    reliable = 0,
    /// Perhaps late, twice or never.
    unreliable = 1,
};

struct Arrival {
    enum class Kind : std::uint8_t {
        /// Both ends of a connection get this before any message, and `left` before they get it again.
        joined = 0,
        /// With no `peer`, it tells of a stranger who was turned away.
        left = 1,
        /// `left`, where the other end has dropped us or will not let us in.
        refused = 2,
        message = 3,
    };

    Kind kind = Kind::message;
    PeerId peer = 0;
    std::vector<std::byte> bytes;
    std::string reason;
};

/// Connects this peer to every other, and vouches for who sent what. No call may block.
class Transport {
public:
    Transport() = default;
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    /// 0 until it has been let in.
    [[nodiscard]] virtual PeerId self() const = 0;
    /// Does nothing for a peer that is not connected.
    virtual void send(PeerId to, Delivery delivery, std::span<const std::byte> bytes) = 0;
    /// Called after a step's messages.
    virtual void flush() {}
    virtual std::optional<Arrival> receive() = 0;
    /// For good. The peer gets `refused` with the reason, and nothing more need arrive from it, not even `left`.
    virtual void drop(PeerId peer, std::string_view reason) = 0;
};

struct UdpOptions {
    /// `ADDR:PORT`, or a port alone for loopback. A host that is given port 0 takes a free one.
    std::string address;
    /// The room's shared secret. Any address but loopback needs one.
    std::string key;
    /// A peer that is silent for this long has vanished. A joiner waits twice as long for its first answer.
    Duration patience = Duration::seconds(2.5);
};

/// ENet between every pair of peers, encrypted and authenticated with the room's key.
class UdpTransport : public Transport {
public:
    /// As peer 1 of a new room.
    static Result<std::unique_ptr<UdpTransport>> host(const UdpOptions& options);
    /// Answers at once. If it is not let in, `refused` arrives.
    static Result<std::unique_ptr<UdpTransport>> join(const UdpOptions& options);

    /// Where it listens, as `ADDR:PORT`.
    [[nodiscard]] virtual std::string address() const = 0;
};

struct NetworkConditions {
    /// One way.
    Duration delay;
    /// Up to this much more for each message, which reorders them.
    Duration jitter;
    /// Shares of all messages. A reliable one that is lost is sent again, and holds up those behind it.
    float loss = 0;
    float duplication = 0;
    /// How long it takes to notice that a peer is cut off.
    Duration patience = Duration::seconds(2.5);
    std::uint64_t seed = 1;
};

/// A network inside one process, for tests. The same seed and calls give the same arrivals.
class SimulatedNetwork {
public:
    explicit SimulatedNetwork(const NetworkConditions& conditions = {});

    /// The next peer, from 1. Destroying it leaves in good order.
    [[nodiscard]] std::unique_ptr<Transport> connect();
    void advance(Duration dt);
    /// Only peers on the same side reach each other. All start on side 0; one that never returns has crashed.
    void setSide(PeerId peer, int side);

    struct Wires;

private:
    std::shared_ptr<Wires> wires_;
};

} // namespace wits
