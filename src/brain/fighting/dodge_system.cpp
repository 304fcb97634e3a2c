#include "brain/fighting/dodge_system.hpp"

namespace wits::brain {
namespace {

/// How often the NPCs around a danger are tested.
constexpr Duration dodgeInterval = Duration::seconds(0.1);
/// An NPC that is within the first of these distances of an area, in metres, runs to a place beyond the second.
constexpr float unsafeMargin = 0.2F;
constexpr float safeMargin = 0.9F;

} // namespace

DodgeSystem::DodgeSystem(BrainServices& services, const BrainSystem& brains, AbilitySystem& abilities,
                         ControlSystem& control)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      abilities_(abilities), control_(control) {}

void DodgeSystem::rebuild(EntitySpec& spec) {
    mayHaveDodgers_ = mayHaveDodgers_ || (spec.brain && spec.brain->preset->dodges);
}

void DodgeSystem::listDangers() {
    dangers_.clear();
    for (const AbilitySystem::Cast& cast : abilities_.casts()) {
        if (cast.stage != AbilitySystem::Stage::windUp || cast.area.kind == combat::Shape::Kind::none) continue;
        const std::span<const Ability> own = abilities_.abilitiesOf(cast.slot);
        const auto ability = std::ranges::find(own, cast.ability, &Ability::name);
        const bool onlyHeals = ability != own.end() && ability->heal > 0 && ability->damage == 0;
        if (!onlyHeals) dangers_.push_back({cast.area, sim_.relationKey(cast.slot), cast.startedAt});
    }
    for (const combat::Lob& lob : services_.combat.lobs)
        dangers_.push_back({lob.blast(), {lob.by, lob.team}, lob.thrownAt, lob.positionAt(sim_.now())});
}

void DodgeSystem::run(Phase phase) {
    if (phase != Phase::think || !mayHaveDodgers_) return;
    listDangers();
    const Clock before{sim_.now() - sim_.clock.dt};
    for (const Danger& danger : dangers_) {
        if (before.nextStaggeredTick(dodgeInterval, hashCombine(danger.by.entity.id, 0)) > sim_.now()) continue;
        const float radius =
            danger.area.length + (danger.area.kind == combat::Shape::Kind::line ? danger.area.width : 0) + 2;
        services_.combat.forEachLivingNear(danger.area.origin, radius, [&](const combat::HealthState& each, Vec3 feet) {
            if (danger.area.covers(feet, 2) && isAwareOf(each.slot, danger)) react(each.slot, danger);
        });
    }
}

bool DodgeSystem::isAwareOf(Slot slot, const Danger& danger) const {
    const Brain* brain = brains_.brains.find(slot);
    if (brain == nullptr || !brain->active || brains_.brains.isDormant(slot)) return false;
    const Preset& preset = brain->resolved->preset;
    if (!preset.dodges || preset.move.run <= 0 || sim_.now() < danger.since + preset.character.reactionTime ||
        danger.by.entity == sim_.entities.id(slot) ||
        sim_.relations.between(sim_.relationKey(slot), danger.by) == Relation::friendly)
        return false;
    senses::Sensor& sensor = *services_.senses.sensors.find(slot);
    // An NPC that has turned to run still knows of what it saw since the danger began.
    const Spot* caster = sensor.spotOf(danger.by.entity);
    return (caster != nullptr && (caster->present() || caster->seenAt >= danger.since)) ||
           (danger.lob && (length(*danger.lob - sim_.entities.position(slot)) < 2 ||
                           services_.senses.sight().canSee(sensor, *danger.lob, 0.3F, true)));
}

void DodgeSystem::react(Slot slot, const Danger& danger) {
    const motion::NavAgent* agent = services_.motion.agents.find(slot);
    const AbilitySystem::Cast* own = abilities_.casts().find(slot);
    const bool isCasting = own != nullptr && own->isActive() && !own->timedByNode;
    if (agent == nullptr || agent->inReflex() || control_.isStunned(slot) || (isCasting && !own->interruptible)) return;
    const Vec3 position = sim_.entities.position(slot);
    if (!danger.area.covers(position, unsafeMargin)) {
        // An NPC that would walk back in waits at the edge.
        const Vec3 heading =
            agent->corners.empty() ? Vec3{} : clampLength(flat(agent->corners.back() - position), 1.5F);
        if (!isCasting && danger.area.covers(position + heading, unsafeMargin))
            control_.root(slot, sim_.now() + dodgeInterval + sim_.clock.dt);
        return;
    }
    const std::optional<Vec3> place = findSafePlace(slot, danger);
    if (!place) return;
    if (isCasting) abilities_.cancel(slot);
    control_.root(slot, distantPast);
    services_.motion.stop(slot);
    const float speed = brains_.brains.find(slot)->resolved->preset.move.run;
    services_.motion.moveTo(slot, *place, {.speed = speed, .arriveRadius = 0.1F, .reportsArrival = false},
                            motion::reflex);
}

std::optional<Vec3> DodgeSystem::findSafePlace(Slot slot, const Danger& danger) const {
    constexpr int spokes = 12;
    const motion::AgentParams params = services_.motion.paramsOf(slot);
    const Vec3 position = sim_.entities.position(slot);
    const float outward = yawOf(position - danger.area.origin);
    const auto isSafe = [&](Vec3 place) {
        const auto threatens = [&](const Danger& each) {
            return each.area.covers(place, safeMargin) && isAwareOf(slot, each);
        };
        const auto burns = [&](const combat::Hazard& hazard) {
            return services_.combat.isInHazard(hazard, place, params.radius) &&
                   !services_.combat.isSpared(slot, hazard.slot);
        };
        return !danger.area.covers(place, safeMargin) &&
               services_.motion.nav().canWalkStraight(position, place, params) &&
               std::ranges::none_of(dangers_, threatens) && std::ranges::none_of(services_.combat.hazards, burns);
    };
    const auto isWayFree = [&](Vec3 direction) {
        const Vec3 ahead = position + direction * (2 * params.radius);
        bool isFree = true;
        services_.combat.forEachLivingNear(ahead, params.radius, [&](const combat::HealthState& each, Vec3 feet) {
            isFree = isFree && (each.slot == slot || groundDistance(feet, ahead) > each.radius + 0.8F * params.radius);
        });
        return isFree;
    };
    // An NPC pushes through others only if it must.
    std::optional<Vec3> crowded;
    for (const float distance : {1.2F, 2.F, 3.F, 4.F, 5.5F, 7.F, 9.F, 12.F, 16.F}) {
        for (int spoke = 0; spoke < spokes; ++spoke) {
            const int turns = (spoke + 1) / 2 * (spoke % 2 == 0 ? 1 : -1);
            const Vec3 direction = forward(outward + static_cast<float>(turns) * 2 * pi / spokes);
            if (!isSafe(position + direction * distance)) continue;
            if (isWayFree(direction)) return position + direction * distance;
            crowded = crowded.value_or(position + direction * distance);
        }
        if (crowded && distance > groundDistance(*crowded, position) + 1.5F) break;
    }
    return crowded;
}

} // namespace wits::brain
