#pragma once

#include "zones/zone_context.hpp"

namespace wits::zones {

/// The entities in a zone's world that other zones simulate: the bodies near its borders, and the scenery of the whole
/// scene. Each neighbour lists the status of those near the border, and this asks for the state of any that is new or
/// has changed.
class Replicas {
public:
    explicit Replicas(ZoneContext& context) : context_(context) {}

    /// Makes an entity of the world a replica. If it has just left, its owner's first status needs no new state.
    void add(Slot slot, ZoneId owner, bool hasJustLeft);
    /// Forgets a replica whose entity has arrived, and stays in the world.
    void release(Slot slot) { rows_.remove(slot); }
    /// Returns the zone that simulates a replica, or nothing for any other slot.
    [[nodiscard]] std::optional<ZoneId> ownerOf(Slot slot) const;
    [[nodiscard]] std::size_t bodyCount() const;
    /// Returns whether an entity has left a moment ago, and its new owner has not shown it yet.
    [[nodiscard]] bool isInTransit(Slot slot) const;
    /// Returns whether the owner of a body has stopped sending its poses, and so may be down.
    [[nodiscard]] bool hasSilentOwner(Slot slot) const;

    void receive(ZoneId from, const BorderMessage& message);
    /// Moves the bodies on by dead reckoning, since their poses are at least one step old.
    void advance(Duration dt);
    /// Removes the replicas that their owners no longer list.
    void expire();

    void serialize(Archive& archive);

private:
    /// A row is live if the entity has a body, and dormant if it is scenery.
    struct Row {
        Slot slot = noSlot;
        Entity entity;
        ZoneId owner = 0;
        /// The `EntityStatus::key` of the loaded state, or 0 if the next one is to be taken on trust.
        std::uint64_t key = 0;
        Duration listedAt;
        Duration posedAt;
    };
    /// When a zone last sent statuses, and since when it has sent them without a pause.
    struct Source {
        Duration heardAt = distantPast;
        Duration since;
    };

    Row* find(Entity entity);
    [[nodiscard]] bool isCurrent(const Row& row) const { return context_.access.idOf(row.slot) == row.entity; }
    void receiveState(ZoneId from, const EntityState& state);
    void receiveStatus(ZoneId from, const EntityStatus& status);
    [[nodiscard]] bool hasExpired(const Row& row);

    ZoneContext& context_;
    SparseSet<Row> rows_;
    std::map<ZoneId, Source> sources_;
};

} // namespace wits::zones
