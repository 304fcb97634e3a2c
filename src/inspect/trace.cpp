// Formats events and frames as the JSON Lines of a trace.
#include "core/field_pass.hpp"
#include "inspect/display_name.hpp"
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

void addDetails(const World& world, const Event& event, Json& line) {
    switch (event.type) {
    case EventType::heard:
        line.set("kind", event.kind().text());
        line.set("strength", jsonOf(event.strength()));
        [[fallthrough]];
    case EventType::spotted:
    case EventType::lost:
    case EventType::forgot:
        if (event.who()) line.set("who", inspect::displayName(world, event.who()));
        [[fallthrough]];
    case EventType::arrived:
    case EventType::stuck: line.set("position", jsonOf(event.position())); break;
    case EventType::unreachable:
        line.set("position", jsonOf(event.position()));
        line.set("reason", event.reason().text());
        break;
    case EventType::stateChanged:
        line.set("from", event.from().text());
        line.set("to", event.to().text());
        line.set("reason", event.reason().text());
        break;
    case EventType::emitted:
        line.set("event", event.event().text());
        line.set("payload", event.payload());
        break;
    case EventType::actionRequested:
    case EventType::actionCancelled: line.set("ticket", event.ticket()); [[fallthrough]];
    case EventType::acted:
        line.set("action", event.action().text());
        line.set("target", nameOrNull(world, event.target()));
        break;
    case EventType::damaged:
    case EventType::healed:
    case EventType::died:
    case EventType::respawned:
    case EventType::hit:
        line.set("by", nameOrNull(world, event.by()));
        line.set("amount", jsonOf(event.amount()));
        line.set("damageType", event.damageType().text());
        break;
    case EventType::said:
        line.set("text", event.text());
        if (event.speechType()) line.set("speechType", event.speechType().text());
        break;
    case EventType::ownerChanged: line.set("peer", event.peer()); break;
    case EventType::rejected: line.set("ticket", event.ticket()); [[fallthrough]];
    case EventType::scriptFailed:
    case EventType::reloaded:
        line.set("file", event.file());
        line.set("line", event.line());
        line.set("message", event.message());
        break;
    }
}

void addBlackboardAndSpots(const World& world, Entity entity, Json& entry) {
    Json& board = entry.set("blackboard", Json::object());
    for (const Blackboard::Entry& each : world.blackboard(entity).entries()) {
        board.set(each.key.text(), each.value.is(Value::Type::entity) ? nameOrNull(world, each.value.entity())
                                                                      : writeFields(each.value));
    }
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

std::string traceEvent(const World& world, const Event& event) {
    Json line = traceLine(world, nameOf(event.type));
    line.set("entity", nameOrNull(world, event.entity));
    addDetails(world, event, line);
    return line.dump();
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
