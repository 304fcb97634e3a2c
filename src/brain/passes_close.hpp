#pragma once

#include "core/geometry.hpp"

namespace wits::brain {

/// Returns whether the straight way from `from` to `to` leads toward `threat` and within `margin` metres of it. The
/// default is arm's reach.
inline bool passesClose(Vec3 from, Vec3 to, Vec3 threat, float margin = 2) {
    const Vec3 direction = normalized(flat(to - from));
    const float along = std::min(dot(threat - from, direction), groundDistance(from, to));
    return along > 0 && groundDistance(from + direction * along, threat) < margin;
}

} // namespace wits::brain
