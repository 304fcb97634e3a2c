#include "viewer/games/local_game.hpp"

#include "core/exceptions.hpp"
#include "viewer/recorded_commands.hpp"
#include "world/world_access.hpp"

namespace wits::viewer {
namespace {

/// With more bodies than this, hashing the world after every step would slow the game.
constexpr std::size_t largeWorldBodies = 1'000;

/// An edit of the scene names its file, unlike a command of the player.
bool isEdit(const TimedCommand& timed) {
    const Command& command = timed.command;
    return !timed.file.empty() || std::holds_alternative<Define>(command) ||
           std::holds_alternative<DefinePreset>(command) || std::holds_alternative<TunePreset>(command) ||
           std::holds_alternative<SetPreset>(command);
}

} // namespace

LocalGame::LocalGame(std::unique_ptr<World> owned, Scene source)
    : Game(Mode::local, {}, std::move(source)), owned_(std::move(owned)),
      recorder_(*owned_, scene->navigation, // NOLINT(*-unchecked-optional-access): the base has just been given it.
                {title, maxHistoryBytes, owned_->bodies().size() > largeWorldBodies ? 30U : 1U}) {
    world = owned_.get();
    world::hooksOf(*world).observer = this;
    controller.player = PlayerController::firstPlayerOf(*world);
}

LocalGame::LocalGame(Replay replay)
    : Game(Mode::local, replay.recorder.name(), std::nullopt), owned_(std::move(replay.world)),
      recorder_(std::move(replay.recorder)), recordingEnd_(recorder_.lastStep()) {
    world = owned_.get();
    world::hooksOf(*world).observer = this;
    controller.player = PlayerController::firstPlayerOf(*world);
}

Result<> LocalGame::playThrough(const std::function<void()>& onStep) {
    logsReplay_ = true;
    Result<> result = Done{};
    do {
        result = recorder_.seek(std::min(step() + 1, steps().last));
        onStep();
    } while (result && isRewound());
    logsReplay_ = false;
    return result;
}

Game::Steps LocalGame::steps() const {
    return {recorder_.firstStep(), recorder_.step(), recorder_.lastStep()};
}

void LocalGame::stepped(Duration dt) {
    const bool replaying = world::hooksOf(*world).replaying;
    // A seek lands before the events of any zero-length steps. A replay counts a step only after it has run.
    if (!replaying || logsReplay_) logStep(*world, step() + (replaying || dt == Duration{} ? 1 : 0));
}

Diagnostics LocalGame::advance() {
    ++version;
    if (controller.wantsToMove(*world)) playOn();
    if (isRewound()) {
        if (const Result<> result = recorder_.seek(step() + 1); !result) return result.diagnostics();
    } else {
        const std::span<const TimedCommand> timeline = scene ? scene->timeline : std::span<const TimedCommand>();
        if (std::optional<Command> move = controller.move(*world, liveStep, timeline)) world->send(std::move(*move));
        world->step(liveStep);
        if (world->damaged()) throwOutOfMemory(); // main reports it.
    }
    profile.record(world->stats());
    if (step() == recordingEnd_) pauseFor("The recording ends here");
    for (const Event& event : world->events()) checkBreakpoint(event);
    applyWaitingEdits();
    return {};
}

Result<> LocalGame::seek(std::uint64_t step) {
    setPaused(true);
    Result<> result = recorder_.seek(std::clamp(step, recorder_.firstStep(), recorder_.lastStep()));
    if (!world->body(controller.player)) controller.player = PlayerController::firstPlayerOf(*world);
    applyWaitingEdits();
    return result;
}

void LocalGame::applyNow() {
    world->step({});
    if (world->damaged()) throwOutOfMemory();
    // An edit of the player's node spawns it again.
    if (!world->body(controller.player)) controller.player = PlayerController::firstPlayerOf(*world);
}

void LocalGame::applyWaitingEdits() {
    if (isRewound()) return;
    for (const TimedCommand& change : std::exchange(waiting_, {})) {
        if (const Result<> applied = edit(change); !applied) notify(applied.diagnostics().begin()->message);
    }
}

void LocalGame::playOn() {
    if (!isRewound()) return;
    keepRun(false);
    recordingEnd_.reset();
    eventLog.dropAfter(step());
    fileErrors.dropAfter(step());
    controller.rewindTo(world->now());
    for (const RecordedCommand& each : recordedCommands(earlierRuns.back().recording)) {
        if (each.step >= step() && isEdit(each.timed)) world->schedule(each.timed);
    }
    ++definitionsVersion;
    applyNow();
    applyWaitingEdits();
}

void LocalGame::command(const Command& command) {
    playOn();
    const Ticket ticket = world->send(command);
    if (ticket.entity) controller.player = ticket.entity;
    if (paused || ticket.entity) applyNow();
}

Result<> LocalGame::edit(const TimedCommand& change) {
    if (isRewound()) {
        waiting_.push_back(change);
        return Done{};
    }
    const Ticket ticket = world->schedule(change);
    applyNow();
    for (const Event& event : world->events()) {
        if (event.type == EventType::rejected && event.ticket() == ticket.number)
            return makeError(std::string(event.message()));
    }
    return Done{};
}

} // namespace wits::viewer
