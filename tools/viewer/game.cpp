#include "viewer/game.hpp"

#include "core/exceptions.hpp"
#include "core/text.hpp"
#include "inspect/display_name.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::viewer {
namespace {

constexpr Duration liveStep = Duration::hz(30);
/// With more bodies than this, hashing the world after every step would slow the game.
constexpr std::size_t largeWorldBodies = 1'000;

} // namespace

Game::Game(std::unique_ptr<World> ownedWorld, const Scene& scene, const Registry& registry,
           std::unique_ptr<NetPeers> netPeers)
    : title(scene.name.empty() ? scene.file : scene.name), world(std::move(ownedWorld)), peers(std::move(netPeers)),
      fileErrors(scene.folder), timeline_(scene.timeline), watcher_(std::in_place, scene, registry) {
    if (peers) return;
    const auto hashEvery = static_cast<std::uint32_t>(world->bodies().size() > largeWorldBodies ? 30 : 1);
    recorder.emplace(*world, scene.navigation, RecorderOptions{title, maxHistoryBytes, hashEvery});
    controller.player = PlayerController::firstPlayerOf(*world);
}

Game::Game(Replay replay)
    : title(replay.recorder.name()), world(std::move(replay.world)), recorder(std::move(replay.recorder)),
      fileErrors({}), recordingEnd_(recorder->lastStep()) {
    controller.player = PlayerController::firstPlayerOf(*world);
}

Duration Game::stepLength() const {
    return isRewound() && world->stats().dt > Duration{} ? world->stats().dt : liveStep;
}

Diagnostics Game::advance() {
    ++version;
    if (controller.wantsToMove(*world)) branchHistory();
    if (isRewound()) {
        if (const Result<> result = recorder->seek(step() + 1); !result) return result.diagnostics();
    } else {
        if (std::optional<Command> move = controller.move(*world, liveStep, timeline_)) world->send(std::move(*move));
        if (!peers) world->step(liveStep);
        if (Diagnostics problems = peers ? peers->step(liveStep) : Diagnostics(); problems.errors() > 0)
            return problems;
        if (world->damaged()) throwOutOfMemory(); // main reports it.
        recordEvents(step());
    }
    if (peers) controller.player = peers->player();
    profile.record(world->stats());
    checkBreakpoints();
    return {};
}

void Game::recordEvents(std::uint64_t step) {
    eventLog.record(*world, step);
    fileErrors.record(world->events());
}

void Game::checkBreakpoints() {
    const auto pauseFor = [&](std::string reason) {
        paused = true;
        pauseReason = std::move(reason);
    };
    if (step() == recordingEnd_) pauseFor("The recording ends here");
    for (const Event& event : world->events()) {
        const auto isHit = [&](const Breakpoint& each) {
            return each.state == event.to() && (!each.entity || each.entity == event.entity);
        };
        if (event.type == EventType::stateChanged && std::ranges::any_of(breakpoints, isHit))
            pauseFor(fmt::format("{} entered {}", inspect::displayName(*world, event.entity), event.to().text()));
    }
}

Result<> Game::seek(std::uint64_t step) {
    if (!recorder) return makeError("a shared world cannot be rewound");
    paused = true;
    pauseReason.clear();
    return recorder->seek(std::clamp(step, recorder->firstStep(), recorder->lastStep()));
}

void Game::applyNow() {
    if (peers) return;
    world->step({});
    if (world->damaged()) throwOutOfMemory();
    recordEvents(step() + 1); // A seek to the current step lands before these events.
}

void Game::branchHistory() {
    if (!isRewound()) return;
    recordingEnd_.reset();
    eventLog.dropAfter(step());
    controller.rewindTo(world->now());
    for (Edit& edit : edits_) {
        if (edit.step < step()) continue;
        edit.step = step();
        world->schedule(edit.change);
    }
    ++definitionsVersion;
    applyNow();
}

void Game::command(Command command) {
    branchHistory();
    const Ticket ticket = world->send(std::move(command));
    if (ticket.entity) controller.player = ticket.entity;
    if (paused || ticket.entity) applyNow();
}

Result<> Game::edit(const TimedCommand& change) {
    branchHistory();
    ++definitionsVersion;
    const Ticket ticket = world->schedule(change);
    applyNow();
    for (const Event& event : world->events()) {
        if (event.type == EventType::rejected && event.ticket() == ticket.number)
            return makeError(std::string(event.message()));
    }
    edits_.push_back({step(), change});
    return Done{};
}

void Game::reloadSavedFiles() {
    if (!watcher_) return;
    if (fileErrors.dropStale()) ++version;
    for (const TimedCommand& change : watcher_->poll()) {
        ++version;
        // A file that failed to load is not sent to the world, because a command would discard the steps after a
        // rewind.
        if (!change.problem.empty()) {
            fileErrors.add(change.file, static_cast<int>(change.line), change.problem);
        } else if (const auto* preset = std::get_if<DefinePreset>(&change.command); edit(change) && preset != nullptr) {
            originalPresets.erase(preset->name);
        }
    }
}

} // namespace wits::viewer
