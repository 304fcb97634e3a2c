#include "brain/fighting/evade_system.hpp"

namespace wits::brain {
namespace {

constexpr Duration evadeTestInterval = Duration::seconds(0.25);
/// An NPC that has not got home after this long is put there.
constexpr Duration maxWayHome = Duration::seconds(60);
constexpr motion::RequestOwner evadeOwner = requestOwnerOf(Controller::evade);

} // namespace

EvadeSystem::EvadeSystem(BrainServices& services, BrainSystem& brains, AbilitySystem& abilities, ThreatSystem& threat,
                         const Ownership& ownership)
    : System(services.sim, Subsystem::decisions), services_(services), sim_(services.sim), brains_(brains),
      abilities_(abilities), threat_(threat), ownership_(ownership),
      evaders_(*this, {.tag = "evaders", .dormant = Dormant::whileAsleepOrRemote}, listColumns) {}

void EvadeSystem::rebuild(EntitySpec& spec) {
    const Evader* evader = evaders_.find(spec.slot);
    const bool isEvading = evader != nullptr && evader->stage == Stage::evading && spec.brain;
    if (isEvading || (spec.brain && spec.brain->preset->evade)) {
        evaders_.ensure(spec.slot);
    } else if (combat::HealthState* health =
                   evaders_.remove(spec.slot) ? services_.combat.healthStates.find(spec.slot) : nullptr) {
        health->unharmable = false;
    }
}

void EvadeSystem::onDeath(Slot slot) {
    Evader* evader = evaders_.find(slot);
    if (evader == nullptr) return;
    evader->stage = Stage::calm;
    removeSpawned(slot);
}

void EvadeSystem::run(Phase phase) {
    if (phase != Phase::think) return;
    const Clock before{sim_.now() - sim_.clock.dt};
    for (Evader& evader : evaders_.live()) {
        const Brain& brain = *brains_.brains.find(evader.slot);
        if (evader.stage == Stage::evading) {
            goHome(evader);
        } else if (brain.active && brain.resolved->preset.evade && !services_.combat.isDead(evader.slot) &&
                   before.nextStaggeredTick(evadeTestInterval, brain.seed) <= sim_.now() && mustEvade(evader, brain)) {
            begin(evader);
        }
    }
}

bool EvadeSystem::mustEvade(Evader& evader, const Brain& brain) {
    const Slot slot = evader.slot;
    const Character& character = *brains_.characters.find(slot);
    const Entity target = threat_.hasTable(slot) ? threat_.victimOf(slot) : character.target;
    if (!target) return evader.stage == Stage::fighting;
    if (std::exchange(evader.stage, Stage::fighting) == Stage::calm || !character.targetOutOfReach ||
        canReachAnyone(brain))
        evader.since = sim_.now();
    // An NPC does not walk out of its territory, so it counts as drawn out once it stands at the edge in vain.
    senses::Sensor& sensor = *services_.senses.sensors.find(slot);
    const Vec3 position = sim_.entities.position(slot);
    const Spot* known = sensor.spotOf(target);
    const Vec3 edge = sensor.territory.nearest(known != nullptr ? known->position : position);
    const bool isDrawnOut = known != nullptr && character.targetOutOfReach && edge != known->position &&
                            groundDistance(edge, position) < 1.5F;
    return isDrawnOut || groundDistance(sensor.territory.nearest(position), position) > 1 ||
           sim_.now() > evader.since + brain.resolved->preset.evade->after;
}

bool EvadeSystem::canReachAnyone(const Brain& brain) {
    const MindImpl context = brains_.contextOf(brain, Controller::brain);
    const auto canEngage = [&](const Spot& spot) {
        return spot.stance == Stance::attack && spot.present() && context.testEngagement(spot);
    };
    return std::ranges::any_of(context.mind.spots(), canEngage) ||
           std::ranges::any_of(threat_.entriesOf(brain.slot), [&](const ThreatEntry& entry) {
               const std::optional<Spot> enemy = context.mind.spotFor(entry.who);
               return enemy && context.testEngagement(*enemy);
           });
}

void EvadeSystem::begin(Evader& evader) {
    const Slot slot = evader.slot;
    evader = {slot, Stage::evading, sim_.now()};
    sim_.report(EventType::evaded, slot, {.position = sim_.entities.position(slot)});
    brains_.setActive(slot, false);
    brains_.changeState(*brains_.brains.find(slot), "evade");
    services_.senses.setActive(slot, false);
    services_.senses.forget(slot, {});
    abilities_.reset(slot);
    threat_.clear(slot);
    removeSpawned(slot);
    Character& character = brains_.character(slot);
    if (std::exchange(character.target, {})) sim_.report(EventType::targetChanged, slot, {});
    if (combat::HealthState* health = services_.combat.healthStates.find(slot)) {
        services_.combat.applyHit(slot, {.amount = -health->max}, true);
        health->unharmable = true;
        health->resistances.set({});
        health->lastAttacker = {};
        health->attackedAt = distantPast;
    }
}

void EvadeSystem::removeSpawned(Slot slot) {
    const Entity self = sim_.entities.id(slot);
    for (const Ownership::Row& row : ownership_.rows()) {
        // A child goes with its parent, and what the scene placed was not spawned.
        const Identity& identity = sim_.entities.identity(row.slot);
        if (row.owner.entity == self && !identity.parent && !identity.fromScene)
            services_.commands.push_back({self, Despawn{identity.entity}});
    }
}

void EvadeSystem::goHome(Evader& evader) {
    const Slot slot = evader.slot;
    const Vec3 home = brains_.characters.find(slot)->home;
    const float speed = brains_.brains.find(slot)->resolved->preset.move.run;
    const Progress progress =
        speed > 0 && services_.motion.nav().hasGround()
            ? services_.motion.moveTo(slot, home, {.speed = speed, .arriveRadius = 0.2F, .reportsArrival = false},
                                      evadeOwner)
            : Progress::unreachable;
    if (progress == Progress::walking && sim_.now() < evader.since + maxWayHome) return;
    if (progress != Progress::arrived && services_.motion.paramsOf(slot).movedBy == Agency::wits)
        services_.motion.teleport(slot, home);
    finish(evader);
}

void EvadeSystem::finish(Evader& evader) {
    const Slot slot = evader.slot;
    evader.stage = Stage::calm;
    services_.motion.release(slot, evadeOwner);
    if (combat::HealthState* health = services_.combat.healthStates.find(slot)) health->unharmable = false;
    if (sim_.now() > evader.since + Duration::seconds(1)) removeSpawned(slot); // A lob in flight may have spawned more.
    brains_.setActive(slot, true);
    brains_.reset(slot);
}

void EvadeSystem::inspect(Slot slot, Bearing& bearing) const {
    if (evaders_.has(slot) && evaders_.find(slot)->stage == Stage::evading) bearing.label = bearing.state.text();
}

void EvadeSystem::listColumns(Columns<Evader>& columns) {
    columns.add("stage", &Evader::stage, valid::upTo(Stage::evading));
    columns.addTimestamp("since", &Evader::since);
}

} // namespace wits::brain
