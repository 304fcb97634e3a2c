// The position queries that `Mind` answers at once: where to flee, hide or shoot from, and whether any place is in
// reach of an enemy.
#include "brain/mind_impl.hpp"
#include "brain/passes_close.hpp"
#include "brain/queries/query_system.hpp"

namespace wits {
namespace {

/// An NPC plans to stand this much nearer than its reach, in metres, since it does not arrive exactly.
constexpr float arrivalSlack = 0.3F;
/// The same for where it already stands, since an NPC at the very edge of its reach does not start to attack.
constexpr float standingSlack = 0.1F;

using brain::PointSource;
using brain::PointTest;

/// Returns the first point of `source` that passes `tests` and that `accepts`.
std::optional<Vec3> firstPoint(const MindImpl& impl, const PointSource& source, std::span<const PointTest> tests,
                               FunctionRef<bool(Vec3)> accepts) {
    brain::PointJudge judge(impl, source, tests, accepts);
    return impl.services.queries->scratchSearch().run(judge);
}

/// Returns rings around `centre`. Each starts at `firstYaw`, and continues alternately to either side.
PointSource ringsAround(Vec3 centre, float radius, int count, float firstYaw) {
    return {.shape = PointSource::Shape::disc, .centre = centre, .radius = radius, .count = count, .yaw = firstYaw};
}

/// Returns whether `place` is safer from a threat than `from`. A place on another storey is safe however near it is.
bool isSafer(const level::Level& level, Vec3 place, Vec3 from, Vec3 threat) {
    const bool isSeparated = level.isOnOtherStorey(place, threat);
    if (isSeparated != level.isOnOtherStorey(from, threat)) return isSeparated;
    return groundDistance(place, threat) >= groundDistance(from, threat) + 0.5F;
}

std::optional<Vec3> findRefuge(const MindImpl& impl, Vec3 threat, float distance, float widest, bool mayPassThreat) {
    const motion::MotionSystem& motion = impl.services.motion;
    const level::Level& level = impl.services.combat.level();
    const Vec3 from = impl.mind.position();
    const float away = flat(from) == flat(threat) ? impl.mind.yaw() : yawOf(from - threat);
    const auto arc = [&](float fraction, int count, float degrees) {
        return PointSource{.centre = from,
                           .radius = distance * fraction,
                           .count = count,
                           .yaw = away,
                           .widest = radians(std::min(widest, degrees))};
    };
    // A shorter run ahead is better than turning back, and a very short one is better than none.
    for (const PointSource& source : {arc(1, 8, 90), arc(0.5F, 8, 90), arc(1, 16, 160), arc(0.5F, 16, 160),
                                      arc(0.25F, 8, 90), arc(0.25F, 16, 160)}) {
        if (source.count > 8 && widest <= 90) continue;
        // Prefer a straight line, since a path may lead past the threat.
        for (const bool mustBeClear : {true, false}) {
            const auto isRefuge = [&](Vec3 place) {
                // The stairs to another storey may lie behind the threat.
                const bool mayLeadPast =
                    brain::passesClose(from, place, threat) || (!mustBeClear && level.isOnOtherStorey(place, from));
                return isSafer(level, place, from, threat) && (mayPassThreat || !mayLeadPast) &&
                       (!mustBeClear || motion.nav().canWalkStraight(from, place, motion.paramsOf(impl.slot)));
            };
            if (const std::optional<Vec3> place = firstPoint(impl, source, {}, isRefuge)) return place;
        }
    }
    return std::nullopt;
}

bool fightsAtRange(const MindImpl& impl) {
    static const Symbol melee = "melee";
    return impl.brain != nullptr && impl.brain->resolved->role != melee;
}

/// Returns whether the NPC could attack `spot` from `feet`, with its horizontal reach reduced by `margin` metres.
bool canAttackFrom(const MindImpl& impl, Vec3 feet, const Spot& spot, float margin) {
    const Mind& mind = impl.mind;
    const Vec3 apart = spot.position - feet;
    const bool inRange = fightsAtRange(impl) ? length(apart) <= mind.preset().combat.range - margin
                                             : std::max(length(flat(apart)) + margin,
                                                        std::abs(apart.y) + standingSlack) <= mind.meleeRange(spot);
    return inRange && impl.isExposed(feet, spot);
}

} // namespace

bool MindImpl::testEngagement(const Spot& spot, float margin) const {
    if (canAttackFrom(*this, mind.position(), spot, standingSlack)) return true;
    if (mind.preset().move.run <= 0) return false;
    const std::optional<Vec3> place =
        brain::placeNear(*this, sensor != nullptr ? sensor->territory.nearest(spot.position) : spot.position);
    if (place && canAttackFrom(*this, *place, spot, arrivalSlack + margin) && mind.canReach(*place)) return true;
    return fightsAtRange(*this) && mind.firingPoint(spot);
}

bool Mind::canEngage(const Spot& spot) const {
    const brain::Character& character = impl_->character;
    if (!spot.who || spot.who != character.target) return impl_->testEngagement(spot);
    return !character.targetOutOfReach || (spot.present() && canAttackFrom(*impl_, position(), spot, standingSlack));
}

std::optional<Vec3> Mind::fleePoint(Vec3 threat, float distance, float widest) const {
    // Running past the threat is the last resort, as from a corner.
    const std::optional<Vec3> place = findRefuge(*impl_, threat, distance, widest, false);
    return place ? place : findRefuge(*impl_, threat, distance, widest, true);
}

std::optional<Vec3> Mind::coverFrom(Vec3 threat, float radius) const {
    const bool underFire = sinceDamage().value_or(never) < Duration::seconds(2);
    const Vec3 muzzle = raised(threat, combat::BodyShape{}.chest());
    const auto isSafe = [&](Vec3 place) {
        return !brain::passesClose(position(), place, threat) &&
               !(underFire && combat::exposedHeight(impl_->services.combat.level(), muzzle, place, impl_->ownShape()));
    };
    const auto search = [&](int count, float minDistance) {
        const std::array tests{PointTest{.kind = PointTest::Kind::distance, .of = threat, .min = minDistance},
                               PointTest{.kind = PointTest::Kind::visibleFrom, .of = threat, .max = 0}};
        return firstPoint(*impl_, ringsAround(position(), radius, count, yawOf(position() - threat)), tests, isSafe);
    };
    const std::optional<Vec3> place = search(48, 0.7F * groundDistance(position(), threat));
    // Under fire, even cover that is small or nearer to the threat is better than none.
    return place || !underFire ? place : search(192, std::min(4.F, groundDistance(position(), threat)));
}

std::optional<Vec3> Mind::firingPoint(const Spot& spot, float radius) const {
    constexpr float nearRadius = 12;
    const Preset& own = preset();
    const float range = 0.95F * own.combat.range;
    const float minDistance = std::min(groundDistance(position(), spot.position), 0.7F * own.combat.keepAway);
    const std::array tests{PointTest{.kind = PointTest::Kind::distance, .of = position(), .max = radius + 0.01F}};
    const auto givesShot = [&](Vec3 place) {
        const float distance = length(spot.position - place);
        return distance >= minDistance && distance <= range && impl_->lineOfFire(place, spot) == LineOfFire::clear;
    };
    const float toward = yawOf(spot.position - position());
    const PointSource nearby = ringsAround(position(), std::min(radius, nearRadius), 48, toward + pi / 2);
    if (const std::optional<Vec3> place = firstPoint(*impl_, nearby, tests, givesShot)) return place;
    return firstPoint(*impl_, {.centre = spot.position, .radius = 0.9F * range, .count = 12, .yaw = toward + pi}, tests,
                      givesShot);
}

} // namespace wits
