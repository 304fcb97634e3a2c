#include "nav/mesh/mesh_nav.hpp"

#include "nav/mesh/mesh_search.hpp"
#include "nav/surface.hpp"

namespace wits::nav {

MeshNav::MeshNav(const level::Level& level, std::int64_t maxPolygons)
    : level_(level), mesh_(*level.geometry().mesh()), maxPolygons_(maxPolygons) {
    bakeAll(mesh_); // Bake now, so that no step has to wait for it.
}

void MeshNav::update(std::span<const level::Aabb> changed) {
    obstacles_.boxes.clear();
    for (const level::Obstacle& obstacle : level_.obstacles()) {
        if (obstacle.blocksPassage(Passage::walk)) obstacles_.boxes.push_back(obstacle.box);
    }
    obstacles_.areas.clear();
    for (const level::Area& area : level_.areas()) obstacles_.areas.push_back(area);
    layers_.forEach([&](Layer& layer) {
        if (layer.navmesh.update(changed, obstacles_)) layer.graphBuilt.invalidate();
    });
}

MeshNav::Layer& MeshNav::layerFor(float radius) {
    constexpr float rounding = 1e-3F;
    const auto listed = std::ranges::lower_bound(mesh_.radii, radius - rounding);
    // A radius above all the listed ones is rounded up to 0.1 m, so that a crowd of many sizes needs few bakes.
    const float baked =
        listed != mesh_.radii.end() ? *listed : static_cast<float>(ceilToInt((radius - rounding) * 10)) / 10;
    return layers_.find(
        [&](const Layer& layer) { return layer.navmesh.radius() == baked; },
        [&] { return chargedTo(Subsystem::navigation, [&] { return Layer(mesh_, baked, obstacles_); }); });
}

MeshGraph& MeshNav::graphOf(Layer& layer) const {
    layer.graphBuilt.ensure(
        [&] { chargedTo(Subsystem::navigation, [&] { layer.graph.build(layer.navmesh, mesh_.links); }); });
    return layer.graph;
}

std::optional<NavLocation> MeshNav::locate(Vec3 point, float radius) {
    const Navmesh& navmesh = navmeshFor(radius);
    return navmesh.nearest(point, navmesh.radius() + snapDistance);
}

/// A navmesh floats a little above the floor and smooths its steps, so this casts a ray at the level's triangles.
Vec3 MeshNav::projectToFloor(Vec3 point) const {
    const float range = std::min(mesh_.maxClimb + 0.2F, mesh_.agentHeight / 2);
    const float fraction = mesh_.triangles.raycast(raised(point, range), raised(point, -range));
    if (fraction == 1) return point;
    // Round to 0.1 mm, so that a flat floor gives the same height everywhere.
    const double height = point.y + range * (1 - 2.0 * fraction);
    return {point.x, static_cast<float>(std::floor(height * 1e4 + 0.5) / 1e4), point.z};
}

std::optional<Vec3> MeshNav::snap(Vec3 point, float radius) {
    const std::optional<NavLocation> found = locate(point, radius);
    return found ? std::optional(projectToFloor(found->point)) : std::nullopt;
}

Vec3 MeshNav::projectToGround(Vec3 point, float radius) {
    const std::optional<NavLocation> found = locate(point, radius);
    return found ? projectToFloor({point.x, found->point.y, point.z}) : point;
}

Vec3 MeshNav::moveAlongSurface(Vec3 from, Vec3 to, float radius) {
    const std::optional<NavLocation> start = locate(from, radius);
    return start ? projectToFloor(navmeshFor(radius).slide(*start, to)) : from;
}

bool MeshNav::isReachable(Vec3 from, Vec3 to, float radius) {
    const std::optional<NavLocation> start = locate(from, radius);
    const std::optional<NavLocation> goal = locate(to, radius);
    MeshGraph& graph = graphOf(layerFor(radius));
    return start && goal && graph.isReachable(graph.nodeOf(start->polygon), graph.nodeOf(goal->polygon));
}

std::optional<Vec3> MeshNav::randomPoint(Random& random, float radius) {
    Layer& layer = layerFor(radius);
    const std::optional<NavLocation> found = graphOf(layer).randomLocation(random);
    if (!found) return std::nullopt;
    return projectToFloor(raised(flat(found->point), layer.navmesh.heightOn(found->polygon, found->point)));
}

std::unique_ptr<PathSearch> MeshNav::makeSearch() {
    return std::make_unique<MeshSearch>(*this, level_.areaMap(), maxPolygons_);
}

} // namespace wits::nav
