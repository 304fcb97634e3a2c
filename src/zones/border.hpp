#pragma once

#include "zones/zone_context.hpp"

namespace wits::zones {

/// Shows each neighbour the zone's own entities that are near it, and decides which of them leave.
class Border {
public:
    /// `tenure` differs each time that the zone is loaded, so that no replica is taken for current after a rollback.
    Border(ZoneContext& context, std::uint64_t tenure)
        : context_(context), tenure_(tenure), shown_(context.info().neighbours.size()) {}

    /// Finds the entities near each neighbour, and sends their statuses.
    void scan();
    /// Sends the poses of the bodies that the last scan found: all of them just after it, and then those for which the
    /// neighbour's dead reckoning has gone wrong. `dt` is the time since the last call.
    void sendPoses(Duration dt);
    void answer(ZoneId to, std::span<const Entity> requests);
    /// Has the replicas of an entity load its state again.
    void markChanged(Entity entity) {
        ++revisions_[entity];
        markStale(entity);
    }
    /// Has the next scan look at an entity's status again. Otherwise only every third scan does.
    void markStale(Entity entity);

    /// Has the neighbours remove their replicas of an entity that is about to be despawned.
    void markDespawned(Slot slot);

    void serialize(Archive& archive);

    /// Returns the entities of the last scan that belong in another zone, by that zone.
    [[nodiscard]] std::map<ZoneId, std::vector<Slot>> findLeavers() const;

private:
    struct Shown {
        Slot slot;
        Entity entity;
        /// Where the neighbour takes the entity to be.
        std::optional<Pose> reckoned{};
    };
    struct CachedStatus {
        Slot slot = noSlot;
        EntityStatus status;
        std::uint64_t scan = 0;
    };
    /// A body near a portal. Its last position reveals a passage that was too quick to be seen in the doorway.
    struct Approach {
        Entity entity;
        Vec3 position;
        std::optional<ZoneId> passedInto;
    };
    /// The entities and squads that a character which is still inside the zone has ties to.
    struct Anchors {
        std::set<Entity> entities;
        std::set<std::string_view> squads;
    };

    void show(Slot slot);
    void followAtPortals(Slot slot, const std::map<Slot, Approach>& before);
    /// Returns the next zone on the way to a body's own scene, if it has been put back there from another scene.
    [[nodiscard]] std::optional<ZoneId> wayHomeOf(Slot slot) const;
    const EntityStatus& recentStatusOf(Slot slot);
    const EntityStatus& refreshStatusOf(Slot slot);
    [[nodiscard]] bool isInside(Slot slot) const;
    [[nodiscard]] Anchors findAnchors() const;
    [[nodiscard]] bool isHeld(Slot slot, const Anchors& anchors) const;
    [[nodiscard]] std::optional<ZoneId> destinationOf(Slot slot, const Anchors& anchors) const;

    ZoneContext& context_;
    std::uint64_t tenure_;
    /// The entities that are near any neighbour, or outside the zone.
    std::vector<Slot> near_;
    /// For each neighbour, the bodies that it is shown.
    std::vector<std::vector<Shown>> shown_;
    std::map<Entity, std::uint64_t> revisions_;
    SparseSet<CachedStatus> statuses_;
    std::map<Slot, Approach> approaches_;
    /// The scenery of the scene that has been despawned here. The neighbours started with it, so they are reminded.
    std::vector<Entity> despawned_;
    std::uint64_t scans_ = 0;
};

} // namespace wits::zones
