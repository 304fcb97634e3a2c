// Migrates a snapshot to a game whose level or definitions have changed since it was saved.
#include "world/world_state.hpp"

namespace wits::world {
namespace {

/// Returns whether an entity is a wall, door or area that the scene started with.
bool isScenery(const WorldState& world, Slot slot) {
    return world.sim.entities.identity(slot).fromScene && !world.combat.hazards.has(slot) &&
           (world.level.obstacles().has(slot) || world.level.areas().has(slot));
}

void copyScenery(WorldState& saved, Slot slot, const WorldState& present, Slot from, std::optional<bool> open) {
    saved.sim.entities.pose(slot) = present.sim.entities.pose(from);
    saved.lights.onMoved(slot);
    saved.sim.entities.identity(slot).fromScene = true;
    if (const level::Obstacle* obstacle = present.level.obstacles().find(from)) {
        saved.level.place(level::Obstacle{slot, obstacle->box, obstacle->blocks, obstacle->isDoor,
                                          obstacle->isDoor && open.value_or(obstacle->open)});
    }
    if (const level::Area* area = present.level.areas().find(from))
        saved.level.place(level::Area{slot, area->tags, area->box, area->round});
}

/// Replaces the scenery of `saved` with that of `present`, matched by name. Doors keep their saved open state, and
/// scenery that had been despawned is not brought back.
void replaceScenery(WorldState& saved, const WorldState& present) {
    Entities& entities = saved.sim.entities;
    std::map<Slot, bool> doors;
    for (Slot slot = 0; slot < entities.slots(); ++slot) {
        if (!isScenery(saved, slot)) continue;
        const level::Obstacle* obstacle = saved.level.obstacles().find(slot);
        if (obstacle != nullptr && obstacle->isDoor) doors[slot] = obstacle->open;
        saved.level.remove(slot);
        saved.level.removeArea(slot);
        const Identity& identity = entities.identity(slot);
        if (!identity.hasChildren && present.sim.entities.findByName(identity.name) == noSlot) despawn(saved, slot);
    }
    for (Slot from = 0; from < present.sim.entities.slots(); ++from) {
        if (!isScenery(present, from)) continue;
        const std::string& name = present.sim.entities.identity(from).name;
        Slot slot = entities.findByName(name);
        if (slot == noSlot && entities.wasRemoved(name)) continue;
        if (slot == noSlot) slot = entities.add(entities.reserve(), name);
        copyScenery(saved, slot, present, from, doors.contains(slot) ? std::optional(doors[slot]) : std::nullopt);
    }
}

void relocateAgent(WorldState& saved, Slot slot) {
    if (!saved.dormancy.isStranded(slot)) saved.motion.relocateToGround(slot);
    saved.dormancy.recheck(slot);
}

} // namespace

void adaptTo(WorldState& saved, const WorldState& present) {
    saved.definitions.assets.adopt(present.definitions.assets);
    saved.definitions.presets.adopt(present.definitions.presets);
    saved.clocks.followDayLength(present.sim.settings);
    saved.sim.settings = present.sim.settings;
    replaceScenery(saved, present);
    updateNavigation(saved);
    saved.sim.systems.reloadDefinitions();
    for (Slot slot = 0; slot < saved.sim.entities.slots(); ++slot) relocateAgent(saved, slot);
    saved.sim.events.clear();
}

void fitToCorrectedGround(WorldState& saved) {
    constexpr float tolerance = 0.01F; // Metres.
    if (saved.onHostGround || !saved.nav.hasGround()) return;
    for (Slot slot = 0; slot < saved.sim.entities.slots(); ++slot) {
        const motion::NavAgent* agent = saved.motion.agents.find(slot);
        if (agent == nullptr) continue;
        const Vec3 position = saved.sim.entities.position(slot);
        const std::optional<Vec3> ground = saved.nav.snap(position, agent->params);
        const bool inPlace = agent->onLink || (ground && length(*ground - position) <= tolerance);
        if (!inPlace || saved.motion.pathRequests.isPathBlocked(*agent)) relocateAgent(saved, slot);
    }
    saved.sim.events.clear();
}

} // namespace wits::world
