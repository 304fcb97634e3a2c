// What one character knows, and why.
#include "core/field_pass.hpp"
#include "core/text.hpp"
#include "inspect/naming.hpp"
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
                                 {"at", brief(spot.position)},
                                 {"age", brief((world.now() - spot.time).inSeconds())},
                                 {"strength", brief(spot.strengthAt(world.now()))},
                                 {"awareness", brief(spot.awareness)},
                                 {"dealtWith", spot.dealtWith}}));
    }
    return spots;
}

Json blackboardOf(const World& world, Entity entity) {
    Json rows = Json::array();
    for (const auto& [key, value, written, expires] : world.blackboard(entity).entries()) {
        const Json shown = value.is(Value::Type::vector) ? brief(value.vector()) : writeFields(value);
        rows.push(Json::array(
            {key.text(), value.is(Value::Type::entity) ? inspect::displayName(world, value.entity()) : shown.dump()}));
    }
    return rows;
}

Json debugValuesOf(const World& world, Entity entity) {
    const world::WorldInspector inspector(world);
    Json rows = Json::array();
    for (const auto& [key, value] : inspector.debugValues(inspector.entities().find(entity)))
        rows.push(Json::array({key, value}));
    return rows;
}

Json sightOf(const World& world, Entity watcher, Entity target) {
    const std::optional<Body> body = world.body(target);
    if (!body || target == watcher) return {};
    const SightReport report = explainSight(world, watcher, target);
    return Json::object({{"target", figureOf(world, *body)},
                         {"verdict", static_cast<int>(report.verdict)},
                         {"text", report.text},
                         {"distance", brief(report.distance)},
                         {"range", brief(report.range)},
                         {"angle", brief(report.angle)},
                         {"widestAngle", brief(report.widestAngle)},
                         {"blockedAt", report.blockedAt ? brief(*report.blockedAt) : Json()},
                         {"blocker", report.blocker ? inspect::displayName(world, report.blocker) : ""},
                         {"light", brief(report.light)},
                         {"lightNeeded", brief(report.lightNeeded)},
                         {"awareness", brief(report.awareness)}});
}

/// A digit for each node, and a key that differs whenever `graphOf` would.
void addAnswers(const Game& game, const Runner& runner, Json& subject) {
    std::string answers;
    for (const NodeReport& node : runner.report()) answers += static_cast<char>('0' + static_cast<int>(node.answer));
    subject.set("answers", std::move(answers));
    subject.set("graphKey", fmt::format("{} {} {}", runner.behavior()->key, game.edition, game.isRewound()));
}

} // namespace

Json subjectOf(const Game& game, const View& view) {
    const World& world = *game.world;
    const std::optional<Body> body = world.body(view.selected);
    if (!body) return {};
    const Bearing bearing = world.bearing(view.selected);
    Json subject = figureOf(world, *body);
    subject.merge(Json::object({{"team", bearing.team.text()},
                                {"preset", bearing.preset.text()},
                                {"state", bearing.state.text()},
                                {"label", bearing.label},
                                {"squad", bearing.squad.text()},
                                {"role", bearing.role.text()},
                                {"script", bearing.script.text()},
                                {"runner", bearing.runner},
                                {"speed", brief(length(body->velocity))}}));
    subject.set("spots", spotsOf(world, view.selected));
    subject.set("blackboard", blackboardOf(world, view.selected));
    subject.set("debugValues", debugValuesOf(world, view.selected));
    subject.set("changes", storyOf(game, view.selected, EventType::stateChanged, 12));
    if (view.panel == View::Panel::why)
        subject.set("sight", sightOf(world, view.selected, view.target ? view.target : game.controller.player));
    if (const Runner* runner = world.runner(view.selected); runner != nullptr && runner->behavior())
        addAnswers(game, *runner, subject);
    return subject;
}

Json rosterOf(const World& world, std::string_view search, Vec3 centre) {
    constexpr std::size_t most = 60;
    const std::string wanted = lowerCase(search);
    const auto matches = [&](std::string_view text) { return lowerCase(text).find(wanted) != std::string::npos; };
    std::vector<std::pair<float, Entity>> found;
    for (const Body& body : charactersIn(world, everywhere)) {
        const Bearing bearing = wanted.empty() ? Bearing() : world.bearing(body.entity);
        if (wanted.empty() || matches(world.name(body.entity)) || matches(bearing.preset.text()) ||
            matches(bearing.state.text()))
            found.emplace_back(groundDistance(body.position, centre), body.entity);
    }
    const std::span nearest = std::span(found).first(std::min(found.size(), most));
    std::ranges::nth_element(found, found.begin() + std::ssize(nearest));
    std::ranges::sort(nearest, {}, &std::pair<float, Entity>::second); // Rows then stay put under the pointer.
    Json rows = Json::array();
    for (const auto& [distance, entity] : nearest) {
        const Bearing bearing = world.bearing(entity);
        Json& row = rows.push(figureOf(world, world.body(entity).value_or(Body{})));
        row.set("preset", bearing.script ? bearing.script.text() : bearing.preset.text());
        row.set("state", bearing.state.text());
    }
    return Json::object({{"rows", std::move(rows)}, {"count", found.size()}});
}

} // namespace wits::viewer
