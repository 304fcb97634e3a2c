#include "nav/grid_ways.hpp"

#include "core/float4.hpp"
#include "level/sweep.hpp"
#include "nav/pull_straight.hpp"

namespace wits {
namespace {

/// A body that exactly fills a gap fits it, whatever the rounding. In cells.
constexpr float slack = 0.004F;

double eightWayLength(std::span<const Cell> turns) {
    int straights = 0;
    int diagonals = 0;
    for (std::size_t index = 1; index < turns.size(); ++index) {
        const int across = std::abs(turns[index].x - turns[index - 1].x);
        const int along = std::abs(turns[index].z - turns[index - 1].z);
        diagonals += std::min(across, along);
        straights += std::abs(across - along);
    }
    return straights + diagonals * std::numbers::sqrt2;
}

/// Whether the box about a body in both places is all open, which is the usual case and needs no more thought.
bool boxIsOpen(const BitGrid& open, const GridLayout& layout, Vec3 a, Vec3 b, float radius) {
    const auto twice = [](float x, float z) { return Float4({x, z, x, z}); };
    const Float4 low = lesser(twice(a.x, a.z), twice(b.x, b.z)) - radius;
    const Float4 high = greater(twice(a.x, a.z), twice(b.x, b.z)) + radius;
    const Float4 box =
        (choose(Int4({-1, -1, 0, 0}), low, high) - twice(layout.corner.x, layout.corner.z)) / layout.cellSize;
    if (any(~((box >= 0.F) & (box < twice(static_cast<float>(layout.width), static_cast<float>(layout.height))))))
        return false;
    const auto [lowX, lowZ, highX, highZ] = truncated(box).values();
    return open.allSet({{lowX, lowZ}, {highX, highZ}});
}

} // namespace

GridWays::GridWays(const Level& level) : level_(level), layout_(level.ground().layout()) {
    turns_.reserve(256);
    spare_.reserve(256);
}

void GridWays::update(std::span<const Extent> changed) {
    layers_.forEach([&](Layer& layer) {
        for (const Extent& extent : changed)
            layer.grid.update(level_.walkable(), layout_.cellsOver(extent.low, extent.high));
        if (!changed.empty()) layer.regionsKnown.outdate();
    });
}

GridWays::Layer& GridWays::layerFor(float radius) {
    const int span = std::max(1, ceilToInt(2 * radius / layout_.cellSize - slack));
    return layers_.find([&](const Layer& layer) { return layer.grid.span() == span; },
                        [&] { return Layer{JumpGrid(level_.walkable(), span)}; });
}

const Regions& GridWays::regionsOf(Layer& layer) {
    layer.regionsKnown.ensure([&] { layer.regions.build(layer.grid.open()); });
    return layer.regions;
}

Vec3 GridWays::pointOf(const Layer& layer, Cell node) const {
    const float shift = static_cast<float>(layer.grid.span()) / 2 - 1;
    return layout_.toWorld(static_cast<float>(node.x) + shift, static_cast<float>(node.z) + shift);
}

bool GridWays::straight(Vec3 from, Vec3 to, float radius) {
    const float cells = std::max(radius / layout_.cellSize - slack, slack);
    return sweepIsClear(level_.walkable(), layout_.toGrid(from), layout_.toGrid(to), cells);
}

std::optional<GridWays::Foothold> GridWays::foothold(const Layer& layer, Vec3 point, float radius) {
    const BitGrid& open = layer.grid.open();
    const float toNode = (1.5F - static_cast<float>(layer.grid.span()) / 2) * layout_.cellSize;
    const Cell nearest = layout_.cellAt(point + Vec3{toNode, 0, toNode});
    const auto isOpen = [&](Cell node) { return open.contains(node.x, node.z) && open.get(node.x, node.z); };
    // How far from its node a body can stand and still be within that node's cells.
    const float play = std::max(0.F, static_cast<float>(layer.grid.span()) * layout_.cellSize / 2 - radius);
    const auto standAt = [&](Cell node) {
        const Vec3 centre = pointOf(layer, node);
        return highest(centre - Vec3{play, 0, play}, lowest(centre + Vec3{play, 0, play}, point));
    };
    if (isOpen(nearest) && standAt(nearest) == flat(point)) return Foothold{flat(point), nearest};
    const bool fits = straight(point, point, radius);
    if (fits && isOpen(nearest)) return Foothold{flat(point), nearest};

    std::optional<Foothold> best;
    float bestDistance = radius + std::max(snapDistance, layout_.cellSize);
    for (int ring = 0; static_cast<float>(ring - 1) * layout_.cellSize < bestDistance; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                const Cell node{nearest.x + x, nearest.z + z};
                if (!isOpen(node) || groundDistance(standAt(node), point) >= bestDistance) continue;
                bestDistance = groundDistance(standAt(node), point);
                best = Foothold{standAt(node), node};
            }
        }
    }
    if (best && fits && straight(point, pointOf(layer, best->node), radius)) best->point = flat(point);
    return best;
}

std::optional<Vec3> GridWays::snap(Vec3 point, float radius) {
    const auto found = foothold(layerFor(radius), point, radius);
    return found ? std::optional(underfoot(found->point, radius)) : std::nullopt;
}

bool GridWays::connected(Vec3 from, Vec3 to, float radius) {
    Layer& layer = layerFor(radius);
    const auto start = foothold(layer, from, radius);
    const auto goal = foothold(layer, to, radius);
    return start && goal && regionsOf(layer).joined(start->node, goal->node);
}

Vec3 GridWays::slide(Vec3 from, Vec3 to, float radius) {
    if (boxIsOpen(level_.walkable(), layout_, from, to, radius)) return underfoot(to, radius);
    const Vec3 at = slideCircle(level_.walkable(), layout_.toGrid(from), layout_.toGrid(to), radius / layout_.cellSize);
    return underfoot(at == layout_.toGrid(to) ? to : layout_.toWorld(at.x, at.z), radius);
}

std::optional<Vec3> GridWays::anywhere(Random& random, float radius) {
    Layer& layer = layerFor(radius);
    const std::optional<Cell> node = regionsOf(layer).randomCell(random);
    return node ? std::optional(underfoot(pointOf(layer, *node), radius)) : std::nullopt;
}

void GridWays::find(const RouteQuery& query, FoundRoute& route) {
    route.status = RouteStatus::unreachable;
    route.points.clear();
    route.gridLength.reset();
    route.work = 10;
    Layer& layer = layerFor(query.radius);
    const auto start = foothold(layer, query.from, query.radius);
    const auto goal = foothold(layer, query.to, query.radius);
    if (!start || !goal || !regionsOf(layer).joined(start->node, goal->node)) return;

    route.status = RouteStatus::found;
    if (!query.measure && straight(start->point, goal->point, query.radius)) {
        route.points.assign({start->point, goal->point});
    } else {
        search_.find(layer.grid, start->node, goal->node, turns_);
        route.work += search_.work();
        route.gridLength = eightWayLength(turns_) * layout_.cellSize;
        smooth(layer, *start, *goal, query.radius, route);
    }
    if (!query.costs.empty()) weigh(layer, *start, *goal, query, route);
    for (Vec3& point : route.points) point = underfoot(point, query.radius);
}

void GridWays::smooth(const Layer& layer, const Foothold& start, const Foothold& goal, float radius,
                      FoundRoute& route) {
    route.points.push_back(start.point);
    for (const Cell turn : turns_) route.points.push_back(pointOf(layer, turn));
    route.points.push_back(goal.point);
    pullStraight(route.points, spare_, layout_.cellSize, [&](Vec3 a, Vec3 b) {
        route.work += 2 + static_cast<std::int64_t>(std::abs(a.z - b.z) / layout_.cellSize / 4);
        // A little wider than the body, so that the lines pass the same test when they are checked again from part-way.
        return straight(a, b, radius + slack * layout_.cellSize / 2);
    });
}

} // namespace wits
