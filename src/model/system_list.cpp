#include "model/system_list.hpp"

#include "model/sim_context.hpp"

namespace wits::inline model {

System::System(SimContext& sim, Subsystem subsystem) : subsystem_(subsystem) {
    sim.systems.systems_.push_back(this);
}

template <class Visit>
void SystemList::forEachSystem(Visit visit) {
    for (System* system : systems_) chargedTo(system->subsystem_, [&] { visit(system); });
}

template <class Visit>
void SystemList::forEachPool(Visit visit) const {
    for (const System* system : systems_) {
        const MemoryScope scope(system->subsystem_);
        for (AnyComponentPool* pool : system->pools_) visit(*pool);
    }
}

void SystemList::run(Phase phase) {
    forEachSystem([&](System* system) { system->run(phase); });
    rebuildDirty();
}

void SystemList::apply(CommandCall& call) {
    forEachSystem([&](System* system) {
        if (!call.handled) system->apply(call);
    });
}

Rejection SystemList::validate(const Component& component) {
    for (System* system : systems_) {
        if (Rejection rejection = system->validate(component)) return rejection;
    }
    return {};
}

void SystemList::attach(const Attachment& attachment) {
    forEachSystem([&](System* system) { system->attach(attachment); });
    markDirty(attachment.slot);
}

bool SystemList::detach(Slot slot, const Component& type) {
    bool found = false;
    forEachSystem([&](System* system) { found |= system->detach(slot, type); });
    if (found) markDirty(slot);
    return found;
}

void SystemList::markDirty(Slot slot) {
    if (slot >= isDirty_.size()) isDirty_.resize(entities_.slots());
    if (!isDirty_[slot]) dirty_.push_back(slot);
    isDirty_[slot] = true;
}

void SystemList::rebuildDirty() {
    // A rebuild may mark another entity, so the list can grow during the loop.
    for (std::size_t next = 0; next < dirty_.size(); ++next) { // NOLINT(modernize-loop-convert)
        const Slot slot = dirty_[next];
        if (entities_.id(slot)) rebuild(slot);
        isDirty_[slot] = false;
    }
    dirty_.clear();
}

void SystemList::rebuild(Slot slot) {
    EntitySpec spec{slot};
    for (const System* system : systems_) system->describeEntity(spec);
    forEachSystem([&](System* system) { system->rebuild(spec); });
    updateActivity(slot, spec.asleep);
}

void SystemList::reloadDefinitions() {
    forEachSystem([&](System* system) { system->onDefinitionsChanged(); });
    for (Slot slot = 0; slot < entities_.slots(); ++slot) markDirty(slot);
    rebuildDirty();
}

void SystemList::clockSet(bool skipped) {
    forEachSystem([&](System* system) { system->onClockSet(skipped); });
}

void SystemList::hurt(Slot slot, Entity by) {
    forEachSystem([&](System* system) { system->onHurt(slot, by); });
}

void SystemList::kill(Slot slot) {
    std::for_each(systems_.rbegin(), systems_.rend(), [&](System* system) { system->onDeath(slot); });
    markDirty(slot);
}

void SystemList::respawn(Slot slot) {
    forEachSystem([&](System* system) { system->onRespawn(slot); });
}

void SystemList::switched(Slot slot, Entity by) {
    forEachSystem([&](System* system) { system->onSwitched(slot, by); });
}

void SystemList::changeSleep(Slot slot, bool asleep) {
    forEachSystem([&](System* system) { system->onSleepChanged(slot); });
    updateActivity(slot, asleep);
}

void SystemList::updateActivity(Slot slot, bool asleep) {
    const Activity activity{asleep, entities_.identity(slot).remote};
    forEachSystem([&](System* system) { system->onActivity(slot, activity); });
    forEachPool([&](AnyComponentPool& pool) {
        const Dormant when = pool.options.dormant;
        if (when != Dormant::none)
            pool.setRowDormant(slot, asleep || (activity.remote && when == Dormant::whileAsleepOrRemote));
    });
}

void SystemList::despawn(Slot slot) {
    std::for_each(systems_.rbegin(), systems_.rend(), [&](System* system) { system->onDespawn(slot); });
    removeRows(slot);
}

void SystemList::removeRows(Slot slot) {
    forEachSystem([&](System* system) { system->beforeRowsRemoved(slot); });
    forEachPool([&](AnyComponentPool& pool) { pool.removeRow(slot); });
}

void SystemList::makeRoomLike(Slot slot, std::size_t count) {
    forEachPool([&](AnyComponentPool& pool) {
        if (pool.hasRow(slot)) pool.reserveRows(count);
    });
}

void SystemList::serialize(Archive& archive, SerializeScope scope) {
    for (System* system : systems_) {
        const MemoryScope memory(archive.loading() ? system->subsystem_ : currentSubsystem());
        if (archive.loading() && !scope.whole()) system->beforeRowsRemoved(scope.only);
        for (AnyComponentPool* pool : system->pools_) {
            if (!pool->options.tag.empty()) pool->serializeRows(archive, scope);
        }
        system->serialize(archive, scope);
    }
}

bool SystemList::isSimulated(Slot slot) const {
    bool simulated = false;
    forEachPool(
        [&](const AnyComponentPool& pool) { simulated = simulated || (pool.options.simulated && pool.hasRow(slot)); });
    return simulated;
}

std::uint64_t SystemList::replicationKey(Slot slot) const {
    std::uint64_t key = 0;
    for (const System* system : systems_) key = hashCombine(key, system->replicationKey(slot));
    return key;
}

Bearing SystemList::inspect(Slot slot) const {
    const Identity& identity = entities_.identity(slot);
    Bearing bearing{.team = identity.team, .runner = identity.authority};
    for (const System* system : systems_) system->inspect(slot, bearing);
    return bearing;
}

std::vector<DebugValue> SystemList::debugValues(Slot slot) const {
    std::vector<DebugValue> values;
    for (const System* system : systems_) system->listDebugValues(slot, values);
    return values;
}

} // namespace wits::inline model
