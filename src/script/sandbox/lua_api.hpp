// Lua's C API. Include this file in place of Lua's own headers.
//
// Wits compiles its own copy of Lua, as C++ and inside a namespace. No symbol of that copy has the name of a symbol in
// another Lua, so a game may link or load any version beside it.
#pragma once

// Lua's headers include these C headers. Including them here first keeps their declarations in the global namespace,
// because their include guards then skip them inside ours.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
// NOLINTEND(modernize-deprecated-headers)

// Lua 5.4's own makefile sets this. It keeps functions that 5.4 deprecates, such as `math.pow`, available to scripts.
#define LUA_COMPAT_5_3
#include <luaconf.h>
#undef LUA_API // Some distributions patch it to extern "C", which would ignore the namespace.
#define LUA_API extern

namespace wits {
namespace lua_api {

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

static_assert(LUA_VERSION_NUM == 504, "Wits needs the source of Lua 5.4");

/// Reports that a C function threw `std::bad_alloc`. lua_api.cpp calls it from the `LUAI_TRY` macro, through which Lua
/// runs every protected call. The sandbox defines it.
void noteOutOfMemory(lua_State* lua);

} // namespace lua_api

using namespace lua_api;

} // namespace wits
