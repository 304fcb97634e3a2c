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

/// What seldom changes about an entity.
struct Identity {
    Entity entity;
    Entity parent;
    Symbol team;
    std::uint64_t userData = 0;
    std::string name;
    bool hasChildren = false;
    /// It was there before the first step, as a scene's nodes are.
    bool fromScene = false;
    /// Another peer runs it, and it is only shown here. Neither this nor `runner` is saved.
    bool remote = false;
    int authority = 0;
};

/// Everything that exists: who it is and where it stands, by slot.
class Entities {
public:
    /// An id for something that will be added later.
    Entity reserve() { return {++lastId_}; }
    /// Peers draw ids from ranges of their own, which differ above this many bits.
    static constexpr unsigned idRangeBits = 40;
    /// Makes `reserve` go on from `last`, and answers with where it had got to.
    std::uint64_t exchangeLastId(std::uint64_t last) { return std::exchange(lastId_, last); }
    [[nodiscard]] bool wasRemoved(const std::string& name) const;
    /// `name` must be empty or unused.
    Slot add(Entity entity, const std::string& name);
    void remove(Slot slot);

    [[nodiscard]] Slot find(Entity entity) const;
    [[nodiscard]] Slot findByName(const std::string& name) const;
    [[nodiscard]] Slot resolve(const EntityRef& ref) const {
        return ref.entity ? find(ref.entity) : findByName(ref.name);
    }

    [[nodiscard]] std::size_t count() const { return slotOf_.size(); }
    /// One more than the highest slot. An empty slot has no `id`.
    [[nodiscard]] Slot slots() const { return static_cast<Slot>(identities_.size()); }
    [[nodiscard]] std::span<const Slot> vacant() const { return free_; }
    [[nodiscard]] Entity id(Slot slot) const { return identities_[slot].entity; }
    [[nodiscard]] Symbol team(Slot slot) const { return identities_[slot].team; }
    Identity& identity(Slot slot) { return identities_[slot]; }
    [[nodiscard]] const Identity& identity(Slot slot) const { return identities_[slot]; }
    Pose& pose(Slot slot) { return poses_[slot]; }
    [[nodiscard]] const Pose& pose(Slot slot) const { return poses_[slot]; }
    [[nodiscard]] Vec3 position(Slot slot) const { return poses_[slot].position; }

    /// Also of one that was removed lately, since others may still remember it.
    [[nodiscard]] std::string_view nameOf(Entity entity) const;

    void serialize(Archive& archive, SerializeScope scope);

private:
    struct Departed {
        Entity entity;
        std::string name;

        friend void serialize(Columns<Departed>& columns) {
            columns.add("id", &Departed::entity);
            columns.add("name", &Departed::name);
        }
    };

    void visitAll(Archive& archive);
    void takeInLoaded(Archive& archive);
    [[nodiscard]] bool nestsWithinLimit(Slot slot) const;
    bool enroll(Slot slot);
    [[nodiscard]] bool inOwnRange(Entity entity) const { return entity.id >> idRangeBits == lastId_ >> idRangeBits; }

    std::vector<Identity> identities_;
    std::vector<Pose> poses_;
    std::vector<Slot> free_;
    std::deque<Departed> departed_;
    std::uint64_t lastId_ = 0;
    SlotIndex slotOf_;
    SlotIndex slotNamed_;
};

void serialize(Columns<Pose>& columns);
void serialize(Columns<Identity>& columns);
void serialize(Columns<EntityRef>& columns);

} // namespace wits::inline model
