// Converts the values that a C caller passes. Each conversion refuses the call if its value is invalid.
#pragma once

#include "capi/common.hpp"
#include "wits/mind.hpp"

namespace wits::capi {

template <class T>
    requires std::is_arithmetic_v<T>
void assign(T& to, std::conditional_t<std::is_same_v<T, bool>, std::int32_t, T> from) {
    to = static_cast<T>(from);
}

void assign(Duration& to, double seconds);
void assign(std::optional<Duration>& to, const double* seconds);
void assign(Vec3& to, WitsVec3 from);
void assign(Entity& to, WitsEntity from);
void assign(EntityRef& to, WitsEntity from);
void assign(EntityRef& to, const WitsParty& from);
void assign(Aim& to, const WitsAim& from);
void assign(Value& to, const WitsValue& from);
/// A null string is an empty symbol, or a JSON null.
void assign(Symbol& to, const char* text);
void assign(Json& to, const char* text);
void assign(std::string& to, const char* text);
void assign(Node& to, const char* json);
void assign(Component& to, const char* json);
void assign(Route& to, const char* json);
void assign(PositionQuery& to, const char* json);

template <class T, class From>
T convert(const From& from) {
    T to{};
    assign(to, from);
    return to;
}

/// `count` is the number of the enumeration's values.
template <class Enum>
Enum checkedEnum(std::int32_t value, std::int32_t count) {
    if (value < 0 || value >= count)
        refuse(WITS_BAD_ARGUMENT, std::to_string(value) + " is not a value of its enumeration");
    return static_cast<Enum>(value);
}

/// Returns the whole record that a `WitsSpot` was made from: one of the NPC's own, or a result of `Mind::spotFor`.
Spot resolveSpot(const Mind& mind, const WitsSpot* spot);

/// Reads one struct of an array of commands. `required` is the size of its members up to the last required one.
template <class Struct>
Struct readCommandStruct(const void* commands, std::size_t index, std::size_t stride, std::size_t required) {
    if (stride < required) refuse(WITS_BAD_ARGUMENT, "the stride is less than the sizeof of the command's struct");
    return readInput<Struct>(commands, index, stride);
}

/// Converts one struct of an array of the command `type`. command_structs.cpp defines it.
Command commandFromC(std::int32_t type, const void* commands, std::size_t index, std::size_t stride);
std::vector<Command> commandsFromC(std::int32_t type, const void* commands, std::size_t count, std::size_t stride);
Result<TimedCommand> parseCommand(const char* json, const Registry& registry);

} // namespace wits::capi
