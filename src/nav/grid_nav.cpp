#include "nav/grid_nav.hpp"

#include "level/sweep.hpp"
#include "nav/grid_search.hpp"

namespace wits::nav {

bool GridNav::update(std::span<const level::Aabb> changed) {
    for (const level::Aabb& extent : changed) {
        usual_.update(extent);
        others_.forEach([&](WalkableGrid& walkable) { walkable.update(extent); });
        layers_.forEach([&](GridLayer& layer) { layer.update(extent); });
    }
    return std::ranges::any_of(
        changed, [&](const level::Aabb& extent) { return !layout_.cellsOver(extent.low, extent.high).empty(); });
}

int GridNav::spanOf(float radius) const {
    // A block of one cell would fit beside a thin wall, and so could step through it.
    return std::max(geometry_.thinWalls().empty() ? 1 : 2,
                    ceilToInt(2 * radius / layout_.cellSize - WalkableGrid::tolerance));
}

AgentProfile GridNav::classOf(const AgentProfile& agent) const {
    AgentProfile size(static_cast<float>(spanOf(agent.radius)) * layout_.cellSize / 2);
    size.fly = agent.fly;
    size.height = std::max(roundedUp(agent.height), agent.fly > 0 ? 0.1F : AgentProfile::usualHeight);
    return size;
}

const WalkableGrid& GridNav::findWalkable(const AgentProfile& size) {
    return others_.find([&](const WalkableGrid& each) { return each.serves(size); },
                        [&] { return chargedTo(Subsystem::navigation, [&] { return WalkableGrid(*this, size); }); });
}

GridLayer& GridNav::layerFor(const AgentProfile& agent) {
    const int span = spanOf(agent.radius);
    const WalkableGrid& walkable = walkableFor(agent);
    return layers_.find(
        [&](const GridLayer& layer) { return layer.grid().span() == span && &layer.walkable() == &walkable; },
        [&] { return chargedTo(Subsystem::navigation, [&] { return GridLayer(walkable, level.areaMap(), span); }); });
}

std::optional<Vec3> GridNav::snap(Vec3 point, const AgentProfile& agent) {
    const auto found = layerFor(agent).locate(point, agent.radius);
    return found ? std::optional(projectToGround(found->point, agent)) : std::nullopt;
}

std::optional<GroundNav::Region> GridNav::regionAt(Vec3 point, const AgentProfile& agent) {
    GridLayer& layer = layerFor(agent);
    const auto found = layer.locate(point, agent.radius);
    return found ? std::optional(layer.islands().islandOf(found->node)) : std::nullopt;
}

Vec3 GridNav::moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) {
    const WalkableGrid& walkable = walkableFor(agent);
    const level::ThinWalls& walls = geometry_.thinWalls();
    if (walls.empty() && walkable.boxIsOpen(from, to, agent.radius)) return projectToGround(to, agent);
    const Vec3 at = level::slideCircle(walkable.cells(), walls, layout_.toGrid(from), layout_.toGrid(to),
                                       agent.radius / layout_.cellSize);
    return projectToGround(at == layout_.toGrid(to) ? to : layout_.toWorld(at.x, at.z), agent);
}

std::optional<Vec3> GridNav::randomPoint(Random& random, const AgentProfile& agent) {
    GridLayer& layer = layerFor(agent);
    const std::optional<level::Cell> node = layer.islands().randomCell(random);
    return node ? std::optional(projectToGround(layer.positionOf(*node), agent)) : std::nullopt;
}

std::unique_ptr<GroundSearch> GridNav::makeSearch() {
    return std::make_unique<GridSearch>();
}

std::optional<Vec3> GridNav::standAt(Vec3 point, const AgentProfile& agent) {
    constexpr float maxHeightApart = 1.5F;
    const Vec3 onGround = projectToGround(point, agent);
    const bool stands = std::abs(onGround.y - point.y) < maxHeightApart && canWalkStraight(point, point, agent);
    return stands ? std::optional(onGround) : std::nullopt;
}

void GridNav::forEachBoundaryEdge(const level::Aabb& region, const AgentProfile& agent,
                                  FunctionRef<void(const BoundaryEdge&)> visit) {
    // An edge is straight, so a long one would leave the terrain.
    const int maxNodes = std::max(2, static_cast<int>((geometry_.hasHeightfield() ? 4.F : 16.F) / layout_.cellSize));
    const GridLayer& layer = layerFor(agent);
    const level::BitGrid& open = layer.grid().open();
    const int span = layer.grid().span();
    // Visits the runs of open nodes among `count` from `first`, which advance by `step`.
    const auto visitRuns = [&](level::Cell first, level::Cell step, int count, Vec3 outward) {
        const auto nodeAt = [&](int index) { return level::Cell{first.x + index * step.x, first.z + index * step.z}; };
        const auto counts = [&](int index) {
            const level::Cell node = nodeAt(index);
            return index < count && open.contains(node.x, node.z) && open.get(node.x, node.z) &&
                   region.flattened().contains(flat(layer.positionOf(node)));
        };
        for (int start = 0; start < count; ++start) {
            if (!counts(start)) continue;
            int last = start;
            while (last - start < maxNodes && counts(last + 1)) ++last;
            visit({projectToGround(layer.positionOf(nodeAt(start)), agent),
                   projectToGround(layer.positionOf(nodeAt(last)), agent), outward});
            start = counts(last + 1) ? last - 1 : last;
        }
    };
    // Other ground lies beyond the grid's own outline, and inside the parts that it replaces.
    const auto visitOutline = [&](level::CellRect nodes, float facing) {
        const level::Cell size{nodes.high.x - nodes.low.x + 1, nodes.high.z - nodes.low.z + 1};
        visitRuns(nodes.low, {1, 0}, size.x, {0, 0, -facing});
        visitRuns(nodes.low, {0, 1}, size.z, {-facing, 0, 0});
        visitRuns({nodes.low.x, nodes.high.z}, {1, 0}, size.x, {0, 0, facing});
        visitRuns({nodes.high.x, nodes.low.z}, {0, 1}, size.z, {facing, 0, 0});
    };
    visitOutline({{1, 1}, {layout_.width + 1 - span, layout_.height + 1 - span}}, 1);
    for (const level::Aabb& box : replaced) {
        const level::Aabb inside = box.grown({-0.002F, 0, -0.002F});
        const level::CellRect cells = layout_.cellsOver(inside.low, inside.high);
        if (box.flattened().overlaps(region.flattened()))
            visitOutline({{cells.low.x + 1 - span, cells.low.z + 1 - span}, {cells.high.x + 2, cells.high.z + 2}}, -1);
    }
}

} // namespace wits::nav
