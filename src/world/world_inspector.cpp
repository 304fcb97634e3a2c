#include "world/world_inspector.hpp"

#include "nav/surface.hpp"
#include "world/world_state.hpp"

namespace wits::world {

WorldInspector::WorldInspector(const World& world) : state_(WorldState::of(world)) {}

const Entities& WorldInspector::entities() const {
    return state_.sim.entities;
}

const component::Settings& WorldInspector::settings() const {
    return state_.sim.settings;
}

const Clock& WorldInspector::clock() const {
    return state_.sim.clock;
}

Relation WorldInspector::relation(Slot from, Slot to) const {
    return state_.sim.relation(from, to);
}

const level::Level& WorldInspector::level() const {
    return state_.level;
}

const level::LightSystem& WorldInspector::lights() const {
    return state_.lights;
}

std::span<const senses::Sound> WorldInspector::sounds() const {
    return state_.senses.sounds();
}

const ComponentPool<combat::Hazard>& WorldInspector::hazards() const {
    return state_.combat.hazards;
}

std::span<const combat::Projectile> WorldInspector::projectiles() const {
    return state_.combat.projectiles;
}

const brain::SmartObjectSystem& WorldInspector::smartObjects() const {
    return state_.smartObjects;
}

const brain::SearchSystem& WorldInspector::searches() const {
    return state_.searches;
}

const brain::AbilitySystem& WorldInspector::abilities() const {
    return state_.abilities;
}

std::span<const combat::Lob> WorldInspector::lobs() const {
    return state_.combat.lobs;
}

const brain::QuerySystem& WorldInspector::queries() const {
    return state_.queries;
}

std::vector<QueryPoint> WorldInspector::explainLastQuery(Slot slot) const {
    return state_.services.queries->explainLast(slot);
}

bool WorldInspector::usesClock() const {
    return state_.sim.settings.clock || state_.sim.dayClock != DayClock{} || state_.schedules.hasAny();
}

const senses::Sensor* WorldInspector::sensor(Slot slot) const {
    return state_.senses.sensors.find(slot);
}

const senses::StimulusSource* WorldInspector::stimulusSource(Slot slot) const {
    return state_.senses.stimulusSources.find(slot);
}

const motion::NavAgent* WorldInspector::agent(Slot slot) const {
    return state_.motion.agents.find(slot);
}

motion::AgentParams WorldInspector::agentParams(Slot slot) const {
    return state_.motion.paramsOf(slot);
}

const brain::Brain* WorldInspector::brain(Slot slot) const {
    return state_.brains.brains.find(slot);
}

const brain::Character* WorldInspector::character(Slot slot) const {
    return state_.brains.characters.find(slot);
}

const combat::HealthState* WorldInspector::health(Slot slot) const {
    return state_.combat.healthStates.find(slot);
}

std::span<const Component> WorldInspector::statelessComponents(Slot slot) const {
    return state_.componentSets.of(slot).components;
}

const brain::PatrolState* WorldInspector::simplePatrol(Slot slot) const {
    const auto* patroller = state_.simpleBehaviors.patrollers.find(slot);
    return patroller != nullptr ? &patroller->patrol : nullptr;
}

bool WorldInspector::hasBehavior(Slot slot) const {
    return state_.brains.primaryBehavior(slot) != nullptr || state_.simpleBehaviors.has(slot);
}

std::vector<DebugValue> WorldInspector::debugValues(Slot slot) const {
    std::vector<DebugValue> values = state_.sim.systems.debugValues(slot);
    state_.brains.explainDecisions(slot, values);
    return values;
}

const brain::AssetStore& WorldInspector::assets() const {
    return state_.definitions.assets;
}

const brain::PresetStore& WorldInspector::presets() const {
    return state_.definitions.presets;
}

std::uint64_t WorldInspector::definitionsGeneration() const {
    return state_.definitions.generation;
}

std::vector<std::string_view> WorldInspector::presetNames() const {
    return state_.definitions.presets.names();
}

Result<Json> WorldInspector::mergedPreset(const std::string& name) const {
    // A lookup loads built-in presets into the store, so it runs on a copy.
    brain::PresetStore presets = state_.definitions.presets;
    return presets.mergedJson(name);
}

bool WorldInspector::hasNavigation() const {
    return state_.nav.hasGround();
}

std::optional<Vec3> WorldInspector::snap(Vec3 point, const nav::AgentProfile& agent) const {
    return state_.nav.snap(point, agent);
}

bool WorldInspector::isReachable(Vec3 from, Vec3 to, const nav::AgentProfile& agent) const {
    return state_.nav.isReachable(from, to, agent);
}

bool WorldInspector::canWalkStraight(Vec3 from, Vec3 to, const nav::AgentProfile& agent) const {
    return state_.nav.canWalkStraight(from, to, agent);
}

Vec3 WorldInspector::moveAlongSurface(Vec3 from, Vec3 to, const nav::AgentProfile& agent) const {
    return state_.nav.moveAlongSurface(from, to, agent);
}

std::optional<Vec3> WorldInspector::randomPoint(Random& random, const nav::AgentProfile& agent) const {
    return state_.nav.randomPoint(random, agent);
}

std::vector<Triangle> WorldInspector::walkableSurface() const {
    return state_.nav.walkableSurface();
}

} // namespace wits::world
