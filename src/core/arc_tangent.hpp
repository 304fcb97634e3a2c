#pragma once

#include "core/vec2.hpp"

namespace wits::inline core {

/// `yawOf`, for one direction or for four.
template <class Real>
Real yawAlong(Vec2Of<Real> way) {
    const Real across = magnitude(way.x);
    const Real along = magnitude(way.z);
    const Real ratio = minOf(across, along) / maxOf(maxOf(across, along), 1e-37F);
    // Folding about tan(π/8) keeps the series short.
    const auto folded = ratio > 0.41421356F;
    const Real x = select(folded, (ratio - 1.F) / (ratio + 1.F), ratio);
    const Real s = x * x;
    const Real tail = 1.F / 9 + s * (-1.F / 11 + s * (1.F / 13));
    const Real eighth = select(folded, Real(pi / 4), Real(0.F)) +
                        x * (1.F + s * (-1.F / 3 + s * (1.F / 5 + s * (-1.F / 7 + s * tail))));
    const Real quarter = select(across <= along, eighth, pi / 2 - eighth);
    const Real half = select(way.z < 0.F, pi - quarter, quarter);
    return select(way.x < 0.F, -half, half);
}

} // namespace wits::inline core
