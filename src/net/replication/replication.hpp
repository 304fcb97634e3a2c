#pragma once

#include "net/session_context.hpp"

namespace wits::net {

/// Sends the state of locally simulated entities, and keeps the replicas of the others up to date. It has four streams:
/// checkpoints, visual state and motion, one-off effects, and perception for debug views.
class Replication {
public:
    Replication(SessionContext& context, Authority& authority, ReliableCommands& commands)
        : context_(context), authority_(authority), commands_(commands) {}

    void beginStep() { eventsSent_ = 0; }

    // Sending

    /// Sends the visual states, motion and checkpoints that are due.
    void sendChanges();
    /// Sends a peer every locally simulated entity, and includes it in later updates.
    void subscribe(Peer& peer);
    /// Sends all that the next authority of an entity needs: pending effects, its exact pose and a checkpoint.
    void sendHandover(NetEntity& entry);
    /// Checkpoints every entity that this peer simulates, before it leaves.
    void sendFinalCheckpoints();
    /// Sends a checkpoint to a peer that may have no earlier one of that entity.
    void sendWithoutBaseline(Peer& peer, MessageType type, const CheckpointRef& checkpoint);
    /// Makes a checkpoint due at once, with a new revision so that replicas load it.
    void startRevision(NetEntity& entry);
    /// Broadcasts this step's visible events, such as attacks and speech, that have not been sent yet.
    void sendEffects();
    /// Forwards the hits and sounds that reached replicas to their authorities, and broadcasts footsteps.
    void sendHitsAndSounds();
    /// Broadcasts what local NPCs have told their allies, if a replica is among those.
    void sendReports();
    /// Sends what local NPCs perceive to the peers whose debug view is open, if that is due.
    void sendPerception();

    // Receiving

    void receiveCheckpoint(MessageContext& message);
    void receiveRelayedCheckpoint(MessageContext& message);
    void receiveVisualStates(MessageContext& message);
    void receiveMotion(MessageContext& message);
    static void receiveNack(MessageContext& message);
    void receiveEffect(MessageContext& message);
    void receiveFootstep(MessageContext& message);
    void receiveReport(MessageContext& message);
    void receivePerception(MessageContext& message);

    // Replicas

    /// Test-loads a checkpoint, without changing the world.
    world::ValidationResult validate(const Checkpoint& checkpoint);
    /// Loads the entry's checkpoint for display, adding the entity to the world if necessary.
    void loadReplica(NetEntity& entry);
    /// Loads the entry's checkpoint to simulate it locally, continuing from where the replica is displayed.
    void resumeFromCheckpoint(NetEntity& entry);
    /// Displays the visual state and motion that the entry's source last sent.
    void showBaseline(NetEntity& entry);
    /// Undoes the effects that new presets or documents have had on replicas, and their events from `firstEvent` on.
    void onDefinitionsChanged(std::size_t firstEvent);
    /// Advances every replica by dead reckoning, smoothing out corrections.
    void moveReplicas();
    /// Returns whether a replica is still too far from its true position to be taken over without a visible jump.
    [[nodiscard]] bool isCatchingUp(const NetEntity& entry) const;

    [[nodiscard]] bool debugViewOpen() const { return debugViewOpen_; }
    void setDebugViewOpen(bool open);

private:
    // change_detection.cpp
    void detectChanges(NetEntity& entry);

    // checkpoints.cpp
    [[nodiscard]] Duration checkpointInterval() const;
    void scheduleCheckpointSoon(NetEntity& entry);
    CheckpointRef capture(const NetEntity& entry);
    void sendCheckpoint(NetEntity& entry);
    /// Returns the sender's baseline for an entity. The message fails if the sender has named too many unknown ones.
    ReceivedBaseline& baselineFor(MessageContext& message, Entity entity);
    void storeBaseline(MessageContext& message, const CheckpointRef& checkpoint);

    // send.cpp
    void sendVisualsAndMotion(Peer& peer);
    void sendMotion(Peer& peer, const MotionBatch& batch);
    void sendRestingState(NetEntity& entry);

    // load.cpp
    void loadGlobalState(NetEntity& entry);
    Slot instantiate(NetEntity& entry);

    // apply_replicas.cpp
    void receiveVisualState(MessageContext& message, Entity entity);
    void acceptMotion(NetEntity& entry, const DeadReckoningState& motion, PeerId source, bool teleported);

    // effects.cpp and debug_view.cpp
    bool acceptsEffect(const MessageContext& message, Entity entity);
    /// Clears the perception of the replicas that follow `source`, or of all replicas.
    void clearPerception(std::optional<PeerId> source);

    SessionContext& context_;
    world::NetworkAccess& world_ = context_.world;
    PeerTable& peers_ = context_.peers;
    Authority& authority_;
    ReliableCommands& commands_;

    std::uint64_t revisionCount_ = 0;
    /// How many of this step's events `sendEffects` has examined.
    std::size_t eventsSent_ = 0;
    /// The reports that were sent a moment ago, which need not be repeated.
    std::vector<senses::Report> recentReports_;
    bool debugViewOpen_ = false;
    Duration nextPerception_;
};

} // namespace wits::net
