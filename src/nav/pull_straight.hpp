#pragma once

#include "core/geometry.hpp"

#include <vector>

namespace wits::nav {

/// Shortens a walkable route like a string pulled taut. `straight(a, b)` says whether a line may replace the stretch
/// between two of its points, `precision` is how closely corners are found, and `spare` is scratch space.
template <class Straight>
void pullStraight(std::vector<Vec3>& points, std::vector<Vec3>& spare, float precision, Straight straight) {
    // From each corner, go to the furthest place on the route that is in view. That overshoots the next corner, and the
    // same pass from the other end pulls it back.
    for (int pass = 0; pass < 2; ++pass) {
        spare.assign(1, points.front());
        for (std::size_t next = 2; next < points.size(); ++next) {
            if (straight(spare.back(), points[next])) continue;
            Vec3 seen = points[next - 1];
            for (Vec3 hidden = points[next]; groundDistance(seen, hidden) > precision;) {
                const Vec3 middle = lerp(seen, hidden, 0.5F);
                (straight(spare.back(), middle) ? seen : hidden) = middle;
            }
            spare.push_back(seen);
        }
        spare.push_back(points.back());
        points.assign(spare.rbegin(), spare.rend());
    }
}

} // namespace wits::nav
