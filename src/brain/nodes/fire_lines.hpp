// The geometry of lines of fire, which nodes and position queries share. A `clearance` is how far to the side of a line
// a body must be, in metres.
#pragma once

#include "core/geometry.hpp"
#include "wits/mind.hpp"

namespace wits::brain {

/// How far an ally's line of fire is taken to reach, in metres.
inline constexpr float allyFireRange = 20;

inline bool isOnLine(Vec3 start, Vec3 direction, float reach, Vec3 point, float clearance) {
    const Vec3 apart = flat(point - start);
    const float along = dot(apart, direction);
    return along > 0 && along < reach && lengthSquared(apart - direction * along) < squared(clearance + 0.02F * along);
}

inline bool isInAimOf(const Ally& ally, Vec3 point, float clearance) {
    return isOnLine(ally.position, forward(ally.yaw), allyFireRange, point, clearance);
}

/// `seconds` is how far ahead to look.
inline bool isInWayOf(const Ally& ally, Vec3 point, float clearance, float seconds) {
    constexpr float otherRadius = 0.4F;
    const float speed = length(flat(ally.velocity));
    return speed > 0.3F &&
           isOnLine(ally.position, flat(ally.velocity) / speed, 1.2F + speed * seconds, point, clearance + otherRadius);
}

/// Returns the point at which fire toward `threat` must still be unobstructed to keep its head down.
inline Vec3 justShortOf(Vec3 threat, Vec3 from) {
    constexpr float coverDepth = 2;
    return threat + clampLength((from - threat) / 2, coverDepth);
}

} // namespace wits::brain
