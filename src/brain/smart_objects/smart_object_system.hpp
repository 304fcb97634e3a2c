#pragma once

#include "brain/brain_system.hpp"
#include "core/lazy.hpp"
#include "model/reservations.hpp"

#include <set>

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
        /// Whether the use goes on until it is ended from outside. See `Mind::use`.
        bool holds = false;
        /// Whether the NPC takes a slot as its usual one for the tag, if it has none.
        bool adopts = false;
        /// The position of a threat that the NPC will not walk past.
        std::optional<Vec3> threat{};
    };

    struct Object {
        Slot slot = noSlot;
        /// The entity's `ComponentSet` owns it.
        const component::SmartObject* settings = nullptr;
        /// The position that the spatial index holds.
        mutable Vec3 indexedAt;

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
    /// Ends a held use. One that has no length of its own counts as completed.
    void finishHolding(MindImpl& tick);
    [[nodiscard]] bool isBusy(Slot slot) const { return users_.has(slot) && users_.find(slot)->isBusy(); }
    [[nodiscard]] bool isUsing(Slot slot, motion::RequestOwner owner) const {
        const User* user = users_.find(slot);
        return user != nullptr && user->isBusy() && user->owner == owner;
    }
    /// Ends the use that `owner` has started, if there is one.
    void interrupt(Slot slot, motion::RequestOwner owner) {
        if (isUsing(slot, owner)) end(*users_.find(slot), false);
    }
    void interruptAll(Slot slot, Controller controller);
    /// Ends an NPC's use and gives back its slots.
    void abandon(Slot slot);
    /// Returns where the NPC would use what it wants, and with `reserves` claims that slot. No job may call it.
    std::optional<Placement> findPlace(Slot slot, const Wanted& wanted, bool reserves);

    /// Returns the object that an NPC has reached and is using, or null.
    [[nodiscard]] const Object* objectInUse(Slot slot) const;
    /// Returns the object of an NPC's usual slot for a tag, or null.
    [[nodiscard]] const Object* usualObject(Slot slot, Symbol tag) const { return find(usualSeat(slot, tag).object); }
    /// Returns the other user of the two-slot object that an NPC is using, or `noSlot`.
    [[nodiscard]] Slot companionOf(Slot slot) const;
    /// Turns an NPC that is using an object toward a point, or else back to the facing of its slot.
    void turnUser(Slot slot, std::optional<Vec3> toward);

    /// Returns whether an NPC could claim a slot now.
    [[nodiscard]] bool isAvailable(Slot slot, const Wanted& wanted) const;
    [[nodiscard]] const SparseSet<Object>& objects() const { return objects_; }
    [[nodiscard]] const Object* find(Entity object) const { return objects_.find(sim_.entities.find(object)); }
    void forEachObjectNear(Vec3 centre, float radius, FunctionRef<void(const Object&)> visit) const;
    [[nodiscard]] Placement placementOf(const Object& object, std::uint32_t place) const;
    /// Returns the NPC that holds a slot, or `noSlot`.
    [[nodiscard]] Slot holderOf(const Object& object, std::uint32_t place) const;

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override { abandon(slot); }
    void onSleepChanged(Slot slot) override { abandon(slot); }
    void onDespawn(Slot slot) override { abandon(slot); }
    void beforeRowsRemoved(Slot slot) override;
    void serialize(Archive& archive, SerializeScope scope) override;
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
        /// The entity slot that `used.object` had when the use began, which saves a lookup. It is not saved.
        Slot objectSlot = noSlot;
        Stage stage = Stage::none;
        motion::RequestOwner owner = motion::noOwner;
        /// When the slot was reserved or, once the NPC has reached it, when and where the use began.
        Duration since;
        Vec3 position;
        Status treeStatus = Status::running;

        [[nodiscard]] bool isBusy() const { return stage != Stage::none && stage != Stage::ended; }
        [[nodiscard]] bool hasStarted() const { return stage == Stage::starting || stage == Stage::working; }
    };

    struct UsualSeat {
        Symbol tag;
        Seat seat;

        friend void serialize(Columns<UsualSeat>& columns) {
            columns.add("tag", &UsualSeat::tag);
            columns.add("seat", &UsualSeat::seat);
        }
    };
    /// An NPC that returns to the same slots, such as its own bed.
    struct Regular {
        Slot slot = noSlot;
        std::vector<UsualSeat> seats;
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

    /// Returns the object of a user's `used` slot, or null.
    [[nodiscard]] const Object* objectOf(const User& user) const {
        const Object* cached = objects_.find(user.objectSlot);
        return cached != nullptr && sim_.entities.id(user.objectSlot) == user.used.object ? cached
                                                                                          : find(user.used.object);
    }
    void updateIndex() const;

    // Usual slots: usual_seats.cpp
    [[nodiscard]] Entity ownerOf(Seat seat) const;
    /// It is empty if the NPC has none, or if the object has gone or changed.
    [[nodiscard]] Seat usualSeat(Slot slot, Symbol tag) const;
    void adoptSeat(Slot slot, const Wanted& wanted, std::int64_t& budget);
    void forgetSeats(Slot slot);

    // Claims: claims.cpp
    [[nodiscard]] bool matches(Seat seat, const Wanted& wanted) const;
    [[nodiscard]] bool holds(Slot slot, Seat seat) const;
    [[nodiscard]] bool mayUse(Slot slot, const Object& object, const Wanted& wanted) const;
    /// Returns the position of a slot if the NPC could take it now.
    [[nodiscard]] std::optional<Vec3> freePosition(Slot slot, const Object& object, std::uint32_t place,
                                                   const Wanted& wanted) const;
    /// Returns the NPC's usual slot if that is what it wants, and is free and reachable.
    [[nodiscard]] Seat freeUsualSeat(Slot slot, const Wanted& wanted) const;
    /// Visits the wanted objects that the NPC may use, in ever wider rings around `centre`, until `isDone` after one.
    /// Returns the number of objects that it has looked at.
    std::int64_t searchOutward(Slot slot, const Wanted& wanted, Vec3 centre, FunctionRef<void(const Object&)> visit,
                               FunctionRef<bool()> isDone) const;
    [[nodiscard]] bool mayRaiseAlarm(Slot slot) const;
    void grantRequests();
    /// Returns the NPC's usual slot or else the nearest free one, and takes the work of finding it from `budget`.
    Seat chooseSeat(Slot slot, const Wanted& wanted, std::int64_t& budget);
    /// Returns the slot with the shortest path from `from`, among those that `positionOf` gives a position for.
    Seat findNearestSeat(Slot slot, const Wanted& wanted, Vec3 from, std::int64_t& budget,
                         FunctionRef<std::optional<Vec3>(const Object&, std::uint32_t)> positionOf);
    /// Gives back the slots of a user that have lapsed, been finished with or been lost.
    void settle(Slot slot);
    void reserve(Slot slot, Seat seat, Duration until);

    // Uses: uses.cpp
    Status approach(MindImpl& tick, User& user, const Object& object, float speed);
    [[nodiscard]] float facingAt(const Object& object, std::uint32_t place, Vec3 from) const;
    void start(User& user, const Object& object);
    Status work(MindImpl& tick, User& user, const Object& object, bool holds);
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
    ComponentPool<Regular> regulars_{
        *this, {"usualSeats"}, [](Columns<Regular>& columns) { columns.add("seats", &Regular::seats); }};
    /// Derived from `regulars_`. Two peers may give out one slot, which then belongs to the NPC with the lower id.
    std::set<std::pair<Resource, Entity>> owners_;
    /// False only if every user still has the slots that it held when it was last settled.
    bool mayHaveLostSeats_ = true;

    std::vector<Request> requests_;
    JobOutput<Request> requestOutput_{sim_.jobs, requests_};
    /// Each use that was completed in this step's ticks: the user and the object.
    std::vector<std::pair<Slot, Slot>> completed_;
    JobOutput<std::pair<Slot, Slot>> completedOutput_{sim_.jobs, completed_};
    mutable level::SpatialGrid index_;
    mutable LazyFlag indexed_;
    /// Whether objects have been added or removed since the index was built.
    mutable bool objectsChanged_ = true;
    nav::PathResult path_;
    Symbol alarmTag_ = "alarm";
    Symbol bedTag_ = "bed";
    Symbol hidingTag_ = "hiding";
};

} // namespace wits::brain
