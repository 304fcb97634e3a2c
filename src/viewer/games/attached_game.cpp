#include "viewer/games/attached_game.hpp"

#include "core/catch_all.hpp"
#include "world/world_access.hpp"

namespace wits::viewer {

AttachedGame::AttachedGame(World& live, std::optional<Scene> source, std::function<void()> afterStep)
    : SnapshotGame(Mode::attached, "Attached game", std::move(source)), live_(live),
      lifetime_(world::hooksOf(live).lifetime), afterStep_(std::move(afterStep)), lastStep_(live.steps()) {
    world = &live_;
    world::hooksOf(live_).observer = this;
}

AttachedGame::~AttachedGame() {
    if (hasWorld()) world::hooksOf(live_).observer = nullptr;
}

void AttachedGame::setWatched(bool watched) {
    if (std::exchange(watched_, watched) == watched) return;
    playOn();
    setPaused(false);
    track_ = {};
    eventLog = {};
    loadedStep_.reset();
    mirror_.reset();
    if (!watched) return;
    mirror_ = world::makeMirrorOf(live_);
    track_.sample(live_, lastStep_);
    controller.player = PlayerController::firstPlayerOf(live_);
}

Game::Steps AttachedGame::steps() const {
    const std::uint64_t shown = past_.value_or(lastStep_);
    return {track_.empty() ? shown : std::min(shown, track_.sampleAt(0).step), shown, lastStep_};
}

void AttachedGame::stepped(Duration dt) {
    if (world::hooksOf(live_).replaying) return;
    if (dt > Duration{}) ++lastStep_;
    // A debugger that has run out of memory must not take the game with it.
    if (watched_ && catchAll([&] { observe(dt > Duration{}); })) catchAll([&] { setWatched(false); });
    afterStep_();
}

void AttachedGame::observe(bool advanced) {
    logStep(live_, lastStep_ + (advanced ? 0 : 1));
    if (!advanced) return;
    profile.record(live_.stats());
    const bool wasAllowed = std::exchange(allowsOneStep_, false);
    if (paused && !past_ && !wasAllowed) static_cast<void>(show(lastStep_ - 1));
    if (paused && wasAllowed) track_.sample(live_, lastStep_);
    track_.sampleIfDue(live_, lastStep_);
    track_.trim(maxHistoryBytes);
    if (past_) return;
    for (const Event& event : live_.events()) checkBreakpoint(event);
    // The search visits every entity, so a world with no player has it only now and then.
    if (lastStep_ % 60 == 0 && !live_.body(controller.player))
        controller.player = PlayerController::firstPlayerOf(live_);
}

void AttachedGame::setPaused(bool pause) {
    Game::setPaused(pause);
    allowsOneStep_ = false;
    if (!pause || past_) return;
    track_.sample(live_, lastStep_);
    loadedStep_.reset();
}

Result<> AttachedGame::show(std::uint64_t step) {
    if (step >= lastStep_) {
        playOn();
        if (paused) setPaused(true); // This takes the snapshot to show if the game goes on.
        return Done{};
    }
    Result<> shown = showSnapshot(step);
    if (shown) past_ = std::max(step, track_.sampleAt(0).step);
    return shown;
}

Diagnostics AttachedGame::advance() {
    allowsOneStep_ = !past_;
    if (!past_) return {};
    if (const Result<> shown = show(*past_ + 1); !shown) pauseFor(shown.diagnostics().begin()->message);
    checkBreakpointsAt(step());
    return {};
}

Result<> AttachedGame::seek(std::uint64_t step) {
    setPaused(true);
    return show(step);
}

void AttachedGame::playOn() {
    past_.reset();
    world = &live_;
    ++version;
}

Result<> AttachedGame::edit(const TimedCommand& change) {
    live_.schedule(change);
    return Done{};
}

} // namespace wits::viewer
