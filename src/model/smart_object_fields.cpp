// The field table of smart objects, and the reading of their commands.
#include "core/limits.hpp"
#include "core/plan_fields.hpp"
#include "model/component_fields.hpp"
#include "model/object_commands.hpp"

#include <fmt/format.h>

namespace wits::inline model {

void describe(Fields& f, component::SmartObject::Place& place) {
    f.add("offset", place.offset, "Where the user stands, relative to the node");
    f.add("yaw", place.yaw, "The user's facing, relative to the node's; by default toward the node",
          between(-1e6, 1e6, "radians"));
}

void describe(Fields& f, component::SmartObject::Slots& slots) {
    if (f.input() != nullptr) slots = {};
    if (f.input() != nullptr ? f.input()->is(Json::Type::array) : !slots.places.empty()) {
        describe(f, slots.places);
        slots.count = f.input() != nullptr ? static_cast<int>(slots.places.size()) : slots.count;
    } else {
        describe(f, slots.count);
    }
    const auto count = slots.places.empty() ? slots.count : std::ssize(slots.places);
    f.require(f.failed() || (count >= 1 && count <= limits::objectSlots), {},
              fmt::format("must give from 1 to {} slots", limits::objectSlots));
}

namespace {

constexpr std::string_view userName = "$user";
constexpr std::string_view objectName = "$object";

Json withEntities(const Json& json, Entity user, Entity object) {
    if (json.text() == userName) return user.id;
    if (json.text() == objectName) return object.id;
    if (json.items().empty() && json.members().empty()) return json;
    Json copy;
    for (const Json& item : json.items()) copy.push(withEntities(item, user, object));
    for (const Json::Member& member : json.members()) {
        const bool isFreeText = member.key == "text" || member.key == "commands";
        copy.set(member.key, isFreeText ? member.value : withEntities(member.value, user, object));
    }
    return copy;
}

struct ObjectCommand {
    Json json;
};

/// Checks a command as the rest of the pass would, except that the two placeholders need not be the names of nodes.
void describe(Fields& f, ObjectCommand& stored) {
    if (f.input() != nullptr) stored.json = *f.input();
    if (f.output() != nullptr) {
        *f.output() = stored.json;
        return;
    }
    FieldPass& pass = FieldPass::of(f);
    auto onName = std::exchange(pass.onName, {});
    pass.onName = [&](Fields& fields, Names what, std::string& name) {
        if (onName && name != userName && name != objectName && what != Names::newEntity) onName(fields, what, name);
    };
    auto onOtherTag = std::exchange(pass.onOtherTag, {});
    Command command;
    if (f.input() != nullptr) {
        f.unknownKeysAre(Severity::error);
        describe(f, command);
    } else {
        readFields(stored.json, command, pass);
    }
    pass.onName = std::move(onName);
    pass.onOtherTag = std::move(onOtherTag);
    // A script that may not define documents could otherwise do so through an object.
    f.require(!std::holds_alternative<Define>(command), {}, "cannot be a \"define\"");
}

void addCommands(Fields& f, std::vector<Json>& commands) {
    std::vector<ObjectCommand> stored;
    stored.reserve(commands.size());
    for (const Json& each : commands) stored.push_back({each});
    f.add("commands", stored, "The commands that a completed use sends; `$user` and `$object` name those entities");
    if (f.input() == nullptr) return;
    commands.clear();
    for (ObjectCommand& each : stored) commands.push_back(std::move(each.json));
}

} // namespace

std::optional<Command> readObjectCommand(const Json& command, Entity user, Entity object,
                                         const detail::Extensions& extensions) {
    Diagnostics problems;
    FieldPass pass{.diagnostics = problems, .extensions = &extensions};
    Command read;
    if (!readFields(withEntities(command, user, object), read, pass)) return std::nullopt;
    return read;
}

void describe(Fields& f, PlanAction& action) {
    addPlanAction(f, action);
    requireAtMost(f, "requires", action.preconditions.size(), limits::offeredConditions, "keys");
}

void describe(Fields& f, component::SmartObject& object) {
    f.add("tags", object.tags, "The tags by which NPCs look for the object");
    f.add("slots", object.slots, "How many NPCs can use the object at once, or a list of their places");
    f.add("seconds", object.seconds, "How long a use takes; by default 1 s, or as long as the tree runs",
          between(0, 1e6, "s"));
    f.add("pose", object.pose, "The user's pose during the use");
    f.add("usableBy", object.usableBy, "The teams and tags of the NPCs that may use the object; by default all may");
    f.add("blackboard", object.blackboard, "The values that a completed use writes to the user's blackboard");
    requireAtMost(f, "blackboard", object.blackboard.size(), limits::namedEntries, "keys");
    addCommands(f, object.commands);
    f.add("tree", object.tree, "A behaviour tree that the user runs during the use", naming(Names::logic));
    f.add("alarmRadius", object.alarmRadius,
          "For an `alarm`: the distance within which the user's allies are alerted, and only one raises an alarm",
          distanceBounds);
    f.add("satisfies", object.satisfies, "How much a completed use lowers each of the user's needs", between(-1, 1));
    requireAtMost(f, "satisfies", object.satisfies.size(), limits::namedEntries, "needs");
    f.add("actions", object.actions, "The actions that the object offers to planners; a use carries one out");
    requireAtMost(f, "actions", object.actions.size(), limits::offeredActions, "actions");
}

} // namespace wits::inline model
