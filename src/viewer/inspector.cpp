// Serializes the inspector panel: the selected character's state and perception, and the list of characters.
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "inspect/display_name.hpp"
#include "logic/program.hpp"
#include "viewer/packing.hpp"
#include "viewer/view.hpp"
#include "world/world_inspector.hpp"

#include <fmt/format.h>

namespace wits::viewer {
namespace {

Json spotsOf(const World& world, Entity entity) {
    Json spots = Json::array();
    for (const Spot& spot : world.spots(entity)) {
        spots.push(Json::object({{"who", spot.who ? inspect::displayName(world, spot.who) : ""},
                                 {"source", spot.source.text()},
                                 {"at", rounded(spot.position)},
                                 {"age", rounded((world.now() - spot.time).inSeconds())},
                                 {"strength", rounded(spot.strengthAt(world.now()))},
                                 {"awareness", rounded(spot.awareness)},
                                 {"dealtWith", spot.dealtWith}}));
    }
    return spots;
}

Json blackboardOf(const World& world, Entity entity) {
    Json rows = Json::array();
    for (const auto& [key, value, written, expires] : world.blackboard(entity).entries()) {
        const Json shown = value.is(Value::Type::vector) ? rounded(value.vector()) : writeFields(value);
        rows.push(Json::array(
            {key.text(), value.is(Value::Type::entity) ? inspect::displayName(world, value.entity()) : shown.dump()}));
    }
    return rows;
}

Json debugValuesOf(const World& world, Entity entity) {
    const world::WorldInspector inspector(world);
    Json rows = Json::array();
    for (const auto& [key, value, section] : inspector.debugValues(inspector.entities().find(entity)))
        rows.push(Json::array({key, value, section}));
    return rows;
}

Json sightOf(const World& world, Entity watcher, Entity target) {
    const std::optional<Body> body = world.body(target);
    if (!body || target == watcher) return {};
    const SightReport report = explainSight(world, watcher, target);
    return Json::object({{"target", characterOf(world, *body)},
                         {"verdict", static_cast<int>(report.verdict)},
                         {"text", report.text},
                         {"distance", rounded(report.distance)},
                         {"range", rounded(report.range)},
                         {"angle", rounded(report.angle)},
                         {"widestAngle", rounded(report.widestAngle)},
                         {"blockedAt", report.blockedAt ? rounded(*report.blockedAt) : Json()},
                         {"blocker", report.blocker ? inspect::displayName(world, report.blocker) : ""},
                         {"light", rounded(report.light)},
                         {"lightNeeded", rounded(report.lightNeeded)},
                         {"awareness", rounded(report.awareness)}});
}

/// Adds each node's last status as a digit, and a cache key that changes whenever `graphOf` would.
void addNodeStatuses(const Game& game, const Runner& runner, Json& selection) {
    std::string statuses;
    for (const NodeReport& node : runner.report()) statuses += static_cast<char>('0' + static_cast<int>(node.answer));
    selection.set("statuses", std::move(statuses));
    selection.set("graphKey",
                  fmt::format("{} {} {}", runner.behavior()->key, game.definitionsVersion, game.isRewound()));
}

} // namespace

Json selectionOf(const Game& game, const View& view) {
    const World& world = *game.world;
    const std::optional<Body> body = world.body(view.selected);
    if (!body) return {};
    const Bearing bearing = world.bearing(view.selected);
    const world::WorldInspector inspector(world);
    Json selection = characterOf(world, *body);
    selection.merge(
        Json::object({{"team", bearing.team.text()},
                      {"preset", bearing.preset.text()},
                      {"state", bearing.state.text()},
                      {"label", bearing.label},
                      {"squad", bearing.squad.text()},
                      {"role", bearing.role.text()},
                      {"script", bearing.script.text()},
                      {"runner", bearing.runner},
                      {"remote", inspector.entities().identity(inspector.entities().find(view.selected)).remote},
                      {"speed", rounded(length(body->velocity))}}));
    if (const brain::Brain* brain = inspector.brain(inspector.entities().find(view.selected)))
        selection.set("ownSettings", brain->resolved->settings);
    selection.set("spots", spotsOf(world, view.selected));
    selection.set("blackboard", blackboardOf(world, view.selected));
    selection.set("debugValues", debugValuesOf(world, view.selected));
    selection.set("changes", logLinesOf(game, view.selected, EventType::stateChanged, 12));
    if (view.panel == View::Panel::why)
        selection.set("sight", sightOf(world, view.selected, view.target ? view.target : game.controller.player));
    if (const Runner* runner = world.runner(view.selected); runner != nullptr && runner->behavior())
        addNodeStatuses(game, *runner, selection);
    return selection;
}

Json characterListOf(const World& world, std::string_view search, Vec3 centre) {
    constexpr std::size_t maxCount = 60;
    const std::string wanted = lowerCase(search);
    const auto matches = [&](std::string_view text) { return lowerCase(text).find(wanted) != std::string::npos; };
    std::vector<std::pair<float, Entity>> found;
    for (const Body& body : charactersIn(world, wholeLevel)) {
        const Bearing bearing = wanted.empty() ? Bearing() : world.bearing(body.entity);
        if (wanted.empty() || matches(world.name(body.entity)) || matches(bearing.preset.text()) ||
            matches(bearing.state.text()))
            found.emplace_back(groundDistance(body.position, centre), body.entity);
    }
    const std::span nearest = std::span(found).first(std::min(found.size(), maxCount));
    std::ranges::nth_element(found, found.begin() + std::ssize(nearest));
    std::ranges::sort(nearest, {}, &std::pair<float, Entity>::second); // Sorting by id keeps rows from moving.
    Json rows = Json::array();
    for (const auto& [distance, entity] : nearest) {
        const Bearing bearing = world.bearing(entity);
        Json& row = rows.push(characterOf(world, world.body(entity).value_or(Body{})));
        row.set("preset", bearing.script ? bearing.script.text() : bearing.preset.text());
        row.set("state", bearing.state.text());
    }
    return Json::object({{"rows", std::move(rows)}, {"count", found.size()}});
}

} // namespace wits::viewer
