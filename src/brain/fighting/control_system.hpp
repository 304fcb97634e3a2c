#pragma once

#include "brain/brain_system.hpp"

namespace wits::brain {

/// Crowd control: stuns, slows and knockbacks, and the standing still of an entity that winds up an ability.
class ControlSystem final : public System {
public:
    ControlSystem(BrainServices& services, BrainSystem& brains);

    /// Applies the stun, slow and knockback of a hit that comes from `from`.
    void afflict(Slot slot, const combat::Effects& effects, Vec3 from);
    /// Keeps an entity where it is until a time, in place of any earlier such time.
    void root(Slot slot, Duration until);
    void clear(Slot slot);
    [[nodiscard]] bool isStunned(Slot slot) const {
        return rows_.has(slot) && rows_.find(slot)->stunnedUntil > sim_.now();
    }

    void run(Phase phase) override;
    void onDeath(Slot slot) override { clear(slot); }
    [[nodiscard]] std::uint64_t replicationKey(Slot slot) const override;
    void inspect(Slot slot, Bearing& bearing) const override;

private:
    struct Row {
        Slot slot = noSlot;
        Duration stunnedUntil = distantPast;
        Duration rootedUntil = distantPast;
        Duration slowedUntil = distantPast;
        float slow = 0;
        Duration pushedUntil = distantPast;
        /// In metres per second.
        Vec3 push;
    };

    static void listColumns(Columns<Row>& columns);
    /// Returns the fraction of its speed that an entity has lost at a time.
    static float slowdownAt(const Row& row, Duration time);
    void push(const Row& row, const motion::NavAgent& agent);

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    ComponentPool<Row> rows_;
};

} // namespace wits::brain
