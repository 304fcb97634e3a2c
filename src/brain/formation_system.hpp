#pragma once

#include "brain/fighting/control_system.hpp"
#include "squad/trail.hpp"

namespace wits::brain {

/// Gives the members of a squad their places in its formation, and has the leader wait for those that fall behind.
class FormationSystem final : public System {
public:
    FormationSystem(BrainServices& services, BrainSystem& brains, ControlSystem& control);

    /// See `Mind::keepFormation`.
    bool keep(MindImpl& tick);
    /// Returns a follower's place, or nothing if it has none.
    [[nodiscard]] std::optional<Vec3> placeOf(Slot slot) const;

    void run(Phase phase) override;
    void onDeath(Slot slot) override { passOnRoute(slot); }
    void onDespawn(Slot slot) override { passOnRoute(slot); }
    void inspect(Slot slot, Bearing& bearing) const override;

private:
    struct Leader {
        Slot slot = noSlot;
        squad::Trail trail;
        /// The length of the formation as a column, in metres.
        float length = 0;
        bool waits = false;
        /// A row is dropped at this time, unless its squad's next update renews it.
        Duration until;
    };
    struct Follower {
        Slot slot = noSlot;
        Entity leader;
        /// The number of its place, and that place in the leader's space.
        std::uint32_t rank = UINT32_MAX;
        Vec3 offset;
        /// Until this time it counts as keeping its place. Otherwise it is busy with something else.
        Duration keepsUntil = distantPast;
        Duration until;
    };

    static void listLeaderColumns(Columns<Leader>& columns);
    static void listFollowerColumns(Columns<Follower>& columns);

    void update(const squad::SquadSystem::Squad& squad);
    /// Returns the leader's slot, or `noSlot`, and fills `members_` with the followers in the order of their places.
    Slot gather(const squad::SquadSystem::Squad& squad);
    /// Gives the route of a leader that has gone to the follower that will take the lead, unless that has its own.
    void passOnRoute(Slot slot);
    /// Returns whether there is room for `offsets_`, from just ahead of the leader back to the end of the column.
    [[nodiscard]] bool hasRoom(const Leader& leader) const;
    void assignPlaces(const Leader& leader);
    void waitForStragglers(Leader& leader);

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    ControlSystem& control_;
    ComponentPool<Leader> leaders_{*this, {"formationLeaders"}, listLeaderColumns};
    ComponentPool<Follower> followers_{*this, {"formationFollowers"}, listFollowerColumns};

    // Scratch space of `update`.
    std::vector<Slot> members_;
    std::vector<Vec3> offsets_;
    std::vector<Vec3> places_;
};

} // namespace wits::brain
