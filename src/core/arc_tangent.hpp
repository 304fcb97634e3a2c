#pragma once

#include "core/vec2.hpp"

namespace wits::inline core {

/// Returns atan2(x, z) in radians, like `yawOf`, without branches, to within 1e-6 radians. `Real` is `float` or
/// `Float4`.
template <class Real>
Real approxYawOf(Vec2Of<Real> heading) {
    const Real absX = absOf(heading.x);
    const Real absZ = absOf(heading.z);
    const Real ratio = minOf(absX, absZ) / maxOf(maxOf(absX, absZ), 1e-37F);
    // Above tan(π/8), atan(r) = π/4 + atan((r - 1) / (r + 1)) reduces the range, which keeps the Taylor series short.
    const auto aboveTanPi8 = ratio > 0.41421356F;
    const Real tangent = select(aboveTanPi8, (ratio - 1.F) / (ratio + 1.F), ratio);
    const Real square = tangent * tangent;
    const Real tail = 1.F / 9 + square * (-1.F / 11 + square * (1.F / 13));
    const Real octantAngle =
        select(aboveTanPi8, Real(pi / 4), Real(0.F)) +
        tangent * (1.F + square * (-1.F / 3 + square * (1.F / 5 + square * (-1.F / 7 + square * tail))));
    const Real quadrantAngle = select(absX <= absZ, octantAngle, pi / 2 - octantAngle);
    const Real absAngle = select(heading.z < 0.F, pi - quadrantAngle, quadrantAngle);
    return select(heading.x < 0.F, -absAngle, absAngle);
}

} // namespace wits::inline core
