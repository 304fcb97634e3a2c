#include "nav/grid_layer.hpp"

#include "level/sweep.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

void GridLayer::update(const level::Aabb& extent) {
    if (quadtree_) quadtree_->invalidate({layout_.cellAt(extent.low), layout_.cellAt(extent.high)});
    const level::CellRect cells = layout_.cellsOver(extent.low, extent.high);
    if (cells.empty()) return;
    grid_.update(walkable_.cells(), cells);
    const level::CellRect nodes{{cells.low.x + 2 - grid_.span(), cells.low.z + 2 - grid_.span()},
                                {cells.high.x + 1, cells.high.z + 1}};
    if (graph_) graph_->invalidate(nodes);
    islands_.invalidate(nodes);
    islandsBuilt_.invalidate();
}

const Islands& GridLayer::islands() {
    islandsBuilt_.ensure([&] { chargedTo(Subsystem::navigation, [&] { islands_.refresh(); }); });
    return islands_;
}

std::optional<GridLayer::Location> GridLayer::locate(Vec3 point, float radius) const {
    point.y = layout_.corner.y;
    const level::BitGrid& open = grid_.open();
    const float toNode = (1.5F - static_cast<float>(grid_.span()) / 2) * layout_.cellSize;
    const level::Cell nearest = layout_.cellAt(point + Vec3{toNode, 0, toNode});
    const auto isOpen = [&](level::Cell node) { return open.contains(node.x, node.z) && open.get(node.x, node.z); };
    // How far from a node an agent can stand and still be within that node's cells.
    const float slack = std::max(0.F, static_cast<float>(grid_.span()) * layout_.cellSize / 2 - radius);
    const auto standAt = [&](level::Cell node) {
        const Vec3 centre = positionOf(node);
        return componentMax(centre - Vec3{slack, 0, slack}, componentMin(centre + Vec3{slack, 0, slack}, point));
    };
    const bool isInTheOpen = walkable_.geometry().thinWalls().empty() && walkable_.boxIsOpen(point, point, radius);
    if (isOpen(nearest) && (isInTheOpen || standAt(nearest) == point)) return Location{point, nearest};
    const bool fits = walkable_.canWalkStraight(point, point, radius);
    if (fits && isOpen(nearest)) return Location{point, nearest};

    std::optional<Location> best;
    float bestDistance = radius + std::max(snapDistance, layout_.cellSize);
    const auto consider = [&](level::Cell node) {
        if (!isOpen(node) || groundDistance(standAt(node), point) >= bestDistance) return;
        // The other side of a thin wall may be nearer than any place on this side.
        if (!walkable_.geometry().thinWalls().isClear(layout_.toGrid(point), layout_.toGrid(standAt(node)), 0)) return;
        bestDistance = groundDistance(standAt(node), point);
        best = Location{standAt(node), node};
    };
    for (int ring = 0; static_cast<float>(ring - 1) * layout_.cellSize < bestDistance; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring)
                consider({nearest.x + x, nearest.z + z});
        }
    }
    if (best && fits && walkable_.canWalkStraight(point, positionOf(best->node), radius)) best->point = point;
    return best;
}

} // namespace wits::nav
