#pragma once

#include "core/lazy.hpp"
#include "wits/types.hpp"

#include <vector>

namespace wits::inline model {

/// Tests whether any of a set of points is near a position. It first tries one sample point from the position's cell in
/// a small grid that wraps around. Only if that is too far does it search a k-d tree, which it builds on first use.
class PointIndex {
public:
    /// Removes the points. Tests are fastest for `usualRadius` metres or more.
    void reset(float usualRadius);
    void add(Vec3 point);
    /// Returns whether a point is at most `radius` metres from `centre`, in three dimensions. Jobs may call it.
    [[nodiscard]] bool anyWithin(Vec3 centre, float radius) const;

private:
    [[nodiscard]] std::size_t cellOf(Vec3 point) const;

    float cellsPerMetre_ = 1;
    std::vector<Vec3> samples_;
    /// An implicit tree on the XZ plane. The middle point of a range splits it, along X and Z by turns.
    mutable std::vector<Vec3> tree_;
    mutable LazyFlag isBuilt_;
};

} // namespace wits::inline model
