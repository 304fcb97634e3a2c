#pragma once

#include "core/vec2.hpp"
#include "motion/nav_agent.hpp"
#include "nav/nav_provider.hpp"

namespace wits::motion {

/// The limits on how an agent changes its velocity. They are derived from its preset, and 0 means no limit.
struct Inertia {
    Slot slot = noSlot;
    /// In m/s².
    float acceleration = 0;
    float turnRadius = 0;

    /// Returns the displacement in a step of `seconds` that is nearest to `desired` within the limits. The agent brakes
    /// in time to stop after `distanceToStop` metres.
    [[nodiscard]] Vec2 limit(Vec2 desired, float distanceToStop, const NavAgent& agent, const Pose& pose,
                             nav::NavProvider& nav, float seconds) const;
};

} // namespace wits::motion
