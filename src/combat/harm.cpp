// Whom blows, shots and hazards reach.
#include "combat/combat_system.hpp"

namespace wits::combat {
namespace {

/// A hazard hurts in bites this far apart, so that it does not fire an event on every step.
constexpr Duration biteInterval = Duration::seconds(0.5);

/// How far along a line it comes nearest to an upright capsule, if it touches it.
std::optional<float> passesThrough(Vec3 from, Vec3 direction, float reach, Vec3 feet, const HealthState& body) {
    const float low = feet.y + std::min(body.radius, body.height / 2);
    const float high = feet.y + std::max(body.height - body.radius, body.height / 2);
    Vec3 onAxis{feet.x, (low + high) / 2, feet.z};
    float along = 0;
    for (int pass = 0; pass < 3; ++pass) {
        along = std::clamp(dot(onAxis - from, direction), 0.F, reach);
        onAxis.y = std::clamp(from.y + direction.y * along, low, high);
    }
    return lengthSquared(from + direction * along - onAxis) <= squared(body.radius) ? std::optional(along)
                                                                                    : std::nullopt;
}

} // namespace

void CombatSystem::survey() {
    const auto gather = [&](Living& living, std::span<const HealthState> rows) {
        living.places.clear();
        living.widest = 0;
        for (const HealthState& each : rows) {
            if (!each.dead) living.places.add(sim_.entities.position(each.slot), each.slot);
            living.widest = std::max(living.widest, each.radius);
        }
        living.places.sort(4);
    };
    gather(living_[0], healthStates.live());
    if (std::exchange(sleepersSurveyed_, healthStates.dormantVersion()) != healthStates.dormantVersion())
        gather(living_[1], healthStates.dormant());
}

void CombatSystem::land(const Hit& hit) {
    const auto reaches = [&](Vec3 feet) {
        return (hit.target ? meleeDistance(hit.from, feet) : length(feet - hit.from)) <= hit.radius &&
               level_.isClear(raised(hit.from, 1), raised(feet, 1), Passage::shot);
    };
    if (hit.target) {
        const Slot target = sim_.entities.find(hit.target);
        const bool onItself = hit.target == hit.by;
        if (target != noSlot && (onItself || reaches(sim_.entities.position(target))))
            applyHit(target, hit.by, hit.amount, hit.type);
        return;
    }
    forEachLivingNear(hit.from, hit.radius, [&](const HealthState& each, Vec3 feet) {
        if (sim_.entities.id(each.slot) != hit.by && reaches(feet)) applyHit(each.slot, hit.by, hit.amount, hit.type);
    });
}

bool CombatSystem::fly(Projectile& shot) {
    float reach = shot.speed > 0 ? std::min(shot.rangeLeft, shot.speed * toSeconds(sim_.clock.dt)) : shot.rangeLeft;
    Slot struck = noSlot;
    forEachLivingNear(shot.position + shot.direction * (reach / 2), reach / 2, [&](const HealthState& each, Vec3 feet) {
        if (sim_.entities.id(each.slot) == shot.by || spares({shot.by, shot.team}, each.slot)) return;
        const std::optional<float> along = passesThrough(shot.position, shot.direction, reach, feet, each);
        if (!along || (struck != noSlot && *along >= reach)) return;
        struck = each.slot;
        reach = *along;
    });
    const Vec3 end = shot.position + shot.direction * reach;
    if (!level_.isClear(std::exchange(shot.position, end), end, Passage::shot)) return false;
    if (struck != noSlot) applyHit(struck, shot.by, shot.damage, shot.type);
    shot.rangeLeft -= reach;
    return struck == noSlot && shot.rangeLeft > 0;
}

void CombatSystem::burn(Hazard& hazard) {
    const Entity entity = sim_.entities.id(hazard.slot);
    const Duration now = std::min(sim_.now(), hazard.until);
    if (now == hazard.until) outcomes.push_back({Outcome::Kind::removed, entity, {}});
    if (now < hazard.burntAt + biteInterval && now != hazard.until) return;
    const float amount = hazard.damagePerSecond * toSeconds(now - std::exchange(hazard.burntAt, now));
    if (amount > 0)
        land({.by = entity,
              .amount = amount,
              .type = hazard.type,
              .from = sim_.entities.position(hazard.slot),
              .radius = hazard.radius});
}

} // namespace wits::combat
