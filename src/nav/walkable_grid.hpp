#pragma once

#include "level/sweep.hpp"
#include "nav/ground_nav.hpp"

namespace wits::nav {

/// The cells of a grid that are free of walls and obstacles, between two heights above the ground.
class WalkableGrid {
public:
    /// An agent that exactly fills a gap fits it despite rounding, by this tolerance in cells.
    static constexpr float tolerance = 0.004F;

    /// `size` comes from `GroundNav::classOf`. Its radius does not matter.
    WalkableGrid(const GroundNav& nav, const AgentProfile& size);

    [[nodiscard]] bool serves(const AgentProfile& size) const { return size.height == height_ && size.fly == fly_; }
    [[nodiscard]] const level::BitGrid& cells() const { return cells_; }
    [[nodiscard]] const level::LevelGeometry& geometry() const { return geometry_; }

    /// Applies a change to the walls or obstacles within `extent`.
    void update(const level::Aabb& extent);

    [[nodiscard]] bool canWalkStraight(Vec3 from, Vec3 to, float radius) const {
        const level::GridLayout& layout = geometry_.layout();
        const float reach = std::max(radius / layout.cellSize - tolerance, tolerance);
        const Vec3 start = layout.toGrid(from);
        const Vec3 end = layout.toGrid(to);
        return level::sweepIsClear(cells_, start, end, reach) &&
               (geometry_.thinWalls().empty() || geometry_.thinWalls().isClear(start, end, reach));
    }

private:
    /// Returns whether walls do not matter, because they are only slopes that a flyer passes over.
    [[nodiscard]] bool ignoresWalls() const { return fly_ > 0 && geometry_.hasHeightfield(); }
    void closeBlockedCells(level::CellRect within);

    const GroundNav& nav_;
    const level::LevelGeometry& geometry_;
    float height_;
    float fly_;
    level::BitGrid cells_;
};

} // namespace wits::nav
