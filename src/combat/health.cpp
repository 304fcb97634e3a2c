// The damage pipeline: friendly fire, the host's callback, resistances, death and respawning.
#include "combat/combat_system.hpp"
#include "core/sort.hpp"

namespace wits {

void serialize(Columns<Blow>& columns) {
    columns.add("target", &Blow::target);
    columns.add("by", &Blow::by);
    columns.add("type", &Blow::damageType);
    columns.add("amount", &Blow::amount, valid::amount);
}

void serialize(Columns<Resistance>& columns) {
    columns.add("damageType", &Resistance::damageType);
    columns.add("multiplier", &Resistance::multiplier, ValidRange{0, 1e6});
}

} // namespace wits

namespace wits::combat {
namespace {

float resistanceMultiplier(const HealthState& victim, Symbol type) {
    for (const std::span<const Resistance> list :
         {std::span<const Resistance>(victim.resistances.get()), {victim.settings->resistances}}) {
        if (const auto found = std::ranges::find(list, type, &Resistance::damageType); found != list.end())
            return found->multiplier;
    }
    return 1;
}

} // namespace

void CombatSystem::configure(Slot slot, const Health& settings, float radius, float height) {
    HealthState& state = healthStates.ensure(slot);
    // Apply the regeneration so far at the old rate and with the old maximum.
    if (state.settings != nullptr && !state.dead && (state.regen != settings.regen || state.max != settings.most)) {
        state.value = state.valueAt(sim_.now());
        state.since = sim_.now();
    }
    if (state.max != settings.most) {
        state.value = state.max > 0 ? state.value / state.max * settings.most : settings.most;
        state.max = settings.most;
    }
    state.settings = &settings;
    state.radius = radius;
    state.height = height;
    state.regen = settings.regen;
    const auto position = std::ranges::lower_bound(awaitingRespawn_, slot);
    if (state.dead && (position == awaitingRespawn_.end() || *position != slot))
        awaitingRespawn_.insert(position, slot);
}

bool CombatSystem::isProtected(Relations::Key by, Slot target) const {
    return !sim_.settings.friendlyFire && by.entity != sim_.entities.id(target) &&
           sim_.relations.between(by, sim_.relationKey(target)) == Relation::friendly;
}

void CombatSystem::applyHit(Slot target, const Hit& hit, bool byHost) {
    HealthState* victim = healthStates.find(target);
    const Slot attacker = sim_.entities.find(hit.by);
    const bool harms = hit.amount > 0 || hit.effects.any();
    if (victim == nullptr || victim->dead ||
        (harms && (victim->unharmable || (attacker != noSlot && isProtected(sim_.relationKey(attacker), target)))))
        return;
    const Hit landed{.by = hit.by,
                     .target = sim_.entities.id(target),
                     .amount = hit.amount,
                     .type = hit.type,
                     .from = hit.from,
                     .effects = hit.effects};
    if (sim_.entities.identity(target).remote) {
        // Every peer simulates the hazard, and damages the entities that it has authority over.
        if (!hazards.has(attacker)) remoteHits.push_back(landed);
        return;
    }
    if (hit.effects.any()) landedHits.push_back(landed);
    if (!byHost && sim_.hostBridge.has(HostBridge::Callback::damage)) {
        hitsForHost_.push_back({landed.target, hit.by, hit.type, hit.amount});
    } else {
        applyToHealth(*victim, hit.by, hit.amount, hit.type, byHost);
    }
}

void CombatSystem::applyHostAdjustedHits() {
    if (sim_.hostBridge.has(HostBridge::Callback::damage)) sim_.hostBridge.query(hitsForHost_);
    for (const Blow& pending : hitsForHost_) {
        HealthState* victim = healthStates.find(sim_.entities.find(pending.target));
        if (victim != nullptr && !victim->dead)
            applyToHealth(*victim, pending.by, pending.amount, pending.damageType, false);
    }
    hitsForHost_.clear();
}

void CombatSystem::applyToHealth(HealthState& victim, Entity by, float amount, Symbol type, bool byHost) {
    const Slot target = victim.slot;
    if (amount > 0) amount *= resistanceMultiplier(victim, type);
    if (amount == 0) return;
    if (victim.settings->keptBy == Agency::host && !byHost) {
        sim_.report(EventType::hit, target,
                    {.other = by, .position = sim_.entities.position(target), .amount = amount, .name = type});
    } else if (amount > 0) {
        applyDamage(victim, by, amount, type);
    } else if (const float before = victim.valueAt(sim_.now()); before < victim.max) {
        victim.value = std::min(victim.max, before - amount);
        victim.since = sim_.now();
        sim_.report(
            EventType::healed, target,
            {.other = by, .position = sim_.entities.position(target), .amount = victim.value - before, .name = type});
    }
}

void CombatSystem::applyDamage(HealthState& victim, Entity by, float amount, Symbol type) {
    const Entity entity = sim_.entities.id(victim.slot);
    const detail::EventDetails details{
        .other = by, .position = sim_.entities.position(victim.slot), .amount = amount, .name = type};
    const Duration sincePrevious = sim_.now() - victim.attackedAt;
    victim.value = std::max(0.F, victim.valueAt(sim_.now()) - amount);
    victim.since = victim.attackedAt = sim_.now();
    victim.lastAttacker = by;
    victim.dead = victim.value <= 0;
    if (victim.dead) livingListed_ = false;
    sim_.report(EventType::damaged, victim.slot, details);
    if (victim.dead) sim_.report(EventType::died, victim.slot, details);
    outcomes.push_back(
        {victim.dead ? Outcome::Kind::died : Outcome::Kind::hurt, entity, by, amount / victim.max, sincePrevious});
    if (victim.dead && victim.settings->death == Health::Death::remove)
        outcomes.push_back({Outcome::Kind::removed, entity, by});
}

void CombatSystem::resolve() {
    invalidateIndex();
    // Sorting makes the result independent of the order in which the hits were queued.
    sortBy(hits_, [](const Hit& hit) {
        return std::tuple(hit.by, hit.target, hit.amount, hit.radius, hit.type.text(), hit.from.x, hit.from.y,
                          hit.from.z);
    });
    for (const Hit& hit : hits_) resolveHit(hit);
    hits_.clear();
    for (std::size_t row = shotAt.size(); row-- > 0;) {
        if (shotAt.row(row).time + ShotAt::memory < sim_.now()) shotAt.remove(shotAt.row(row).slot);
    }
    std::erase_if(projectiles, [&](Projectile& shot) { return !advanceProjectile(shot); });
    std::erase_if(lobs, [&](const Lob& lob) {
        if (lob.burstsAt <= sim_.now())
            burst({.by = lob.by, .amount = lob.damage, .type = lob.type, .from = lob.to}, lob.team, lob.payload);
        return lob.burstsAt <= sim_.now();
    });
    for (const Entity entity : extinguished_) {
        if (Hazard* hazard = hazards.find(sim_.entities.find(entity)))
            hazard->until = std::min(hazard->until, sim_.now());
    }
    extinguished_.clear();
    for (Hazard& hazard : hazards) applyHazard(hazard);
    applyHostAdjustedHits();
    std::erase_if(awaitingRespawn_, [&](Slot slot) { return !updateRespawn(slot); });
    invalidateIndex();
}

bool CombatSystem::updateRespawn(Slot slot) {
    HealthState* state = healthStates.find(slot);
    if (state == nullptr || !state->dead || state->settings->death != Health::Death::respawn) return false;
    if (sim_.now() < state->since + state->settings->respawnAfter || healthStates.isDormant(slot) ||
        sim_.entities.identity(slot).remote)
        return true;
    *state = {.slot = slot,
              .value = state->max,
              .max = state->max,
              .regen = state->regen,
              .since = sim_.now(),
              .settings = state->settings,
              .radius = state->radius,
              .height = state->height};
    livingListed_ = false;
    outcomes.push_back({Outcome::Kind::respawned, sim_.entities.id(slot), {}});
    return false;
}

void serialize(Columns<HealthState>& columns) {
    columns.add("dead", &HealthState::dead);
    columns.add("unharmable", &HealthState::unharmable);
    columns.add("value", &HealthState::value, ValidRange{0, valid::amount.max});
    columns.add("most", &HealthState::max, ValidRange{0, valid::amount.max});
    columns.addTimestamp("since", &HealthState::since);
    columns.add("lastAttacker", &HealthState::lastAttacker);
    columns.addTimestamp("attackedAt", &HealthState::attackedAt);
    addRare(columns, "resistances", &HealthState::resistances);
}

void serialize(Columns<Hazard>& columns) {
    columns.add("radius", &Hazard::radius, valid::distance);
    columns.add("damagePerSecond", &Hazard::damagePerSecond, valid::amount);
    columns.add("type", &Hazard::type);
    columns.addTimestamp("until", &Hazard::until);
    columns.addTimestamp("burntAt", &Hazard::lastDamageAt);
}

void CombatSystem::serialize(Archive& archive, SerializeScope scope) {
    if (!scope.whole()) return;
    archive.value("shots", projectiles);
    if (archive.loading() || !lobs.empty()) archive.value("lobs", lobs);
    archive.value("hits", hits_);
    archive.value("putOut", extinguished_);
    archive.value("unweighed", hitsForHost_);
}

} // namespace wits::combat
