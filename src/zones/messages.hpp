// What zones send each other. Positions and times are the sender's until a message has been read.
#pragma once

#include "core/file_header.hpp"
#include "world/network_access.hpp"
#include "zones/layout.hpp"

namespace wits::zones {

/// The limit on one entity's state and on one command, which keeps every message under the 1 MiB that NATS allows.
inline constexpr std::size_t maxItemBytes = std::size_t{768} << 10U;

/// Moves positions into another zone's coordinates. Ids are the same in every zone.
class Shift final : public Relocation {
public:
    explicit Shift(Vec3 offset) : offset_(offset) {}

    void operator()(Vec3& position) const override { position += offset_; }
    void operator()(Entity& /*entity*/) const override {}

private:
    Vec3 offset_;
};

struct EntityPose {
    Entity entity;
    Pose pose;
};

struct EntityStatus {
    Entity entity;
    /// It changes whenever a replica has to load the entity's state again, and is never 0.
    std::uint64_t key = 0;
    world::VisualState visual;
};

struct EntityState {
    Entity entity;
    std::string name;
    Entity parent;
    bool hasBody = false;
    std::uint64_t key = 0;
    Duration savedAt;
    Bytes bytes;

    [[nodiscard]] std::size_t size() const { return bytes.size() + name.size() + sizeof *this; }
};

/// A hit or a command on its way to the zone that simulates its subject.
struct Delivery {
    Entity to;
    combat::Hit hit;
    /// A command as JSON, or empty for a hit.
    std::string command;
    std::uint8_t hops = 0;

    [[nodiscard]] std::size_t size() const { return command.size() + sizeof *this; }
};

/// One step's news for one zone. It may be lost: the statuses repair everything but hits, commands and sounds.
struct BorderMessage {
    /// Whether the sender has a player near the receiver.
    bool hasPlayer = false;
    /// Whether this is part of the regular list of `statuses`, which may be empty.
    bool listsStatuses = false;
    std::vector<EntityPose> poses;
    std::vector<EntityStatus> statuses;
    /// The entities whose state the sender asks for.
    std::vector<Entity> requests;
    std::vector<Entity> despawned;
    std::vector<EntityState> states;
    std::vector<Delivery> deliveries;
    std::vector<senses::Sound> sounds;
    std::vector<senses::Report> reports;
};

/// An encoded message.
struct Parcel {
    ZoneId to = 0;
    Bytes bytes;
    /// Whether the receiver must be loaded for it.
    bool wakes = false;
};

/// Encodes a message as the parcels that it takes.
void appendParcels(BorderMessage message, ZoneId to, std::vector<Parcel>& parcels);
std::optional<BorderMessage> readBorderMessage(std::span<const std::byte> bytes, Vec3 offset);

inline constexpr FileFormat transferFormat{"MOVE", "transfer between zones", 1};

/// Encodes characters that leave for another zone. Unlike a border message, a transfer is stored.
void appendTransfers(std::vector<EntityState> characters, ZoneId to, std::vector<Parcel>& parcels);
Result<std::vector<EntityState>> readTransfer(std::span<const std::byte> bytes);

void serialize(Columns<EntityState>& columns);

} // namespace wits::zones
