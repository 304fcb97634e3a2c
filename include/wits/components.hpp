// Scene nodes and their components. Each struct has the same fields as the JSON component of the same name. Distances
// are in metres and speeds in metres per second.
#pragma once

#include "wits/custom.hpp"
#include "wits/json.hpp"
#include "wits/navigation.hpp"
#include "wits/plans.hpp"
#include "wits/preset.hpp"

#include <memory>

namespace wits {

/// A reference to an entity, by handle or by name. A name is resolved when the reference is used, so it can refer to an
/// entity that is spawned later.
struct EntityRef {
    EntityRef() = default;
    EntityRef(Entity handle) : entity(handle) {}
    EntityRef(std::string nodeName) : name(std::move(nodeName)) {}
    EntityRef(const char* nodeName) : name(nodeName) {}

    /// Returns true if a handle or a name is set. It does not check that the entity exists.
    explicit operator bool() const { return entity || !name.empty(); }

    Entity entity;
    std::string name;
};

/// A collision channel: something that an obstacle can block.
enum class Passage : std::uint8_t { walk = 0, sight = 1, shot = 2, light = 3, sound = 4 };

/// A kind of mistake that a player would notice in an NPC. `BlunderDetector` in `wits/playtest.hpp` finds them. The
/// values are in order of severity, with the worst first. Later releases may add values.
enum class BlunderKind : std::uint8_t {
    freeKill = 0,            ///< It dies or loses half its health with no useful response.
    ignoredDamage = 1,       ///< It shows no reaction to being hurt.
    insideGeometry = 2,      ///< Its body is inside a wall, an obstacle or the terrain.
    stuck = 3,               ///< It tries to move and makes no progress.
    unreachableWaypoint = 4, ///< No path leads to a waypoint of its patrol route.
    futileAttack = 5,        ///< It keeps making attacks that cannot land.
    friendlyFire = 6,        ///< It hurts its allies.
    targetThrash = 7,        ///< It keeps switching between targets.
    jitter = 8,              ///< It rapidly reverses its movement or its turning.
    stateFlicker = 9,        ///< It rapidly changes state.
};

struct Component;

namespace detail {
struct ChunkData;
}

namespace component {

/// A piece of a streamed level, placed at its node. The ground exists for as long as the entity does, and joins the
/// ground beside it. The node must not be rotated or scaled. Copies share one immutable level, and may be used on any
/// thread. `readChunk` in `wits/scene.hpp` makes one from a file.
struct LevelChunk {
    LevelChunk() = default;
    explicit LevelChunk(Navigation navigation);

    /// Opaque. It is null for an empty chunk, which a world rejects.
    std::shared_ptr<const detail::ChunkData> data;
};

/// An off-mesh link from its node to another point, such as a ladder, on any kind of ground. One body crosses at a
/// time, and the others queue.
struct Link {
    /// The far end, in world space.
    Vec3 to;
    /// Whether the link can also be crossed from `to` back to the node.
    bool twoWay = false;
    /// The kind of link, which is the pose and the action of a body that crosses it, and its key in
    /// `Preset::Move::costs`. With `teleport`, a body does not pass through the space between the ends.
    Symbol tag = "link";
    /// How long a crossing takes. By default a body crosses at its own speed, and a teleport is instant.
    std::optional<Duration> seconds;
    /// The radius of the widest body that may cross. By default there is no limit.
    std::optional<float> maxRadius;
};

/// Something that NPCs use, such as a bed or an alarm bell: see `Mind::use`.
struct SmartObject {
    /// Where one user stands and which way it faces, relative to the node's position and yaw.
    struct Place {
        Vec3 offset;
        /// In radians. By default the user faces the node.
        std::optional<float> yaw;
    };
    /// The room for users: `count` places around the node, unless `places` lists them.
    struct Slots {
        int count = 1;
        std::vector<Place> places;
    };

    /// The tags by which NPCs look for it. Wits itself gives a meaning to `alarm`, `bed` and `hiding`.
    std::vector<Symbol> tags;
    Slots slots;
    /// How long a use takes. It defaults to 1 s or, with a `tree`, to as long as that runs.
    std::optional<Duration> seconds;
    /// The user's pose during the use.
    Symbol pose;
    /// The teams and tags of the NPCs that may use it. If it is empty, all may.
    std::vector<Symbol> usableBy;
    /// The values that a completed use writes to the user's blackboard.
    std::vector<std::pair<std::string, Value>> blackboard;
    /// The commands that a completed use sends, as JSON. In them, `$user` and `$object` name those two entities.
    std::vector<Json> commands;
    /// The name of a behaviour tree that the user runs during the use. The use ends with the tree's result.
    std::string tree;
    /// For an `alarm`: the distance within which the user's allies are alerted, and in which only one of them
    /// raises an alarm.
    float alarmRadius = 100;
    /// The needs that a completed use lowers, each with the amount.
    std::vector<std::pair<Symbol, float>> satisfies;
    /// The actions that the object offers to the `ai.plan` nodes of NPCs nearby. A use carries one out.
    std::vector<PlanAction> actions;
};

/// A static obstacle. Wits does not simulate physics, so it moves only by command.
struct PhysicsBody {
    /// The obstacle's collision shape, centred on the node.
    struct Shape {
        /// Only `box` is supported. Any other shape blocks nothing.
        std::string type = "box";
        /// Half the box's size along each local axis, before the node's scale.
        Vec3 halfExtents{0.5F, 0.5F, 0.5F};
    };

    Shape shape;
    /// The collision channels that the obstacle blocks.
    std::vector<Passage> blocks{Passage::walk, Passage::sight, Passage::shot, Passage::light, Passage::sound};
};

/// A box obstacle that blocks only while it is closed. `SetDoor` opens and closes it.
struct Door {
    /// Half the door's size along each local axis, before the node's scale.
    Vec3 halfExtents{0.5F, 1, 0.1F};
    /// Whether the door starts open.
    bool open = false;
    /// The collision channels that the closed door blocks.
    std::vector<Passage> blocks{Passage::walk, Passage::sight, Passage::shot, Passage::light, Passage::sound};
    /// The teams and tags of the characters whose paths lead through the closed door, and who open it.
    std::vector<Symbol> opensFor;
    /// How long a character takes to open it.
    Duration openSeconds = Duration::seconds(0.5);
    /// Whether a character that has opened it closes it again, after the last of its allies has passed.
    bool closeBehind = false;
    /// Whether characters fail to open it. Each learns that only by trying.
    bool locked = false;
    /// Whether NPCs investigate it if they see that `open` has changed.
    bool noticed = false;
};

/// A region with its own pathfinding cost: a box or a circle. Set exactly one of `halfExtents` and `radius`.
struct Area {
    std::optional<Vec3> halfExtents;
    std::optional<float> radius;
    /// The key under which `Preset::Move::costs` gives the cost.
    Symbol tag;
};

/// A capsule that can follow paths and avoids other bodies. Unset members come from the NPC's preset, if it has one.
struct Body {
    /// Defaults to 0.4 m without a preset.
    std::optional<float> radius;
    /// Defaults to 1.8 m without a preset.
    std::optional<float> height;
    /// The walking speed, used when a move specifies none.
    float speed = 1.8F;
    /// Degrees per second. Defaults to 360 without a preset. If set, it also replaces `Traits::viewTurnRate`.
    std::optional<float> turnRate;
    /// With `Agency::host`, Wits only computes `wits::Body::wantedVelocity` and `wantedYaw`. The game moves the entity
    /// and reports the result with `SetPose`.
    Agency movedBy = Agency::wits;
};

/// Marks an entity as a player. NPCs perceive it, it makes footstep noise, and it wakes nearby dormant NPCs.
struct Player {
    Symbol team = "players";
    /// Tags that NPCs' engagement rules can match.
    std::vector<Symbol> tags;
    /// What the player can do with `UseAbility`.
    std::vector<Ability> abilities;
};

/// Makes an entity walk between waypoints, without needing a brain.
struct Patrol {
    /// What happens after the last waypoint: return to the first, reverse direction, or stop.
    enum class Style : std::uint8_t { loop = 0, pingPong = 1, once = 2 };

    /// The waypoints in order, in world space.
    std::vector<Vec3> stops;
    Style style = Style::loop;
    /// The wait at each waypoint.
    Duration dwellSeconds = Duration::seconds(1);
    float speed = 1.8F;
    /// The minimum time between two path searches.
    Duration repathInterval = Duration::seconds(1);
    /// The distance from a path corner at which the entity turns toward the next.
    float waypointRadius = 0.3F;
};

/// Makes an entity pursue another, without needing a brain or perception.
struct Chase {
    /// The entity to pursue. If empty, the chaser waits.
    EntityRef target;
    float speed = 2.5F;
    /// The minimum time between two path searches.
    Duration repathInterval = Duration::seconds(0.5);
    /// The distance from a path corner at which the entity turns toward the next.
    float waypointRadius = 0.3F;
};

/// Makes an entity run away from another, without needing a brain or perception.
struct Flee {
    EntityRef threat;
    /// The entity starts to flee when the threat is within this horizontal distance, unless a floor lies between them.
    float panicRadius = 6;
    /// The entity stops when the threat is this far away. Must be greater than `panicRadius`.
    float safeRadius = 12;
    /// How far ahead the entity picks each destination.
    float fleeDistance = 10;
    float speed = 3.5F;
    /// The minimum time between two path searches.
    Duration repathInterval = Duration::seconds(0.4);
    /// The distance from a path corner at which the entity turns toward the next.
    float waypointRadius = 0.3F;
};

/// The members that `BehaviorTree` and `StateMachine` have in common.
struct Logic {
    /// The name under which the behaviour tree or state machine was defined or registered. In a scene, its file path.
    std::string asset;
    /// The seed for random choices. By default it is derived from the entity's id.
    std::optional<std::int64_t> seed;
    bool enabled = true;
};
/// Ticks a behaviour tree on every step, without needing a preset.
struct BehaviorTree : Logic {};
/// Ticks a state machine on every step, without needing a preset.
struct StateMachine : Logic {};

/// Sight and hearing for an entity that has no `Brain`. The results are written to the entity's blackboard.
struct Perceiver {
    /// The names of the blackboard keys to write. An unset key is not written.
    struct Keys {
        /// Receives the nearest visible hostile entity, or else the one perceived most recently.
        std::optional<Symbol> target = "perception.target";
        /// Receives the target's last known position.
        std::optional<Symbol> targetPosition = "perception.target.position";
        /// Receives whether any hostile entity is visible.
        std::optional<Symbol> seesHostile = "perception.sees-hostile";
        /// Receives the number of visible hostile entities, at most eight.
        std::optional<Symbol> hostilesInSight = "perception.hostiles";
        /// Receives the position of the most recent noise.
        std::optional<Symbol> noisePosition = "perception.noise.position";
    };
    /// A perceiver's settings: the contents of a `*.perception.json` file.
    struct Settings {
        /// Unset for no sight.
        std::optional<Sight> sight = Sight{.range = 15, .angle = 60, .peripheralAngle = 180, .noticeTime = 0};
        /// The distance at which a noise of radius 10 m is heard, or 0 for no hearing.
        float hearingRange = 10;
        /// The fraction of the hearing range that remains through a wall.
        float muffledBy = 0.5F;
        /// How long a perception record is kept.
        Duration forgetAfter = Duration::seconds(10);
        /// The time between two perception updates, or 0 for every step.
        Duration updateInterval = Duration::seconds(0.2);
        Keys keys;
    };

    /// The entity's team.
    Symbol faction;
    Settings settings;
    /// The name of a perception document to use instead of `settings`.
    std::string asset;
};

/// Makes an entity a target for perception. Unset members come from a `Player` or `Brain` on the same node, if any.
struct Perceivable {
    /// The entity's team.
    Symbol faction;
    /// If false, the entity cannot be seen.
    bool visible = true;
    /// Multiplies the rate at which observers become aware of the entity. Use less than 1 for crouching or a disguise.
    float visibility = 1;
    /// The entity's height, which places the default sample points.
    std::optional<float> height;
    /// Up to 16 targets for line-of-sight tests, relative to the entity's feet and facing. Defaults to chest and head.
    std::vector<Vec3> samplePoints;
    /// Tags that NPCs' engagement rules can match.
    std::optional<std::vector<Symbol>> tags;
    /// Whether NPCs can discover the entity's corpse.
    bool whenDead = false;
    /// Whether NPCs investigate the entity as something that has been left lying about. Not for characters.
    bool noticed = false;
};

/// The world's table of relations between teams. "Faction" and "team" mean the same. Without this component, different
/// teams are hostile, except for the team `neutral`.
struct Factions {
    /// The relation of the team `from` toward the team `to`.
    struct Row {
        Symbol from;
        Symbol to;
        Relation relation = Relation::hostile;
        /// Whether the relation also holds in the opposite direction.
        bool mutual = true;
    };

    std::vector<Row> relations;
    /// The relation between two different teams that no row lists.
    Relation otherwise = Relation::neutral;
    /// The relation between members of one team.
    Relation sameFaction = Relation::friendly;
    /// The name of a factions document to use instead of the other members.
    std::string asset;
};

/// Makes an entity a complete NPC, with the body, perception, combat settings and decision logic of a preset.
struct Brain {
    /// The name of the preset. Defaults to `guard`, except that an NPC with a `script` then has a plain body and no
    /// senses.
    Symbol preset;
    /// Preset keys to override for this NPC only. Must not contain `base`.
    Json settings;
    /// Defaults to the preset's team.
    Symbol team;
    /// The patrol route. Without one, a patrolling NPC stands at its home position.
    Route route;
    /// Tags that other NPCs' engagement rules can match, in addition to `Preset::bodyTags`.
    std::vector<Symbol> tags;
    /// Whether perception and decision making start enabled: see `SetActive`.
    bool active = true;
    /// The seed for random choices. By default it is derived from the entity's id.
    std::optional<std::int64_t> seed;
    /// NPCs of the same group flock together and share sightings at any distance.
    Symbol group;
    /// The entity that this NPC follows and defends.
    EntityRef leader;
    /// Whether the NPC gets the health of its preset.
    bool addHealth = true;
    /// With `Agency::host`, the game carries out attacks, named actions and off-mesh link traversals: see
    /// `Mind::request`.
    Agency actedBy = Agency::wits;
    /// The NPC's territory. Defaults to the preset's.
    std::optional<Leash> leash;
    /// The centre of a circular territory. Defaults to the NPC's home position.
    std::optional<Vec3> leashCenter;
    /// The name of the squad that coordinates this NPC in combat, if any.
    Symbol squad;
    /// The role in a squad: `melee`, `ranged`, `healer` or one that the game defines. By default it is inferred from
    /// the actions that the brain can perform.
    Symbol role;
    /// The id of a Lua brain to run instead of the preset's brain.
    Symbol script;
    /// Whether the NPC becomes dormant while no player is near. Defaults to true for Lua brains only.
    std::optional<bool> sleeps;
    /// The initial values of blackboard keys, which override those of the brain. They are set again on respawning.
    std::vector<std::pair<std::string, Value>> blackboard;
};

/// Gives an entity health. It replaces the whole of a preset's `combat.health`.
using wits::Health;

/// The settings of the squad that has the same name as this component's node.
struct Squad {
    /// The number of members that may hold the token `name` at a time: see `Mind::takeToken`.
    struct Token {
        Symbol name;
        int count = 1;
    };
    /// How the members move together. Give either a shape or offsets.
    struct Formation {
        enum class Shape : std::uint8_t { none = 0, line = 1, column = 2, wedge = 3 };

        Shape shape = Shape::none;
        /// The followers' places in the leader's own space, where +Z is ahead.
        std::vector<Vec3> offsets;
    };

    /// `encircle`, `fireteam`, `none` or a name in `Registry::tactics`.
    Symbol tactic = "encircle";
    /// The radius of the ring around the target, or 0 for within the members' reach. It grows if they do not fit.
    float radius = 0;
    /// The maximum number of members that attack one target at a time, or 0 for no limit.
    int maxAttackers = 0;
    /// A visible friendly NPC with no squad joins when it is this close to a member. 0 disables recruiting.
    float recruitRadius = 0;
    /// The squad merges with a friendly squad that comes this close. 0 disables merging.
    float mergeRadius = 0;
    /// There is one of each token that neither this nor the tactic lists.
    std::vector<Token> tokens;
    Formation formation;
    /// The name of the entity that leads the formation. By default, and after its death, the first member does.
    std::string formationLeader;
};

/// A sphere or a box that damages the entities inside it, such as a fire. Damage is applied every 0.5 s. For
/// pathfinding it is an area whose tag is the first of `tags`, or else `damageType`.
struct Hazard {
    float radius = 1;
    float damagePerSecond = 10;
    Symbol damageType = "fire";
    /// Tags that NPCs' engagement rules can match.
    std::vector<Symbol> tags;
    /// The intensity of the light that the hazard emits, or 0 for none.
    float light = 0;
    /// The time until the hazard is despawned. By default it is permanent.
    std::optional<Duration> lifetime;
    /// If set, the hazard is a box of twice this size instead of a sphere, and `radius` is ignored.
    std::optional<Vec3> halfExtents;
    /// The hazard spares this entity and its friends. The default is the owner of the `Spawn` command.
    EntityRef owner;
};

/// A light source, which affects how well NPCs see. A world with no lights is fully lit.
struct Light {
    enum class Type : std::uint8_t { ambient = 0, directional = 1, point = 2, spot = 3 };
    /// A part of each day, in hours after midnight. It runs across midnight if `to` is less than `from`.
    struct Hours {
        double from = 0;
        double to = 24;
    };

    Type type = Type::point;
    /// The light level that the source adds, where 1 is fully lit.
    float intensity = 1;
    /// Red, green and blue. The colour's luminance scales the intensity.
    Vec3 color{1, 1, 1};
    /// The distance at which a point or spot light fades to zero.
    float range = 10;
    /// For a directional light, the direction toward the source. For a spot light, the direction of the beam. By
    /// default both shine straight down.
    std::optional<Vec3> direction;
    /// The full angle of a spot light's cone, in degrees.
    float angle = 60;
    /// Whether the light starts switched on: see `SetLight`.
    bool on = true;
    /// Whether NPCs investigate a point or spot light if they see that `on` has changed.
    bool noticed = false;
    /// If set, the clock switches the light on at `from` and off at `to`, and `on` is ignored.
    std::optional<Hours> hours;
};

/// Makes a noise at regular intervals.
struct NoiseMaker {
    /// The time between two noises, or 0 for no noises.
    Duration interval = Duration::seconds(5);
    /// The maximum distance of each noise from the node.
    float scatter = 0;
    /// The noise type: see `Noise::kind`.
    Symbol kind = "bottle";
    /// How far each noise carries. Defaults to the radius of its type.
    std::optional<float> radius;
};

/// Spawns `count` entities at random walkable positions. The placement is deterministic.
struct Spawner {
    int count = 1;
    /// The components of each entity. Must not include another spawner.
    std::vector<Component> components;
    /// The maximum distance from this node. By default entities are placed anywhere in the level.
    std::optional<float> radius;
    /// The number of waypoints in each entity's random patrol route, from 0 to 256.
    int routeStops = 0;
    /// The maximum distance of those waypoints from the entity's starting position.
    float routeRadius = 20;
};

/// Marks blunders as intended, so that tests and audits do not report them. It does not affect NPCs. On an NPC it
/// covers that NPC, and on any other node all NPCs.
struct Waiver {
    std::vector<BlunderKind> blunders;
    /// If set, the waiver instead covers any NPC within this distance of the node.
    std::optional<float> radius;
    /// Why the behaviour is intended, for readers of the scene.
    std::string reason;
};

/// Settings for the whole world, whichever node has the component.
struct Settings {
    /// Dormancy, and the scheduling and resource limits of Lua brains.
    struct Scripts {
        /// How long a sector of 16 by 16 tiles stays awake after the last nearby player leaves.
        double sectorIdleGraceSeconds = 60;
        /// The limits on the delay between two calls of a brain's `think` hook.
        int minTickMilliseconds = 100;
        int maxTickMilliseconds = 60'000;
        /// The maximum number of Lua brains that run in one step.
        int maxBrainsPerLoop = 100;
        /// The maximum number of events delivered to a brain each time that it runs.
        int maxEventsPerBrainWake = 16;
        /// The capacity of a brain's event queue. A full queue drops the oldest event of the lowest priority.
        int maxMailboxEvents = 64;
        /// The maximum number of Lua instructions for loading a file, and for each hook call.
        int instructionBudget = 50'000;
        /// The memory limit for all scripts in the world together.
        int memoryBudgetMiB = 64;
        /// Whether a mark at the start of a script's speech makes it a whisper, a yell or an emote, as in Moongate.
        bool speechMarks = false;
    };

    /// AI level of detail (LOD). An NPC's perception and AI tick rates halve each time that its distance from the
    /// nearest player doubles.
    struct Detail {
        /// The distance at which the rates first halve. 0 disables LOD.
        float distance = 0;
        /// The maximum divisor of the rates, from 1 to 64.
        int slowest = 8;
    };

    /// The time of day, which schedules, needs and lights follow.
    struct Clock {
        /// The time at which the clock starts, in hours after midnight.
        double start = 8;
        /// The world time that a day takes, or 0 for a clock that only `SetClock` moves.
        Duration dayLength = Duration::seconds(1'200);
    };

    /// Perception updates per second for each brain.
    float senseRate = 10;
    /// AI ticks per second for each brain.
    float thinkRate = 15;
    /// A player at or below this speed makes no footstep noise.
    float quietSpeed = 1.2F;
    /// A player at or above this speed makes running footsteps.
    float runSpeed = 4;
    /// The noise radius of a walking footstep.
    float walkNoise = 5;
    /// The noise radius of a running footstep.
    float runNoise = 11;
    /// The time between two footsteps.
    Duration footstepInterval = Duration::seconds(0.3);
    /// How long a noise stays in the debug view.
    Duration noiseLife = Duration::seconds(1);
    /// The maximum number of sight updates in one step, or 0 for no limit.
    int maxLooksPerStep = 0;
    /// The units of pathfinding work allowed in one step, per 10,000 bodies. Further requests wait for a later step.
    int routeBudget = 40'000;
    /// The units of pathfinding work allowed in one step for propagating noise around corners.
    int noiseBudget = 20'000;
    /// Whether friendly entities can damage each other.
    bool friendlyFire = false;
    /// How long the game has to finish a requested action before it is cancelled.
    Duration actionTimeout = Duration::seconds(5);
    /// In multiplayer, the cap on one hit or heal received from another peer.
    float maxRemoteDamage = 1'000;
    Scripts scripts;
    Detail detail;
    /// How many navmesh tiles are baked in one step, on average, for a new size of body or a chunk that is not baked.
    float bakeBudget = 0.5F;
    /// The work that position queries may do in one step, in the units of `routeBudget`.
    int queryBudget = 40'000;
    /// If unset, the clock runs with the defaults.
    std::optional<Clock> clock;
};

} // namespace component

/// Any component. It converts implicitly from each component struct.
struct Component {
    /// The component types. `std::monostate` is an empty component, and `CustomData` is one of the game's own. Later
    /// releases may add alternatives.
    using Kind =
        std::variant<std::monostate, component::PhysicsBody, component::Body, component::Player, component::Patrol,
                     component::Chase, component::Flee, component::BehaviorTree, component::StateMachine,
                     component::Perceiver, component::Perceivable, component::Factions, component::Brain,
                     component::Spawner, component::Settings, component::Door, component::Area, component::Health,
                     component::Hazard, component::Light, component::NoiseMaker, component::Squad, component::Waiver,
                     component::LevelChunk, component::Link, component::SmartObject, CustomData>;

    Component() = default;
    template <class T>
        requires(!std::is_same_v<T, Component> && std::is_constructible_v<Kind, T>)
    Component(T value) : kind(std::move(value)) {}

    Kind kind;
};

/// A node's position, rotation and scale, relative to its parent.
struct Transform {
    Vec3 position;
    /// Euler angles in radians, about X, then Y, then Z.
    Vec3 rotation;
    /// Scales the node's boxes and its children.
    Vec3 scale{1, 1, 1};
};

/// A scene node: the description from which an entity is spawned.
struct Node {
    /// The name by which commands and `World::find` refer to the entity. It is optional, and must be unique.
    std::string name;
    Transform transform;
    std::vector<Component> components;
    /// Nodes placed relative to this one when it is spawned. They do not follow it afterwards.
    std::vector<Node> children;
};

} // namespace wits
