// Read-only (frozen) tables, lazily filled tables, and deterministic key order.
//
// A script never sees a table's real metatable. `setmetatable` installs a private copy of the metamethods, so that
// `__mode` cannot be added later. The private metatable also records whether the table is frozen or lazy.
#pragma once

#include "script/sandbox/stack.hpp"

#include <vector>

namespace wits::lua {

/// Pushes the table that stores the entries of the table at `index`: that table itself, unless it is frozen. A lazy
/// table is filled first.
void pushContents(lua_State* lua, int index);
/// Pushes a new table with the same entries.
void pushCopy(lua_State* lua, int index);

/// Makes a table read-only in place.
void freeze(lua_State* lua, int index);
/// Freezes a table and every table reachable from it.
void freezeDeeply(lua_State* lua, int index);
void exemptFromFreezing(lua_State* lua, int index);
bool isFrozen(lua_State* lua, int index);
/// Raises the error for a write to a frozen table. The key is the second argument.
int rejectWrite(lua_State* lua);

/// Pushes a metatable for tables whose fields are created when first read. `fill(table, key)` sets and returns that
/// field, and `fill(table)` sets all missing fields.
void pushLazyMetatable(lua_State* lua, lua_CFunction fill);

// The sandbox's `setmetatable` and `getmetatable`.
int setMetatable(lua_State* lua);
int getMetatable(lua_State* lua);
/// Returns whether a script has given the table a metatable.
bool hasMetatable(lua_State* lua, int index);

/// The sort key for the order of `pairs`: numbers, strings, booleans, and then objects, oldest first.
struct KeyRank {
    KeyRank(lua_State* lua, int index);
    bool operator<(const KeyRank& other) const;

    enum class Type : std::uint8_t { integer, fraction, text, boolean, object, foreign };

    Type type = Type::foreign;
    std::int64_t integer = 0;
    double fraction = 0;
    std::string_view text;
};

/// Pushes a sorted list of the keys of a table that `pushContents` pushed, and returns its length.
lua_Integer pushSortedKeys(lua_State* lua, int index);

// The sandbox's `pairs` and `next`.
int orderedPairs(lua_State* lua);
int orderedNext(lua_State* lua);

} // namespace wits::lua
