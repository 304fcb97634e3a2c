// Lua's C API. Include this file in place of Lua's own headers.
//
// Wits compiles its own copy of Lua, as C++ and inside a namespace. No symbol of that copy has the name of a symbol in
// another Lua, so a game may link or load any version beside it.
#pragma once

// Lua's headers include these, which must not happen for the first time inside the namespace.
// NOLINTBEGIN(modernize-deprecated-headers)
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
// NOLINTEND(modernize-deprecated-headers)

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

/// Lua calls this when it has caught `std::bad_alloc` from a C function. The sandbox defines it.
void noteOutOfMemory(lua_State* lua);

} // namespace lua_api

using namespace lua_api;

} // namespace wits
