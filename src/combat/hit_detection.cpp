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

void CombatSystem::rebuildIndex() {
    const auto gather = [&](LivingIndex& living, std::span<const HealthState> rows) {
        living.grid.clear();
        living.maxRadius = 0;
        for (const HealthState& each : rows) {
            if (!each.dead) living.grid.add(sim_.entities.position(each.slot), each.slot);
            living.maxRadius = std::max(living.maxRadius, each.radius);
        }
        living.grid.sort(4);
    };
    gather(living_[0], healthStates.live());
    if (std::exchange(indexedDormantVersion_, healthStates.dormantVersion()) != healthStates.dormantVersion())
        gather(living_[1], healthStates.dormant());
}

void CombatSystem::resolveHit(const Hit& hit) {
    const Vec3 origin = raised(hit.from, shapeOf(sim_.entities.find(hit.by)).chest());
    const auto reaches = [&](Slot target, Vec3 feet) {
        return (hit.target ? meleeDistance(hit.from, feet) : length(feet - hit.from)) <= hit.radius &&
               exposedHeight(level_, origin, feet, shapeOf(target));
    };
    if (hit.target) {
        const Slot target = sim_.entities.find(hit.target);
        const bool onItself = hit.target == hit.by;
        if (target != noSlot && (onItself || reaches(target, sim_.entities.position(target))))
            applyHit(target, hit.by, hit.amount, hit.type);
        return;
    }
    forEachLivingNear(hit.from, hit.radius, [&](const HealthState& each, Vec3 feet) {
        if (sim_.entities.id(each.slot) != hit.by && reaches(each.slot, feet))
            applyHit(each.slot, hit.by, hit.amount, hit.type);
    });
}

bool CombatSystem::advanceProjectile(Projectile& shot) {
    float rayLength = shot.speed > 0 ? std::min(shot.rangeLeft, shot.speed * toSeconds(sim_.clock.dt)) : shot.rangeLeft;
    Slot victim = noSlot;
    forEachLivingNear(
        shot.position + shot.direction * (rayLength / 2), rayLength / 2, [&](const HealthState& each, Vec3 feet) {
            if (sim_.entities.id(each.slot) == shot.by || isProtected({shot.by, shot.team}, each.slot)) return;
            const std::optional<float> along = intersectCapsule(shot.position, shot.direction, rayLength, feet, each);
            if (!along || (victim != noSlot && *along >= rayLength)) return;
            victim = each.slot;
            rayLength = *along;
        });
    const Vec3 end = shot.position + shot.direction * rayLength;
    if (!level_.isClear(std::exchange(shot.position, end), end, Passage::shot)) return false;
    if (victim != noSlot) applyHit(victim, shot.by, shot.damage, shot.type);
    shot.rangeLeft -= rayLength;
    return victim == noSlot && shot.rangeLeft > 0;
}

void CombatSystem::applyHazard(Hazard& hazard) {
    const Entity entity = sim_.entities.id(hazard.slot);
    const Duration now = std::min(sim_.now(), hazard.until);
    if (now == hazard.until) outcomes.push_back({Outcome::Kind::removed, entity, {}});
    if (now < hazard.lastDamageAt + hazardInterval && now != hazard.until) return;
    const float amount = hazard.damagePerSecond * toSeconds(now - std::exchange(hazard.lastDamageAt, now));
    if (amount > 0)
        resolveHit({.by = entity,
                    .amount = amount,
                    .type = hazard.type,
                    .from = sim_.entities.position(hazard.slot),
                    .radius = hazard.radius});
}

} // namespace wits::combat
