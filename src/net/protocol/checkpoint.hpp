#pragma once

#include "net/protocol/wire.hpp"

#include <map>

namespace wits::net {

/// The limit leaves space in a packet for the messages ahead of the checkpoint.
inline constexpr std::size_t maxCheckpointBytes = longestMessage - (std::size_t{1} << 17U);

/// Which peer owns an entity; 0 for none. Only the entity's authority changes this, and it then increments the epoch.
struct Ownership {
    std::uint64_t epoch = 0;
    /// The peer that made the change. It breaks ties when both sides of a network partition start the same epoch.
    PeerId issuer = 0;
    PeerId owner = 0;

    friend bool operator==(const Ownership&, const Ownership&) = default;
    [[nodiscard]] bool newerThan(const Ownership& other) const {
        return std::tuple(epoch, other.issuer, owner) > std::tuple(other.epoch, issuer, other.owner);
    }
};

/// A list of entities and their ownership.
using Manifest = std::map<Entity, Ownership>;

/// For each peer, the sequence number of its last command that an entity has applied. The table is part of the
/// checkpoint, so it always matches the entity's state.
using AckTable = std::map<PeerId, std::uint64_t>;

/// The complete state of one entity, or the global state, as its authority serialized it.
struct Checkpoint {
    struct Header {
        Entity entity;
        Ownership ownership;
        AckTable acks;
        /// Changes when replicas must load the checkpoint and not just store it. 0 is the state in the scene.
        std::uint64_t revision = 0;
        /// By the authority's clock.
        Duration savedAt;
        std::string name;
        Entity parent;
        bool hasChildren = false;
    };

    Header header;
    /// The encoded header, followed by the state.
    Bytes bytes;
    std::size_t stateOffset = 0;

    [[nodiscard]] ByteView state() const { return ByteView(bytes).subspan(stateOffset); }
};

using CheckpointRef = std::shared_ptr<const Checkpoint>;

CheckpointRef makeCheckpoint(Checkpoint::Header header, ByteView state);
/// Writes a checkpoint as a delta from `base`, which may be null.
void writeCheckpoint(WireWriter& out, const Checkpoint& checkpoint, const CheckpointRef& base);
/// Returns null, and fails `in`, if the checkpoint is malformed.
CheckpointRef readCheckpoint(WireReader& in, const CheckpointRef& base);

void writeOwnership(WireWriter& out, const Ownership& ownership);
Ownership readOwnership(WireReader& in);
void writeAcks(WireWriter& out, const AckTable& acks);
AckTable readAcks(WireReader& in);

} // namespace wits::net
