// The sandboxed table library. The standard functions loop for as long as `__len` says, at no charge, and the standard
// `sort` picks its pivots by the clock.
#include "script/sandbox/libraries.hpp"
#include "script/sandbox/sandbox.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace wits::lua {
namespace {

lua_Integer lengthOfList(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer length = luaL_len(lua, 1);
    luaL_argcheck(lua, length >= 0 && length < LUA_MAXINTEGER, 1, "its length is out of range");
    return length;
}

/// Charges for visiting the positions from `first` to `last`.
void chargeForRange(lua_State* lua, lua_Integer first, lua_Integer last) {
    if (first <= last) charge(lua, (static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first)) / 2);
}

int tableInsert(lua_State* lua) {
    const lua_Integer end = lengthOfList(lua) + 1;
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) raise(lua, "wrong number of arguments to 'insert'");
    const lua_Integer position = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
    chargeForRange(lua, position, end);
    for (lua_Integer at = end; at > position; --at) {
        lua_geti(lua, 1, at - 1);
        lua_seti(lua, 1, at);
    }
    lua_seti(lua, 1, position);
    return 0;
}

int tableRemove(lua_State* lua) {
    const lua_Integer length = lengthOfList(lua);
    lua_Integer at = luaL_optinteger(lua, 2, length);
    luaL_argcheck(lua, at == length || (at >= 1 && at <= length + 1), 2, "position out of bounds");
    chargeForRange(lua, at, length);
    lua_geti(lua, 1, at);
    for (; at < length; ++at) {
        lua_geti(lua, 1, at + 1);
        lua_seti(lua, 1, at);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, at);
    return 1;
}

int tableMove(lua_State* lua) {
    chargeForRange(lua, luaL_checkinteger(lua, 2), luaL_checkinteger(lua, 3));
    return callOriginal(lua);
}

int tableUnpack(lua_State* lua) {
    const lua_Integer last = lua_isnoneornil(lua, 3) ? lengthOfList(lua) : luaL_checkinteger(lua, 3);
    chargeForRange(lua, luaL_optinteger(lua, 2, 1), last);
    lua_settop(lua, 2);
    push(lua, last);
    return callOriginal(lua);
}

int tableConcat(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const std::string_view separator = lua_isnoneornil(lua, 2) ? "" : textArgument(lua, 2);
    const lua_Integer first = luaL_optinteger(lua, 3, 1);
    const lua_Integer last = lua_isnoneornil(lua, 4) ? lengthOfList(lua) : luaL_checkinteger(lua, 4);
    std::string joined;
    for (lua_Integer at = first; at <= last; ++at) {
        const bool isNumber = lua_geti(lua, 1, at) == LUA_TNUMBER;
        if (!isNumber && !isText(lua, -1))
            raise(lua, "invalid value (at index " + std::to_string(at) + ") in table for 'concat'");
        charge(lua, isNumber ? 4 : 1);
        joined += textAt(lua, -1);
        lua_pop(lua, 1);
        if (at == last) break;
        joined += separator;
        Sandbox::of(lua).checkStringLength(lua, joined.size());
    }
    return pushResult(lua, joined);
}

/// Compares two items of the copy that `tableSort` keeps at index 3.
bool sortsBefore(lua_State* lua, int a, int b) {
    const bool custom = !lua_isnil(lua, 2);
    if (custom) lua_pushvalue(lua, 2);
    lua_rawgeti(lua, 3, a);
    lua_rawgeti(lua, 3, b);
    charge(lua, 1 + (isText(lua, -1) ? lua_rawlen(lua, -1) / Sandbox::bytesPerInstruction : 0));
    if (custom) lua_call(lua, 2, 1);
    const bool before = custom ? isTrue(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT) != 0;
    lua_settop(lua, 3);
    return before;
}

/// A merge sort: it is stable, and stays in bounds even if the script's order contradicts itself.
int tableSort(lua_State* lua) {
    const lua_Integer given = lengthOfList(lua);
    if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
    charge(lua, given);
    luaL_argcheck(lua, given < INT32_MAX / 4, 1, "its length is out of range");
    const auto length = static_cast<int>(given);
    lua_settop(lua, 2);
    lua_createtable(lua, length, 0);
    std::vector<int> order(length);
    std::iota(order.begin(), order.end(), 1);
    for (const int at : order) {
        lua_geti(lua, 1, at);
        lua_rawseti(lua, 3, at);
    }
    std::vector<int> merged(length);
    for (int width = 1; width < length; width *= 2) {
        for (int start = 0; start < length; start += 2 * width) {
            const auto middle = order.begin() + std::min(start + width, length);
            const auto end = order.begin() + std::min(start + 2 * width, length);
            std::merge(order.begin() + start, middle, middle, end, merged.begin() + start,
                       [&](int a, int b) { return sortsBefore(lua, a, b); });
        }
        order.swap(merged);
    }
    for (int at = 0; at < length; ++at) {
        lua_rawgeti(lua, 3, order[at]);
        lua_seti(lua, 1, at + 1);
    }
    return 0;
}

} // namespace

void patchTableLibrary(lua_State* lua) {
    setFunctions(lua, {{"concat", tableConcat},
                       {"insert", tableInsert},
                       {"move", tableMove},
                       {"remove", tableRemove},
                       {"sort", tableSort},
                       {"unpack", tableUnpack}});
}

} // namespace wits::lua
