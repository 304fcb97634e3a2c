#pragma once

#include "wits/components.hpp"

namespace wits {

/// A perception record (stimulus memory): what an NPC knows about one entity or noise, and how and when it learnt it.
/// An NPC keeps at most `MemorySettings::spots` of them, and at most one for each entity.
///
/// When memory is full, a new record evicts the least important one, or is dropped if it is no more important. An
/// attacker and an `Alert` are never dropped. Importance favours `attended` records, then recent attackers and alerts,
/// known entities that the NPC does not ignore, records in view, players, and last the nearest (if in view) or the
/// strongest.
struct Spot {
    /// The perceived entity. Null for a noise whose source is unknown.
    Entity who;
    /// The last known position, in world space.
    Vec3 position;
    /// The velocity when the entity was last seen, in metres per second.
    Vec3 velocity;
    /// The sense that produced the record: `sight`, `glimpse` (seen with partial awareness), `told` (shared by an ally
    /// or an `Alert`), `sound`, `touch` or one that the game defines.
    Symbol source;
    /// The world time at which the entity was at `position`.
    Duration time;
    /// The world time of the last confirmed contact: by sight, touch, an ally's report or being hit. A large negative
    /// time if there has been none.
    Duration seenAt;
    /// The world time at which the record expires.
    Duration until;
    /// The stimulus strength at `time`, from 0 to 1.
    float strength = 0;
    /// The detection progress of sight, from 0 to 1. The `spotted` event fires when it reaches 1.
    float awareness = 0;
    /// The NPC's relation toward `who` at `time`. An unknown source of noise counts as hostile.
    Relation relation = Relation::hostile;
    /// The NPC's attitude toward `who`, from its engagement rules.
    Stance stance = Stance::attack;
    /// Whether `who` has damaged the NPC. If so, `Engagement::whenAttacked` overrides the rules while the record lasts.
    bool attacker = false;
    /// Whether `who` was found dead.
    bool dead = false;
    /// Whether `who` was within touch range at the last perception update.
    bool touching = false;
    /// Whether `who` has been seen to be a player, which makes the record less likely to be evicted.
    bool player = false;
    /// True between the `spotted` and `lost` events.
    bool sighting = false;
    /// Whether `who` was visible at the last sight update, at any level of awareness.
    bool inView = false;
    /// Whether `who` was in the main view cone, rather than only the peripheral one.
    bool inFocus = false;
    /// Whether the stimulus calls for investigation whoever caused it, as a gunshot or an ally's injury does.
    bool alarming = false;
    /// Whether `Mind::dealWith` has marked the record as handled.
    bool dealtWith = false;
    /// Whether `who` is a hazard, such as a fire.
    bool hazard = false;
    /// Whether the record is of the NPC's current target, or of a place that the NPC is walking to.
    bool attended = false;
    /// The damage that `who` has dealt to the NPC, as a percentage of its maximum health. Each hit is rounded up.
    std::uint8_t damagePercent = 0;
    /// What kind of lead the record is: `body`, `door`, `light`, `object`, `alarm` or the type of a noise. It is empty
    /// for a sighting of anything else.
    Symbol tag;

    /// Returns true if the entity has been spotted and is still visible.
    [[nodiscard]] bool inSight() const { return sighting && inView; }
    /// Returns true if the NPC currently sees or touches the entity.
    [[nodiscard]] bool present() const { return inSight() || touching; }

    /// Returns the strength at the time `now`. It decays linearly from `strength` at `time` to 0 at `until`.
    [[nodiscard]] float strengthAt(Duration now) const {
        if (now >= until) return 0;
        return strength * static_cast<float>((until - now).inSeconds() / (until - time).inSeconds());
    }
};

/// A squad assignment: the target, slot and attack token that a squad gives to one member.
struct Advice {
    /// The enemy that the member should engage.
    Entity target;
    /// Where the member should stand, in world space.
    Vec3 position;
    /// Whether the member holds an attack token. False while it waits for its turn.
    bool mayAttack = true;
};

/// Where a squad's search sends one member.
struct SearchGoal {
    Vec3 position;
    /// The smart object to check there, or null if a look is enough.
    Entity hidingPlace;
};

} // namespace wits
