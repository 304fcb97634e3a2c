#include "nav/mesh/visibility_graph.hpp"

#include <numeric>

namespace wits::nav {
namespace {

/// The table has 8 bytes for each pair of corners.
constexpr std::size_t maxTableCorners = 1'024;
constexpr std::size_t maxWedges = 250'000;

MeshGraph graphOf(const Navmesh& navmesh) {
    MeshGraph graph;
    graph.build(navmesh, {});
    return graph;
}

/// Returns whether a direction is at `low`, or between that and `high`.
bool isBetween(LatticePoint low, LatticePoint direction, LatticePoint high) {
    return turnOf(low, direction) >= 0 && turnOf(direction, high) > 0;
}

} // namespace

VisibilityGraph::VisibilityGraph(const Navmesh& navmesh, FunctionRef<Vec3(Vec3)> projectToFloor)
    : graph_(graphOf(navmesh)), rings_(navmesh, graph_) {
    std::vector<Wedge> wedges;
    for (Node node = 0; node < rings_.size(); ++node) {
        for (const PolygonRings::Side& side : rings_.sidesOf(node)) {
            if (side.neighbour == PolygonRings::wall) addCorner(node, side, wedges);
        }
    }
    if (corners_.size() > maxTableCorners) return;
    const std::size_t around = wedges.size();
    for (std::size_t next = 0; next < wedges.size(); ++next) {
        if (wedges.size() > maxWedges) return;
        spread(wedges[next], wedges);
    }
    for (Corner& corner : corners_) corner.point = projectToFloor(corner.point);
    indexViews(wedges);
    linkCorners(std::span(wedges).first(around));
    ways_.resize(corners_.size());
}

void VisibilityGraph::addCorner(Node node, const PolygonRings::Side& wall, std::vector<Wedge>& wedges) {
    constexpr std::size_t maxPolygonsAround = 64;
    const std::size_t first = wedges.size();
    const auto index = static_cast<std::uint32_t>(corners_.size());
    Corner corner{rings_.startOf(wall), wall.from, wall.to - wall.from, {}};
    // Go around the vertex from polygon to polygon, as far as the other wall.
    while (node != PolygonRings::wall && wedges.size() < first + maxPolygonsAround) {
        wedges.push_back({node, index, {}, {}});
        for (const PolygonRings::Side& side : rings_.sidesOf(std::exchange(node, PolygonRings::wall))) {
            if (lengthSquared(side.to - wall.from) != 0) continue;
            node = side.neighbour;
            corner.lastWall = side.from - side.to;
        }
    }
    if (turnOf(corner.firstWall, corner.lastWall) >= 0) {
        wedges.resize(first);
        return;
    }
    corners_.push_back(corner);
    for (std::size_t at = first, end = wedges.size(); at < end; ++at) {
        wedges[at] = {wedges[at].polygon, index, corner.firstWall, -corner.lastWall};
        wedges.push_back({wedges[at].polygon, index, -corner.firstWall, corner.lastWall});
    }
}

void VisibilityGraph::spread(Wedge wedge, std::vector<Wedge>& wedges) const {
    for (const PolygonRings::Side& side : rings_.sidesOf(wedge.polygon)) {
        const LatticePoint from = side.from - corners_[wedge.corner].position;
        const LatticePoint to = side.to - corners_[wedge.corner].position;
        if (side.neighbour == PolygonRings::wall || turnOf(from, to) <= 0) continue;
        const bool startsInWedge = isBetween(wedge.low, from, wedge.high);
        if (!startsInWedge && !isBetween(from, wedge.low, to)) continue;
        wedges.push_back({side.neighbour, wedge.corner, startsInWedge ? from : wedge.low,
                          turnOf(to, wedge.high) > 0 ? to : wedge.high});
    }
}

void VisibilityGraph::indexViews(std::span<const Wedge> wedges) {
    firstViews_.resize(rings_.size() + 1);
    for (const Wedge& wedge : wedges) ++firstViews_[wedge.polygon];
    std::partial_sum(firstViews_.begin(), firstViews_.end(), firstViews_.begin());
    views_ = std::vector<View>(wedges.size());
    for (const Wedge& wedge : wedges) {
        views_[--firstViews_[wedge.polygon]] = {PolygonRings::toFloats(corners_[wedge.corner].position),
                                                normalized(PolygonRings::toFloats(wedge.low)),
                                                normalized(PolygonRings::toFloats(wedge.high)), wedge.corner};
    }
}

void VisibilityGraph::findInView(Node polygon, Vec2 position, Vec3 point, std::vector<Hop>& hops) const {
    constexpr float tolerance = 0.01F; // In voxels. A corner often lies exactly on the edge of a view.
    const std::span<const View> views =
        std::span(views_).subspan(firstViews_[polygon], firstViews_[polygon + 1] - firstViews_[polygon]);
    const std::size_t first = hops.size();
    std::size_t end = first;
    hops.resize(first + views.size());
    for (const View& view : views) {
        const Vec2 offset = position - view.apex;
        hops[end].corner = view.corner;
        end += minOf(turnOf(view.low, offset), turnOf(offset, view.high)) > -tolerance ? 1 : 0;
    }
    hops.resize(end);
    for (Hop& hop : std::span(hops).subspan(first)) hop.distance = length(corners_[hop.corner].point - point);
}

void VisibilityGraph::linkCorners(std::span<const Wedge> around) {
    links_.resize(corners_.size());
    for (const Wedge& wedge : around) {
        const Corner& corner = corners_[wedge.corner];
        firstHops_.clear();
        findInView(wedge.polygon, PolygonRings::toFloats(corner.position), corner.point, firstHops_);
        for (const Hop& hop : firstHops_) {
            const LatticePoint direction = corners_[hop.corner].position - corner.position;
            std::vector<Hop>& links = links_[wedge.corner];
            if (turnOf(wedge.low, direction) >= 0 && turnOf(direction, wedge.high) >= 0 &&
                std::ranges::count(links, hop.corner, &Hop::corner) == 0)
                links.push_back(hop);
        }
    }
}

std::span<const VisibilityGraph::Hop> VisibilityGraph::waysTo(std::uint32_t goal) {
    std::vector<Hop>& ways = ways_[goal];
    if (!ways.empty()) return ways;
    ways = std::vector<Hop>(corners_.size(), {goal, INFINITY});
    // Dijkstra's algorithm. The bits of a float that is not negative sort as it does.
    const auto keyOf = [&](std::uint32_t corner) {
        return (std::uint64_t{std::bit_cast<std::uint32_t>(ways[corner].distance)} << 32U) | corner;
    };
    ways[goal].distance = 0;
    for (open_.push(keyOf(goal)); !open_.empty();) {
        const std::uint64_t key = open_.pop();
        const auto corner = static_cast<std::uint32_t>(key);
        if (key != keyOf(corner)) continue;
        for (const Hop& link : links_[corner]) {
            const float distance = ways[corner].distance + link.distance;
            if (distance >= ways[link.corner].distance) continue;
            ways[link.corner] = {corner, distance};
            open_.push(keyOf(link.corner));
        }
    }
    return ways;
}

bool VisibilityGraph::findPath(const NavLocation& from, const NavLocation& to, std::vector<Vec3>& points) {
    const Node first = graph_.nodeOf(from.polygon);
    const Node last = graph_.nodeOf(to.polygon);
    if (graph_.islandOf(first) != graph_.islandOf(last)) return false;
    points.assign(1, from.point);
    const Vec2 start = rings_.clearOfSides(first, from.point, graph_.centreOf(first));
    const Vec2 goal = rings_.clearOfSides(last, to.point, graph_.centreOf(last));
    if (!rings_.isInView(first, start, last, goal)) {
        firstHops_.clear();
        lastHops_.clear();
        findInView(first, start, from.point, firstHops_);
        findInView(last, goal, to.point, lastHops_);
        if (!addShortestWay(points)) return false;
    }
    points.push_back(to.point);
    return true;
}

bool VisibilityGraph::addShortestWay(std::vector<Vec3>& points) {
    // A key packs the length of a way above the indices of its first and last corners.
    std::uint64_t best = UINT64_MAX;
    for (const Hop& last : lastHops_) {
        const std::span<const Hop> ways = waysTo(last.corner);
        for (const Hop& first : firstHops_) {
            const float distance = first.distance + ways[first.corner].distance + last.distance;
            best = std::min(best, (std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32U) |
                                      (first.corner << 16U) | last.corner);
        }
    }
    if (best >> 32U >= std::bit_cast<std::uint32_t>(INFINITY)) return false;
    const auto last = static_cast<std::uint16_t>(best);
    for (std::uint32_t corner = static_cast<std::uint16_t>(best >> 16U); corner != last;
         corner = ways_[last][corner].corner)
        points.push_back(corners_[corner].point);
    points.push_back(corners_[last].point);
    return true;
}

} // namespace wits::nav
