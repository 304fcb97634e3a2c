// One peer's side of a multiplayer room.
//
// Peers form a full mesh and load the same scene. The lowest peer id that is present is the host.
//
// Authority. One peer, the authority, simulates each entity; the others hold a replica. The authority is the entity's
// owner if that peer is connected, and otherwise the host. Nobody claims or negotiates it, so peers that agree on the
// owners and on who is present agree on every authority. Each transfer of ownership raises the entity's epoch, and the
// higher epoch wins. State that belongs to no entity, the global state, is treated as one more entity with no owner.
//
// Replication. The authority sends a checkpoint, the entity's whole state as a delta, every few seconds and after
// important changes. Any peer can resume the simulation from it, which gives host migration. Between checkpoints it
// sends changes of visual state reliably, and motion unreliably when the receiver's dead reckoning has drifted too far.
//
// Reliable commands. A peer changes an entity by sending a numbered command to its authority, and resends it until a
// checkpoint acknowledges it. The acknowledgements are part of the checkpoint, so a command takes effect exactly once
// in whichever state survives a transfer, a crash or a network partition.
//
// Repair. Every two seconds each peer broadcasts a manifest of what it simulates. A peer that knows better replies with
// a newer checkpoint, or with the tombstone of a despawned entity.
#pragma once

#include "net/authority/authority.hpp"
#include "net/commands/reliable_commands.hpp"
#include "net/membership/membership.hpp"
#include "net/replication/replication.hpp"

namespace wits {

/// Owns the four parts of the protocol, routes incoming messages to them, and orders their work in a step.
struct Session final : world::NetHook {
    /// Creates a new room if `hostRights` is given, and otherwise joins one.
    Session(World& world, Transport& transport, const RoomOptions& options,
            const std::optional<net::Rights>& hostRights);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    /// Leaves the room. The world then simulates every entity itself.
    ~Session() override;

    void open(Duration dt) override;
    void close() override;
    bool take(const world::PendingCommand& pending, Entity from) override { return commands_.submit(pending, from); }
    Rejection setOwner(Slot slot, int peer) override { return authority_.setOwner(slot, peer); }

    [[nodiscard]] const net::PeerTable& peers() const { return context_.peers; }
    [[nodiscard]] const net::Membership& membership() const { return membership_; }
    [[nodiscard]] std::span<const std::string> news() const { return context_.news; }
    void setDebugViewOpen(bool isOpen) { replication_.setDebugViewOpen(isOpen); }

private:
    void sendUpdates();

    // receive.cpp
    void receiveAll();
    void receiveArrival(const Arrival& arrival);
    /// Returns a value if the peer must be disconnected. See `MessageContext::disconnectReason`.
    std::optional<std::string> receivePacket(net::Peer& peer, net::ByteView bytes);
    void receiveMessage(net::MessageContext& message, net::MessageType type);

    net::SessionContext context_;
    net::Membership membership_;
    net::Authority authority_;
    net::Replication replication_;
    net::ReliableCommands commands_;
    Duration nextSend_;
};

} // namespace wits
