#include "nav/grid_layer.hpp"

#include "level/sweep.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

bool GridLayer::canWalkStraight(const level::Level& level, Vec3 from, Vec3 to, float radius) {
    const level::GridLayout& layout = level.geometry().layout();
    const float cells = std::max(radius / layout.cellSize - tolerance, tolerance);
    return level::sweepIsClear(level.walkable(), layout.toGrid(from), layout.toGrid(to), cells);
}

void GridLayer::update(const level::Aabb& extent) {
    const level::GridLayout& layout = level_.geometry().layout();
    grid_.update(level_.walkable(), layout.cellsOver(extent.low, extent.high));
    islandsBuilt_.invalidate();
    if (quadtree_) quadtree_->invalidate({layout.cellAt(extent.low), layout.cellAt(extent.high)});
}

const Islands& GridLayer::islands() {
    islandsBuilt_.ensure([&] { chargedTo(Subsystem::navigation, [&] { islands_.build(grid_.open()); }); });
    return islands_;
}

std::optional<GridLayer::Location> GridLayer::locate(Vec3 point, float radius) const {
    const level::GridLayout& layout = level_.geometry().layout();
    const level::BitGrid& open = grid_.open();
    const float toNode = (1.5F - static_cast<float>(grid_.span()) / 2) * layout.cellSize;
    const level::Cell nearest = layout.cellAt(point + Vec3{toNode, 0, toNode});
    const auto isOpen = [&](level::Cell node) { return open.contains(node.x, node.z) && open.get(node.x, node.z); };
    // How far from a node an agent can stand and still be within that node's cells.
    const float slack = std::max(0.F, static_cast<float>(grid_.span()) * layout.cellSize / 2 - radius);
    const auto standAt = [&](level::Cell node) {
        const Vec3 centre = positionOf(node);
        return componentMax(centre - Vec3{slack, 0, slack}, componentMin(centre + Vec3{slack, 0, slack}, point));
    };
    if (isOpen(nearest) && standAt(nearest) == flat(point)) return Location{flat(point), nearest};
    const bool fits = canWalkStraight(level_, point, point, radius);
    if (fits && isOpen(nearest)) return Location{flat(point), nearest};

    std::optional<Location> best;
    float bestDistance = radius + std::max(snapDistance, layout.cellSize);
    for (int ring = 0; static_cast<float>(ring - 1) * layout.cellSize < bestDistance; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                const level::Cell node{nearest.x + x, nearest.z + z};
                if (!isOpen(node) || groundDistance(standAt(node), point) >= bestDistance) continue;
                bestDistance = groundDistance(standAt(node), point);
                best = Location{standAt(node), node};
            }
        }
    }
    if (best && fits && canWalkStraight(level_, point, positionOf(best->node), radius)) best->point = flat(point);
    return best;
}

} // namespace wits::nav
