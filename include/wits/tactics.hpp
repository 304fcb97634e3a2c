// Writing a squad tactic. Put one in `Registry::tactics`, and name it in a `squad` component.
#pragma once

#include "wits/components.hpp"

#include <span>

namespace wits {

/// One member of a squad, for one plan.
struct Fighter {
    Entity entity;
    Symbol role;
    Symbol state;
    Vec3 position;
    /// Of its body.
    float radius = 0;
    /// From its preset's `combat`.
    float reach = 0;
    float range = 0;
    float keepAway = 0;
    /// Where it should stand, measured from the target. It comes as the last plan left it; with none it acts alone.
    std::optional<Vec3> place;
    bool mayAttack = true;
};

struct FightParts;

/// The members of one squad that are after one target.
class Fight {
public:
    Entity target;
    /// Where a member sensed it last.
    Vec3 position;
    /// Of its body.
    float radius = 0;
    /// In the order of their ids.
    std::span<Fighter> fighters;
    const component::Squad& settings;
    Duration now;

    /// Whether a fighter fits at `place`, measured from the target, can get there, does not fear the ground there, and
    /// has a clear way to the target from it.
    [[nodiscard]] bool canStand(const Fighter& fighter, Vec3 place) const;

private:
    friend struct FightParts;
    Fight(const component::Squad& squad, const FightParts& parts) : settings(squad), parts_(parts) {}

    const FightParts& parts_;
};

/// One object serves every squad, so it keeps nothing that changes.
class Tactic {
public:
    Tactic() = default;
    Tactic(const Tactic&) = delete;
    Tactic& operator=(const Tactic&) = delete;
    virtual ~Tactic() = default;

    /// Called four times a second. It sets each fighter's `place` and `mayAttack`.
    virtual void plan(Fight& fight) const = 0;
};

} // namespace wits
