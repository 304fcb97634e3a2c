#pragma once

#include "world/world_inspector.hpp"

namespace wits::playtest {

/// Returns whether a slot holds an entity that this peer's AI controls.
inline bool isNpc(const world::WorldInspector& inspector, Slot slot) {
    const Identity& identity = inspector.entities().identity(slot);
    return identity.entity && !identity.remote && inspector.hasBehavior(slot) && !inspector.agentParams(slot).player;
}

/// Returns the NPCs that have a body, in the order of their ids.
inline std::vector<Entity> npcsIn(const World& world) {
    const world::WorldInspector inspector(world);
    std::vector<Entity> npcs = world.entities();
    std::erase_if(npcs, [&](Entity entity) {
        const Slot slot = inspector.entities().find(entity);
        return !isNpc(inspector, slot) || inspector.agent(slot) == nullptr;
    });
    return npcs;
}

/// Returns the players, in the order of their ids.
inline std::vector<Entity> playersIn(const World& world) {
    std::vector<Entity> players = world.entities();
    std::erase_if(players, [&](Entity entity) { return !world.bearing(entity).player; });
    return players;
}

} // namespace wits::playtest
