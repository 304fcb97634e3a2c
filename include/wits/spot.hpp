#pragma once

#include "wits/components.hpp"

namespace wits {

/// One thing that a character knows: who was where, when, and how it found out.
struct Spot {
    /// Nobody, for a noise whose maker is unknown.
    Entity who;
    Vec3 position;
    /// As it was seen to move.
    Vec3 velocity;
    /// `sight`, `glimpse`, `told`, `sound`, `touch`, or a game's own sense.
    Symbol source;
    /// When it was at `position`.
    Duration time;
    /// When it was last known for sure, by sight, touch, an ally's word or a blow; long before the world began, if
    /// never.
    Duration seenAt;
    /// When it will be forgotten.
    Duration until;
    /// From 0 to 1, as of `time`.
    float strength = 0;
    /// From 0 to 1: how sure the eyes are.
    float awareness = 0;
    /// Toward `who`, as of `time`. An unknown maker of a noise counts as hostile.
    Relation relation = Relation::hostile;
    /// By its rules of engagement.
    Stance stance = Stance::attack;
    /// `who` has hurt it, which overrules those for as long as it remembers.
    bool attacker = false;
    /// It was found dead.
    bool dead = false;
    /// Whether it was in touch at the last look.
    bool touching = false;
    /// A player, once seen, is the last to be crowded out of memory.
    bool player = false;
    /// Between `spotted` and `lost`.
    bool sighting = false;
    /// Whether the last look fell on it, however unsure the eyes still are.
    bool inView = false;
    bool inFocus = false;
    /// A noise that calls for a look, whoever made it.
    bool alarming = false;
    bool dealtWith = false;
    /// `who` is a hazard, such as a fire.
    bool hazard = false;

    [[nodiscard]] bool inSight() const { return sighting && inView; }
    /// In plain sight, or in touch.
    [[nodiscard]] bool present() const { return inSight() || touching; }

    /// `strength`, faded toward `until`.
    [[nodiscard]] float strengthAt(Duration now) const {
        if (now >= until) return 0;
        return strength * static_cast<float>((until - now).inSeconds() / (until - time).inSeconds());
    }
};

/// What a character's squad suggests.
struct Advice {
    Entity target;
    Vec3 position;
    /// False while it is the turn of others.
    bool mayAttack = true;
};

} // namespace wits
