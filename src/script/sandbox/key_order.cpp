// Deterministic `pairs` and `next`. Lua's own key order depends on addresses and on a table's history, which a save
// does not keep. This order depends only on the keys.
#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

#include <algorithm>
#include <tuple>

namespace wits::lua {
namespace {

/// Returns whether the value is a light C function, which has no upvalues and no heap block.
bool isLightCFunction(lua_State* lua, int index) {
    if (lua_iscfunction(lua, index) == 0) return false;
    if (lua_getupvalue(lua, index, 1) == nullptr) return true;
    lua_pop(lua, 1);
    return false;
}

/// Pushes the first key from `position` on that is still in the table, and its value. Returns its position in the list
/// of keys, or 0 at the end.
lua_Integer pushEntryFrom(lua_State* lua, int table, int keys, lua_Integer position) {
    for (; lua_rawgeti(lua, keys, position) != LUA_TNIL; ++position) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return position;
        lua_pop(lua, 2);
        charge(lua, 1);
    }
    return 0;
}

/// The iterator of `pairs`. Its upvalues are the table, its sorted keys, and the last position returned.
int pairsIterator(lua_State* lua) {
    const lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
    const lua_Integer found = pushEntryFrom(lua, lua_upvalueindex(1), lua_upvalueindex(2), done + 1);
    if (found == 0) return 1;
    push(lua, found);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

/// Pushes the smallest key and its value without sorting, because `next(t)` is mostly a test for an empty table.
int pushFirstEntry(lua_State* lua, int table) {
    lua_pushnil(lua);
    const int first = lua_gettop(lua);
    std::optional<KeyRank> smallest;
    std::uint64_t work = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const KeyRank rank(lua, -2);
        work += 1 + rank.text.size() / Sandbox::bytesPerInstruction;
        if (smallest && *smallest < rank) continue;
        smallest = rank;
        lua_copy(lua, -2, first);
    }
    charge(lua, work);
    if (!smallest) return 1;
    lua_pushvalue(lua, first);
    lua_rawget(lua, table);
    return 2;
}

/// Pushes the sorted keys of a table that `next` is traversing. They are sorted once for each traversal.
void pushTraversal(lua_State* lua, int table) {
    Sandbox& sandbox = Sandbox::of(lua);
    if (!sandbox.traversals) {
        lua_newtable(lua);
        sandbox.traversals = sandbox.popRef(lua);
    }
    sandbox.traversals.push(lua);
    lua_pushvalue(lua, table);
    if (lua_rawget(lua, -2) != LUA_TNIL) return;
    lua_copy(lua, table, -1);
    pushSortedKeys(lua, table);
    lua_rawset(lua, -3);
    lua_pushvalue(lua, table);
    lua_rawget(lua, -2);
}

void forgetTraversal(lua_State* lua, int table) {
    const Ref& traversals = Sandbox::of(lua).traversals;
    if (!traversals) return;
    traversals.push(lua);
    lua_pushvalue(lua, table);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

} // namespace

KeyRank::KeyRank(lua_State* lua, int index) {
    const int luaType = lua_type(lua, index);
    if (luaType == LUA_TNUMBER) {
        int isInteger = 0;
        integer = lua_tointegerx(lua, index, &isInteger);
        type = isInteger != 0 ? Type::integer : Type::fraction;
        if (isInteger == 0) fraction = lua_tonumber(lua, index);
    } else if (luaType == LUA_TSTRING) {
        type = Type::text;
        text = textAt(lua, index);
    } else if (luaType == LUA_TBOOLEAN) {
        type = Type::boolean;
        integer = lua_toboolean(lua, index);
    } else if (luaType == LUA_TTHREAD) {
        type = Type::object;
        integer = static_cast<std::int64_t>(Heap::serialOf(lua_getextraspace(lua_tothread(lua, index))));
    } else if (luaType == LUA_TTABLE || (luaType == LUA_TFUNCTION && !isLightCFunction(lua, index))) {
        type = Type::object;
        integer = static_cast<std::int64_t>(Heap::serialOf(lua_topointer(lua, index)));
    } else {
        // C functions keep their relative order wherever the code is loaded, and only a trusted script can get a
        // userdata.
        integer = reinterpret_cast<std::intptr_t>(lua_topointer(lua, index));
    }
}

bool KeyRank::operator<(const KeyRank& other) const {
    return std::tie(type, integer, fraction, text) < std::tie(other.type, other.integer, other.fraction, other.text);
}

lua_Integer pushSortedKeys(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    std::vector<std::pair<KeyRank, lua_Integer>> keys;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, index) != 0;) {
        lua_copy(lua, -2, -1);
        keys.emplace_back(KeyRank(lua, -1), std::ssize(keys) + 1);
        lua_rawseti(lua, -3, keys.back().second);
        charge(lua, 2 + keys.back().first.text.size() / Sandbox::bytesPerInstruction);
    }
    const auto before = [](const auto& a, const auto& b) { return a.first < b.first; };
    if (std::is_sorted(keys.begin(), keys.end(), before)) return std::ssize(keys);
    std::sort(keys.begin(), keys.end(), before);
    lua_createtable(lua, static_cast<int>(keys.size()), 0);
    for (std::ptrdiff_t at = 0; at < std::ssize(keys); ++at) {
        lua_rawgeti(lua, -2, keys[at].second);
        lua_rawseti(lua, -2, at + 1);
    }
    lua_remove(lua, -2);
    return std::ssize(keys);
}

int orderedPairs(lua_State* lua) {
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    pushContents(lua, 1);
    pushSortedKeys(lua, -1);
    push(lua, 0);
    lua_pushcclosure(lua, pairsIterator, 3);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

int orderedNext(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    pushContents(lua, 1);
    constexpr int table = 3;
    if (lua_isnil(lua, 2)) {
        forgetTraversal(lua, table);
        return pushFirstEntry(lua, table);
    }
    pushTraversal(lua, table);
    const int keys = lua_gettop(lua);
    const KeyRank last(lua, 2);
    charge(lua, 4 + last.text.size() / Sandbox::bytesPerInstruction);
    lua_Integer low = 1;
    for (auto high = static_cast<lua_Integer>(lua_rawlen(lua, keys)) + 1; low < high; lua_pop(lua, 1)) {
        const lua_Integer middle = (low + high) / 2;
        lua_rawgeti(lua, keys, middle);
        if (last < KeyRank(lua, -1)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return pushEntryFrom(lua, table, keys, low) == 0 ? 1 : 2;
}

} // namespace wits::lua
