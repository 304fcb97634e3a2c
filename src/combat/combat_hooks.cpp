// The phases, commands and components that `CombatSystem` handles.
#include "combat/combat_system.hpp"
#include "core/immortal.hpp"

namespace wits::combat {

CombatSystem::CombatSystem(SimContext& sim, level::Level& level, Ownership& ownership)
    : System(sim, Subsystem::combat), sim_(sim), level_(level), ownership_(ownership) {}

void CombatSystem::run(Phase phase) {
    if (phase == Phase::act) resolve();
}

void CombatSystem::apply(CommandCall& call) {
    const auto changeHealth = [&](const EntityRef& by, float amount, Symbol type) -> Rejection {
        if (Rejection rejection = call.requireExists(by)) return rejection;
        const HealthState* victim = healthStates.find(call.slot);
        if (victim == nullptr || victim->dead) return victim == nullptr ? "it has no health" : "it is dead";
        applyHit(call.slot, {.by = call.entityOf(by), .amount = amount, .type = type}, true);
        return {};
    };
    call.dispatch(
        Overloads{[&](const Damage& command) { return changeHealth(command.by, command.amount, command.damageType); },
                  [&](const Heal& command) { return changeHealth(command.by, -command.amount, command.damageType); }});
}

void CombatSystem::attach(const Attachment& attachment) {
    const auto* hazard = attachment.as<component::Hazard>();
    if (hazard == nullptr) return;
    const Slot slot = attachment.slot;
    const Duration until = hazard->lifetime ? sim_.now() + *hazard->lifetime : never;
    const level::Obb box = hazard->halfExtents
                               ? level::Obb::in(attachment.frame, *hazard->halfExtents)
                               : level::Obb{attachment.frame.origin, {hazard->radius, 0, hazard->radius}};
    const float radius = hazard->halfExtents ? length(flat(box.half)) : hazard->radius;
    hazards.ensure(slot) = {slot, radius, hazard->damagePerSecond, hazard->damageType, until, sim_.now()};
    level_.place(level::Area{slot, hazard->tags.empty() ? std::vector{hazard->damageType} : hazard->tags, box,
                             !hazard->halfExtents});
    ownership_.set(slot, hazard->owner, true);
}

bool CombatSystem::detach(Slot slot, const Component& type) {
    if (!isA<component::Hazard>(type) || !hazards.remove(slot)) return false;
    level_.removeArea(slot);
    return true;
}

void CombatSystem::rebuild(EntitySpec& spec) {
    const auto* health = spec.find<Health>();
    if (health == nullptr && spec.brain && spec.brain->addsHealth) health = &spec.brain->preset->combat.health;
    if (health == nullptr && spec.isPlayer()) health = &sharedDefault<Health>();
    if (health != nullptr) {
        configure(spec.slot, *health, spec.radius(), spec.height() * spec.heightRatio());
    } else {
        healthStates.remove(spec.slot);
    }
    livingListed_ = false;
    spec.dead = isDead(spec.slot);
}

void CombatSystem::inspect(Slot slot, Bearing& bearing) const {
    const HealthState* state = healthStates.find(slot);
    if (state == nullptr) return;
    bearing.health = state->valueAt(sim_.now());
    bearing.maxHealth = state->max;
    bearing.dead = state->dead;
}

} // namespace wits::combat
