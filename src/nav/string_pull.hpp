#pragma once

#include "core/geometry.hpp"

#include <vector>

namespace wits::nav {

/// Shortens a walkable path by string pulling. `isClear(a, b)` returns whether a line may replace the path between two
/// of its points. Corners are found by bisection, to within `precision` metres.
template <class IsClear>
void stringPull(std::vector<Vec3>& points, std::vector<Vec3>& scratch, float precision, IsClear isClear) {
    // From each corner, go to the furthest point of the path that is in view. That overshoots the next corner, and a
    // second pass from the other end pulls it back.
    for (int pass = 0; pass < 2; ++pass) {
        scratch.assign(1, points.front());
        for (std::size_t next = 2; next < points.size(); ++next) {
            if (isClear(scratch.back(), points[next])) continue;
            Vec3 seen = points[next - 1];
            for (Vec3 hidden = points[next]; groundDistance(seen, hidden) > precision;) {
                const Vec3 middle = lerp(seen, hidden, 0.5F);
                (isClear(scratch.back(), middle) ? seen : hidden) = middle;
            }
            scratch.push_back(seen);
        }
        scratch.push_back(points.back());
        points.assign(scratch.rbegin(), scratch.rend());
    }
}

} // namespace wits::nav
