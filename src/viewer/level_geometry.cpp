// Serializes the level's ground, obstacles and lighting. The page fetches each only when its cache key changes.
#include "inspect/obstacle_style.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_access.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>

namespace wits::viewer {
namespace {

/// Packs the grid as one byte per cell: 0 for a wall, or else its height scaled to 1..255. A very large grid is
/// downsampled.
Json cellsOf(const level::LevelGeometry& ground) {
    constexpr int maxCellsPerSide = 2048;
    const level::GridLayout& layout = ground.layout();
    const int stride = (std::max(layout.width, layout.height) + maxCellsPerSide - 1) / maxCellsPerSide;
    const level::Heightfield* heightfield = ground.heightfield();
    std::vector<std::uint8_t> cells;
    for (int z = 0; z < layout.height; z += stride) {
        for (int x = 0; x < layout.width; x += stride) {
            const float fraction = heightfield != nullptr
                                       ? (heightfield->cellHeight(x, z) - heightfield->bottom()) /
                                             std::max(heightfield->top() - heightfield->bottom(), 1.F)
                                       : 0;
            cells.push_back(static_cast<std::uint8_t>(ground.openCells().get(x, z) ? 1 + fraction * 254 : 0));
        }
    }
    return Json::object({{"corner", rounded(layout.corner)},
                         {"cellSize", layout.cellSize * static_cast<float>(stride)},
                         {"width", (layout.width + stride - 1) / stride},
                         {"cells", packed(cells)}});
}

/// Returns the heights of the storeys in ascending order: the peaks of a histogram of walkable area by height.
Json storeysOf(std::span<const Triangle> surface) {
    constexpr float band = 0.5F;
    constexpr float minStoreyHeight = 2.2F;
    std::map<int, float> areas;
    for (const auto& [a, b, c] : surface)
        areas[floorToInt((a.y + b.y + c.y) / 3 / band + 0.5F)] += std::abs(cross(b - a, c - a).y);
    std::vector<std::pair<float, int>> largest;
    largest.reserve(areas.size());
    for (const auto& [height, area] : areas) largest.emplace_back(area, height);
    std::ranges::sort(largest, std::greater());
    std::set<float> heights;
    for (const auto& [area, index] : largest) {
        const float height = static_cast<float>(index) * band;
        const auto isClose = [&](float other) { return std::abs(other - height) < minStoreyHeight; };
        if (area > largest.front().first / 50 && std::ranges::none_of(heights, isClose)) heights.insert(height);
    }
    Json storeys = Json::array();
    for (const float height : heights) storeys.push(height);
    return storeys;
}

/// Appends a mesh's horizontal cross-section at a height, as two points for each line segment.
void addCrossSection(const level::LevelGeometry& ground, float height, std::vector<Vec3>& ends) {
    for (const Triangle& triangle : ground.mesh()->triangles.all()) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const Vec3 from = triangle.at(corner) + ground.origin();
            const Vec3 to = triangle.at((corner + 1) % 3) + ground.origin();
            if ((from.y < height) != (to.y < height))
                ends.push_back(lerp(from, to, (height - from.y) / (to.y - from.y)));
        }
    }
}

/// Returns the walls that have no thickness, as two points for each.
std::vector<Vec3> wallLinesOf(const level::GroundSet& grounds, std::optional<float> storey) {
    std::vector<Vec3> ends;
    for (const std::shared_ptr<level::Ground>& ground : grounds.all()) {
        const level::LevelGeometry& geometry = ground->geometry;
        if (storey && geometry.mesh() != nullptr) addCrossSection(geometry, *storey + 1, ends);
        for (const level::Aabb& wall : geometry.thinWalls().all()) {
            for (const Vec3 end : {wall.low, wall.high}) ends.push_back(geometry.layout().toWorld(end.x, end.z));
        }
    }
    return ends;
}

/// Returns the navmeshes of all the level's meshes as one.
Json meshOf(const world::WorldInspector& inspector, float margin, std::optional<float> storey) {
    std::vector<Triangle> surface = inspector.walkableSurface();
    Json storeys = storeysOf(surface);
    const auto heightOf = [](const Triangle& t) { return (t[0].y + t[1].y + t[2].y) / 3; };
    std::erase_if(surface, [&](const Triangle& each) { return storey && heightOf(each) > *storey + 2; });
    std::ranges::sort(surface, {}, heightOf);
    return Json::object({{"storeys", std::move(storeys)}, {"margin", margin}, {"floors", packed(surface)}});
}

Json outlineOf(const level::Obb& box) {
    Json corners = Json::array();
    for (const Vec3 corner : box.footprint()) corners.push(rounded(corner));
    return corners;
}

bool isLitByGame(const World& world) {
    const std::shared_ptr<const Host>& host = world::optionsOf(world).host;
    return host && host->light;
}

std::uint64_t hashPoint(std::uint64_t hash, Vec3 point) {
    for (const float part : {point.x, point.y, point.z}) hash = hashCombine(hash, std::bit_cast<std::uint32_t>(part));
    return hash;
}

} // namespace

Json groundOf(const World& world, std::optional<float> storey) {
    const world::WorldInspector inspector(world);
    const level::Level& level = inspector.level();
    level::Aabb bounds = level.grounds().bounds();
    if (bounds.empty()) {
        for (const Entity entity : world.entities()) bounds.include(world.body(entity).value_or(Body{}).position);
        bounds.include(Vec3{});
        bounds = bounds.grown({10, 0, 10});
    }
    Json ground = Json::object({{"low", rounded(bounds.low)}, {"high", rounded(bounds.high)}});
    Json grids = Json::array();
    float margin = 0;
    for (const std::shared_ptr<level::Ground>& each : level.grounds().all()) {
        if (each->geometry.hasGrid()) grids.push(cellsOf(each->geometry));
        if (const level::Mesh* mesh = each->geometry.mesh()) margin = std::max(margin, mesh->radii.front());
    }
    ground.set("grids", std::move(grids));
    if (level.grounds().hasMesh()) ground.set("mesh", meshOf(inspector, margin, storey));
    std::vector<Vec3> links;
    for (const MeshLink& link : level.allLinks()) links.insert(links.end(), {link.from, link.to});
    ground.set("links", packed(links));
    ground.set("wallLines", packed(wallLinesOf(level.grounds(), storey)));
    return ground;
}

Json fixturesOf(const World& world) {
    constexpr std::array styleNames{"floor", "door", "openDoor", "roof", "glass", "hedge", "low", "wall"};
    const world::WorldInspector inspector(world);
    Json fixtures = Json::array();
    const auto add = [&](std::string_view style, std::string_view name, const level::Obb& box) {
        fixtures.push(Json::object({{"look", style},
                                    {"name", name},
                                    {"corners", outlineOf(box)},
                                    {"bottom", rounded(box.bounds().low.y)},
                                    {"top", rounded(box.bounds().high.y)}}));
    };
    for (const level::Area& area : inspector.level().areas()) {
        if (!inspector.hazards().has(area.slot) || !area.round)
            add(area.round ? "roundArea" : "area", area.tags.empty() ? "" : area.tags.front().text(), area.box);
    }
    for (const level::Obstacle& obstacle : inspector.level().obstacles()) {
        const inspect::ObstacleStyle style = inspect::obstacleStyleOf(obstacle, inspector.level());
        if (style != inspect::ObstacleStyle::floor)
            add(styleNames.at(static_cast<std::size_t>(style)), world.name(inspector.entities().id(obstacle.slot)),
                obstacle.box);
    }
    return fixtures;
}

Json lightMapOf(const World& world, const Viewport& viewport) {
    const world::HostQueryScope hostQueries(world);
    const float samples = isLitByGame(world) ? 8'000 : 30'000;
    constexpr float chestHeight = 1.17F;
    const float cell = std::max(std::sqrt(4 * viewport.half.x * viewport.half.z / samples),
                                std::max(viewport.half.x, viewport.half.z) / 500);
    // Samples are aligned to a world grid, so that shadows do not shimmer as the viewport moves.
    const Vec3 low = viewport.centre - viewport.half;
    const Vec3 corner{std::floor(low.x / cell) * cell, 0, std::floor(low.z / cell) * cell};
    const int width = ceilToInt(2 * viewport.half.x / cell) + 1;
    const int depth = ceilToInt(2 * viewport.half.z / cell) + 1;
    std::vector<std::uint8_t> cells;
    for (int index = 0; index < width * depth; ++index) {
        const std::div_t at = std::div(index, width);
        const Vec3 point =
            corner + Vec3{static_cast<float>(at.rem) + 0.5F, 0, static_cast<float>(at.quot) + 0.5F} * cell;
        const float floor = viewport.storey.value_or(world::WorldInspector(world).level().grounds().heightAt(point));
        cells.push_back(
            static_cast<std::uint8_t>(255 * std::clamp(world.lightAt(raised(point, floor + chestHeight)), 0.F, 1.F)));
    }
    return Json::object({{"corner", rounded(corner)}, {"cellSize", cell}, {"width", width}, {"cells", packed(cells)}});
}

std::string groundKey(const World& world) {
    const level::Level& level = world::WorldInspector(world).level();
    std::uint64_t hash = level.grounds().hash();
    for (const level::Link& link : level.links()) hash = hashPoint(hashPoint(hash, link.from), link.to);
    return fmt::format("{:x}", hash);
}

std::string fixturesKey(const World& world) {
    const world::WorldInspector inspector(world);
    const level::Level& level = inspector.level();
    std::uint64_t hash = 0;
    const auto hashBox = [&](const level::Obb& box) {
        hash = hashPoint(hashPoint(hashPoint(hash, box.centre), box.half), box.axes[0]);
    };
    for (const level::Area& area : level.areas()) hashBox(area.box);
    for (const level::Obstacle& obstacle : level.obstacles()) {
        hashBox(obstacle.box);
        hash = hashCombine(hash, obstacle.open ? 0 : obstacle.blocks);
    }
    return fmt::format("{:x}", hash);
}

std::string lightKey(const World& world) {
    // A game does not report changes to its own lighting, so that is sampled every two seconds.
    if (isLitByGame(world)) return fmt::format("game {}", std::floor(world.now().inSeconds() / 2));
    const world::WorldInspector inspector(world);
    if (std::ranges::all_of(inspector.lights().sources, &level::LightSystem::Source::glow)) return {};
    std::uint64_t hash = 0;
    for (const level::LightSystem::Source& lamp : inspector.lights().sources) {
        const Pose& pose = inspector.entities().pose(lamp.slot);
        if (lamp.on) hash = hashPoint(hashPoint(hash, pose.position), {pose.yaw, lamp.brightness, lamp.range});
    }
    return fmt::format("{:x} {} {}", hash, fixturesKey(world), groundKey(world));
}

} // namespace wits::viewer
