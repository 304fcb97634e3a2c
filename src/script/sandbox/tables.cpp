#include "script/sandbox/tables.hpp"

#include "core/text.hpp"
#include "script/sandbox/sandbox.hpp"

#include <fmt/format.h>

namespace wits::lua {
namespace {

/// The integer keys of a private metatable. `contents` holds a frozen table's entries, `fill` a lazy table's function,
/// and `visible` what `getmetatable` returns. `locked` (by `__metatable`) and `exempt` (from freezing) are flags.
enum class MetaKey : std::uint8_t { contents = 1, fill = 2, visible = 3, locked = 4, exempt = 5 };

/// Pushes an entry of the value's private metatable and returns true, or pushes nothing and returns false.
bool pushMeta(lua_State* lua, int index, MetaKey key) {
    if (lua_getmetatable(lua, index) == 0) return false;
    const bool found = lua_rawgeti(lua, -1, static_cast<int>(key)) != LUA_TNIL;
    if (found) lua_insert(lua, -2);
    lua_pop(lua, found ? 1 : 2);
    return found;
}

bool hasMeta(lua_State* lua, int index, MetaKey key) {
    if (!pushMeta(lua, index, key)) return false;
    lua_pop(lua, 1);
    return true;
}

/// Pops a value, and stores it in the metatable below it on the stack.
void setMeta(lua_State* lua, MetaKey key) {
    lua_rawseti(lua, -2, static_cast<int>(key));
}

int lengthOfFrozen(lua_State* lua) {
    pushContents(lua, 1);
    lua_len(lua, -1);
    return 1;
}

/// Looks up `__index` in the script's own metatable on each access, because a class often gets its `__index` just after
/// its first object is made.
int lateIndex(lua_State* lua) {
    charge(lua, 4);
    if (!pushMeta(lua, 1, MetaKey::visible)) return 0;
    pushContents(lua, -1);
    lua_pushliteral(lua, "__index");
    const int type = lua_rawget(lua, -2);
    if (type == LUA_TNIL) return 1;
    if (type == LUA_TFUNCTION) lua_pushvalue(lua, 1);
    lua_pushvalue(lua, 2);
    if (type == LUA_TFUNCTION) {
        lua_call(lua, 2, 1);
    } else {
        lua_gettable(lua, -2);
    }
    return 1;
}

/// Gives the private metatable on top of the stack `lateIndex`, if it has no `__index`.
void addLateIndex(lua_State* lua) {
    if (lua_getfield(lua, -1, "__index") == LUA_TNIL) {
        lua_pushcfunction(lua, lateIndex);
        lua_setfield(lua, -3, "__index");
    }
    lua_pop(lua, 1);
}

/// Pushes a private metatable with the metamethods of the table on top.
void pushMetamethods(lua_State* lua) {
    const int source = lua_gettop(lua);
    const bool trusted = Sandbox::of(lua).trusted;
    lua_createtable(lua, static_cast<int>(MetaKey::locked), 1);
    std::uint64_t count = 0;
    bool forbidden = false;
    for (lua_pushnil(lua); lua_next(lua, source) != 0; lua_pop(lua, 1), ++count) {
        const std::string_view name = isText(lua, -2) ? textAt(lua, -2) : "";
        // When a weak entry disappears depends on the collector, so every table is strong.
        if (!name.starts_with("__") || (!trusted && name == "__mode")) continue;
        forbidden = forbidden || (!trusted && name == "__gc");
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, source + 1);
    }
    charge(lua, count);
    if (forbidden) raise(lua, "scripts may not use finalisers (__gc)");
}

} // namespace

void pushContents(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (pushMeta(lua, index, MetaKey::contents)) return;
    if (pushMeta(lua, index, MetaKey::fill)) {
        lua_pushvalue(lua, index);
        lua_call(lua, 1, 0);
        lua_pushnil(lua);
        lua_setmetatable(lua, index);
    }
    lua_pushvalue(lua, index);
}

void pushCopy(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index) != 0;) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }
}

bool isFrozen(lua_State* lua, int index) {
    return hasMeta(lua, index, MetaKey::contents);
}

bool hasMetatable(lua_State* lua, int index) {
    return hasMeta(lua, index, MetaKey::visible);
}

int rejectWrite(lua_State* lua) {
    raise(lua, fmt::format("cannot set {}: a script's globals and its table are read-only once it has loaded, since "
                           "they are not saved; use state",
                           isText(lua, 2) ? inQuotes(textAt(lua, 2)) : "this field"));
}

// Lua calls __newindex only for a key that is absent, so the entries move to a table of their own.
void freeze(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    pushCopy(lua, index);
    const int contents = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, contents) != 0;) {
        lua_copy(lua, -2, -1);
        lua_pushnil(lua);
        lua_rawset(lua, index);
    }
    if (lua_getmetatable(lua, index) != 0) {
        pushCopy(lua, -1);
        lua_insert(lua, -2);
        lua_setmetatable(lua, contents);
    } else {
        lua_newtable(lua);
    }
    lua_pushvalue(lua, contents);
    setMeta(lua, MetaKey::contents);
    lua_pushvalue(lua, contents);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, rejectWrite);
    lua_setfield(lua, -2, "__newindex");
    lua_pushcfunction(lua, lengthOfFrozen);
    lua_setfield(lua, -2, "__len");
    lua_setmetatable(lua, index);
    lua_pop(lua, 1);
}

void freezeDeeply(lua_State* lua, int index) {
    lua_pushvalue(lua, index);
    lua_newtable(lua);
    lua_insert(lua, -2);
    const int pending = lua_gettop(lua) - 1;
    lua_Integer count = 0;
    const auto freezeAndQueue = [&](int at) {
        if (!lua_istable(lua, at) || isFrozen(lua, at) || hasMeta(lua, at, MetaKey::exempt)) return;
        freeze(lua, at);
        pushContents(lua, at);
        lua_rawseti(lua, pending, ++count);
    };
    freezeAndQueue(-1);
    while (count > 0) {
        lua_settop(lua, pending);
        lua_rawgeti(lua, pending, count--);
        for (lua_pushnil(lua); lua_next(lua, pending + 1) != 0; lua_pop(lua, 1)) {
            freezeAndQueue(-2);
            freezeAndQueue(-1);
        }
    }
    lua_settop(lua, pending - 1);
}

void exemptFromFreezing(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    push(lua, true);
    setMeta(lua, MetaKey::exempt);
    lua_setmetatable(lua, index);
}

void pushLazyMetatable(lua_State* lua, lua_CFunction fill) {
    lua_newtable(lua);
    lua_pushcfunction(lua, fill);
    setMeta(lua, MetaKey::fill);
    lua_pushcfunction(lua, fill);
    lua_setfield(lua, -2, "__index");
}

int setMetatable(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
    if (isFrozen(lua, 1)) raise(lua, "cannot change the metatable of a read-only table");
    if (hasMeta(lua, 1, MetaKey::locked)) raise(lua, "cannot change a protected metatable");
    pushContents(lua, 1); // Fills a lazy table.
    lua_settop(lua, 2);
    if (lua_istable(lua, 2)) {
        pushContents(lua, 2);
        pushMetamethods(lua);
        const bool locked = lua_getfield(lua, -1, "__metatable") != LUA_TNIL;
        if (!locked) lua_copy(lua, 2, -1);
        setMeta(lua, MetaKey::visible);
        if (locked) {
            push(lua, true);
            setMeta(lua, MetaKey::locked);
        } else {
            addLateIndex(lua);
        }
    }
    lua_setmetatable(lua, 1);
    lua_settop(lua, 1);
    return 1;
}

int getMetatable(lua_State* lua) {
    luaL_checkany(lua, 1);
    if (!pushMeta(lua, 1, MetaKey::visible)) lua_pushnil(lua);
    return 1;
}

} // namespace wits::lua
