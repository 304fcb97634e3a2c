#pragma once

#include "core/lazy.hpp"
#include "level/level.hpp"
#include "level/light_index.hpp"
#include "model/sim_context.hpp"

namespace wits::level {

/// The level's light sources, and the brightness that they give a point. A light follows its entity.
class LightSystem final : public System {
public:
    using Source = LightSource;

    LightSystem(SimContext& sim, const Level& level) : System(sim, Subsystem::level), sim_(sim), level_(level) {}

    /// Returns the light level at `point`, from 0 to 1. A scene with no lights is fully lit.
    [[nodiscard]] float brightnessAt(Vec3 point) const;

    /// Returns whether the clock wants a light on now, or nothing if the light has no `hours`.
    [[nodiscard]] std::optional<bool> isDue(Slot slot) const {
        return timers_.has(slot) ? std::optional(timers_.find(slot)->due) : std::nullopt;
    }

    /// Must be called when an entity has been put somewhere else. Only a body may move without it.
    void onMoved(Slot slot);
    /// Makes the next query look up where the carried lights are.
    void onBodiesMoved() { indexed_.invalidate(); }

    void run(Phase phase) override {
        onBodiesMoved();
        if (phase == Phase::schedule) followClock();
    }
    void onClockSet(bool /*skipped*/) override { followClock(); }
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;
    void rebuild(EntitySpec& spec) override;
    void beforeRowsRemoved(Slot slot) override { markChanged(slot); }

    ComponentPool<Source> sources{*this, {"lamps"}, listColumns};

private:
    /// A light is switched only as its hours begin and end, so one that a player puts out stays out.
    struct Timer {
        Slot slot = noSlot;
        double from = 0;
        double to = 0;
        bool due = false;
    };

    static void listColumns(Columns<Source>& columns);
    static void listTimerColumns(Columns<Timer>& columns);
    void markChanged(Slot slot);
    void followClock();
    void switchLight(Source& source, bool on, Entity by);
    void place(Slot slot, const component::Light& light, const AffineTransform& frame, bool glow = false);
    /// Returns the fraction of a light's brightness that reaches `point`, after falloff and shadows.
    [[nodiscard]] float attenuationAt(const Source& source, Vec3 point) const;

    SimContext& sim_;
    const Level& level_;
    ComponentPool<Timer> timers_{*this, {"lightTimers"}, listTimerColumns};
    mutable LightIndex index_{sources, sim_.entities};
    mutable LazyFlag indexed_;
};

} // namespace wits::level
