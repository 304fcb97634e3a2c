/* The game of game.cpp, in C. usage: warehouse_c FOLDER */
#include <wits/wits.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const float frameTime = 1.F / 32;

static void check(WitsStatus status) {
    if (status == WITS_OK) return;
    puts(wits_message());
    exit(1);
}

/* The node game.fetch walks to the place under a blackboard key, and then clears the key. Its state counts its ticks.
 */

static const char* keyOf(const WitsTick* tick) {
    WitsValue key;
    check(wits_mind_param(tick->mind, "key", &key));
    return key.text;
}

static WitsValue placeOf(const WitsTick* tick) {
    WitsValue place;
    check(wits_mind_get(tick->mind, keyOf(tick), &place));
    return place;
}

static int32_t peekFetch(const WitsTick* tick) {
    return placeOf(tick).type != WITS_VALUE_NONE ? WITS_TICK_RUNNING : WITS_TICK_FAILURE;
}

static void startFetch(const WitsTick* tick) {
    *(int64_t*)tick->state = 0;
}

static int32_t tickFetch(const WitsTick* tick) {
    const WitsValue ticks = {.type = WITS_VALUE_INTEGER, .integer = ++*(int64_t*)tick->state};
    const WitsGait gait = {.speed = 3};
    int32_t progress = WITS_MOVE_IDLE;
    check(wits_mind_move(tick->mind, placeOf(tick).vector, &gait, sizeof gait, &progress));
    if (progress == WITS_MOVE_WALKING) return WITS_TICK_RUNNING;
    check(wits_mind_set(tick->mind, keyOf(tick), (WitsValue){.type = WITS_VALUE_NONE}, NULL));
    check(wits_mind_set(tick->mind, "ticks", ticks, NULL));
    return WITS_TICK_SUCCESS;
}

/* A floor of 20 by 20 m in four rectangles. The one that crosses most of the middle is oily. */
static const WitsVec3 vertices[] = {{-10, 0, -10}, {-10, 0, 10}, {-2, 0, 10}, {-2, 0, -10}, {-2, 0, 0},
                                    {2, 0, 0},     {2, 0, -10},  {2, 0, 10},  {10, 0, 10},  {10, 0, -10}};
static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 3, 4, 5, 3, 5, 6, 4, 2, 7, 4, 7, 5, 6, 7, 8, 6, 8, 9};
static const uint8_t areas[] = {0, 0, 1, 1, 0, 0, 0, 0};
static const char* const areaTags[] = {NULL, "oil"};

/* A curtain hangs across the warehouse at z = 4. */
static void castRays(void* user, WitsRay* rays, size_t count, size_t stride) {
    (void)user;
    for (size_t index = 0; index < count; ++index) {
        WitsRay* ray = (WitsRay*)((char*)rays + index * stride);
        ray->blocked = ray->passage == WITS_PASSAGE_SIGHT && (ray->from.z < 4) != (ray->to.z < 4);
    }
}

static WitsBody bodyOf(WitsWorld world, const char* name) {
    WitsBody body;
    WitsEntity entity = 0;
    int32_t found = 0;
    check(wits_find(world, name, &entity));
    check(wits_body(world, entity, &body, sizeof body, &found));
    return body;
}

/* The porter gets an errand in frame 16. The thief comes through the curtain in frame 320. */
static void playFrame(WitsWorld world, int frame) {
    const WitsBody porter = bodyOf(world, "Porter");
    const WitsSetCommand errand = {
        .entity = porter.entity, .key = "errand", .value = {.type = WITS_VALUE_VECTOR, .vector = {8, 0, -6}}};
    if (frame == 16) check(wits_send_commands(world, WITS_COMMAND_SET, &errand, 1, sizeof errand, NULL));
    const WitsVec3 at = porter.position;
    const WitsVec3 velocity = porter.wanted_velocity;
    const WitsPose poses[] = {
        {porter.entity,
         {at.x + velocity.x * frameTime, at.y + velocity.y * frameTime, at.z + velocity.z * frameTime},
         porter.wanted_yaw},
        {bodyOf(world, "Thief").entity, frame < 320 ? (WitsVec3){8, 0, 8} : (WitsVec3){9, 0, -8}, 0}};
    check(wits_set_poses(world, poses, 2, sizeof *poses));
    check(wits_step(world, frameTime));
}

static uint64_t hashOf(WitsWorld world) {
    uint64_t hash = 0;
    check(wits_hash(world, &hash));
    return hash;
}

static void play(WitsWorld world, int first, int end) {
    for (int frame = first; frame < end; ++frame) {
        playFrame(world, frame);
        WitsEvent events[16];
        size_t count = 0;
        check(wits_events(world, events, 16, sizeof *events, &count));
        for (size_t index = 0; index < count && index < 16; ++index) {
            if (events[index].type == WITS_EVENT_STATE_CHANGED) printf("%d: %s\n", frame, events[index].to);
        }
    }
    const WitsBody porter = bodyOf(world, "Porter");
    WitsValue ticks;
    check(wits_blackboard_value(world, porter.entity, "ticks", &ticks));
    printf("After frame %d: z %d, ticks %" PRId64 ", hash %016" PRIx64 "\n", end, (int)porter.position.z, ticks.integer,
           hashOf(world));
}

int main(int argc, char** argv) {
    const WitsKind fetch = {.name = "game.fetch",
                            .params = "{\"key\": \"\"}",
                            .state_size = sizeof(int64_t),
                            .tick = tickFetch,
                            .peek = peekFetch,
                            .start = startFetch};
    const WitsLevel level = {.size = sizeof level,
                             .vertices = vertices,
                             .vertex_count = 10,
                             .vertex_stride = sizeof *vertices,
                             .indices = indices,
                             .triangle_count = 8,
                             .areas = areas,
                             .area_tags = areaTags,
                             .area_tag_count = 2};
    WitsOptions options = {.size = sizeof options,
                           .scene_path = argc > 1 ? argv[1] : ".",
                           .kinds = &fetch,
                           .kind_count = 1,
                           .kind_stride = sizeof fetch,
                           .rays = castRays,
                           .level = &level};
    WitsWorld world = 0;
    check(wits_create(&options, &world));

    const void* bytes = NULL;
    size_t size = 0;
    check(wits_record(world, NULL, 0));
    play(world, 0, 128);
    check(wits_save(world, &bytes, &size));
    play(world, 128, 480);
    check(wits_restore(world, bytes, size, 0));
    play(world, 128, 480);

    WitsWorld replay = 0;
    WitsRecording recording = {.size = sizeof recording};
    options.rays = NULL;
    check(wits_save_recording(world, &bytes, &size));
    check(wits_open_recording(&options, bytes, size, &replay));
    check(wits_recording(replay, &recording));
    check(wits_seek(replay, recording.last_step));
    printf("Replayed: hash %016" PRIx64 "\n", hashOf(replay));
    check(wits_destroy(replay));
    return wits_destroy(world);
}
