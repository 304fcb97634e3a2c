// The functions of the C API for snapshots and recordings.
#include "capi/common.hpp"

namespace wits::capi {
namespace {

Recorder& recorderOf(WorldEntry& entry) {
    if (!entry.recorder) refuse(WITS_BAD_ARGUMENT, "the world has no recording");
    return *entry.recorder;
}

} // namespace
} // namespace wits::capi

using namespace wits;
using namespace wits::capi;

WitsStatus wits_save(WitsWorld world, const void** bytes, size_t* size) {
    return withWorld(world,
                     [&](WorldEntry& entry) { return returnBytes(entry.world.save(), entry.snapshot, bytes, size); });
}

WitsStatus wits_restore(WitsWorld world, const void* bytes, size_t size, int32_t adapt) {
    if (bytes == nullptr) return reportNull("the snapshot");
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        const std::span snapshot(static_cast<const std::byte*>(bytes), size);
        const Result<> loaded = adapt != 0 ? entry.world.adapt(snapshot) : entry.world.restore(snapshot);
        return reportLoad(!loaded, loaded.diagnostics());
    });
}

WitsStatus wits_save_character(WitsWorld world, WitsEntity entity, const void** bytes, size_t* size) {
    return withWorld(world, [&](WorldEntry& entry) {
        return returnBytes(entry.world.saveCharacter(existingEntity(entry.world, entity)), entry.character, bytes,
                           size);
    });
}

WitsStatus wits_restore_character(WitsWorld world, const void* bytes, size_t size, WitsVec3 offset,
                                  WitsEntity* entity) {
    if (bytes == nullptr || entity == nullptr) return reportNull("the snapshot or the entity");
    return withWorld(world, [&](WorldEntry& entry) {
        const Result<Entity> loaded =
            entry.world.restoreCharacter({static_cast<const std::byte*>(bytes), size}, {offset.x, offset.y, offset.z});
        if (loaded) *entity = loaded->id;
        return reportLoad(!loaded, loaded.diagnostics());
    });
}

WitsStatus wits_record(WitsWorld world, const char* name, size_t rewindBytes) {
    return withWorld(world, [&](WorldEntry& entry) {
        if (entry.session) return report(WITS_BAD_ARGUMENT, "a multiplayer session cannot be recorded");
        if (!entry.level) return report(WITS_BAD_ARGUMENT, "a world that plays a recording cannot start another");
        entry.recorder.emplace(entry.world, *entry.level, RecorderOptions{name != nullptr ? name : "", rewindBytes});
        return report(WITS_OK);
    });
}

WitsStatus wits_stop_recording(WitsWorld world) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        entry.recorder.reset();
        return report(WITS_OK);
    });
}

WitsStatus wits_save_recording(WitsWorld world, const void** bytes, size_t* size) {
    return withWorldEvenIfDamaged(
        world, [&](WorldEntry& entry) { return returnBytes(recorderOf(entry).save(), entry.recording, bytes, size); });
}

WitsStatus wits_recording(WitsWorld world, WitsRecording* recording) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        const Recorder& recorder = recorderOf(entry);
        return writeSized(recording, {0, recorder.firstStep(), recorder.lastStep(), recorder.step(),
                                      recorder.firstDifference().value_or(0)});
    });
}

WitsStatus wits_seek(WitsWorld world, uint64_t step) {
    return withWorldEvenIfDamaged(world, [&](WorldEntry& entry) {
        const Result<> sought = recorderOf(entry).seek(step);
        if (sought) entry.out.texts.clear();
        return reportLoad(!sought, sought.diagnostics());
    });
}
