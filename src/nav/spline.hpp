#pragma once

#include "wits/components.hpp"

namespace wits::nav {

struct SplinePoint {
    Vec3 position;
    bool isControlPoint = false;
};

/// Returns the control points, with evenly spaced points between them that are about `spacing` metres apart on the
/// curve.
std::vector<SplinePoint> sampleSpline(const Spline& spline, float spacing);

} // namespace wits::nav
