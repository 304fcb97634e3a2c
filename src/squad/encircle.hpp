#pragma once

#include "wits/tactics.hpp"

#include <vector>

namespace wits::squad {

/// The built-in tactic. Melee members form a ring around the target, or around its open side. Ranged members and
/// healers stand further out.
class Encircle final : public Tactic {
public:
    void plan(Fight& fight) const override;

private:
    /// A melee fighter and its angle around the target, in radians.
    struct RingSlot {
        float angle;
        Fighter* fighter;
    };

    [[nodiscard]] bool isBackLine(const Fighter& fighter) const {
        return fighter.role == ranged_ || fighter.role == healer_;
    }
    /// Places the melee fighters, and returns the radius of their ring.
    float formRing(Fight& fight) const;
    void assignSlots(Fight& fight, float radius) const;
    bool placeOnFullRing(const Fight& fight, float radius) const;
    float placeOnArcs(const Fight& fight, float radius, float neededLength) const;
    void placeBackLine(Fight& fight, float ring) const;
    void grantAttackTokens(Fight& fight) const;

    Symbol ranged_ = "ranged";
    Symbol healer_ = "healer";
    /// Scratch space. Each world has its own `Encircle`, so it is not shared between threads.
    mutable std::vector<RingSlot> slots_;
};

} // namespace wits::squad
