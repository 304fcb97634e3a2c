// Assembles a frame: everything that the page shows of one moment.
#include "core/time_of_day.hpp"
#include "inspect/display_name.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::viewer {
namespace {

Json clockOf(const Game& game) {
    Json breakpoints = Json::array();
    for (const auto& [entity, state] : game.breakpoints) {
        breakpoints.push(Json::object({{"entity", entity.id},
                                       {"name", entity ? inspect::displayName(*game.world, entity) : "Anyone"},
                                       {"state", state.text()}}));
    }
    const bool usesClock = world::WorldInspector(*game.world).usesClock();
    return Json::object({{"step", game.step()},
                         {"timeOfDay", usesClock ? formatTimeOfDay(game.world->timeOfDay()) : ""},
                         {"first", game.steps().first},
                         {"last", game.steps().last},
                         {"time", rounded(game.world->now().inSeconds())},
                         {"dt", game.stepLength().inSeconds()},
                         {"paused", game.paused},
                         {"pauseReason", game.pauseReason},
                         {"speed", game.speed},
                         {"differsAt", game.recorder() != nullptr ? game.recorder()->firstDifference().value_or(0) : 0},
                         {"waitingEdits", game.waitingEdits()},
                         {"breakpoints", std::move(breakpoints)}});
}

Json playerOf(const Game& game) {
    const World& world = *game.world;
    const std::optional<Body> body = world.body(game.controller.player);
    if (!body) return {};
    const world::WorldInspector inspector(world);
    const component::Settings& settings = inspector.settings();
    const float speed = length(flat(body->velocity));
    Json player = characterOf(world, *body);
    player.set("light", rounded(world.lightAt(raised(body->position, body->height * 0.65F))));
    player.set("noise", rounded(speed < settings.quietSpeed
                                    ? 0
                                    : (speed < settings.runSpeed ? settings.walkNoise : settings.runNoise)));
    if (const std::optional<Interactable> interactable =
            game.hasKeyboardPlayer() ? game.controller.interactable(world) : std::nullopt)
        player.set("canUse",
                   fmt::format("{} {}", interactable->verb, inspect::displayName(world, interactable->entity)));
    return player;
}

Json fileErrorsOf(const Game& game) {
    Json list = Json::array();
    for (const auto& [file, error] : game.fileErrors.byFile()) {
        if (error.isShownAt(game.step()))
            list.push(Json::object({{"file", file}, {"line", error.line}, {"message", error.message}}));
    }
    return list;
}

Json noticesOf(const Game& game) {
    Json list = Json::array();
    for (const auto& [number, text] : game.notices) list.push(Json::object({{"number", number}, {"text", text}}));
    return list;
}

Json earlierRunsOf(const Game& game) {
    Json list = Json::array();
    for (const Game::EarlierRun& run : game.earlierRuns)
        list.push(Json::object({{"number", run.number}, {"restarted", run.restarted}, {"seconds", run.seconds}}));
    return list;
}

Json profileOf(const Game& game) {
    Json report = game.profile.report();
    report.set("characters", charactersIn(*game.world, wholeLevel).size());
    report.set("entities", world::WorldInspector(*game.world).entities().count());
    report.set("routesWaiting", game.world->stats().routesWaiting);
    report.set("historyBytes", game.historyBytes());
    report.set("historyCap", maxHistoryBytes);
    if (game.paused) report.set("hash", fmt::format("{:016x}", game.world->hash()));
    return report;
}

} // namespace

Json frameOf(const Game& game, const View& view) {
    const World& world = *game.world;
    Json frame = Json::object({{"version", game.version},
                               {"definitionsVersion", game.definitionsVersion},
                               {"fixturesKey", fixturesKey(world)},
                               {"lightKey", lightKey(world)}});
    frame.set("groundKey", groundKey(world));
    frame.set("clock", clockOf(game));
    frame.set("player", playerOf(game));
    frame.set("problems", fileErrorsOf(game));
    frame.set("notices", noticesOf(game));
    frame.set("earlierRuns", earlierRunsOf(game));
    addCharacters(game, view, frame);
    addProps(world, view.viewport, frame);
    frame.set("effects", effectsOf(game, view.viewport));
    frame.set("deaths", logLinesOf(game, {}, EventType::died, 5));

    frame.set("selection", selectionOf(game, view));
    // The page shows 100 lines, and one more tells it that there are older ones.
    if (view.panel == View::Panel::story) frame.set("story", logLinesOf(game, view.selected, {}, 101));
    if (view.panel == View::Panel::profile) frame.set("profile", profileOf(game));
    return frame;
}

} // namespace wits::viewer
