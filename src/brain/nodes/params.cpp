#include "brain/nodes/params.hpp"

namespace wits::brain {

std::optional<Vec3> Target::locate(const Mind& mind) const {
    if (!known) {
        const Value* value = key ? mind.blackboard().find(key) : nullptr;
        return value != nullptr ? mind.locate(*value) : point;
    }
    const Spot* spot = nullptr;
    switch (*known) {
    case Known::enemy: spot = mind.enemy(); break;
    case Known::target: spot = mind.target(); break;
    case Known::lead: spot = mind.lead(); break;
    case Known::threat: spot = mind.threat(); break;
    case Known::attacker: spot = mind.attacker(); break;
    case Known::home: return mind.home();
    case Known::leader: return mind.leader();
    case Known::advice: return mind.advice() ? std::optional(mind.advice().value_or(Advice{}).position) : std::nullopt;
    }
    return spot != nullptr ? std::optional(spot->position) : std::nullopt;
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

void describe(Fields& f, Target::Known& known) {
    describeChoice(f, known, {"enemy", "target", "lead", "home", "threat", "attacker", "leader", "advice"});
}

void describe(Fields& f, Target& target) {
    if (f.input() != nullptr) target = {};
    f.add("key", target.key, "A blackboard key that holds an entity or a position", naming(Names::key));
    f.add("point", target.point, "A fixed position");
    f.add("known", target.known, "A target taken from the NPC's own knowledge");
    const int given = (target.key ? 1 : 0) + (target.point ? 1 : 0) + (target.known ? 1 : 0);
    f.require(given == 1 || f.failed(), {}, R"(needs exactly one of "key", "point" and "known")");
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

void addSpeed(Fields& f, MoveSpec& movement) {
    f.add("speed", movement.speed, R"(The movement speed: a number, "walk" or "run")", speedBounds);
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

} // namespace wits::brain
