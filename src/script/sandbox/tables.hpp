// Tables that are read-only, that fill themselves on first use, and whose keys come in a fixed order.
//
// A script never holds a table's real metatable. `setmetatable` installs a private copy of the metamethods, so that
// `__mode` cannot be slipped in later, and the marks that make a table frozen or lazy are kept in it too.
#pragma once

#include "script/sandbox/stack.hpp"

#include <vector>

namespace wits::lua {

/// Pushes the table that really holds the entries of the one at `index`: itself, unless it is frozen.
void pushContents(lua_State* lua, int index);
/// Pushes a new table with the same entries.
void pushCopy(lua_State* lua, int index);

/// Makes a table read-only in place.
void freeze(lua_State* lua, int index);
/// The same for all the tables that it leads to.
void freezeDeeply(lua_State* lua, int index);
void exemptFromFreezing(lua_State* lua, int index);
bool isFrozen(lua_State* lua, int index);
/// The error for a write to a frozen table, whose key is the second argument.
int refuseWrite(lua_State* lua);

/// Pushes a metatable for tables whose fields are made when first read. `fill(table, key)` sets that field and answers
/// with it, and `fill(table)` sets all that are missing.
void pushLazyMetatable(lua_State* lua, lua_CFunction fill);

// `setmetatable` and `getmetatable`.
int setMetatable(lua_State* lua);
int getMetatable(lua_State* lua);
/// Whether a script has given the table a metatable.
bool hasMetatable(lua_State* lua, int index);

/// A key's place in the order of `pairs`: numbers, strings, booleans, and then objects from the oldest.
struct KeyRank {
    KeyRank(lua_State* lua, int index);
    bool operator<(const KeyRank& other) const;

    enum class Kind : std::uint8_t { integer, fraction, text, boolean, object, foreign };

    Kind kind = Kind::foreign;
    std::int64_t whole = 0;
    double fraction = 0;
    std::string_view text;
};

/// Pushes a list of the keys of a table from `pushContents`, in order, and answers with its length.
lua_Integer pushSortedKeys(lua_State* lua, int index);

// `pairs` and `next`.
int orderedPairs(lua_State* lua);
int orderedNext(lua_State* lua);

} // namespace wits::lua
