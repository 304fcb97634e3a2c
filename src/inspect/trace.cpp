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

/// Returns a value of an event or a status, other than an entity, as a trace shows it.
template <class T>
Json traceValue(const T& value) {
    if constexpr (std::is_same_v<T, float> || std::is_same_v<T, Vec3>) {
        return jsonOf(value);
    } else if constexpr (std::is_same_v<T, Symbol>) {
        return value.text();
    } else {
        return value;
    }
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
    const Bearing value = world.bearing(body.entity);
    // BEGIN GENERATED status, from api/status.js. Do not edit.
    if (value.team) entry.set("team", traceValue(value.team));
    if (value.preset) entry.set("preset", traceValue(value.preset));
    if (value.state) entry.set("state", traceValue(value.state));
    if (value.state) entry.set("label", traceValue(value.label));
    if (value.preset || value.alert > 0) entry.set("alert", traceValue(value.alert));
    if (value.health) entry.set("health", traceValue(*value.health));
    if (value.phase != 0) entry.set("phase", traceValue(value.phase));
    if (value.pose) entry.set("pose", traceValue(value.pose));
    if (value.preset) entry.set("aiming", traceValue(value.aimPoint.has_value()));
    if (value.aimPoint) entry.set("aimPoint", traceValue(*value.aimPoint));
    if (value.squad) entry.set("squad", traceValue(value.squad));
    if (value.squad) entry.set("role", traceValue(value.role));
    if (value.script) entry.set("script", traceValue(value.script));
    if (value.asleep) entry.set("asleep", traceValue(value.asleep));
    if (value.runner != 0) entry.set("runner", traceValue(value.runner));
    if (value.wariness > 0) entry.set("wariness", traceValue(value.wariness));
    if (value.ability) entry.set("ability", traceValue(value.ability));
    if (value.ability) entry.set("windUpProgress", traceValue(value.windUpProgress));
    if (value.areaShape) entry.set("areaShape", traceValue(value.areaShape));
    if (value.stunned) entry.set("stunned", traceValue(value.stunned));
    if (value.crouched) entry.set("crouched", traceValue(value.crouched));
    // END GENERATED status
    return entry;
}

} // namespace

Json inspect::eventJson(const World& world, const Event& event) {
    Json line = traceLine(world, nameOf(event.type));
    line.set("entity", nameOrNull(world, event.entity));
    for (const EventKey& key : declarationOf(event.type).keys) {
        Json value = visitValue(event, key.source, [&]<class T>(const T& stored) {
            if constexpr (std::is_same_v<T, Entity>) {
                return nameOrNull(world, stored);
            } else {
                return traceValue(stored);
            }
        });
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
