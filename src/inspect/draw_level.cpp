#include "inspect/draw_level.hpp"

#include "inspect/draw_heights.hpp"
#include "inspect/obstacle_style.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::inspect {
namespace {

constexpr std::string_view floorFill = R"(fill="#f4f1ea")";

void drawGrid(Svg& svg, const MapProjection& projection, const level::LevelGeometry& ground) {
    const level::GridLayout& layout = ground.layout();
    const Pixel corner = projection(layout.corner);
    const float cell = layout.cellSize * projection.scale;
    svg.rect(corner, {cell * static_cast<float>(layout.width), cell * static_cast<float>(layout.height)},
             R"(fill="#4a4f5a" stroke="#4a4f5a")");
    if (ground.heightfield() != nullptr) {
        drawTerrain(svg, projection, ground);
        return;
    }
    std::string runs;
    for (int z = 0; z < layout.height; ++z) {
        ground.openCells().forEachRun(
            z, [&](int first, int last) { runs += fmt::format("M{} {}h{}v1H{}z", first, z, last - first + 1, first); });
    }
    svg.raw(fmt::format(R"x(<path transform="translate({:.1f} {:.1f}) scale({:.4f})" {} d="{}"/>)x", corner.x, corner.y,
                        cell, floorFill, runs));
    for (const level::Aabb& wall : ground.thinWalls().all()) {
        svg.line(projection(layout.toWorld(wall.low.x, wall.low.z)),
                 projection(layout.toWorld(wall.high.x, wall.high.z)),
                 R"(stroke="#4a4f5a" stroke-width="3" stroke-linecap="square")");
    }
}

void drawLinks(Svg& svg, const MapProjection& projection, const level::Level& level) {
    for (const MeshLink& link : level.allLinks()) {
        svg.line(projection(link.from), projection(link.to),
                 R"(stroke="#8a4fc0" stroke-width="2" stroke-dasharray="4 3")");
        svg.circle(projection(link.to), 3, R"(fill="#8a4fc0")");
        if (link.twoWay) svg.circle(projection(link.from), 3, R"(fill="#8a4fc0")");
    }
}

std::string_view attributesOf(ObstacleStyle style) {
    switch (style) {
    case ObstacleStyle::door: return R"(fill="#9c6b30")";
    case ObstacleStyle::openDoor: return R"(fill="none" stroke="#9c6b30" stroke-dasharray="3 3")";
    case ObstacleStyle::roof: return R"(fill="#4a4f5a" fill-opacity="0.15")";
    case ObstacleStyle::glass: return R"(fill="#bfe0ee" stroke="#6aa5bd")";
    case ObstacleStyle::hedge: return R"(fill="#b5d3a0" stroke="#7fa566")";
    case ObstacleStyle::low: return R"(fill="#a9adb6" stroke="#7c818c")";
    default: return R"(fill="#4a4f5a" stroke="#4a4f5a")";
    }
}

void drawObstacles(Svg& svg, const MapProjection& projection, const level::Level& level) {
    for (const level::Obstacle& obstacle : level.obstacles()) {
        const ObstacleStyle style = obstacleStyleOf(obstacle, level);
        if (style == ObstacleStyle::floor) continue;
        std::array<Pixel, 4> corners;
        std::ranges::transform(obstacle.box.footprint(), corners.begin(), projection);
        svg.polygon(corners, attributesOf(style));
    }
}

void drawScaleBar(Svg& svg, const MapProjection& projection) {
    // Take the first of 1, 2, 5, 10, 20, 50... metres that is at least 50 pixels long.
    float metres = 1;
    for (int step = 0; metres * projection.scale < 50; ++step) metres *= step % 3 == 1 ? 2.5F : 2;
    const Pixel start{projection.corner.x, projection.corner.y + projection.size().y + 18};
    const Pixel end{start.x + metres * projection.scale, start.y};
    svg.line(std::array{Pixel{start.x, start.y - 4}, start, end, Pixel{end.x, end.y - 4}}, R"(stroke="#666")");
    svg.text({end.x + 8, end.y + 2}, fmt::format("{} m      x \u2192   z \u2193", metres),
             R"(font-size="11" fill="#666" xml:space="preserve")");
}

} // namespace

level::Aabb levelBounds(const World& world) {
    const world::WorldInspector inspector(world);
    const level::Level& level = inspector.level();
    level::Aabb bounds = level.grounds().bounds();
    if (!bounds.empty()) return bounds;
    for (const level::Obstacle& obstacle : level.obstacles()) bounds.include(obstacle.box.bounds());
    return bounds;
}

MapProjection fitProjection(level::Aabb bounds) {
    // The map area of a picture, in pixels. The title goes above it.
    constexpr Pixel mapCorner{20, 52};
    constexpr Pixel maxMapSize{880, 760};
    if (bounds.empty()) bounds.include(Vec3{});
    // Show at least 8 x 8 m, so that a tiny or empty level gets a sensible scale.
    bounds = bounds.grown(componentMax({}, Vec3{8, 0, 8} - bounds.size()) / 2);
    return {bounds, mapCorner, std::min(maxMapSize.x / bounds.size().x, maxMapSize.y / bounds.size().z)};
}

void drawLevel(Svg& svg, const MapProjection& projection, const World& world, std::vector<Vec3> reachableFrom) {
    const world::WorldInspector inspector(world);
    const level::Level& level = inspector.level();
    if (level.grounds().all().empty()) svg.rect(projection.corner, projection.size(), floorFill);
    if (level.geometry().hasGrid()) drawGrid(svg, projection, level.geometry());
    if (level.grounds().hasMesh()) {
        for (const Body& body : world.bodies()) {
            if (body.radius > 0) reachableFrom.push_back(body.position);
        }
        drawMeshes(svg, projection, inspector, reachableFrom);
    }
    for (const std::shared_ptr<level::Ground>& ground : level.grounds().all()) {
        if (ground->chunk && ground->geometry.hasGrid()) drawGrid(svg, projection, ground->geometry);
    }
    drawObstacles(svg, projection, level);
    drawLinks(svg, projection, level);
    drawScaleBar(svg, projection);
}

std::string drawPath(const World& world, const Path& path, Vec3 from, Vec3 to) {
    level::Aabb bounds = levelBounds(world);
    bounds.include(from);
    bounds.include(to);
    const MapProjection projection = fitProjection(bounds);
    Svg svg;
    svg.text({20, 32}, path.points.empty() ? "No route" : fmt::format("{:.2f} m", path.length),
             R"(font-size="19" font-weight="bold")");
    drawLevel(svg, projection, world, {from, to});
    std::vector<Pixel> points(path.points.size());
    std::ranges::transform(path.points, points.begin(), projection);
    svg.line(points, R"(stroke="#d62f2f" stroke-width="2.5")");
    for (const auto& [point, name] : {std::pair{from, "from"}, {to, "to"}}) {
        svg.circle(projection(point), 5, R"(fill="#fff" stroke="#d62f2f" stroke-width="2.5")");
        svg.text({projection(point).x + 9, projection(point).y + 4}, name, R"(font-weight="bold" fill="#d62f2f")");
    }
    return svg.finish({projection.size().x + 60, projection.corner.y + projection.size().y + 34});
}

} // namespace wits::inspect
