#include "viewer/games/snapshot_game.hpp"

namespace wits::viewer {

Result<> SnapshotGame::showSnapshot(std::uint64_t step) {
    if (track_.empty() || !mirror_) return makeError("there is no snapshot of that step");
    const replay::SnapshotTrack::Sample& sample = track_.sampleAt(step);
    if (loadedStep_ != sample.step) {
        if (Result<> restored = mirror_->restore(track_.snapshotOf(sample)); !restored) return restored;
        loadedStep_ = sample.step;
    }
    world = &*mirror_;
    if (!world->body(controller.player)) controller.player = PlayerController::firstPlayerOf(*world);
    ++version;
    return Done{};
}

void SnapshotGame::checkBreakpointsAt(std::uint64_t step) {
    for (const EventLog::Entry& entry : eventLog.newestFirst(step)) {
        if (entry.step < step) break;
        checkBreakpoint(entry.event);
    }
}

} // namespace wits::viewer
