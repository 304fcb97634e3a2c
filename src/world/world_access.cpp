#include "world/world_access.hpp"

#include "world/world_state.hpp"

namespace wits::world {

HostQueryScope::HostQueryScope(const World& world) {
    WorldState& state = WorldState::withCaches(world);
    if (state.stepping || state.damaged || state.sim.hostBridge.hasAny()) return;
    opened_ = &state.sim.hostBridge;
    opened_->open(state.options.host.get(), nullptr, false);
}

HostQueryScope::~HostQueryScope() {
    if (opened_ != nullptr) opened_->close();
}

WorldHooks& hooksOf(World& world) {
    return WorldState::of(world).hooks;
}

const WorldOptions& optionsOf(const World& world) {
    return WorldState::of(world).options;
}

World makeMirrorOf(const World& world) {
    const WorldState& state = WorldState::of(world);
    auto mirror = std::make_unique<WorldState>(state.level.sharedGeometry(), state.options);
    mirror->hooks.replaying = true;
    return WorldState::toWorld(std::move(mirror));
}

bool isStepping(const World& world) {
    return WorldState::of(world).stepping;
}

nav::NavProvider& navProviderOf(World& world) {
    return WorldState::of(world).nav;
}

const level::LevelGeometry& levelGeometryOf(const World& world) {
    return WorldState::of(world).level.geometry();
}

void setScriptSettings(World& world, const component::Settings::Scripts& settings) {
    WorldState::of(world).sim.settings.scripts = settings;
}

} // namespace wits::world
