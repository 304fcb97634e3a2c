// What a scene's nodes are made of. Each struct mirrors the JSON component of the same name, key for key.
#pragma once

#include "wits/json.hpp"
#include "wits/navigation.hpp"
#include "wits/preset.hpp"

namespace wits {

/// An entity, by handle or by name. A name is looked up when it is used, so it may be of one that is spawned later.
struct EntityRef {
    EntityRef() = default;
    EntityRef(Entity handle) : entity(handle) {}
    EntityRef(std::string nodeName) : name(std::move(nodeName)) {}
    EntityRef(const char* nodeName) : name(nodeName) {}

    explicit operator bool() const { return entity || !name.empty(); }

    Entity entity;
    std::string name;
};

/// What an obstacle can stop.
enum class Passage : std::uint8_t { walk = 0, sight = 1, shot = 2, light = 3, sound = 4 };

struct Spline {
    enum class Mode : std::uint8_t { catmullRom = 0, linear = 1 };

    std::vector<Vec3> points;
    /// A closed one is walked round and round, and an open one there and back.
    bool closed = false;
    Mode mode = Mode::catmullRom;
};

/// A character's round: a list of stops, or a spline.
struct Route {
    std::vector<Vec3> stops;
    std::optional<Spline> spline;
    float spacing = 1.5F;
    /// Whether it stops at a spline's placed points.
    bool pause = true;
};

struct Component;

namespace component {

struct PhysicsBody {
    struct Shape {
        std::string type = "box";
        Vec3 halfExtents{0.5F, 0.5F, 0.5F};
    };

    Shape shape;
    std::vector<Passage> blocks{Passage::walk, Passage::sight, Passage::shot, Passage::light, Passage::sound};
};

/// A box while it is shut.
struct Door {
    Vec3 halfExtents{0.5F, 1, 0.1F};
    bool open = false;
    std::vector<Passage> blocks{Passage::walk, Passage::sight, Passage::shot, Passage::light, Passage::sound};
};

/// Ground that a preset's `move.costs` weighs. Give one of `halfExtents` and `radius`.
struct Area {
    std::optional<Vec3> halfExtents;
    std::optional<float> radius;
    Symbol tag;
};

/// An absent value is the preset's, or else 0.4 m, 1.8 m and 360 degrees a second.
struct Body {
    std::optional<float> radius;
    std::optional<float> height;
    float speed = 1.8F;
    std::optional<float> turnRate;
    Agency movedBy = Agency::wits;
};

struct Player {
    Symbol team = "players";
    std::vector<Symbol> tags;
};

struct Patrol {
    enum class Style : std::uint8_t { loop = 0, pingPong = 1, once = 2 };

    std::vector<Vec3> stops;
    Style style = Style::loop;
    Duration dwellSeconds = Duration::seconds(1);
    float speed = 1.8F;
    Duration repathInterval = Duration::seconds(1);
    float waypointRadius = 0.3F;
};

struct Chase {
    EntityRef target;
    float speed = 2.5F;
    Duration repathInterval = Duration::seconds(0.5);
    float waypointRadius = 0.3F;
};

struct Flee {
    EntityRef threat;
    float panicRadius = 6;
    float safeRadius = 12;
    float fleeDistance = 10;
    float speed = 3.5F;
    Duration repathInterval = Duration::seconds(0.4);
    float waypointRadius = 0.3F;
};

/// What `BehaviorTree` and `StateMachine` share.
struct Logic {
    /// The name under which the tree or machine was defined or registered; in a scene, its path.
    std::string asset;
    std::optional<std::int64_t> seed;
    bool enabled = true;
};
struct BehaviorTree : Logic {};
struct StateMachine : Logic {};

struct Perceiver {
    /// The blackboard keys that it writes. An absent one is not written.
    struct Keys {
        std::optional<Symbol> target = "perception.target";
        std::optional<Symbol> targetPosition = "perception.target.position";
        std::optional<Symbol> seesHostile = "perception.sees-hostile";
        std::optional<Symbol> hostilesInSight = "perception.hostiles";
        std::optional<Symbol> noisePosition = "perception.noise.position";
    };
    struct Settings {
        std::optional<Sight> sight = Sight{.range = 15, .angle = 60, .peripheralAngle = 180, .noticeTime = 0};
        float hearingRange = 10;
        float muffledBy = 0.5F;
        Duration forgetAfter = Duration::seconds(10);
        Duration updateInterval = Duration::seconds(0.2);
        Keys keys;
    };

    Symbol faction;
    Settings settings;
    /// A document to take the settings from instead.
    std::string asset;
};

/// An absent value is what a `Player` or `Brain` on the same node has, or else the default.
struct Perceivable {
    Symbol faction;
    bool visible = true;
    float visibility = 1;
    std::optional<float> height;
    /// Relative to its feet and facing; by default its chest and head.
    std::vector<Vec3> samplePoints;
    std::optional<std::vector<Symbol>> tags;
    bool whenDead = false;
};

struct Factions {
    struct Row {
        Symbol from;
        Symbol to;
        Relation relation = Relation::hostile;
        bool mutual = true;
    };

    std::vector<Row> relations;
    Relation otherwise = Relation::neutral;
    Relation sameFaction = Relation::friendly;
    /// A document to take all of the above from instead.
    std::string asset;
};

struct Brain {
    /// The guard, unless it has a script: then it has no senses, and a plain body.
    Symbol preset;
    /// Merged over the preset, for this one character.
    Json settings;
    /// The preset's, unless given.
    Symbol team;
    Route route;
    std::vector<Symbol> tags;
    bool active = true;
    std::optional<std::int64_t> seed;
    Symbol group;
    EntityRef leader;
    bool addHealth = true;
    Agency actedBy = Agency::wits;
    /// The preset's, unless given.
    std::optional<Leash> leash;
    /// Its home, unless given.
    std::optional<Vec3> leashCenter;
    Symbol squad;
    /// `melee`, `ranged`, `healer` or a game's own. Unless given, it follows from what its brain can do.
    Symbol role;
    /// The id of a Lua brain, which runs in place of the preset's.
    Symbol script;
    /// Whether it stops while no player is near. Unless given, only a script does.
    std::optional<bool> sleeps;
};

using wits::Health;

/// Tunes the squad that has its node's name.
struct Squad {
    Symbol tactic = "encircle";
    /// Of the ring; 0 for within the members' reach. It widens if they would not fit.
    float radius = 0;
    /// How many may attack one target at a time; 0 for all.
    int maxAttackers = 0;
    float recruitRadius = 0;
    float mergeRadius = 0;
};

struct Hazard {
    float radius = 1;
    float damagePerSecond = 10;
    Symbol damageType = "fire";
    std::vector<Symbol> tags;
    /// How brightly it shines.
    float light = 0;
    /// For ever, unless given.
    std::optional<Duration> lifetime;
};

struct Light {
    enum class Type : std::uint8_t { ambient = 0, directional = 1, point = 2, spot = 3 };

    Type type = Type::point;
    float intensity = 1;
    Vec3 color{1, 1, 1};
    float range = 10;
    /// Toward the sun, or along a spot's beam. By default both shine straight down.
    std::optional<Vec3> direction;
    float angle = 60;
    bool on = true;
};

struct NoiseMaker {
    Duration interval = Duration::seconds(5);
    float scatter = 0;
    Symbol kind = "bottle";
    std::optional<float> radius;
};

struct Spawner {
    int count = 1;
    std::vector<Component> components;
    /// The whole level, unless given.
    std::optional<float> radius;
    int routeStops = 0;
    float routeRadius = 20;
};

/// For the whole world, whichever node carries it.
struct Settings {
    struct Scripts {
        double sectorIdleGraceSeconds = 60;
        int minTickMilliseconds = 100;
        int maxTickMilliseconds = 60'000;
        int maxBrainsPerLoop = 100;
        int maxEventsPerBrainWake = 16;
        int maxMailboxEvents = 64;
        int instructionBudget = 50'000;
        int memoryBudgetMiB = 64;
    };

    /// A character looks and thinks half as often for each doubling of its distance from the nearest player.
    struct Detail {
        /// Where the first halving begins; 0 for no detail levels.
        float distance = 0;
        /// The most by which the rates are divided.
        int slowest = 8;
    };

    float senseRate = 10;
    float thinkRate = 15;
    float quietSpeed = 1.2F;
    float runSpeed = 4;
    float walkNoise = 5;
    float runNoise = 11;
    Duration footstepInterval = Duration::seconds(0.3);
    Duration noiseLife = Duration::seconds(1);
    int maxLooksPerStep = 0;
    int routeBudget = 40'000;
    int noiseBudget = 20'000;
    bool friendlyFire = false;
    Duration actionTimeout = Duration::seconds(5);
    float maxRemoteDamage = 1'000;
    Scripts scripts;
    Detail detail;
};

} // namespace component

/// Any one component. More kinds will be added.
struct Component {
    using Kind =
        std::variant<std::monostate, component::PhysicsBody, component::Body, component::Player, component::Patrol,
                     component::Chase, component::Flee, component::BehaviorTree, component::StateMachine,
                     component::Perceiver, component::Perceivable, component::Factions, component::Brain,
                     component::Spawner, component::Settings, component::Door, component::Area, component::Health,
                     component::Hazard, component::Light, component::NoiseMaker, component::Squad>;

    Component() = default;
    template <class T>
        requires(!std::is_same_v<T, Component> && std::is_constructible_v<Kind, T>)
    Component(T value) : kind(std::move(value)) {}

    Kind kind;
};

/// Relative to the parent node.
struct Transform {
    Vec3 position;
    Vec3 rotation; ///< Radians about X, then Y, then Z.
    Vec3 scale{1, 1, 1};
};

struct Node {
    std::string name;
    Transform transform;
    std::vector<Component> components;
    std::vector<Node> children;
};

} // namespace wits
