#include "script/sandbox/libraries.hpp"

#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

#include <bit>

namespace wits::lua {
namespace {

int mathRandom(lua_State* lua) {
    Dice& dice = Sandbox::of(lua).dice;
    const int count = lua_gettop(lua);
    if (count == 0) return answer(lua, static_cast<double>(dice.roll() >> 11U) * 0x1p-53);
    if (count > 2) raise(lua, "wrong number of arguments");
    const lua_Integer least = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer most = luaL_checkinteger(lua, count);
    if (count == 1 && most == 0) return answer(lua, dice.roll());
    luaL_argcheck(lua, least <= most, count, "interval is empty");
    const std::uint64_t span = static_cast<std::uint64_t>(most) - static_cast<std::uint64_t>(least);
    const std::uint64_t mask = UINT64_MAX >> std::countl_zero(span | 1U);
    std::uint64_t offset = dice.roll() & mask;
    while (offset > span) offset = dice.roll() & mask;
    return answer(lua, static_cast<std::uint64_t>(least) + offset);
}

int mathRandomSeed(lua_State* lua) {
    if (!lua_isnone(lua, 1)) Sandbox::of(lua).dice = {std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1)), 0};
    return 0;
}

void mendMathLibrary(lua_State* lua) {
    setFunctions(lua, {{"random", mathRandom}, {"randomseed", mathRandomSeed}, {"tointeger", callStockOnText}});
}

void mendUtf8Library(lua_State* lua) {
    for (const char* name : {"char", "codepoint", "len", "offset"}) setFunctions(lua, {{name, callStockOnText}});
}

/// Adds a mended copy of a stock library to the table on top.
void addLibrary(lua_State* lua, const char* name, lua_CFunction open, void (*mend)(lua_State*)) {
    luaL_requiref(lua, name, open, 0);
    pushCopy(lua, -1);
    mend(lua);
    lua_setfield(lua, -3, name);
    lua_pop(lua, 1);
}

void copyFields(lua_State* lua, int from, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        lua_getfield(lua, from, name);
        lua_setfield(lua, -2, name);
    }
}

/// Strings find their methods in the mended library, and pay for being read as numbers.
void mendStringMetatable(lua_State* lua, int globals) {
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_getfield(lua, globals, LUA_STRLIBNAME);
    pushContents(lua, -1);
    lua_setfield(lua, -3, "__index");
    lua_pop(lua, 1);
    for (const char* name : {"__add", "__sub", "__mul", "__mod", "__pow", "__div", "__idiv", "__unm"})
        setFunctions(lua, {{name, callStockOnText}});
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

int callStockOnText(lua_State* lua) {
    std::size_t bytes = 0;
    for (int index = lua_gettop(lua); index > 0; --index) bytes += isText(lua, index) ? lua_rawlen(lua, index) : 0;
    charge(lua, bytes / 8 + lua_gettop(lua));
    const int results = callStock(lua);
    charge(lua, results);
    return results;
}

void pushGlobals(lua_State* lua) {
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 0);
    const int stock = lua_gettop(lua);
    lua_newtable(lua);
    copyFields(lua, stock, {"_VERSION", "assert", "error", "ipairs", "rawequal", "select", "tonumber", "type"});
    mendBaseLibrary(lua);
    addLibrary(lua, LUA_COLIBNAME, luaopen_coroutine, mendCoroutineLibrary);
    addLibrary(lua, LUA_MATHLIBNAME, luaopen_math, mendMathLibrary);
    addLibrary(lua, LUA_STRLIBNAME, luaopen_string, mendStringLibrary);
    addLibrary(lua, LUA_TABLIBNAME, luaopen_table, mendTableLibrary);
    addLibrary(lua, LUA_UTF8LIBNAME, luaopen_utf8, mendUtf8Library);
    for (const char* name : {LUA_COLIBNAME, LUA_MATHLIBNAME, LUA_STRLIBNAME, LUA_TABLIBNAME, LUA_UTF8LIBNAME}) {
        lua_getfield(lua, -1, name);
        freeze(lua, -1);
        lua_pop(lua, 1);
    }
    mendStringMetatable(lua, stock + 1);

    if (Sandbox::of(lua).trusted) {
        luaL_openlibs(lua);
        copyFields(lua, stock, {"collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "require"});
        for (const char* name : {"debug", "io", "os", "package"}) {
            lua_getfield(lua, -1, name);
            exemptFromFreezing(lua, -1);
            lua_pop(lua, 1);
        }
    }
    lua_remove(lua, stock);
}

} // namespace wits::lua
