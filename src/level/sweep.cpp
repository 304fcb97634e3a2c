#include "level/sweep.hpp"

#include "core/float4.hpp"
#include "core/vec2.hpp"

#include <optional>

namespace wits::level {
namespace {

/// The left or right outline of a swept circle (a capsule): an arc, a straight edge and another arc.
class CapsuleSide {
public:
    /// `a` has the lower z. `side` is -1 for the left and 1 for the right.
    CapsuleSide(Vec2 a, Vec2 b, Vec2 along, float radius, float side)
        : a_(a), b_(b), radius_(radius), side_(side), edgeX_(a.x + side * radius * along.z),
          edgeFrom_(a.z - side * radius * along.x), edgeTo_(b.z - side * radius * along.x),
          slope_(b.z > a.z ? (b.x - a.x) / (b.z - a.z) : 0), widestZ_(select(side * (b.x - a.x) > 0, b.z, a.z)) {}

    /// Returns the outline's outermost X coordinate in each of four rows.
    [[nodiscard]] Float4 operator()(Float4 rows) const {
        const Float4 z = minOf(maxOf(widestZ_, rows), rows + 1);
        const Mask pastEdge = z > edgeFrom_;
        const Float4 above = z - select(pastEdge, Float4(b_.z), a_.z);
        const Float4 arc =
            select(pastEdge, Float4(b_.x), a_.x) + side_ * squareRoot(maxOf(squared(radius_) - above * above, 0.F));
        return select(pastEdge & (z < edgeTo_), edgeX_ + (z - edgeFrom_) * slope_, arc);
    }

private:
    Vec2 a_;
    Vec2 b_;
    float radius_;
    float side_;
    float edgeX_;
    float edgeFrom_;
    float edgeTo_;
    float slope_;
    float widestZ_;
};

/// Returns the vector from the nearest point of any wall that the circle overlaps to its centre, if there is such a
/// wall.
std::optional<Vec3> deepestOverlap(const BitGrid& open, const ThinWalls& walls, Vec3 centre, float radius) {
    std::optional<Vec3> deepest = walls.empty() ? std::nullopt : walls.nearestWithin(centre, radius - 1e-3F);
    float minSquared = deepest ? lengthSquared(*deepest) : squared(radius - 1e-3F);
    for (int z = floorToInt(centre.z - radius); z <= floorToInt(centre.z + radius); ++z) {
        for (int x = floorToInt(centre.x - radius); x <= floorToInt(centre.x + radius); ++x) {
            if (open.contains(x, z) && open.get(x, z)) continue;
            const Vec3 corner{static_cast<float>(x), centre.y, static_cast<float>(z)};
            const Vec3 away = centre - componentMax(corner, componentMin(corner + Vec3{1, 0, 1}, centre));
            if (lengthSquared(away) >= minSquared) continue;
            minSquared = lengthSquared(away);
            deepest = away;
        }
    }
    return deepest;
}

/// Returns whether each row within `margin` of a range of Z is set from `left(rows)` to `right(rows)`. Both take four
/// rows at a time. The scan starts at `fromZ`, since an agent is most often blocked by the corner that it is about to
/// round.
template <class Left, class Right>
bool rowsAreSet(const BitGrid& open, float fromZ, float toZ, float margin, Left left, Right right) {
    const auto width = static_cast<float>(open.width());
    const auto height = static_cast<float>(open.height());
    const float lowZ = minOf(fromZ, toZ) - margin;
    const float highZ = maxOf(fromZ, toZ) + margin;
    if (!(highZ >= 0 && lowZ < height)) return true;
    const int firstRow = static_cast<int>(maxOf(lowZ, 0));
    const int lastRow = static_cast<int>(minOf(highZ, height - 1));
    for (int done = 0; done <= lastRow - firstRow; done += 4) {
        const int row = select(fromZ > toZ, std::max(firstRow, lastRow - 3 - done), firstRow + done);
        const Float4 rows = Float4({0, 1, 2, 3}) + static_cast<float>(row);
        const Float4 from = left(rows);
        const Float4 to = right(rows);
        const auto cellsOf = [&](Float4 x) { return truncated(minOf(maxOf(x, 0.F), width - 1)).values(); };
        const std::array<std::int32_t, 4> first = cellsOf(from);
        const std::array<std::int32_t, 4> last = cellsOf(to);
        unsigned blocked = 0;
        for (int lane = 0; lane < 4; ++lane)
            blocked |= (open.allSet(std::min(row + lane, lastRow), first[lane], last[lane]) ? 0U : 1U)
                       << static_cast<unsigned>(lane);
        if ((blocked & bitsOf((rows <= static_cast<float>(lastRow)) & (from < width) & (to >= 0.F))) != 0) return false;
    }
    return true;
}

} // namespace

WITS_TARGET_CLONES bool sweepIsClear(const BitGrid& open, const Vec3& from, const Vec3& to, float radius) {
    const Vec2 a = select(from.z > to.z, Vec2::of(to), Vec2::of(from));
    const Vec2 b = select(from.z > to.z, Vec2::of(from), Vec2::of(to));
    if (!allOf(minOf(a.x, b.x) - radius >= 0, maxOf(a.x, b.x) + radius < static_cast<float>(open.width()),
               a.z - radius >= 0, b.z + radius < static_cast<float>(open.height())))
        return false;
    const Vec2 along = normalized(b - a);
    return rowsAreSet(open, from.z, to.z, radius, CapsuleSide(a, b, along, radius, -1),
                      CapsuleSide(a, b, along, radius, 1));
}

WITS_TARGET_CLONES bool lineIsClear(const BitGrid& open, Vec3 from, Vec3 to) {
    // The line has a tiny width, so that it cannot slip between two walls that meet at a corner.
    constexpr float halfWidth = 0.002F;
    const Vec2 a = select(from.z > to.z, Vec2::of(to), Vec2::of(from));
    const Vec2 b = select(from.z > to.z, Vec2::of(from), Vec2::of(to));
    const float perRow = 1 / maxOf(b.z - a.z, 1e-12F);
    const auto xAt = [&](Float4 z) { return a.x + (b.x - a.x) * minOf(maxOf((z - a.z) * perRow, 0.F), 1.F); };
    return rowsAreSet(
        open, from.z, to.z, halfWidth,
        [&](Float4 rows) { return minOf(xAt(rows - halfWidth), xAt(rows + (1 + halfWidth))) - halfWidth; },
        [&](Float4 rows) { return maxOf(xAt(rows - halfWidth), xAt(rows + (1 + halfWidth))) + halfWidth; });
}

Vec3 slideCircle(const BitGrid& open, const ThinWalls& walls, Vec3 from, Vec3 to, float radius) {
    // Each substep is too short to carry the centre into a wall.
    const int substeps = 1 + static_cast<int>(std::min(groundDistance(from, to) / (0.5F * radius), 1'000.F));
    const Vec3 substep = clampLength(flat(to - from) / static_cast<float>(substeps), 0.5F * radius);
    Vec3 at = from;
    for (int count = 0; count < substeps; ++count) {
        Vec3 next = at + substep;
        std::optional<Vec3> overlap = deepestOverlap(open, walls, next, radius);
        for (int push = 0; push < 3 && overlap; ++push) {
            next += normalized(*overlap) * radius - *overlap;
            overlap = deepestOverlap(open, walls, next, radius);
        }
        if (overlap) break;
        at = next;
    }
    return at;
}

} // namespace wits::level
