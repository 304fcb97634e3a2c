#pragma once

#include "motion/motion_system.hpp"

namespace wits::motion {

/// Makes agents path around what they have learnt to avoid, by adding to their area costs. A body that has blocked an
/// agent becomes an area too, for as long as it stays where it is.
class DetourSystem final : public System {
public:
    DetourSystem(SimContext& sim, level::Level& level, MotionSystem& motion)
        : System(sim, Subsystem::movement), sim_(sim), level_(level), motion_(motion) {}

    /// Adds a cost to an agent's own, until it respawns. The cost applies after the entity's next rebuild.
    void avoid(Slot slot, AreaCost cost);

    void run(Phase phase) override;
    void rebuild(EntitySpec& spec) override;
    void onRespawn(Slot slot) override;

private:
    struct LearnedCosts {
        Slot slot = noSlot;
        std::vector<AreaCost> learned;
        /// The preset's costs followed by `learned`. Derived state.
        std::vector<AreaCost> all;
    };
    /// A body that has an area around `position`.
    struct Blocker {
        Slot slot = noSlot;
        Vec3 position;
    };

    static void listCostColumns(Columns<LearnedCosts>& columns);
    static void listBlockerColumns(Columns<Blocker>& columns);
    void addBlocker(Slot slot);
    void removeMovedBlockers();

    SimContext& sim_;
    level::Level& level_;
    MotionSystem& motion_;
    ComponentPool<LearnedCosts> costs_{*this, {"learnedCosts"}, listCostColumns};
    ComponentPool<Blocker> blockers_{*this, {"blockers"}, listBlockerColumns};
    Symbol blockerTag_ = "blocker";
};

} // namespace wits::motion
