#include "nav/grid_nav.hpp"

#include "core/float4.hpp"
#include "level/sweep.hpp"
#include "nav/grid_search.hpp"

namespace wits::nav {
namespace {

/// Returns whether every cell is open in the box that bounds an agent at both positions. This is the usual case, and it
/// needs no collision test.
bool boxIsOpen(const level::BitGrid& open, const level::GridLayout& layout, Vec3 a, Vec3 b, float radius) {
    const auto twice = [](float x, float z) { return Float4({x, z, x, z}); };
    const Float4 low = minOf(twice(a.x, a.z), twice(b.x, b.z)) - radius;
    const Float4 high = maxOf(twice(a.x, a.z), twice(b.x, b.z)) + radius;
    const Float4 box =
        (select(Int4({-1, -1, 0, 0}), low, high) - twice(layout.corner.x, layout.corner.z)) / layout.cellSize;
    if (any(~((box >= 0.F) & (box < twice(static_cast<float>(layout.width), static_cast<float>(layout.height))))))
        return false;
    const auto [lowX, lowZ, highX, highZ] = truncated(box).values();
    return open.allSet({{lowX, lowZ}, {highX, highZ}});
}

} // namespace

void GridNav::update(std::span<const level::Aabb> changed) {
    layers_.forEach([&](GridLayer& layer) {
        for (const level::Aabb& extent : changed) layer.update(extent);
    });
}

GridLayer& GridNav::layerFor(float radius) {
    const int span = std::max(1, ceilToInt(2 * radius / layout_.cellSize - GridLayer::tolerance));
    return layers_.find([&](const GridLayer& layer) { return layer.grid().span() == span; },
                        [&] { return chargedTo(Subsystem::navigation, [&] { return GridLayer(level_, span); }); });
}

std::optional<Vec3> GridNav::snap(Vec3 point, float radius) {
    const auto found = layerFor(radius).locate(point, radius);
    return found ? std::optional(projectToGround(found->point, radius)) : std::nullopt;
}

bool GridNav::isReachable(Vec3 from, Vec3 to, float radius) {
    GridLayer& layer = layerFor(radius);
    const auto start = layer.locate(from, radius);
    const auto goal = layer.locate(to, radius);
    return start && goal && layer.islands().connected(start->node, goal->node);
}

Vec3 GridNav::moveAlongSurface(Vec3 from, Vec3 to, float radius) {
    if (boxIsOpen(level_.walkable(), layout_, from, to, radius)) return projectToGround(to, radius);
    const Vec3 at =
        level::slideCircle(level_.walkable(), layout_.toGrid(from), layout_.toGrid(to), radius / layout_.cellSize);
    return projectToGround(at == layout_.toGrid(to) ? to : layout_.toWorld(at.x, at.z), radius);
}

std::optional<Vec3> GridNav::randomPoint(Random& random, float radius) {
    GridLayer& layer = layerFor(radius);
    const std::optional<level::Cell> node = layer.islands().randomCell(random);
    return node ? std::optional(projectToGround(layer.positionOf(*node), radius)) : std::nullopt;
}

std::unique_ptr<PathSearch> GridNav::makeSearch() {
    return std::make_unique<GridSearch>(*this, level_);
}

} // namespace wits::nav
