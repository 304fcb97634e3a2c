// Converts between Lua values and C++ types, and binds a lambda that takes a `Mind&` or a `const World&` as a Lua
// function. The types of its other parameters and of its result select the conversions.
#pragma once

#include "script/modules/modules.hpp"
#include "wits/inspect.hpp"

namespace wits::lua {

// Each `read` converts the argument at `index`, and raises a Lua error if it has the wrong type. Numbers must be finite
// and within the world's limits.
void read(lua_State* lua, int index, float& number);
void read(lua_State* lua, int index, int& number);
void read(lua_State* lua, int index, Vec3& vector);
void read(lua_State* lua, int index, Duration& time);
void read(lua_State* lua, int index, Entity& entity);
void read(lua_State* lua, int index, Symbol& name);
void read(lua_State* lua, int index, Passage& passage);
void read(lua_State* lua, int index, Value& value);
void read(lua_State* lua, int index, std::string& text);
void read(lua_State* lua, int index, Json& json);
void read(lua_State* lua, int index, bool& flag);
void read(lua_State* lua, int index, PositionQuery& query);

/// A spot's table or an entity's id. It is found only if the NPC has such a record, or has that entity or place on its
/// blackboard, so a script cannot forge one.
struct SpotArgument {
    std::optional<Spot> found;
};
void read(lua_State* lua, int index, SpotArgument& spot);

template <class T>
void read(lua_State* lua, int index, std::optional<T>& value) {
    if (!lua_isnoneornil(lua, index)) read(lua, index, value.emplace());
}

template <class T>
    requires std::is_arithmetic_v<T>
void pushConverted(lua_State* lua, T value) {
    push(lua, value);
}

void pushConverted(lua_State* lua, Vec3 vector);
void pushConverted(lua_State* lua, Entity entity);
void pushConverted(lua_State* lua, Symbol name);
void pushConverted(lua_State* lua, Duration span);
void pushConverted(lua_State* lua, std::string_view text);
void pushConverted(lua_State* lua, const std::string& text);
void pushConverted(lua_State* lua, const Value& value);
void pushConverted(lua_State* lua, const Json& json);
void pushConverted(lua_State* lua, const Preset& preset);
void pushConverted(lua_State* lua, const Spot* spot);
// BEGIN GENERATED results, from api/records.js. Do not edit.
void pushConverted(lua_State* lua, Passage value);
void pushConverted(lua_State* lua, Status value);
void pushConverted(lua_State* lua, Progress value);
void pushConverted(lua_State* lua, LineOfFire value);
void pushConverted(lua_State* lua, Relation value);
void pushConverted(lua_State* lua, Stance value);
void pushConverted(lua_State* lua, Path::Status value);
void pushConverted(lua_State* lua, Answer value);
void pushConverted(lua_State* lua, SightReport::Verdict value);
void pushConverted(lua_State* lua, const Spot& value);
void pushConverted(lua_State* lua, const Ally& value);
void pushConverted(lua_State* lua, const Advice& value);
void pushConverted(lua_State* lua, const SearchGoal& value);
void pushConverted(lua_State* lua, const ThreatEntry& value);
void pushConverted(lua_State* lua, const Body& value);
void pushConverted(lua_State* lua, const Bearing& value);
void pushConverted(lua_State* lua, const Path& value);
void pushConverted(lua_State* lua, const Blackboard::Entry& value);
void pushConverted(lua_State* lua, const NodeReport& value);
void pushConverted(lua_State* lua, const SightReport& value);
void pushConverted(lua_State* lua, const StepStats& value);
void pushConverted(lua_State* lua, const StepStats::Phase& value);
void pushConverted(lua_State* lua, const QueryResult& value);
void pushConverted(lua_State* lua, const QueryPoint& value);
void pushConverted(lua_State* lua, const Cover& value);
// END GENERATED results

template <class T>
void pushConverted(lua_State* lua, const std::optional<T>& value) {
    if (value) {
        pushConverted(lua, *value);
    } else {
        lua_pushnil(lua);
    }
}

template <std::ranges::sized_range List>
void pushConverted(lua_State* lua, const List& list) {
    charge(lua, 4 * list.size());
    lua_createtable(lua, static_cast<int>(list.size()), 0);
    lua_Integer count = 0;
    for (const auto& each : list) {
        pushConverted(lua, each);
        lua_rawseti(lua, -2, ++count);
    }
}

/// Sets a field of the table on top of the stack.
template <class T>
void putConverted(lua_State* lua, const char* key, const T& value) {
    pushConverted(lua, value);
    lua_setfield(lua, -2, key);
}

template <class Enum>
void pushName(lua_State* lua, Enum value, std::initializer_list<const char*> names) {
    push(lua, names.begin()[std::min(static_cast<std::size_t>(value), names.size() - 1)]);
}

/// Returns the time of the NPC whose hook is running, or else that of the world.
Duration currentTime(lua_State* lua);
/// Raises an error while a file loads.
const World& currentWorld(lua_State* lua);

template <class Lambda, class Result, class Subject, class... Parameters>
int callLambda(lua_State* lua, Result (Lambda::* /*call*/)(Subject&, Parameters...) const) {
    Subject* subject = nullptr;
    if constexpr (std::is_same_v<Subject, Mind>) {
        subject = &currentCall(lua).mind;
    } else {
        subject = &currentWorld(lua);
    }
    std::tuple<std::remove_cvref_t<Parameters>...> arguments;
    [[maybe_unused]] int index = 0;
    std::apply([&](auto&... each) { (read(lua, ++index, each), ...); }, arguments);
    const auto call = [&](auto&... each) { return Lambda()(*subject, each...); };
    if constexpr (std::is_void_v<Result>) {
        std::apply(call, arguments);
        return 0;
    } else {
        pushConverted(lua, std::apply(call, arguments));
        return 1;
    }
}

/// Adds the lambda to the table on top of the stack. Each call is charged `cost` instructions.
template <std::uint64_t cost, class Lambda>
void bindMethod(lua_State* lua, const char* name, Lambda /*lambda*/) {
    const lua_CFunction function = [](lua_State* in) {
        charge(in, cost);
        return callLambda(in, &Lambda::operator());
    };
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

// These add the generated functions to the table on top of the stack.
void bindDeclaredMindFunctions(lua_State* lua);
void bindDeclaredWorldFunctions(lua_State* lua);

} // namespace wits::lua
