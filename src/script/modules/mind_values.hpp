// Turns a lambda that takes a `Mind&` into a Lua function, by the types of its other parameters and of its result.
#pragma once

#include "script/modules/modules.hpp"

namespace wits::lua {

// Each raises an error for an argument that is not of its type. Numbers must be finite, and fit in a world.
void read(lua_State* lua, int index, float& number);
void read(lua_State* lua, int index, int& number);
void read(lua_State* lua, int index, Vec3& vector);
void read(lua_State* lua, int index, Entity& entity);
void read(lua_State* lua, int index, Symbol& name);
void read(lua_State* lua, int index, Passage& passage);
void read(lua_State* lua, int index, Value& value);
/// From a spot's table or an id. Null if the character has no such spot, so a script cannot make one up.
void read(lua_State* lua, int index, const Spot*& spot);

template <class T>
void read(lua_State* lua, int index, std::optional<T>& value) {
    if (!lua_isnoneornil(lua, index)) read(lua, index, value.emplace());
}

template <class T>
    requires std::is_arithmetic_v<T>
void give(lua_State* lua, T value) {
    push(lua, value);
}

void give(lua_State* lua, Vec3 vector);
void give(lua_State* lua, Entity entity);
void give(lua_State* lua, Symbol name);
void give(lua_State* lua, Duration span);
void give(lua_State* lua, Status status);
void give(lua_State* lua, const Value& value);
void give(lua_State* lua, const Json& json);
void give(lua_State* lua, const Spot& spot);
void give(lua_State* lua, const Spot* spot);
void give(lua_State* lua, const Ally& ally);
void give(lua_State* lua, const Advice& advice);

template <class T>
void give(lua_State* lua, const std::optional<T>& value) {
    if (value) {
        give(lua, *value);
    } else {
        lua_pushnil(lua);
    }
}

template <std::ranges::sized_range List>
void give(lua_State* lua, const List& list) {
    charge(lua, 4 * list.size());
    lua_createtable(lua, static_cast<int>(list.size()), 0);
    lua_Integer count = 0;
    for (const auto& each : list) {
        give(lua, each);
        lua_rawseti(lua, -2, ++count);
    }
}

template <class Lambda, class Result, class... Parameters>
int callOnMind(lua_State* lua, Result (Lambda::* /*call*/)(Mind&, Parameters...) const) {
    Mind& mind = turnOf(lua).mind;
    std::tuple<std::remove_cvref_t<Parameters>...> arguments;
    [[maybe_unused]] int index = 0;
    std::apply([&](auto&... each) { (read(lua, ++index, each), ...); }, arguments);
    const auto call = [&](auto&... each) { return Lambda()(mind, each...); };
    if constexpr (std::is_void_v<Result>) {
        std::apply(call, arguments);
        return 0;
    } else {
        give(lua, std::apply(call, arguments));
        return 1;
    }
}

/// Sets a function in the table on top. `cost` is in instructions.
template <std::uint64_t cost = 10, class Lambda>
void offer(lua_State* lua, const char* name, Lambda /*lambda*/) {
    const lua_CFunction function = [](lua_State* in) {
        charge(in, cost);
        return callOnMind(in, &Lambda::operator());
    };
    lua_pushcfunction(lua, function);
    lua_setfield(lua, -2, name);
}

} // namespace wits::lua
