#pragma once

#include "world/world_state.hpp"

namespace wits::world {

/// Discards the events and commands that are raised during its lifetime.
class SuppressEvents {
public:
    explicit SuppressEvents(WorldState& world)
        : world_(world), events_(std::ssize(world.sim.events)), commands_(std::ssize(world.services.commands)) {}
    SuppressEvents(const SuppressEvents&) = delete;
    SuppressEvents& operator=(const SuppressEvents&) = delete;
    ~SuppressEvents() {
        world_.sim.events.erase(world_.sim.events.begin() + events_, world_.sim.events.end());
        world_.services.commands.erase(world_.services.commands.begin() + commands_, world_.services.commands.end());
    }

private:
    WorldState& world_;
    std::ptrdiff_t events_;
    std::ptrdiff_t commands_;
};

} // namespace wits::world
