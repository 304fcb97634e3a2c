// Rays that say where they stop. The simulation only ever asks whether they do.
#pragma once

#include "level/level.hpp"

namespace wits::inspect {

struct RayEnd {
    /// Of the whole line; 1 if nothing stops it.
    float share = 1;
    /// No slot, if it is the ground that stops it.
    Slot obstacle = noSlot;
};

RayEnd castRay(const level::Level& level, Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot);

/// Part of a level disc. Angles are in radians.
struct Fan {
    Vec3 origin;
    float yaw = 0;
    float width = 2 * pi;
    float range = 0;
    /// What cuts it short, if anything does.
    std::optional<Passage> passage{};
    Slot ignored = noSlot;
};

/// Appends the points of its far edge, from one side to the other. They lie closer where that edge jumps.
void castFan(const level::Level& level, const Fan& fan, std::vector<Vec3>& edge);

} // namespace wits::inspect
