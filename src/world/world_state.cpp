#include "world/world_state.hpp"

#include "brain/script_system.hpp"

namespace wits {

WorldState::WorldState(std::shared_ptr<const level::LevelGeometry> ground, WorldOptions given, bool hostGround)
    : world::Systems(std::move(ground), std::move(given), hostGround) {
    if (options.registry.scripts) {
        auto scripts =
            options.registry.scripts->open({services, definitions.assets, brains, dormancy, hooks.replaying});
        services.scripts = scripts.get();
        added.push_back(std::move(scripts));
    }
    for (const auto& factory : options.registry.extensions.systems) added.push_back(factory->create(*this));
}

void WorldState::serialize(Archive& archive, Slot only) {
    sim.serialize(archive, {0, only});
    std::vector<Slot> vacant;
    if (archive.loading() && only == noSlot) {
        vacant.assign(sim.entities.vacant().begin(), sim.entities.vacant().end());
        std::ranges::sort(vacant);
    }
    const SerializeScope scope{sim.entities.slots(), only, vacant};
    sim.systems.serialize(archive, scope);
    if (scope.whole()) queue.serialize(archive);
}

} // namespace wits
