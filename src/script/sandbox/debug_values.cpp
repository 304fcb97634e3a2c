#include "script/sandbox/debug_values.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "script/sandbox/tables.hpp"

#include <fmt/format.h>

#include <map>

namespace wits::lua {
namespace {

constexpr const char* ellipsis = "\u2026";
/// The maximum number of entries shown of a table, indexed by nesting depth.
constexpr std::array<std::size_t, 4> maxEntries{100, 10, 10, 0};

std::string formatValue(lua_State* lua, int index, std::size_t depth);

std::string formatKey(lua_State* lua, int index) {
    constexpr std::size_t maxBareKeyLength = 40;
    if (isText(lua, index) && isTextWithin(textAt(lua, index), maxBareKeyLength))
        return std::string(textAt(lua, index));
    return "[" + formatValue(lua, index, maxEntries.size() - 1) + "]";
}

std::vector<DebugValue> entriesAt(lua_State* lua, int index, std::size_t depth) {
    const int top = lua_gettop(lua);
    pushContents(lua, index);
    std::map<KeyRank, DebugValue> sorted;
    lua_pushnil(lua);
    while (sorted.size() < maxEntries.at(depth) && lua_next(lua, top + 1) != 0) {
        sorted[KeyRank(lua, -2)] = {formatKey(lua, -2), formatValue(lua, -1, depth + 1)};
        lua_pop(lua, 1);
    }
    const bool hasMore = sorted.size() == maxEntries.at(depth) && lua_next(lua, top + 1) != 0;
    lua_settop(lua, top);

    std::vector<DebugValue> entries;
    entries.reserve(sorted.size() + 1);
    for (auto& [rank, entry] : sorted) entries.push_back(std::move(entry));
    if (hasMore) entries.push_back({{}, ellipsis});
    return entries;
}

/// Formats a table as a Lua constructor, leaving out the keys of list items.
std::string formatTable(lua_State* lua, int index, std::size_t depth) {
    if (lua_checkstack(lua, 8) == 0) return ellipsis;
    std::string text;
    std::size_t position = 0;
    for (const auto& [key, value, section] : entriesAt(lua, index, depth)) {
        const bool implied = key == fmt::format("[{}]", ++position) || key.empty();
        if (position > 1) text += ", ";
        text += implied ? value : fmt::format("{} = {}", key, value);
    }
    return "{" + text + "}";
}

std::string formatValue(lua_State* lua, int index, std::size_t depth) {
    switch (lua_type(lua, index)) {
    case LUA_TBOOLEAN: return isTrue(lua, index) ? "true" : "false";
    case LUA_TSTRING: return sanitizeUtf8(inQuotes(textAt(lua, index)));
    case LUA_TTABLE: return formatTable(lua, index, depth);
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) != 0 ? std::to_string(lua_tointeger(lua, index))
                                              : fmt::format("{:.7g}", lua_tonumber(lua, index));
    default: return luaL_typename(lua, index);
    }
}

} // namespace

std::vector<DebugValue> popDebugValues(lua_State* lua) {
    std::vector<DebugValue> entries = entriesAt(lua, -1, 0);
    lua_pop(lua, 1);
    return entries;
}

} // namespace wits::lua
