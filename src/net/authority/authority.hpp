#pragma once

#include "net/session_context.hpp"

namespace wits::net {

/// Decides which entities exist, which peer simulates each, and whose checkpoints to believe. Manifests and tombstones
/// repair whatever a peer missed while a connection was down.
class Authority {
public:
    Authority(SessionContext& context, Membership& membership, Replication& replication, ReliableCommands& commands)
        : context_(context), membership_(membership), replication_(replication), commands_(commands) {}

    /// Adds entries for the global state and the scene's entities. On a joining peer they start as replicas.
    void trackScene(std::span<const Entity> entities, bool createsRoom);
    /// Returns the entry of an entity in the world, adding one if the entity was just spawned here.
    NetEntity& track(Slot slot);
    /// Finds the entities that this step has spawned and despawned.
    void scanEntities();
    /// Despawns an entity and broadcasts its tombstone.
    void despawnEverywhere(NetEntity& entry);

    /// Applies a `SetOwner` command.
    Rejection setOwner(Slot slot, PeerId owner);
    /// Gives a locally simulated entity a new owner, in a new epoch. `reconcile` then hands it over.
    void transfer(NetEntity& entry, PeerId owner);
    /// Starts or stops simulating an entity, as its ownership and the connected peers require.
    void reconcile(NetEntity& entry);
    /// Retries the loads that failed, reconsiders all received checkpoints, and reconciles every entity.
    void reviewAll();
    /// Discards every entity and ownership that differs from the host's `manifest`.
    void resetTo(const Manifest& manifest);
    /// Turns every replica back into a locally simulated entity, when the session ends.
    void takeOverAll();

    /// Accepts the best checkpoint of an entity among those that the peers last sent, and reconciles the entity.
    void acceptBestCheckpoint(Entity entity);
    /// Accepts a relayed checkpoint if it is believed, and corrects the sender if it is out of date.
    void onRelayedCheckpoint(const CheckpointRef& checkpoint, Peer& sender);

    void sendManifestIfDue();
    /// Sends a peer the tombstone of an entity, or relays the last checkpoint of a replica.
    void sendCorrection(Peer& peer, const NetEntity& entry);
    void receiveManifest(MessageContext& message);
    void receiveTombstone(MessageContext& message);

private:
    /// Returns whether the checkpoint was believed and accepted.
    bool tryAccept(const CheckpointRef& checkpoint, PeerId sender, bool relayed);
    [[nodiscard]] bool believes(const NetEntity& entry, const CheckpointRef& checkpoint, PeerId sender,
                                bool relayed) const;
    void acquire(NetEntity& entry);
    void release(NetEntity& entry);
    void reportOwner(const NetEntity& entry, PeerId owner);
    /// Removes an entity from the world, if it is there, and turns its entry into a tombstone.
    void despawnLocally(NetEntity& entry);
    [[nodiscard]] bool isAbandonedPlayer(const NetEntity& entry) const;
    void countMismatch(int& mismatches);

    SessionContext& context_;
    world::NetworkAccess& world_ = context_.world;
    PeerTable& peers_ = context_.peers;
    Membership& membership_;
    Replication& replication_;
    ReliableCommands& commands_;

    Duration nextManifest_;
    Duration nextWelcomeRequest_;
};

} // namespace wits::net
