#pragma once

#include "brain/brain_system.hpp"
#include "core/lazy.hpp"
#include "model/reservations.hpp"

namespace wits::brain {

/// Lets NPCs claim and use smart objects.
///
/// Brains tick in parallel, so a tick only asks for a slot and changes its own `User` row. After the ticks, the system
/// grants the requests in id order and gives back the slots that are finished with.
class SmartObjectSystem final : public System {
public:
    /// The objects that an NPC would accept: `object`, or if that is null, those with `tag` within `within` metres.
    struct Wanted {
        Symbol tag;
        float within = 0;
        Entity object;
    };

    struct Object {
        Slot slot = noSlot;
        /// The entity's `ComponentSet` owns it.
        const component::SmartObject* settings = nullptr;

        [[nodiscard]] bool hasTag(Symbol tag) const { return std::ranges::count(settings->tags, tag) > 0; }
        [[nodiscard]] std::uint32_t slotCount() const {
            return static_cast<std::uint32_t>(settings->slots.places.empty() ? settings->slots.count
                                                                             : std::ssize(settings->slots.places));
        }
    };

    /// Where the user of a slot stands, and the point that it faces, in world space.
    struct Placement {
        Vec3 position;
        float yaw = 0;
        /// Whether the user faces the object from wherever it stands, instead of along `yaw`.
        bool facesObject = true;
    };

    SmartObjectSystem(BrainServices& services, BrainSystem& brains, Reservations& reservations);

    // For AI ticks. See the functions of `Mind`.
    Status claim(MindImpl& tick, const Wanted& wanted);
    Status use(MindImpl& tick, const Wanted& wanted, float speed);
    [[nodiscard]] bool isUsing(Slot slot, motion::RequestOwner owner) const {
        const User* user = users_.find(slot);
        return user != nullptr && user->isBusy() && user->owner == owner;
    }
    /// Ends the use that `owner` has started, if there is one.
    void interrupt(Slot slot, motion::RequestOwner owner) {
        if (isUsing(slot, owner)) end(*users_.find(slot), false);
    }
    void interruptAll(Slot slot, Controller controller);

    /// Returns whether an NPC could claim a slot now.
    [[nodiscard]] bool isAvailable(Slot slot, const Wanted& wanted) const;
    [[nodiscard]] const SparseSet<Object>& objects() const { return objects_; }
    void forEachObjectNear(Vec3 centre, float radius, FunctionRef<void(const Object&)> visit) const;
    [[nodiscard]] Placement placementOf(const Object& object, std::uint32_t place) const;
    /// Returns the NPC that holds a slot, or `noSlot`.
    [[nodiscard]] Slot holderOf(const Object& object, std::uint32_t place) const;

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override { abandon(slot); }
    void onSleepChanged(Slot slot) override { abandon(slot); }
    void onDespawn(Slot slot) override { abandon(slot); }
    void beforeRowsRemoved(Slot /*slot*/) override { indexed_.invalidate(); }
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    /// One slot of an object. It is empty if `object` is null.
    struct Seat {
        Entity object;
        std::uint32_t place = 0;

        friend bool operator==(Seat, Seat) = default;
        /// Place 0 of an entity is its link's.
        [[nodiscard]] Resource resource() const { return {object, place + 1}; }
        friend void serialize(Columns<Seat>& columns) {
            columns.add("object", &Seat::object);
            columns.add("place", &Seat::place, ValidRange{0, limits::objectSlots});
        }
    };

    enum class Stage : std::uint8_t { none = 0, walking = 1, starting = 2, working = 3, ended = 4 };

    /// An NPC that holds a slot. It can reserve its next one while it uses another.
    struct User {
        Slot slot = noSlot;
        Seat reserved;
        Duration reservedAt;
        Duration reservedUntil;

        Seat used;
        Stage stage = Stage::none;
        motion::RequestOwner owner = motion::noOwner;
        /// When the slot was reserved or, once the NPC has reached it, when and where the use began.
        Duration since;
        Vec3 position;
        Status treeStatus = Status::running;

        [[nodiscard]] bool isBusy() const { return stage != Stage::none && stage != Stage::ended; }
        [[nodiscard]] bool hasStarted() const { return stage == Stage::starting || stage == Stage::working; }
    };

    struct Request {
        Entity entity;
        Wanted wanted;
        Duration until;
    };

    /// An NPC that has raised an alarm or heard one, and so will not raise another before `until`.
    struct Alarmed {
        Slot slot = noSlot;
        Duration until;
    };

    static void listUserColumns(Columns<User>& columns);
    static void listAlarmedColumns(Columns<Alarmed>& columns);

    // Claims: claims.cpp
    [[nodiscard]] const Object* find(Entity object) const { return objects_.find(sim_.entities.find(object)); }
    [[nodiscard]] bool matches(Seat seat, const Wanted& wanted) const;
    [[nodiscard]] bool holds(Slot slot, Seat seat) const;
    /// Calls `visit(seat, position)` for each free slot that the NPC may use, until it returns true.
    void forEachFreeSeat(Slot slot, const Wanted& wanted, FunctionRef<bool(Seat, Vec3)> visit) const;
    [[nodiscard]] bool mayRaiseAlarm(Slot slot) const;
    void grantRequests();
    /// Returns the free slot with the shortest path, and takes the work of finding it from `budget`.
    Seat findNearestSeat(Slot slot, const Wanted& wanted, std::int64_t& budget);
    /// Gives back the slots of a user that have lapsed, been finished with or been lost.
    void settle(Slot slot);
    void abandon(Slot slot);

    // Uses: uses.cpp
    Status approach(MindImpl& tick, User& user, const Object& object, float speed);
    Status work(MindImpl& tick, User& user, const Object& object);
    void end(User& user, bool completed);
    void runTree(User& user);
    void applyEffects(MindImpl& tick, const Object& object);
    void raiseAlarm(Slot slot, const Object& alarm);
    void revealHiders(Slot slot, const Object& hidingPlace);

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    Reservations& reservations_;
    ComponentPool<Object> objects_{*this, {}, nullptr};
    ComponentPool<User> users_{*this, {"objectUsers"}, listUserColumns};
    ComponentPool<Alarmed> alarmed_{*this, {"alarmed"}, listAlarmedColumns};

    std::vector<Request> requests_;
    JobOutput<Request> requestOutput_{sim_.jobs, requests_};
    /// Each use that was completed in this step's ticks: the user and the object.
    std::vector<std::pair<Slot, Slot>> completed_;
    JobOutput<std::pair<Slot, Slot>> completedOutput_{sim_.jobs, completed_};
    mutable level::SpatialGrid index_;
    mutable LazyFlag indexed_;
    nav::PathResult path_;
    Symbol alarmTag_ = "alarm";
    Symbol hidingTag_ = "hiding";
};

} // namespace wits::brain
