// How `AbilitySystem` chooses an NPC's ability and its target, and where the ability's area lies.
#include "brain/fighting/ability_system.hpp"

namespace wits::brain {
namespace {

bool harms(const Ability& ability) {
    return ability.damage > 0 || ability.stun > Duration{} || ability.slow || ability.knockback > 0;
}

/// Ranks the abilities that are ready. One with a special effect comes first, and then the strongest.
std::tuple<bool, float, Duration> meritOf(const Ability& ability) {
    const bool isSpecial =
        !ability.spawn.is(Json::Type::null) || ability.stun > Duration{} || ability.taunt > Duration{};
    return {isSpecial, ability.damage + ability.heal, ability.cooldown};
}

Spot spotAt(const Mind& mind, Entity who, Vec3 position) {
    return {.who = who, .position = position, .time = mind.now(), .sighting = true, .inView = true};
}

bool isArcClear(const MindImpl& user, Vec3 to) {
    constexpr int segments = 4;
    const Vec3 hand = raised(user.mind.position(), user.ownShape().head());
    const auto pointAt = [&](int index) {
        return combat::Lob::pointOnArc(hand, raised(to, 0.5F), static_cast<float>(index) / segments);
    };
    for (int index = 0; index < segments; ++index) {
        if (!user.services.combat.level().isClear(pointAt(index), pointAt(index + 1), Passage::shot)) return false;
    }
    return true;
}

/// Returns whether the blast of a lob at `centre` would hurt an ally.
bool wouldHitAlly(const MindImpl& user, const Ability& ability, Vec3 centre) {
    const SimContext& sim = user.services.sim;
    if (!sim.settings.friendlyFire || ability.delivery != Ability::Delivery::lob || !harms(ability)) return false;
    const float radius = ability.area.circle.value_or(1) + 1;
    bool found = false;
    user.services.combat.forEachLivingNear(centre, radius, [&](const combat::HealthState& each, Vec3 feet) {
        found = found || (each.slot != user.slot && groundDistance(feet, centre) < radius &&
                          sim.relation(user.slot, each.slot) == Relation::friendly);
    });
    return found;
}

/// Returns the ally that `accepts` with the lowest fraction of its health. For a heal, that must be injured.
template <class Accepts>
std::optional<Spot> weakestAlly(const MindImpl& user, float radius, bool mustBeHurt, Accepts accepts) {
    const SimContext& sim = user.services.sim;
    std::optional<Spot> weakest;
    std::pair lowest{mustBeHurt ? 1.F : INFINITY, Entity{}};
    user.services.combat.forEachLivingNear(
        user.mind.position(), radius, [&](const combat::HealthState& each, Vec3 feet) {
            const std::pair rank{each.valueAt(sim.now()) / each.max, sim.entities.id(each.slot)};
            if (rank >= lowest || (each.slot != user.slot && sim.relation(user.slot, each.slot) != Relation::friendly))
                return;
            if (const Spot ally = spotAt(user.mind, rank.second, feet); accepts(ally))
                std::tie(weakest, lowest) = std::pair(ally, rank);
        });
    return weakest;
}

} // namespace

const Ability* AbilitySystem::find(Slot slot, Symbol name) const {
    const std::span<const Ability> abilities = abilitiesOf(slot);
    const auto found = std::ranges::find(abilities, name, &Ability::name);
    return found != abilities.end() ? &*found : nullptr;
}

bool AbilitySystem::isReady(Slot slot, const Ability& ability) const {
    const std::vector<Timer>& timers = users_.find(slot)->timers;
    const auto timer = std::ranges::find(timers, ability.name, &Timer::ability);
    return timer == timers.end() || timer->readyAt <= sim_.now();
}

float AbilitySystem::rangeOf(const MindImpl& user, const Ability& ability, Entity target) {
    const bool isInstant = ability.delivery == Ability::Delivery::instant;
    const bool isBlow = isInstant && !ability.area.circle && !ability.area.cone && !ability.area.line;
    const Preset::Combat& combat = user.mind.preset().combat;
    const float range = ability.range.value_or(
        isBlow && ability.target != Ability::Target::ally && ability.spawn.is(Json::Type::null) ? combat.reach
                                                                                                : combat.range);
    return isBlow && target ? std::max(range, user.mind.contactDistance({target}) + 0.5F) : range;
}

bool AbilitySystem::isInRange(const MindImpl& user, const Ability& ability, const Spot& target) {
    if (target.who == user.mind.self()) return true;
    const float distance = combat::meleeDistance(user.mind.position(), target.position);
    if (distance < ability.minRange || distance > rangeOf(user, ability, target.who)) return false;
    return ability.delivery == Ability::Delivery::lob ? isArcClear(user, target.position)
                                                      : user.isExposed(user.mind.position(), target);
}

combat::Shape AbilitySystem::areaOf(const MindImpl& user, const Ability& ability, const Spot& target) {
    using Kind = combat::Shape::Kind;
    const Vec3 from = user.mind.position();
    const float yaw = flat(target.position) == flat(from) ? user.mind.yaw() : yawOf(target.position - from);
    if (ability.area.circle) return {Kind::circle, target.position, yaw, *ability.area.circle};
    if (ability.area.cone) return {Kind::cone, from, yaw, rangeOf(user, ability, {}), *ability.area.cone};
    if (ability.area.line) return {Kind::line, from, yaw, rangeOf(user, ability, {}), *ability.area.line};
    return {};
}

AbilitySystem::Cast AbilitySystem::castOf(const MindImpl& user, const Ability& ability, const Spot& target) {
    const Duration now = user.mind.now();
    return {.slot = user.slot,
            .ability = ability.name,
            .target = target.who,
            .aim = target.position,
            .area = areaOf(user, ability, target),
            .startedAt = now,
            .landsAt = now + ability.windUp,
            .endsAt = now + ability.windUp + ability.recover,
            .interruptible = ability.interruptible};
}

bool AbilitySystem::isWorthUsingOn(const MindImpl& tick, const Ability& ability, const Spot& enemy) const {
    const Slot slot = sim_.entities.find(enemy.who);
    if (ability.taunt > Duration{} && threat_.victimOf(slot) == tick.mind.self()) return false;
    if (wouldHitAlly(tick, ability, enemy.position)) return false;
    if (ability.target != Ability::Target::casting) return true;
    return std::ranges::count(interruptibleCasters_, slot) > 0 &&
           sim_.now() >= casts_.find(slot)->startedAt + tick.mind.preset().character.reactionTime;
}

std::optional<Spot> AbilitySystem::chooseEnemy(const MindImpl& tick, const Ability& ability) const {
    const Mind& mind = tick.mind;
    const auto rankOf = [&](const Spot& spot) {
        if (ability.target == Ability::Target::random)
            return hashToUnit(hashCombine(hashCombine(tick.tick.seed, sim_.clock.steps), spot.who.id));
        return length(spot.position - mind.position()) * (ability.target == Ability::Target::furthest ? 1.F : -1.F);
    };
    const Spot* best = nullptr;
    for (const Spot& spot : mind.spots()) {
        if (spot.stance == Stance::attack && spot.present() && isWorthUsingOn(tick, ability, spot) &&
            (best == nullptr || rankOf(spot) > rankOf(*best)) && isInRange(tick, ability, spot))
            best = &spot;
    }
    return best != nullptr ? std::optional(*best) : std::nullopt;
}

std::optional<Spot> AbilitySystem::targetByRule(const MindImpl& tick, const Ability& ability) const {
    const Mind& mind = tick.mind;
    const Spot* enemy = mind.target();
    // A lob can follow a target that has just gone behind something.
    const bool isFresh =
        enemy != nullptr && (enemy->present() || mind.now() < enemy->seenAt + mind.preset().chase.giveUp);
    const bool isFighting = isFresh && mind.hasReacted();
    if (ability.target == Ability::Target::ally) {
        if (ability.heal == 0 && !isFighting) return std::nullopt;
        return weakestAlly(tick, rangeOf(tick, ability, {}), ability.heal > 0,
                           [&](const Spot& ally) { return isInRange(tick, ability, ally); });
    }
    if (ability.target == Ability::Target::self) {
        const Spot self = spotAt(mind, mind.self(), mind.position());
        const combat::Shape area = areaOf(tick, ability, self);
        const auto isInArea = [&](const Spot& spot) { return spot.who == self.who || area.covers(spot.position); };
        const auto isVictim = [&](const Spot& spot) {
            return spot.stance == Stance::attack && spot.present() && isInArea(spot);
        };
        if (ability.heal > 0 && weakestAlly(tick, area.length, true, isInArea)) return self;
        const bool isUseful = harms(ability) ? std::ranges::any_of(mind.spots(), isVictim) : ability.heal == 0;
        return isFighting && isUseful ? std::optional(self) : std::nullopt;
    }
    if (!isFighting) return std::nullopt;
    if (ability.target != Ability::Target::enemy) return chooseEnemy(tick, ability);
    const bool isKnown = enemy->present() || ability.delivery == Ability::Delivery::lob || enemy->time == mind.now();
    return isKnown && isWorthUsingOn(tick, ability, *enemy) && isInRange(tick, ability, *enemy) ? std::optional(*enemy)
                                                                                                : std::nullopt;
}

AbilitySystem::Choice AbilitySystem::choose(const MindImpl& tick, Symbol name, Entity target) const {
    if (!users_.has(tick.slot) || control_.isStunned(tick.slot)) return {};
    // A wind-up would stop an NPC that is running from a danger, unless it is hemmed in anyway.
    const motion::NavAgent* agent = services_.motion.agents.find(tick.slot);
    if (agent != nullptr && agent->inReflex() && sim_.now() < agent->advancedAt + Duration::seconds(0.7)) return {};
    const Spot* known = tick.mind.spotOf(target);
    const std::optional<Spot> given = known != nullptr ? *known : (target ? tick.mind.spotFor(target) : std::nullopt);
    Choice best;
    for (const Ability& ability : abilitiesOf(tick.slot)) {
        if ((name && ability.name != name) || !isReady(tick.slot, ability) ||
            (best.ability != nullptr && meritOf(ability) <= meritOf(*best.ability)))
            continue;
        const bool usesGiven = target && ability.target != Ability::Target::self;
        if (usesGiven && !name &&
            (ability.target == Ability::Target::ally) != (given && given->relation == Relation::friendly))
            continue;
        const std::optional<Spot> spot = usesGiven ? given : targetByRule(tick, ability);
        if (spot && (!usesGiven || isInRange(tick, ability, *spot))) best = {&ability, *spot};
    }
    return best;
}

Symbol AbilitySystem::readyAbility(const MindImpl& tick, Symbol name, Entity target) const {
    const Cast* cast = casts_.find(tick.slot);
    if (cast != nullptr && !cast->timedByNode && cast->owner == tick.requestOwner()) return cast->ability;
    if (cast != nullptr && !cast->timedByNode && cast->isActive()) return {};
    const Choice choice = choose(tick, name, target);
    return choice.ability != nullptr ? choice.ability->name : Symbol();
}

} // namespace wits::brain
