#pragma once

#include "level/level.hpp"
#include "model/sim_context.hpp"

namespace wits::level {

/// The level's light sources, and the brightness that they give a point. A light follows its entity.
class LightSystem final : public System {
public:
    struct Source {
        Slot slot = noSlot;
        component::Light::Type type = component::Light::Type::point;
        bool on = true;
        /// Whether this is the glow of a hazard, which does not by itself make the rest of a scene dark.
        bool glow = false;
        float brightness = 1;
        float range = 10;
        /// The unit direction toward a directional light, or of a spotlight's beam relative to its entity's yaw.
        Vec3 direction;
        /// The cosine of the half-angle of a spotlight's cone.
        float cosine = 0;
    };

    LightSystem(SimContext& sim, const Level& level) : System(sim, Subsystem::level), sim_(sim), level_(level) {}

    /// Returns the light level at `point`, from 0 to 1. A scene with no lights is fully lit.
    [[nodiscard]] float brightnessAt(Vec3 point) const;

    /// Returns whether the clock wants a light on now, or nothing if the light has no `hours`.
    [[nodiscard]] std::optional<bool> isDue(Slot slot) const {
        return timers_.has(slot) ? std::optional(timers_.find(slot)->due) : std::nullopt;
    }

    void run(Phase phase) override {
        if (phase == Phase::schedule) followClock();
    }
    void onClockSet(bool /*skipped*/) override { followClock(); }
    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;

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
    void followClock();
    void switchLight(Source& source, bool on, Entity by);
    void place(Slot slot, const component::Light& light, const AffineTransform& frame, bool glow = false);
    /// Returns the fraction of a light's brightness that reaches `point`, after falloff and shadows.
    [[nodiscard]] float attenuationAt(const Source& source, Vec3 point) const;

    SimContext& sim_;
    const Level& level_;
    ComponentPool<Timer> timers_{*this, {"lightTimers"}, listTimerColumns};
};

} // namespace wits::level
