// Binds a lambda that takes a `Mind&` as a Lua function. The types of its other parameters and of its result select the
// conversions.
#pragma once

#include "script/modules/modules.hpp"

namespace wits::lua {

// Each `read` converts the argument at `index`, and raises a Lua error if it has the wrong type. Numbers must be finite
// and within the world's limits.
void read(lua_State* lua, int index, float& number);
void read(lua_State* lua, int index, int& number);
void read(lua_State* lua, int index, Vec3& vector);
void read(lua_State* lua, int index, Entity& entity);
void read(lua_State* lua, int index, Symbol& name);
void read(lua_State* lua, int index, Passage& passage);
void read(lua_State* lua, int index, Value& value);
/// Accepts a spot's table or an entity id. Gives null if the character has no such spot, so a script cannot forge one.
void read(lua_State* lua, int index, const Spot*& spot);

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
void pushConverted(lua_State* lua, Status status);
void pushConverted(lua_State* lua, const Value& value);
void pushConverted(lua_State* lua, const Json& json);
void pushConverted(lua_State* lua, const Spot& spot);
void pushConverted(lua_State* lua, const Spot* spot);
void pushConverted(lua_State* lua, const Ally& ally);
void pushConverted(lua_State* lua, const Advice& advice);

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

template <class Lambda, class Result, class... Parameters>
int callOnMind(lua_State* lua, Result (Lambda::* /*call*/)(Mind&, Parameters...) const) {
    Mind& mind = currentCall(lua).mind;
    std::tuple<std::remove_cvref_t<Parameters>...> arguments;
    [[maybe_unused]] int index = 0;
    std::apply([&](auto&... each) { (read(lua, ++index, each), ...); }, arguments);
    const auto call = [&](auto&... each) { return Lambda()(mind, each...); };
    if constexpr (std::is_void_v<Result>) {
        std::apply(call, arguments);
        return 0;
    } else {
        pushConverted(lua, std::apply(call, arguments));
        return 1;
    }
}

/// Adds the lambda to the table on top of the stack. Each call is charged `cost` instructions.
template <std::uint64_t cost = 10, class Lambda>
void bindMethod(lua_State* lua, const char* name, Lambda /*lambda*/) {
    const lua_CFunction function = [](lua_State* in) {
        charge(in, cost);
        return callOnMind(in, &Lambda::operator());
    };
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

} // namespace wits::lua
