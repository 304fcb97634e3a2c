#pragma once

#include "wits/tactics.hpp"

#include <vector>

namespace wits::squad {

/// Melee members share a ring about the target, or what is open of it; ranged members and healers stand further out.
class Encircle final : public Tactic {
public:
    void plan(Fight& fight) const override;

private:
    /// A fighter, by its bearing from the target.
    struct Seat {
        float bearing;
        Fighter* fighter;
    };

    [[nodiscard]] bool standsBack(const Fighter& fighter) const {
        return fighter.role == ranged_ || fighter.role == healer_;
    }
    /// Answers with the radius of the ring.
    float formRing(Fight& fight) const;
    void seatFighters(Fight& fight, float radius) const;
    bool placeAllRound(const Fight& fight, float radius) const;
    float placeOnArcs(const Fight& fight, float radius, float room) const;
    void placeFurtherOut(Fight& fight, float ring) const;
    void takeTurns(Fight& fight) const;

    Symbol ranged_ = "ranged";
    Symbol healer_ = "healer";
    /// Scratch. Each world has an `Encircle` of its own.
    mutable std::vector<Seat> seats_;
};

} // namespace wits::squad
