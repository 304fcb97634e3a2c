// Custom squad tactics. Add one to `Registry::tactics`, and name it in a `squad` component. Distances are in metres.
#pragma once

#include "wits/components.hpp"

#include <span>

namespace wits {

/// One squad member, as a tactic sees it during one call of `Tactic::plan`.
struct Fighter {
    Entity entity;
    /// The member's squad role: see `component::Brain::role`.
    Symbol role;
    /// The current state of the member's brain.
    Symbol state;
    /// The member's position, in world space.
    Vec3 position;
    /// The radius of the member's body.
    float radius = 0;
    /// The member's melee range, shooting range and preferred distance, from `Preset::Combat`.
    float reach = 0;
    float range = 0;
    float keepAway = 0;
    /// Input and output: the member's slot, as an offset from the target. It starts with its value from the previous
    /// plan. If it is unset, the member acts alone.
    std::optional<Vec3> place;
    /// Output: whether the member gets an attack token.
    bool mayAttack = true;
};

struct FightImpl;

/// The context of a tactic: the members of one squad that engage one target. It is valid only during `Tactic::plan`.
class Fight {
public:
    Entity target;
    /// The target's position when a member last perceived it, in world space.
    Vec3 position;
    /// The radius of the target's body.
    float radius = 0;
    /// The members, in ascending order of entity id.
    std::span<Fighter> fighters;
    /// The squad's settings.
    const component::Squad& settings;
    /// The current world time.
    Duration now;

    /// Returns true if `place`, an offset from the target, is a usable slot for `fighter`: its body fits there, it can
    /// reach the point, the point is not in an area that it avoids, and the way from there to the target is clear.
    [[nodiscard]] bool canStand(const Fighter& fighter, Vec3 place) const;

private:
    friend struct FightImpl;
    Fight(const component::Squad& squad, const FightImpl& impl) : settings(squad), impl_(impl) {}

    const FightImpl& impl_;
};

/// Assigns slots and attack tokens to a squad's members. All squads share one object, so it must hold no mutable data.
class Tactic {
public:
    Tactic() = default;
    Tactic(const Tactic&) = delete;
    Tactic& operator=(const Tactic&) = delete;
    virtual ~Tactic() = default;

    /// Sets `place` and `mayAttack` for each of `fight.fighters`. It is called four times per second for each target of
    /// each squad. If it throws, the exception is logged and those members act alone.
    virtual void plan(Fight& fight) const = 0;
};

} // namespace wits
