#pragma once

#include "level/level.hpp"
#include "model/sim_context.hpp"

namespace wits {

/// What shines. A lamp is wherever its entity is.
class Lights final : public System {
public:
    struct Lamp {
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

    Lights(SimContext& sim, const Level& level) : System(sim), sim_(sim), level_(level) {}

    /// From 0 to 1. A scene with no lights is fully lit.
    [[nodiscard]] float levelAt(Vec3 point) const;

    void apply(CommandCall& call) override;
    void attach(const Attachment& attachment) override;
    bool detach(Slot slot, const Component& type) override;

    ComponentPool<Lamp> lamps{*this, {"lamps"}, listColumns};

private:
    static void listColumns(Columns<Lamp>& columns);
    void place(Slot slot, const component::Light& light, const AffineTransform& frame, bool glow = false);
    [[nodiscard]] float shareAt(const Lamp& lamp, Vec3 point) const;

    SimContext& sim_;
    const Level& level_;
};

} // namespace wits
