#include "nav/mesh/convex_parts.hpp"

#include <algorithm>
#include <optional>

namespace wits::nav {
namespace {

/// Detour cannot tell by which of two collinear edges a ray leaves a polygon, so a corner must turn by at least this
/// sine.
constexpr double minTurn = 1e-3;

/// Returns the sine of the turn at `b`, which is positive at a convex corner.
double turnAt(Vec3 a, Vec3 b, Vec3 c) {
    return windingOf(a, b, c) / std::max(double{groundDistance(a, b)} * groundDistance(b, c), 1e-12);
}

bool isStrictlyConvex(const Ring& ring, std::span<const Vec3> vertices) {
    for (std::size_t at = 0; at < ring.size(); ++at) {
        const auto corner = [&](std::size_t ahead) { return vertices[ring[(at + ahead) % ring.size()]]; };
        if (turnAt(corner(0), corner(1), corner(2)) < minTurn) return false;
    }
    return true;
}

/// Returns whether another vertex of `polygon` lies in the triangle, or on its outline.
bool holdsVertex(const Ring& triangle, const Ring& polygon, std::span<const Vec3> vertices) {
    constexpr double tolerance = 1e-4; // In metres.
    return std::ranges::any_of(polygon, [&](std::uint32_t vertex) {
        for (std::size_t side = 0; side < 3; ++side) {
            const Vec3 from = vertices[triangle[side]];
            const Vec3 to = vertices[triangle[(side + 1) % 3]];
            if (vertex == triangle[side] ||
                windingOf(from, to, vertices[vertex]) < -tolerance * groundDistance(from, to))
                return false;
        }
        return true;
    });
}

Ring earAt(const Ring& polygon, std::size_t at) {
    return {polygon[(at + polygon.size() - 1) % polygon.size()], polygon[at], polygon[(at + 1) % polygon.size()]};
}

/// Returns the corner to clip next: an ear with the shortest diagonal, or a sliver if rounding has left no other.
std::optional<std::size_t> findEar(const Ring& polygon, std::span<const Vec3> vertices) {
    std::optional<std::size_t> best;
    std::pair<bool, float> bestRank{true, INFINITY};
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Ring ear = earAt(polygon, at);
        const double turn = turnAt(vertices[ear[0]], vertices[ear[1]], vertices[ear[2]]);
        const std::pair rank{turn < minTurn, groundDistance(vertices[ear[0]], vertices[ear[2]])};
        if (turn <= 0 || rank >= bestRank || holdsVertex(ear, polygon, vertices)) continue;
        best = at;
        bestRank = rank;
    }
    return best;
}

/// Returns the union of two polygons that share an edge, or an empty ring if they share none.
Ring merged(const Ring& a, const Ring& b) {
    for (std::size_t at = 0; at < a.size(); ++at) {
        const auto inB = static_cast<std::size_t>(std::ranges::find(b, a[(at + 1) % a.size()]) - b.begin());
        if (inB == b.size() || b[(inB + 1) % b.size()] != a[at]) continue;
        Ring both;
        for (std::size_t step = 1; step < a.size(); ++step) both.push_back(a[(at + step) % a.size()]);
        for (std::size_t step = 1; step < b.size(); ++step) both.push_back(b[(inB + step) % b.size()]);
        return both;
    }
    return {};
}

} // namespace

std::vector<Ring> convexPartsOf(Ring polygon, std::span<const Vec3> vertices, std::size_t maxCorners) {
    if (polygon.size() >= 3 && polygon.size() <= maxCorners && isStrictlyConvex(polygon, vertices)) return {polygon};
    std::vector<Ring> parts;
    while (polygon.size() >= 3) {
        const std::optional<std::size_t> ear = findEar(polygon, vertices);
        if (!ear) break;
        parts.push_back(earAt(polygon, *ear));
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(*ear));
    }
    // The last ears have the longest diagonals, and removing those gives the roundest parts.
    for (std::size_t later = parts.size(); later-- > 0;) {
        for (std::size_t earlier = later; earlier-- > 0;) {
            Ring both = merged(parts[later], parts[earlier]);
            if (both.empty() || both.size() > maxCorners || !isStrictlyConvex(both, vertices)) continue;
            parts[later] = std::move(both);
            parts[earlier].clear();
        }
    }
    std::erase_if(parts, [](const Ring& part) { return part.empty(); });
    return parts;
}

} // namespace wits::nav
