// Lua's own order of keys comes from addresses and from a table's history, which a save does not keep. This one comes
// from the keys alone.
#include "script/sandbox/sandbox.hpp"
#include "script/sandbox/tables.hpp"

#include <algorithm>
#include <tuple>

namespace wits::lua {
namespace {

/// A C function with no upvalue is only an address, and no block of the heap.
bool isBareFunction(lua_State* lua, int index) {
    if (lua_iscfunction(lua, index) == 0) return false;
    if (lua_getupvalue(lua, index, 1) == nullptr) return true;
    lua_pop(lua, 1);
    return false;
}

/// Pushes the first key from `position` on that is still in the table, and its value. Answers with where that was in
/// the list of keys, or 0 at its end.
lua_Integer pushEntryFrom(lua_State* lua, int table, int keys, lua_Integer position) {
    for (; lua_rawgeti(lua, keys, position) != LUA_TNIL; ++position) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return position;
        lua_pop(lua, 2);
        charge(lua, 1);
    }
    return 0;
}

/// Its upvalues are the table, its keys, and how far it has got.
int stepThroughKeys(lua_State* lua) {
    const lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
    const lua_Integer found = pushEntryFrom(lua, lua_upvalueindex(1), lua_upvalueindex(2), done + 1);
    if (found == 0) return 1;
    push(lua, found);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

/// Pushes the least key and its value, with no sorting: `next(t)` mostly asks only whether a table is empty.
int pushFirstEntry(lua_State* lua, int table) {
    lua_pushnil(lua);
    const int first = lua_gettop(lua);
    std::optional<KeyRank> least;
    std::uint64_t work = 0;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const KeyRank rank(lua, -2);
        work += 1 + rank.text.size() / Sandbox::bytesPerInstruction;
        if (least && *least < rank) continue;
        least = rank;
        lua_copy(lua, -2, first);
    }
    charge(lua, work);
    if (!least) return 1;
    lua_pushvalue(lua, first);
    lua_rawget(lua, table);
    return 2;
}

/// Pushes the keys of a table that `next` is going through, which are sorted once for each traversal.
void pushTraversal(lua_State* lua, int table) {
    Sandbox& sandbox = Sandbox::of(lua);
    if (!sandbox.traversals) {
        lua_newtable(lua);
        sandbox.traversals = sandbox.keep(lua);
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
    const int type = lua_type(lua, index);
    if (type == LUA_TNUMBER) {
        int isWhole = 0;
        whole = lua_tointegerx(lua, index, &isWhole);
        kind = isWhole != 0 ? Kind::integer : Kind::fraction;
        if (isWhole == 0) fraction = lua_tonumber(lua, index);
    } else if (type == LUA_TSTRING) {
        kind = Kind::text;
        text = textAt(lua, index);
    } else if (type == LUA_TBOOLEAN) {
        kind = Kind::boolean;
        whole = lua_toboolean(lua, index);
    } else if (type == LUA_TTHREAD) {
        kind = Kind::object;
        whole = static_cast<std::int64_t>(Heap::serialOf(lua_getextraspace(lua_tothread(lua, index))));
    } else if (type == LUA_TTABLE || (type == LUA_TFUNCTION && !isBareFunction(lua, index))) {
        kind = Kind::object;
        whole = static_cast<std::int64_t>(Heap::serialOf(lua_topointer(lua, index)));
    } else {
        // Code keeps its order wherever it is loaded, and only a trusted script can get a userdata.
        whole = reinterpret_cast<std::intptr_t>(lua_topointer(lua, index));
    }
}

bool KeyRank::operator<(const KeyRank& other) const {
    return std::tie(kind, whole, fraction, text) < std::tie(other.kind, other.whole, other.fraction, other.text);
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
    for (lua_Integer at = 0; at < std::ssize(keys); ++at) {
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
    lua_pushcclosure(lua, stepThroughKeys, 3);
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
