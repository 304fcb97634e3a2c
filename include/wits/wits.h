/* The C API of Wits, for C and for any language with a C foreign function interface. The C++ headers in this folder
 * describe the same concepts in more detail.
 *
 * - Functions return a WitsStatus, and wits_message returns the reason for a failure. On failure, output arguments are
 *   not written.
 * - Before passing a struct that has a `size` member, zero it and set `size` to its sizeof. Each array is passed with a
 *   stride: the sizeof of one element, as compiled by the code that allocated the array. Later releases can therefore
 *   append fields to structs and values to enumerations. Ignore values that you do not recognise. A program runs with
 *   the library that it was built against, and with any later one.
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

/* Returns the library's version, such as "0.1.0". The string is static. */
WITS_API const char* wits_version(void);
/* Returns the errors or warnings of the last call on this thread, one per line. The string is never null, and is
 * valid until this thread's next call. */
WITS_API const char* wits_message(void);

/* Custom node types ("kinds") for behaviour trees. */

/* The status of a node. WITS_TICK_RUNNING means that it continues on the next tick. */
enum { WITS_TICK_SUCCESS = 0, WITS_TICK_FAILURE = 1, WITS_TICK_RUNNING = 2 };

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
} WitsTick;

/* A custom node type: an action that behaviour trees can use. wits_create copies it. */
typedef struct WitsKind {
    /* The name that a tree uses as `kind`. Required. */
    const char* name;
    /* A JSON object of the accepted parameters and their defaults, or null for none. */
    const char* params;
    /* The size of the per-NPC state in bytes, at most 64 KiB. */
    size_t state_size;
    /* An opaque pointer that is passed back in WitsTick. */
    void* user;
    /* Required. Returns WITS_TICK_SUCCESS, WITS_TICK_FAILURE or WITS_TICK_RUNNING. Any other value is a failure. */
    int32_t (*tick)(const WitsTick* tick);
    /* Called when the node is interrupted while running. May be null. */
    void (*abort)(const WitsTick* tick);
} WitsKind;

/* Finds a path to `goal` and follows it at `speed` metres per second. Call it on every tick. Sets `*status` to
 * WITS_TICK_RUNNING while the NPC is moving, WITS_TICK_SUCCESS within 0.5 m of the goal, or WITS_TICK_FAILURE if the
 * goal is unreachable or the NPC is stuck. */
WITS_API WitsStatus wits_mind_move_to(WitsMind mind, WitsVec3 goal, float speed, int32_t* status);
/* Turns the NPC toward `point`, and holds that facing until the node ends. */
WITS_API WitsStatus wits_mind_face(WitsMind mind, WitsVec3 point);
/* Queues a JSON command as wits_send does, except that it must not have "at". It is applied near the end of the
 * current step, after all NPCs have been ticked and moved. */
WITS_API WitsStatus wits_mind_send(WitsMind mind, const char* json);

/* Engine callbacks: see wits/host.hpp. Each receives a batch of queries, which is valid only during the call, and
 * fills in their results. Advance through a batch by its stride in bytes. */

/* Collision channels: what an obstacle can block. */
enum {
    WITS_PASSAGE_WALK = 0,
    WITS_PASSAGE_SIGHT = 1,
    WITS_PASSAGE_SHOT = 2,
    WITS_PASSAGE_LIGHT = 3,
    WITS_PASSAGE_SOUND = 4
};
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
/* Queues the spawn of a scene node that is given as JSON, and stores the new entity's id in `*entity`. The entity
 * exists after the next step. `user_data` is returned in its WitsBody. */
WITS_API WitsStatus wits_spawn(WitsWorld world, const char* node_json, uint64_t user_data, WitsEntity* entity);
/* Queues a setPose command for each element of `poses`. */
WITS_API WitsStatus wits_set_poses(WitsWorld world, const WitsPose* poses, size_t count, size_t stride);
/* Applies the commands that are due, and advances the simulation by `seconds`. A step of 0 only applies commands.
 * Returns WITS_BAD_ARGUMENT if `seconds` is negative or not finite. */
WITS_API WitsStatus wits_step(WitsWorld world, double seconds);

/* Queries. A function that fills an array writes at most `capacity` elements, and sets `*count` to the number
 * available, which can be larger. */

/* The pose and size of an entity. Velocities are in metres per second. */
typedef struct WitsBody {
    WitsEntity entity;
    /* The value that was passed to wits_spawn. */
    uint64_t user_data;
    WitsVec3 position;
    float yaw;
    WitsVec3 velocity;
    float radius, height;
    /* For a body that the game moves: the velocity and facing that the library requests. */
    WitsVec3 wanted_velocity;
    float wanted_yaw;
} WitsBody;

/* Event types: see EventType in wits/events.hpp. */
enum {
    WITS_EVENT_SPOTTED = 0,
    WITS_EVENT_LOST = 1,
    WITS_EVENT_FORGOT = 2,
    WITS_EVENT_HEARD = 3,
    WITS_EVENT_STATE_CHANGED = 4,
    WITS_EVENT_ARRIVED = 5,
    WITS_EVENT_UNREACHABLE = 6,
    WITS_EVENT_STUCK = 7,
    WITS_EVENT_EMITTED = 8,
    WITS_EVENT_REJECTED = 9,
    WITS_EVENT_ACTED = 10,
    WITS_EVENT_DAMAGED = 11,
    WITS_EVENT_HEALED = 12,
    WITS_EVENT_DIED = 13,
    WITS_EVENT_RESPAWNED = 14,
    WITS_EVENT_SAID = 15,
    WITS_EVENT_ACTION_REQUESTED = 16,
    WITS_EVENT_ACTION_CANCELLED = 17,
    WITS_EVENT_HIT = 18,
    WITS_EVENT_SCRIPT_FAILED = 19,
    WITS_EVENT_RELOADED = 20,
    WITS_EVENT_OWNER_CHANGED = 21
};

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

/* An entity's status, for animation and display. A string that does not apply is empty. */
typedef struct WitsBearing {
    size_t size;
    /* `state` is the current state of the entity's brain, `label` is that state's display name, and `pose` is a hint
     * for animation, such as "windUp". */
    const char *name, *team, *preset, *state, *label, *pose;
    /* `alert` ranges from 0 (calm) to 1 (aware of an enemy). `health` and `max_health` are 0 if it has no health. */
    float alert, health, max_health;
    /* `dead` and `aiming` are booleans. `phase` is a number that the brain sets, such as a boss phase. */
    int32_t dead, phase, aiming;
    /* Where the entity is aiming, if `aiming` is nonzero. */
    WitsVec3 aim_point;
} WitsBearing;

/* A perception record: what an NPC knows about one entity or noise. */
typedef struct WitsSpot {
    /* The perceived entity, or 0 for a noise whose source is unknown. */
    WitsEntity who;
    /* The sense: "sight", "glimpse", "told", "sound", "touch" or one that the game defines. */
    const char* source;
    /* The last known position. */
    WitsVec3 position;
    /* The record's age in seconds, and its current strength from 0 to 1. */
    float age, strength;
    /* Nonzero if the entity has been spotted and is still visible. */
    int32_t in_sight;
} WitsSpot;

/* Looks up an entity by name. Returns WITS_STALE if there is none. */
WITS_API WitsStatus wits_find(WitsWorld world, const char* name, WitsEntity* entity);
/* Copies the world's bodies into `bodies`. */
WITS_API WitsStatus wits_bodies(WitsWorld world, WitsBody* bodies, size_t capacity, size_t stride, size_t* count);
/* Copies the events of the last step into `events`. */
WITS_API WitsStatus wits_events(WitsWorld world, WitsEvent* events, size_t capacity, size_t stride, size_t* count);
/* Gets an entity's status. Returns WITS_STALE if the entity does not exist. */
WITS_API WitsStatus wits_bearing(WitsWorld world, WitsEntity entity, WitsBearing* bearing);
/* Copies an entity's perception records, of which there are at most eight. Returns WITS_STALE if the entity does not
 * exist. */
WITS_API WitsStatus wits_spots(WitsWorld world, WitsEntity entity, WitsSpot* spots, size_t capacity, size_t stride,
                               size_t* count);
/* Computes a hash of the simulation state, for checking determinism. */
WITS_API WitsStatus wits_hash(WitsWorld world, uint64_t* hash);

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

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
