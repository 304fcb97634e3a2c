#pragma once

#include "core/lazy.hpp"
#include "nav/ground_nav.hpp"
#include "nav/mesh/gradual_bake.hpp"
#include "nav/mesh/visibility_graph.hpp"

namespace wits::nav {

/// Navigation on a mesh. Each radius that the mesh lists has a navmesh. An agent that is wider than all of them, is
/// taller than the mesh's `agentHeight`, or flies, gets its own.
class MeshNav final : public GroundNav {
public:
    /// `maxPolygons` limits how many polygons one search expands.
    MeshNav(const level::Level& owner, std::shared_ptr<const level::Ground> piece, std::int64_t maxPolygons = 65'536)
        : GroundNav(Kind::mesh, owner, std::move(piece)), mesh_(*ground->geometry.mesh()), maxPolygons_(maxPolygons) {}

    bool update(std::span<const level::Aabb> changed) override;
    [[nodiscard]] AgentProfile classOf(const AgentProfile& agent) const override;

    std::optional<Vec3> snap(Vec3 point, const AgentProfile& agent) override;
    bool canWalkStraight(Vec3 from, Vec3 to, const AgentProfile& agent) override {
        return navmeshFor(agent).canWalkStraight(from, to);
    }
    Vec3 moveAlongSurface(Vec3 from, Vec3 to, const AgentProfile& agent) override;
    Vec3 projectToGround(Vec3 point, const AgentProfile& agent) override;
    std::optional<Vec3> randomPoint(Random& random, const AgentProfile& agent) override;
    std::vector<Triangle> walkableSurface() override { return navmeshFor(listedSize(mesh_, 0)).surface(); }
    std::unique_ptr<GroundSearch> makeSearch() override;
    std::optional<Symbol> linkTagBetween(Vec3 start, Vec3 end, const AgentProfile& agent) override;
    std::optional<Region> regionAt(Vec3 point, const AgentProfile& agent) override;
    bool leadsTo(Region from, Region to, const AgentProfile& agent) override {
        return from == to || graphFor(agent).leadsTo(from, to, agent);
    }

    std::optional<Vec3> standAt(Vec3 point, const AgentProfile& agent) override;
    void forEachBoundaryEdge(const level::Aabb& region, const AgentProfile& agent,
                             FunctionRef<void(const BoundaryEdge&)> visit) override {
        navmeshFor(agent).forEachBoundaryEdge(region, visit);
    }
    float edgeInset(const AgentProfile& agent) override { return navmeshFor(agent).tiling().edgeInset(); }

    [[nodiscard]] bool needsBake(const AgentProfile& agent) const override;
    void prepare(const AgentProfile& agent) override { graphFor(agent); }
    BakeResult advanceBake(const BakeProgress& progress, JobScheduler& jobs) override;

    Navmesh& navmeshFor(const AgentProfile& agent) { return layerFor(agent).navmesh; }
    const MeshGraph& graphFor(const AgentProfile& agent);
    /// Returns the nearest point on the navmesh, if `point` is on it or just off it.
    std::optional<NavLocation> locate(Vec3 point, const AgentProfile& agent);
    /// Moves a point of the navmesh up or down onto the level's triangles, unless the agent flies.
    [[nodiscard]] Vec3 projectToFloor(Vec3 point, const AgentProfile& agent) const;
    /// Looks up the shortest path over the bare mesh. Obstacles can only lengthen a path, so this is the answer unless
    /// it comes near one. Returns false if a search is needed. Only the stepping thread may call this.
    bool lookUpPath(const PathQuery& query, std::vector<Vec3>& points);

private:
    /// A navmesh with no obstacles, which therefore never changes.
    struct BareLayer {
        BareLayer(const MeshNav& nav, const AgentProfile& size);

        Navmesh navmesh;
        std::optional<VisibilityGraph> visibility;
    };

    struct Layer {
        Layer(const MeshNav& nav, const AgentProfile& agentClass);

        /// `waitsForBake` is set while the navmesh is incomplete.
        AgentProfile size;
        Navmesh navmesh;
        MeshGraph graph;
        LazyFlag graphBuilt;
        std::optional<GradualBake> bake;
        std::unique_ptr<BareLayer> bare;
    };

    Layer& layerFor(const AgentProfile& agent);
    [[nodiscard]] bool isNearObstacle(std::span<const Vec3> points, float radius) const;

    const level::Mesh& mesh_;
    LazyCache<Layer> layers_;
    /// The sizes whose navmeshes are being baked over several steps.
    std::vector<AgentProfile> incomplete_;
    std::int64_t maxPolygons_;
};

} // namespace wits::nav
