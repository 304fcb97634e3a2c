#include "playtest/tests/matching.hpp"

#include "core/text.hpp"
#include "inspect/trace.hpp"
#include "playtest/detectors/npc.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace wits::playtest {
namespace {

/// The name of a spawner also matches the entities that it has spawned, such as `Pack#2`.
bool matchesName(std::string_view actual, std::string_view expected) {
    return actual.starts_with(expected) && (actual.size() == expected.size() || actual[expected.size()] == '#');
}

/// A number matches a number or a range, an object matches if the expected keys do, and a list matches item by item.
bool matchesValue(const Json& actual, const Json& expected) {
    if (actual.isNumeric()) {
        const std::optional<scene::NumberRange> range = scene::NumberRange::from(expected);
        return range && range->contains(actual.number());
    }
    if (actual.type() != expected.type()) return false;
    if (actual.is(Json::Type::array)) return std::ranges::equal(actual.items(), expected.items(), matchesValue);
    if (!actual.is(Json::Type::object))
        return actual.text() == expected.text() && actual.boolean() == expected.boolean();
    return std::ranges::all_of(expected.members(),
                               [&](const Json::Member& each) { return matchesValue(actual[each.key], each.value); });
}

/// Heights only tell storeys apart, so that a test need not know the exact height of the ground.
bool isNear(const World& world, Vec3 position, Vec3 wanted, float within) {
    const bool hasStoreys = world::WorldInspector(world).level().grounds().hasMesh();
    return groundDistance(position, wanted) <= within &&
           (!hasStoreys || std::abs(position.y - wanted.y) <= std::max(within, 2.F));
}

bool entityMatches(const World& world, const scene::Match& match, Entity entity, std::optional<Vec3> position) {
    const Bearing bearing = world.bearing(entity);
    return (!match.state || bearing.state.text() == *match.state) &&
           (!match.position || (position && isNear(world, *position, *match.position, match.within.value_or(1)))) &&
           (!match.health || (bearing.health && match.health->contains(*bearing.health))) &&
           (match.blackboard.members().empty() ||
            matchesValue(inspect::blackboardJson(world, entity), match.blackboard));
}

std::optional<Vec3> positionOf(const World& world, Entity entity) {
    const std::optional<Body> body = world.body(entity);
    return body ? std::optional(body->position) : std::nullopt;
}

} // namespace

bool matchesEvent(const World& world, const scene::Match& match, const Event& event) {
    if (event.type != match.event) return false;
    Json keys = inspect::eventJson(world, event);
    for (const char* key : {"who", "target", "by"}) {
        const std::string_view name = match.eventKeys[key].text();
        if (!name.empty() && matchesName(keys[key].text(), name)) keys.set(key, match.eventKeys[key]);
    }
    return (match.entity.empty() || matchesName(keys["entity"].text(), match.entity)) &&
           matchesValue(keys, match.eventKeys) &&
           entityMatches(world, match, event.entity,
                         keys.find("position") != nullptr ? event.position() : positionOf(world, event.entity));
}

bool conditionHolds(const World& world, const scene::Match& match) {
    const Entity entity = world.find(match.entity);
    return entity && entityMatches(world, match, entity, positionOf(world, entity));
}

std::string describeSubject(const World& world, const scene::Match& match) {
    const Entity entity = world.find(match.entity);
    if (!entity) return match.entity + " does not exist";
    const Bearing bearing = world.bearing(entity);
    std::vector<std::string> facts;
    if (match.position) {
        const Vec3 position = positionOf(world, entity).value_or(Vec3{});
        facts.push_back(
            fmt::format("is at {}, {:.1f} m away", formatPoint(position), groundDistance(position, *match.position)));
    }
    if (match.health)
        facts.push_back(bearing.health ? fmt::format("has {:g} health", *bearing.health) : "has no health");
    const Json blackboard = inspect::blackboardJson(world, entity);
    for (const Json::Member& each : match.blackboard.members()) {
        const Json* value = blackboard.find(each.key);
        facts.push_back(value != nullptr ? fmt::format("has {} set to {}", inQuotes(each.key), value->dump())
                                         : "has no key " + inQuotes(each.key));
    }
    if (bearing.state || match.state)
        facts.push_back(bearing.state ? "is in the state " + inQuotes(bearing.state.text()) : "has no state");
    return fmt::format("{} {}", printable(match.entity),
                       facts.empty() ? "exists" : fmt::format("{}", fmt::join(facts, ", and ")));
}

std::string describeEvent(const World& world, const Event& event) {
    const Json traced = inspect::eventJson(world, event);
    Json shown = Json::object({{"event", traced["type"]}});
    for (const Json::Member& each : traced.members()) {
        if (each.key != "type" && each.key != "step" && each.key != "t")
            shown.set(each.key == "event" ? "name" : each.key, each.value);
    }
    return shown.dump();
}

} // namespace wits::playtest
