#pragma once

#include "brain/brain_system.hpp"

#include "wits/world.hpp"

namespace wits::world {

/// Read-only access to the internals of a world, for the debug view, the viewer and the CLI. Nothing here changes the
/// simulation. An inspector is cheap to create. What it returns is valid until the world is next stepped or restored.
class WorldInspector {
public:
    explicit WorldInspector(const World& world);

    [[nodiscard]] const Entities& entities() const;
    [[nodiscard]] const component::Settings& settings() const;
    [[nodiscard]] const Clock& clock() const;
    /// Returns whether the time of day has been set, or an NPC has a schedule.
    [[nodiscard]] bool usesClock() const;
    [[nodiscard]] Relation relation(Slot from, Slot to) const;

    [[nodiscard]] const level::Level& level() const;
    [[nodiscard]] const level::LightSystem& lights() const;
    [[nodiscard]] std::span<const senses::Sound> sounds() const;
    [[nodiscard]] const ComponentPool<combat::Hazard>& hazards() const;
    [[nodiscard]] std::span<const combat::Projectile> projectiles() const;
    [[nodiscard]] const brain::SmartObjectSystem& smartObjects() const;
    [[nodiscard]] const brain::SearchSystem& searches() const;
    [[nodiscard]] const brain::AbilitySystem& abilities() const;
    [[nodiscard]] std::span<const combat::Lob> lobs() const;
    [[nodiscard]] const brain::QuerySystem& queries() const;
    /// Tests all the points of an NPC's last position query again, and returns them from the best to the worst.
    [[nodiscard]] std::vector<QueryPoint> explainLastQuery(Slot slot) const;

    // The state of one entity. A pointer is null if the entity has no such state, or if `slot` is `noSlot`.

    [[nodiscard]] const senses::Sensor* sensor(Slot slot) const;
    [[nodiscard]] const senses::StimulusSource* stimulusSource(Slot slot) const;
    [[nodiscard]] const motion::NavAgent* agent(Slot slot) const;
    [[nodiscard]] motion::AgentParams agentParams(Slot slot) const;
    [[nodiscard]] const brain::Brain* brain(Slot slot) const;
    [[nodiscard]] const brain::Character* character(Slot slot) const;
    [[nodiscard]] const combat::HealthState* health(Slot slot) const;
    /// Returns the entity's components that hold no state, such as `player`, `body` and `waiver`.
    [[nodiscard]] std::span<const Component> statelessComponents(Slot slot) const;
    /// Returns the route of a patrol component. A brain keeps a route of its own.
    [[nodiscard]] const brain::PatrolState* simplePatrol(Slot slot) const;
    /// Returns whether a behavior tree, a state machine, or a patrol, chase or flee component drives the entity.
    [[nodiscard]] bool hasBehavior(Slot slot) const;
    /// Returns the values that systems list for display, such as custom components and a Lua brain's `state`.
    [[nodiscard]] std::vector<DebugValue> debugValues(Slot slot) const;

    // Definitions.

    [[nodiscard]] const brain::AssetStore& assets() const;
    [[nodiscard]] const brain::PresetStore& presets() const;
    /// Returns a number that changes whenever a document or a preset does.
    [[nodiscard]] std::uint64_t definitionsGeneration() const;
    [[nodiscard]] std::vector<std::string_view> presetNames() const;
    /// Returns a preset's JSON, merged over that of its base presets.
    [[nodiscard]] Result<Json> mergedPreset(const std::string& name) const;

    // Navigation queries, which `nav::NavProvider` documents. They may fill its caches.

    [[nodiscard]] bool hasNavigation() const;
    [[nodiscard]] std::optional<Vec3> snap(Vec3 point, const nav::AgentProfile& agent) const;
    [[nodiscard]] bool isReachable(Vec3 from, Vec3 to, const nav::AgentProfile& agent) const;
    [[nodiscard]] bool canWalkStraight(Vec3 from, Vec3 to, const nav::AgentProfile& agent) const;
    [[nodiscard]] Vec3 moveAlongSurface(Vec3 from, Vec3 to, const nav::AgentProfile& agent) const;
    [[nodiscard]] std::optional<Vec3> randomPoint(Random& random, const nav::AgentProfile& agent) const;
    /// Returns the triangles of the navmesh. There are none on a grid.
    [[nodiscard]] std::vector<Triangle> walkableSurface() const;

private:
    const WorldState& state_;
};

} // namespace wits::world
