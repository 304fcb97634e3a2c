#include "viewer/game.hpp"

#include "core/text.hpp"
#include "inspect/naming.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::viewer {
namespace {

constexpr Duration liveStep = Duration::hz(30);
/// Of more bodies than this, a hash after every step would slow the game.
constexpr std::size_t aMultitude = 1'000;

} // namespace

Game::Game(std::unique_ptr<World> made, const Scene& scene, const Registry& registry, std::unique_ptr<NetPeers> others)
    : title(scene.name.empty() ? scene.file : scene.name), world(std::move(made)), peers(std::move(others)),
      problems(scene.folder), timeline_(scene.timeline), watcher_(std::in_place, scene, registry) {
    if (peers) return;
    const auto hashEvery = static_cast<std::uint32_t>(world->bodies().size() > aMultitude ? 30 : 1);
    recorder.emplace(*world, scene.navigation, RecorderOptions{title, historyBytes, hashEvery});
    controller.player = PlayerController::firstPlayerOf(*world);
}

Game::Game(Replay replay)
    : title(replay.recorder.name()), world(std::move(replay.world)), recorder(std::move(replay.recorder)), problems({}),
      recordingEnd_(recorder->lastStep()) {
    controller.player = PlayerController::firstPlayerOf(*world);
}

Duration Game::stepLength() const {
    return isRewound() && world->stats().dt > Duration{} ? world->stats().dt : liveStep;
}

Diagnostics Game::advance() {
    ++version;
    if (controller.wantsToMove(*world)) takeOver();
    if (isRewound()) {
        if (const Result<> sought = recorder->seek(step() + 1); !sought) return sought.diagnostics();
    } else {
        if (std::optional<Command> move = controller.move(*world, liveStep, timeline_)) world->send(std::move(*move));
        if (!peers) world->step(liveStep);
        if (Diagnostics trouble = peers ? peers->step(liveStep) : Diagnostics(); trouble.errors() > 0) return trouble;
        if (world->damaged()) throw std::bad_alloc(); // main reports it.
        takeEvents(step());
    }
    if (peers) controller.player = peers->player();
    profile.note(world->stats());
    checkBreakpoints();
    return {};
}

void Game::takeEvents(std::uint64_t step) {
    eventLog.note(*world, step);
    problems.note(world->events());
}

void Game::checkBreakpoints() {
    const auto pauseFor = [&](std::string why) {
        paused = true;
        pausedFor = std::move(why);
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
    pausedFor.clear();
    return recorder->seek(std::clamp(step, recorder->firstStep(), recorder->lastStep()));
}

void Game::applyNow() {
    if (peers) return;
    world->step({});
    if (world->damaged()) throw std::bad_alloc();
    takeEvents(step() + 1); // A seek to this step comes before it.
}

void Game::takeOver() {
    if (!isRewound()) return;
    recordingEnd_.reset();
    eventLog.dropAfter(step());
    controller.rewindTo(world->now());
    for (Edit& edit : edits_) {
        if (edit.step < step()) continue;
        edit.step = step();
        world->schedule(edit.change);
    }
    ++edition;
    applyNow();
}

void Game::command(Command command) {
    takeOver();
    const Ticket ticket = world->send(std::move(command));
    if (ticket.entity) controller.player = ticket.entity;
    if (paused || ticket.entity) applyNow();
}

Result<> Game::edit(const TimedCommand& change) {
    takeOver();
    ++edition;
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
    if (problems.dropThoseSavedSince()) ++version;
    for (const TimedCommand& change : watcher_->poll()) {
        ++version;
        // A file that cannot be read is kept from the world, where it would cost the steps after a rewind.
        if (!change.problem.empty()) {
            problems.add(change.file, static_cast<int>(change.line), change.problem);
        } else if (const auto* preset = std::get_if<DefinePreset>(&change.command); edit(change) && preset != nullptr) {
            untuned.erase(preset->name);
        }
    }
}

} // namespace wits::viewer
