#include "motion/leeway.hpp"

namespace wits::motion {
namespace {

constexpr float nextToNothing = 1e-6F;

/// How far a step goes past one limit; 0 if it keeps within it.
template <Float4 Limit::* Bound>
Float4 excessOver(const Limit& limit, Flat4 step) {
    return maxOf(dot(step, limit.normal) - limit.*Bound, 0.F);
}

template <Float4 Limit::* Bound>
Mask keepsWithin(std::span<const Limit> limits, Flat4 step) {
    Float4 most = 0.F;
    for (const Limit& limit : limits) most = maxOf(most, excessOver<Bound>(limit, step));
    return most <= nextToNothing;
}

/// Only `lanes` are changed.
template <Float4 Limit::* Bound>
Flat4 keptWithin(std::span<const Limit> limits, Mask lanes, Flat4 wish, Float4 stride) {
    Flat4 kept = wish;
    Mask unsettled = lanes;
    for (int pass = 0; pass < 3 && any(unsettled); ++pass) {
        Flat4 next = kept;
        for (const Limit& limit : limits) next = next - limit.normal * excessOver<Bound>(limit, next);
        kept = select(unsettled, next, kept);
        if (pass < 2) unsettled = unsettled & ~keepsWithin<Bound>(limits, kept);
    }
    const Mask tooFar = lanes & (lengthSquared(kept) > stride * stride * 1.00001F);
    return any(tooFar) ? select(tooFar, clampLength(kept, stride), kept) : kept;
}

} // namespace

Flat4 Leeway::slide(Mask lanes, Flat4 from, Flat4 to) const {
    Flat4 reached = to;
    forEachLane(lanes, [&](std::size_t lane) {
        const CrowdMember& member = *quartet_[lane];
        const Vec3 start = raised(laneOf(from, lane).toVec3(), member.floor);
        const Vec3 aim = raised(laneOf(to, lane).toVec3(), member.floor);
        const Vec3 end = nav_->moveAlongSurface(start, aim, member.radius);
        if (flat(end) != flat(aim)) setLane(reached, lane, Vec2::of(end));
    });
    return reached;
}

WITS_FOR_EACH_PROCESSOR Flat4 Leeway::stepToward(Mask lanes, Flat4 wish) const {
    wish = keptWithin<&Limit::polite>(limits(), lanes, wish, stride_);
    const Mask allowed = keepsWithin<&Limit::most>(limits(), wish);
    if (any(lanes & ~allowed)) wish = keptWithin<&Limit::most>(limits(), lanes & ~allowed, wish, stride_);
    const Mask moves = lanes & (lengthSquared(wish) >= 1e-8F);
    const Flat4 aim = position_ + wish;
    const Flat4 reached = slide(moves, position_, aim);
    const Mask bent = moves & ~(allowed & (reached == aim));
    Flat4 step = select(moves, wish, Flat4{});
    if (!any(bent)) return step;

    const Flat4 moved = clampLength(reached - position_, stride_);
    Float4 share = 1.F;
    for (const Limit& limit : limits()) {
        const Float4 closes = dot(moved, limit.normal);
        share = minOf(share, select(closes > limit.most + 1e-4F, limit.most / maxOf(closes, 1e-4F), 1.F));
    }
    step = select(bent, moved, step);
    const Mask cutShort = bent & ~((share == 1.F) & (moved == reached - position_));
    if (!any(cutShort)) return step;
    // Part of a glide round a corner would cut it.
    const Flat4 end = position_ + moved * share;
    return select(cutShort, clampLength(slide(cutShort, end, end) - position_, stride_), step);
}

Float4 Leeway::rudenessOf(Flat4 step) const {
    Float4 sum = 0.F;
    for (const Limit& limit : limits()) sum = sum + excessOver<&Limit::polite>(limit, step);
    return sum;
}

Leeway Leeway::of(std::size_t lane) const {
    const CrowdMember* member = quartet_[lane];
    Leeway one({member, member, member, member}, spread(member->position), member->stride, nav_);
    for (const Limit& limit : limits())
        one.add({spread(laneOf(limit.normal, lane)), laneOf(limit.most, lane), laneOf(limit.polite, lane)});
    return one;
}

} // namespace wits::motion
