#pragma once

#include "level/bvh.hpp"
#include "level/grid_layout.hpp"
#include "wits/navigation.hpp"

namespace wits::level {

/// The walls that run along the edges between a grid's cells. All positions and radii are in grid units.
class ThinWalls {
public:
    ThinWalls() = default;
    /// `layout` has two cells for each side of the tiles whose edges the walls follow.
    ThinWalls(std::span<const ThinWall> walls, const GridLayout& layout);

    [[nodiscard]] bool empty() const { return walls_.empty(); }
    /// Returns each wall as a box with no thickness and no height.
    [[nodiscard]] std::span<const Aabb> all() const { return walls_; }

    /// Returns whether a circle that is swept along a segment touches no wall.
    [[nodiscard]] bool isClear(Vec3 from, Vec3 to, float radius) const;
    /// Returns the vector to `centre` from the nearest point of any wall that is nearer than `reach`.
    [[nodiscard]] std::optional<Vec3> nearestWithin(Vec3 centre, float reach) const;

private:
    std::vector<Aabb> walls_;
    Bvh hierarchy_;
};

} // namespace wits::level
