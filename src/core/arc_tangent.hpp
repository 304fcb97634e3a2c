#pragma once

#include "core/vec2.hpp"

namespace wits::inline core {

/// Returns atan2(x, z) in radians, like `yawOf`, without branches. `Real` is `float` or `Float4`.
template <class Real>
Real yawAlong(Vec2Of<Real> heading) {
    const Real absX = magnitude(heading.x);
    const Real absZ = magnitude(heading.z);
    const Real ratio = minOf(absX, absZ) / maxOf(maxOf(absX, absZ), 1e-37F);
    // Range reduction above tan(π/8) keeps the Taylor series short.
    const auto reduced = ratio > 0.41421356F;
    const Real x = select(reduced, (ratio - 1.F) / (ratio + 1.F), ratio);
    const Real s = x * x;
    const Real tail = 1.F / 9 + s * (-1.F / 11 + s * (1.F / 13));
    const Real octantAngle = select(reduced, Real(pi / 4), Real(0.F)) +
                             x * (1.F + s * (-1.F / 3 + s * (1.F / 5 + s * (-1.F / 7 + s * tail))));
    const Real quadrantAngle = select(absX <= absZ, octantAngle, pi / 2 - octantAngle);
    const Real absAngle = select(heading.z < 0.F, pi - quadrantAngle, quadrantAngle);
    return select(heading.x < 0.F, -absAngle, absAngle);
}

} // namespace wits::inline core
