#include "capi/inputs.hpp"

#include "core/encoding.hpp"
#include "model/field_tables.hpp"

namespace wits::capi {
namespace {

std::string_view checkedText(const char* text) {
    if (text == nullptr) refuse(WITS_BAD_ARGUMENT, "a string is null");
    const std::string_view view(text);
    if (const std::size_t valid = validUtf8Length(view); valid < view.size())
        refuse(WITS_BAD_ARGUMENT, "a string is not UTF-8, at byte " + std::to_string(valid + 1));
    return view;
}

void requireFinite(double number) {
    if (!std::isfinite(number)) refuse(WITS_BAD_ARGUMENT, "a value or a spot's position is not finite");
}

/// Custom types are left for the world to validate, as in a command that is built in C++.
template <class T>
void readDocument(T& to, const char* json) {
    if (json == nullptr) refuse(WITS_BAD_ARGUMENT, "a JSON document is null");
    Diagnostics problems;
    if (!readStoredFields(convert<Json>(json), to, problems)) refuse(WITS_BAD_INPUT, problems.text());
}

} // namespace

void assign(Duration& to, double seconds) {
    to = Duration::seconds(seconds);
}

void assign(std::optional<Duration>& to, const double* seconds) {
    if (seconds != nullptr) to = Duration::seconds(*seconds);
}

void assign(Vec3& to, WitsVec3 from) {
    to = fromC(from);
}

void assign(Entity& to, WitsEntity from) {
    to = {from};
}

void assign(EntityRef& to, WitsEntity from) {
    to = Entity{from};
}

void assign(EntityRef& to, const WitsParty& from) {
    to = from.entity != 0 || from.team == nullptr ? EntityRef(Entity{from.entity})
                                                  : EntityRef(std::string(checkedText(from.team)));
}

void assign(Aim& to, const WitsAim& from) {
    to = from.entity != 0 ? Aim(Entity{from.entity}) : Aim(fromC(from.point));
}

void assign(Value& to, const WitsValue& from) {
    switch (checkedEnum<Value::Type>(from.type, WITS_VALUE_ENTITY + 1)) {
    case Value::Type::none: to = {}; break;
    case Value::Type::boolean: to = from.integer != 0; break;
    case Value::Type::integer: to = from.integer; break;
    case Value::Type::number: to = from.number; break;
    case Value::Type::text: to = checkedText(from.text); break;
    case Value::Type::vector: to = fromC(from.vector); break;
    case Value::Type::entity: to = from.sensed != 0 ? Value::sensed({from.entity}) : Entity{from.entity}; break;
    }
    requireFinite(to.number() + length(to.vector()));
}

void assign(Symbol& to, const char* text) {
    to = text != nullptr ? Symbol(checkedText(text)) : Symbol();
}

void assign(Json& to, const char* text) {
    Result<Json> parsed = text != nullptr ? Json::parse(text) : Json();
    if (!parsed) refuse(WITS_BAD_INPUT, parsed.diagnostics().text());
    to = *std::move(parsed);
}

void assign(std::string& to, const char* text) {
    to = checkedText(text);
}

void assign(Node& to, const char* json) {
    readDocument(to, json);
}

void assign(PositionQuery& to, const char* json) {
    readDocument(to, json);
}

void assign(Component& to, const char* json) {
    readDocument(to, json);
}

void assign(Route& to, const char* json) {
    readDocument(to, json);
}

Spot resolveSpot(const Mind& mind, const WitsSpot* spot) {
    if (spot == nullptr) refuse(WITS_BAD_ARGUMENT, "the spot is null");
    const Spot named{{spot->who}, fromC(spot->position)};
    requireFinite(length(named.position));
    for (const Spot& own : mind.spots()) {
        if (own.who == named.who && own.position == named.position) return own;
    }
    std::optional<Spot> made = mind.spotFor(named.who ? Value(named.who) : Value(named.position));
    // The NPC may have kept an old record, and must not learn the entity's true position by passing it back.
    if (made && made->position != named.position) made.reset();
    return made.value_or(named);
}

std::vector<Command> commandsFromC(std::int32_t type, const void* commands, std::size_t count, std::size_t stride) {
    std::vector<Command> all;
    all.reserve(count);
    for (std::size_t index = 0; index < count; ++index) all.push_back(commandFromC(type, commands, index, stride));
    return all;
}

Result<TimedCommand> parseCommand(const char* json, const Registry& registry) {
    return readCommand(convert<Json>(json), registry);
}

} // namespace wits::capi
