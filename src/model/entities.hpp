#pragma once

#include "model/slot_index.hpp"
#include "wits/components.hpp"

#include <deque>
#include <string>

namespace wits::inline model {

struct Pose {
    Vec3 position;
    float yaw = 0;
    Vec3 velocity;
};

/// The properties of an entity that seldom change.
struct Identity {
    Entity entity;
    Entity parent;
    Symbol team;
    std::uint64_t userData = 0;
    std::string name;
    bool hasChildren = false;
    /// Whether the entity existed before the first step, as a scene's nodes do.
    bool fromScene = false;
    /// Whether another peer has authority, so that this is a replica. Neither this nor `authority` is saved.
    bool remote = false;
    /// The peer that simulates the entity.
    int authority = 0;
};

/// The identity and pose of every entity, stored by slot, with look-ups by id and by name.
class Entities {
public:
    /// Returns a new id for an entity that will be added later.
    Entity reserve() { return {++lastId_}; }
    /// Each peer allocates ids from its own range. The bits above these low bits select the range.
    static constexpr unsigned idRangeBits = 40;
    /// Makes `reserve` continue after `last`, and returns the previous last id.
    std::uint64_t exchangeLastId(std::uint64_t last) { return std::exchange(lastId_, last); }
    /// Returns whether an entity of that name was removed recently.
    [[nodiscard]] bool wasRemoved(const std::string& name) const;
    [[nodiscard]] bool inOwnRange(Entity entity) const { return entity.id >> idRangeBits == lastId_ >> idRangeBits; }
    /// Returns whether `reserve` can no longer return this id.
    [[nodiscard]] bool isSpent(Entity entity) const { return entity.id <= lastId_ || !inOwnRange(entity); }
    /// Returns the id of someone who is not in this world, but whom a character from another world remembers. The id
    /// stays the same for that name until an entity is added with it.
    Entity reserveFor(const std::string& name);
    /// `name` must be empty or unused.
    Slot add(Entity entity, const std::string& name);
    /// Prefetches what `add` will read. The indexes of a huge crowd do not fit in the cache.
    void prefetchForAdd(Entity entity, const std::string& name) const;
    void remove(Slot slot);
    /// Reserves memory for `count` more entities.
    void makeRoom(std::size_t count);

    // These three return `noSlot` if there is no such entity.
    [[nodiscard]] Slot find(Entity entity) const;
    [[nodiscard]] Slot findByName(const std::string& name) const;
    [[nodiscard]] Slot resolve(const EntityRef& ref) const {
        return ref.entity ? find(ref.entity) : findByName(ref.name);
    }

    [[nodiscard]] std::size_t count() const { return slotById_.size(); }
    /// Returns one more than the highest slot. The `id` of a free slot is null.
    [[nodiscard]] Slot slots() const { return static_cast<Slot>(identities_.size()); }
    [[nodiscard]] std::span<const Slot> freeSlots() const { return free_; }
    [[nodiscard]] Entity id(Slot slot) const { return identities_[slot].entity; }
    [[nodiscard]] Symbol team(Slot slot) const { return identities_[slot].team; }
    Identity& identity(Slot slot) { return identities_[slot]; }
    [[nodiscard]] const Identity& identity(Slot slot) const { return identities_[slot]; }
    Pose& pose(Slot slot) { return poses_[slot]; }
    [[nodiscard]] const Pose& pose(Slot slot) const { return poses_[slot]; }
    [[nodiscard]] Vec3 position(Slot slot) const { return poses_[slot].position; }

    /// Returns the name of an entity. It also knows recently removed ones, since NPCs may still remember them.
    [[nodiscard]] std::string_view nameOf(Entity entity) const;

    void serialize(Archive& archive, SerializeScope scope);

private:
    /// The id and name of a removed entity.
    struct Tombstone {
        Entity entity;
        std::string name;

        friend void serialize(Columns<Tombstone>& columns) {
            columns.add("id", &Tombstone::entity);
            columns.add("name", &Tombstone::name);
        }
    };

    void serializeAll(Archive& archive);
    /// Rebuilds the look-up indexes after a load, and checks the loaded data.
    void indexAndValidate(Archive& archive);
    [[nodiscard]] bool nestsWithinLimit(Slot slot) const;
    /// Adds an entity to the look-up indexes. Returns false if its id or name is already in use.
    bool addToIndexes(Slot slot);

    std::vector<Identity> identities_;
    std::vector<Pose> poses_;
    std::vector<Slot> free_;
    std::deque<Tombstone> tombstones_;
    /// The results of `reserveFor`.
    std::deque<Tombstone> absent_;
    std::uint64_t lastId_ = 0;
    SlotIndex slotById_;
    SlotIndex slotByName_;
};

void serialize(Columns<Pose>& columns);
void serialize(Columns<Identity>& columns);
void serialize(Columns<EntityRef>& columns);

} // namespace wits::inline model
