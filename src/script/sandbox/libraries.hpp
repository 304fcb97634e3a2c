// Lua's standard library, with what could hang, escape or differ between runs replaced or left out.
#pragma once

#include "script/sandbox/stack.hpp"

#include <initializer_list>

namespace wits::lua {

/// Pushes a table of the globals that every script starts with.
void pushGlobals(lua_State* lua);

// Each of these changes the copy of a stock library that is on top.
void mendBaseLibrary(lua_State* lua);
void mendCoroutineLibrary(lua_State* lua);
void mendStringLibrary(lua_State* lua);
void mendTableLibrary(lua_State* lua);
void addPatternFunctions(lua_State* lua);

/// Sets functions in the table on top. Each has what it replaces as its upvalue, for `callStock`.
void setFunctions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

/// Hands the arguments to the function that the running one has replaced.
inline int callStock(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// `callStock`, for a function whose work grows with its strings and its results.
int callStockOnText(lua_State* lua);

/// Pushes what `tostring` gives.
std::string_view pushAsText(lua_State* lua, int index);

} // namespace wits::lua
