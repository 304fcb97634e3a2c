// Point location, ray casts and movement on a navmesh.
#include "nav/mesh/navmesh.hpp"

namespace wits::nav {
namespace {

/// A tolerance in metres. Path corners lie exactly on the navmesh's edge, where rounding decides which side they are
/// on.
constexpr float edgeTolerance = 0.01F;

/// Calls a function for each polygon that Detour finds.
template <class Visit>
class PolygonVisitor final : public dtPolyQuery {
public:
    explicit PolygonVisitor(Visit visit) : visit_(visit) {}
    void process(const dtMeshTile* /*tile*/, dtPoly** /*polygons*/, dtPolyRef* found, int count) override {
        for (const dtPolyRef polygon : std::span(found, static_cast<std::size_t>(count))) visit_(polygon);
    }

private:
    Visit visit_;
};

} // namespace

std::optional<NavLocation> Navmesh::findUnder(Vec3 point) const {
    std::optional<NavLocation> best;
    float bestScore = storeyTolerance_;
    PolygonVisitor visitor([&](dtPolyRef polygon) {
        float height = 0;
        if (dtStatusFailed(query_.getPolyHeight(polygon, &point.x, &height))) return;
        // A flyer's navmesh is in the air, and serves the points between it and the floor too.
        const float score = std::max({point.y - height, height - tiling_.fly - point.y, 0.F});
        if (!(score < bestScore)) return;
        bestScore = score;
        best = NavLocation{polygon, {point.x, height, point.z}};
    });
    const Vec3 half{0, storeyTolerance_ + tiling_.fly / 2, 0};
    const Vec3 middle = raised(point, tiling_.fly / 2);
    query_.queryPolygons(&middle.x, &half.x, &anyPolygon_, &visitor);
    return best;
}

std::optional<NavLocation> Navmesh::nearest(Vec3 point, float reach) const {
    std::optional<NavLocation> best = findUnder(point);
    if (best) return best;
    float bestScore = INFINITY;
    PolygonVisitor visitor([&](dtPolyRef polygon) {
        Vec3 closest;
        query_.closestPointOnPoly(polygon, &point.x, &closest.x, nullptr);
        // A point at head height belongs to the floor below it, even if the floor above is nearer.
        const float over = point.y - closest.y;
        const float gap =
            over < 0 ? std::max(0.F, -over - tiling_.fly) : std::max(over / 4, over - tiling_.mesh.agentHeight);
        const float aside = groundDistance(closest, point);
        const float score = squared(aside) + squared(gap);
        if (!(aside <= reach && score < bestScore)) return;
        bestScore = score;
        best = NavLocation{polygon, closest};
    });
    const Vec3 half{reach, 4 * worldExtent, reach};
    query_.queryPolygons(&point.x, &half.x, &anyPolygon_, &visitor);
    return best;
}

float Navmesh::heightOn(dtPolyRef polygon, Vec3 point) const {
    Vec3 closest = point;
    query_.closestPointOnPoly(polygon, &point.x, &closest.x, nullptr);
    return closest.y;
}

bool Navmesh::raycastReaches(const NavLocation& from, Vec3 to) const {
    std::array<dtPolyRef, 1'024> crossed; // NOLINT(*-member-init): zeroing it would cost as much as the ray.
    float fraction = 0;
    int count = 0;
    Vec3 normal;
    const dtStatus status = query_.raycast(from.polygon, &from.point.x, &to.x, &anyPolygon_, &fraction, &normal.x,
                                           crossed.data(), &count, static_cast<int>(crossed.size()));
    if (status != DT_SUCCESS || fraction < 1 || count == 0) return false;
    const float height = heightOn(crossed[static_cast<std::size_t>(count - 1)], to);
    if (std::abs(height - to.y) < storeyTolerance_) return true;
    const std::optional<NavLocation> end = nearest(to, 4 * edgeTolerance);
    return end && std::abs(end->point.y - height) < storeyTolerance_;
}

bool Navmesh::canWalkStraight(Vec3 from, Vec3 to) const {
    const std::optional<NavLocation> start = nearest(from, 2 * edgeTolerance);
    if (!start) return false;
    if (raycastReaches(*start, to)) return true;
    // Try again from just inside each end and slightly to either side, since a leg may touch a corner on its left and
    // then one on its right.
    const Vec3 ahead = normalized(flat(to - from)) * edgeTolerance;
    const Vec3 aside{ahead.z, 0, -ahead.x};
    return std::ranges::any_of(std::array{aside, -aside}, [&](Vec3 shift) {
        const std::optional<NavLocation> inside = findUnder(start->point + ahead + shift);
        return inside && (raycastReaches(*inside, to - ahead + shift) || raycastReaches(*inside, to - ahead - shift));
    });
}

Vec3 Navmesh::slide(const NavLocation& from, Vec3 to) const {
    std::array<dtPolyRef, 64> visited; // NOLINT(*-member-init): Detour fills in `count` entries.
    int count = 0;
    Vec3 end = from.point;
    std::optional<dtNavMeshQuery>& slideQuery = slideQueries_[JobScheduler::current()];
    if (!slideQuery) slideQuery.emplace().init(&detour_, 64);
    slideQuery->moveAlongSurface(from.polygon, &from.point.x, &to.x, &anyPolygon_, &end.x, visited.data(), &count,
                                 static_cast<int>(visited.size()));
    return count > 0 ? Vec3{end.x, heightOn(visited[static_cast<std::size_t>(count - 1)], end), end.z} : from.point;
}

void Navmesh::stringPull(std::span<const dtPolyRef> corridor, Vec3 to, std::vector<Vec3>& points) const {
    // Detour also writes both ends, which it may have moved a little.
    const std::size_t start = points.size() - 1;
    const Vec3 from = points.back();
    points.resize(start + corridor.size() + 2);
    int count = 0;
    query_.findStraightPath(&from.x, &to.x, corridor.data(), static_cast<int>(corridor.size()), &points[start].x,
                            nullptr, nullptr, &count, static_cast<int>(corridor.size() + 2));
    points[start] = from;
    points.resize(start + static_cast<std::size_t>(std::max(1, count - 1)));
    points.push_back(to);
}

} // namespace wits::nav
