#pragma once

#include "brain/brain_system.hpp"

namespace wits::brain {

/// The levels of NPCs' needs. A level is computed from the clock when it is read, so the system does no work in a step.
class NeedSystem final : public System {
public:
    NeedSystem(BrainServices& services, const BrainSystem& brains);

    [[nodiscard]] float levelOf(Slot slot, Symbol need) const;
    /// Applies a use of an object that was completed at `time`, in clock seconds. A job may call it for its own NPC.
    void satisfy(Slot slot, const component::SmartObject& object, double time);
    /// See `Mind::objectForNeeds`.
    [[nodiscard]] Entity chooseObject(Slot slot, float within) const;

    void rebuild(EntitySpec& spec) override;
    void onRespawn(Slot slot) override;
    void onClockSet(bool skipped) override;
    void listDebugValues(Slot slot, std::vector<DebugValue>& values) const override;

private:
    struct Level {
        Symbol need;
        /// The level was `value` at `time`, in clock seconds.
        float value = 0;
        double time = 0;

        friend void serialize(Columns<Level>& columns) {
            columns.add("need", &Level::need);
            columns.add("value", &Level::value, valid::fraction);
            columns.add("time", &Level::time, DayClock::validSeconds);
        }
    };
    struct Levels {
        Slot slot = noSlot;
        /// In the order of the preset's needs.
        std::vector<Level> levels;
    };

    [[nodiscard]] double clockNow() const { return sim_.dayClock.secondsAt(sim_.now()); }
    [[nodiscard]] std::span<const Need> needsOf(Slot slot) const;
    /// `need` is one of `needsOf(slot)`.
    [[nodiscard]] std::size_t indexOf(Slot slot, const Need& need) const {
        return static_cast<std::size_t>(&need - needsOf(slot).data());
    }
    [[nodiscard]] float levelAt(Slot slot, const Need& need, double time) const;

    BrainServices& services_;
    SimContext& sim_;
    const BrainSystem& brains_;
    ComponentPool<Levels> rows_{
        *this, {"needs"}, [](Columns<Levels>& columns) { columns.add("levels", &Levels::levels); }};
};

} // namespace wits::brain
