// The step that best meets what a body wants, and what its neighbours and the walls allow.
#include "motion/crowd.hpp"

namespace wits::motion {
namespace {

/// Bodies this close count as touching, in metres.
constexpr float touchingGap = 0.25F;

/// For one that is shoved against a wall: the least rude of its other ways out, if any is less so than `least`.
std::optional<Vec2> otherWayOut(const Leeway& leeway, Vec2 shove, float least) {
    const Flat4 steps = leeway.stepToward(~onlyLane(3), sideBySide(shove, shove.right(), -shove.right(), {}));
    const Float4 rudeness = leeway.rudenessOf(steps);
    std::optional<Vec2> best;
    for (std::size_t lane = 0; lane < 3; ++lane) {
        if (laneOf(rudeness, lane) >= least - 1e-4F) continue;
        best = laneOf(steps, lane);
        least = laneOf(rudeness, lane);
    }
    return best;
}

} // namespace

WITS_FOR_EACH_PROCESSOR void Encounter::resolve(const Throng& throng, std::size_t count) {
    const Mask standing = self_.wanted.isZero();
    const Mask minding = (Int4({0, 1, 2, 3}) < static_cast<std::int32_t>(count)) & ~(self_.is(Mark::fixed) & standing);
    if (!any(minding)) return;
    Neighbours neighbours; // NOLINT(*-member-init): it is filled before it is read.
    findNeighbours(throng, quartet_, self_,
                   select(minding, select(standing, Float4(touchingGap), lookAhead), -INFINITY), neighbours);

    for (std::size_t index = 0; index < neighbours.count; ++index) {
        const Others& others = neighbours.nearest[index];
        const Member4 other = sideBySide(others.members);
        const Float4 distance = length(other.position - self_.position);
        const Float4 gap = distance - (self_.radius + other.radius);
        foresee(other, others.present, gap, throng.foresight);
        const Mask touching = others.present & (gap < maxOf(maxOf(self_.stride, other.stride) * 2, touchingGap));
        if (any(touching)) negotiate(other, {others.members, touching}, distance);
        hindered_ = hindered_ | touching;
    }
    const Mask threatened = threat_.steps < INFINITY;
    hindered_ = hindered_ | threatened;
    if (!any(hindered_)) return;

    shoveWay_ = normalized(shoveWay_);
    const Flat4 wish = any(threatened) ? select(threatened, sidestep(), self_.wanted) : self_.wanted;
    step_ = bestStep(select(shoved_, shoveWay_ * (self_.stride * haste_), wish));
    free_ = free_ | (lengthSquared(step_) > 0.01F * self_.stride * self_.stride);
}

/// Notes whom each would run into first.
[[gnu::always_inline]] inline void Encounter::foresee(const Member4& other, Mask present, Float4 gap, float foresight) {
    const Flat4 apart = other.position - self_.position;
    const Float4 radii = self_.radius + other.radius;
    // A player who is out of sight must matter only as a body in the way.
    const Flat4 closing = self_.wanted - select(other.is(Mark::player), Flat4{}, other.moved);
    const Float4 approach = dot(apart, closing);
    const Float4 steps = approach / maxOf(lengthSquared(closing), 1e-20F);
    const Mask inFront = minOf(approach, dot(apart, self_.wanted)) > 0.F;
    const Mask collides = lengthSquared(apart) - approach * steps < radii * radii;
    const Mask queued = (dot(self_.course, other.course) > 0.5F) & (gap < touchingGap);
    const Mask soon = (gap <= self_.ahead) & ((steps - foresight) * self_.stride <= radii);
    const Mask first = present & inFront & collides & ~queued & soon & (steps < threat_.steps);
    threat_ = {select(first, steps, threat_.steps), select(first, apart, threat_.apart),
               select(first, closing, threat_.closing), select(first, radii, threat_.radii),
               select(first, other.is(Mark::walks) & ~other.is(Mark::player), threat_.helps)};
}

/// Aims past the side of the threat that it is already nearer to passing on; and keeps right if that is even.
Flat4 Encounter::sidestep() const {
    const Flat4 closing = threat_.closing;
    const Float4 nearness = 1.F / maxOf(length(threat_.apart), 1e-3F);
    const Flat4 toward = threat_.apart * nearness;
    const Mask keepsRight = dot(toward.right(), closing) > -0.05F * length(closing);
    const Float4 sine = minOf((threat_.radii + 0.05F) * nearness, 0.95F);
    const Flat4 tangent = toward * squareRoot(1.F - sine * sine) + toward.right() * select(keepsRight, sine, -sine);
    const Float4 share = select(threat_.helps, Float4(0.5F), 1.F);
    return normalized(self_.wanted + (tangent * dot(closing, tangent) - closing) * share) * length(self_.wanted);
}

Flat4 Encounter::bestStep(Flat4 wish) const {
    constexpr float noticeablyRude = 0.03F;
    Flat4 best = leeway_.stepToward(hindered_, wish);
    const Float4 rudeness = leeway_.rudenessOf(best);
    // Squeezed from several sides, one that has nowhere to go would rock between them for ever.
    best = select(wish.isZero() & ~shoved_ & (rudeness > leeway_.rudenessOf({}) - 1e-4F), Flat4{}, best);
    const Mask cornered =
        shoved_ & (lengthSquared(best) * 16 < self_.stride * self_.stride) & (rudeness > noticeablyRude);
    forEachLane(cornered, [&](std::size_t lane) {
        const Vec2 shove = laneOf(shoveWay_, lane) * quartet_[lane]->stride;
        if (const auto step = otherWayOut(leeway_.of(lane), shove, laneOf(rudeness, lane))) setLane(best, lane, *step);
    });
    return best;
}

} // namespace wits::motion
