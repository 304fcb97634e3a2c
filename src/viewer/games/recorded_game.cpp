#include "viewer/games/recorded_game.hpp"

#include "replay/game_code.hpp"
#include "world/world_access.hpp"

namespace wits::viewer {

Result<std::unique_ptr<Game>> RecordedGame::open(replay::Recording recording, const Registry& registry) {
    Result<Registry> withStubs = replay::withStubsFor(recording.header.gameCode, registry);
    if (!withStubs) return withStubs.diagnostics();
    Result<World> created = World::create(recording.header.level, {.registry = *std::move(withStubs)});
    if (!created) return created.diagnostics();
    auto game = std::make_unique<RecordedGame>(recording.header.name);
    world::hooksOf(game->mirror_.emplace(*std::move(created))).replaying = true;
    game->track_ = std::move(recording.track);
    const std::uint64_t first = game->track_.sampleAt(0).step;
    const auto count = std::ranges::count_if(recording.ops, &replay::RecordedOp::advances);
    game->steps_ = {first, first, std::max(first, recording.firstStep + static_cast<std::uint64_t>(count))};
    if (const Result<> filled = game->fillEventLog(); !filled) return filled.diagnostics();
    return std::unique_ptr<Game>(std::move(game));
}

Result<> RecordedGame::fillEventLog() {
    // A sentence needs a world only for its names, so a snapshot serves for this many steps.
    constexpr std::uint64_t stepsPerSnapshot = 30;
    Result<> shown = showSnapshot(steps_.first);
    for (const replay::SnapshotTrack::TimedEvent& each : track_.events()) {
        const auto isNew = [&](Entity entity) { return entity && !world->body(entity); };
        if (shown &&
            (each.step > loadedStep_.value_or(0) + stepsPerSnapshot || isNew(each.entity) || isNew(each.details.other)))
            shown = showSnapshot(each.step);
        if (!shown) break;
        eventLog.add(*world, each.event(), each.step, each.time);
    }
    return shown;
}

Diagnostics RecordedGame::advance() {
    steps_.shown = std::min(steps_.shown + 1, steps_.last);
    if (const Result<> shown = showSnapshot(step()); !shown) return shown.diagnostics();
    checkBreakpointsAt(step());
    if (!isRewound()) pauseFor("The recording ends here");
    return {};
}

Result<> RecordedGame::seek(std::uint64_t step) {
    setPaused(true);
    steps_.shown = std::clamp(step, steps_.first, steps_.last);
    return showSnapshot(steps_.shown);
}

Result<> RecordedGame::edit(const TimedCommand& /*change*/) {
    return makeError("this recording can only be viewed, because it needs the game's own code");
}

} // namespace wits::viewer
