#include "nav/mesh/auto_links.hpp"

#include "nav/mesh/navmesh.hpp"

namespace wits::nav {
namespace {

/// The distance between two links along one edge, in metres.
constexpr float linkSpacing = 2.5F;

class LedgeProbe {
public:
    explicit LedgeProbe(const level::Mesh& mesh)
        : mesh_(mesh), navmesh_(mesh, listedSize(mesh, mesh.radii.front()), {}, nullptr) {
        navmesh_.addAllTiles();
    }

    [[nodiscard]] const Navmesh& navmesh() const { return navmesh_; }

    /// Returns whether the floor ends beyond a point of the navmesh's outline, with no wall or railing there.
    [[nodiscard]] bool isLedge(Vec3 start, Vec3 outward) const {
        const Vec3 beyond = start + outward * (inset() + 0.05F);
        return hasRoom(start, beyond) && depthUnder(beyond, mesh_.maxClimb + 0.1F) > mesh_.maxClimb + 0.1F;
    }

    [[nodiscard]] std::optional<Vec3> findDrop(Vec3 start, Vec3 outward, float maxDrop) const {
        // The foot of a wall is not on the navmesh, and neither is the foot of a steep slope.
        for (const float further : {0.F, 0.5F, 1.F}) {
            const Vec3 above = start + outward * (2 * inset() + further);
            const float depth = depthUnder(above, maxDrop + 0.1F);
            if (depth <= mesh_.maxClimb || depth > maxDrop + 0.1F || !hasRoom(start, above)) continue;
            if (const auto landing = navmesh_.findUnder(raised(above, -depth))) return landing->point;
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<Vec3> findJump(Vec3 start, Vec3 outward, float maxJump) const {
        constexpr float stride = 0.1F;
        // The gap is measured between the ends of the floor, which reaches beyond the navmesh on both sides.
        int stridesOverGap = 0;
        for (int strides = 1; static_cast<float>(strides) * stride <= maxJump + 2 * inset() + stride; ++strides) {
            const Vec3 point = start + outward * (static_cast<float>(strides) * stride);
            if (depthUnder(point, mesh_.maxClimb + 0.1F) > mesh_.maxClimb + 0.1F) ++stridesOverGap;
            if (static_cast<float>(stridesOverGap - 1) * stride > maxJump) break;
            const auto landing = stridesOverGap > 0 ? navmesh_.findUnder(point) : std::nullopt;
            if (landing) return hasRoom(start, landing->point) ? std::optional(landing->point) : std::nullopt;
        }
        return std::nullopt;
    }

private:
    [[nodiscard]] float inset() const { return navmesh_.tiling().edgeInset(); }

    /// Returns how far below `point` the floor is, or infinity if that is further than `limit`.
    [[nodiscard]] float depthUnder(Vec3 point, float limit) const {
        const float above = mesh_.maxClimb;
        const float fraction = mesh_.triangles.raycast(raised(point, above), raised(point, -limit));
        return fraction < 1 ? fraction * (above + limit) - above : INFINITY;
    }

    /// Returns whether a body passes between two points, judging by rays at its knees, head and sides.
    [[nodiscard]] bool hasRoom(Vec3 from, Vec3 to) const {
        const Vec3 side = cross(normalized(flat(to - from)), {0, 0.9F * navmesh_.radius(), 0});
        const float knee = std::min(mesh_.maxClimb, mesh_.agentHeight / 2) + 0.05F;
        const std::array offsets{raised({}, knee), raised(side, knee), raised(-side, knee),
                                 raised({}, mesh_.agentHeight - 0.2F)};
        return std::ranges::all_of(offsets,
                                   [&](Vec3 offset) { return mesh_.triangles.isClear(from + offset, to + offset); });
    }

    const level::Mesh& mesh_;
    Navmesh navmesh_;
};

} // namespace

std::vector<MeshLink> findLedgeLinks(const level::Mesh& mesh, AutoLinks limits) {
    const LedgeProbe probe(mesh);
    const Symbol drop = "drop";
    const Symbol jump = "jump";
    std::vector<MeshLink> links;
    probe.navmesh().forEachBoundaryEdge(mesh.triangles.bounds(), [&](const BoundaryEdge& edge) {
        const float edgeLength = groundDistance(edge.from, edge.to);
        const int count = edgeLength < 0.3F ? 0 : ceilToInt(edgeLength / linkSpacing);
        for (int index = 0; index < count; ++index) {
            const Vec3 start = lerp(edge.from, edge.to, (static_cast<float>(index) + 0.5F) / static_cast<float>(count));
            if (!probe.isLedge(start, edge.outward)) continue;
            if (const auto end =
                    limits.maxDrop > 0 ? probe.findDrop(start, edge.outward, limits.maxDrop) : std::nullopt)
                links.push_back({start, *end, false, drop});
            if (const auto end =
                    limits.maxJump > 0 ? probe.findJump(start, edge.outward, limits.maxJump) : std::nullopt)
                links.push_back({start, *end, false, jump});
        }
    });
    return links;
}

} // namespace wits::nav
