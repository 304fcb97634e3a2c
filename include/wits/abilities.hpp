// Abilities, threat tables and evading: the settings of a preset that decide how it fights. Distances are in metres.
#pragma once

#include "wits/json.hpp"
#include "wits/types.hpp"

#include <optional>

namespace wits {

/// Something that an NPC or a player can do in a fight, such as a blow, a spell or a grenade.
struct Ability {
    /// Whom an NPC uses the ability on, among those in range.
    enum class Target : std::uint8_t {
        enemy = 0, ///< Its own target.
        ally = 1,  ///< The ally with the lowest fraction of its health, which may be itself.
        self = 2,
        nearest = 3, ///< This and the following rules choose among the enemies that it perceives.
        furthest = 4,
        random = 5,
        casting = 6, ///< An enemy whose wind-up can be interrupted.
    };
    enum class Delivery : std::uint8_t { instant = 0, projectile = 1, lob = 2 };
    /// The ground that the ability affects. Set at most one member. With none, it affects only its target.
    struct Area {
        /// The radius of a circle around the target.
        std::optional<float> circle;
        /// The full angle, in degrees, of a cone from the user toward the target. Its length is `range`.
        std::optional<float> cone;
        /// The width of a line from the user toward the target. Its length is `range`.
        std::optional<float> line;
    };
    struct Slow {
        /// The fraction of its speed that the victim loses.
        float fraction = 0.5F;
        Duration seconds = Duration::seconds(3);
    };

    /// The ability's key in JSON, and the `action` of its events.
    Symbol name;

    /// How long the user stands and telegraphs the ability before it takes effect.
    Duration windUp;
    /// How long the user stands afterwards.
    Duration recover;
    /// The time from its taking effect, or being interrupted, until it is ready again.
    Duration cooldown;
    /// The number of uses before a reload, or 0 for no limit.
    int charges = 0;
    /// The time from the last charge until all are back. By default they never come back.
    std::optional<Duration> reload;
    /// Whether `Interrupt`, a stun or the user's own change of mind cancels the wind-up.
    bool interruptible = true;

    /// Defaults to the preset's `combat.reach` for an instant blow, and otherwise to its `combat.range`.
    std::optional<float> range;
    float minRange = 0;
    Target target = Target::enemy;

    Delivery delivery = Delivery::instant;
    /// The speed of a projectile or a lob, in metres per second. A projectile with 0 arrives at once.
    float speed = 15;
    /// The time from a lob's landing until it takes effect.
    Duration fuse;
    Area area;

    float damage = 0;
    Symbol damageType = "physical";
    /// An area heals the user's side. An ability that damages a single target heals its user.
    float heal = 0;
    Duration stun;
    std::optional<Slow> slow;
    /// How far the victims are pushed away.
    float knockback = 0;
    /// The threat that it adds to its victims' tables, besides that of its damage.
    float threat = 0;
    /// How long its victims must attack the user.
    Duration taunt;
    /// A built-in noise type that it makes.
    Symbol noise;
    /// A scene node, as JSON, that it spawns where it takes effect. The node belongs to the user.
    Json spawn;
    /// The user's pose during the wind-up.
    Symbol pose = "windUp";
};

/// The rules of an NPC's threat table, which chooses its target.
struct ThreatSettings {
    /// The threat for each point of damage that the NPC takes.
    float damage = 1;
    /// The threat for each point healed of someone on the table. It is shared among the tables that hold that someone.
    float healing = 0.5F;
    /// An enemy takes over as the target with more than this many times its threat, if it is within melee reach.
    float switchAt = 1.1F;
    /// The same for an enemy that is further away.
    float switchAtRange = 1.3F;
    /// The fraction of its threat that each enemy loses in a second.
    float decay = 0;
};

/// One row of a threat table.
struct ThreatEntry {
    Entity who;
    float threat = 0;
};

/// When an NPC gives up a fight, goes home and resets.
struct EvadeSettings {
    /// How long the NPC puts up with being unable to reach any enemy.
    Duration after = Duration::seconds(5);
};

} // namespace wits
