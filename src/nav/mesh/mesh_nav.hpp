#pragma once

#include "core/lazy.hpp"
#include "nav/mesh/mesh_graph.hpp"
#include "nav/nav_provider.hpp"

namespace wits::nav {

/// Navigation on a mesh level. Each radius that the level lists has a navmesh. An agent that is wider than all of them
/// gets its own on first use.
class MeshNav final : public NavProvider {
public:
    /// `maxPolygons` limits how many polygons one search expands.
    explicit MeshNav(const level::Level& level, std::int64_t maxPolygons = 65'536);

    void update(std::span<const level::Aabb> changed) override;
    std::optional<Vec3> snap(Vec3 point, float radius) override;
    bool isReachable(Vec3 from, Vec3 to, float radius) override;
    bool canWalkStraight(Vec3 from, Vec3 to, float radius) override {
        return navmeshFor(radius).canWalkStraight(from, to);
    }
    std::unique_ptr<PathSearch> makeSearch() override;
    Vec3 moveAlongSurface(Vec3 from, Vec3 to, float radius) override;
    Vec3 projectToGround(Vec3 point, float radius) override;
    std::optional<Vec3> randomPoint(Random& random, float radius) override;
    std::vector<Triangle> walkableSurface() override { return navmeshFor(0).surface(); }

    Navmesh& navmeshFor(float radius) { return layerFor(radius).navmesh; }
    const MeshGraph& graphFor(float radius) { return graphOf(layerFor(radius)); }
    /// Returns the nearest point on the navmesh, if `point` is on it or just off it.
    std::optional<NavLocation> locate(Vec3 point, float radius);
    /// Moves a point of the navmesh up or down onto the level's triangles.
    [[nodiscard]] Vec3 projectToFloor(Vec3 point) const;

private:
    struct Layer {
        Layer(const level::Mesh& mesh, float radius, const NavObstacles& obstacles)
            : navmesh(mesh, radius, obstacles) {}

        Navmesh navmesh;
        MeshGraph graph;
        LazyFlag graphBuilt;
    };

    Layer& layerFor(float radius);
    MeshGraph& graphOf(Layer& layer) const;

    const level::Level& level_;
    const level::Mesh& mesh_;
    /// The obstacles as of the last `update`, so that a layer that is built later matches the others.
    NavObstacles obstacles_;
    LazyCache<Layer> layers_;
    std::int64_t maxPolygons_;
};

} // namespace wits::nav
