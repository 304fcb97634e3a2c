#include "inspect/draw_level.hpp"

#include "inspect/draw_heights.hpp"
#include "inspect/obstacle_style.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::inspect {
namespace {

constexpr std::string_view floorFill = R"(fill="#f4f1ea")";

void drawGrid(Svg& svg, const MapProjection& view, const level::LevelGeometry& ground) {
    const level::GridLayout& layout = ground.layout();
    const Pixel corner = view(layout.corner);
    const float cell = layout.cellSize * view.scale;
    svg.rect(corner, {cell * static_cast<float>(layout.width), cell * static_cast<float>(layout.height)},
             R"(fill="#4a4f5a" stroke="#4a4f5a")");
    if (ground.heightfield() != nullptr) {
        drawTerrain(svg, view, ground);
        return;
    }
    std::string runs;
    for (int z = 0; z < layout.height; ++z) {
        ground.open().forEachRun(
            z, [&](int first, int last) { runs += fmt::format("M{} {}h{}v1H{}z", first, z, last - first + 1, first); });
    }
    svg.raw(fmt::format(R"x(<path transform="translate({:.1f} {:.1f}) scale({:.4f})" {} d="{}"/>)x", corner.x, corner.y,
                        cell, floorFill, runs));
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

void drawObstacles(Svg& svg, const MapProjection& view, const level::Level& level) {
    for (const level::Obstacle& obstacle : level.obstacles()) {
        const ObstacleStyle style = obstacleStyleOf(obstacle, level.geometry());
        if (style == ObstacleStyle::floor) continue;
        std::array<Pixel, 4> corners;
        std::ranges::transform(obstacle.box.footprint(), corners.begin(), view);
        svg.polygon(corners, attributesOf(style));
    }
}

void drawScaleBar(Svg& svg, const MapProjection& view) {
    float metres = 1;
    for (int step = 0; metres * view.scale < 50; ++step) metres *= step % 3 == 1 ? 2.5F : 2;
    const Pixel start{view.corner.x, view.corner.y + view.size().y + 18};
    const Pixel end{start.x + metres * view.scale, start.y};
    svg.line(std::array{Pixel{start.x, start.y - 4}, start, end, Pixel{end.x, end.y - 4}}, R"(stroke="#666")");
    svg.text({end.x + 8, end.y + 2}, fmt::format("{} m      x \u2192   z \u2193", metres),
             R"(font-size="11" fill="#666" xml:space="preserve")");
}

} // namespace

level::Aabb levelBounds(const World& world) {
    const world::WorldInspector inspector(world);
    const level::Level& level = inspector.level();
    level::Aabb bounds = level.geometry().bounds();
    if (!bounds.empty()) return bounds;
    for (const level::Obstacle& obstacle : level.obstacles()) bounds.include(obstacle.box.bounds());
    return bounds;
}

MapProjection fitProjection(level::Aabb bounds) {
    if (bounds.empty()) bounds.include(Vec3{});
    bounds = bounds.grown(componentMax({}, Vec3{8, 0, 8} - bounds.size()) / 2);
    return {bounds, {20, 52}, std::min(880 / bounds.size().x, 760 / bounds.size().z)};
}

void drawLevel(Svg& svg, const MapProjection& view, const World& world, std::vector<Vec3> anchors) {
    const world::WorldInspector inspector(world);
    const level::Level& level = inspector.level();
    if (level.geometry().hasGrid()) {
        drawGrid(svg, view, level.geometry());
    } else if (const level::Mesh* mesh = level.geometry().mesh()) {
        for (const Body& body : world.bodies()) {
            if (body.radius > 0) anchors.push_back(body.position);
        }
        drawMesh(svg, view, *mesh, inspector, anchors);
    } else {
        svg.rect(view.corner, view.size(), floorFill);
    }
    drawObstacles(svg, view, level);
    drawScaleBar(svg, view);
}

std::string drawPath(const World& world, const Path& path, Vec3 from, Vec3 to) {
    level::Aabb bounds = levelBounds(world);
    bounds.include(from);
    bounds.include(to);
    const MapProjection view = fitProjection(bounds);
    Svg svg;
    svg.text({20, 32}, path.points.empty() ? "No route" : fmt::format("{:.2f} m", path.length),
             R"(font-size="19" font-weight="bold")");
    drawLevel(svg, view, world, {from, to});
    std::vector<Pixel> points(path.points.size());
    std::ranges::transform(path.points, points.begin(), view);
    svg.line(points, R"(stroke="#d62f2f" stroke-width="2.5")");
    for (const auto& [point, name] : {std::pair{from, "from"}, {to, "to"}}) {
        svg.circle(view(point), 5, R"(fill="#fff" stroke="#d62f2f" stroke-width="2.5")");
        svg.text({view(point).x + 9, view(point).y + 4}, name, R"(font-weight="bold" fill="#d62f2f")");
    }
    return svg.finish({view.size().x + 60, view.corner.y + view.size().y + 34});
}

} // namespace wits::inspect
