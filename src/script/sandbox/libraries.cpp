#include "script/sandbox/libraries.hpp"

#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

#include <bit>

namespace wits::lua {
namespace {

int mathRandom(lua_State* lua) {
    RngState& rng = Sandbox::of(lua).rng;
    const int count = lua_gettop(lua);
    if (count == 0) return pushResult(lua, static_cast<double>(rng.next() >> 11U) * 0x1p-53);
    if (count > 2) raise(lua, "wrong number of arguments");
    const lua_Integer min = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer max = luaL_checkinteger(lua, count);
    if (count == 1 && max == 0) return pushResult(lua, rng.next());
    luaL_argcheck(lua, min <= max, count, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(max) - static_cast<std::uint64_t>(min);
    const std::uint64_t mask = UINT64_MAX >> std::countl_zero(span | 1U);
    std::uint64_t offset = rng.next() & mask;
    while (offset > span) offset = rng.next() & mask;
    return pushResult(lua, static_cast<std::uint64_t>(min) + offset);
}

int mathRandomSeed(lua_State* lua) {
    if (!lua_isnone(lua, 1)) Sandbox::of(lua).rng = {std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1)), 0};
    return 0;
}

void patchMathLibrary(lua_State* lua) {
    setFunctions(lua, {{"random", mathRandom}, {"randomseed", mathRandomSeed}, {"tointeger", callOriginalMetered}});
}

void patchUtf8Library(lua_State* lua) {
    for (const char* name : {"char", "codepoint", "len", "offset"}) setFunctions(lua, {{name, callOriginalMetered}});
}

/// Adds a patched copy of a standard library to the table on top of the stack.
void addLibrary(lua_State* lua, const char* name, lua_CFunction open, void (*patch)(lua_State*)) {
    luaL_requiref(lua, name, open, 0);
    pushCopy(lua, -1);
    patch(lua);
    lua_setfield(lua, -3, name);
    lua_pop(lua, 1);
}

void copyFields(lua_State* lua, int from, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_getfield(lua, from, name);
        lua_setfield(lua, -2, name);
    }
}

/// Makes string methods use the patched library, and charges for converting strings to numbers in arithmetic.
void patchStringMetatable(lua_State* lua, int globals) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getfield(lua, globals, LUA_STRLIBNAME);
    pushContents(lua, -1);
    lua_setfield(lua, -3, "__index");
    lua_pop(lua, 1);
    for (const char* name : {"__add", "__sub", "__mul", "__mod", "__pow", "__div", "__idiv", "__unm"})
        setFunctions(lua, {{name, callOriginalMetered}});
    lua_pop(lua, 2);
}

} // namespace

void setFunctions(lua_State* lua, std::initializer_list<luaL_Reg> functions) {
    for (const luaL_Reg& each : functions) {
        lua_getfield(lua, -1, each.name);
        lua_pushcclosure(lua, each.func, 1);
        lua_setfield(lua, -2, each.name);
    }
}

int callOriginalMetered(lua_State* lua) {
    std::size_t bytes = 0;
    for (int index = lua_gettop(lua); index > 0; --index) bytes += isText(lua, index) ? lua_rawlen(lua, index) : 0;
    charge(lua, bytes / 8 + lua_gettop(lua));
    const int results = callOriginal(lua);
    charge(lua, results);
    return results;
}

void pushGlobals(lua_State* lua) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 0);
    const int original = lua_gettop(lua);
    lua_newtable(lua);
    copyFields(lua, original, {"_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "type"});
    patchBaseLibrary(lua);
    addLibrary(lua, LUA_COLIBNAME, luaopen_coroutine, patchCoroutineLibrary);
    addLibrary(lua, LUA_MATHLIBNAME, luaopen_math, patchMathLibrary);
    addLibrary(lua, LUA_STRLIBNAME, luaopen_string, patchStringLibrary);
    addLibrary(lua, LUA_TABLIBNAME, luaopen_table, patchTableLibrary);
    addLibrary(lua, LUA_UTF8LIBNAME, luaopen_utf8, patchUtf8Library);
    for (const char* name : {LUA_COLIBNAME, LUA_MATHLIBNAME, LUA_STRLIBNAME, LUA_TABLIBNAME, LUA_UTF8LIBNAME}) {
        lua_getfield(lua, -1, name);
        freeze(lua, -1);
        lua_pop(lua, 1);
    }
    patchStringMetatable(lua, original + 1);

    if (Sandbox::of(lua).trusted) {
        luaL_openlibs(lua);
        copyFields(lua, original, {"collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "require"});
        for (const char* name : {"debug", "io", "os", "package"}) {
            lua_getfield(lua, -1, name);
            exemptFromFreezing(lua, -1);
            lua_pop(lua, 1);
        }
    }
    lua_remove(lua, original);
}

} // namespace wits::lua
