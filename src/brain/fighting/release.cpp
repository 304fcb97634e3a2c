#include "brain/fighting/release.hpp"

#include "brain/crouch_system.hpp"
#include "brain/fighting/ability_system.hpp"

namespace wits::brain {
namespace {

combat::Effects effectsOf(const Ability& ability) {
    const Ability::Slow slow = ability.slow.value_or(Ability::Slow{0});
    return {toSeconds(ability.stun), slow.fraction,  toSeconds(slow.seconds),
            ability.knockback,       ability.threat, toSeconds(ability.taunt)};
}

/// The noise of a blast is made where that is, and any other by the user.
bool isHeardOnImpact(const Ability& ability) {
    return ability.delivery == Ability::Delivery::lob ||
           (ability.delivery == Ability::Delivery::projectile && ability.area.circle);
}

combat::Payload payloadOf(const Ability& ability) {
    return {ability.heal, effectsOf(ability), ability.area.circle.value_or(0),
            ability.spawn.is(Json::Type::null) ? Symbol() : ability.name,
            isHeardOnImpact(ability) ? ability.noise : Symbol()};
}

void strike(MindImpl& user, const Ability& ability, const Aiming& aiming) {
    const Mind& mind = user.mind;
    const combat::Shape& area = aiming.area;
    const bool hasArea = area.kind != combat::Shape::Kind::none;
    user.reportAction(ability.name, aiming.target.who, aiming.target.position);
    if (hasArea ? !(area.length > 0) : !aiming.target.who) return;
    combat::Hit hit{mind.self(), aiming.target.who, ability.damage, ability.damageType, mind.position(), aiming.reach};
    if (hasArea) hit = {hit.by, {}, hit.amount, hit.type, area.origin, area.length, area.kind, area.yaw, area.width};
    if (ability.heal > 0) {
        combat::Hit heal = hit;
        heal.amount = -ability.heal;
        heal.type = {};
        if (!hasArea && ability.damage > 0) heal.target = mind.self();
        user.services.combat.queueHit(heal);
    }
    hit.effects = effectsOf(ability);
    // A harmless blow is still a hit, since a game's `damage` callback may give it an amount.
    const bool isBlow = !hasArea && ability.heal == 0 && ability.spawn.is(Json::Type::null);
    if (hit.amount > 0 || hit.effects.any() || isBlow) user.services.combat.queueHit(hit);
}

void fire(MindImpl& user, const Ability& ability, const Aiming& aiming) {
    const Mind& mind = user.mind;
    const bool isPlayer = user.services.motion.paramsOf(user.slot).player && user.brain == nullptr;
    const Vec3 muzzle = raised(mind.position(), user.ownShape().chest());
    const Vec3 aimed = user.aimPoint(aiming.target, isPlayer ? 0 : ability.speed);
    const Vec3 ahead = aimed == muzzle ? forward(mind.yaw()) : normalized(aimed - muzzle);
    Random random = randomForShot(user);
    random.unit(); // Skip the number that `readyToShoot` used for the delay.
    const Vec3 scatter = random.inDisc(isPlayer ? 0 : user.spread());
    const Vec3 right = forward(yawOf(ahead) + pi / 2);
    const Vec3 direction = normalized(ahead + right * scatter.x + cross(ahead, right) * scatter.z);
    // A projectile that bursts does so at its aim, if it has hit nothing by then.
    const float reach = ability.area.circle ? std::min(aiming.reach, length(aimed - muzzle)) : aiming.reach;
    user.reportAction(ability.name, aiming.target.who, aimed);
    user.services.combat.queueProjectile({mind.self(), user.services.sim.entities.team(user.slot), muzzle, direction,
                                          ability.speed, reach, ability.damage, ability.damageType,
                                          payloadOf(ability)});
    ++user.character.shots;
}

void lob(MindImpl& user, const Ability& ability, const Aiming& aiming) {
    const Mind& mind = user.mind;
    const Vec3 hand = raised(mind.position(), user.ownShape().head());
    const Vec3 to = aiming.target.position;
    const Duration landsAt =
        mind.now() + Duration::seconds(ability.speed > 0 ? std::min(length(to - hand) / ability.speed, 3'600.F) : 0);
    combat::Payload payload = payloadOf(ability);
    // With no area, it affects whoever stands where it lands.
    payload.blastRadius = ability.area.circle.value_or(1);
    user.reportAction(ability.name, aiming.target.who, to);
    user.services.combat.queueLob({mind.self(), user.services.sim.entities.team(user.slot), hand, to, mind.now(),
                                   landsAt, landsAt + ability.fuse, ability.damage, ability.damageType, payload});
}

} // namespace

void release(MindImpl& user, const Ability& ability, const Aiming& aiming) {
    if (!user.services.abilities->mayAct(user.slot)) return;
    user.services.crouching->request(user.slot, false);
    switch (ability.delivery) {
    case Ability::Delivery::instant: strike(user, ability, aiming); break;
    case Ability::Delivery::projectile: fire(user, ability, aiming); break;
    case Ability::Delivery::lob: lob(user, ability, aiming); break;
    }
    if (ability.noise && !isHeardOnImpact(ability))
        user.services.senses.makeNoise(
            senses::namedSound(ability.noise, user.mind.position(), user.services.sim.relationKey(user.slot)));
}

} // namespace wits::brain
