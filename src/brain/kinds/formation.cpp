#include "brain/kinds/formation.hpp"

#include "brain/kinds/params.hpp"

namespace wits::brain {
namespace {

/// Its advice, as it applies at this moment.
struct Station {
    const Spot* target;
    /// From the target.
    Vec3 place;
    bool mayAttack;
    /// It strikes, and does not shoot or heal from a distance.
    bool close;
};

std::optional<Station> stationOf(const Mind& mind) {
    const std::optional<Advice> advice = mind.advice();
    if (!advice) return std::nullopt;
    const Spot* target = mind.spotOf(advice->target);
    const Vec3 place = advice->position - target->position;
    static const Symbol ranged = "ranged";
    static const Symbol healer = "healer";
    const bool close = mind.role() != ranged && mind.role() != healer;
    // From a ring that is wider than its reach it steps in to strike, and out again.
    const bool stepsIn =
        close && advice->mayAttack && length(place) > mind.meleeRange(*target) - 0.25F && mind.readyToStrike();
    return Station{target, stepsIn ? normalized(place) * standOffDistance(mind, *target, 0.7F) : place,
                   advice->mayAttack, close};
}

} // namespace

bool isHeldBack(const Mind& mind, float slack) {
    const std::optional<Station> station = stationOf(mind);
    if (!station || !station->mayAttack) return station.has_value();
    // There is no getting round one who runs, so it takes what chances it has.
    const float speed = length(station->target->velocity);
    if (speed > 0.6F * mind.preset().move.run) return false;
    return groundDistance(mind.position(), station->target->position + station->place) >
           slack + (station->close ? 0.15F : 1.5F) + 0.5F * speed;
}

bool keepPlace(Mind& mind, Gait gait) {
    const std::optional<Station> station = stationOf(mind);
    if (!station) return false;
    const Spot& target = *station->target;
    const Vec3 centre = target.position + (target.present() ? flat(target.velocity) * 0.3F : Vec3{});
    const float outside = length(station->place) + 2.5F * mind.preset().move.radius;
    const float distance = groundDistance(mind.position(), centre);
    const float bearing = yawOf(mind.position() - centre);
    const float turn = wrapAngle(yawOf(station->place) - bearing);
    // How far round it can head without cutting through the ring: a little from close by, and more from far off.
    const float clear = radians(45) + radians(40) * std::max(0.F, 1 - outside / std::max(distance, 0.1F));
    const Vec3 detour = centre + forward(bearing + std::copysign(clear, turn)) * outside;
    const bool goesRound = std::abs(turn) > clear && mind.hasLineTo(detour, Passage::walk) && mind.canReach(detour);
    gait.arriveRadius = 0.05F;
    const Vec3 goal = goesRound ? detour : centre + station->place;
    if (mind.moveTo(goal, gait) == Progress::walking && distance > outside + 2) {
        mind.faceAhead();
    } else {
        mind.face(target.position);
    }
    return true;
}

} // namespace wits::brain
