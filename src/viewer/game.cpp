#include "viewer/game.hpp"

#include "inspect/display_name.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace wits::viewer {

Game::Game(Mode kind, std::string name, std::optional<Scene> source)
    : mode(kind), title(std::move(name)), scene(std::move(source)), fileErrors(scene ? scene->folder : "") {
    if (scene) title = scene->name.empty() ? scene->file : scene->name;
}

void Game::setPaused(bool pause) {
    paused = pause;
    pauseReason.clear();
}

Duration Game::stepLength() const {
    const bool isOurs = hasKeyboardPlayer() && !isRewound();
    return !isOurs && world->stats().dt > Duration{} ? world->stats().dt : liveStep;
}

void Game::notify(std::string text) {
    notices.emplace_back(++version, std::move(text));
    if (notices.size() > 4) notices.pop_front();
}

void Game::keepRun(bool restarted) {
    constexpr std::size_t maxRuns = 50;
    if (recorder() == nullptr || steps().last == steps().first) return;
    const double seconds = static_cast<double>(steps().last - steps().first) * stepLength().inSeconds();
    earlierRuns.push_back(
        {earlierRuns.empty() ? 1 : earlierRuns.back().number + 1, restarted, seconds, recorder()->save()});
    std::size_t bytes = 0;
    for (const EarlierRun& run : earlierRuns) bytes += run.recording.size();
    for (; earlierRuns.size() > 1 && (earlierRuns.size() > maxRuns || bytes > maxHistoryBytes); earlierRuns.pop_front())
        bytes -= earlierRuns.front().recording.size();
}

Result<> Game::openAt(const Bookmark& where, bool pause) {
    Result<> result = seek(where.step);
    paused = pause || !where.note.empty() || where.step > 0;
    pauseReason = where.note;
    bookmarked = where.entity;
    return result;
}

void Game::logStep(const World& stepped, std::uint64_t step) {
    ++version;
    for (const Event& event : stepped.events()) eventLog.add(stepped, event, step, stepped.now());
    fileErrors.record(stepped.events(), step);
    const std::uint64_t generation = world::WorldInspector(stepped).definitionsGeneration();
    if (std::exchange(definitionsGeneration_, generation) != generation) ++definitionsVersion;
}

void Game::pauseFor(std::string reason) {
    setPaused(true);
    pauseReason = std::move(reason);
}

void Game::checkBreakpoint(const Event& event) {
    const auto isHit = [&](const Breakpoint& each) {
        return each.state == event.to() && (!each.entity || each.entity == event.entity);
    };
    if (event.type == EventType::stateChanged && std::ranges::any_of(breakpoints, isHit))
        pauseFor(fmt::format("{} entered {}", inspect::displayName(*world, event.entity), event.to().text()));
}

} // namespace wits::viewer
