#pragma once

#include "net/wire.hpp"

#include <map>

namespace wits::net {

/// Leaves room in a message for what is ahead of it.
inline constexpr std::size_t longestCheckpoint = longestMessage - (std::size_t{1} << 17U);

/// Who owns an entity. Only its runner changes this, and the epoch then goes up.
struct Ownership {
    std::uint64_t epoch = 0;
    /// Tells apart two titles of one epoch, which the two sides of a partition may issue.
    PeerId issuer = 0;
    PeerId owner = 0;

    friend bool operator==(const Ownership&, const Ownership&) = default;
    [[nodiscard]] bool newerThan(const Ownership& other) const {
        return std::tuple(epoch, other.issuer, owner) > std::tuple(other.epoch, issuer, other.owner);
    }
};

/// The number of the last letter from each peer that an entity has taken in. It travels with the entity's state, so
/// that the two are always of the same moment.
using AckTable = std::map<PeerId, std::uint64_t>;

/// All of one entity, as its runner packed it.
struct Checkpoint {
    struct Header {
        Entity entity;
        Ownership title;
        AckTable marks;
        /// Changes when those who only show the entity must load it too. 0 is as the scene made it.
        std::uint64_t revision = 0;
        /// By its runner's clock.
        Duration savedAt;
        std::string name;
        Entity parent;
        bool hasChildren = false;
    };

    Header heading;
    /// The heading, and then the state.
    Bytes bytes;
    std::size_t stateBegins = 0;

    [[nodiscard]] ByteView state() const { return ByteView(bytes).subspan(stateBegins); }
};

using CheckpointRef = std::shared_ptr<const Checkpoint>;

CheckpointRef makeCheckpoint(Checkpoint::Header heading, ByteView state);
/// As a patch of `base`, which may be null.
void writeCheckpoint(WireWriter& out, const Checkpoint& checkpoint, const CheckpointRef& base);
/// Null if it is malformed.
CheckpointRef readCheckpoint(WireReader& in, const CheckpointRef& base);

void writeTitle(WireWriter& out, const Ownership& title);
Ownership readTitle(WireReader& in);
void writeMarks(WireWriter& out, const AckTable& marks);
AckTable readMarks(WireReader& in);

} // namespace wits::net
