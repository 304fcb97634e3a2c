#include "brain/crouch_system.hpp"

namespace wits::brain {

CrouchSystem::CrouchSystem(BrainServices& services) : System(services.sim, Subsystem::decisions), services_(services) {
    services.crouching = this;
}

void CrouchSystem::set(Slot slot, bool crouched) {
    if (crouched == isCrouched(slot)) return;
    if (crouched) {
        crouchers_.ensure(slot);
    } else {
        crouchers_.remove(slot);
    }
    services_.sim.systems.markDirty(slot);
}

/// An NPC that only shuffles back after it was pushed aside stays down.
bool CrouchSystem::isWalking(Slot slot) const {
    const motion::NavAgent* agent = services_.motion.agents.find(slot);
    return agent != nullptr && agent->progress == Progress::walking && agent->moveOwner != motion::returnToAnchor &&
           !services_.sim.entities.identity(slot).remote;
}

void CrouchSystem::run(Phase phase) {
    for (const auto& [slot, crouched] : requests_) set(slot, crouched && !services_.combat.isDead(slot));
    requests_.clear();
    for (std::size_t row = crouchers_.size(); phase == Phase::think && row-- > 0;) {
        if (const Slot slot = crouchers_.row(row).slot; isWalking(slot)) set(slot, false);
    }
}

void CrouchSystem::beforeRowsRemoved(Slot slot) {
    std::erase_if(requests_, [&](const auto& request) { return request.first == slot; });
}

} // namespace wits::brain
