#pragma once

#include "brain/fighting/ability_system.hpp"

namespace wits::brain {

/// Makes each NPC whose preset `dodges` leave the area of a hostile wind-up or lob that it sees, and stay out of that
/// area until the danger has passed. This is a reflex, which overrides any brain's movement.
class DodgeSystem final : public System {
public:
    DodgeSystem(BrainServices& services, const BrainSystem& brains, AbilitySystem& abilities, ControlSystem& control);

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;

private:
    struct Danger {
        combat::Shape area;
        Relations::Key by;
        Duration since;
        /// Where a lob is now. It is unset for a wind-up, which is seen on its caster.
        std::optional<Vec3> lob;
    };

    void listDangers();
    [[nodiscard]] bool isAwareOf(Slot slot, const Danger& danger) const;
    void react(Slot slot, const Danger& danger);
    /// Returns the nearest place that the NPC can run straight to, outside the dangers that it is aware of.
    [[nodiscard]] std::optional<Vec3> findSafePlace(Slot slot, const Danger& danger) const;

    BrainServices& services_;
    SimContext& sim_;
    const BrainSystem& brains_;
    AbilitySystem& abilities_;
    ControlSystem& control_;
    /// False only if no NPC dodges.
    bool mayHaveDodgers_ = false;
    std::vector<Danger> dangers_;
};

} // namespace wits::brain
