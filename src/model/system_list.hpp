#pragma once

#include "model/component_pool.hpp"

namespace wits::inline model {

/// A world's systems, in order. Each function here takes an entity through one part of its life cycle, in every system
/// and every pool. Only the stepping thread may call them.
class SystemList {
public:
    explicit SystemList(Entities& entities) : entities_(entities) {}

    void run(Phase phase);
    /// Offers a command to each system until one handles it.
    void apply(CommandCall& call);

    Rejection validate(const Component& component);
    /// The component must have passed `validate`. This and `detach` mark the entity as dirty.
    void attach(const Attachment& attachment);
    /// Returns whether the entity had a component of the same type as `type`.
    bool detach(Slot slot, const Component& type);

    /// Records that something in the entity's `EntitySpec` has changed.
    void markDirty(Slot slot);
    /// Rebuilds the derived state of the dirty entities. The world calls this after each command, phase and death.
    void rebuildDirty();
    /// Tells every system that the definitions have changed, and rebuilds every entity.
    void reloadDefinitions();
    void clockSet(bool skipped);

    void hurt(Slot slot, Entity by);
    void kill(Slot slot);
    void respawn(Slot slot);
    void switched(Slot slot, Entity by);
    /// Puts an entity to sleep or wakes it.
    void changeSleep(Slot slot, bool asleep);
    /// Makes the entity's rows dormant or live. For a sleeping entity, this also invalidates what is cached about it.
    void updateActivity(Slot slot, bool asleep);
    /// Runs `onDespawn`, and removes the entity's rows. The entity itself stays.
    void despawn(Slot slot);
    /// Removes the entity's rows without running any game code.
    void removeRows(Slot slot);
    /// Reserves memory in the pools for `count` more entities like the one in `slot`.
    void makeRoomLike(Slot slot, std::size_t count);

    void serialize(Archive& archive, SerializeScope scope);

    /// Returns whether the entity's state can change without a command.
    [[nodiscard]] bool isSimulated(Slot slot) const;
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const;
    [[nodiscard]] Bearing inspect(Slot slot) const;
    [[nodiscard]] std::vector<DebugValue> debugValues(Slot slot) const;

private:
    friend class System;

    void rebuild(Slot slot);
    /// Visits the systems in order, each in its own `MemoryScope`.
    template <class Visit>
    void forEachSystem(Visit visit);
    template <class Visit>
    void forEachPool(Visit visit) const;

    Entities& entities_;
    std::vector<System*> systems_;
    /// The dirty set, in the order of marking, and a flag for each slot.
    std::vector<Slot> dirty_;
    std::vector<bool> isDirty_;
};

} // namespace wits::inline model
