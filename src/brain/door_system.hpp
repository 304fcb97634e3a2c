#pragma once

#include "brain/mind_impl.hpp"
#include "level/spatial_grid.hpp"
#include "model/reservations.hpp"

namespace wits::brain {

/// Has characters open the doors that their paths lead through, and close them again. A closed door is a link to
/// pathfinding, so `LinkSystem` brings one character at a time up to it.
class DoorSystem final : public System {
public:
    DoorSystem(BrainServices& services, level::Level& level, const Reservations& reservations);

    void run(Phase phase) override;
    void onSwitched(Slot slot, Entity by) override;
    void onDeath(Slot slot) override { abandon(slot); }
    void onSleepChanged(Slot slot) override { abandon(slot); }
    void inspect(Slot slot, Bearing& bearing) const override;

private:
    /// A character at a door, who will have opened it at `until`.
    struct Opener {
        Slot slot = noSlot;
        Entity door;
        Duration until;
    };

    /// A character who is to close a door once it has passed.
    struct Closer {
        Slot slot = noSlot;
        Entity door;
        /// Whether it comes from the side that `passageAxisOf` points to.
        bool fromFront = false;
        Duration since;
    };

    /// A door that a character has found locked. The character tries again after `until`.
    struct LockedDoor {
        Entity door;
        Duration until;

        friend void serialize(Columns<LockedDoor>& columns) {
            columns.add("door", &LockedDoor::door);
            columns.addTimestamp("until", &LockedDoor::until);
        }
    };

    struct KnownLocks {
        Slot slot = noSlot;
        std::vector<LockedDoor> doors;
    };

    static void listOpenerColumns(Columns<Opener>& columns);
    static void listCloserColumns(Columns<Closer>& columns);

    [[nodiscard]] bool expectsToOpen(Slot body, Entity door) const;
    /// Returns the closed door that a character stands at with its turn to open it, or `noSlot`.
    [[nodiscard]] Slot doorBefore(Slot slot) const;
    void open(Slot slot, Slot door);
    void tryHandle(Slot slot, Slot door);
    void stopOpening(Slot slot);
    void abandon(Slot slot);

    void takeOnClosing(Slot slot, const level::Obstacle& door);
    /// Returns whether the closer is finished with its door.
    bool closeBehind(Closer closer);
    /// Returns a character that stands in a doorway, or an ally of `slot` that is about to pass it, or `noSlot`.
    Slot findFollower(Slot slot, const level::Obb& doorway);
    void forgetLocks();

    BrainServices& services_;
    SimContext& sim_;
    const level::Level& level_;
    const Reservations& reservations_;
    /// The rows of the live agents. The first search for a follower in a step fills it.
    level::SpatialGrid agentRows_;
    ComponentPool<Opener> openers_{*this, {"doorOpeners"}, listOpenerColumns};
    ComponentPool<Closer> closers_{*this, {"doorClosers"}, listCloserColumns};
    ComponentPool<KnownLocks> knownLocks_{
        *this, {"knownLocks"}, [](Columns<KnownLocks>& columns) { columns.add("doors", &KnownLocks::doors); }};
};

} // namespace wits::brain
