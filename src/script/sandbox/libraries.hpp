// The sandboxed standard library. Functions that could hang, escape the sandbox or differ between runs are replaced or
// left out.
#pragma once

#include "script/sandbox/stack.hpp"

#include <initializer_list>

namespace wits::lua {

/// Pushes a table of the globals that every script starts with.
void pushGlobals(lua_State* lua);

// Each of these patches the copy of a standard library that is on top of the stack.
void patchBaseLibrary(lua_State* lua);
void patchCoroutineLibrary(lua_State* lua);
void patchStringLibrary(lua_State* lua);
void patchTableLibrary(lua_State* lua);
void addPatternFunctions(lua_State* lua);

/// Sets functions in the table on top of the stack. Each gets the function that it replaces as its upvalue, for
/// `callOriginal`.
void setFunctions(lua_State* lua, std::initializer_list<luaL_Reg> functions);

/// Passes the arguments on to the standard function that the running one replaced.
inline int callOriginal(lua_State* lua) {
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/// Like `callOriginal`, but charges for the length of the string arguments and for the number of results.
int callOriginalMetered(lua_State* lua);

/// Pushes and returns the result of `tostring`, which shows an address only to a trusted script.
std::string_view pushAsText(lua_State* lua, int index);

} // namespace wits::lua
