#pragma once

#include "net/net_entity.hpp"
#include "net/peer_table.hpp"
#include "net/protocol/rights.hpp"

#include <algorithm>

namespace wits::net {

class Authority;
class Membership;
class ReliableCommands;
class Replication;

/// The tables that the four parts of a session share.
struct SessionContext {
    SessionContext(World& shared, Transport& transport, Rights guestRights)
        : world(shared), peers(transport, world), rights(std::move(guestRights)) {}

    NetEntity* find(Entity entity) {
        const auto found = entities.find(entity);
        return found != entities.end() ? &found->second : nullptr;
    }
    /// Returns the entry of the global state, which is stored under no entity.
    NetEntity& globalEntry() { return entities[{}]; }
    /// Returns `noSlot` for the global state, and for an entity that is not in the world.
    [[nodiscard]] Slot slotOf(const NetEntity& entry) const { return world.find(entry.entity); }

    /// Returns whether a peer is believed about entities that it does not simulate.
    [[nodiscard]] bool trusts(PeerId peer) const { return peer == peers.host() || rights.guestsAreTrusted(); }
    /// Returns whether an entity must stay a player with no behavior while `authority` simulates it. A behavior may
    /// send any command, so an untrusted guest could use one to bypass its rights.
    [[nodiscard]] bool mustStayPlainPlayer(PeerId authority, Slot slot) const {
        return !trusts(authority) && !rights.allows(SetComponent{}) && world.isPlainPlayer(slot);
    }

    [[nodiscard]] Duration roomTime() const { return world.now() + roomTimeOffset; }
    /// Returns the seconds that this step counts for in timeouts, which must expire even while the world is paused.
    [[nodiscard]] double timeoutSeconds() const { return std::max(stepLength.inSeconds(), 1.0 / 120); }
    /// Returns how much `Peer::rateCost` a peer may incur each second. It grows with the number of entities.
    [[nodiscard]] double rateLimit() const {
        constexpr double base = 1 << 20;
        constexpr double perEntity = 4'096;
        return base + perEntity * static_cast<double>(entities.size());
    }

    world::NetworkAccess world;
    PeerTable peers;
    std::map<Entity, NetEntity> entities;
    Rights rights;

    Duration stepLength;
    /// The room's clock, which follows the host and drives the scene's timeline, minus this world's clock.
    Duration roomTimeOffset;
    /// Set when a change may let some entity be loaded or change authority. See `Authority::reviewAll`.
    bool needsReview = false;
    /// This step's lines for `Room::news`.
    std::vector<std::string> news;
};

/// A message that is being read.
struct MessageContext {
    Peer& sender;
    WireReader& in;
    /// When it was sent, by the sender's clock.
    Duration time;
    /// A handler sets this to have the sender kicked for that reason or, if it is empty, quietly removed.
    std::optional<std::string> disconnectReason{};
};

} // namespace wits::net
