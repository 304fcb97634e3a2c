#include "world/world_state.hpp"

#include "brain/script_system.hpp"
#include "core/sort.hpp"

namespace wits {

WorldState::WorldState(const std::shared_ptr<const level::LevelGeometry>& ground, WorldOptions given, bool hostGround)
    : world::Systems(ground, std::move(given), hostGround) {
    if (options.registry.scripts) {
        auto scripts =
            options.registry.scripts->open({services, definitions.assets, brains, dormancy, hooks.replaying, owner});
        services.scripts = scripts.get();
        added.push_back(std::move(scripts));
    }
    for (const auto& factory : options.registry.extensions.systems) added.push_back(factory->create(*this));
}

void WorldState::serialize(Archive& archive, Slot only) {
    sim.serialize(archive, {0, only});
    std::vector<Slot> freeSlots;
    if (archive.loading() && only == noSlot) {
        freeSlots.assign(sim.entities.freeSlots().begin(), sim.entities.freeSlots().end());
        sortBy(freeSlots);
    }
    const SerializeScope scope{sim.entities.slots(), only, freeSlots};
    sim.systems.serialize(archive, scope);
    if (scope.whole()) queue.serialize(archive);
}

} // namespace wits
