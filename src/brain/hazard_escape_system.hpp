#pragma once

#include "brain/brain_system.hpp"
#include "motion/detour_system.hpp"

namespace wits::brain {

/// Returns whether the engagement rules tell an NPC to ignore or approach a hazard with these tags.
bool toleratesHazard(const Engagement& engagement, std::span<const Symbol> tags);

/// Makes an NPC that a hazard hurts step out of it, and path around hazards with the same tag from then on. This is a
/// reflex, which overrides any brain. An NPC is exempt if an engagement rule ignores or approaches one of those tags.
class HazardEscapeSystem final : public System {
public:
    HazardEscapeSystem(BrainServices& services, motion::DetourSystem& detours, const BrainSystem& brains)
        : System(services.sim, Subsystem::decisions), services_(services), detours_(detours), brains_(brains) {}

    /// Has NPCs that flee from a hazard avoid it before it has hurt them.
    void run(Phase phase) override;
    void onHurt(Slot slot, Entity by) override;

private:
    /// Returns a nearby reachable place outside the hazard's area and outside all others that `feared` names.
    [[nodiscard]] std::optional<Vec3> findExit(Slot slot, const level::Area& area, const AreaCost& feared) const;

    BrainServices& services_;
    motion::DetourSystem& detours_;
    const BrainSystem& brains_;
};

} // namespace wits::brain
