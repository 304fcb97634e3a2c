#pragma once

#include "core/lazy.hpp"
#include "nav/cost_quadtree.hpp"
#include "nav/islands.hpp"
#include "nav/jump_graph.hpp"
#include "nav/walkable_grid.hpp"

namespace wits::nav {

/// The search structures of a grid level for all agents of one height, and of one width in whole cells.
class GridLayer {
public:
    /// A point where an agent fits, and a node that the agent can walk straight to from there.
    struct Location {
        Vec3 point;
        level::Cell node;
    };

    GridLayer(const WalkableGrid& walkable, const level::AreaMap& areas, int span)
        : walkable_(walkable), areas_(areas), layout_(walkable.geometry().layout()),
          grid_(walkable.cells(), walkable.geometry().thinWalls(), span) {}

    [[nodiscard]] const WalkableGrid& walkable() const { return walkable_; }
    /// Applies a change to the walls or areas within `extent`.
    void update(const level::Aabb& extent);

    [[nodiscard]] const JumpGrid& grid() const { return grid_; }
    const Islands& islands();
    // Only the stepping thread may call these two.
    CostQuadtree& quadtree() { return quadtree_ ? *quadtree_ : quadtree_.emplace(areas_, layout_, grid_); }
    JumpGraph& graph() { return graph_ ? *graph_ : graph_.emplace(grid_); }

    [[nodiscard]] Vec3 positionOf(level::Cell node) const { return grid_.positionOf(node, layout_); }
    /// Returns the nearest location, if `point` is on walkable ground or just off it.
    [[nodiscard]] std::optional<Location> locate(Vec3 point, float radius) const;

private:
    const WalkableGrid& walkable_;
    const level::AreaMap& areas_;
    const level::GridLayout& layout_;
    JumpGrid grid_;
    Islands islands_{grid_.open()};
    LazyFlag islandsBuilt_;
    std::optional<CostQuadtree> quadtree_;
    std::optional<JumpGraph> graph_;
};

} // namespace wits::nav
