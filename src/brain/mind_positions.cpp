// The position queries of `Mind`: where to flee, hide or shoot from, and whether any place is in reach of an enemy.
#include "brain/mind_impl.hpp"

namespace wits {
namespace {

/// An NPC plans to stand this much nearer than its reach, in metres, since it does not arrive exactly.
constexpr float arrivalSlack = 0.3F;
/// The same for where it already stands, since an NPC at the very edge of its reach does not start to attack.
constexpr float standingSlack = 0.1F;

/// Returns the nearest point to `point` where the NPC fits, unless that is outside its territory or in a feared area.
std::optional<Vec3> placeNear(const MindImpl& impl, Vec3 point) {
    const motion::AgentParams params = impl.services.motion.paramsOf(impl.slot);
    const std::optional<Vec3> place = impl.services.motion.nav().snap(point, params);
    if (!place || (impl.sensor != nullptr && groundDistance(impl.sensor->territory.nearest(*place), *place) > 0.1F))
        return std::nullopt;
    const level::AreaMap& areas = impl.services.combat.level().areaMap();
    const bool feared =
        !params.costs.empty() &&
        level::CostSampler(areas, params.radius, params.costs, params.fly).at(*place) >= level::fearedCost;
    return feared ? std::nullopt : place;
}

struct Rings {
    int rings;
    int spokes = 12;
};

/// Returns the first reachable place that `accepts` among those in rings around `centre`. Each ring starts at
/// `firstYaw`, and continues alternately to either side.
template <class Accepts>
std::optional<Vec3> searchRings(const MindImpl& impl, Vec3 centre, float radius, Rings samples, float firstYaw,
                                Accepts accepts) {
    const auto [rings, spokes] = samples;
    for (int attempt = 0; attempt < rings * spokes; ++attempt) {
        const int ring = 1 + attempt / spokes;
        const int turns = (attempt % spokes + 1) / 2 * (attempt % 2 == 0 ? 1 : -1);
        const Vec3 outward = forward(firstYaw + static_cast<float>(turns) * 2 * pi / static_cast<float>(spokes));
        const std::optional<Vec3> place =
            placeNear(impl, centre + outward * (radius * static_cast<float>(ring) / static_cast<float>(rings)));
        if (place && accepts(*place) && impl.mind.canReach(*place)) return place;
    }
    return std::nullopt;
}

/// Returns whether the straight way from `from` to `to` leads toward `threat` and within arm's reach of it.
bool passesClose(Vec3 from, Vec3 to, Vec3 threat) {
    constexpr float armsReach = 2;
    const Vec3 direction = normalized(flat(to - from));
    const float along = std::min(dot(threat - from, direction), groundDistance(from, to));
    return along > 0 && groundDistance(from + direction * along, threat) < armsReach;
}

/// Returns whether `place` is safer from a threat than `from`. A place on another storey is safe however near it is.
bool isSafer(const level::Level& level, Vec3 place, Vec3 from, Vec3 threat) {
    const bool isSeparated = level.isOnOtherStorey(place, threat);
    if (isSeparated != level.isOnOtherStorey(from, threat)) return isSeparated;
    return groundDistance(place, threat) >= groundDistance(from, threat) + 0.5F;
}

std::optional<Vec3> findRefuge(const MindImpl& impl, Vec3 threat, float distance, float widest, bool mayPassThreat) {
    const motion::MotionSystem& motion = impl.services.motion;
    const Vec3 from = impl.mind.position();
    const float away = flat(from) == flat(threat) ? impl.mind.yaw() : yawOf(from - threat);
    // Prefer a straight line, since a path may lead past the threat. A short run is better than none.
    for (const float fraction : {1.F, 0.5F, 0.25F}) {
        for (const bool mustBeClear : {true, false}) {
            for (const float turn : {0.F, 45.F, -45.F, 90.F, -90.F, 112.F, -112.F, 135.F, -135.F, 158.F, -158.F}) {
                if (std::abs(turn) > widest) break;
                const auto place = placeNear(impl, from + forward(away + radians(turn)) * (distance * fraction));
                if (!place || !isSafer(impl.services.combat.level(), *place, from, threat) ||
                    (!mayPassThreat && passesClose(from, *place, threat)))
                    continue;
                if (mustBeClear ? motion.nav().canWalkStraight(from, *place, motion.paramsOf(impl.slot))
                                : impl.mind.canReach(*place))
                    return place;
            }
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
        placeNear(*this, sensor != nullptr ? sensor->territory.nearest(spot.position) : spot.position);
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
    const auto search = [&](Rings samples, float minDistance) {
        return searchRings(*impl_, position(), radius, samples, yawOf(position() - threat), [&](Vec3 place) {
            return groundDistance(place, threat) >= minDistance && !passesClose(position(), place, threat) &&
                   impl_->isHidden(place, threat) &&
                   !(underFire &&
                     combat::exposedHeight(impl_->services.combat.level(), muzzle, place, impl_->ownShape()));
        });
    };
    const std::optional<Vec3> place = search({4}, 0.7F * groundDistance(position(), threat));
    // Under fire, even cover that is small or nearer to the threat is better than none.
    return place || !underFire ? place : search({8, 24}, std::min(4.F, groundDistance(position(), threat)));
}

std::optional<Vec3> Mind::firingPoint(const Spot& spot, float radius) const {
    constexpr float nearRadius = 12;
    const Preset& own = preset();
    const float range = 0.95F * own.combat.range;
    const float minDistance = std::min(groundDistance(position(), spot.position), 0.7F * own.combat.keepAway);
    const auto givesShot = [&](Vec3 place) {
        const float distance = length(spot.position - place);
        return distance >= minDistance && distance <= range && groundDistance(place, position()) <= radius + 0.01F &&
               impl_->lineOfFire(place, spot) == LineOfFire::clear;
    };
    const float toward = yawOf(spot.position - position());
    if (const auto place =
            searchRings(*impl_, position(), std::min(radius, nearRadius), {4}, toward + pi / 2, givesShot))
        return place;
    return searchRings(*impl_, spot.position, 0.9F * range, {1}, toward + pi, givesShot);
}

} // namespace wits
