#pragma once

#include "level/level.hpp"
#include "model/sim_context.hpp"

namespace wits::level {

/// What shines. A lamp is wherever its entity is.
class LightSystem final : public System {
public:
    struct Source {
        Slot slot = noSlot;
        component::Light::Type type = component::Light::Type::point;
        bool on = true;
        /// The glow of a hazard, which does not by itself make the rest of a scene dark.
        bool glow = false;
        float brightness = 1;
        float range = 10;
        /// A spot's is relative to its entity's facing.
        Vec3 direction;
        /// Of half of a spot's beam.
        float cosine = 0;
    };

    LightSystem(SimContext& sim, const Level& level) : System(sim), sim_(sim), level_(level) {}

    /// From 0 to 1. A scene with no lights is fully lit.
    [[nodiscard]] float brightnessAt(Vec3 point) const;

    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;

    ComponentPool<Source> sources{*this, {"lamps"}, listColumns};

private:
    static void listColumns(Columns<Source>& columns);
    void place(Slot slot, const component::Light& light, const AffineTransform& frame, bool glow = false);
    [[nodiscard]] float shareAt(const Source& lamp, Vec3 point) const;

    SimContext& sim_;
    const Level& level_;
};

} // namespace wits::level
