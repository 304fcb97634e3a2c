// Hit detection: which entities are reached by melee and area hits, projectiles and hazards.
#include "combat/combat_system.hpp"

namespace wits::combat {
namespace {

/// A hazard deals its damage at this interval, so that it does not report an event on every step.
constexpr Duration hazardInterval = Duration::seconds(0.5);

/// Returns the distance along a ray to its closest approach to an upright capsule, or nothing if it misses the capsule.
std::optional<float> intersectCapsule(Vec3 from, Vec3 direction, float rayLength, Vec3 feet, const HealthState& body) {
    const float low = feet.y + std::min(body.radius, body.height / 2);
    const float high = feet.y + std::max(body.height - body.radius, body.height / 2);
    Vec3 onAxis{feet.x, (low + high) / 2, feet.z};
    float along = 0;
    for (int pass = 0; pass < 3; ++pass) {
        along = std::clamp(dot(onAxis - from, direction), 0.F, rayLength);
        onAxis.y = std::clamp(from.y + direction.y * along, low, high);
    }
    return lengthSquared(from + direction * along - onAxis) <= squared(body.radius) ? std::optional(along)
                                                                                    : std::nullopt;
}

} // namespace

void CombatSystem::runWithIndex(FunctionRef<void()> loop) {
    invalidateIndex();
    if (loopUsedIndex_) indexValid_.ensure([&] { rebuildIndex(); });
    indexUsed_ = false;
    loop();
    loopUsedIndex_ = indexUsed_;
    if (!loopUsedIndex_) invalidateIndex(); // A later use must find the same index as if none had been built.
}

void CombatSystem::rebuildIndex() {
    constexpr float cellSize = 4;
    const auto list = [&](LivingIndex& living, std::span<const HealthState> rows) {
        living.grid.clear();
        living.maxRadius = 0;
        for (const HealthState& each : rows) {
            if (!each.dead) living.grid.add({}, each.slot);
            living.maxRadius = std::max(living.maxRadius, each.radius);
        }
    };
    auto& [awake, asleep] = living_;
    const bool sleepersChanged =
        std::exchange(indexedDormantVersion_, healthStates.dormantVersion()) != healthStates.dormantVersion();
    if (!std::exchange(livingListed_, true) || sleepersChanged) list(awake, healthStates.live());
    awake.grid.follow(sim_.entities, cellSize, sim_.jobs);
    if (!sleepersChanged) return;
    list(asleep, healthStates.dormant());
    asleep.grid.follow(sim_.entities, cellSize, sim_.jobs);
}

void CombatSystem::resolveHit(const Hit& hit) {
    const Slot attacker = sim_.entities.find(hit.by);
    const Vec3 origin = raised(hit.from, shapeOf(attacker).chest());
    const auto isExposed = [&](Slot target, Vec3 feet) {
        return exposedHeight(level_, origin, feet, shapeOf(target)).has_value();
    };
    if (hit.target) {
        const Slot target = sim_.entities.find(hit.target);
        if (target == noSlot) return;
        const Vec3 feet = sim_.entities.position(target);
        if (hit.target == hit.by || (meleeDistance(hit.from, feet) <= hit.radius && isExposed(target, feet)))
            applyHit(target, hit);
        return;
    }
    const Shape area{hit.shape, hit.from, hit.yaw, hit.radius, hit.width};
    const auto isAffected = [&](Slot slot) {
        if (hit.amount >= 0) return slot != attacker;
        return slot == attacker || (attacker != noSlot && sim_.relation(attacker, slot) == Relation::friendly);
    };
    forEachLivingNear(hit.from, hit.radius + (hit.shape == Shape::Kind::line ? hit.width / 2 : 0),
                      [&](const HealthState& each, Vec3 feet) {
                          if (isAffected(each.slot) && area.covers(feet) && isExposed(each.slot, feet))
                              applyHit(each.slot, hit);
                      });
}

void CombatSystem::burst(Hit hit, Symbol team, const Payload& payload) {
    if (payload.ability || payload.noise) impacts.push_back({hit.by, team, hit.from, payload.ability, payload.noise});
    if (payload.blastRadius <= 0) return;
    hit.radius = payload.blastRadius;
    if (payload.heal > 0) resolveHit({.by = hit.by, .amount = -payload.heal, .from = hit.from, .radius = hit.radius});
    hit.effects = payload.effects;
    if (hit.amount > 0 || hit.effects.any()) resolveHit(hit);
}

void CombatSystem::noteNearMisses(const Projectile& shot, float rayLength) {
    constexpr float missDistance = 1.5F;
    constexpr float coverDepth = 2.5F;
    const float reach = rayLength + coverDepth;
    const auto test = [&](const HealthState& each, Vec3 feet) {
        const Vec3 toward = raised(feet, each.height / 2) - shot.position;
        const float along = dot(toward, shot.direction);
        if (along < 0 || along > reach || lengthSquared(toward - shot.direction * along) > squared(missDistance) ||
            sim_.relations.between(sim_.relationKey(each.slot), {shot.by, shot.team}) == Relation::friendly)
            return;
        if (along <= coverDepth ||
            level_.isClear(shot.position, shot.position + shot.direction * (along - coverDepth), Passage::shot))
            shotAt.ensure(each.slot).time = sim_.now();
    };
    forEachLivingNear(shot.position + shot.direction * (reach / 2), reach / 2 + missDistance, test);
}

void CombatSystem::applyDirectHit(const Projectile& shot, Slot victim, bool onlyHeals) {
    const Payload& payload = shot.payload;
    const Slot shooter = sim_.entities.find(shot.by);
    const Vec3 behind = sim_.entities.position(victim) - shot.direction;
    if (!onlyHeals)
        applyHit(victim,
                 {.by = shot.by, .amount = shot.damage, .type = shot.type, .from = behind, .effects = payload.effects});
    if (payload.heal > 0) applyHit(onlyHeals ? victim : shooter, {.by = shot.by, .amount = -payload.heal});
}

bool CombatSystem::advanceProjectile(Projectile& shot) {
    float rayLength = shot.speed > 0 ? std::min(shot.rangeLeft, shot.speed * toSeconds(sim_.clock.dt)) : shot.rangeLeft;
    const Payload& payload = shot.payload;
    const bool onlyHeals = payload.heal > 0 && shot.damage == 0;
    Slot victim = noSlot;
    forEachLivingNear(
        shot.position + shot.direction * (rayLength / 2), rayLength / 2, [&](const HealthState& each, Vec3 feet) {
            if (sim_.entities.id(each.slot) == shot.by || (!onlyHeals && isProtected({shot.by, shot.team}, each.slot)))
                return;
            const std::optional<float> along = intersectCapsule(shot.position, shot.direction, rayLength, feet, each);
            if (!along || (victim != noSlot && *along >= rayLength)) return;
            victim = each.slot;
            rayLength = *along;
        });
    if (!onlyHeals) noteNearMisses(shot, rayLength);
    const Vec3 start = std::exchange(shot.position, shot.position + shot.direction * rayLength);
    const bool isBlocked = !level_.isClear(start, shot.position, Passage::shot);
    shot.rangeLeft -= rayLength;
    if (!isBlocked && victim == noSlot && shot.rangeLeft > 0) return true;
    const bool hitsVictim = !isBlocked && victim != noSlot;
    if (hitsVictim && payload.blastRadius <= 0) applyDirectHit(shot, victim, onlyHeals);
    // A blast is centred at the height of the feet, as the areas of other abilities are.
    const Vec3 feet =
        hitsVictim ? sim_.entities.position(victim) : raised(isBlocked ? start : shot.position, -BodyShape{}.chest());
    burst({.by = shot.by, .amount = shot.damage, .type = shot.type, .from = feet}, shot.team, payload);
    return false;
}

bool CombatSystem::isInHazard(const Hazard& hazard, Vec3 feet, float margin) const {
    const level::Area* area = level_.areas().find(hazard.slot);
    if (area != nullptr && !area->round) return area->covers(feet, margin);
    return length(feet - sim_.entities.position(hazard.slot)) <= hazard.radius + margin;
}

bool CombatSystem::isSpared(Slot slot, Slot hazard) const {
    const Relations::Key owner = ownership_.ownerOf(hazard);
    return owner.entity && (owner.entity == sim_.entities.id(slot) ||
                            sim_.relations.between(owner, sim_.relationKey(slot)) == Relation::friendly);
}

void CombatSystem::applyHazard(Hazard& hazard) {
    const Entity entity = sim_.entities.id(hazard.slot);
    const Duration now = std::min(sim_.now(), hazard.until);
    if (now == hazard.until) outcomes.push_back({Outcome::Kind::removed, entity, {}});
    if (now < hazard.lastDamageAt + hazardInterval && now != hazard.until) return;
    const float amount = hazard.damagePerSecond * toSeconds(now - std::exchange(hazard.lastDamageAt, now));
    if (amount <= 0) return;
    const Vec3 centre = sim_.entities.position(hazard.slot);
    const Vec3 origin = raised(centre, shapeOf(hazard.slot).chest());
    forEachLivingNear(centre, hazard.radius, [&](const HealthState& each, Vec3 feet) {
        if (each.slot != hazard.slot && isInHazard(hazard, feet) && !isSpared(each.slot, hazard.slot) &&
            exposedHeight(level_, origin, feet, shapeOf(each.slot)))
            applyHit(each.slot, {.by = entity, .amount = amount, .type = hazard.type});
    });
}

} // namespace wits::combat
