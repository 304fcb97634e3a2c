#pragma once

#include "core/lazy.hpp"
#include "nav/cost_quadtree.hpp"
#include "nav/islands.hpp"

namespace wits::nav {

/// The search structures of a grid level for all agents of one width, measured in whole cells.
class GridLayer {
public:
    /// A point where an agent fits, and a node that the agent can walk straight to from there.
    struct Location {
        Vec3 point;
        level::Cell node;
    };

    /// An agent that exactly fills a gap fits it despite rounding, by this tolerance in cells.
    static constexpr float tolerance = 0.004F;

    GridLayer(const level::Level& level, int span) : level_(level), grid_(level.walkable(), span) {}

    /// Returns whether an agent can walk the straight line between two points.
    static bool canWalkStraight(const level::Level& level, Vec3 from, Vec3 to, float radius);

    /// Applies a change to the walls or areas within `extent`.
    void update(const level::Aabb& extent);

    [[nodiscard]] const JumpGrid& grid() const { return grid_; }
    const Islands& islands();
    /// Only the stepping thread may call this.
    CostQuadtree& quadtree() { return quadtree_ ? *quadtree_ : quadtree_.emplace(level_, grid_); }

    [[nodiscard]] Vec3 positionOf(level::Cell node) const { return grid_.positionOf(node, level_.geometry().layout()); }
    /// Returns the nearest location, if `point` is on walkable ground or just off it.
    [[nodiscard]] std::optional<Location> locate(Vec3 point, float radius) const;

private:
    const level::Level& level_;
    JumpGrid grid_;
    Islands islands_;
    LazyFlag islandsBuilt_;
    std::optional<CostQuadtree> quadtree_;
};

} // namespace wits::nav
