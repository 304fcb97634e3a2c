// One zone of a large world. It does no input or output: its server carries its parcels, and stores its checkpoints.
#pragma once

#include "zones/effects.hpp"
#include "zones/transfers.hpp"

namespace wits::zones {

/// The saved state of a zone: its own file, and then a snapshot of its world. Stored, they follow each other.
using Checkpoint = std::array<Bytes, 2>;

/// Returns the two parts of a stored checkpoint.
Result<std::array<std::span<const std::byte>, 2>> splitCheckpoint(std::span<const std::byte> stored);

class Zone {
public:
    /// Every entity of `world` is the zone's own until `restore` or `addReplica` says otherwise. `tenure` must differ
    /// each time that the zone is loaded.
    Zone(const Layout& layout, ZoneId id, World world, std::uint64_t tenure);

    /// Loads the first part of a checkpoint. The world must be the one that was saved with it.
    Result<> restore(std::span<const std::byte> saved);
    void addReplica(Slot slot, ZoneId owner) { replicas_.add(slot, owner, false); }
    /// Counts time for which the zone was not running toward its time of day.
    void addIdleTime(Duration duration) { idle_ += duration; }
    Checkpoint save();

    /// Steps the world, or only applies its commands if the zone sleeps. With `mayTransfer`, characters may leave.
    void step(Duration dt, bool mayTransfer);
    /// Takes a border message. Returns false if it is malformed.
    bool receive(ZoneId from, std::span<const std::byte> message);
    /// Takes the characters of a transfer.
    Result<> arrive(ZoneId from, std::span<const std::byte> transfer);
    /// Takes one of the zone's own transfers, which it made after the checkpoint that it has been restored from.
    Result<> repeatDeparture(ZoneId to, std::span<const std::byte> transfer);

    // Each of these returns what has accumulated since its last call.
    std::vector<Parcel> takeMessages() { return std::exchange(messages_, {}); }
    std::vector<Parcel> takeTransfers() { return std::exchange(departures_, {}); }
    std::vector<Transfers::Arrival> takeArrivals() { return transfers_.takeArrivals(); }
    std::vector<std::string> takeWarnings() { return std::exchange(context_.warnings, {}); }

    World& world() { return world_; }
    [[nodiscard]] bool isAwake() const;
    /// Returns whether the zone simulates an entity of its world.
    [[nodiscard]] bool simulates(Entity entity) const { return context_.isLocal(context_.access.find(entity)); }
    /// See `Replicas::isInTransit`.
    [[nodiscard]] bool hasJustSent(Entity entity) const { return replicas_.isInTransit(context_.access.find(entity)); }
    /// Returns the number of entities with a body that belong to the zone, players included.
    [[nodiscard]] std::size_t characterCount() const;
    /// Returns the players that the zone simulates or has just sent away, as of a moment ago.
    [[nodiscard]] const std::vector<Entity>& players() const { return players_; }
    /// See `Transfers::balances`.
    [[nodiscard]] const std::map<ZoneId, std::int64_t>& balances() const { return transfers_.balances(); }

private:
    void serialize(Archive& archive);
    void catchUpDayClock();
    /// Does the work that is needed only a few times a second.
    void scan();

    World world_;
    ZoneContext context_;
    Replicas replicas_{context_};
    Border border_;
    Transfers transfers_{context_, replicas_, world_};
    Effects effects_{context_, replicas_, border_};

    std::vector<Parcel> messages_;
    std::vector<Parcel> departures_;
    std::vector<Entity> players_;
    Duration playerNearAt_ = distantPast;
    Duration idle_;
    Duration nextScan_;
    std::uint64_t scans_ = 0;
};

} // namespace wits::zones
