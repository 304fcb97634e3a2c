/* A guard on its round, and a player who walks into its view. */
#include <wits/wits.h>

#include <stdio.h>

static const char* const scene =
    "{\"nodes\": ["
    "{\"components\": [{\"component\": \"navigation\", \"size\": {\"x\": 40, \"z\": 40}}]},"
    "{\"name\": \"Guard\", \"components\": [{\"component\": \"brain\", \"route\": [[0, 0, 0], [0, 0, 6]]}]},"
    "{\"name\": \"Player\", \"components\": [{\"component\": \"player\"}]}]}";

int main(void) {
    const WitsOptions options = {.size = sizeof options, .scene_text = scene};
    WitsWorld world = 0;
    WitsPose player = {0};
    if (wits_create(&options, &world) != WITS_OK || wits_find(world, "Player", &player.entity) != WITS_OK) {
        puts(wits_message());
        return 1;
    }
    for (int step = 0; step < 300; ++step) {
        player.position = (WitsVec3){18 - (float)step / 20, 0, 12};
        wits_set_poses(world, &player, 1, sizeof player);
        wits_step(world, 1.0 / 30);
        WitsEvent events[16];
        size_t count = 0;
        wits_events(world, events, 16, sizeof *events, &count);
        for (size_t index = 0; index < count && index < 16; ++index) {
            if (events[index].type == WITS_EVENT_SPOTTED) puts("Guard spots Player");
            if (events[index].type == WITS_EVENT_STATE_CHANGED)
                printf("Guard: %s -> %s\n", events[index].from, events[index].to);
        }
    }
    return wits_destroy(world);
}
