#pragma once

#include "core/lazy.hpp"
#include "nav/mesh/mesh_search.hpp"

namespace wits {

/// Ways over a mesh. Each radius that the level lists has a navmesh; a body wider than all of them gets one of its own
/// when it first asks.
class MeshWays final : public Ways {
public:
    /// `mostPolygons` bounds one search.
    explicit MeshWays(const Level& level, std::int64_t mostPolygons = 65'536);

    void update(std::span<const Extent> changed) override;
    std::optional<Vec3> snap(Vec3 point, float radius) override;
    bool connected(Vec3 from, Vec3 to, float radius) override;
    bool straight(Vec3 from, Vec3 to, float radius) override { return navmeshFor(radius).straight(from, to); }
    void find(const RouteQuery& query, FoundRoute& route) override;
    Vec3 slide(Vec3 from, Vec3 to, float radius) override;
    Vec3 underfoot(Vec3 point, float radius) override;
    std::optional<Vec3> anywhere(Random& random, float radius) override;

    const Navmesh& navmeshFor(float radius) { return layerFor(radius).navmesh; }

private:
    struct Layer {
        Layer(const Mesh& mesh, float radius, const Furniture& furniture) : navmesh(mesh, radius, furniture) {}

        Navmesh navmesh;
        MeshGraph graph;
        Freshness graphKnown;
    };

    Layer& layerFor(float radius);
    MeshGraph& graphOf(Layer& layer) const;
    std::optional<Footing> footing(Vec3 point, float radius);
    [[nodiscard]] Vec3 onFloor(Vec3 point) const;
    void follow(Layer& layer, Vec3 from, Vec3 to, bool weighed, FoundRoute& route);
    void addLeg(Navmesh& navmesh, Vec3 to, bool weighed, FoundRoute& route);

    const Level& level_;
    const Mesh& mesh_;
    /// As of the last `update`, so that a layer that is made later shows the same level as the others.
    Furniture furniture_;
    Shelf<Layer> layers_;
    MeshSearch search_;
    std::vector<dtPolyRef> corridor_;
};

} // namespace wits
