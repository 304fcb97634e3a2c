#include "motion/avoidance/move_constraints.hpp"

namespace wits::motion::WITS_AVOIDANCE_VERSION {
namespace {

constexpr float epsilon = 1e-6F;

/// Returns how far a displacement exceeds one limit, or 0. `Bound` selects the hard or the soft limit.
template <Float8 HalfPlane::* Bound>
Float8 excessOver(const HalfPlane& plane, Vec2x8 displacement) {
    return maxOf(dot(displacement, plane.normal) - plane.*Bound, 0.F);
}

template <Float8 HalfPlane::* Bound>
Mask satisfies(std::span<const HalfPlane> planes, Vec2x8 displacement) {
    Float8 maxExcess = 0.F;
    for (const HalfPlane& plane : planes) maxExcess = maxOf(maxExcess, excessOver<Bound>(plane, displacement));
    return maxExcess <= epsilon;
}

/// Projects the displacement onto each violated half-plane in turn, in three passes, and clamps it to
/// `maxDisplacement`. This approximates the nearest allowed displacement without a linear program. Only `lanes` are
/// changed.
template <Float8 HalfPlane::* Bound>
Vec2x8 projectOnto(std::span<const HalfPlane> planes, Mask lanes, Vec2x8 preferred, Float8 maxDisplacement) {
    Vec2x8 projected = preferred;
    for (int pass = 0; pass < 3; ++pass) {
        // Each correction is applied one plane late, and allowed for meanwhile, so that fewer operations wait for it.
        Vec2x8 lastNormal{};
        Float8 lastExcess = 0.F;
        for (const HalfPlane& plane : planes) {
            const Float8 excess =
                dot(projected, plane.normal) - plane.*Bound - lastExcess * dot(lastNormal, plane.normal);
            projected = projected - lastNormal * lastExcess;
            lastNormal = plane.normal;
            lastExcess = maxOf(excess, 0.F);
        }
        projected = projected - lastNormal * lastExcess;
    }
    return select(lanes, clampLength(projected, maxDisplacement), preferred);
}

/// Returns a bit for each of `lanes` whose agent is sure to overlap only open cells anywhere between two points.
unsigned findOpenMoves(const nav::WalkableGrid& grid, Mask lanes, Vec2x8 from, Vec2x8 to, Float8 radius) {
    const level::GridLayout& layout = grid.geometry().layout();
    const auto toGrid = [&](Float8 x, Float8 z) {
        return Vec2x8{(x - layout.corner.x) / layout.cellSize, (z - layout.corner.z) / layout.cellSize};
    };
    const Vec2x8 low = toGrid(minOf(from.x, to.x) - radius, minOf(from.z, to.z) - radius);
    const Vec2x8 high = toGrid(maxOf(from.x, to.x) + radius, maxOf(from.z, to.z) + radius);
    const Mask inside = (minOf(low.x, low.z) >= 0.F) & (high.x < static_cast<float>(layout.width)) &
                        (high.z < static_cast<float>(layout.height));
    // To need no branch, this handles only a box of up to three rows within one word of the bit grid.
    const Vec2Of<Int8> first{truncated(low.x), truncated(low.z)};
    const Vec2Of<Int8> last{truncated(high.x), truncated(high.z)};
    const Mask testable = lanes & inside & ((first.x ^ last.x) < 64) & (last.z < first.z + 3);
    const std::array bounds{first.x & testable, last.x & testable, first.z & testable, last.z & testable};
    unsigned open = 0;
    WITS_UNROLL
    for (std::size_t lane = 0; lane < batchSize; ++lane) {
        const auto firstX = static_cast<unsigned>(laneOf(bounds[0], lane));
        const auto lastX = static_cast<unsigned>(laneOf(bounds[1], lane));
        const int firstZ = laneOf(bounds[2], lane);
        const int lastZ = laneOf(bounds[3], lane);
        const auto wordIn = [&](int z) { return grid.cells().row(z)[firstX / 64]; };
        const level::BitGrid::Word closed = ~(wordIn(firstZ) & wordIn((firstZ + lastZ) >> 1) & wordIn(lastZ));
        open |= static_cast<unsigned>(closed >> (firstX % 64) << (63 - (lastX - firstX)) == 0) << lane;
    }
    return open & bitsOf(testable);
}

} // namespace

// NOLINTNEXTLINE(*-member-init)
MoveConstraints::MoveConstraints(const AvoidanceQuery& query, const AgentBatch& batch, const CrowdMember8& self)
    : query_(query), batch_(batch), position_(self.position), radius_(self.radius),
      maxDisplacement_(self.maxDisplacement), onFlatGrid_(self.is(AgentFlag::onFlatGrid)) {}

// NOLINTNEXTLINE(*-member-init)
MoveConstraints::MoveConstraints(const MoveConstraints& all, LanePair pair)
    : query_(all.query_), position_(spread(all.position_, pair)), radius_(spread(all.radius_, pair)),
      maxDisplacement_(spread(all.maxDisplacement_, pair)),
      onFlatGrid_(asBits(spread(fromBits(all.onFlatGrid_), pair))) {
    for (std::size_t lane = 0; lane < batchSize; ++lane) batch_[lane] = all.batch_[pair[lane / 4]];
    for (const HalfPlane& plane : all.planes())
        planes_[count_++] = {spread(plane.normal, pair), spread(plane.hardLimit, pair), spread(plane.softLimit, pair)};
}

Vec2x8 MoveConstraints::slide(Mask lanes, Vec2x8 from, Vec2x8 to) const {
    const unsigned open = usesFlatGrid && query_.flatGrid != nullptr
                              ? findOpenMoves(*query_.flatGrid, lanes & onFlatGrid_, from, to, radius_)
                              : 0;
    Vec2x8 reached = to;
    forEachLaneIn(bitsOf(lanes) & ~open, [&](std::size_t lane) {
        setLane(reached, lane, query_.slide(*batch_[lane], laneOf(from, lane), laneOf(to, lane)));
    });
    return reached;
}

Vec2x8 MoveConstraints::constrain(Mask lanes, Vec2x8 preferred) const {
    preferred = projectOnto<&HalfPlane::softLimit>(planes(), lanes, preferred, maxDisplacement_);
    const Mask allowed = satisfies<&HalfPlane::hardLimit>(planes(), preferred);
    if (any(lanes & ~allowed))
        preferred = projectOnto<&HalfPlane::hardLimit>(planes(), lanes & ~allowed, preferred, maxDisplacement_);
    const Mask moves = lanes & (lengthSquared(preferred) >= 1e-8F);
    const Vec2x8 aim = position_ + preferred;
    const Vec2x8 reached = slide(moves, position_, aim);
    const Mask deflected = moves & ~(allowed & (reached == aim));
    Vec2x8 displacement = select(moves, preferred, Vec2x8{});
    if (!any(deflected)) return displacement;

    // A wall has deflected the displacement, or the projection has not converged. Shorten it until every hard limit
    // holds.
    const Vec2x8 moved = clampLength(reached - position_, maxDisplacement_);
    Float8 fraction = 1.F;
    for (const HalfPlane& plane : planes()) {
        const Float8 closes = dot(moved, plane.normal);
        fraction =
            minOf(fraction, select(closes > plane.hardLimit + 1e-4F, plane.hardLimit / maxOf(closes, 1e-4F), 1.F));
    }
    displacement = select(deflected, moved, displacement);
    const Mask cutShort = deflected & ~((fraction == 1.F) & (moved == reached - position_));
    if (!any(cutShort)) return displacement;
    // A shortened slide around a corner may end inside that corner, so snap its end to walkable ground.
    const Vec2x8 end = position_ + moved * fraction;
    const Mask slid = cutShort & ~(reached == aim);
    if (!any(slid)) return select(cutShort, moved * fraction, displacement);
    return select(slid, clampLength(slide(slid, end, end) - position_, maxDisplacement_),
                  select(cutShort, moved * fraction, displacement));
}

Float8 MoveConstraints::violationOf(Vec2x8 displacement) const {
    Float8 sum = 0.F;
    for (const HalfPlane& plane : planes()) sum = sum + excessOver<&HalfPlane::softLimit>(plane, displacement);
    return sum;
}

} // namespace wits::motion::WITS_AVOIDANCE_VERSION
