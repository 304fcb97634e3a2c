/* The C API of Wits, for C and for any language with a C foreign function interface. The C++ headers in this folder
 * describe the same concepts in more detail.
 *
 * - Functions return a WitsStatus, and wits_message returns the reason for a failure. On failure, output arguments are
 *   not written.
 * - Zero every struct that you fill in, with memset so that its padding is zero too. If it has a `size` member, set
 *   that to its sizeof, and otherwise pass its sizeof with it. Each array is passed with a stride: the sizeof of one
 *   element, as compiled by the code that allocated the array. Later releases can therefore append fields to structs
 *   and values to enumerations. Ignore values that you do not recognise. A program runs with the library that it was
 *   built against, and with any later one.
 * - A result that may be absent comes with `found`, which is then 0. A function that fills an array writes at most
 *   `capacity` elements, and sets `*count` to the number available, which can be larger.
 * - In a struct that you fill in, a member that has a `has_` flag counts only if that is nonzero, and a string counts
 *   only if it is not null. Otherwise its default applies. A boolean is an int32_t, and a time is in seconds.
 * - Strings are null-terminated UTF-8. The library owns the strings and arrays that it returns. Unless stated
 *   otherwise, they are valid until that world's next step or restore.
 * - Only one thread may use a world at a time. A call on a world that is in use, such as from one of its callbacks,
 *   returns WITS_BUSY.
 */
#ifndef WITS_H
#define WITS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming, performance-enum-size): this is C. */

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WITS_EXPORTING)
#define WITS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WITS_API __attribute__((visibility("default")))
#else
#define WITS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The result of a call: one of the values below. */
typedef int32_t WitsStatus;
enum {
    WITS_OK = 0,
    /* A required pointer is null, or a size, stride or number is invalid. */
    WITS_BAD_ARGUMENT = 1,
    /* A scene, command or snapshot has errors. */
    WITS_BAD_INPUT = 2,
    /* The world, entity or mind does not exist, or no longer does. */
    WITS_STALE = 3,
    /* The world is in use by another call. */
    WITS_BUSY = 4,
    /* Any other failure, such as running out of memory. That may leave the world damaged, and then every call on it
     * returns this status until wits_restore succeeds. wits_destroy always works. */
    WITS_FAILED = 5
};

/* Handles. They are never reused, so a stale one is safe, and 0 is the null handle. */
typedef uint64_t WitsWorld;
typedef uint64_t WitsEntity;
/* The agent context of one NPC during one node callback. */
typedef uint64_t WitsMind;

/* A position or direction in metres, right-handed with Y up. Every yaw in this API is in radians: 0 faces +Z, and a
 * quarter turn faces +X. */
typedef struct WitsVec3 {
    float x, y, z;
} WitsVec3;

/* The types of a blackboard value. */
enum {
    WITS_VALUE_NONE = 0,
    WITS_VALUE_BOOLEAN = 1,
    WITS_VALUE_INTEGER = 2,
    WITS_VALUE_NUMBER = 3,
    WITS_VALUE_TEXT = 4,
    WITS_VALUE_VECTOR = 5,
    WITS_VALUE_ENTITY = 6
};

/* A blackboard value. `type` is a WITS_VALUE_ value, and says which member counts. */
typedef struct WitsValue {
    int32_t type;
    /* For an entity: nonzero if an NPC finds it at its last known position, and not at its true one. */
    int32_t sensed;
    /* An integer, or a boolean as 0 or 1. */
    int64_t integer;
    /* A number. The library also sets it for an integer. */
    double number;
    const char* text;
    WitsEntity entity;
    WitsVec3 vector;
} WitsValue;

/* The target of a shot or a throw: `entity` or, if that is 0, `point`. */
typedef struct WitsAim {
    WitsEntity entity;
    WitsVec3 point;
} WitsAim;

/* One side of a relation: `entity` or, if that is 0, `team`. */
typedef struct WitsParty {
    WitsEntity entity;
    const char* team;
} WitsParty;

/* BEGIN GENERATED records, from api/records.js. Do not edit. */
/* A collision channel: something that an obstacle can block. */
enum {
    WITS_PASSAGE_WALK = 0,
    WITS_PASSAGE_SIGHT = 1,
    WITS_PASSAGE_SHOT = 2,
    WITS_PASSAGE_LIGHT = 3,
    WITS_PASSAGE_SOUND = 4
};
/* The status of a node or an action. `running` means that it continues on the next tick. */
enum { WITS_TICK_SUCCESS = 0, WITS_TICK_FAILURE = 1, WITS_TICK_RUNNING = 2 };
/* The status of a move. */
enum {
    WITS_MOVE_IDLE = 0,
    WITS_MOVE_WALKING = 1,
    WITS_MOVE_ARRIVED = 2,
    WITS_MOVE_UNREACHABLE = 3,
    WITS_MOVE_STUCK = 4
};
/* Whether a shot could hit its target. An ally is in the way only with `friendlyFire`. */
enum { WITS_FIRE_CLEAR = 0, WITS_FIRE_BLOCKED = 1, WITS_FIRE_ALLY_IN_WAY = 2 };
/* How one team or entity regards another. */
enum { WITS_RELATION_HOSTILE = 0, WITS_RELATION_NEUTRAL = 1, WITS_RELATION_FRIENDLY = 2 };
/* An NPC's attitude toward an entity, from its engagement rules. */
enum { WITS_STANCE_ATTACK = 0, WITS_STANCE_FLEE = 1, WITS_STANCE_IGNORE = 2, WITS_STANCE_APPROACH = 3 };
/* Whether a path reaches its goal, ends short of it or does not exist. */
enum { WITS_PATH_FOUND = 0, WITS_PATH_PARTIAL = 1, WITS_PATH_UNREACHABLE = 2 };
/* The result of a node's last tick. */
enum {
    WITS_OUTCOME_SUCCESS = 0,
    WITS_OUTCOME_FAILURE = 1,
    WITS_OUTCOME_RUNNING = 2,
    WITS_OUTCOME_ABORTED = 3,
    WITS_OUTCOME_NONE = 4
};
/* That a target is in view, or else the first test of sight that it fails. */
enum {
    WITS_SIGHT_IN_VIEW = 0,
    WITS_SIGHT_NO_EYES = 1,
    WITS_SIGHT_INACTIVE = 2,
    WITS_SIGHT_INVISIBLE = 3,
    WITS_SIGHT_IGNORED = 4,
    WITS_SIGHT_OUTSIDE_TERRITORY = 5,
    WITS_SIGHT_TOO_FAR = 6,
    WITS_SIGHT_OUTSIDE_CONE = 7,
    WITS_SIGHT_BLOCKED = 8,
    WITS_SIGHT_TOO_DARK = 9
};
/* What a block of memory is for. */
enum {
    WITS_SUBSYSTEM_OTHER = 0,
    WITS_SUBSYSTEM_WORLD = 1,
    WITS_SUBSYSTEM_LEVEL = 2,
    WITS_SUBSYSTEM_NAVIGATION = 3,
    WITS_SUBSYSTEM_PERCEPTION = 4,
    WITS_SUBSYSTEM_DECISIONS = 5,
    WITS_SUBSYSTEM_MOVEMENT = 6,
    WITS_SUBSYSTEM_COMBAT = 7,
    WITS_SUBSYSTEM_SCRIPTS = 8,
    WITS_SUBSYSTEM_NETWORK = 9,
    WITS_SUBSYSTEM_RECORDING = 10,
    WITS_SUBSYSTEM_SYMBOLS = 11
};

/* A perception record: what an NPC knows about one entity or noise. */
typedef struct WitsSpot {
    /* The perceived entity; none for a noise whose source is unknown. */
    WitsEntity who;
    /* The sense: `sight`, `glimpse`, `told`, `sound`, `touch` or one that the game defines. */
    const char* source;
    /* The last known position. */
    WitsVec3 position;
    /* The seconds since the entity was at that position. */
    float age;
    /* The current strength of the stimulus, from 0 to 1. */
    float strength;
    /* Whether the entity has been spotted and is still visible. */
    int32_t in_sight;
    /* Whether the NPC currently sees or touches the entity. */
    int32_t present;
    /* The velocity when it was last seen, in metres per second. */
    WitsVec3 velocity;
    /* The world time of the last confirmed contact; far in the past if there has been none. */
    double seen_at;
    /* The world time at which the record expires. */
    double expires_at;
    /* The detection progress of sight, from 0 to 1. */
    float awareness;
    /* The NPC's relation toward the entity (a WITS_RELATION_ value). */
    int32_t relation;
    /* The NPC's attitude toward it (a WITS_STANCE_ value). */
    int32_t stance;
    /* Whether the entity has damaged the NPC. */
    int32_t attacker;
    /* Whether it was found dead. */
    int32_t dead;
    /* Whether it has been seen to be a player. */
    int32_t player;
    /* Whether it is a hazard, such as a fire. */
    int32_t hazard;
    /* Whether the stimulus calls for investigation whoever caused it. */
    int32_t alarming;
    /* Whether `deal_with` has marked the record as handled. */
    int32_t dealt_with;
    /* Whether the entity is within touch range. */
    int32_t touching;
    /* Whether it is visible, at any level of awareness. */
    int32_t in_view;
    /* Whether it is in the main view cone, and not only in the peripheral one. */
    int32_t in_focus;
    /* The kind of lead: `body`, `door`, `light`, `object`, `alarm` or the type of a noise. */
    const char* tag;
} WitsSpot;

/* A nearby friendly entity. */
typedef struct WitsAlly {
    /* The ally. */
    WitsEntity entity;
    /* Its position. */
    WitsVec3 position;
    /* Its velocity, in metres per second. */
    WitsVec3 velocity;
    /* Its fraction of maximum health, from 0 to 1. */
    float health;
    /* Whether its brain has the same `group` as the NPC's. */
    int32_t same_group;
    /* The direction that it faces. */
    float yaw;
} WitsAlly;

/* A squad assignment: the target, slot and attack token that a squad gives to one member. */
typedef struct WitsAdvice {
    /* The enemy to engage. */
    WitsEntity target;
    /* Where the member should stand. */
    WitsVec3 position;
    /* False while the member waits for its turn. */
    int32_t may_attack;
} WitsAdvice;

/* Where a squad's search sends one member. */
typedef struct WitsSearchGoal {
    /* The place to look at. */
    WitsVec3 position;
    /* The smart object to check there, if any. */
    WitsEntity hiding_place;
} WitsSearchGoal;

/* One row of a threat table. */
typedef struct WitsThreatEntry {
    /* The enemy. */
    WitsEntity who;
    /* Its threat. */
    float threat;
} WitsThreatEntry;

/* The parameters of a move. */
typedef struct WitsGait {
    /* Metres per second, above 0. */
    float speed;
    /* The distance from the goal at which the NPC stops. The default is 0.5. */
    float arrive_radius;
    int32_t has_arrive_radius;
    /* The distance from a corner at which it turns toward the next. The default is 0.3. */
    float waypoint_radius;
    int32_t has_waypoint_radius;
    /* Whether the `arrived` event fires. The default is true. */
    int32_t reports_arrival;
    int32_t has_reports_arrival;
    /* The minimum time between two path searches for a moving goal. The default is 0.5. */
    double repath_interval;
    int32_t has_repath_interval;
} WitsGait;

/* An entity's pose, velocity and size. */
typedef struct WitsBody {
    /* The entity. */
    WitsEntity entity;
    /* The value that it was spawned with. */
    uint64_t user_data;
    /* The position of its feet. */
    WitsVec3 position;
    /* The direction that it faces. */
    float yaw;
    /* Its velocity, in metres per second. */
    WitsVec3 velocity;
    /* The radius of its body, or 0 if it has none. */
    float radius;
    /* The height of its body, or 0 if it has none. */
    float height;
    /* With `movedBy: host`, the velocity at which the game is asked to move it. */
    WitsVec3 wanted_velocity;
    /* With `movedBy: host`, the yaw to which the game is asked to turn it. */
    float wanted_yaw;
} WitsBody;

/* An entity's status, for animation and display. A field that does not apply to the entity is empty or 0. */
typedef struct WitsBearing {
    size_t size;
    /* Its name, if it has one. It is valid until the world's next step or restore. */
    const char* name;
    /* Its team (faction). */
    const char* team;
    /* The name of its brain's preset. */
    const char* preset;
    /* The current state of its brain, or else of its state machine or behaviour tree. */
    const char* state;
    /* The display text of that state. It is valid until the world's next step or restore. */
    const char* label;
    /* A hint for animation, such as `wind_up`. */
    const char* pose;
    /* How alert it is, from 0 (calm) to 1 (it sees or touches an enemy). */
    float alert;
    /* Its current health in points, if it has health. */
    float health;
    /* Its maximum health. */
    float max_health;
    /* Whether it is dead. */
    int32_t dead;
    /* The number that `show_phase` has set, such as the phase of a boss fight. */
    int32_t phase;
    /* Whether it is aiming. */
    int32_t aiming;
    /* The point that it is aiming at, while it aims. */
    WitsVec3 aim_point;
    /* Whether it has a `player` component. */
    int32_t player;
    int32_t has_health;
    /* The name of its squad. */
    const char* squad;
    /* Its role in a squad. */
    const char* role;
    /* The position that its squad has assigned to it. */
    WitsVec3 squad_position;
    int32_t has_squad_position;
    /* The id of its Lua brain. */
    const char* script;
    /* Whether it is dormant, because no player is near or the chunk under it has gone. */
    int32_t asleep;
    /* The peer that has authority over it. This is 0 in a world that is not shared. */
    int32_t runner;
    /* How much the clues that it has found still sharpen its senses, from 0 to 1. */
    float wariness;
    /* The ability, or the stock attack, that it is winding up. */
    const char* ability;
    /* The progress of that wind-up, from 0 to 1. */
    float wind_up_progress;
    /* The shape of the area that it will affect: `circle`, `cone` or `line`. */
    const char* area_shape;
    /* The centre of that circle, or the start of that cone or line. */
    WitsVec3 area_origin;
    /* The direction of that cone or line. */
    float area_yaw;
    /* The radius of that circle, or the length of that cone or line. */
    float area_length;
    /* The width of that line. */
    float area_width;
    /* The full angle of that cone, in degrees. */
    float area_angle;
    /* Whether it is stunned. */
    int32_t stunned;
    /* The fraction of its speed that a slow, a stun or a wind-up takes away. */
    float slowed;
    /* The velocity at which it is being knocked back. A game applies it to a body that it moves. */
    WitsVec3 knockback;
    /* Whether it crouches. */
    int32_t crouched;
} WitsBearing;

/* The result of a pathfinding query. */
typedef struct WitsPath {
    /* Whether it reaches the goal (a WITS_PATH_ value). */
    int32_t status;
    /* Its corners, from the start on. In C and C#, the next such query overwrites them. */
    const WitsVec3* points;
    size_t points_count;
    /* Its length in metres. */
    double length;
    /* On a grid, the length of the best 8-way path before string pulling. */
    double grid_length;
    int32_t has_grid_length;
} WitsPath;

/* One key of a blackboard. */
typedef struct WitsBlackboardEntry {
    /* The key. */
    const char* key;
    /* Its value. */
    WitsValue value;
    /* The world time of the last write. */
    double written;
    /* The world time at which it expires; far in the future if it has no lifetime. */
    double expires;
} WitsBlackboardEntry;

/* The state of one node of a behaviour tree or state machine. */
typedef struct WitsNodeReport {
    /* Its position: `0` is a tree's root, and `0.2` is the root's third child. */
    const char* path;
    /* Its node type. */
    const char* kind;
    /* Its `id`, or the name of a state. */
    const char* id;
    /* The index of its parent in the report, counted from 0. The root is its own parent. */
    int32_t parent;
    /* The result of its last tick (a WITS_OUTCOME_ value). */
    int32_t answer;
} WitsNodeReport;

/* Why one entity does or does not see another. */
typedef struct WitsSightReport {
    /* The outcome (a WITS_SIGHT_ value). */
    int32_t verdict;
    /* The outcome as a sentence. */
    const char* text;
    /* The distance to the target. */
    float distance;
    /* The watcher's sight range at the target's angle. */
    float range;
    /* The angle between the watcher's facing and the target, in degrees. */
    float angle;
    /* The largest such angle at which the watcher sees at that distance. */
    float widest_angle;
    /* The point at which the line of sight is blocked. */
    WitsVec3 blocked_at;
    int32_t has_blocked_at;
    /* The obstacle that blocks it, if that is an entity. */
    WitsEntity blocker;
    /* The light level at the target's chest, from 0 to 1. */
    float light;
    /* The light level that the watcher requires. */
    float light_needed;
    /* The watcher's awareness of the target, from 0 to 1. */
    float awareness;
} WitsSightReport;

/* Counts of the work in the last step. */
typedef struct WitsStepStats {
    /* The length of the last step that advanced time. */
    double dt;
    /* The number of sight updates. */
    uint64_t looks;
    /* The number of AI ticks. */
    uint64_t thinks;
    /* The number of path searches. */
    uint64_t routes;
    /* The number of bodies that are still queued for a path search. */
    uint64_t routes_waiting;
} WitsStepStats;

/* The wall-clock time of one phase of a step. */
typedef struct WitsPhaseTime {
    /* The name of the phase. */
    const char* name;
    /* Its time in microseconds. */
    double micros;
} WitsPhaseTime;

/* The answer to a position query. */
typedef struct WitsQueryResult {
    /* Whether a point has been found, or the query is still running (a WITS_TICK_ value). */
    int32_t status;
    /* The best point. */
    WitsVec3 position;
} WitsQueryResult;

/* One point of a position query. */
typedef struct WitsQueryPoint {
    /* The point. */
    WitsVec3 position;
    /* Whether it passed every filter. */
    int32_t passed;
    /* The sum of its weighted scores, if it passed. */
    float score;
    /* The test that it failed, or else the one in which it fell furthest behind the winner; or `claimed` or
     * `reachable`. */
    const char* lost_on;
} WitsQueryPoint;

/* What a place offers as cover from one threat. */
typedef struct WitsCover {
    /* Whether the NPC must crouch to be shielded. */
    int32_t low;
    /* The nearest place from which it can fire toward the threat. */
    WitsVec3 peek;
    int32_t has_peek;
} WitsCover;
/* END GENERATED records */

/* Returns the library's version, such as "0.1.0". The string is static. */
WITS_API const char* wits_version(void);
/* Returns the errors or warnings of the last call on this thread, one per line. The string is never null, and is
 * valid until this thread's next call. */
WITS_API const char* wits_message(void);

/* Memory: see wits/memory.hpp. The first two functions need a library with a heap of its own, which is one that was
 * built with WITS_BUNDLE for Linux, Android or the web, or with MinGW. In any other they return WITS_FAILED. */

/* A game's allocator. The library copies it. `subsystem` is a WITS_SUBSYSTEM_ value. */
typedef struct WitsAllocator {
    size_t size;
    void* user;
    /* Returns `size` bytes that are aligned as malloc would align them, or null if memory has run out. */
    void* (*allocate)(void* user, size_t size, int32_t subsystem);
    /* Frees a block. `size` and `subsystem` are those that it was allocated with. */
    void (*deallocate)(void* user, void* block, size_t size, int32_t subsystem);
} WitsAllocator;

/* Sends the library's later allocations to `allocator`, or to malloc if it is null. No other thread may be in the
 * library. Returns WITS_BUSY if blocks from the previous allocator are still in use. */
WITS_API WitsStatus wits_set_allocator(const WitsAllocator* allocator);
/* Gets the bytes that a subsystem holds now, in all worlds. */
WITS_API WitsStatus wits_bytes_in_use(int32_t subsystem, size_t* bytes);
/* Frees the symbol table, which is all that the library holds once its last world has been destroyed. It is optional,
 * and final: every string that the library returned becomes invalid, and no world can be created. Returns WITS_BUSY if
 * a world exists. */
WITS_API WitsStatus wits_shutdown(void);

/* Custom node types ("kinds") for behaviour trees. */

/* What a node type is: see wits/kinds.hpp. */
enum {
    /* An action, whose `tick` returns a WITS_TICK_ value. */
    WITS_ROLE_ACTION = 0,
    /* A condition, whose `tick` returns WITS_TICK_SUCCESS if it holds. */
    WITS_ROLE_CONDITION = 1,
    /* A state of a state machine. It has `update` instead of `tick`. `start` runs on entry, and `abort` on exit. */
    WITS_ROLE_STATE = 2,
    /* A whole brain, which a preset's `brain` can name. Its `tick` runs on each AI tick, and the result is ignored. */
    WITS_ROLE_BRAIN = 3
};

/* The context passed to a node's callbacks. It and its pointers are valid only during the callback. */
typedef struct WitsTick {
    /* The sizeof of this struct in the library. */
    size_t size;
    /* The `user` of the WitsKind. */
    void* user;
    /* This NPC's `state_size` bytes for this node. They start as zeros and are saved in snapshots, so do not store
     * pointers in them. */
    void* state;
    /* The node's parameters as a JSON object, including defaults. */
    const char* params;
    /* The handle to pass to the wits_mind_ functions. */
    WitsMind mind;
    /* The NPC that is being ticked. */
    WitsEntity entity;
    /* The world time, and the time since the previous tick, in seconds. */
    double now, dt;
    /* The NPC's position and facing. */
    WitsVec3 position;
    float yaw;
    /* The enemy that the NPC perceives, or else the one that it saw last, or 0 if there is none. */
    WitsEntity target;
    /* The last known position of `target`. */
    WitsVec3 target_position;
    /* Nonzero if the NPC currently sees or touches `target`. */
    int32_t sees_target;
    /* The seed for the NPC's random choices. It is the same on every tick. */
    uint64_t seed;
} WitsTick;

/* A custom node type. wits_create copies it. Every callback except `tick`, or a state's `update`, may be null. */
typedef struct WitsKind {
    /* The name that a tree uses as `kind`. Required. */
    const char* name;
    /* A JSON object of the accepted parameters and their defaults, or null for none. Only the names of a node's
     * parameters are checked, so check their types in the callback. */
    const char* params;
    /* The size of the per-NPC state in bytes, at most 64 KiB. */
    size_t state_size;
    /* An opaque pointer that is passed back in WitsTick. */
    void* user;
    /* Returns WITS_TICK_SUCCESS, WITS_TICK_FAILURE or WITS_TICK_RUNNING. Any other value is a failure. */
    int32_t (*tick)(const WitsTick* tick);
    /* Called when the node is interrupted while running. */
    void (*abort)(const WitsTick* tick);
    /* A WITS_ROLE_ value. */
    int32_t role;
    /* Nonzero if the callbacks may run on worker threads. They must then change only `state` and their own NPC. */
    int32_t thread_safe;
    /* Called before an action starts. It returns WITS_TICK_RUNNING to start, or a result to finish without starting. */
    int32_t (*peek)(const WitsTick* tick);
    /* Called when an action starts. Exactly one call of `finish` or `abort` follows. */
    void (*start)(const WitsTick* tick);
    void (*finish)(const WitsTick* tick, int32_t status);
    /* Returns the name of the next state, or null to stay. The library copies it. */
    const char* (*update)(const WitsTick* tick);
    /* Returns nonzero if a state that was loaded from a snapshot is safe to use. Any other is reset to zeros. */
    int32_t (*is_valid)(void* user, const void* state);
} WitsKind;

/* What a node's callbacks can do, as one NPC. The strings that these functions return last until the callback ends. A
 * WitsSpot that is passed to one needs only its `who` and `position`. */

/* Gets one of the node's parameters. It is empty unless the parameter is a boolean, a number, a string or a vector. */
WITS_API WitsStatus wits_mind_param(WitsMind mind, const char* name, WitsValue* result);
/* Queues commands as wits_send_commands does, and with the timing of wits_mind_send. */
WITS_API WitsStatus wits_mind_send_commands(WitsMind mind, int32_t type, const void* commands, size_t count,
                                            size_t stride);
/* A short form of wits_mind_move. It finds a path to `goal` and follows it at `speed` metres per second. Call it on
 * every tick. Sets `*status` to WITS_TICK_RUNNING while the NPC is moving, WITS_TICK_SUCCESS within 0.5 m of the goal,
 * or WITS_TICK_FAILURE if the goal is unreachable or the NPC is stuck. */
WITS_API WitsStatus wits_mind_move_to(WitsMind mind, WitsVec3 goal, float speed, int32_t* status);
/* BEGIN GENERATED mind, from api/mind.js. Do not edit. */
/* Returns the NPC's entity. */
WITS_API WitsStatus wits_mind_self(WitsMind mind, WitsEntity* result);
/* Returns the world time. */
WITS_API WitsStatus wits_mind_now(WitsMind mind, double* result);
/* Returns the position of the NPC's feet. */
WITS_API WitsStatus wits_mind_position(WitsMind mind, WitsVec3* result);
/* Returns the direction that the NPC faces. */
WITS_API WitsStatus wits_mind_yaw(WitsMind mind, float* result);
/* Returns the NPC's home position: where it was spawned. */
WITS_API WitsStatus wits_mind_home(WitsMind mind, WitsVec3* result);
/* Returns the direction that the NPC faced when it was spawned. */
WITS_API WitsStatus wits_mind_home_yaw(WitsMind mind, float* result);
/* Returns the NPC's preset, with its own overrides applied. An entity with no `brain` component has the default
 * settings. */
WITS_API WitsStatus wits_mind_preset(WitsMind mind, const char** result);
/* Returns one number, boolean, text or vector of the NPC's preset, such as `move.run`, or an empty value. */
WITS_API WitsStatus wits_mind_preset_value(WitsMind mind, const char* path, WitsValue* result);
/* Returns the fraction of maximum health, from 0 to 1. It is 1 if the NPC has no health. */
WITS_API WitsStatus wits_mind_health(WitsMind mind, float* result);
/* Returns the time since the NPC last took damage, or nothing if it has taken none in this life. */
WITS_API WitsStatus wits_mind_since_damage(WitsMind mind, double* result, int32_t* found);
/* Returns the points of the NPC's patrol route. */
WITS_API WitsStatus wits_mind_route(WitsMind mind, WitsVec3* result, size_t capacity, size_t stride, size_t* count);
/* Returns whether the NPC has a patrol route. */
WITS_API WitsStatus wits_mind_has_route(WitsMind mind, int32_t* result);
/* Returns the entity with this name, or a null entity. The NPC need not have perceived it. */
WITS_API WitsStatus wits_mind_find(WitsMind mind, const char* name, WitsEntity* result);
/* Returns the NPC's custom component of that name as JSON, or else its preset's block of that name, or else
 * null. */
WITS_API WitsStatus wits_mind_custom_json(WitsMind mind, const char* name, const char** result);
/* Merges `changes` into the NPC's custom component of that name. Returns false, and changes nothing, if it has
 * no such component or the result is invalid. */
WITS_API WitsStatus wits_mind_set_custom_json(WitsMind mind, const char* name, const char* changes, int32_t* result);
/* Returns the blackboard that the NPC's brain, behaviour tree and state machine share. */
WITS_API WitsStatus wits_mind_blackboard(WitsMind mind, WitsBlackboardEntry* result, size_t capacity, size_t stride,
                                         size_t* count);
/* Returns the value of a key of the NPC's blackboard or its squad's, or an empty value. */
WITS_API WitsStatus wits_mind_get(WitsMind mind, const char* key, WitsValue* result);
/* Returns the time since a blackboard key was written, or nothing if it is absent. */
WITS_API WitsStatus wits_mind_age(WitsMind mind, const char* key, double* result, int32_t* found);
/* Writes a blackboard key, which expires after `lifetime` if that is given. An empty value removes the key. */
WITS_API WitsStatus wits_mind_set(WitsMind mind, const char* key, WitsValue value, const double* lifetime);
/* Converts a blackboard value to a position: a vector as it is, a sensed entity to its last known position, and
 * any other entity to its true position. Returns nothing for other types, and for an entity that is forgotten or
 * gone. */
WITS_API WitsStatus wits_mind_locate(WitsMind mind, WitsValue value, WitsVec3* result, int32_t* found);
/* Like `locate`, but returns a whole record for the combat functions. A vector, or an entity that is not sensed,
 * gives a record that counts as in sight. */
WITS_API WitsStatus wits_mind_spot_for(WitsMind mind, WitsValue value, WitsSpot* result, size_t size, int32_t* found);
/* Returns the NPC's perception records, of which there are at most `memory.spots`. */
WITS_API WitsStatus wits_mind_spots(WitsMind mind, WitsSpot* result, size_t capacity, size_t stride, size_t* count);
/* Returns `target` if the NPC currently sees or touches it, or else the nearest enemy that it does. An enemy is
 * an entity toward which its stance is to attack. */
WITS_API WitsStatus wits_mind_enemy(WitsMind mind, WitsSpot* result, size_t size, int32_t* found);
/* Returns the enemy that target selection has chosen. With no enemy in view and no recent attacker, it is the
 * remembered enemy that was seen last. */
WITS_API WitsStatus wits_mind_target(WitsMind mind, WitsSpot* result, size_t size, int32_t* found);
/* Returns the point of interest to investigate: an alarming stimulus, or an entity to attack or approach, that
 * has not been passed to `deal_with`. Records in view come first, and then the most recent. */
WITS_API WitsStatus wits_mind_lead(WitsMind mind, WitsSpot* result, size_t size, int32_t* found);
/* Returns the entity to flee from: the nearest one with the stance `flee` that the NPC has seen within 3 s, or
 * else the most recent. A hazard counts only while the NPC is inside it. */
WITS_API WitsStatus wits_mind_threat(WitsMind mind, WitsSpot* result, size_t size, int32_t* found);
/* Returns the NPC's threat table, highest threat first. It is empty if the NPC has none. */
WITS_API WitsStatus wits_mind_threat_table(WitsMind mind, WitsThreatEntry* result, size_t capacity, size_t stride,
                                           size_t* count);
/* Returns the record of the entity that last damaged the NPC, for as long as the NPC remembers it. */
WITS_API WitsStatus wits_mind_attacker(WitsMind mind, WitsSpot* result, size_t size, int32_t* found);
/* Returns the NPC's perception record of `who`. */
WITS_API WitsStatus wits_mind_spot_of(WitsMind mind, WitsEntity who, WitsSpot* result, size_t size, int32_t* found);
/* Returns the time since the NPC last heard a noise, or nothing if it remembers none. */
WITS_API WitsStatus wits_mind_since_noise(WitsMind mind, double* result, int32_t* found);
/* Marks a perception record as handled, so that `lead` no longer returns it. */
WITS_API WitsStatus wits_mind_deal_with(WitsMind mind, const WitsSpot* spot);
/* Returns up to eight friendly entities within `radius` that have health and are alive, nearest first. They need
 * not be perceived. The list is valid until the next call. */
WITS_API WitsStatus wits_mind_allies(WitsMind mind, float radius, WitsAlly* result, size_t capacity, size_t stride,
                                     size_t* count);
/* Returns the true position of the NPC's leader, or nothing if it has none. */
WITS_API WitsStatus wits_mind_leader(WitsMind mind, WitsVec3* result, int32_t* found);
/* Returns the NPC's squad assignment, or nothing if it should act alone. The assigned position follows the
 * target's position as this NPC knows it. */
WITS_API WitsStatus wits_mind_advice(WitsMind mind, WitsAdvice* result, size_t size, int32_t* found);
/* Returns the name of the NPC's squad, which is empty if it is in none. */
WITS_API WitsStatus wits_mind_squad(WitsMind mind, const char** result);
/* Returns the NPC's squad role, such as `melee`, `ranged` or `healer`. */
WITS_API WitsStatus wits_mind_role(WitsMind mind, const char** result);
/* Returns a seed that all NPCs of one `group` share, for random choices that they must agree on. */
WITS_API WitsStatus wits_mind_group_seed(WitsMind mind, uint64_t* result);
/* Returns whether a path to `goal` exists for the NPC's body. */
WITS_API WitsStatus wits_mind_can_reach(WitsMind mind, WitsVec3 goal, int32_t* result);
/* Returns whether the NPC is within `radius` of `goal` horizontally, on the same storey, and with no wall
 * between them. */
WITS_API WitsStatus wits_mind_is_at(WitsMind mind, WitsVec3 goal, float radius, int32_t* result);
/* Returns whether the NPC is within `radius` of `goal`, or of the nearest point to `goal` where its body fits. */
WITS_API WitsStatus wits_mind_has_reached(WitsMind mind, WitsVec3 goal, float radius, int32_t* result);
/* Returns whether the NPC's facing is within 0.02 radians of `yaw`. */
WITS_API WitsStatus wits_mind_faces(WitsMind mind, float yaw, int32_t* result);
/* Returns whether nothing blocks `passage` between the NPC's chest and that of a character standing at `feet`.
 * That character is the one that the NPC perceives there, or else 1.8 m tall. `passage` is a WITS_PASSAGE_
 * value. */
WITS_API WitsStatus wits_mind_has_line_to(WitsMind mind, WitsVec3 feet, int32_t passage, int32_t* result);
/* Returns whether a character standing at `threat` can see neither the NPC's chest nor its head. */
WITS_API WitsStatus wits_mind_is_hidden_from(WitsMind mind, WitsVec3 threat, int32_t* result);
/* Returns the radius of the hazard that `spot` records, or nothing if that entity is not a hazard now. */
WITS_API WitsStatus wits_mind_hazard_radius(WitsMind mind, const WitsSpot* spot, float* result, int32_t* found);
/* Returns whether the NPC is within `margin` of a hazard that no obstacle shields it from. The hazard need not
 * be perceived. Unless `tag` is empty, the hazard must have that tag. */
WITS_API WitsStatus wits_mind_near_hazard(WitsMind mind, const char* tag, float margin, int32_t* result);
/* Returns a random reachable point within `radius` of `centre`, or nothing if none is found. The same seed gives
 * the same point. */
WITS_API WitsStatus wits_mind_random_point_near(WitsMind mind, WitsVec3 centre, float radius, uint64_t seed,
                                                WitsVec3* result, int32_t* found);
/* Returns a reachable point up to about `distance` away that is further from `threat`, in a direction at most
 * `widest` degrees from directly away, or nothing. Like `cover_from` and `firing_point`, it keeps to the NPC's
 * territory and out of the areas that it fears. */
WITS_API WitsStatus wits_mind_flee_point(WitsMind mind, WitsVec3 threat, float distance, float widest, WitsVec3* result,
                                         int32_t* found);
/* Returns a reachable point within `radius` that a character standing at `threat` cannot see, or nothing. It
 * samples 48 points in four rings, nearest first. Within 2 s of being hurt, the NPC needs cover that also stops
 * shots, and samples 192 more. Unlike `cover_at`, it counts only places that hide a standing body. */
WITS_API WitsStatus wits_mind_cover_from(WitsMind mind, WitsVec3 threat, float radius, WitsVec3* result,
                                         int32_t* found);
/* Returns a reachable point within `radius` from which `spot` is in range and the line of fire is clear, or
 * nothing. It samples 48 points around the NPC, nearest first, and then 12 around `spot`. */
WITS_API WitsStatus wits_mind_firing_point(WitsMind mind, const WitsSpot* spot, float radius, WitsVec3* result,
                                           int32_t* found);
/* Returns the distance between the centres of the NPC and of `spot`'s entity when their bodies touch. */
WITS_API WitsStatus wits_mind_contact_distance(WitsMind mind, const WitsSpot* spot, float* result);
/* Returns the distance between centres within which the NPC can strike `spot`: its `combat.reach`, or 0.5 m more
 * than `contact_distance` if that is longer. */
WITS_API WitsStatus wits_mind_melee_range(WitsMind mind, const WitsSpot* spot, float* result);
/* Returns whether `spot` is within `melee_range` plus `margin`, and a part of it is exposed to a blow. */
WITS_API WitsStatus wits_mind_in_reach(WitsMind mind, const WitsSpot* spot, float margin, int32_t* result);
/* Returns whether the NPC can attack `spot` from here, or from a place in its territory that it can walk to. An
 * NPC whose brain shoots or heals, and never strikes, needs a line of fire; any other needs to get in reach. For
 * the current target, the result is up to 0.5 s old. */
WITS_API WitsStatus wits_mind_can_engage(WitsMind mind, const WitsSpot* spot, int32_t* result);
/* Tests whether the NPC could hit `spot` with a shot from where it stands, at any range. `result` is a
 * WITS_FIRE_ value. */
WITS_API WitsStatus wits_mind_line_of_fire(WitsMind mind, const WitsSpot* spot, int32_t* result);
/* Returns the point to shoot at: the first exposed one of the target's chest, head and legs, led by its velocity
 * in proportion to the NPC's `aimSkill`. */
WITS_API WitsStatus wits_mind_aim_point(WitsMind mind, const WitsSpot* spot, WitsVec3* result);
/* Returns whether the NPC has a target, and its `reactionTime` has passed since it acquired that target. */
WITS_API WitsStatus wits_mind_has_reacted(WitsMind mind, int32_t* result);
/* Returns true until the attack cooldown has ended. */
WITS_API WitsStatus wits_mind_on_cooldown(WitsMind mind, int32_t* result);
/* Returns whether `has_reacted` is true and the attack cooldown has ended. */
WITS_API WitsStatus wits_mind_ready_to_strike(WitsMind mind, int32_t* result);
/* Like `ready_to_strike`, with a seeded random extra delay so that shots are not evenly spaced. */
WITS_API WitsStatus wits_mind_ready_to_shoot(WitsMind mind, int32_t* result);
/* Returns the ability that `use_ability` would start or continue now, or an empty name. */
WITS_API WitsStatus wits_mind_ready_ability(WitsMind mind, const char* name, WitsEntity target, const char** result);
/* Finds a path to `goal`, follows it, and returns the status of the move. Call it on every tick, with a new goal
 * if that moves. A goal outside the NPC's territory is clamped to it. If the goal is not finite or the gait is
 * invalid, the NPC stops and the result is `unreachable`. While the NPC steps out of a hazard, this and the
 * other movement functions wait, and the result is `walking`. `result` is a WITS_MOVE_ value. */
WITS_API WitsStatus wits_mind_move(WitsMind mind, WitsVec3 goal, const WitsGait* gait, size_t gait_size,
                                   int32_t* result);
/* Like `move_to`, for staying near a moving goal. While the goal is within the arrival radius, the NPC stands
 * still and the result is `arrived`. No `arrived` event fires. `result` is a WITS_MOVE_ value. */
WITS_API WitsStatus wits_mind_follow(WitsMind mind, WitsVec3 goal, const WitsGait* gait, size_t gait_size,
                                     int32_t* result);
/* Continues along the patrol route, and waits for the preset's `patrol.wait` at each waypoint. Call it on every
 * tick. It does nothing if the NPC has no route, or if the gait is invalid. */
WITS_API WitsStatus wits_mind_patrol(WitsMind mind, const WitsGait* gait, size_t gait_size);
/* Makes the nearest reachable waypoint the next one of the patrol, and returns it, or nothing if there is none. */
WITS_API WitsStatus wits_mind_rejoin_route(WitsMind mind, WitsVec3* result, int32_t* found);
/* Fires an `unreachable` event for a goal that the NPC will not try to move to. Repeated calls for one goal fire
 * one event. */
WITS_API WitsStatus wits_mind_report_unreachable(WitsMind mind, WitsVec3 goal);
/* Moves at `velocity`, in metres per second, without pathfinding. */
WITS_API WitsStatus wits_mind_steer(WitsMind mind, WitsVec3 velocity);
/* Cancels the current move or steering. */
WITS_API WitsStatus wits_mind_stop(WitsMind mind);
/* Turns toward `point`, and holds the resulting yaw even while moving. */
WITS_API WitsStatus wits_mind_face(WitsMind mind, WitsVec3 point);
/* Turns toward `yaw` at the NPC's turn rate, and holds that facing even while moving. */
WITS_API WitsStatus wits_mind_face_yaw(WitsMind mind, float yaw);
/* Cancels `face`, so that the NPC faces its direction of movement again. */
WITS_API WitsStatus wits_mind_face_ahead(WitsMind mind);
/* Asks the game to carry out an action. Call it on every tick before an attack, until it stops returning
 * `running`. With `actedBy: host`, the first call fires `actionRequested`, and the result is `running` until the
 * game sends `finishAction` or `actionTimeout` passes. Otherwise it succeeds immediately. `result` is a
 * WITS_TICK_ value. */
WITS_API WitsStatus wits_mind_request(WitsMind mind, const char* action, WitsEntity target, int32_t* result);
/* Performs an action that the game defines: calls `request`, and fires an `acted` event when that succeeds.
 * `result` is a WITS_TICK_ value. */
WITS_API WitsStatus wits_mind_perform(WitsMind mind, const char* action, WitsEntity target, int32_t* result);
/* Uses the preset's ability `name`, or else the best that is ready, on `target` or else on whom the ability's
 * rule chooses. Call it on every tick, until it stops returning `running`. It fails if nothing is ready with a
 * target in range, or if the wind-up is interrupted. `result` is a WITS_TICK_ value. */
WITS_API WitsStatus wits_mind_use_ability(WitsMind mind, const char* name, WitsEntity target, int32_t* result);
/* Telegraphs an attack that the node times itself, so that it can be seen, dodged and interrupted as an ability
 * can. `radius` is that of the circle around the NPC that it will hit, if any. Call it on every tick of the
 * wind-up. Returns false if that has been interrupted. */
WITS_API WitsStatus wits_mind_wind_up(WitsMind mind, const char* action, double remaining, WitsEntity target,
                                      float radius, int32_t* result);
/* Makes a melee attack and starts the attack cooldown. The attack misses if the target is out of reach or behind
 * an obstacle when damage is applied. */
WITS_API WitsStatus wits_mind_attack(WitsMind mind, const WitsSpot* spot);
/* Fires at `aim_point`, with the spread of the NPC's `aimAccuracy`, and starts the attack cooldown. A hitscan
 * shot also makes a `gunshot` noise. */
WITS_API WitsStatus wits_mind_shoot(WitsMind mind, const WitsSpot* spot);
/* Heals `ally` by the preset's `combat.heal` if it is in range, and starts the attack cooldown. */
WITS_API WitsStatus wits_mind_heal(WitsMind mind, WitsEntity ally);
/* Damages every other entity within `radius` that no obstacle shields, and starts the attack cooldown. Friendly
 * entities are spared unless `friendlyFire` is on. */
WITS_API WitsStatus wits_mind_slam(WitsMind mind, float radius, float damage);
/* Deals `explosion` damage as `slam` does, makes an `explosion` noise and kills the NPC. An NPC with no health
 * is despawned. */
WITS_API WitsStatus wits_mind_explode(WitsMind mind, float radius, float damage);
/* Makes an alarming `shout` noise. */
WITS_API WitsStatus wits_mind_shout(WitsMind mind);
/* Puts out a hazard if it is within reach, and marks its record as handled in either case. */
WITS_API WitsStatus wits_mind_extinguish(WitsMind mind, const WitsSpot* hazard);
/* Reserves the free slot with the shortest path, among the smart objects with `tag` that lie within `within`, or
 * else of `smartObject` if that is given. It fails if there is none. Claims are settled after all NPCs have
 * ticked, so the result is `running` until the next tick. A claim that is neither repeated nor taken up by `use`
 * lapses after a second. `result` is a WITS_TICK_ value. */
WITS_API WitsStatus wits_mind_claim(WitsMind mind, const char* tag, float within, WitsEntity smart_object,
                                    int32_t* result);
/* Claims a slot as `claim` does, walks there at `speed` or else at the preset's `move.walk`, and uses the
 * object. Call it on every tick, until it stops returning `running`. The slot is released when the node finishes
 * or is aborted. With `hold` it never succeeds: the use repeats if the object has `seconds` or a `tree`, and
 * otherwise does not end. `result` is a WITS_TICK_ value. */
WITS_API WitsStatus wits_mind_use(WitsMind mind, const char* tag, float within, WitsEntity smart_object, float speed,
                                  int32_t hold, int32_t* result);
/* Interrupts `use`, and releases its slot. A node need not call it. */
WITS_API WitsStatus wits_mind_stop_using(WitsMind mind);
/* Puts the door or the light that `clue` records back as it was. Returns false if it is as it was, is out of
 * reach, or is a door that the NPC may not work. */
WITS_API WitsStatus wits_mind_restore_clue(WitsMind mind, const WitsSpot* clue, int32_t* result);
/* Takes part in the search of the NPC's squad, and returns where to look next. Call it on every tick. Returns
 * nothing once little is left to search, or if the NPC is in no squad or its preset sets `search.spots` or
 * `search.radius`. */
WITS_API WitsStatus wits_mind_search_goal(WitsMind mind, WitsSearchGoal* result, size_t size, int32_t* found);
/* Asks a position query. Call it on every tick, until it stops returning `running`: queries run after all NPCs
 * have ticked, within `queryBudget`. With `claim`, the best point replaces the NPC's claimed one, and no ally's
 * query chooses a point there. */
WITS_API WitsStatus wits_mind_query(WitsMind mind, const char* query, int32_t claim, WitsQueryResult* result,
                                    size_t size);
/* Returns the point that the NPC has claimed, or nothing. A claim lapses once the NPC is neither within 3 m of
 * the point nor on its way there. */
WITS_API WitsStatus wits_mind_claimed_point(WitsMind mind, WitsVec3* result, int32_t* found);
/* Returns the cover that the NPC would have at `point` from the shots of a character at `threat`, or nothing. */
WITS_API WitsStatus wits_mind_cover_at(WitsMind mind, WitsVec3 point, WitsVec3 threat, WitsCover* result, size_t size,
                                       int32_t* found);
/* Crouches or stands up. A crouching body is 0.55 times as high for sight and shots. The NPC stands up by itself
 * to move or to attack. */
WITS_API WitsStatus wits_mind_crouch(WitsMind mind, int32_t down);
/* Returns the time since an enemy's shot hit the NPC or its cover, or passed within 1.5 m. Returns nothing after
 * 10 s. */
WITS_API WitsStatus wits_mind_since_shot_at(WitsMind mind, double* result, int32_t* found);
/* Takes or keeps one of the squad's tokens, and returns whether the NPC has it. An NPC with no squad always has.
 * Call it on every tick: the token is released when the node finishes or is aborted, or stops asking. Do not
 * call it from a node type that is marked as thread-safe. */
WITS_API WitsStatus wits_mind_take_token(WitsMind mind, const char* name, int32_t* result);
/* Gives a token back. Nobody can take it until `delay` has passed. Do not call it from a node type that is
 * marked as thread-safe. */
WITS_API WitsStatus wits_mind_release_token(WitsMind mind, const char* name, double delay);
/* Moves to the NPC's place in its squad's formation. Call it on every tick. Returns false, and does nothing, if
 * the NPC has no place, as the leader has none. */
WITS_API WitsStatus wits_mind_keep_formation(WitsMind mind, int32_t* result);
/* Returns the time on the clock, in hours after midnight. */
WITS_API WitsStatus wits_mind_time_of_day(WitsMind mind, double* result);
/* Does what the preset's `schedule` says, walking at `speed` or else at the preset's `move.walk`. Call it on
 * every tick. It is `running`, or fails in free time and while no object is free. `result` is a WITS_TICK_
 * value. */
WITS_API WitsStatus wits_mind_follow_schedule(WitsMind mind, float speed, int32_t* result);
/* Returns the `label` of the schedule's entry that the NPC is following, or an empty name. */
WITS_API WitsStatus wits_mind_activity(WitsMind mind, const char** result);
/* Returns the level of one of the preset's `needs`, from 0 to 1. It is 0 for a need that the NPC does not have. */
WITS_API WitsStatus wits_mind_need(WitsMind mind, const char* name, float* result);
/* Returns the free smart object that best satisfies the needs that have reached their `threshold`, by urgency
 * and distance. Returns a null entity if there is none, or during a `strict` entry of the schedule. */
WITS_API WitsStatus wits_mind_object_for_needs(WitsMind mind, float within, WitsEntity* result);
/* Shows that the NPC would stop to talk with one that it meets. Call it on every tick. It fails until the NPC
 * has a partner, is `running` while the two talk, and succeeds as they part. `result` is a WITS_TICK_ value. */
WITS_API WitsStatus wits_mind_converse(WitsMind mind, int32_t* result);
/* Fires a `said` event with `text`. */
WITS_API WitsStatus wits_mind_say(WitsMind mind, const char* text);
/* Fires an `emitted` event with a custom name and payload. In C++, a node calls `Tick::observer`. */
WITS_API WitsStatus wits_mind_emit(WitsMind mind, const char* name, const char* payload);
/* Sets the multiplier for the damage of one type that the NPC takes from now on. It does nothing if the NPC has
 * no health, or if `multiplier` is not between 0 and 1,000,000. */
WITS_API WitsStatus wits_mind_resist(WitsMind mind, const char* damage_type, float multiplier);
/* Calls a function of a Lua brain or module, as the `ai.script` node does, and returns its status. It fails if
 * the world has no Lua. Do not call it from a node type that is marked as thread-safe. `result` is a WITS_TICK_
 * value. */
WITS_API WitsStatus wits_mind_call_script(WitsMind mind, const char* script, const char* function,
                                          const char* arguments, int32_t* result);
/* Queues a command, which must not have `at`. It is applied near the end of the current step, after all NPCs
 * have been ticked and moved and damage has been resolved, so a node can safely despawn its own NPC or replace
 * its brain. A command that is sent later than that waits for the next step. */
WITS_API WitsStatus wits_mind_send(WitsMind mind, const char* command);
/* Sets the `state` of the NPC's status, overriding that of its behaviour. An empty name removes the override. It
 * does nothing for an entity with no `brain` component. */
WITS_API WitsStatus wits_mind_show_state(WitsMind mind, const char* state);
/* Sets the `phase` of the NPC's status, such as the phase of a boss fight. */
WITS_API WitsStatus wits_mind_show_phase(WitsMind mind, int32_t phase);
/* Sets the `pose` of the NPC's status: a hint for animation, such as `wind_up`. */
WITS_API WitsStatus wits_mind_show_pose(WitsMind mind, const char* pose);
/* Sets the aim point of the NPC's status. */
WITS_API WitsStatus wits_mind_show_aim(WitsMind mind, WitsVec3 point);
/* Clears the aim point of the NPC's status. */
WITS_API WitsStatus wits_mind_clear_aim(WitsMind mind);
/* END GENERATED mind */

/* Engine callbacks: see wits/host.hpp. Each receives a batch of queries, which is valid only during the call, and
 * fills in their results. Advance through a batch by its stride in bytes. */

/* Log levels. */
enum { WITS_LOG_DEBUG = 0, WITS_LOG_INFO = 1, WITS_LOG_WARNING = 2, WITS_LOG_ERROR = 3 };
/* The maximum number of corners in a WitsRoute. */
enum { WITS_MOST_CORNERS = 32 };

/* A raycast query. */
typedef struct WitsRay {
    WitsVec3 from, to;
    /* The collision channel to test: a WITS_PASSAGE_ value. */
    int32_t passage;
    /* Output: nonzero if anything other than a character blocks the segment. */
    int32_t blocked;
} WitsRay;

/* A query for the light level at a point. */
typedef struct WitsLightProbe {
    WitsVec3 point;
    /* Output: from 0 (dark) to 1 (fully lit). */
    float level;
} WitsLightProbe;

/* A pathfinding query. */
typedef struct WitsRoute {
    WitsEntity entity;
    WitsVec3 from, to;
    /* The radius of the entity's body, in metres. */
    float radius;
    /* Output: nonzero if the path ends short of the goal. The library asks for another as the entity nears its end. */
    int32_t partial;
    /* Output: the number of corners, or 0 if the goal is unreachable. */
    uint32_t count;
    /* Output: the path's corners, excluding `from` and including the goal. */
    WitsVec3 corners[WITS_MOST_CORNERS];
} WitsRoute;

/* Damage information: a hit or heal that has reached `target`, before resistances apply. */
typedef struct WitsBlow {
    WitsEntity target, by;
    const char* damage_type;
    /* Input and output: the damage. A negative amount heals, and 0 is a miss. */
    float amount;
} WitsBlow;

/* A level of indexed triangles, from which a navmesh is baked. wits_create copies it. */
typedef struct WitsLevel {
    size_t size;
    /* The vertices in world space. With a longer stride, they can be read straight from a vertex buffer. */
    const WitsVec3* vertices;
    size_t vertex_count, vertex_stride;
    /* Three indices for each triangle. It is walkable on the side from which its vertices appear anticlockwise. */
    const uint32_t* indices;
    size_t triangle_count;
    /* Null, or an index into `area_tags` for each triangle. */
    const uint8_t* areas;
    /* The tags that a preset's `move.costs` can price. A null or empty tag is plain ground. */
    const char* const* area_tags;
    size_t area_tag_count;
    /* Null, or a JSON object with keys of the `navigation` component, such as "agentRadius", "maxSlope" and "links". */
    const char* settings;
} WitsLevel;

/* Options for wits_create. Every member except `size` may be left zero. */
typedef struct WitsOptions {
    size_t size;
    /* A scene file or project folder to load. With `scene_text`, it only names the scene in messages and locates the
     * files that the scene refers to. If both are null, the world is empty. */
    const char* scene_path;
    /* The scene as JSON, to use instead of reading `scene_path`. */
    const char* scene_text;
    /* The world's random seed. 0 is treated as 1. */
    uint64_t seed;
    /* An array of custom node types, with its length and stride. */
    const WitsKind* kinds;
    size_t kind_count, kind_stride;
    /* The SQLite file in which Lua brains' `memory` module persists. */
    const char* memory_file;
    /* The number of threads for the library's own pool. Ignored if `jobs` is set. */
    uint32_t threads;

    /* An opaque pointer that is passed to the callbacks below. Any of them may be null. They can be called until
     * wits_destroy returns. */
    void* user;
    /* Performs raycasts for sight, hearing, touch and shots, instead of the level's geometry. */
    void (*rays)(void* user, WitsRay* rays, size_t count, size_t stride);
    /* Computes light levels, instead of the scene's lights. */
    void (*light)(void* user, WitsLightProbe* probes, size_t count, size_t stride);
    /* Finds paths, instead of the built-in pathfinding. */
    void (*routes)(void* user, WitsRoute* routes, size_t count, size_t stride);
    /* Adjusts damage before it is applied. */
    void (*damage)(void* user, WitsBlow* blows, size_t count, size_t stride);
    /* A parallel-for. It must call `job(context, index)` once for each index below `count`, on any threads, and
     * return when all calls have finished. */
    void (*jobs)(void* user, size_t count, void (*job)(void* context, size_t index), void* context);
    /* Receives log messages. `level` is a WITS_LOG_ value, and `text` is valid only during the call. */
    void (*log)(void* user, int32_t level, const char* text);
    /* Replaces the file system. It must return a file's bytes and set `*size`, or return null if there is no such
     * file. The game owns the bytes, which must stay valid until the next call. */
    const void* (*read_file)(void* user, const char* path, size_t* size);
    /* Must return the paths of all files under a folder, recursively, one per line, with the same lifetime as for
     * `read_file`. It is used only with `read_file`, and needed only for Lua brains. */
    const char* (*list_files)(void* user, const char* folder);

    /* The level. The scene must then have a `navigation` component with "providedBy": "host". */
    const WitsLevel* level;
    /* The names of the game's own components and preset blocks, one per line. Each may have any keys. */
    const char* components;
    const char* preset_blocks;
    /* Nonzero to note which files the scene uses, for wits_reload. */
    int32_t watch_files;
    /* Profiler hooks, called in pairs around each phase of a step. `phase` is a static string, such as "sense". */
    void (*begin_phase)(void* user, const char* phase);
    void (*end_phase)(void* user, const char* phase);
} WitsOptions;

/* Creates a world and stores its handle in `*world`. On success, wits_message returns any warnings. Release the
 * world with wits_destroy. */
WITS_API WitsStatus wits_create(const WitsOptions* options, WitsWorld* world);
/* Destroys a world, and invalidates the strings and arrays that it returned. */
WITS_API WitsStatus wits_destroy(WitsWorld world);

/* Commands and stepping. */

/* A handle to a queued command. */
typedef struct WitsTicket {
    size_t size;
    /* Identifies the command. A WITS_EVENT_REJECTED event reports it as `ticket`. */
    uint64_t number;
    /* For a spawn, the id reserved for the new entity. Otherwise 0. */
    WitsEntity entity;
} WitsTicket;

/* The position and facing of an entity that the game moves. */
typedef struct WitsPose {
    WitsEntity entity;
    WitsVec3 position;
    float yaw;
} WitsPose;

/* Queues a JSON command, such as {"do": "despawn", "entity": 7}, for the start of the next step or for its "at"
 * time. An entity is given by name or by id. A malformed command returns WITS_BAD_INPUT, and one that cannot be
 * applied produces a WITS_EVENT_REJECTED event. `ticket` may be null. */
WITS_API WitsStatus wits_send(WitsWorld world, const char* json, WitsTicket* ticket);
/* Queues an array of commands of one type, with no JSON. `type` is a WITS_COMMAND_ value, and `commands` points to the
 * structs of that name. If one cannot be read, none is queued. `ticket` may be null, or receives that of the last. */
WITS_API WitsStatus wits_send_commands(WitsWorld world, int32_t type, const void* commands, size_t count, size_t stride,
                                       WitsTicket* ticket);
/* Queues the spawn of a scene node that is given as JSON, and stores the new entity's id in `*entity`. The entity
 * exists after the next step. `user_data` is returned in its WitsBody. */
WITS_API WitsStatus wits_spawn(WitsWorld world, const char* node_json, uint64_t user_data, WitsEntity* entity);
/* Queues a setPose command for each element of `poses`. */
WITS_API WitsStatus wits_set_poses(WitsWorld world, const WitsPose* poses, size_t count, size_t stride);
/* Applies the commands that are due, and advances the simulation by `seconds`. A step of 0 only applies commands.
 * Returns WITS_BAD_ARGUMENT if `seconds` is negative or not finite. */
WITS_API WitsStatus wits_step(WitsWorld world, double seconds);

/* Hot reload. Queues the changes to the scene's behaviours, presets and scripts that have then stayed unchanged for
 * `settle` seconds of real time. It is cheap enough to call on every frame, and needs `watch_files`. */
WITS_API WitsStatus wits_reload(WitsWorld world, double settle);

/* The commands as structs, for wits_send_commands. */

/* BEGIN GENERATED commands, from api/commands.js. Do not edit. */
enum {
    WITS_COMMAND_DESPAWN = 0,
    WITS_COMMAND_SPAWN = 1,
    WITS_COMMAND_TELEPORT = 2,
    WITS_COMMAND_SET_POSE = 3,
    WITS_COMMAND_WALK = 4,
    WITS_COMMAND_SET_COMPONENT = 5,
    WITS_COMMAND_REMOVE_COMPONENT = 6,
    WITS_COMMAND_NOISE = 7,
    WITS_COMMAND_SET = 8,
    WITS_COMMAND_SET_ROUTE = 9,
    WITS_COMMAND_SET_TEAM = 10,
    WITS_COMMAND_SET_ACTIVE = 11,
    WITS_COMMAND_SET_TARGET = 12,
    WITS_COMMAND_SET_STATE = 13,
    WITS_COMMAND_DEFINE = 14,
    WITS_COMMAND_SET_DOOR = 15,
    WITS_COMMAND_SET_LIGHT = 16,
    WITS_COMMAND_SHOOT = 17,
    WITS_COMMAND_THROW = 18,
    WITS_COMMAND_STIMULUS = 19,
    WITS_COMMAND_ALERT = 20,
    WITS_COMMAND_FORGET = 21,
    WITS_COMMAND_FINISH_ACTION = 22,
    WITS_COMMAND_SAY = 23,
    WITS_COMMAND_DAMAGE = 24,
    WITS_COMMAND_HEAL = 25,
    WITS_COMMAND_SET_PRESET = 26,
    WITS_COMMAND_SET_LEADER = 27,
    WITS_COMMAND_SET_RELATION = 28,
    WITS_COMMAND_DEFINE_PRESET = 29,
    WITS_COMMAND_TUNE_PRESET = 30,
    WITS_COMMAND_SET_SCRIPT = 31,
    WITS_COMMAND_JOIN_SQUAD = 32,
    WITS_COMMAND_LEAVE_SQUAD = 33,
    WITS_COMMAND_MERGE_SQUADS = 34,
    WITS_COMMAND_SET_OWNER = 35,
    WITS_COMMAND_SET_CELLS = 36,
    WITS_COMMAND_BARK = 37,
    WITS_COMMAND_USE_ABILITY = 38,
    WITS_COMMAND_INTERRUPT = 39,
    WITS_COMMAND_ADD_THREAT = 40,
    WITS_COMMAND_TAUNT = 41,
    WITS_COMMAND_SET_CLOCK = 42,
};

/* Removes an entity, and the entities that were spawned from its child nodes. */
typedef struct WitsDespawnCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
} WitsDespawnCommand;

/* Creates an entity from a scene node, and one from each of its children. The command's ticket holds the new
 * entity. */
typedef struct WitsSpawnCommand {
    /* The scene node to spawn, as JSON. */
    const char* node;
    /* An opaque integer for the game's use, returned with the entity's body. */
    uint64_t user_data;
    /* The entity that the new ones belong to, which has nothing to do with `setOwner`. Hazards spare its friends,
     * NPCs start with its enemies, and with `evade` it removes them when it evades or dies. */
    WitsEntity owner;
} WitsSpawnCommand;

/* Moves or turns an entity instantly, without footstep noise. At least one of `to` and `yaw` is required. */
typedef struct WitsTeleportCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity's new position. */
    WitsVec3 to;
    int32_t has_to;
    /* The entity's new facing (radians). */
    float yaw;
    int32_t has_yaw;
} WitsTeleportCommand;

/* Reports the pose of an entity that the game moves. Velocity and footstep noise are derived from successive
 * poses. At least one of `to` and `yaw` is required. */
typedef struct WitsSetPoseCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity's new position. */
    WitsVec3 to;
    int32_t has_to;
    /* The entity's new facing (radians). */
    float yaw;
    int32_t has_yaw;
} WitsSetPoseCommand;

/* Makes a player or a plain body find a path and follow it. It is rejected if the entity has no body, is dead or
 * has an active brain, or if the world has no navigation. */
typedef struct WitsWalkCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The destination to find a path to. */
    WitsVec3 to;
    /* The movement speed; by default the body's speed (m/s). */
    float speed;
    int32_t has_speed;
} WitsWalkCommand;

/* Adds a component to an entity, or replaces its component of the same type. */
typedef struct WitsSetComponentCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The component to add or replace, as JSON. */
    const char* component;
} WitsSetComponentCommand;

/* Removes a component from an entity. It is rejected if the entity has no such component. */
typedef struct WitsRemoveComponentCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The name of the component to remove, such as `physics_body`. */
    const char* component;
} WitsRemoveComponentCommand;

/* Makes a noise that NPCs can hear. The built-in types (`noise`, `footstep`, `run`, `door`, `bottle`, `shout`,
 * `gunshot` and `explosion`) have defaults for `radius` and `alarming`. Any other type requires a `radius`. */
typedef struct WitsNoiseCommand {
    /* The position of the noise. */
    WitsVec3 position;
    /* The noise type. The default is noise. */
    const char* kind;
    /* How far a listener of sensitivity 1 hears it; by default the radius of its type (m). */
    float radius;
    int32_t has_radius;
    /* The entity that made the noise, which listeners then identify. */
    WitsEntity by;
    /* Whether the maker's own team also reacts to the noise. */
    int32_t alarming;
    int32_t has_alarming;
} WitsNoiseCommand;

/* Writes a key on an entity's blackboard. In JSON, the value `{"entity": NAME}` stores an entity, and
 * `{"entity": ID, "sensed": true}` one that the NPC finds at its last known position. */
typedef struct WitsSetCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The blackboard key. */
    const char* key;
    /* The value to write; null removes the key. */
    WitsValue value;
    /* The time until the key expires; by default it never does (s). */
    double lifetime;
    int32_t has_lifetime;
} WitsSetCommand;

/* Replaces the patrol route of an entity's `brain` or `patrol` component. */
typedef struct WitsSetRouteCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The new patrol route, as JSON. */
    const char* route;
} WitsSetRouteCommand;

/* Moves an entity to another team (faction). */
typedef struct WitsSetTeamCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity's new team. */
    const char* team;
} WitsSetTeamCommand;

/* Enables or disables an entity's perception and decision making. Disabling them aborts the running actions. A
 * state machine stays in its state, and resumes there without rerunning its entry actions. It is rejected if the
 * entity is dead, or has no brain, behaviour tree, state machine or perceiver. */
typedef struct WitsSetActiveCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* Whether perception and decision making are enabled. */
    int32_t active;
} WitsSetActiveCommand;

/* Sets the target of an entity's `chase` component or, if it has none, the threat of its `flee` component. */
typedef struct WitsSetTargetCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity to chase or flee from; null for none. */
    WitsEntity target;
} WitsSetTargetCommand;

/* Forces an entity's state machine into a state. It is rejected if the entity runs no state machine with that
 * state. */
typedef struct WitsSetStateCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The state to enter. */
    const char* state;
    /* The reason to report in the `stateChanged` event. */
    const char* reason;
} WitsSetStateCommand;

/* Adds or replaces a behaviour tree, a state machine, a perception or factions document, or a Lua script.
 * Entities that use it switch to the new version immediately. Hot reload uses this command. */
typedef struct WitsDefineCommand {
    /* The name by which components and presets refer to the document; for a script, its path in the project. */
    const char* name;
    /* The behaviour tree, state machine or settings, or the source code of a script as a string, as JSON. */
    const char* document;
} WitsDefineCommand;

/* Opens or closes a door, even a locked one. Paths and lines of sight are updated in the same step. */
typedef struct WitsSetDoorCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* True opens the door, and false closes it. */
    int32_t open;
    /* The character that works the door, which then makes the `door` noise. */
    WitsEntity by;
    /* Whether the door is locked from now on; by default unchanged. */
    int32_t locked;
    int32_t has_locked;
} WitsSetDoorCommand;

/* Switches a `light` component on or off. */
typedef struct WitsSetLightCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* True switches the light on, and false switches it off. */
    int32_t on;
    /* The character that switches the light. */
    WitsEntity by;
} WitsSetLightCommand;

/* Fires a hitscan shot with a range of 200 m, and makes a `gunshot` noise. A shot that is aimed at the height of
 * the shooter's feet travels horizontally. It is rejected if the shooter is dead. */
typedef struct WitsShootCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The position or entity to aim at. */
    WitsAim toward;
    /* The `physical` damage of a hit, before resistances. The default is 25. */
    float damage;
    int32_t has_damage;
} WitsShootCommand;

/* Throws an object over any obstacles. It lands within one second, and makes a noise that does not reveal the
 * thrower. It is rejected if the thrower is dead. */
typedef struct WitsThrowCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The position or entity to aim at. */
    WitsAim toward;
    /* The built-in noise type that the object makes on landing. The default is bottle. */
    const char* kind;
} WitsThrowCommand;

/* Gives an NPC a perception record (spot) from a sense that the game implements, such as smell. It is rejected
 * if the entity has no brain or perceiver. */
typedef struct WitsStimulusCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The name of the game's custom sense. */
    const char* source;
    /* The perceived position. */
    WitsVec3 position;
    /* The perceived entity, if it is known. */
    WitsEntity who;
    /* The stimulus strength. The default is 1. */
    float strength;
    int32_t has_strength;
} WitsStimulusCommand;

/* Gives an NPC an alarming perception record with the source `told`, as if an ally had reported it. At least one
 * of `who` and `position` is required. It is rejected if the entity has no brain or perceiver. */
typedef struct WitsAlertCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity that the NPC is alerted to. */
    WitsEntity who;
    /* The reported position; by default that entity's current position. */
    WitsVec3 position;
    int32_t has_position;
} WitsAlertCommand;

/* Erases one of an NPC's perception records, or all of them. */
typedef struct WitsForgetCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity to forget; by default all perception records are erased. */
    WitsEntity who;
} WitsForgetCommand;

/* Completes an action that an `actionRequested` event asked the game to carry out. It is rejected if the action
 * is no longer pending. */
typedef struct WitsFinishActionCommand {
    /* The ticket of the `actionRequested` event. */
    uint64_t ticket;
    /* Whether the action succeeded. The default is true. */
    int32_t succeeded;
    int32_t has_succeeded;
} WitsFinishActionCommand;

/* Makes an entity speak. This fires a `said` event, which nearby Lua brains hear. */
typedef struct WitsSayCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The text to say. */
    const char* text;
    /* A category of speech that the game defines. */
    const char* speech_type;
} WitsSayCommand;

/* Reduces an entity's health. Damage from a friendly entity is ignored unless `friendlyFire` is on. It is
 * rejected if the entity has no health or is dead. */
typedef struct WitsDamageCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The health to remove, before resistances. */
    float amount;
    /* The attacker. */
    WitsEntity by;
    /* The damage type, which selects the resistance that applies. The default is physical. */
    const char* damage_type;
} WitsDamageCommand;

/* Restores an entity's health, up to its maximum. It is rejected if the entity has no health or is dead. */
typedef struct WitsHealCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The health to restore. */
    float amount;
    /* The healer. */
    WitsEntity by;
    /* The type to report in the `healed` event. Resistances do not apply. */
    const char* damage_type;
} WitsHealCommand;

/* Switches an NPC to another preset. The NPC keeps its home, its perception records, its fraction of maximum
 * health and its brain's `settings`. */
typedef struct WitsSetPresetCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The NPC's new preset. */
    const char* preset;
} WitsSetPresetCommand;

/* Sets the entity that an NPC follows. */
typedef struct WitsSetLeaderCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The entity that the NPC follows; null for none. */
    WitsEntity leader;
} WitsSetLeaderCommand;

/* Sets the relation of `from` toward `to`. A name refers to an entity or, if no entity has that name, to a team. */
typedef struct WitsSetRelationCommand {
    /* The team or entity that holds the relation. */
    WitsParty from;
    /* The team or entity that the relation is toward. */
    WitsParty to;
    /* The relation of the first toward the second (a WITS_RELATION_ value). */
    int32_t relation;
    /* Whether the relation also holds in the opposite direction. The default is true. */
    int32_t mutual;
    int32_t has_mutual;
} WitsSetRelationCommand;

/* Adds or replaces a preset. */
typedef struct WitsDefinePresetCommand {
    /* The name of the preset. */
    const char* name;
    /* The preset's settings, as in a preset file, as JSON. */
    const char* settings;
} WitsDefinePresetCommand;

/* Changes a preset, the presets that derive from it, and the existing NPCs that use them. */
typedef struct WitsTunePresetCommand {
    /* The preset to change. */
    const char* name;
    /* The keys to change, as in a preset file, as JSON. */
    const char* settings;
} WitsTunePresetCommand;

/* Gives an NPC a Lua brain, with a new `state` table and a new home position. */
typedef struct WitsSetScriptCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The id of the NPC's new Lua brain; null for its preset's brain. */
    const char* script;
} WitsSetScriptCommand;

/* Moves an NPC into a squad. It is rejected if the entity has no brain. */
typedef struct WitsJoinSquadCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The squad to join. */
    const char* squad;
    /* The NPC's role in the squad; by default unchanged. */
    const char* role;
} WitsJoinSquadCommand;

/* Removes an NPC from its squad. It is rejected if the NPC is in none. */
typedef struct WitsLeaveSquadCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
} WitsLeaveSquadCommand;

/* Moves every member of one squad to another. It is rejected if the first has no members. */
typedef struct WitsMergeSquadsCommand {
    /* The squad whose members move. */
    const char* squad;
    /* The squad that they join. */
    const char* into;
} WitsMergeSquadsCommand;

/* Transfers ownership of an entity, and with it authority, to a peer. The hosting peer simulates the entities
 * that have no owner. It is rejected outside a multiplayer session. */
typedef struct WitsSetOwnerCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The peer that becomes the entity's owner; 0 for none. */
    int32_t peer;
} WitsSetOwnerCommand;

/* Digs out or walls up a rectangle of cells, on the grid of the scene or of its chunks. Paths and lines of sight
 * are updated in the same step. It is rejected if the rectangle covers no cell. */
typedef struct WitsSetCellsCommand {
    /* A point in the cell at one corner of the rectangle. */
    WitsVec3 from;
    /* A point in the cell at the opposite corner; by default the same cell. */
    WitsVec3 to;
    int32_t has_to;
    /* True makes the cells walkable, and false makes them walls. */
    int32_t open;
} WitsSetCellsCommand;

/* Makes an NPC say one of its preset's `barks`. It says nothing if it has no line for the situation, or must
 * keep quiet for now. It is rejected if the entity has no brain. */
typedef struct WitsBarkCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* A key of the preset's `barks`. */
    const char* situation;
} WitsBarkCommand;

/* Starts one of an NPC's or a player's abilities. With neither `target` nor `position`, an NPC chooses by the
 * ability's rule, and a player aims ahead. It is rejected if the ability is not ready or its target is out of
 * range, or if the entity is dead, stunned or busy with another. */
typedef struct WitsUseAbilityCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The name of the ability. */
    const char* ability;
    /* The entity to use it on. */
    WitsEntity target;
    /* The place to aim it at, instead of an entity. */
    WitsVec3 position;
    int32_t has_position;
} WitsUseAbilityCommand;

/* Cancels an entity's wind-up. It is rejected if there is none, or if the ability is not `interruptible`. */
typedef struct WitsInterruptCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
} WitsInterruptCommand;

/* Changes an enemy's threat on an NPC's threat table, and adds that enemy if need be. It is rejected if the NPC
 * has no table. */
typedef struct WitsAddThreatCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The enemy. */
    WitsEntity who;
    /* The threat to add; negative to take some away. */
    float amount;
} WitsAddThreatCommand;

/* Makes an NPC attack an enemy for a while, and raises that enemy's threat to the highest on its table. It is
 * rejected if the NPC has no table. */
typedef struct WitsTauntCommand {
    /* The entity that the command acts on. */
    WitsEntity entity;
    /* The enemy that taunts. */
    WitsEntity who;
    /* How long the NPC must attack it; by default 3 s (s). */
    double seconds;
    int32_t has_seconds;
} WitsTauntCommand;

/* Moves the clock forward to a time of day, or back if that time is less than half an hour ago. After a skip of
 * half an hour or more, each NPC is where its schedule says. To own the clock, a game stops it and sends its own
 * time as often as it likes. */
typedef struct WitsSetClockCommand {
    /* The time of day. */
    double time;
    /* The length of a day from now on; 0 stops the clock (s). */
    double day_length;
    int32_t has_day_length;
} WitsSetClockCommand;
/* END GENERATED commands */

/* Events and queries. A query about an entity that does not exist returns WITS_STALE, unless it says otherwise. */

/* The types of event, with what the members of WitsEvent hold for each. */
/* BEGIN GENERATED events, from api/events.js. Do not edit. */
enum {
    /* The NPC becomes fully aware of an entity that it sees. `other`: the perceived entity, if the NPC knows it.
     * `position`: the perceived position. */
    WITS_EVENT_SPOTTED = 0,
    /* The NPC loses sight of an entity that it had spotted. `other`: the perceived entity, if the NPC knows it.
     * `position`: the perceived position. */
    WITS_EVENT_LOST = 1,
    /* A perception record expires or is removed. `other`: the perceived entity, if the NPC knows it. `position`: the
     * perceived position. */
    WITS_EVENT_FORGOT = 2,
    /* The NPC hears a noise. `name`: the noise type, such as `footstep`. `amount`: the loudness at the listener,
     * from 0 to 1. `other`: the perceived entity, if the NPC knows it. `position`: the perceived position. */
    WITS_EVENT_HEARD = 3,
    /* The NPC's state machine changes state, or the label of its behaviour tree changes. `from`: the previous state.
     * `to`: the new state. `name`: the reason that the transition or the `setState` command gives, if any. */
    WITS_EVENT_STATE_CHANGED = 4,
    /* The entity reaches its goal, or gets as close as earlier arrivals allow. `position`: the goal. */
    WITS_EVENT_ARRIVED = 5,
    /* No path leads to the goal, and the entity stands still. If its behaviour keeps requesting the move, it starts
     * when a path opens. `position`: the goal. `name`: `start` or `goal` if that end of the move is not on walkable
     * ground, and otherwise `noPath`. */
    WITS_EVENT_UNREACHABLE = 6,
    /* Neither the entity nor any that it is queued behind has made progress for 5 s. `position`: where the entity
     * is. */
    WITS_EVENT_STUCK = 7,
    /* A behaviour tree or a script emits a custom event. `name`: the name of the custom event. `text`: the data that
     * was sent with it, or null. */
    WITS_EVENT_EMITTED = 8,
    /* A command cannot be applied, or a changed file is invalid. `ticket`: the number of the command's ticket.
     * `file`: the source file, if it is known. `line`: the line in that file, counted from 1, or 0. `text`: what
     * went wrong. */
    WITS_EVENT_REJECTED = 9,
    /* The entity attacks, shoots, heals, slams, shouts, throws, explodes, extinguishes a hazard or performs a custom
     * action. `name`: the name of the action, such as `attack`. `other`: the target of the action, if any.
     * `position`: where the action is aimed. */
    WITS_EVENT_ACTED = 10,
    /* The entity loses health. `other`: the attacker or healer, if any. `amount`: the amount of health. `name`: the
     * damage type. */
    WITS_EVENT_DAMAGED = 11,
    /* The entity is healed. `other`: the attacker or healer, if any. `amount`: the amount of health. `name`: the
     * damage type. */
    WITS_EVENT_HEALED = 12,
    /* The entity's health reaches zero. `other`: the attacker or healer, if any. `amount`: the amount of health.
     * `name`: the damage type. */
    WITS_EVENT_DIED = 13,
    /* The entity returns to life at its home position. `other`: the attacker or healer, if any. `amount`: the amount
     * of health. `name`: the damage type. */
    WITS_EVENT_RESPAWNED = 14,
    /* The entity speaks. `text`: the spoken text. `name`: the category of the speech, or `broadcast` for a script's
     * broadcast. `from`: the `id` of the bark's line, if it has one. */
    WITS_EVENT_SAID = 15,
    /* The NPC asks the game to carry out an action, which the game completes with `finishAction`. `ticket`: the id
     * of the action, for `finishAction`. `name`: the name of the action, such as `attack`. `other`: the target of
     * the action, if any. `position`: where the action is aimed. */
    WITS_EVENT_ACTION_REQUESTED = 16,
    /* A requested action is aborted or times out. `ticket`: the id of the action, for `finishAction`. `name`: the
     * name of the action, such as `attack`. `other`: the target of the action, if any. */
    WITS_EVENT_ACTION_CANCELLED = 17,
    /* Damage, or a heal with a negative amount, reaches an entity whose health the game manages. `other`: the
     * attacker or healer, if any. `amount`: the amount of health. `name`: the damage type. */
    WITS_EVENT_HIT = 18,
    /* A Lua hook fails, or the game's own code throws. `file`: the source file, if it is known. `line`: the line in
     * that file, counted from 1, or 0. `text`: what went wrong. */
    WITS_EVENT_SCRIPT_FAILED = 19,
    /* A document, preset or script is replaced by a new version. `file`: the source file, if it is known. `line`:
     * the line in that file, counted from 1, or 0. `text`: the name of what was replaced. */
    WITS_EVENT_RELOADED = 20,
    /* The entity is transferred to another peer. `ticket`: the new owner, or 0 for none. */
    WITS_EVENT_OWNER_CHANGED = 21,
    /* The NPC has reached a smart object, and starts to use it. `other`: the smart object. */
    WITS_EVENT_USE_STARTED = 22,
    /* The NPC stops using a smart object. `other`: the smart object. `amount`: whether the use took effect, and was
     * not interrupted. */
    WITS_EVENT_USE_ENDED = 23,
    /* The door opens or closes. `amount`: whether the door is now open. `other`: who did it, if the command says. */
    WITS_EVENT_DOOR_CHANGED = 24,
    /* The light is switched on or off. `amount`: whether the light is now on. `other`: who did it, if the command
     * says. */
    WITS_EVENT_LIGHT_CHANGED = 25,
    /* The NPC finds a clue. `name`: the kind of clue: `body`, `door`, `light` or `object`. `other`: the perceived
     * entity, if the NPC knows it. `position`: the perceived position. */
    WITS_EVENT_NOTICED = 26,
    /* The entity begins to wind up an ability or a stock attack. `name`: the name of the action, such as `attack`.
     * `other`: the target of the action, if any. `position`: where the action is aimed. */
    WITS_EVENT_ABILITY_STARTED = 27,
    /* A wind-up is cancelled. `name`: the name of the action, such as `attack`. `other`: the target of the action,
     * if any. */
    WITS_EVENT_ABILITY_INTERRUPTED = 28,
    /* The NPC chooses another target. `other`: the new target, if there is one. */
    WITS_EVENT_TARGET_CHANGED = 29,
    /* The NPC gives up a fight, and sets off for home. */
    WITS_EVENT_EVADED = 30,
};
/* END GENERATED events */

/* Something that happened during a step. A string that does not apply to the event's type is empty, never null.
 * `name`, `from` and `to` stay valid for the life of the process. */
typedef struct WitsEvent {
    /* A WITS_EVENT_ value. */
    int32_t type;
    /* The amount of damage or healing, or the strength of a noise. */
    float amount;
    /* The entity that the event happened to. */
    WitsEntity entity;
    /* The perceived entity, the target of an action, or the attacker or healer. */
    WitsEntity other;
    /* The ticket of a rejected command or a requested action, or the new owner's peer id. */
    uint64_t ticket;
    /* The noise type, reason, custom event name, action, damage type or speech type. */
    const char* name;
    /* The previous and the new state of a state change. */
    const char* from;
    const char* to;
    /* The spoken text, a message, or the payload of a custom event as JSON. */
    const char* text;
    /* The perceived position, or where an action is aimed. */
    WitsVec3 position;
    /* With `file`, the source location of a rejected command, a script error or a reloaded document. */
    int32_t line;
    const char* file;
} WitsEvent;

/* Copies the events of the last step into `events`. */
WITS_API WitsStatus wits_events(WitsWorld world, WitsEvent* events, size_t capacity, size_t stride, size_t* count);
/* Gets the built-in presets, as a JSON object with each one's settings under its name. The string is static. */
WITS_API WitsStatus wits_presets(const char** json);
/* BEGIN GENERATED queries, from api/queries.js. Do not edit. */
/* Returns the world time, which is the sum of the lengths of all steps. */
WITS_API WitsStatus wits_now(WitsWorld world, double* result);
/* Returns the number of steps that have advanced time. */
WITS_API WitsStatus wits_steps(WitsWorld world, uint64_t* result);
/* Returns profiling figures for the last step. */
WITS_API WitsStatus wits_stats(WitsWorld world, WitsStepStats* result, size_t size);
/* Returns the wall-clock time of each phase of the last step, in order. */
WITS_API WitsStatus wits_phases(WitsWorld world, WitsPhaseTime* result, size_t capacity, size_t stride, size_t* count);
/* Returns a hash of all the state that changes as the world runs, for detecting desyncs. It is computed on each
 * call. The result is 0 if memory runs out or the world is damaged. */
WITS_API WitsStatus wits_hash(WitsWorld world, uint64_t* result);
/* Returns the entity with this name, or a null entity if there is none. C returns `WITS_STALE` instead. */
WITS_API WitsStatus wits_find(WitsWorld world, const char* name, WitsEntity* result);
/* Returns all entities, in the order in which they were spawned. */
WITS_API WitsStatus wits_entities(WitsWorld world, WitsEntity* result, size_t capacity, size_t stride, size_t* count);
/* Returns the name of an entity that exists or was despawned recently, or else an empty string. */
WITS_API WitsStatus wits_name(WitsWorld world, WitsEntity entity, const char** result);
/* Returns the pose of every entity that has a body. */
WITS_API WitsStatus wits_bodies(WitsWorld world, WitsBody* result, size_t capacity, size_t stride, size_t* count);
/* Returns an entity's pose, or nothing if the entity does not exist. */
WITS_API WitsStatus wits_body(WitsWorld world, WitsEntity entity, WitsBody* result, size_t size, int32_t* found);
/* Returns an entity's status, for animation and display. */
WITS_API WitsStatus wits_bearing(WitsWorld world, WitsEntity entity, WitsBearing* result);
/* Returns an entity's perception records, of which there are at most `memory.spots`. */
WITS_API WitsStatus wits_spots(WitsWorld world, WitsEntity entity, WitsSpot* result, size_t capacity, size_t stride,
                               size_t* count);
/* Returns an NPC's threat table, highest threat first. It is empty if the NPC has none. */
WITS_API WitsStatus wits_threat_table(WitsWorld world, WitsEntity entity, WitsThreatEntry* result, size_t capacity,
                                      size_t stride, size_t* count);
/* Returns a copy of an entity's blackboard. Send a `set` command to change the original. */
WITS_API WitsStatus wits_blackboard(WitsWorld world, WitsEntity entity, WitsBlackboardEntry* result, size_t capacity,
                                    size_t stride, size_t* count);
/* Returns the value of one key of an entity's blackboard, or an empty value. */
WITS_API WitsStatus wits_blackboard_value(WitsWorld world, WitsEntity entity, const char* key, WitsValue* result);
/* Returns the entity's custom component of that name as JSON, or else its preset's block of that name, or else
 * null. */
WITS_API WitsStatus wits_custom_json(WitsWorld world, WitsEntity entity, const char* name, const char** result);
/* Returns the last status of every node of an entity's brain, state machine or behaviour tree, in depth-first
 * order. */
WITS_API WitsStatus wits_tree_report(WitsWorld world, WitsEntity entity, WitsNodeReport* result, size_t capacity,
                                     size_t stride, size_t* count);
/* Returns the keys that a preset and its bases set, or null if there is no such preset. */
WITS_API WitsStatus wits_preset(WitsWorld world, const char* name, const char** result);
/* Finds a path for a body of that radius, through the game's `routes` callback if there is one. The search does
 * not count against the step's pathfinding budget. */
WITS_API WitsStatus wits_find_path(WitsWorld world, WitsVec3 from, WitsVec3 to, float radius, WitsPath* result,
                                   size_t size);
/* Casts a ray, and returns whether nothing that blocks `passage` lies between the two points. Between steps it
 * tests the level's own walls, and does not call the game's `rays`. `passage` is a WITS_PASSAGE_ value. */
WITS_API WitsStatus wits_is_clear(WitsWorld world, WitsVec3 from, WitsVec3 to, int32_t passage, int32_t* result);
/* Returns the brightness at a point, from 0 (dark) to 1 (fully lit). Between steps it uses the scene's own
 * lights, and does not call the game's `light`. */
WITS_API WitsStatus wits_light_at(WitsWorld world, WitsVec3 point, float* result);
/* Runs each sight test of `watcher` against `target`, and returns the results. */
WITS_API WitsStatus wits_explain_sight(WitsWorld world, WitsEntity watcher, WitsEntity target, WitsSightReport* result,
                                       size_t size);
/* Runs a position query at once, with what an NPC knows, and returns the best point if there is one. With `all`,
 * it tests every point and returns them from the best to the worst, each with why it lost. It claims nothing,
 * and does not count against the step's budget. */
WITS_API WitsStatus wits_run_query(WitsWorld world, WitsEntity entity, const char* query, int32_t all,
                                   WitsQueryPoint* result, size_t capacity, size_t stride, size_t* count);
/* Returns the time on the clock, in hours after midnight. */
WITS_API WitsStatus wits_time_of_day(WitsWorld world, double* result);
/* END GENERATED queries */

/* Debug drawing: see wits/debug_view.hpp. */

/* How much to draw: everything, only each NPC's state, or only view cones. */
enum { WITS_STYLE_FULL = 0, WITS_STYLE_MINIMAL = 1, WITS_STYLE_CONES = 2 };
/* How to draw a shape. */
enum {
    /* A triangle fan around the first point. */
    WITS_FORM_FILL = 0,
    /* A line strip. */
    WITS_FORM_LINE = 1,
    WITS_FORM_DASHED_LINE = 2,
    /* Text, centred above the shape's only point. */
    WITS_FORM_LABEL = 3
};
/* What a shape shows: see DebugView::Topic. */
enum {
    WITS_TOPIC_STATE = 0,
    WITS_TOPIC_SIGHT = 1,
    WITS_TOPIC_HEARING = 2,
    WITS_TOPIC_SPOT = 3,
    WITS_TOPIC_PLAN = 4,
    WITS_TOPIC_NOISE = 5
};

/* One debug shape, in world space. */
typedef struct WitsShape {
    /* A WITS_FORM_ value and a WITS_TOPIC_ value. */
    int32_t form, topic;
    /* The entity that the shape belongs to, or 0 for a noise. */
    WitsEntity entity;
    /* sRGB red, green and blue, and straight alpha. `backing` is the background colour of a label. */
    uint8_t color[4], backing[4];
    /* An array of `count` points. */
    const WitsVec3* points;
    size_t count;
    /* The text of a label. Empty for other forms. */
    const char* text;
} WitsShape;

/* Computes the debug shapes within 70 m of `centre`, and copies them in drawing order. `style` is a WITS_STYLE_
 * value. The shapes' points and text are valid until the next call of this function on the same world. */
WITS_API WitsStatus wits_debug_shapes(WitsWorld world, WitsVec3 centre, int32_t style, WitsShape* shapes,
                                      size_t capacity, size_t stride, size_t* count);

/* Snapshots. */

/* Saves a snapshot of the world. The library owns the bytes, which are valid until that world's next wits_save. */
WITS_API WitsStatus wits_save(WitsWorld world, const void** bytes, size_t* size);
/* Restores a snapshot, which must be of the same level. If `adapt` is nonzero, a snapshot from an earlier version of
 * the game is migrated instead: this world keeps its own level and definitions. On failure the world is unchanged. */
WITS_API WitsStatus wits_restore(WitsWorld world, const void* bytes, size_t size, int32_t adapt);
/* Saves one entity. The bytes are valid until that world's next wits_save_character. */
WITS_API WitsStatus wits_save_character(WitsWorld world, WitsEntity entity, const void** bytes, size_t* size);
/* Restores one entity, which replaces the one with the same id and name, or else is added under a new id.
 * `offset` is added to its position and to those that it remembers, for a world with another origin. */
WITS_API WitsStatus wits_restore_character(WitsWorld world, const void* bytes, size_t size, WitsVec3 offset,
                                           WitsEntity* entity);

/* Recording: see wits/replay.hpp. */

/* The range of a recording, in steps. */
typedef struct WitsRecording {
    size_t size;
    /* The steps that wits_seek can reach, and the one that the world is at. */
    uint64_t first_step, last_step, step;
    /* The earliest step at which a seek found a hash other than the recorded one (a desync), or 0. */
    uint64_t first_difference;
} WitsRecording;

/* Starts a new recording from the world's current state. With a `rewind_bytes` of 0 it keeps every step. Otherwise it
 * stays within that much memory, by dropping its oldest steps. `name` may be null. A multiplayer session cannot be
 * recorded. */
WITS_API WitsStatus wits_record(WitsWorld world, const char* name, size_t rewind_bytes);
/* Discards the recording, if there is one. */
WITS_API WitsStatus wits_stop_recording(WitsWorld world);
/* Gets the contents of a recording file, which are valid until that world's next wits_save_recording. */
WITS_API WitsStatus wits_save_recording(WitsWorld world, const void** bytes, size_t* size);
/* Creates a world at the start of a recording file. `options` must have the node types, components and preset blocks
 * that the recorded world had. Its scene, level and seed are ignored. */
WITS_API WitsStatus wits_open_recording(const WitsOptions* options, const void* bytes, size_t size, WitsWorld* world);
WITS_API WitsStatus wits_recording(WitsWorld world, WitsRecording* recording);
/* Puts the world into its state after a recorded step. The later steps are kept until the world is next sent a command,
 * restored or stepped, even by 0. */
WITS_API WitsStatus wits_seek(WitsWorld world, uint64_t step);

/* The viewer, attached to a world: see wits/debugger.hpp. It needs a library that was built with WITS_DEBUGGER. */

/* Starts serving the viewer on a port of the loopback interface, or with 0 on any free one. `*address` is the URL to
 * open, which is valid until the debugger stops. If it is running already, this only gets its address. */
WITS_API WitsStatus wits_start_debugger(WitsWorld world, int32_t port, const char** address);
/* Answers the page, and gets whether its user wants the game to skip its next step. It is 0 without a debugger. */
WITS_API WitsStatus wits_debugger_wants_pause(WitsWorld world, int32_t* wants_pause);
/* Stops the debugger, if there is one. wits_destroy does so too. */
WITS_API WitsStatus wits_stop_debugger(WitsWorld world);

/* Multiplayer over the game's own transport: see wits/net.hpp and wits/transport.hpp. Peer ids count from 1. */

enum {
    /* A peer has connected. Both ends get this before any message. */
    WITS_ARRIVAL_JOINED = 0,
    WITS_ARRIVAL_LEFT = 1,
    /* The other end has dropped this peer, or refused to admit it. */
    WITS_ARRIVAL_REFUSED = 2,
    WITS_ARRIVAL_MESSAGE = 3
};

/* A network event. The game owns its bytes and its reason, which must stay valid until the next call of `receive`. */
typedef struct WitsArrival {
    /* A WITS_ARRIVAL_ value, and the peer at the other end. */
    int32_t kind, peer;
    const void* bytes;
    size_t byte_count;
    /* Why a peer has left or refused, or null. */
    const char* reason;
} WitsArrival;

/* Options for hosting or joining a session. The library copies them. The callbacks are the transport: they must not
 * block, and can be called until wits_leave or wits_destroy returns. Only `flush` may be null. */
typedef struct WitsRoomOptions {
    size_t size;
    void* user;
    /* Returns this peer's id, or 0 until it has been admitted. The lowest id is the host's. */
    int32_t (*self)(void* user);
    /* Sends a message. A reliable one must arrive once and in order; any other may be lost, repeated or reordered. */
    void (*send)(void* user, int32_t peer, int32_t reliable, const void* bytes, size_t size);
    /* Called after the messages of each step have been sent. */
    void (*flush)(void* user);
    /* Fills in the next network event and returns nonzero, or returns 0 if none is waiting. */
    int32_t (*receive)(void* user, WitsArrival* arrival);
    /* Disconnects a peer for good. That peer must receive WITS_ARRIVAL_REFUSED with the reason. */
    void (*drop)(void* user, int32_t peer, const char* reason);
    /* The name of the scene's player that this peer controls, or else where to spawn a new one. Both may be null. */
    const char* player;
    const WitsVec3* spawn_player_at;
    /* For the host: the commands that guests may send besides controlling their players, one per line. If it is null,
     * they may send any command if the host has a player, and otherwise none. */
    const char* guests_may;
} WitsRoomOptions;

/* This peer's membership of a session. */
typedef struct WitsRoom {
    size_t size;
    /* Nonzero once the session's state has been received. */
    int32_t ready;
    /* The ids of this peer, which is 0 until it has been admitted, and of the current host. */
    int32_t self, host;
    /* This peer's player, or 0. */
    WitsEntity player;
    /* Why this peer was rejected or disconnected, or an empty string. */
    const char* refusal;
    /* Who joined, left or became host in the last step, one message per line. */
    const char* news;
    uint64_t bytes_sent;
} WitsRoom;

/* Each starts a session on a world that is as its scene created it, with the same seed on every peer. From then on,
 * wits_step also receives and sends messages. wits_join does not wait: poll wits_room while stepping. */
WITS_API WitsStatus wits_host(WitsWorld world, const WitsRoomOptions* options);
WITS_API WitsStatus wits_join(WitsWorld world, const WitsRoomOptions* options);
/* Leaves the session, if there is one. The world then simulates every entity itself. */
WITS_API WitsStatus wits_leave(WitsWorld world);
WITS_API WitsStatus wits_room(WitsWorld world, WitsRoom* room);
/* Copies the ids of the peers in the session, in ascending order. */
WITS_API WitsStatus wits_peers(WitsWorld world, int32_t* peers, size_t capacity, size_t* count);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
