#include "nav/mesh/mesh_nav.hpp"

#include "nav/mesh/mesh_search.hpp"
#include "nav/surface.hpp"

namespace wits::nav {

MeshNav::MeshNav(const level::Level& level, std::int64_t mostPolygons)
    : level_(level), mesh_(*level.geometry().mesh()), mostPolygons_(mostPolygons) {
    bakeAll(mesh_); // Now, so that no step has to wait for it.
}

void MeshNav::update(std::span<const level::Aabb> changed) {
    furniture_.boxes.clear();
    for (const level::Obstacle& obstacle : level_.obstacles()) {
        if (obstacle.stops(Passage::walk)) furniture_.boxes.push_back(obstacle.box);
    }
    furniture_.areas.clear();
    for (const level::Area& area : level_.areas()) furniture_.areas.push_back(area);
    layers_.forEach([&](Layer& layer) {
        if (layer.navmesh.update(changed, furniture_)) layer.graphKnown.invalidate();
    });
}

MeshNav::Layer& MeshNav::layerFor(float radius) {
    constexpr float rounding = 1e-3F;
    const auto listed = std::ranges::lower_bound(mesh_.radii, radius - rounding);
    // Unlisted radii go up in tenths of a metre, so that a crowd of many sizes needs few bakes.
    const float baked =
        listed != mesh_.radii.end() ? *listed : static_cast<float>(ceilToInt((radius - rounding) * 10)) / 10;
    return layers_.find([&](const Layer& layer) { return layer.navmesh.radius() == baked; },
                        [&] { return Layer(mesh_, baked, furniture_); });
}

MeshGraph& MeshNav::graphOf(Layer& layer) const {
    layer.graphKnown.ensure([&] { layer.graph.build(layer.navmesh, mesh_.links); });
    return layer.graph;
}

std::optional<NavLocation> MeshNav::footing(Vec3 point, float radius) {
    const Navmesh& navmesh = navmeshFor(radius);
    return navmesh.nearest(point, navmesh.radius() + snapDistance);
}

/// A navmesh floats a little above the floor and smooths its steps, so feet go on the triangles themselves.
Vec3 MeshNav::onFloor(Vec3 point) const {
    const float play = std::min(mesh_.maxClimb + 0.2F, mesh_.agentHeight / 2);
    const float share = mesh_.triangles.raycast(raised(point, play), raised(point, -play));
    if (share == 1) return point;
    // Rounded to a tenth of a millimetre, so that a level floor gives one height.
    const double height = point.y + play * (1 - 2.0 * share);
    return {point.x, static_cast<float>(std::floor(height * 1e4 + 0.5) / 1e4), point.z};
}

std::optional<Vec3> MeshNav::snap(Vec3 point, float radius) {
    const std::optional<NavLocation> found = footing(point, radius);
    return found ? std::optional(onFloor(found->point)) : std::nullopt;
}

Vec3 MeshNav::projectToGround(Vec3 point, float radius) {
    const std::optional<NavLocation> found = footing(point, radius);
    return found ? onFloor({point.x, found->point.y, point.z}) : point;
}

Vec3 MeshNav::moveAlongSurface(Vec3 from, Vec3 to, float radius) {
    const std::optional<NavLocation> start = footing(from, radius);
    return start ? onFloor(navmeshFor(radius).slide(*start, to)) : from;
}

bool MeshNav::isReachable(Vec3 from, Vec3 to, float radius) {
    const std::optional<NavLocation> start = footing(from, radius);
    const std::optional<NavLocation> goal = footing(to, radius);
    MeshGraph& graph = graphOf(layerFor(radius));
    return start && goal && graph.leads(graph.nodeOf(start->polygon), graph.nodeOf(goal->polygon));
}

std::optional<Vec3> MeshNav::randomPoint(Random& random, float radius) {
    Layer& layer = layerFor(radius);
    const std::optional<NavLocation> found = graphOf(layer).anywhere(random);
    if (!found) return std::nullopt;
    return onFloor(raised(flat(found->point), layer.navmesh.heightOn(found->polygon, found->point)));
}

std::unique_ptr<PathSearch> MeshNav::makeSearch() {
    return std::make_unique<MeshSearch>(*this, level_.areaMap(), mostPolygons_);
}

} // namespace wits::nav
