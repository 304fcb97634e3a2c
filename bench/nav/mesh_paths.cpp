#include "measure.hpp"
#include "nav/mesh/mesh_nav.hpp"
#include "wits/scene.hpp"
#include "world/world_state.hpp"

#include <fmt/format.h>

namespace wits::bench {
namespace {

constexpr std::size_t meshRouteCount = 2'000;
constexpr int meshRouteRounds = 7;

/// Detour's own search, on the very polygons that ours uses.
class DetourRoutes {
public:
    explicit DetourRoutes(const dtNavMesh& navmesh) { query_.init(&navmesh, maxPolygons); }

    [[nodiscard]] nav::NavLocation locate(Vec3 point) const {
        constexpr Vec3 half{0.5F, 1, 0.5F};
        nav::NavLocation found;
        query_.findNearestPoly(&point.x, &half.x, &filter_, &found.polygon, &found.point.x);
        return found;
    }

    /// Returns the length of the path, or nothing if there is none.
    std::optional<double> find(const nav::NavLocation& from, const nav::NavLocation& to) {
        int count = 0;
        query_.findPath(from.polygon, to.polygon, &from.point.x, &to.point.x, &filter_, corridor_.data(), &count,
                        maxPolygons);
        if (count == 0 || corridor_[count - 1] != to.polygon) return std::nullopt;
        query_.findStraightPath(&from.point.x, &to.point.x, corridor_.data(), count, &points_[0].x, nullptr, nullptr,
                                &count, maxPolygons);
        double metres = 0;
        for (int end = 1; end < count; ++end) metres += length(points_[end] - points_[end - 1]);
        return metres;
    }

private:
    static constexpr int maxPolygons = 4'096;

    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(maxPolygons);
    std::vector<Vec3> points_ = std::vector<Vec3>(maxPolygons);
};

struct MeshRoute {
    Vec3 from;
    Vec3 to;
    /// By Detour.
    double length;
};

/// Returns random pairs of points that have a path, since Detour is slowest on those that have none.
std::vector<MeshRoute> connectedPairs(nav::MeshNav& nav, DetourRoutes& detour) {
    Random random(1);
    std::vector<MeshRoute> routes;
    while (routes.size() < meshRouteCount) {
        const Vec3 from = *nav.randomPoint(random, 0.4F);
        const Vec3 to = *nav.randomPoint(random, 0.4F);
        if (const auto metres = detour.find(detour.locate(from), detour.locate(to)))
            routes.push_back({from, to, *metres});
    }
    return routes;
}

/// Returns the total length of our paths as a ratio to Detour's, and prints it with the worst single path.
double compareLengths(const World& world, std::span<const MeshRoute> routes) {
    double ours = 0;
    double theirs = 0;
    double worst = 0;
    std::size_t longer = 0;
    for (const MeshRoute& route : routes) {
        const Path path = world.findPath(route.from, route.to);
        const double metres = path.status == Path::Status::found ? path.length : HUGE_VAL;
        ours += metres;
        theirs += route.length;
        worst = std::max(worst, metres / (route.length + 0.01));
        longer += metres > 1.01 * route.length + 0.01 ? 1 : 0;
    }
    printFigure("", fmt::format("{:.3f}x the length; {} of {} are over 1% longer, and the worst is {:.2f}x",
                                ours / theirs, longer, routes.size(), worst));
    return ours / theirs;
}

Comparison timeMeshRoutes(const World& world, DetourRoutes& detour, std::span<const MeshRoute> routes) {
    Comparison comparison;
    for (int round = 0; round < meshRouteRounds; ++round) {
        const double theirs = cpuSeconds([&] {
            for (const MeshRoute& route : routes) detour.find(detour.locate(route.from), detour.locate(route.to));
        });
        const double ours = cpuSeconds([&] {
            for (const MeshRoute& route : routes) static_cast<void>(world.findPath(route.from, route.to));
        });
        comparison.add(ours / meshRouteCount, theirs / meshRouteCount);
    }
    return comparison;
}

void benchMeshPaths(const std::string& data) {
    printHeading("findPath on five meshes, against Detour's findNearestPoly, findPath and findStraightPath");
    const std::array<std::pair<const char*, const char*>, 5> meshes{
        {{"dungeon.obj", ""},
         {"nav_test.obj", ""},
         {"undulating.obj", ""},
         {"zdm2.glb", ""},
         {"level_mesh.obj", R"("scale": 3, "maxSlope": 60,)"}}};
    double logs = 0;
    double longest = 0;
    for (const auto& [name, keys] : meshes) {
        const Result<Scene> scene = parseScene(
            fmt::format(R"({{"nodes": [{{"components": [{{"component": "navigation", {} "mesh": "{}"}}]}}]}})", keys,
                        name),
            data + "/meshes/level.scene.json");
        if (!scene) {
            printFigure("skipped", scene.diagnostics().begin()->message);
            return;
        }
        const World world = *World::create(scene->navigation);
        const auto pieces = WorldState::of(world).levelNav->pieces();
        auto& nav = static_cast<nav::MeshNav&>(*pieces.front().nav);
        DetourRoutes detour(nav.navmeshFor(0.4F).detour());
        const std::vector<MeshRoute> routes = connectedPairs(nav, detour);
        const double cold = cpuSeconds([&] { static_cast<void>(world.findPath(routes[0].from, routes[0].to)); });
        const Comparison times = timeMeshRoutes(world, detour, routes);
        printFigure(fmt::format("{}, {} polygons", name, nav.graphFor(0.4F).size()),
                    fmt::format("{:5.2f} us against {:5.1f} us: {:4.1f}x; the first takes {:.1f} ms",
                                1e6 * times.ours.median(), 1e6 * times.baseline.median(), 1 / times.ratio.median(),
                                1e3 * cold));
        logs -= std::log(times.ratio.median());
        longest = std::max(longest, compareLengths(world, routes));
    }
    const double speedUp = std::exp(logs / meshes.size());
    printTarget("speed-up, geometric mean", fmt::format("{:.1f}x", speedUp), "3x", speedUp >= 3);
    printTarget("total length, on the worst mesh", fmt::format("{:.3f}x", longest), "1x", longest <= 1);
}

const BenchRow meshPathsRow("meshroutes", benchMeshPaths);

} // namespace
} // namespace wits::bench
