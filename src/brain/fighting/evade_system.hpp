#pragma once

#include "brain/fighting/ability_system.hpp"

namespace wits::brain {

/// Sends an NPC whose preset has `evade` home when its fight is over or cannot be fought, and resets it.
class EvadeSystem final : public System {
public:
    EvadeSystem(BrainServices& services, BrainSystem& brains, AbilitySystem& abilities, ThreatSystem& threat,
                const Ownership& ownership);

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onDeath(Slot slot) override;
    void inspect(Slot slot, Bearing& bearing) const override;

private:
    enum class Stage : std::uint8_t { calm = 0, fighting = 1, evading = 2 };

    struct Evader {
        Slot slot = noSlot;
        Stage stage = Stage::calm;
        /// When the NPC could last reach an enemy, or when it began to evade.
        Duration since;
    };

    static void listColumns(Columns<Evader>& columns);

    [[nodiscard]] bool mustEvade(Evader& evader, const Brain& brain);
    [[nodiscard]] bool canReachAnyone(const Brain& brain);
    void begin(Evader& evader);
    void removeSpawned(Slot slot);
    void goHome(Evader& evader);
    void finish(Evader& evader);

    BrainServices& services_;
    SimContext& sim_;
    BrainSystem& brains_;
    AbilitySystem& abilities_;
    ThreatSystem& threat_;
    const Ownership& ownership_;
    ComponentPool<Evader> evaders_;
};

} // namespace wits::brain
