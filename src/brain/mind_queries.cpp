// The queries of `Mind`.
#include "brain/fighting/threat_system.hpp"
#include "brain/mind_impl.hpp"
#include "brain/target_selection.hpp"
#include "core/file_header.hpp"
#include "core/immortal.hpp"

namespace wits {
namespace {

/// Returns the highest-ranking perception that `wanted` accepts, or null.
template <class Wanted, class Rank>
const Spot* bestSpot(std::span<const Spot> spots, Wanted wanted, Rank rank) {
    const Spot* best = nullptr;
    for (const Spot& spot : spots) {
        if (wanted(spot) && (best == nullptr || rank(spot) > rank(*best))) best = &spot;
    }
    return best;
}

} // namespace

Entity Mind::self() const {
    return impl_->services.sim.entities.id(impl_->slot);
}

Duration Mind::now() const {
    return impl_->services.sim.now();
}

Vec3 Mind::position() const {
    return impl_->services.sim.entities.position(impl_->slot);
}

float Mind::yaw() const {
    return impl_->services.sim.entities.pose(impl_->slot).yaw;
}

Vec3 Mind::home() const {
    return impl_->character.home;
}

float Mind::homeYaw() const {
    return impl_->character.homeYaw;
}

const Preset& Mind::preset() const {
    return impl_->brain != nullptr ? impl_->brain->resolved->preset : sharedDefault<Preset>();
}

Blackboard& Mind::blackboard() const {
    return impl_->character.blackboard;
}

std::span<const Spot> Mind::spots() const {
    return impl_->sensor != nullptr ? impl_->sensor->spots : std::span<const Spot>();
}

const Spot* Mind::enemy() const {
    const Spot* own = target();
    return own == nullptr || own->present() ? own : impl_->sensor->nearestEnemy(position());
}

const Spot* Mind::target() const {
    if (!impl_->picked) brain::recallTarget(*impl_);
    return impl_->pickedTarget;
}

const Spot* Mind::lead() const {
    return bestSpot(
        spots(),
        [](const Spot& spot) {
            return !spot.dealtWith &&
                   (spot.stance == Stance::attack || spot.stance == Stance::approach || spot.alarming);
        },
        [](const Spot& spot) { return std::tuple(spot.inView, spot.time, spot.strength); });
}

const Spot* Mind::threat() const {
    // Hazards do not approach and paths avoid them, so a hazard is a threat only while the NPC stands in it.
    const auto threatens = [&](const Spot& spot) {
        if (spot.stance != Stance::flee || !spot.hazard) return spot.stance == Stance::flee;
        const combat::CombatSystem& combat = impl_->services.combat;
        const combat::Hazard* hazard = combat.hazards.find(impl_->services.sim.entities.find(spot.who));
        return hazard != nullptr && combat.isInHazard(*hazard, position());
    };
    return bestSpot(spots(), threatens, [&](const Spot& spot) {
        // An NPC that turns to run loses sight of its threat, and must not then flee from a mere noise instead.
        const Duration lastInView = spot.source.text() == "glimpse" ? spot.time : spot.seenAt;
        const bool isClose = spot.inView || now() < lastInView + Duration::seconds(3);
        return std::tuple(isClose, isClose ? Duration{} : spot.time, -length(spot.position - position()));
    });
}

std::vector<ThreatEntry> Mind::threatTable() const {
    return impl_->services.threat->entriesOf(impl_->slot);
}

const Spot* Mind::spotOf(Entity who) const {
    return impl_->sensor != nullptr ? impl_->sensor->spotOf(who) : nullptr;
}

const Spot* Mind::attacker() const {
    const combat::HealthState* healthState = impl_->services.combat.healthStates.find(impl_->slot);
    return healthState != nullptr ? spotOf(healthState->lastAttacker) : nullptr;
}

float Mind::health() const {
    const combat::HealthState* healthState = impl_->services.combat.healthStates.find(impl_->slot);
    const bool isHurt = healthState != nullptr && healthState->value < healthState->max;
    return isHurt ? healthState->valueAt(now()) / healthState->max : 1;
}

std::span<const Ally> Mind::allies(float radius) const {
    brain::BrainServices& services = impl_->services;
    const Vec3 here = position();
    const Symbol group = impl_->brain != nullptr ? impl_->brain->group : Symbol();
    const auto nearer = [&](const Ally& a, const Ally& b) {
        return std::pair(lengthSquared(a.position - here), a.entity) <
               std::pair(lengthSquared(b.position - here), b.entity);
    };
    FixedVector<Ally, 8>& allies = services.allies[JobScheduler::current()];
    allies.clear();
    services.combat.forEachIndexedNear(here, radius, [&](Slot slot, Vec3 feet) {
        if (anyOf(slot == impl_->slot, length(feet - here) > radius)) return;
        const combat::HealthState* health = services.combat.healthStates.find(slot);
        const senses::Sensor* sensor = services.senses.sensors.find(slot);
        const Pose& pose = services.sim.entities.pose(slot);
        prefetch(health, 1);
        prefetch(sensor, 1);
        prefetch(&pose);
        if (health == nullptr || services.sim.relation(impl_->slot, slot) != Relation::friendly || health->dead) return;
        allies.insertSorted({services.sim.entities.id(slot), feet, pose.velocity, health->valueAt(now()) / health->max,
                             sensor != nullptr && sensor->group == group, pose.yaw},
                            nearer);
    });
    return allies;
}

std::optional<Vec3> Mind::leader() const {
    const Entities& entities = impl_->services.sim.entities;
    const bool follows = impl_->brain != nullptr && impl_->brain->leader.get();
    const Slot slot = follows ? entities.resolve(impl_->brain->leader.get()) : noSlot;
    return slot != noSlot ? std::optional(entities.position(slot)) : std::nullopt;
}

std::optional<Advice> Mind::advice() const {
    return impl_->services.squads.assignmentOf(impl_->slot);
}

Symbol Mind::squad() const {
    const squad::SquadSystem::Member* member = impl_->services.squads.members.find(impl_->slot);
    return member != nullptr ? member->squad : Symbol();
}

Symbol Mind::role() const {
    return impl_->services.squads.role(impl_->slot);
}

std::vector<Vec3> Mind::route() const {
    std::vector<Vec3> stops;
    if (impl_->brain == nullptr) return stops;
    for (const brain::PatrolState::Waypoint& stop : impl_->brain->patrol.waypoints) stops.push_back(stop.position);
    return stops;
}

bool Mind::hasRoute() const {
    return impl_->brain != nullptr && !impl_->brain->patrol.waypoints.empty();
}

std::uint64_t Mind::groupSeed() const {
    const std::string_view group = impl_->brain != nullptr ? impl_->brain->group.text() : "";
    return hashCombine(impl_->services.sim.seed, hashBytes(std::as_bytes(std::span(group))));
}

std::optional<Duration> Mind::sinceDamage() const {
    const combat::HealthState* healthState = impl_->services.combat.healthStates.find(impl_->slot);
    return healthState != nullptr && healthState->attackedAt > distantPast
               ? std::optional(now() - healthState->attackedAt)
               : std::nullopt;
}

std::optional<Duration> Mind::sinceShotAt() const {
    const combat::ShotAt* shot = impl_->services.combat.shotAt.find(impl_->slot);
    return shot != nullptr ? std::optional(now() - shot->time) : std::nullopt;
}

const void* Mind::findCustomData(const void* tag) const {
    return wits::brain::findCustomData(impl_->services.customComponents, impl_->slot, impl_->brain, tag);
}

std::optional<Duration> Mind::sinceNoise() const {
    const senses::Sensor* sensor = impl_->sensor;
    if (sensor == nullptr || now() >= sensor->noiseTime + sensor->profile->memory.forgetSound) return std::nullopt;
    return now() - sensor->noiseTime;
}

std::optional<Vec3> Mind::locate(const Value& value) const {
    if (value.is(Value::Type::vector))
        return valid::number.contains(value.vector()) ? std::optional(value.vector()) : std::nullopt;
    if (value.isSensed()) {
        const Spot* spot = spotOf(value.entity());
        return spot != nullptr ? std::optional(spot->position) : std::nullopt;
    }
    const Entities& entities = impl_->services.sim.entities;
    const Slot slot = entities.find(value.entity());
    return slot != noSlot ? std::optional(entities.position(slot)) : std::nullopt;
}

std::optional<Spot> Mind::spotFor(const Value& value) const {
    if (value.isSensed()) {
        const Spot* known = spotOf(value.entity());
        return known != nullptr ? std::optional(*known) : std::nullopt;
    }
    const std::optional<Vec3> feet = locate(value);
    if (!feet) return std::nullopt;
    Spot spot{.position = *feet, .time = now(), .seenAt = now(), .until = now(), .sighting = true, .inView = true};
    if (value.is(Value::Type::vector)) return spot;
    const SimContext& sim = impl_->services.sim;
    const Slot slot = sim.entities.find(value.entity());
    spot.who = value.entity();
    spot.velocity = sim.entities.pose(slot).velocity;
    spot.relation = sim.relation(impl_->slot, slot);
    spot.dead = impl_->services.combat.isDead(slot);
    return spot;
}

Entity Mind::find(const std::string& name) const {
    const Entities& entities = impl_->services.sim.entities;
    const Slot slot = entities.findByName(name);
    return slot != noSlot ? entities.id(slot) : Entity{};
}

bool Mind::canReach(Vec3 goal) const {
    return impl_->services.motion.canReach(impl_->slot, goal);
}

bool Mind::isAt(Vec3 goal, float radius) const {
    return impl_->services.motion.isAt(impl_->slot, goal, radius);
}

bool Mind::hasReached(Vec3 goal, float radius) const {
    const motion::MotionSystem& motion = impl_->services.motion;
    if (isAt(goal, radius)) return true;
    const auto snapped = motion.nav().snap(goal, motion.paramsOf(impl_->slot));
    return snapped && isAt(*snapped, radius);
}

bool Mind::faces(float yaw) const {
    return std::abs(wrapAngle(yaw - this->yaw())) < 0.02F;
}

float Mind::contactDistance(const Spot& spot) const {
    const motion::MotionSystem& motion = impl_->services.motion;
    return motion.paramsOf(impl_->slot).radius + motion.radiusOf(spot.who);
}

float Mind::meleeRange(const Spot& spot) const {
    constexpr float minReach = 0.5F;
    return std::max(preset().combat.reach, contactDistance(spot) + minReach);
}

std::optional<float> Mind::hazardRadius(const Spot& spot) const {
    const combat::Hazard* hazard = impl_->services.combat.hazards.find(impl_->services.sim.entities.find(spot.who));
    return hazard != nullptr ? std::optional(hazard->radius) : std::nullopt;
}

bool Mind::nearHazard(Symbol tag, float margin) const {
    const brain::BrainServices& services = impl_->services;
    return std::ranges::any_of(services.combat.hazards, [&](const combat::Hazard& hazard) {
        const Vec3 centre = services.sim.entities.position(hazard.slot);
        const senses::StimulusSource* source = services.senses.stimulusSources.find(hazard.slot);
        const bool tagged = !tag || (source != nullptr && std::ranges::count(source->tags, tag) > 0);
        return services.combat.isInHazard(hazard, position(), margin) && tagged &&
               !services.combat.isSpared(impl_->slot, hazard.slot) && hasLineTo(centre, Passage::shot);
    });
}

std::optional<Vec3> Mind::randomPointNear(Vec3 centre, float radius, std::uint64_t seed) const {
    const motion::MotionSystem& motion = impl_->services.motion;
    Random random(seed);
    return motion.nav().randomPointNear(position(), centre, radius, motion.paramsOf(impl_->slot), random);
}

} // namespace wits
