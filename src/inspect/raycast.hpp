// Ray casts that report where they hit. The simulation itself only tests whether a line is clear.
#pragma once

#include "level/level.hpp"

namespace wits::inspect {

struct RayHit {
    /// The distance to the hit, as a fraction of the segment. It is 1 if nothing was hit.
    float fraction = 1;
    /// The obstacle that was hit, or `noSlot` for the level's geometry or a miss.
    Slot obstacle = noSlot;
};

RayHit castRay(const level::Level& level, Vec3 from, Vec3 to, Passage passage, Slot ignored = noSlot);

/// A horizontal sector of a circle. Angles are in radians.
struct ViewCone {
    Vec3 origin;
    float yaw = 0;
    float width = 2 * pi;
    float range = 0;
    /// The collision channel that clips the cone. Without one, nothing does.
    std::optional<Passage> passage{};
    Slot ignored = noSlot;
};

/// Appends the points of the cone's far edge, from one side to the other. They are denser at the corners of occluders.
void castViewCone(const level::Level& level, const ViewCone& cone, std::vector<Vec3>& edge);

} // namespace wits::inspect
