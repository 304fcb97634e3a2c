#include "world/world_access.hpp"

#include "world/world_state.hpp"

namespace wits::world {

WorldHooks& hooksOf(World& world) {
    return WorldState::of(world).hooks;
}

bool isStepping(const World& world) {
    return WorldState::of(world).stepping;
}

nav::NavProvider* navProviderOf(World& world) {
    return WorldState::of(world).nav.get();
}

const level::LevelGeometry& levelGeometryOf(const World& world) {
    return WorldState::of(world).level.geometry();
}

void setScriptSettings(World& world, const component::Settings::Scripts& settings) {
    WorldState::of(world).sim.settings.scripts = settings;
}

} // namespace wits::world
