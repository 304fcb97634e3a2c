#include "nav/mesh/polygon_rings.hpp"

namespace wits::nav {

PolygonRings::PolygonRings(const Navmesh& navmesh, const MeshGraph& graph)
    : corner_(flat(navmesh.tiling().tiles.corner + navmesh.origin())), cell_(navmesh.tiling().cell) {
    const auto rounded = [&](Vec3 point) {
        return LatticePoint{floorToInt(toLattice(point).x + 0.5F), floorToInt(toLattice(point).z + 0.5F)};
    };
    PolygonRings edges = *this;
    for (Node node = 0; node < graph.size(); ++node) {
        const dtMeshTile* tile = nullptr;
        const dtPoly* polygon = nullptr;
        navmesh.detour().getTileAndPolyByRefUnsafe(graph.polygonOf(node), &tile, &polygon);
        for (unsigned edge = 0; edge < polygon->vertCount; ++edge) {
            const Vec3 from = cornerOf(*tile, *polygon, edge);
            edges.sides_.push_back({rounded(from), rounded(cornerOf(*tile, *polygon, edge + 1)), wall, from.y});
        }
        edges.firstSides_.push_back(static_cast<std::uint32_t>(edges.sides_.size()));
    }
    for (Node node = 0; node < graph.size(); ++node) {
        for (const Side& edge : edges.sidesOf(node)) splitEdge(edge, graph.portalsOf(node), edges);
        firstSides_.push_back(static_cast<std::uint32_t>(sides_.size()));
    }
}

void PolygonRings::splitEdge(const Side& edge, std::span<const MeshGraph::Portal> portals, const PolygonRings& edges) {
    const LatticePoint along = edge.to - edge.from;
    const auto isBefore = [&](LatticePoint a, LatticePoint b) { return dot(b - a, along) > 0; };
    Side side = edge;
    float endHeight = edge.height;
    // Ends the side where a neighbour's edge, which runs the other way along the same line, next starts or ends.
    const auto meet = [&](const MeshGraph::Portal& portal, const Side& other) {
        if (turnOf(along, other.from - edge.from) != 0 || turnOf(along, other.to - edge.from) != 0 ||
            !isBefore(other.to, other.from) || !isBefore(side.from, other.from))
            return;
        const bool coversStart = !isBefore(side.from, other.to);
        if (coversStart) side.neighbour = portal.to;
        const auto [end, height] =
            coversStart ? std::pair(other.from, portal.right.y) : std::pair(other.to, portal.left.y);
        if (!isBefore(end, side.to)) return;
        side.to = end;
        endHeight = height;
    };
    for (; isBefore(side.from, edge.to); side = {side.to, edge.to, wall, endHeight}) {
        for (const MeshGraph::Portal& portal : portals) {
            for (const Side& other : edges.sidesOf(portal.to)) meet(portal, other);
        }
        sides_.push_back(side);
    }
}

Vec2 PolygonRings::clearOfSides(Node node, Vec3 point, Vec3 centre) const {
    constexpr float margin = 0.002F; // In voxels.
    Vec2 position = toLattice(point);
    const auto isNear = [&](const Side& side) {
        const Vec2 along = toFloats(side.to - side.from);
        return turnOf(along, position - toFloats(side.from)) < margin * (std::abs(along.x) + std::abs(along.z));
    };
    for (unsigned parts = 8'192; parts > 0 && std::ranges::any_of(sidesOf(node), isNear); parts /= 2)
        position = position + (toLattice(centre) - position) * (1 / static_cast<float>(parts));
    return position;
}

bool PolygonRings::isInView(Node first, Vec2 from, Node last, Vec2 to) const {
    const Vec2 along = to - from;
    // A line crosses each polygon at most once.
    for (std::size_t crossed = 0; first != last && first != wall && crossed < size(); ++crossed) {
        const std::span<const Side> sides = sidesOf(std::exchange(first, wall));
        bool isPastStart = sides.empty() || turnOf(toFloats(sides.front().from) - from, along) < 0;
        for (const Side& side : sides) {
            const bool isPastEnd = turnOf(toFloats(side.to) - from, along) < 0;
            first = select(allOf(!std::exchange(isPastStart, isPastEnd), isPastEnd), side.neighbour, first);
        }
    }
    return first == last;
}

} // namespace wits::nav
