#pragma once

#include "level/box.hpp"
#include "world/network_access.hpp"

namespace wits::world {

/// A zone's interface to its world. To a world, the neighbouring zones are peers, and what they simulate is a replica.
/// Unless a function says otherwise, call it between steps.
class ZoneAccess final : public NetworkAccess {
public:
    using NetworkAccess::NetworkAccess;

    /// The entities and the squad that a character should not be separated from.
    struct Ties {
        Entity target;
        Entity leader;
        Symbol squad;
    };

    // Building a zone

    /// Returns a world with no entities that shares the level geometry and the options of `world`.
    static World emptyWorldLike(const World& world);
    /// Copies the definitions, settings, relations, time of day and queued commands.
    void copyGlobalStateFrom(const ZoneAccess& source);
    /// Applies a `Define` or a `DefinePreset` without checking it, unless its name is in use. It ignores other
    /// commands.
    void defineIfMissing(const Command& command);
    /// Adds a copy of an entity of a world that has the same definitions and time.
    void copyEntityFrom(ZoneAccess& source, Slot slot);
    /// Makes the ids of new entities continue `count` further on.
    void skipIds(std::uint64_t count);
    /// Moves the time of day on as if `duration` had passed.
    void advanceDayClock(Duration duration);

    // Queries

    [[nodiscard]] std::size_t agentCount() const;
    [[nodiscard]] bool isAsleep(Slot slot) const;
    /// Returns the players, replicas included.
    [[nodiscard]] std::vector<Slot> players() const;
    [[nodiscard]] Ties tiesOf(Slot slot) const;
    /// Returns how far the report of a local NPC carries, in metres.
    [[nodiscard]] float reachOf(const senses::Report& report) const;
    /// Returns whether an NPC last tried to walk to its home or along its route, and there is no way there.
    [[nodiscard]] bool isCutOffFromHome(Slot slot) const;
    /// Returns whether a body has been put at its home, as a respawn does, and has not walked on from there.
    [[nodiscard]] bool wasPutAtHome(Slot slot) const;

    // Entities that cross a border

    /// Returns the state of an entity, with its personal relations. `purpose` is `wire` or `transfer`.
    Bytes save(Slot slot, Archive::Purpose purpose);
    /// Loads what `save` returned at the time `savedAt` of its world. If that fails, it returns why and removes the
    /// entity.
    Rejection load(Slot slot, std::span<const std::byte> state, Archive::Purpose purpose, Duration savedAt,
                   const Relocation& relocation);
    /// Removes a replica that has gone out of range. Unlike a despawn, this keeps its children and its relations.
    void removeReplica(Slot slot);
    /// Makes an NPC walk to a point, whatever its brain asks for meanwhile.
    void forceWalk(Slot slot, Vec3 point);
    /// Completes the changes to the level and to `World::bodies` that the calls above have caused.
    void flush();
};

} // namespace wits::world
