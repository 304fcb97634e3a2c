#pragma once

#include "level/level.hpp"
#include "model/stage.hpp"

namespace wits {

/// What shines. A lamp is wherever its entity is.
class Lights {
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

    Lights(Stage& stage, const Level& level) : stage_(stage), level_(level) {}

    void place(Slot slot, const component::Light& light, const Frame& frame, bool glow = false);

    /// From 0 to 1. A scene with no lights is fully lit.
    [[nodiscard]] float levelAt(Vec3 point) const;

    void serialize(Archive& archive, Scope scope);

    Table<Lamp> lamps;

private:
    [[nodiscard]] float shareAt(const Lamp& lamp, Vec3 point) const;

    Stage& stage_;
    const Level& level_;
};

} // namespace wits
