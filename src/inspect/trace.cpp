// Formats events and frames as the JSON Lines of a trace.
#include "inspect/trace.hpp"

#include "core/field_pass.hpp"
#include "inspect/display_name.hpp"
#include "model/event_table.hpp"
#include "wits/inspect.hpp"

#include <fmt/format.h>

namespace wits {
namespace {

Json roundedSeconds(Duration time) {
    return std::round(time.inSeconds() * 1000) / 1000;
}

Json traceLine(const World& world, std::string_view type) {
    return Json::object({{"type", type}, {"step", world.steps()}, {"t", roundedSeconds(world.now())}});
}

Json nameOrNull(const World& world, Entity entity) {
    return entity ? Json(inspect::displayName(world, entity)) : Json();
}

Json valueOf(const World& world, const Event& event, EventKey::Source source) {
    switch (source) {
    case EventKey::Source::who: return nameOrNull(world, event.who());
    case EventKey::Source::position: return jsonOf(event.position());
    case EventKey::Source::amount: return jsonOf(event.amount());
    case EventKey::Source::kind: return event.kind().text();
    case EventKey::Source::from: return event.from().text();
    case EventKey::Source::to: return event.to().text();
    case EventKey::Source::ticket: return event.ticket();
    case EventKey::Source::peer: return event.peer();
    case EventKey::Source::payload: return event.payload();
    case EventKey::Source::text: return event.text();
    case EventKey::Source::message: return event.message();
    case EventKey::Source::file: return event.file();
    case EventKey::Source::line: return event.line();
    }
    return {};
}

void addBlackboardAndSpots(const World& world, Entity entity, Json& entry) {
    entry.set("blackboard", inspect::blackboardJson(world, entity));
    Json& spots = entry.set("spots", Json::array());
    for (const Spot& spot : world.spots(entity)) {
        spots.push(Json::object({{"who", nameOrNull(world, spot.who)},
                                 {"position", jsonOf(spot.position)},
                                 {"source", spot.source.text()},
                                 {"age", roundedSeconds(world.now() - spot.time)},
                                 {"strength", jsonOf(spot.strengthAt(world.now()))},
                                 {"awareness", jsonOf(spot.awareness)}}));
    }
}

Json frameEntry(const World& world, const Body& body) {
    Json entry = Json::object({{"name", inspect::displayName(world, body.entity)},
                               {"position", jsonOf(body.position)},
                               {"yaw", jsonOf(body.yaw)}});
    const Bearing bearing = world.bearing(body.entity);
    if (bearing.team) entry.set("team", bearing.team.text());
    if (bearing.preset) entry.set("preset", bearing.preset.text());
    if (bearing.state) entry.set("state", bearing.state.text());
    if (bearing.state) entry.set("label", bearing.label);
    if (bearing.preset || bearing.alert > 0) entry.set("alert", jsonOf(bearing.alert));
    if (bearing.health) entry.set("health", jsonOf(*bearing.health));
    if (bearing.phase != 0) entry.set("phase", bearing.phase);
    if (bearing.pose) entry.set("pose", bearing.pose.text());
    if (bearing.preset) entry.set("aiming", bearing.aimPoint.has_value());
    if (bearing.aimPoint) entry.set("aimPoint", jsonOf(*bearing.aimPoint));
    if (bearing.squad) entry.set("squad", bearing.squad.text());
    if (bearing.squad) entry.set("role", bearing.role.text());
    if (bearing.script) entry.set("script", bearing.script.text());
    if (bearing.asleep) entry.set("asleep", true);
    if (bearing.runner != 0) entry.set("runner", bearing.runner);
    return entry;
}

} // namespace

Json inspect::eventJson(const World& world, const Event& event) {
    Json line = traceLine(world, nameOf(event.type));
    line.set("entity", nameOrNull(world, event.entity));
    for (const EventKey& key : keysOf(event.type)) {
        Json value = valueOf(world, event, key.source);
        if (!key.optional || !value.text().empty()) line.set(key.name, std::move(value));
    }
    return line;
}

Json inspect::blackboardJson(const World& world, Entity entity) {
    Json board = Json::object();
    for (const Blackboard::Entry& each : world.blackboard(entity).entries()) {
        board.set(each.key.text(), each.value.is(Value::Type::entity) ? nameOrNull(world, each.value.entity())
                                                                      : writeFields(each.value));
    }
    return board;
}

std::string traceEvent(const World& world, const Event& event) {
    return inspect::eventJson(world, event).dump();
}

std::string traceFrame(const World& world, bool detail) {
    Json line = traceLine(world, "frame");
    line.set("hash", fmt::format("{:016x}", world.hash()));
    Json& entries = line.set("entities", Json::array());
    for (const Entity entity : world.entities()) {
        const Body body = world.body(entity).value_or(Body{});
        if (world.name(entity).empty() && body.radius == 0 && world.runner(entity) == nullptr) continue;
        Json& entry = entries.push(frameEntry(world, body));
        if (detail) addBlackboardAndSpots(world, entity, entry);
    }
    return line.dump();
}

} // namespace wits
