#include "brain/nodes/params.hpp"

#include "core/field_pass.hpp"
#include "core/json_parse.hpp"

#include <fmt/format.h>

namespace wits::brain {

const Spot* knownSpot(const Mind& mind, const logic::TargetRef& target) {
    if (!target.known) return nullptr;
    switch (*target.known) {
    case Target::Known::enemy: return mind.enemy();
    case Target::Known::target: return mind.target();
    case Target::Known::lead: return mind.lead();
    case Target::Known::threat: return mind.threat();
    case Target::Known::attacker: return mind.attacker();
    default: return nullptr;
    }
}

Value valueOf(const Mind& mind, const logic::TargetRef& target) {
    const auto orEmpty = [](const std::optional<Vec3>& point) { return point ? Value(*point) : Value(); };
    if (target.key) return mind.blackboard().get(target.key);
    if (!target.entity.empty()) return mind.find(target.entity);
    if (target.known == Target::Known::self) return mind.self();
    if (target.known == Target::Known::home) return mind.home();
    if (target.known == Target::Known::leader) return orEmpty(mind.leader());
    const std::optional<Advice> advice = target.known == Target::Known::advice ? mind.advice() : std::nullopt;
    return advice ? Value(advice->position) : orEmpty(target.point);
}

std::optional<Spot> Target::spot(const Mind& mind) const {
    const Spot* record = knownSpot(mind, *this);
    return record != nullptr ? *record : mind.spotFor(valueOf(mind, *this));
}

std::optional<Spot> Targeting::subject(const Mind& mind) const {
    if (!target) {
        const Spot* own = freshTarget(mind);
        return own != nullptr ? std::optional(*own) : std::nullopt;
    }
    const std::optional<Spot> named = target->spot(mind);
    return named && !named->dead ? named : std::nullopt;
}

const Spot* freshTarget(const Mind& mind) {
    const Spot* target = mind.target();
    return target != nullptr && (target->present() || mind.now() < target->seenAt + mind.preset().chase.giveUp)
               ? target
               : nullptr;
}

float standOffDistance(const Mind& mind, const Spot& spot, float fraction) {
    return std::max(fraction * mind.preset().combat.reach, mind.contactDistance(spot) + 0.1F);
}

std::optional<Vec3> coverFromFire(const Mind& mind, Vec3 threat) {
    constexpr float minRange = 5;
    if (!wasHurtWithin(mind, 1) || length(threat - mind.position()) < minRange) return std::nullopt;
    const std::optional<Vec3> nearby = mind.coverFrom(threat);
    return nearby ? nearby : mind.coverFrom(threat, 32);
}

std::optional<Vec3> breakOutPoint(const Tick& tick, Vec3 threat, float distance) {
    constexpr float minRun = 3;
    const Mind& mind = *tick.mind;
    std::optional<Vec3> place = mind.fleePoint(threat, distance, 180);
    const std::uint64_t seed = hashCombine(tick.seed, static_cast<std::uint64_t>(tick.now().flicks));
    for (std::uint64_t draw = 0; draw < 4 && !place && wasHurtWithin(mind, 1); ++draw) {
        place = mind.randomPointNear(mind.position(), 1.5F * distance, seed + draw);
        if (place && groundDistance(*place, mind.position()) < minRun) place.reset();
    }
    return place;
}

void addTarget(Fields& f, Targeting& node, std::string_view help) {
    f.add("target", node.target, help);
}

void describe(Fields& f, Speed& speed) {
    if (f.input() != nullptr ? f.input()->is(Json::Type::text) : speed.named.has_value()) {
        Speed::Named named = speed.named.value_or(Speed::Named::walk);
        describeChoice(f, named, {"walk", "run"});
        speed.named = named;
    } else {
        speed.named.reset();
        describe(f, speed.metres);
    }
}

void addWalkSpeed(Fields& f, Speed& speed) {
    f.add("speed", speed, R"(The movement speed: a number, "walk" or "run")", speedBounds);
}

void addSpeed(Fields& f, MoveSpec& movement) {
    addWalkSpeed(f, movement.speed);
    f.add("waypointRadius", movement.gait.waypointRadius,
          "The distance from a path corner at which the entity turns toward the next", distanceBounds);
}

void addRepathInterval(Fields& f, MoveSpec& movement) {
    f.add("repathInterval", movement.gait.repathInterval, "The minimum time between two path searches", timeBounds);
}

void addArriveRadius(Fields& f, MoveSpec& movement) {
    f.add("arriveRadius", movement.gait.arriveRadius, "The distance from the goal that counts as arrival",
          distanceBounds);
}

PositionQuery queryOf(std::string_view json) {
    Diagnostics diagnostics;
    PositionQuery query;
    const std::optional<Json> document = parseJson(json, {}, diagnostics);
    return document && readFields(*document, query, diagnostics) ? query : PositionQuery();
}

std::string targetAt(Vec3 point) {
    return fmt::format(R"({{"point": [{}, {}, {}]}})", point.x, point.y, point.z);
}

} // namespace wits::brain
