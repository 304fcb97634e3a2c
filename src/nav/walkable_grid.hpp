#pragma once

#include "core/float4.hpp"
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

    /// Returns whether an agent uses the grid of the default profile, as all do that walk and are no taller than usual.
    static bool isUsual(const AgentProfile& agent) {
        return allOf(agent.fly == 0, agent.height <= AgentProfile::usualHeight);
    }
    [[nodiscard]] bool serves(const AgentProfile& size) const { return size.height == height_ && size.fly == fly_; }
    [[nodiscard]] const level::BitGrid& cells() const { return cells_; }
    [[nodiscard]] const level::LevelGeometry& geometry() const { return geometry_; }

    /// Applies a change to the walls or obstacles within `extent`.
    void update(const level::Aabb& extent);

    /// Returns whether every cell is open in the box that bounds an agent at both positions. This is the usual case,
    /// and a move between them then needs no collision test, except against thin walls.
    [[nodiscard]] bool boxIsOpen(Vec3 a, Vec3 b, float radius) const {
        const level::GridLayout& layout = geometry_.layout();
        const auto twice = [](float x, float z) { return Float4({x, z, x, z}); };
        const Float4 corners({minOf(a.x, b.x), minOf(a.z, b.z), maxOf(a.x, b.x), maxOf(a.z, b.z)});
        const Float4 box =
            (corners + Float4({-1, -1, 1, 1}) * radius - twice(layout.corner.x, layout.corner.z)) / layout.cellSize;
        if (any(~((box >= 0.F) & (box < twice(static_cast<float>(layout.width), static_cast<float>(layout.height))))))
            return false;
        const auto [lowX, lowZ, highX, highZ] = truncated(box).values();
        return cells_.allSet({{lowX, lowZ}, {highX, highZ}});
    }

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
