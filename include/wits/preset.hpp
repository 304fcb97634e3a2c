// NPC presets: the settings that define a type of NPC. The default values are those of the built-in `guard`. Distances
// are in metres and speeds in metres per second.
#pragma once

#include "wits/abilities.hpp"
#include "wits/types.hpp"

#include <optional>
#include <vector>

namespace wits {

/// The relation of one team or entity toward another.
enum class Relation : std::uint8_t { hostile = 0, neutral = 1, friendly = 2 };

/// Who controls something: the library (`wits`), or the game that embeds it (`host`).
enum class Agency : std::uint8_t { wits = 0, host = 1 };

/// An NPC's attitude toward a perceived entity, as chosen by its engagement rules.
enum class Stance : std::uint8_t {
    attack = 0,   ///< The entity can become `Mind::enemy` and `Mind::target`.
    flee = 1,     ///< The entity can become `Mind::threat`.
    ignore = 2,   ///< The NPC does not react to the entity.
    approach = 3, ///< The entity can become `Mind::lead`, to be investigated.
};

/// Sight settings: a main view cone, and a wider peripheral one.
struct Sight {
    /// The range of the main cone.
    float range = 18;
    /// The field of view of the main cone: its full angle, in degrees.
    float angle = 110;
    /// The range of the peripheral cone, in which awareness grows half as fast.
    float peripheralRange = 5;
    /// The full angle of the peripheral cone, in degrees.
    float peripheralAngle = 200;
    /// The height of the eyes above the feet.
    float eyeHeight = 1.6F;
    /// Whether sight requires a clear line of sight. If false, the NPC sees through walls.
    bool lineOfSight = true;
    /// The seconds that it takes to become fully aware of a fully lit target at maximum range.
    float noticeTime = 1.5F;
    /// Whether targets in darkness are invisible to the NPC.
    bool needsLight = false;
    /// With `needsLight`, the minimum light level at which a target is visible, from 0 to 1.
    float lightThreshold = 0.3F;
    /// With `needsLight`, the distance within which a target is visible at any light level.
    float darkRange = 2;
};

/// Hearing settings.
struct Hearing {
    /// Multiplies the radius of each noise.
    float sensitivity = 1;
    /// The fraction of the hearing range that remains through a wall.
    float wallDamp = 0.5F;
    /// Whether noise also propagates along walkable paths, such as through an open door.
    bool aroundCorners = true;
};

/// Proximity sense settings.
struct Touch {
    /// The distance within which the NPC senses an entity in any direction, unless a wall is between them.
    float range = 1;
};

/// An NPC's senses. The NPC lacks any sense that is unset.
struct SenseSettings {
    std::optional<Sight> sight = Sight{};
    std::optional<Hearing> hearing = Hearing{};
    std::optional<Touch> touch = Touch{};
};

/// How many perception records an NPC keeps and for how long, and how far it shares them.
struct MemorySettings {
    /// How long a sighting is remembered.
    Duration forget = Duration::seconds(20);
    /// How long a noise is remembered.
    Duration forgetSound = Duration::seconds(8);
    /// The distance within which the NPC reports enemies to its allies. 0 disables sharing by distance.
    float share = 15;
    /// The maximum number of perception records, from 1 to 64.
    int spots = 8;
    /// How long full wariness, which clues raise, takes to fade. 0 disables wariness.
    Duration forgetWariness = Duration::seconds(120);
};

/// The pathfinding cost of the areas that have a given tag.
struct AreaCost {
    Symbol tag;
    /// Multiplies the distance travelled inside such an area. Infinity makes the area impassable.
    float multiplier = 1;
};

/// An NPC's territory: a circle, a polygon or, if neither is set, unlimited. The NPC ignores entities outside it unless
/// they attack it, and does not chase past its edge.
struct Leash {
    /// The radius around `component::Brain::leashCenter` or the home position, or 0 for no circle.
    float radius = 0;
    /// At least three vertices in world space, or empty for no polygon.
    std::vector<Vec3> polygon;
};

/// A multiplier for incoming damage of one type. 0 is immunity, and more than 1 is a weakness.
struct Resistance {
    Symbol damageType;
    float multiplier = 1;
};

/// An entity's health settings.
struct Health {
    /// What happens when health reaches zero.
    enum class Death : std::uint8_t {
        stay = 0,    ///< The entity remains as a corpse.
        remove = 1,  ///< The entity is despawned.
        respawn = 2, ///< The entity returns at its home position, with no perception records.
    };

    /// Maximum health. Written in JSON as `max`.
    float most = 100;
    std::vector<Resistance> resistances;
    /// Health regenerated per second.
    float regen = 0;
    Death death = Death::stay;
    /// The delay before respawning, with `Death::respawn`.
    Duration respawnAfter = Duration::seconds(5);
    /// With `Agency::host`, the game manages health: a hit or a heal only fires a `hit` event, and the game may respond
    /// with a `Damage` or `Heal` command.
    Agency keptBy = Agency::wits;
};

/// An NPC's difficulty and personality. The defaults are those of the `normal` difficulty. All members except
/// `reactionTime` and `viewTurnRate` range from 0 to 1.
struct Traits {
    /// The delay between acquiring a target and attacking it.
    Duration reactionTime = Duration::seconds(0.35);
    /// Shots spread in a cone whose half-angle is 12 degrees times (1 - `aimAccuracy`).
    float aimAccuracy = 0.7F;
    /// The fraction of the correct lead that is applied when aiming at a moving target.
    float aimSkill = 0.5F;
    /// The turn rate when facing a target, in degrees per second.
    float viewTurnRate = 360;
    /// `Preset::Combat::interval` and `keepAway` are multiplied by (1.5 - `aggression`).
    float aggression = 0.5F;
    /// An NPC that can retreat does so below 0.7 times this fraction of its maximum health.
    float selfPreservation = 0.5F;
    /// In target selection, the distance to an attacker is reduced by 0.9 times this fraction, and further as the
    /// attacker's damage adds up.
    float vengefulness = 0.5F;
    /// The NPC waits 5 seconds times this for a hidden target to reappear: see the nodes `ai.camp` and `ai.search`.
    float camping = 0.2F;
};

/// Rules of engagement, which decide an NPC's `Stance` toward each entity that it perceives.
struct Engagement {
    /// An NPC's response to being attacked.
    enum class Answer : std::uint8_t { fight = 0, flee = 1, ignore = 2 };

    /// The condition of a rule. Every member that is set must match, so an empty condition matches any entity.
    struct When {
        /// A tag that the other entity must have.
        Symbol tag;
        /// The team that the other entity must be on.
        Symbol team;
        /// The relation that the NPC must have toward the other entity.
        std::optional<Relation> relation;
        /// Whether the other entity must be moving faster than 0.2 m/s, or must not be. A noise counts as moving.
        std::optional<bool> moving;
    };
    /// The stance to take toward the entities that match a condition.
    struct Rule {
        When when;
        /// Written in JSON as `do`.
        Stance stance = Stance::attack;
    };

    /// The first rule that matches applies. If none does, the NPC attacks hostile entities and ignores the rest.
    std::vector<Rule> rules;
    /// Overrides `rules` toward an attacker, for as long as the NPC remembers the attacker.
    Answer whenAttacked = Answer::fight;
};

/// One line of speech.
struct SpeechLine {
    std::string text;
    /// Identifies the line in the `said` event, for voice and translation. It may be empty.
    Symbol id;
};

/// A line that an NPC says in some situation, and the answer of its nearest ally, if there is one.
struct BarkLine {
    SpeechLine line;
    std::optional<SpeechLine> reply;
};

/// A curve through a list of points, used as a patrol route.
struct Spline {
    /// The interpolation between points.
    enum class Mode : std::uint8_t { catmullRom = 0, linear = 1 };

    /// The control points, in world space. At least two are required.
    std::vector<Vec3> points;
    /// A closed spline is walked in a loop, and an open one back and forth.
    bool closed = false;
    Mode mode = Mode::catmullRom;
};

/// A patrol route: either a list of waypoints or a spline.
struct Route {
    /// The waypoints in order, in world space. Ignored if `spline` is set.
    std::vector<Vec3> stops;
    std::optional<Spline> spline;
    /// The distance between the points at which the spline is sampled.
    float spacing = 1.5F;
    /// Whether the NPC waits at each of the spline's control points.
    bool pause = true;
};

/// One part of an NPC's day, which lasts until the next begins. At most one of `use`, `route` and `tree` is set. An
/// entry with none of them is free time.
struct ScheduleEntry {
    /// The time of day at which it begins, in hours after midnight.
    double at = 0;
    /// A tag of the smart objects to use.
    Symbol use;
    std::optional<Route> route;
    /// The name of a behaviour tree or state machine to run.
    std::string tree;
    /// The state that the NPC reports. It defaults to the tag of `use`, or else to `route` or `tree`.
    Symbol label;
    /// Whether needs and conversations must wait. By default they wait only if `use` is `bed`.
    std::optional<bool> strict;
    /// With `use`, the greatest distance at which the NPC looks for an object.
    float within = 250;
};

/// Something that an NPC wants more as time passes, such as food. Its level runs from 0 (satisfied) to 1.
struct Need {
    Symbol name;
    /// The rise of the level in an hour of the clock.
    float perHour = 0.1F;
    /// The level at spawning.
    float start = 0;
    /// The level from which the NPC looks for an object that satisfies the need.
    float threshold = 0.6F;
    /// Multiplies the need's urgency, against that of other needs.
    float weight = 1;
};

/// What an NPC talks about with others.
struct Conversations {
    /// The dialogues that the NPC can open. It says the first line, and the two then take turns.
    std::vector<std::vector<SpeechLine>> dialogues;
    /// The mean time from the end of one conversation until the NPC is ready for another.
    Duration cooldown = Duration::seconds(60);
    /// The distance at which two NPCs that meet stop to talk, or 0 to talk only at smart objects.
    float distance = 3;
};

/// An NPC archetype: its senses, movement, combat settings, personality and brain.
struct Preset {
    /// A category in the preset catalogue.
    enum class Family : std::uint8_t { behaviour = 0, perception = 1, training = 2 };

    /// The NPC's appearance.
    struct Look {
        /// Hints for a game or the viewer. They do not affect the simulation.
        std::string color = "#8a8f98";
        std::string shape = "capsule";
        /// The height of the NPC's body.
        float height = 1.8F;
    };
    /// Movement settings.
    struct Move {
        /// The walking speed, or 0 for an NPC that never moves.
        float walk = 1.8F;
        /// The running speed.
        float run = 4.5F;
        /// The radius of the NPC's body.
        float radius = 0.4F;
        /// The turn rate toward the direction of movement, in degrees per second.
        float turnRate = 360;
        /// Pathfinding costs by the tag of an area or a link.
        std::vector<AreaCost> costs;
        /// The height above the ground at which the NPC flies, or 0 if it walks.
        float fly = 0;
        /// The maximum acceleration and braking in m/s², or 0 for no limit.
        float acceleration = 0;
        /// The radius of the tightest turn that the NPC makes while it has room, or 0 for no limit.
        float turnRadius = 0;
    };
    /// Settings of the `ai.patrol` node.
    struct Patrol {
        /// The wait at each waypoint.
        Duration wait = Duration::seconds(1);
    };
    /// Settings of the `ai.chase` node.
    struct Chase {
        /// How long the NPC keeps chasing a target that it no longer sees.
        Duration giveUp = Duration::seconds(3);
    };
    /// Settings of the `ai.search` node, which looks for a lost target.
    struct Search {
        /// The maximum duration of a search.
        Duration time = Duration::seconds(10);
        /// The number of locations to visit.
        int spots = 4;
        /// The maximum distance of those locations from where the search began.
        float radius = 6;
    };
    /// Combat settings.
    struct Combat {
        Health health;
        /// The damage of one melee attack or shot.
        float damage = 10;
        Symbol damageType = "physical";
        /// The melee range, from centre to centre. The NPC always reaches at least 0.5 m from body to body.
        float reach = 1.5F;
        /// The time between two attacks, at an aggression of 0.5.
        Duration interval = Duration::seconds(1);
        /// How long an attack is telegraphed before it lands or is fired.
        Duration windUp;
        /// The range at which the NPC shoots or heals.
        float range = 18;
        /// The preferred distance from an enemy, at an aggression of 0.5.
        float keepAway = 8;
        /// The projectile speed, or 0 for hitscan.
        float shotSpeed = 0;
        /// The health that one heal restores.
        float heal = 15;
        /// The number of shots that are fired in quick succession. The pause after them keeps the mean time between two
        /// shots at `interval`.
        int burst = 1;
    };

    /// The preset that this one inherits from. Objects are merged, and lists are replaced.
    Symbol base;
    /// The display name in the catalogue.
    std::string label;
    /// A summary of the NPC's behaviour, for the catalogue.
    std::string description;
    Family family = Family::behaviour;
    /// Tags for searching the catalogue.
    std::vector<std::string> tags;
    /// Tags that other NPCs' engagement rules can match, such as `flesh`.
    std::vector<Symbol> bodyTags;
    Look look;
    Symbol team = "enemies";
    /// The name of a built-in or registered brain, or the path of a behaviour tree, a state machine or a Lua brain.
    std::string brain = "guard";
    SenseSettings senses;
    MemorySettings memory;
    Move move;
    Patrol patrol;
    Chase chase;
    Search search;
    Leash leash;
    Combat combat;
    /// The NPC's difficulty and personality.
    Traits character;
    Engagement engagement;
    /// The lines to choose from, by the name of the situation.
    std::vector<std::pair<std::string, std::vector<BarkLine>>> barks;
    /// How long the NPC keeps quiet about a situation after it, or an ally in earshot, has spoken of it.
    Duration barkCooldown = Duration::seconds(8);
    std::vector<Ability> abilities;
    /// Whether the NPC gets out of the area of a hostile wind-up or lob that it sees.
    bool dodges = false;
    /// If set, a threat table chooses the NPC's target.
    std::optional<ThreatSettings> threat;
    std::optional<EvadeSettings> evade;
    /// The NPC's day. The entries may be in any order.
    std::vector<ScheduleEntry> schedule;
    std::vector<Need> needs;
    /// If set, the NPC talks with others that have it.
    std::optional<Conversations> conversations;
};

} // namespace wits
