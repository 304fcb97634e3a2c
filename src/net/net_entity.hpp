#pragma once

#include "net/protocol/checkpoint.hpp"
#include "net/protocol/reliable_command.hpp"
#include "net/protocol/visual_state.hpp"

#include <deque>

namespace wits::net {

/// What one peer was last sent about a locally simulated entity.
struct SentBaseline {
    /// The next visual state is sent as a delta from this one.
    std::optional<VisualState> visual;
    Duration visualSentAt;
    DeadReckoningState motion;
    /// Whether `motion` went reliably, as a keyframe.
    bool isKeyframe = false;
    /// Otherwise, the number of the datagram that carried it.
    std::uint64_t datagram = 0;
    std::uint32_t teleports = 0;
};

/// The state that exists only while this peer is an entity's authority.
struct AuthorityState {
    /// A change to any of these starts a new revision, so that replicas reload the entity.
    struct StructuralKey {
        Symbol preset;
        Symbol team;
        Symbol squad;
        Symbol role;
        Symbol script;
        bool dead = false;
        /// See `System::replicationKey`.
        std::uint64_t systemState = 0;

        friend bool operator==(const StructuralKey&, const StructuralKey&) = default;
    };

    /// A change to any of these would be costly to lose in a crash, so it brings the next checkpoint forward. A change
    /// of health is checkpointed at once.
    struct PriorityKey {
        Symbol state;
        Entity target;
        float health = 0;
        bool asleep = false;

        friend bool operator==(const PriorityKey&, const PriorityKey&) = default;
    };

    std::optional<StructuralKey> structure;
    PriorityKey priority;
    Duration checkpointDue;
    /// The last checkpoint that all subscribed peers were sent.
    CheckpointRef lastSent;

    VisualState visual;
    DeadReckoningState motion;
    Duration movedAt;
    /// Counts the entity's teleports. Replicas snap to the new position instead of smoothing.
    std::uint32_t teleports = 0;
    std::map<PeerId, SentBaseline> baselines;
};

/// This peer's commands to one entity. They are kept for a while after they are acknowledged, because the state that
/// applied them may still lose to another when a network partition heals.
struct Outbox {
    std::deque<ReliableCommand> commands;
    /// The sequence number of the last command sent, and the peer that it went to.
    std::uint64_t sentUpTo = 0;
    PeerId sentTo = 0;
    /// When to resend from the first unacknowledged command.
    Duration retryAt;
    int retries = 0;
    Duration nextPrune;
};

/// The session's entry for one entity, or for the global state.
struct NetEntity {
    Entity entity;
    Ownership ownership;
    AckTable acks;
    /// The revision of the state that is in the local world.
    std::uint64_t revision = 0;
    /// Whether the entity has been added to the local world. That waits while its name is taken or it cannot be loaded.
    bool instantiated = false;
    /// Set once any peer has despawned the entity. The entry is then a tombstone.
    std::optional<Duration> despawnedAt;

    /// Set while this peer is the authority.
    std::optional<AuthorityState> local;
    /// The checkpoint from which this peer would resume the simulation.
    CheckpointRef checkpoint;
    /// The peer whose updates the replica displays.
    PeerId source = 0;
    /// The last motion accepted, and the peer by whose clock it is extrapolated. That can differ from `source`, because
    /// a new authority's motion may arrive before its first checkpoint.
    std::optional<DeadReckoningState> motion;
    PeerId motionSource = 0;

    /// How many consecutive manifests have contradicted `ownership`.
    int mismatches = 0;

    Outbox outbox;

    /// Returns the sequence number of the last command from `peer` that the entity has applied.
    [[nodiscard]] std::uint64_t ackFor(PeerId peer) const {
        const auto found = acks.find(peer);
        return found != acks.end() ? found->second : 0;
    }

    void forgetPeer(PeerId peer) {
        if (local) local->baselines.erase(peer);
        if (source == peer) source = 0;
        if (motionSource == peer) motionSource = 0;
        if (outbox.sentTo == peer) outbox.sentTo = 0;
    }
};

/// Returns the peer whose id range holds `entity`, or 0 for an entity of the scene.
inline PeerId creatorOf(Entity entity) {
    return static_cast<PeerId>(entity.id >> Entities::idRangeBits);
}

} // namespace wits::net
