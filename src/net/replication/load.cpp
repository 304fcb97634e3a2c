// Loads checkpoints into the local world.
#include "net/authority/authority.hpp"
#include "net/replication/replication.hpp"

namespace wits::net {

world::ValidationResult Replication::validate(const Checkpoint& checkpoint) {
    if (!checkpoint.header.entity) return {.malformed = world::GlobalState::isMalformed(checkpoint.state())};
    return world_.validateEntity(checkpoint.header.entity, checkpoint.state(), checkpoint.header.savedAt);
}

void Replication::loadGlobalState(NetEntity& entry) {
    using LoadResult = world::GlobalState::LoadResult;
    const std::size_t firstEvent = world_.events().size();
    const LoadResult result = world_.globalState().load(entry.checkpoint->state(), entry.checkpoint->header.savedAt);
    if (result != LoadResult::failed) entry.revision = entry.checkpoint->header.revision;
    if (result != LoadResult::definitionsChanged) return;
    onDefinitionsChanged(firstEvent);
    context_.needsReview = true;
}

void Replication::onDefinitionsChanged(std::size_t firstEvent) {
    world_.onDefinitionsChanged(firstEvent);
    for (auto& [entity, entry] : context_.entities) {
        if (!entry.local) showBaseline(entry);
    }
}

/// Adds an empty replica to the world, or returns `noSlot` if its name is taken. Both sides of a network partition may
/// have spawned an entity with the same name, and the host then keeps the one with the lower id.
Slot Replication::instantiate(NetEntity& entry) {
    const Checkpoint::Header header = entry.checkpoint->header;
    if (const Slot namesake = world_.findByName(header.name); namesake != noSlot) {
        if (peers_.host() != peers_.self()) return noSlot;
        authority_.despawnEverywhere(world_.idOf(namesake) < entry.entity ? entry : authority_.track(namesake));
        if (entry.despawnedAt) return noSlot;
    }
    const Slot slot = world_.addReplica(entry.entity, header.name, header.parent, header.hasChildren);
    entry.instantiated = true;
    return slot;
}

void Replication::loadReplica(NetEntity& entry) {
    if (!entry.entity) {
        loadGlobalState(entry);
        return;
    }
    Slot slot = context_.slotOf(entry);
    if ((entry.instantiated && slot == noSlot) || !validate(*entry.checkpoint).loads) return;
    if (slot == noSlot) slot = instantiate(entry);
    if (slot == noSlot) return;

    const Checkpoint& checkpoint = *entry.checkpoint;
    world_.loadReplica(slot, checkpoint.state(), checkpoint.header.savedAt, entry.motion.has_value());
    if (!debugViewOpen_) world_.clearPerception(slot);
    entry.revision = checkpoint.header.revision;
    showBaseline(entry);
}

void Replication::resumeFromCheckpoint(NetEntity& entry) {
    const Slot slot = context_.slotOf(entry);
    const Pose displayed = world_.pose(slot);
    if (!entry.checkpoint || !world_.isSimulated(slot)) return;
    // If the checkpoint cannot be loaded, the simulation continues from the replica's state.
    if (const Checkpoint& checkpoint = *entry.checkpoint; validate(checkpoint).loads) {
        world_.loadEntity(slot, checkpoint.state(), checkpoint.header.savedAt);
        entry.revision = checkpoint.header.revision;
    }
    world_.setAuthority(slot, peers_.self(), false);
    // In a step of zero length, dead reckoning has not moved the replica to its reported position.
    if (entry.motion) world_.resumeMovement(slot, displayed, entry.motion->position, context_.stepLength > Duration{});
}

} // namespace wits::net
