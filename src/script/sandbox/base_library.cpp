// The sandboxed base and coroutine libraries, which include every way to catch an error.
#include "script/sandbox/libraries.hpp"
#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

namespace wits::lua {
namespace {

/// Unwinding takes about as long as this many instructions.
constexpr std::uint64_t errorCost = 200;
/// A coroutine cannot yield out of a `pcall` that is more calls deep than this.
constexpr int maxYieldDepth = 24;

bool isSuccess(int status) {
    return status == LUA_OK || status == LUA_YIELD;
}

/// The stack holds the handler or nil, true, and then the results or the error.
int endProtectedCall(lua_State* lua, int status, lua_KContext /*context*/) {
    if (isSuccess(status)) return lua_gettop(lua) - 1;
    charge(lua, errorCost);
    // Call the handler only after unwinding. Lua would call it from inside the count hook, where no budget applies.
    if (!lua_isnil(lua, 1)) {
        lua_pushvalue(lua, 1);
        lua_insert(lua, -2);
        if (lua_pcall(lua, 1, 1, 0) != LUA_OK) charge(lua, errorCost);
    }
    push(lua, false);
    lua_insert(lua, -2);
    return 2;
}

/// The stack holds the handler or nil, the function and its arguments.
int callProtected(lua_State* lua) {
    push(lua, true);
    lua_insert(lua, 2);
    // An error in a call that may yield unwinds the whole C stack, which takes long if that is deep.
    lua_Debug frame{};
    const lua_KFunction afterYield = lua_getstack(lua, maxYieldDepth, &frame) == 0 ? endProtectedCall : nullptr;
    return endProtectedCall(lua, lua_pcallk(lua, lua_gettop(lua) - 3, LUA_MULTRET, 0, 0, afterYield), 0);
}

int basePcall(lua_State* lua) {
    luaL_checkany(lua, 1);
    lua_pushnil(lua);
    lua_insert(lua, 1);
    return callProtected(lua);
}

int baseXpcall(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TFUNCTION);
    lua_pushvalue(lua, 2);
    lua_remove(lua, 2);
    lua_insert(lua, 1);
    return callProtected(lua);
}

int baseToString(lua_State* lua) {
    luaL_checkany(lua, 1);
    pushAsText(lua, 1);
    return 1;
}

int baseRawGet(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 2);
    pushContents(lua, 1);
    lua_pushvalue(lua, 2);
    lua_rawget(lua, -2);
    return 1;
}

int baseRawSet(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 3);
    if (isFrozen(lua, 1)) return rejectWrite(lua);
    lua_settop(lua, 3);
    lua_rawset(lua, 1);
    return 1;
}

int baseRawLength(lua_State* lua) {
    luaL_argexpected(lua, lua_istable(lua, 1) || isText(lua, 1), 1, "table or string");
    lua_settop(lua, 1);
    if (lua_istable(lua, 1)) pushContents(lua, 1);
    return pushResult(lua, lua_rawlen(lua, -1));
}

/// Runs `original`, which is `coroutine.resume` or `coroutine.close`, under the budget.
int enterCoroutine(lua_State* lua, lua_CFunction original) {
    luaL_checktype(lua, 1, LUA_TTHREAD);
    if (!Sandbox::of(lua).prepareCoroutine(lua, lua_tothread(lua, 1))) {
        push(lua, false);
        push(lua, "this coroutine ran over the budget");
        return 2;
    }
    const int results = original(lua);
    charge(lua, isTrue(lua, -results) ? results : errorCost);
    return results;
}

int closeCoroutine(lua_State* lua, lua_CFunction original) {
    // Lua 5.4.4 forgets how deep the C stack is when it closes a coroutine.
    struct Nesting {
        int& depth;
        ~Nesting() { --depth; }
    } const nesting{++Sandbox::of(lua).closing};
    if (nesting.depth > 2) raise(lua, "too many coroutines are being closed inside one another");
    return enterCoroutine(lua, original);
}

lua_CFunction functionInUpvalue(lua_State* lua, int upvalue) {
    return lua_tocfunction(lua, lua_upvalueindex(upvalue));
}

/// The function that `coroutine.wrap` returns. Its upvalues are the standard `resume` and `close`, and the coroutine.
int resumeWrapped(lua_State* lua) {
    lua_pushvalue(lua, lua_upvalueindex(3));
    lua_insert(lua, 1);
    const int results = enterCoroutine(lua, functionInUpvalue(lua, 1));
    if (isTrue(lua, -results)) return results - 1;
    const int error = lua_gettop(lua);
    if (!isSuccess(lua_status(lua_tothread(lua, 1)))) closeCoroutine(lua, functionInUpvalue(lua, 2));
    lua_settop(lua, error);
    return lua_error(lua);
}

int wrapCoroutine(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TFUNCTION);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, lua_upvalueindex(2));
    lua_State* coroutine = lua_newthread(lua);
    lua_pushvalue(lua, 1);
    lua_xmove(lua, coroutine, 1);
    lua_pushcclosure(lua, resumeWrapped, 3);
    return 1;
}

} // namespace

std::string_view pushAsText(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    bool showsAddress = lua_topointer(lua, index) != nullptr && !isText(lua, index) && !Sandbox::of(lua).trusted;
    if (showsAddress && luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        showsAddress = false;
    }
    if (showsAddress) {
        push(lua, luaL_typename(lua, index));
    } else {
        luaL_tolstring(lua, index, nullptr);
    }
    return textAt(lua, -1);
}

void patchBaseLibrary(lua_State* lua) {
    setFunctions(lua, {{"getmetatable", getMetatable},
                       {"next", orderedNext},
                       {"pairs", orderedPairs},
                       {"pcall", basePcall},
                       {"rawget", baseRawGet},
                       {"rawlen", baseRawLength},
                       {"rawset", baseRawSet},
                       {"setmetatable", setMetatable},
                       {"tonumber", callOriginalMetered},
                       {"tostring", baseToString},
                       {"xpcall", baseXpcall}});
}

void patchCoroutineLibrary(lua_State* lua) {
    lua_getfield(lua, -1, "resume");
    lua_getfield(lua, -2, "close");
    lua_pushcclosure(lua, wrapCoroutine, 2);
    lua_setfield(lua, -2, "wrap");
    setFunctions(lua, {{"resume", [](lua_State* in) { return enterCoroutine(in, functionInUpvalue(in, 1)); }},
                       {"close", [](lua_State* in) { return closeCoroutine(in, functionInUpvalue(in, 1)); }}});
}

} // namespace wits::lua
