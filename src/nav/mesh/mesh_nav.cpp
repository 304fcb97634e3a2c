#include "nav/mesh/mesh_nav.hpp"

#include "core/memory_scope.hpp"
#include "nav/mesh/mesh_search.hpp"

namespace wits::nav {

MeshNav::Layer::Layer(const MeshNav& nav, const AgentProfile& agentClass)
    : size(agentClass), navmesh(nav.mesh_, size, nav.ground->geometry.origin(), &nav) {
    if (!size.waitsForBake) navmesh.addAllTiles();
}

MeshNav::BareLayer::BareLayer(const MeshNav& nav, const AgentProfile& size)
    : navmesh(nav.mesh_, size, nav.ground->geometry.origin(), nullptr) {
    constexpr std::size_t maxPolygons = 4'096;
    std::size_t polygons = 0;
    for (int index = 0; index < navmesh.tiling().count(); ++index)
        polygons += navmesh.tiling().tile(index).polygonCount();
    if (polygons > maxPolygons) return;
    navmesh.addAllTiles();
    visibility.emplace(navmesh, [&](Vec3 point) { return nav.projectToFloor(point, size); });
}

bool MeshNav::update(std::span<const level::Aabb> changed) {
    bool differs = false;
    layers_.forEach([&](Layer& layer) {
        if (!layer.navmesh.update(changed)) return;
        layer.graphBuilt.invalidate();
        differs = true;
    });
    return differs;
}

AgentProfile MeshNav::classOf(const AgentProfile& agent) const {
    constexpr float rounding = 1e-3F;
    const auto listed = std::ranges::lower_bound(mesh_.radii, agent.radius - rounding);
    AgentProfile size = listedSize(mesh_, listed != mesh_.radii.end() ? *listed : roundedUp(agent.radius));
    size.fly = agent.fly;
    // A level that lowers `agentHeight` lets bodies of the usual height through, as their presets cannot know of it.
    if (agent.fly > 0 || agent.height > std::max(mesh_.agentHeight, AgentProfile::usualHeight) + rounding)
        size.height = std::max(roundedUp(agent.height), 0.1F);
    for (const AgentProfile& each : incomplete_)
        size.waitsForBake = size.waitsForBake || (agent.waitsForBake && each.hasSizeOf(size));
    return size;
}

bool MeshNav::needsBake(const AgentProfile& agent) const {
    const AgentProfile size = classOf(agent);
    const bool isListed = size.radius <= mesh_.radii.back() && size.hasSizeOf(listedSize(mesh_, size.radius));
    return !isListed || (ground->chunk && !mesh_.isPrebaked);
}

GroundNav::BakeResult MeshNav::advanceBake(const BakeProgress& progress, JobScheduler& jobs) {
    const auto isThis = [&](const AgentProfile& each) { return each.hasSizeOf(progress.size); };
    if (std::ranges::none_of(incomplete_, isThis)) incomplete_.push_back(progress.size);
    AgentProfile waiting = progress.size;
    waiting.waitsForBake = true;
    Layer& layer = layerFor(waiting);
    if (!layer.bake) layer.bake.emplace(layer.navmesh, progress.focus);
    if (!layer.bake->advance(progress, jobs)) return BakeResult::unchanged;
    layer.graphBuilt.invalidate();
    if (!layer.bake->isFinished()) return BakeResult::tilesAdded;
    layer.bake.reset();
    layer.size.waitsForBake = false;
    std::erase_if(incomplete_, isThis);
    return BakeResult::finished;
}

MeshNav::Layer& MeshNav::layerFor(const AgentProfile& agent) {
    const AgentProfile size = classOf(agent);
    return layers_.find([&](const Layer& layer) { return layer.size.isSameClass(size); },
                        [&] { return chargedTo(Subsystem::navigation, [&] { return Layer(*this, size); }); });
}

const MeshGraph& MeshNav::graphFor(const AgentProfile& agent) {
    Layer& layer = layerFor(agent);
    layer.graphBuilt.ensure(
        [&] { chargedTo(Subsystem::navigation, [&] { layer.graph.build(layer.navmesh, mesh_.links); }); });
    return layer.graph;
}

std::optional<NavLocation> MeshNav::locate(Vec3 point, const AgentProfile& agent) {
    const Navmesh& navmesh = navmeshFor(agent);
    return navmesh.nearest(point, navmesh.radius() + snapDistance);
}

/// A navmesh floats a little above the floor and smooths its steps, so this casts a ray at the level's triangles.
Vec3 MeshNav::projectToFloor(Vec3 point, const AgentProfile& agent) const {
    if (agent.fly > 0) return point;
    const float range = std::min(mesh_.maxClimb + 0.2F, mesh_.agentHeight / 2);
    const float fraction = ground->geometry.raycast(raised(point, range), raised(point, -range));
    if (fraction == 1) return point;
    // Round to 0.1 mm, so that a flat floor gives the same height everywhere.
    const double height = point.y + range * (1 - 2.0 * fraction);
    return {point.x, static_cast<float>(std::floor(height * 1e4 + 0.5) / 1e4), point.z};
}

bool MeshNav::lookUpPath(const PathQuery& query, std::vector<Vec3>& points) {
    if (!mesh_.links.empty() || !query.agent.costs.empty()) return false;
    Layer& layer = layerFor(query.agent);
    const MemoryScope scope(Subsystem::navigation);
    if (!layer.bare) layer.bare = std::make_unique<BareLayer>(*this, layer.size);
    auto& [navmesh, visibility] = *layer.bare;
    if (!visibility || !visibility->isUsable()) return false;
    std::optional<NavLocation> start = navmesh.nearest(query.from, navmesh.radius() + snapDistance);
    std::optional<NavLocation> goal = navmesh.nearest(query.to, navmesh.radius() + snapDistance);
    if (!start || !goal) return false;
    start->point = projectToFloor(start->point, query.agent);
    goal->point = projectToFloor(goal->point, query.agent);
    points.reserve(16);
    if (visibility->findPath(*start, *goal, points) && !isNearObstacle(points, navmesh.radius())) return true;
    points.clear();
    return false;
}

bool MeshNav::isNearObstacle(std::span<const Vec3> points, float radius) const {
    const Vec3 reach{Navmesh::cutterReach * radius, 4 * worldExtent, Navmesh::cutterReach * radius};
    bool isNear = false;
    for (std::size_t end = 1; end < points.size() && !isNear; ++end) {
        const Vec3 from = points[end - 1];
        const Vec3 to = points[end];
        forEachBlocker(
            level::Aabb{componentMin(from, to), componentMax(from, to)}.grown(reach),
            [&](const level::Obb& box) { isNear |= overlapOf(box.bounds().grown(reach), from, to).has_value(); });
    }
    return isNear;
}

std::optional<Vec3> MeshNav::snap(Vec3 point, const AgentProfile& agent) {
    if (!incomplete_.empty() && !navmeshFor(agent).hasTileAt(point)) {
        // Until its tile is baked, any floor counts.
        const float below = agent.fly + 1;
        const std::optional<float> floor = ground->geometry.floorNear(raised(point, 0.5F - below), below);
        return floor ? std::optional(raised(flat(point), *floor + agent.fly)) : std::nullopt;
    }
    const std::optional<NavLocation> found = locate(point, agent);
    return found ? std::optional(projectToFloor(found->point, agent)) : std::nullopt;
}

std::optional<Vec3> MeshNav::standAt(Vec3 point, const AgentProfile& agent) {
    const std::optional<NavLocation> found = navmeshFor(agent).findUnder(point);
    return found ? std::optional(found->point) : std::nullopt;
}

Vec3 MeshNav::projectToGround(Vec3 point, const AgentProfile& agent) {
    const std::optional<NavLocation> found = locate(point, agent);
    return found ? projectToFloor({point.x, found->point.y, point.z}, agent) : point;
}

Vec3 MeshNav::moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) {
    const std::optional<NavLocation> start = locate(from, agent);
    return start ? projectToFloor(navmeshFor(agent).slide(*start, to), agent) : from;
}

std::optional<GroundNav::Region> MeshNav::regionAt(Vec3 point, const AgentProfile& agent) {
    const std::optional<NavLocation> found = locate(point, agent);
    if (!found) return std::nullopt;
    const MeshGraph& graph = graphFor(agent);
    return graph.islandOf(graph.nodeOf(found->polygon));
}

std::optional<Symbol> MeshNav::linkTagBetween(Vec3 start, Vec3 end, const AgentProfile& agent) {
    if (mesh_.links.empty()) return std::nullopt;
    for (const MeshGraph::OffMeshLink& link : graphFor(agent).links()) {
        if (isSameCorner(link.start, start) && isSameCorner(link.end, end) && !std::isinf(agent.costOf(link.tag)))
            return link.tag;
    }
    return std::nullopt;
}

std::optional<Vec3> MeshNav::randomPoint(Random& random, const AgentProfile& agent) {
    const std::optional<NavLocation> found = graphFor(agent).randomLocation(random);
    if (!found) return std::nullopt;
    return projectToFloor(raised(flat(found->point), navmeshFor(agent).heightOn(found->polygon, found->point)), agent);
}

std::unique_ptr<GroundSearch> MeshNav::makeSearch() {
    return std::make_unique<MeshSearch>(maxPolygons_);
}

} // namespace wits::nav
