#include "scene/formats/polygon.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wits::scene {
namespace {

struct Point2 {
    double u = 0;
    double v = 0;

    friend bool operator==(Point2, Point2) = default;
};

/// Drops one axis: 0 for X, 1 for Y and 2 for Z.
Point2 projectAlong(std::size_t axis, Vec3 point) {
    const std::array parts{point.x, point.y, point.z};
    return {parts[(axis + 1) % 3], parts[(axis + 2) % 3]};
}

/// Twice the signed area of a triangle.
double doubleArea(Point2 a, Point2 b, Point2 c) {
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

double manhattanDistance(Point2 a, Point2 b) {
    return std::abs(b.u - a.u) + std::abs(b.v - a.v);
}

/// A face as it is seen along one axis.
class ProjectedFace {
public:
    ProjectedFace(std::span<const Vec3> face, std::size_t axis) : face_(face), axis_(axis) {
        double magnitude = 0;
        for (const Vec3 corner : face) {
            const Point2 point = points_.emplace_back(projectAlong(axis, corner));
            size_ = std::max(size_, manhattanDistance(points_.front(), point));
            magnitude = std::max(magnitude, manhattanDistance({}, point));
        }
        tolerance_ = 2.5e-7 * magnitude + 1e-6 * size_;
        for (std::size_t index = 2; index < points_.size(); ++index) {
            const double part = doubleArea(points_.front(), points_[index - 1], points_[index]);
            area_ += part;
            fanArea_ += std::abs(part);
        }
    }

    /// Grows with the area that the face shows from here. Unlike the signed area, it is not zero for a bow tie.
    [[nodiscard]] double fanArea() const { return fanArea_; }

    [[nodiscard]] bool crossesItself() const {
        for (std::size_t first = 1; first < points_.size(); ++first) {
            for (std::size_t second = first + 2; second <= points_.size(); ++second) {
                if (segmentsCross(points_[first - 1], points_[first], points_[second - 1],
                                  points_[second % points_.size()]))
                    return true;
            }
        }
        return false;
    }

    /// Whether triangles that were cut from the face have all of its area, and none of them is flipped.
    [[nodiscard]] bool isCoveredBy(std::span<const Triangle> triangles) const {
        double covered = 0;
        double flipped = 0;
        for (const auto& [a, b, c] : triangles) {
            const double area = convexity(projectAlong(axis_, a), projectAlong(axis_, b), projectAlong(axis_, c));
            (area > 0 ? covered : flipped) += std::abs(area);
        }
        return std::max(flipped, std::abs(covered - std::abs(area_))) <= tolerance_ * size_;
    }

    /// Stops early if no ear is left, so check the result with `isCoveredBy`.
    [[nodiscard]] std::vector<Triangle> clipEars() const {
        std::vector<std::size_t> ring(points_.size());
        std::iota(ring.begin(), ring.end(), std::size_t{0});
        std::vector<Triangle> triangles;
        for (std::size_t at = 0, misses = 0; ring.size() >= 3 && misses < ring.size();) {
            const std::size_t before = ring[(at + ring.size() - 1) % ring.size()];
            const std::size_t after = ring[(at + 1) % ring.size()];
            if (isEar(ring, points_[before], points_[ring[at]], points_[after])) {
                triangles.push_back({face_[before], face_[ring[at]], face_[after]});
                ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
                // Only the two neighbours can have become ears, so stepping back keeps the work quadratic.
                at = (at + ring.size() - 1) % ring.size();
                misses = 0;
            } else {
                at = (at + 1) % ring.size();
                ++misses;
            }
        }
        return triangles;
    }

private:
    /// Twice the area of a triangle, positive if it has the face's winding.
    [[nodiscard]] double convexity(Point2 a, Point2 b, Point2 c) const {
        return area_ < 0 ? -doubleArea(a, b, c) : doubleArea(a, b, c);
    }

    /// The side of the line from `a` to `b` that `point` is on: 1 for the face's inside, -1 for its outside, and 0 if
    /// rounding could have put it on either.
    [[nodiscard]] int sideOf(Point2 a, Point2 b, Point2 point) const {
        const double area = convexity(a, b, point);
        if (std::abs(area) <= tolerance_ * manhattanDistance(a, b)) return 0;
        return area > 0 ? 1 : -1;
    }

    /// Segments that only touch do not cross.
    [[nodiscard]] bool segmentsCross(Point2 a, Point2 b, Point2 c, Point2 d) const {
        return sideOf(a, b, c) * sideOf(a, b, d) < 0 && sideOf(c, d, a) * sideOf(c, d, b) < 0;
    }

    [[nodiscard]] bool isEar(std::span<const std::size_t> ring, Point2 a, Point2 b, Point2 c) const {
        if (convexity(a, b, c) <= 0) return convexity(a, b, c) == 0;
        Point2 previous = points_[ring.back()];
        for (const std::size_t index : ring) {
            const Point2 point = points_[index];
            const bool inside = convexity(a, b, point) >= 0 && convexity(b, c, point) >= 0 && sideOf(c, a, point) >= 0;
            if ((inside && point != a && point != b && point != c) || segmentsCross(c, a, previous, point))
                return false;
            previous = point;
        }
        return true;
    }

    std::span<const Vec3> face_;
    std::size_t axis_;
    std::vector<Point2> points_;
    /// The distance from the first corner to the farthest.
    double size_ = 0;
    /// How far rounding to `float` may have moved a corner.
    double tolerance_ = 0;
    // Both are doubled, as `doubleArea` is.
    double area_ = 0;
    double fanArea_ = 0;
};

} // namespace

std::optional<std::vector<Triangle>> triangulate(std::span<const Vec3> face, std::span<const Triangle> proposed) {
    // A warped face, such as a quad of steep terrain, may look concave along one axis and convex along another. So
    // every view counts that is not nearly edge-on.
    std::vector<ProjectedFace> views{{face, 1}, {face, 2}, {face, 0}};
    std::ranges::stable_sort(views, std::greater(), &ProjectedFace::fanArea);
    const double minArea = views.front().fanArea() / 4;
    std::erase_if(views, [&](const ProjectedFace& view) { return view.fanArea() < minArea || view.crossesItself(); });

    if (std::ranges::any_of(views, [&](const ProjectedFace& view) { return view.isCoveredBy(proposed); }))
        return std::vector(proposed.begin(), proposed.end());
    for (const ProjectedFace& view : views) {
        if (std::vector<Triangle> triangles = view.clipEars(); view.isCoveredBy(triangles)) return triangles;
    }
    return std::nullopt;
}

} // namespace wits::scene
