#pragma once

#include "wits/components.hpp"

namespace wits::nav {

struct SplinePoint {
    Vec3 position;
    /// It is one of the points that were placed.
    bool placed = false;
};

/// The placed points, with others between them that are evenly apart, by about `spacing` metres along the curve.
std::vector<SplinePoint> sampleSpline(const Spline& spline, float spacing);

} // namespace wits::nav
