/* Wits for C, and for any language that can call it. The C++ headers beside this one say more of each thing.
 *
 * - Each call answers with a status, and wits_message says why one failed. Nothing is written on failure.
 * - A struct with a `size` is zeroed and given its sizeof before use. An array comes with a stride: the sizeof of its
 *   items, as whoever made it knows them. So structs can gain fields at their end, and enumerations members: pass over
 *   a number that you do not know. A game runs on the library that it was built with, and on any later one.
 * - Text is UTF-8. Text and arrays that the library hands out last until that world's next step or restore.
 * - One thread uses a world at a time. A world that is in use, as it is in a callback, answers WITS_BUSY.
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

typedef int32_t WitsStatus;
enum {
    WITS_OK = 0,
    WITS_BAD_ARGUMENT = 1, /* A null pointer, or a size, stride or number that cannot be. */
    WITS_BAD_INPUT = 2,    /* A scene, command or snapshot has a problem. */
    WITS_STALE = 3,        /* The world, entity or mind is gone, or never was. */
    WITS_BUSY = 4,
    WITS_FAILED = 5 /* Such as for want of memory. */
};

/* Handles are never reused, and 0 is nobody. */
typedef uint64_t WitsWorld;
typedef uint64_t WitsEntity;
typedef uint64_t WitsMind;

/* Metres, with Y up. A yaw is in radians: 0 faces +Z, and a quarter turn +X. */
typedef struct WitsVec3 {
    float x, y, z;
} WitsVec3;

WITS_API const char* wits_version(void);
/* Of the last call on this thread: its errors or warnings, a line each. Never null. */
WITS_API const char* wits_message(void);

/* A game's own node kinds. */

enum { WITS_TICK_SUCCESS = 0, WITS_TICK_FAILURE = 1, WITS_TICK_RUNNING = 2 };

typedef struct WitsTick {
    size_t size;
    void* user;
    /* This character's own `state_size` bytes. They start as zeros and are saved, so keep no pointer in them. */
    void* state;
    const char* params; /* A JSON object. */
    WitsMind mind;      /* Good until the callback returns. */
    WitsEntity entity;
    double now, dt; /* Seconds. */
    WitsVec3 position;
    float yaw;
    WitsEntity target; /* The enemy that it sees, or saw last. */
    WitsVec3 target_position;
    int32_t sees_target;
} WitsTick;

typedef struct WitsKind {
    const char* name;
    const char* params; /* A JSON object of the parameters that it takes and their defaults; or null. */
    size_t state_size;
    void* user;
    int32_t (*tick)(const WitsTick* tick); /* Answers WITS_TICK_SUCCESS, WITS_TICK_FAILURE or WITS_TICK_RUNNING. */
    void (*abort)(const WitsTick* tick);   /* It was running, and has been cut short. May be null. */
} WitsKind;

/* Call it on every tick. `*status` is running until it has arrived or cannot. */
WITS_API WitsStatus wits_mind_move_to(WitsMind mind, WitsVec3 goal, float speed, int32_t* status);
WITS_API WitsStatus wits_mind_face(WitsMind mind, WitsVec3 point);
/* A command, as for wits_send but with no "at", that is applied once everyone has thought. */
WITS_API WitsStatus wits_mind_send(WitsMind mind, const char* json);

/* What a game may do in place of the library: see wits/host.hpp. Step through each batch by its stride. */

enum {
    WITS_PASSAGE_WALK = 0,
    WITS_PASSAGE_SIGHT = 1,
    WITS_PASSAGE_SHOT = 2,
    WITS_PASSAGE_LIGHT = 3,
    WITS_PASSAGE_SOUND = 4
};
enum { WITS_LOG_DEBUG = 0, WITS_LOG_INFO = 1, WITS_LOG_WARNING = 2, WITS_LOG_ERROR = 3 };
enum { WITS_MOST_CORNERS = 32 };

typedef struct WitsRay {
    WitsVec3 from, to;
    int32_t passage;
    int32_t blocked; /* The answer. */
} WitsRay;

typedef struct WitsLightProbe {
    WitsVec3 point;
    float level; /* The answer, from 0 to 1. */
} WitsLightProbe;

typedef struct WitsRoute {
    WitsEntity entity;
    WitsVec3 from, to;
    float radius;
    /* These three are the answer. */
    int32_t partial; /* The corners end short of the goal; it asks again as they run out. */
    uint32_t count;  /* 0 if the goal cannot be reached. */
    WitsVec3 corners[WITS_MOST_CORNERS];
} WitsRoute;

typedef struct WitsBlow {
    WitsEntity target, by;
    const char* damage_type;
    float amount; /* The game may change it. Negative heals, and 0 is a miss. */
} WitsBlow;

typedef struct WitsOptions {
    size_t size;
    /* A scene file or project folder; or, with `scene_text`, the name to know that by. With neither, an empty world. */
    const char* scene_path;
    const char* scene_text;
    uint64_t seed; /* 0 is taken as 1. */
    const WitsKind* kinds;
    size_t kind_count, kind_stride;
    const char* memory_file; /* Of Lua brains' durable memory. */
    uint32_t threads;        /* The library's own, for a game that gives no `jobs`. */

    /* Any of these may be null. They may be called until wits_destroy returns. */
    void* user;
    void (*rays)(void* user, WitsRay* rays, size_t count, size_t stride);
    void (*light)(void* user, WitsLightProbe* probes, size_t count, size_t stride);
    void (*routes)(void* user, WitsRoute* routes, size_t count, size_t stride);
    void (*damage)(void* user, WitsBlow* blows, size_t count, size_t stride);
    void (*jobs)(void* user, size_t count, void (*job)(void* context, size_t index), void* context);
    void (*log)(void* user, int32_t level, const char* text);
    /* Answers with a file's bytes, or null if there is none. They must last until the next call. */
    const void* (*read_file)(void* user, const char* path, size_t* size);
    /* The same for the paths of all files under a folder, a line each. Only Lua brains need it. */
    const char* (*list_files)(void* user, const char* folder);
} WitsOptions;

WITS_API WitsStatus wits_create(const WitsOptions* options, WitsWorld* world);
WITS_API WitsStatus wits_destroy(WitsWorld world);

/* Commands. */

typedef struct WitsTicket {
    size_t size;
    uint64_t number;   /* What a `rejected` event echoes. */
    WitsEntity entity; /* What a spawn will make. */
} WitsTicket;

typedef struct WitsPose {
    WitsEntity entity;
    WitsVec3 position;
    float yaw;
} WitsPose;

/* Any command, such as {"do": "despawn", "entity": 7}, for the start of the next step. An entity is its name or its
 * number. `ticket` may be null. */
WITS_API WitsStatus wits_send(WitsWorld world, const char* json, WitsTicket* ticket);
/* Spawns a scene node whose body carries `user_data`. */
WITS_API WitsStatus wits_spawn(WitsWorld world, const char* node_json, uint64_t user_data, WitsEntity* entity);
WITS_API WitsStatus wits_set_poses(WitsWorld world, const WitsPose* poses, size_t count, size_t stride);
WITS_API WitsStatus wits_step(WitsWorld world, double seconds);

/* Reading. A call that fills an array writes at most `capacity` items, and sets `*count` to how many there are. */

typedef struct WitsBody {
    WitsEntity entity;
    uint64_t user_data;
    WitsVec3 position;
    float yaw;
    WitsVec3 velocity;
    float radius, height;
    WitsVec3 wanted_velocity; /* For a body that the game moves. */
    float wanted_yaw;
} WitsBody;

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

/* A text that does not apply is empty, never null. `name`, `from` and `to` last for good. */
typedef struct WitsEvent {
    int32_t type;
    float amount; /* Or a noise's strength. */
    WitsEntity entity;
    WitsEntity other; /* Its `who`, `target` or `by`. */
    uint64_t ticket;  /* Or a peer. */
    const char* name; /* Its kind, reason, event, action, damage type or speech type. */
    const char* from;
    const char* to;
    const char* text; /* What was said, a message, or an emitted payload as JSON. */
    WitsVec3 position;
    int32_t line; /* With `file`, where a rejected command, a failed script or a reloaded document stands. */
    const char* file;
} WitsEvent;

typedef struct WitsBearing {
    size_t size;
    const char *name, *team, *preset, *state, *label, *pose;
    float alert, health, max_health;
    int32_t dead, phase, aiming;
    WitsVec3 aim_point;
} WitsBearing;

typedef struct WitsSpot {
    WitsEntity who;
    const char* source;
    WitsVec3 position;
    float age, strength;
    int32_t in_sight;
} WitsSpot;

WITS_API WitsStatus wits_find(WitsWorld world, const char* name, WitsEntity* entity);
WITS_API WitsStatus wits_bodies(WitsWorld world, WitsBody* bodies, size_t capacity, size_t stride, size_t* count);
/* Those of the last step. */
WITS_API WitsStatus wits_events(WitsWorld world, WitsEvent* events, size_t capacity, size_t stride, size_t* count);
WITS_API WitsStatus wits_bearing(WitsWorld world, WitsEntity entity, WitsBearing* bearing);
WITS_API WitsStatus wits_spots(WitsWorld world, WitsEntity entity, WitsSpot* spots, size_t capacity, size_t stride,
                               size_t* count);
WITS_API WitsStatus wits_hash(WitsWorld world, uint64_t* hash);

/* The debug view: see wits/debug_view.hpp. Its points and texts last until it is drawn again. */

enum { WITS_STYLE_FULL = 0, WITS_STYLE_MINIMAL = 1, WITS_STYLE_CONES = 2 };
enum {
    WITS_FORM_FILL = 0, /* A fan of triangles about its first point. */
    WITS_FORM_LINE = 1,
    WITS_FORM_DASHED_LINE = 2,
    WITS_FORM_LABEL = 3 /* Its text, above its one point. */
};
enum {
    WITS_TOPIC_STATE = 0,
    WITS_TOPIC_SIGHT = 1,
    WITS_TOPIC_HEARING = 2,
    WITS_TOPIC_SPOT = 3,
    WITS_TOPIC_PLAN = 4,
    WITS_TOPIC_NOISE = 5
};

typedef struct WitsShape {
    int32_t form, topic;
    WitsEntity entity;
    uint8_t color[4], backing[4]; /* Red, green, blue and alpha. */
    const WitsVec3* points;
    size_t count;
    const char* text;
} WitsShape;

/* In the order in which to draw them. */
WITS_API WitsStatus wits_debug_shapes(WitsWorld world, WitsVec3 centre, int32_t style, WitsShape* shapes,
                                      size_t capacity, size_t stride, size_t* count);

/* Snapshots. The bytes of a save last until the next one. With `adapt`, a snapshot from before the game changed is
 * fitted to this world. One that is refused leaves the world as it was. */

WITS_API WitsStatus wits_save(WitsWorld world, const void** bytes, size_t* size);
WITS_API WitsStatus wits_restore(WitsWorld world, const void* bytes, size_t size, int32_t adapt);

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, readability-identifier-naming, performance-enum-size) */

#endif
