#include "nav/mesh/mesh_graph.hpp"

#include "nav/nav_provider.hpp"
#include "nav/union_find.hpp"

#include <numeric>

namespace wits::nav {
namespace {

/// Returns the area, seen from above, of the triangle that ends at `corner` in a polygon's triangle fan.
float fanArea(const dtMeshTile& tile, const dtPoly& polygon, unsigned corner) {
    const Vec3 hub = cornerOf(tile, polygon, 0);
    return std::abs(cross(cornerOf(tile, polygon, corner - 1) - hub, cornerOf(tile, polygon, corner) - hub).y) / 2;
}

} // namespace

void MeshGraph::build(const Navmesh& navmesh, std::span<const MeshLink> links) {
    detour_ = &navmesh.detour();
    ++version_;
    firstOfTile_.assign(1, 0);
    polygons_.clear();
    portals_.clear();
    for (int index = 0; index < detour_->getMaxTiles(); ++index) {
        const dtMeshHeader* header = detour_->getTile(index)->header;
        firstOfTile_.push_back(firstOfTile_.back() + (header != nullptr ? header->polyCount : 0));
    }
    for (int index = 0; index < detour_->getMaxTiles(); ++index) {
        for (Node node = firstOfTile_[index]; node < firstOfTile_[index + 1]; ++node)
            addPolygon(detour_->getPolyRefBase(detour_->getTile(index)) + node - firstOfTile_[index]);
    }
    findIslands();
    addLinks(navmesh, links);
}

std::optional<MeshGraph::Node> MeshGraph::findNode(dtPolyRef polygon) const {
    return detour_->isValidPolyRef(polygon) ? std::optional(nodeOf(polygon)) : std::nullopt;
}

void MeshGraph::addPolygon(dtPolyRef reference) {
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    detour_->getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    Polygon added{.reference = reference,
                  .firstPortal = static_cast<std::uint32_t>(portals_.size()),
                  .areaSoFar = polygons_.empty() ? 0 : polygons_.back().areaSoFar};
    for (unsigned corner = 0; corner < polygon->vertCount; ++corner) {
        added.centre += cornerOf(*tile, *polygon, corner) / polygon->vertCount;
        if (corner >= 2) added.areaSoFar += fanArea(*tile, *polygon, corner);
    }
    for (unsigned at = polygon->firstLink; at != DT_NULL_LINK; at = tile->links[at].next, ++added.portalCount) {
        const dtLink& link = tile->links[at];
        const Vec3 left = cornerOf(*tile, *polygon, link.edge);
        const Vec3 right = cornerOf(*tile, *polygon, link.edge + 1U);
        // Across a tile's border, a neighbour may share only a part of the edge.
        const bool whole = link.side == UINT8_MAX;
        const auto along = [&](unsigned char part) { return lerp(left, right, static_cast<float>(part) / UINT8_MAX); };
        portals_.push_back({nodeOf(link.ref), whole ? left : along(link.bmin), whole ? right : along(link.bmax)});
    }
    polygons_.push_back(added);
}

/// Labels the connected components with union-find.
void MeshGraph::findIslands() {
    islands_.resize(size());
    std::iota(islands_.begin(), islands_.end(), 0);
    for (Node node = 0; node < size(); ++node) {
        for (const Portal& portal : portalsOf(node)) unite(std::span(islands_), node, portal.to);
    }
    for (Node& island : islands_) island = islands_[island];
}

void MeshGraph::addLinks(const Navmesh& navmesh, std::span<const MeshLink> links) {
    // Each end needs ground at its own height, so that a ladder whose top is covered does not lead to the floor below.
    const auto endAt = [&](Vec3 point) {
        const float reach = navmesh.radius() + snapDistance;
        point = raised(point + navmesh.origin(), navmesh.tiling().fly);
        const std::optional<NavLocation> found = navmesh.nearest(point, reach);
        return found && std::abs(found->point.y - point.y) <= reach ? found : std::nullopt;
    };
    links_.clear();
    islandLinks_.clear();
    const auto add = [&](const NavLocation& from, const NavLocation& to, Symbol tag) {
        const OffMeshLink link{nodeOf(from.polygon), nodeOf(to.polygon), from.point, to.point, tag ? tag : "link"};
        links_.insert(std::ranges::upper_bound(links_, link.from, {}, &OffMeshLink::from), link);
        std::vector<std::pair<Node, Symbol>>& leaving = islandLinks_[islandOf(link.from)];
        if (const std::pair exit(islandOf(link.to), link.tag); std::ranges::count(leaving, exit) == 0)
            leaving.push_back(exit);
    };
    for (const MeshLink& link : links) {
        const auto from = endAt(link.from);
        const auto to = endAt(link.to);
        if (from && to) add(*from, *to, link.tag);
        if (from && to && link.twoWay) add(*to, *from, link.tag);
    }
}

bool MeshGraph::leadsTo(Node from, Node to, const AgentProfile& agent) const {
    if (from == to || links_.empty()) return from == to;
    std::vector<Node>& reached = reached_[JobScheduler::current()];
    reached.assign(1, from);
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const auto leaving = islandLinks_.find(reached[next]);
        if (leaving == islandLinks_.end()) continue;
        for (const auto& [island, tag] : leaving->second) {
            if (std::isinf(agent.costOf(tag))) continue;
            if (island == to) return true;
            if (std::ranges::count(reached, island) == 0) reached.push_back(island);
        }
    }
    return false;
}

std::optional<NavLocation> MeshGraph::randomLocation(Random& random) const {
    if (polygons_.empty()) return std::nullopt;
    const double drawn = random.unit() * polygons_.back().areaSoFar;
    const Polygon& chosen = *std::ranges::lower_bound(polygons_, drawn, {}, &Polygon::areaSoFar);
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    detour_->getTileAndPolyByRefUnsafe(chosen.reference, &tile, &polygon);
    unsigned corner = polygon->vertCount - 1U;
    for (double left = chosen.areaSoFar - drawn; corner > 2; --corner) {
        left -= fanArea(*tile, *polygon, corner);
        if (left <= 0) break;
    }
    const Vec3 rim = lerp(cornerOf(*tile, *polygon, corner - 1), cornerOf(*tile, *polygon, corner), random.unit());
    return NavLocation{chosen.reference, lerp(cornerOf(*tile, *polygon, 0), rim, std::sqrt(random.unit()))};
}

} // namespace wits::nav
